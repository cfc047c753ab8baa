package catalog

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/lashley/lashley/claim"
	"github.com/lashley/lashley/model/dft"
	"github.com/lashley/lashley/model/field"
	"github.com/lashley/lashley/task/search"
	"github.com/lashley/lashley/task/timed"
)

func addFields(c *Catalog) {
	c.Models = append(c.Models, field.Model(), dft.Model())
	c.Tasks = append(c.Tasks, timed.Task(), search.Task())
	for _, stated := range slices.Concat(instabilities(), fieldNumerics()) {
		stated.Model, stated.Paper = "field", "Amari (1977); Schöner, Spencer and the DFT Research Group (2016)"
		c.Claims = append(c.Claims, stated)
	}
	for _, stated := range slices.Concat(colourSequences(), fieldExtensions()) {
		stated.Model, stated.Paper = "dft", "DFT Summer School (2021): Using serial order to learn and replay a sequence"
		stated.Experiment = cmp.Or(stated.Experiment, "colour-sequence")
		c.Claims = append(c.Claims, stated)
	}
}

func instabilities() []claim.Claim {
	hysteresis := func(condition string) []claim.Test {
		peaks := claim.Of(condition, timed.PeaksCourse)
		return []claim.Test{
			claim.Mean(condition+", peaks as the input rises from 2.8 to 4", peaks.Between(700, 1000)).AtMost(0.05),
			claim.Mean(condition+", peaks as it falls from 4 to 2.8", peaks.Between(3000, 3300)).AtLeast(0.95),
			claim.Mean(condition+", peaks once it is gone", claim.Of(condition, timed.Peaks)).AtMost(0),
		}
	}
	peaks := func(condition string) claim.Test {
		return claim.Mean(condition+", peaks at the end", claim.Of(condition, timed.Peaks)).Within(0.02, 1)
	}
	return []claim.Claim{{
		ID: "detection", Experiment: "instabilities", Statement: "A peak forms at a stronger input than that at which it vanishes.",
		Published: "hysteresis; no figure used", Tests: hysteresis("detection"), Control: hysteresis("detection-unconnected"),
	}, {
		ID: "selection", Experiment: "instabilities", Statement: "With global inhibition, two equal inputs give one peak, and each wins about half the time.",
		Published: "one peak; no figure used",
		Tests:     []claim.Test{peaks("selection"), claim.Mean("its site, which is 25 or 75", claim.Of("selection", timed.Place)).Within(12.5, 50)},
		Control:   []claim.Test{peaks("selection-local")},
	}, {
		ID: "memory", Experiment: "instabilities", Statement: "With strong local excitation a peak outlives its input, and stays where it was.",
		Published: "a self-sustained peak; no figure used",
		Tests:     []claim.Test{peaks("memory"), claim.Mean("its site, 190 time constants after an input at 50", claim.Of("memory", timed.Place)).Within(2, 50)},
		Control:   []claim.Test{peaks("memory-weak")},
	}}
}

func fieldNumerics() []claim.Claim {
	top := func(condition string, dt float64) claim.Quantity {
		return claim.Of(condition, timed.Highest).At("dt", dt)
	}
	// Euler's method is of the first order, so a tenth of the step must give about a tenth of the error.
	converges := func(dt, asIf float64) []claim.Test {
		return []claim.Test{
			claim.Mean(fmt.Sprint("the linear field's top at dt ", dt), top("linear", dt)).Within(0.1*asIf, -5+6*(1-math.Exp(-2))),
			claim.Difference(fmt.Sprint("a forming peak's top at dt ", dt, " less that at 0.001"), top("forming", dt), top("forming", 0.001)).Within(0.15*asIf, 0),
		}
	}
	spread := func(dt float64) claim.Test {
		return claim.Mean(fmt.Sprint("standard deviation at dt ", dt), claim.Of("noise", timed.Spread).At("dt", dt)).Within(0.01, 1/math.Sqrt(20))
	}
	width := func(condition string) []claim.Test {
		return []claim.Test{claim.Mean(condition+", sites above 0", claim.Of(condition, timed.Active)).Within(2, 200)}
	}
	return []claim.Claim{{
		ID: "convergence", Experiment: "field-numerics", Statement: "The solution converges as the time step shrinks, with an error in proportion to it.",
		Published: "the linear field's top is 0.188, in closed form",
		Tests:     slices.Concat(converges(1, 1), converges(0.1, 0.1), converges(0.01, 0.01)), Control: converges(2, 0.01),
	}, {
		ID: "noise-scaling", Experiment: "field-numerics", Statement: "The effect of noise does not depend on the time step, once that is well below tau.",
		Published: "q / sqrt(2 tau) = 0.224, in closed form", Tests: []claim.Test{spread(1), spread(0.1)}, Control: []claim.Test{spread(10)},
	}, {
		ID: "peak-width", Experiment: "field-numerics", Statement: "A peak without input is as wide as makes the kernel's integral equal -h.",
		Published: "200 sites for this kernel, by Amari's condition", Tests: width("stationary"), Control: width("stationary-weak"),
	}}
}

