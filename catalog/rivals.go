package catalog

import (
	"cmp"
	"fmt"
	"math"

	"github.com/lashley/lashley/claim"
	"github.com/lashley/lashley/task/routine"
)

// A rival is a theory of routine action, with the noise that the experiments
// routine-rivals and routine-lapses give it.
type rival struct {
	model, prefix    string
	condition, swept string
	slight, heavy    float64
	// Only a model that learns can be taught one task more often.
	learns bool
}

// The findings are Botvinick and Plaut's, for their own network. The other
// theories are put to the same tests.
var rivals = []rival{
	{"srn", "", "hidden-noise", "noise.hidden", 0.2, 0.8, true},
	{"leabra-ti", "leabra-", "context-noise", "noise.hidden1-context", 0.005, 0.04, true},
	{"contention-scheduling", "schema-", "schema-noise", "noise.schemas", 0.3, 0.6, false},
}

// slipsWhy explains the differences that are known, by claim.
var slipsWhy = map[string]string{
	"capture":                unreliable,
	"capture-by-tea":         unreliable,
	"leabra-capture":         unreliable,
	"leabra-capture-by-tea":  unreliable,
	"leabra-distraction":     "The reverse holds. Its context is a running average, in which an earlier disturbance has had time to fade.",
	"schema-disorganisation": "Noise on the schemas mostly selects a wrong basic action, which is coded as a substitution; the exact goal flags still bring most subtasks to an end.",
}

const unreliable = "Any difference is small against the spread between networks."

func addRivals(c *Catalog) {
	for _, r := range rivals {
		claims := r.underNoise()
		if r.learns {
			claims = append(claims, r.lapses()...)
		}
		for _, stated := range claims {
			stated.Fact, stated.Kind = cmp.Or(stated.Fact, stated.ID), claim.Fitted // we chose the levels of noise
			stated.ID, stated.Model, stated.Paper = r.prefix+stated.ID, r.model, "Botvinick and Plaut (2004)"
			if r.prefix != "" {
				stated.Kind = claim.Ours
				stated.Published += ", in a recurrent network; not tested in this model"
			}
			stated.Why = slipsWhy[stated.ID]
			c.Claims = append(c.Claims, stated)
		}
	}
	c.Claims = append(c.Claims, speedClaims()...)
}

func (r rival) underNoise() []claim.Claim {
	at := func(noise float64, measure string, levels ...string) claim.Quantity {
		return claim.Of(r.condition, measure, levels...).At(r.swept, noise)
	}
	atBoundaries := func(boundary, within claim.Quantity) claim.Test {
		return claim.Difference("chance of a slip at a boundary, less that within a subtask", boundary, within).Positive()
	}
	disorganised := func(independent, within claim.Quantity) []claim.Test {
		return []claim.Test{
			claim.Mean("independent actions", independent).AtLeast(0.25),
			claim.Difference("slips within a subtask, less those at slight noise", within, at(r.slight, "within_slips")).Positive(),
		}
	}
	underHeavyNoise := disorganised(at(r.heavy, "independent_actions"), at(r.heavy, "within_slips"))
	for _, kind := range routine.ErrorKinds[1:] {
		lead := claim.Difference(fmt.Sprintf("omissions less %ss", kind), at(r.heavy, "errors", "omission"), at(r.heavy, "errors", string(kind)))
		underHeavyNoise = append(underHeavyNoise, lead.Positive())
	}
	undamaged := func(measure string) claim.Quantity { return claim.Of("normal", measure) }
	return []claim.Claim{{
		ID: "boundary-slips", Experiment: "routine-rivals",
		Statement: "Slight damage gives slips at the boundaries of subtasks.", Published: "errors fall mostly at branch points between subtasks",
		Tests:    []claim.Test{atBoundaries(at(r.slight, "boundary_slips"), at(r.slight, "within_slips"))},
		Controls: claim.Lacking("the damage", atBoundaries(undamaged("boundary_slips"), undamaged("within_slips"))),
		Beside:   []claim.Statistic{claim.Mean("legal sequences", at(r.slight, "legal_sequences"))},
	}, {
		ID: "disorganisation", Experiment: "routine-rivals",
		Statement: "Heavy damage disorganises action within subtasks, with omissions leading.", Published: "many independent actions; omissions are the commonest error",
		Tests: underHeavyNoise, Controls: claim.Lacking("the damage", disorganised(undamaged("independent_actions"), undamaged("within_slips"))...),
	}}
}

