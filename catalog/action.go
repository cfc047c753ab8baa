package catalog

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lashley/lashley/claim"
	"github.com/lashley/lashley/model/action"
	"github.com/lashley/lashley/task/movements"
)

func addAction(c *Catalog) {
	c.Models = append(c.Models, action.Model())
	c.Tasks = append(c.Tasks, movements.Task(), movements.Bifurcation())
	for _, stated := range slices.Concat(movementClaims(), cellClaims(), modificationClaims(), loopClaims()) {
		stated.Model, stated.Paper = "action-net", "Learning to Generate Temporal Sequences by Models of Frontal Lobes"
		c.Claims = append(c.Claims, stated)
	}
}

// learn is the share of a condition's networks that come to do something.
func learn(condition, measure string) claim.Statistic {
	return claim.Mean(fmt.Sprintf("share with %s, %s", measure, condition), claim.Of(condition, measure))
}

func movementClaims() []claim.Claim {
	learns := func(id, statement, measure string, share float64) claim.Claim {
		return claim.Claim{
			ID: id, Experiment: "action-net", Statement: statement, Published: fmt.Sprintf("one network; our aim is %g of seeds", share),
			Tests: []claim.Test{learn("normal", measure).AtLeast(share)}, Control: []claim.Test{learn("untrained", measure).AtLeast(share)},
		}
	}
	prefers := func(id, statement, area, kind, other string) claim.Claim {
		more := func(condition string) claim.Statistic {
			return claim.Difference(fmt.Sprintf("activity of %s, %s less %s, %s", area, kind, other, condition),
				claim.Of(condition, movements.Activity, area, kind), claim.Of(condition, movements.Activity, area, other))
		}
		return claim.Claim{
			ID: id, Experiment: "action-net", Statement: statement, Published: "as in monkeys, with no figure; our SMA was tuned to show it",
			Tests: []claim.Test{more("normal").Positive()}, Control: []claim.Test{more("normal").Shuffle().Positive()}, Beside: []claim.Statistic{more("untrained")},
		}
	}
	return []claim.Claim{
		learns("guided", "It learns to make three movements as lights call for them, each at its GO.", movements.Guided, 0.9),
		learns("one-sequence", "It learns to make 123 from memory.", movements.OneSequence, 0.9),
		learns("two-sequences", "It learns 123 and 231 together.", movements.AllSequences, 0.8),
		prefers("premotor-prefers-guided", "Premotor cortex is more active in guided trials.", "pmc", "guided", "from memory"),
		prefers("sma-prefers-internal", "The supplementary area is more active in trials from memory.", "sma", "from memory", "guided"),
		{
			ID: "indirect-route", Experiment: "action-net", Statement: "Without the indirect route it learns no sequence of two from memory.", Published: "no such model did",
			Tests:   []claim.Test{learn("no-indirect-route", movements.TwoMovements).AtMost(0.05)},
			Control: []claim.Test{learn("normal", movements.TwoMovements).AtMost(0.05)}, Beside: []claim.Statistic{learn("no-indirect-route", movements.Guided)},
		},
	}
}

func cellClaims() (claims []claim.Claim) {
	for _, cell := range []struct{ name, statement, why string }{
		{movements.Initiator, "Some cell is on from the mode tone until the first movement.", ""},
		{movements.ComplexMemory, "Some cell is on from the mode tone, and highest in a later delay.", ""},
		{movements.Movement, "Some cell is active only while one movement is made.", ""},
		{
			movements.PreMovement, "Some cell rises with one movement's GO and lasts through it.",
			"A trained network moves soon after GO, and its cortex is slow, so a cell that GO starts is under half its later rate until the movement begins. Untrained networks, whose epochs are set by the clock, have such cells.",
		},
		{
			movements.Transition, "Some cell is active only between movements 2 and 3, wherever they fall.",
			"Each sequence latches a chain of channels of its own, and nothing rewards sharing one. Such cells came in at most a third of networks when the visual and auditory striata were not rivals, and those did not learn the task.",
		},
		{
			movements.SharedMemory, "One complex memory cell is highest between 2 and 3 in both sequences.",
			"As for transition cells, the two sequences have no channel in common.",
		},
	} {
		found := func(label, condition, measure string) claim.Statistic {
			return claim.Mean(label, claim.Of(condition, measure, cell.name))
		}
		claims = append(claims, claim.Claim{
			ID: strings.ReplaceAll(cell.name, " ", "-") + "-cells", Experiment: "action-net", Statement: cell.statement, Why: cell.why,
			Published: "one such cell, in Figure 3 or 4",
			Tests:     []claim.Test{found("share of networks with one", "normal", movements.Found).AtLeast(0.5)},
			Control:   []claim.Test{found("the share with shuffled epochs", "normal", movements.FoundShuffled).AtLeast(0.5)},
			Beside:    []claim.Statistic{found("the share untrained", "untrained", movements.Found)},
		})
	}
	gained := func(name string) claim.Statistic {
		return claim.Difference("share of networks with "+name+" cells, trained less untrained", claim.Of("normal", movements.Found, name), claim.Of("untrained", movements.Found, name))
	}
	return append(claims, claim.Claim{
		ID: "cells-are-learned", Experiment: "action-net", Statement: "Learning creates the cells that initiate and those that hold.", Published: "its third conclusion",
		Tests:   []claim.Test{gained(movements.Initiator).Positive(), gained(movements.ComplexMemory).Positive()},
		Control: []claim.Test{gained(movements.ComplexMemory).Shuffle().Positive()},
		Why:     "Any tone latches some channel, and any GO lets it go, so initiator cells are there before training. Only complex memory cells are learned.",
	})
}

