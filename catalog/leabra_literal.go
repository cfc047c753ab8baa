package catalog

import (
	"fmt"

	"github.com/lashley/lashley/claim"
	"github.com/lashley/lashley/task/triallist"
)

// leabraLiteral puts the paper's results to the network that follows its text.
// That was tuned for its intact error alone, so all the rest are predictions.
func leabraLiteral() []claim.Claim {
	const reading = ", on a literal reading of the paper."
	normal := table1[0]
	claims := []claim.Claim{{
		ID: "literal-error", Fact: "error-normal", Kind: claim.Fitted,
		Statement: "Normalized error of the intact network" + reading, Published: "0.035 (SD 0.003)",
		Tests:    []claim.Test{errorIn("literal").Within(2*normal.sd, normal.mean)},
		Controls: claim.Lacking(deepContext, errorIn("literal-non-ti").Within(2*normal.sd, normal.mean)),
		Beside:   []claim.Statistic{errorByUnits("literal"), legalIn("literal")},
	}}
	for _, row := range table1[1:] {
		condition := "literal-" + row.condition
		claims = append(claims, claim.Claim{
			ID: condition, Fact: "error-" + row.condition, Kind: claim.Predicted,
			Statement: "Normalized error of " + row.words + reading, Published: fmt.Sprintf("%.3f (SD %.3f)", row.mean, row.sd),
			Tests:    []claim.Test{errorIn(condition).Within(2*row.sd, row.mean)},
			Controls: claim.Lacking("the lesion", errorIn("literal").Within(2*row.sd, row.mean)),
			Beside:   []claim.Statistic{errorByUnits(condition)}, Why: literalWhy[row.condition],
		})
	}
	order := inOrder("literal", "literal-hid2-lesion", "literal-weak-context", "literal-non-ti")
	early := func(condition string) claim.Quantity { return claim.Of(condition, "train_correct").Between(1, 50) }
	faster := claim.Difference("proportion correct in epochs 1-50, one layer less two", early("literal-single-hidden"), early("literal"))
	twins := claim.Mean("share of steps nearest to their twin", claim.Of("literal", "shared_nearest")).AtLeast(0.9)
	claims = append(claims, claim.Claim{
		ID: "literal-order", Fact: "lesion-order", Kind: claim.Predicted,
		Statement: "The order of Table 1" + reading, Published: "0.035 < 0.087 < 0.413 < 0.623",
		Tests: order, Controls: beforeTraining(order...),
	}, claim.Claim{
		ID: "literal-single-faster", Fact: "single-faster", Kind: claim.Predicted,
		Statement: "One hidden layer of 48 learns faster than two of 24" + reading, Published: "faster in early training (Figure 3)",
		Tests: []claim.Test{faster.Positive()}, Controls: beforeTraining(errsMore("literal", "literal-single-hidden")),
	}, claim.Claim{
		ID: "literal-shared-subtask", Fact: "shared-subtask", Kind: claim.Predicted,
		Statement: "Matching steps of tea and coffee are nearest neighbours in the second hidden layer" + reading,
		Published: "each step is most like its twin (Figure 4)",
		Tests:     []claim.Test{twins}, Controls: beforeTraining(twins),
		Why: "Four fifths of that layer's input is context, so its state reflects the steps before more than the present one.",
	})
	for i := range claims {
		claims[i].Experiment = "coffee-tea-literal"
	}
	return claims
}

var literalWhy = map[string]string{
	"hid2-lesion": "The error is within two published SDs, but so is that of the intact network, so the match says nothing about the lesion.",
	"weak-context": "The harm depends on the leak, which the intact error does not constrain. From a leak of 0.27 to one of 0.45, " +
		"the intact error stays the same, and this one rises from 0.12 to 0.89.",
	"non-ti": "It depends on the measure. Most actions are wrong, but often no action unit passes 0.5, which counts as half an error by units.",
}

func leabraGrammar() []claim.Claim {
	legal := func(condition string) claim.Test {
		return claim.Mean("legal predictions, "+condition, claim.Of(condition, triallist.Mean(triallist.Legal), "test")).AtLeast(0.95)
	}
	return []claim.Claim{{
		ID: "reber", Kind: claim.Ours, Experiment: "reber",
		Statement: "It learns to predict legal letters of the Reber grammar, even with a context that holds only the last step.",
		Published: "not in the paper; the example deep_fsa of emer/leabra has this task. Our criterion is 95%, and nothing was tuned on it",
		Tests:     []claim.Test{legal("normal"), legal("literal")},
		Controls: append(claim.Without(mechanism("leabra-ti", "deep-context"), legal("normal")),
			claim.Lacking(deepContext, legal("literal-non-ti"))...),
	}}
}