func (r rival) lapses() []claim.Claim {
	evenTeaching := off(r.model, "bias", "a commoner task", "favoured_share=0.5")
	capture := func(id, rare, common string) claim.Claim {
		lapses := claim.Of(r.condition, "lapses", rare)
		label := fmt.Sprintf("lapses in %s when %s is favoured, less when %[1]s is", rare, common)
		test := claim.Difference(label, lapses.At("favoured", common), lapses.At("favoured", rare)).Positive()
		return claim.Claim{
			ID: id, Fact: "capture", Experiment: "routine-lapses",
			Statement: fmt.Sprintf("When %s is the commoner task, it captures %s.", common, rare), Published: "lapses go towards the more frequent task",
			Tests: []claim.Test{test}, Controls: claim.Without(evenTeaching, test),
		}
	}
	timing := claim.Difference("errors after a distraction in the middle, less those after one at the end",
		claim.Of("distracted", "distracted_middle"), claim.Of("distracted", "distracted_end")).Positive()
	return []claim.Claim{capture("capture", routine.Tea, routine.Coffee), capture("capture-by-tea", routine.Coffee, routine.Tea), {
		ID: "distraction", Experiment: "routine-lapses",
		Statement: "A distraction in mid-subtask does more harm than one at its end.", Published: "more errors at the next boundary after noise in mid-subtask",
		Tests: []claim.Test{timing}, Controls: claim.Without(untrained(r.model), timing),
	}}
}

// untrained is a network of routine action that is tested with the weights that it starts from.
func untrained(model string) claim.Mechanism { return off(model, "training", "training", "epochs=0") }

func speedClaims() []claim.Claim {
	fold := func(condition string, mostWrong float64) claim.Statistic {
		label := fmt.Sprintf("log10 of srn's steps (%s) over leabra-ti's, to at most %g wrong", condition, mostWrong)
		steps := func(condition string) claim.Quantity {
			return claim.Of(condition, "log10_steps").At("most_wrong", mostWrong)
		}
		return claim.Difference(label, steps(condition).In("srn"), steps("normal"))
	}
	// To be 500 times as fast as an srn that stops at 4,000,000 steps, it would have to learn within 8,000.
	noContext := mechanism("leabra-ti", "deep-context").With("most_steps=10000")
	faster := func(id string, kind claim.Kind, condition, learner, why string) claim.Claim {
		test := fold(condition, 0).AtLeast(math.Log10(500))
		return claim.Claim{
			ID: id, Kind: kind, Model: "leabra-ti", Paper: kachergis2014, Experiment: "learning-speed", Why: why,
			Statement: "LeabraTI needs over 500 times fewer training steps than " + learner + ".", Published: "more than 500-fold: a log10 of 2.7",
			Tests: []claim.Test{test}, Controls: claim.Without(noContext, test), Beside: []claim.Statistic{fold(condition, 0.05)},
		}
	}
	return []claim.Claim{
		faster("500-fold", claim.Predicted, "sgd-2004", "Botvinick and Plaut's network",
			"The paper sets its own plateau against the other network's whole training, with background examples and a stricter criterion."),
		faster("500-fold-adam", claim.Ours, "normal", "a recurrent network with a modern optimiser",
			"The recurrent network's slowness lay in its learning rate, units and starting weights, not in backpropagation through time."),
	}
}