func replayed(condition string) claim.Statistic {
	return claim.Mean("sequences replayed, "+condition, claim.Of(condition, search.Replayed))
}

func replays(least float64, conditions ...string) (tests []claim.Test) {
	for _, condition := range conditions {
		tests = append(tests, replayed(condition).AtLeast(least))
	}
	return tests
}

func neverEarly(condition string) claim.Test {
	return claim.Mean("networks that did not wait, "+condition, claim.Of(condition, search.Early)).AtMost(0)
}

func colourSequences() []claim.Claim {
	alone := func(condition string) []claim.Test {
		return []claim.Test{claim.Mean("most ordinal nodes on at once, "+condition, claim.Of(condition, search.MostOn, "ordinal")).Within(0, 1)}
	}
	fails := func(condition string) []claim.Test { return []claim.Test{replayed(condition).AtMost(0)} }
	return []claim.Claim{{
		ID: "replay", Statement: "After one showing it attends the colours in order, with repeats, adjacent ones too.",
		Published: "no figure given; our aim is 95%", Tests: replays(0.95, "normal", "repeats"), Control: replays(0.95, "unlearned"),
	}, {
		ID: "one-ordinal", Statement: "Only one ordinal node is on at a time.", Published: "ensured by inhibition among them",
		Tests: slices.Concat(alone("normal"), alone("repeats")), Control: alone("no-competition"),
	}, {
		ID: "waits", Statement: "It waits as long as a colour is absent, and goes on when it appears.", Published: "no figure given",
		Tests: append(replays(0.95, "absent"), neverEarly("absent")), Control: replays(0.95, "no-cos-absent"),
		Beside: []claim.Statistic{claim.Mean("seconds from a colour's appearing to its find", claim.Of("absent", search.StepTime))},
	}, {
		ID: "any-tempo", Statement: "Order survives steps whose durations differ a hundredfold.", Published: "a step ends only once it is complete; no figure given",
		Tests:   append(replays(0.95, "any-tempo"), claim.Mean("longest step over shortest", claim.Of("any-tempo", search.TempoRatio)).AtLeast(100)),
		Control: replays(0.95, "no-cos-absent"),
	}, {
		ID: "needs-memory", Statement: "Without the memory nodes the sequence fails.", Published: "they keep track of the positions that have been active",
		Tests: fails("no-memory"), Control: fails("normal"),
	}, {
		ID: "needs-cos", Statement: "Without the condition-of-satisfaction node it stays at its first step.", Published: "that node ends each step",
		Tests: append(fails("no-cos"), claim.Mean("steps done, no-cos", claim.Of("no-cos", search.InOrder)).Within(0, 1)), Control: fails("normal"),
	}}
}

func fieldExtensions() []claim.Claim {
	const suggested = "suggested as an extension; our aim is 90%"
	return []claim.Claim{{
		ID: "reaching", Experiment: "reaching", Statement: "An arm touches the targets in the learned order, even when they move.", Published: suggested,
		Tests: replays(0.9, "normal", "drifting", "jumping"), Control: replays(0.9, "no-arrival"),
	}, {
		ID: "spatial-language", Experiment: "spatial-language", Published: suggested,
		Statement: "It learns a sequence of phrases, and selects the object that fits each among others of its colour. While none fits, it waits.",
		Tests:     append(replays(0.9, "normal", "nothing-fits"), neverEarly("nothing-fits")), Control: replays(0.9, "no-templates"),
	}}
}