func modificationClaims() []claim.Claim {
	var worse []claim.Test
	for _, name := range []string{
		"fixed-hat", "learning-hat", "overlapping-inputs", "thalamic-spread", "no-senses-to-striatum", "subthalamic-spread", "no-indirect-route", "shared-regions", "half-subcortex",
	} {
		worse = append(worse, learn(name, movements.AllSequences).AtMost(0.5))
	}
	hard := func(condition string) claim.Test { return learn(condition, movements.Guided).AtMost(0.5) }
	return []claim.Claim{{
		ID: "modifications-fall-short", Experiment: "action-modifications", Statement: "No modification reaches the benchmark's two sequences.", Published: "none did",
		Tests: worse, Control: []claim.Test{learn("benchmark", movements.AllSequences).AtMost(0.5)},
		Why: "Ours tolerates a spread from cortex to STN, and both senses reaching both parts of an area: neither stops one channel from latching at a time.",
	}, {
		ID: "guided-needs-the-senses", Experiment: "action-modifications", Published: "both led to difficulties",
		Statement: "Overlapping inputs, or none to the striatum, make even the guided task hard.",
		Tests:     []claim.Test{hard("overlapping-inputs"), hard("no-senses-to-striatum")}, Control: []claim.Test{hard("benchmark")},
	}}
}

func loopClaims() []claim.Claim {
	at := func(measure string, strength float64) claim.Quantity {
		return claim.Of("normal", measure).At("loop.strength", strength)
	}
	is := func(measure string, strength, value float64) claim.Test {
		return claim.Mean(fmt.Sprint(measure, " at ", strength), at(measure, strength)).Within(1e-9, value)
	}
	rises := func(from, to float64) claim.Test {
		return claim.Difference(fmt.Sprint("upper point at ", to, " less that at ", from), at(movements.Upper, to), at(movements.Upper, from)).AtLeast(0.01)
	}
	bistable, folds := []claim.Test{rises(0.3, 0.5), rises(0.5, 1)}, []claim.Test(nil)
	for _, s := range []float64{1, 0.5, 0.3} {
		bistable = append(bistable, is(movements.Stable, s, 2), is(movements.Unstable, s, 1), is(movements.Lowest, s, 0), is(movements.Confirmed, s, 1))
		folds = append(folds, claim.Mean(fmt.Sprint("input at the fold at ", s), at(movements.Fold, s)).AtLeast(0.01), is(movements.PastFold, s, 1),
			claim.Difference(fmt.Sprint("simulated less analytic at ", s), at(movements.FoldSimulated, s), at(movements.Fold, s)).Within(0.005, 0))
	}
	open := func(measure string) claim.Statistic {
		return claim.Mean(measure+" without the long loop", claim.Of("no-long-loop", measure))
	}
	return []claim.Claim{{
		ID: "bistable", Experiment: "bifurcation", Published: "Figure 5",
		Statement: "At strengths 1, 0.5 and 0.3 a loop has a stable point at zero, an unstable one, and a stable upper one that rises with the strength.",
		Tests:     bistable, Control: []claim.Test{open(movements.Stable).AtLeast(2)},
	}, {
		ID: "saddle-node", Experiment: "bifurcation", Published: "no figure given", Statement: "Enough input makes the lower two points meet, and leaves only the upper one.",
		Tests: folds, Control: []claim.Test{open(movements.Fold).AtLeast(0.01)},
	}}
}
