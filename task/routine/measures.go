package routine

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/lashley/lashley"
	"github.com/lashley/lashley/exact"
)

const (
	trainMSE          = "train_mse"
	trainCorrect      = "train_correct"
	normalizedError   = "normalized_error"
	legalSequences    = "legal_sequences"
	drinksServed      = "drinks_served"
	impossibleActions = "impossible_actions"
	thresholdError    = "threshold_error"
	perceptError      = "percept_error"
	perceptCorrect    = "percept_correct"
	settlingCycles    = "settling_cycles"
	settlingAtChoice  = "settling_at_choice"
	rightActivity     = "right_activity"
	rivalActivity     = "rival_activity"
	sharedNearest     = "shared_nearest"
	shuffledNearest   = "shuffled_nearest"
	sharedSeparation  = "shared_separation"
	hiddenDistance    = "hidden_distance"
)

func curve(name, x, label, meaning string) lashley.Measure {
	return lashley.Measure{Name: name, Label: label, Meaning: meaning, Shape: lashley.Curve, X: x}
}

var kitchenMeasures = []lashley.Measure{
	lashley.ScalarMeasure(drinksServed, "Drinks served", "Share of closed-loop runs in which a proper coffee or tea is made and drunk, by whatever route."),
	lashley.ScalarMeasure(impossibleActions, "Impossible actions", "Actions in a closed-loop run that could not be carried out."),
}

func (p *protocol) describeMeasures() []lashley.Measure {
	const cycle = "Cycle since the percept arrived"
	floor, memoryless := p.errorFloors()
	return slices.Concat([]lashley.Measure{
		lashley.ScalarMeasure(normalizedError, "Normalized error", fmt.Sprintf("Share of wrong actions over all steps of all sequences, with the teacher's action carried out at each. "+
			"Free choices put its floor at %.3f; without memory the floor is %.3f.", floor, memoryless)),
		lashley.ScalarMeasure(legalSequences, "Legal sequences", "Share of closed-loop runs that are wholly a valid sequence, over every first action, which is given, and every choice of the world's."),
	}, p.measures, []lashley.Measure{
		lashley.ScalarMeasure(thresholdError, "Threshold error", "Action units on the wrong side of 0.5 at a step, over 2 and at most 1."),
		lashley.ScalarMeasure(perceptError, "Percept error", fmt.Sprintf("Features that the prediction puts on the wrong side of 0.5, over the features predicted plus those present. "+
			"Expecting no change would score %.3f.", p.unchangedError())),
		lashley.ScalarMeasure(perceptCorrect, "Percepts predicted", "Share of steps whose percept was predicted in every feature."),
		lashley.ScalarMeasure(settlingCycles, "Settling time (cycles)", fmt.Sprintf("The last cycle at which an action unit changes by more than %g, at steps with one valid action.", stillness)),
		lashley.ScalarMeasure(settlingAtChoice, "Settling at a free choice (cycles)", "The same, at steps with several valid actions."),
		lashley.ScalarMeasure(sharedNearest, "Twin is nearest", "Share of the steps of a subtask that two sequences share whose state in the last hidden layer is nearest to that of the same step in the other sequence."),
		lashley.ScalarMeasure(shuffledNearest, "Nearest, labels shuffled", "The same, with one sequence's steps shuffled."),
		lashley.ScalarMeasure(sharedSeparation, "Separation of twins", "Mean distance between those matching steps, over the mean distance between other steps."),
		curve(trainMSE, "Epoch", "Mean squared error", "Squared error of the action units, summed over units and averaged over an epoch's steps."),
		curve(trainCorrect, "Epoch", "Proportion correct", "Share of an epoch's steps at which the teacher's action was chosen."),
		curve(rightActivity, cycle, "Activity of the right action", "Activity of the teacher's action while the network settles, averaged over the test's steps."),
		curve(rivalActivity, cycle, "Activity of its strongest rival", "Activity of the most active other action, likewise."),
		{
			Name: hiddenDistance, Label: "Hidden states", Shape: lashley.Distances, Factors: []string{"from", "to"},
			Meaning: "Distance between the last hidden layer's states at two steps of the shared subtask.",
		},
	})
}

// errorFloors returns the least possible error of an agent that remembers the
// whole sequence so far, and of one that sees only the present observation.
func (p *protocol) errorFloors() (withMemory, without float64) {
	byHistory, byObservation := map[any]map[int]int{}, map[any]map[int]int{}
	steps := 0
	for _, trials := range p.sequences {
		m := p.tree
		for _, t := range trials {
			at := m.showing(t.observation)
			m, steps = at.doing(t.action), steps+1
			tallyAction(byHistory, at, t.action)
			tallyAction(byObservation, fmt.Sprint(t.observation), t.action)
		}
	}
	floor := func(tally map[any]map[int]int) float64 {
		wrong := steps
		for _, actions := range tally {
			wrong -= slices.Max(slices.Collect(maps.Values(actions)))
		}
		return float64(wrong) / float64(steps)
	}
	return floor(byHistory), floor(byObservation)
}

func tallyAction(tally map[any]map[int]int, situation any, action int) {
	if tally[situation] == nil {
		tally[situation] = map[int]int{}
	}
	tally[situation][action]++
}

// unchangedError is the percept error of always expecting the last percept again.
func (p *protocol) unchangedError() float64 {
	var wrong, total float64
	last, now := newPercept(p.design.Space), newPercept(p.design.Space)
	for _, trials := range p.sequences {
		make(observation, len(last)).show(last)
		for _, t := range trials {
			w, n := comparePercepts(last, t.observation.show(now))
			wrong, total, last, now = wrong+w, total+n, now, last
		}
	}
	return wrong / total
}

// comparePercepts counts the features on the wrong side of 0.5, and the most that could be.
func comparePercepts(expected, actual lashley.Percept) (wrong, total float64) {
	for sense := range actual {
		for feature, strength := range actual[sense] {
			foreseen, present := expected[sense][feature] > 0.5, strength > 0.5
			wrong += exact.OneIf(foreseen != present)
			total += exact.OneIf(foreseen) + exact.OneIf(present)
		}
	}
	return wrong, total
}

// means gathers weighted means, by measure and x.
type means map[point]*mean

type mean struct{ sum, weight float64 }

func (m *mean) add(value, weight float64) {
	m.sum += float64(value * weight)
	m.weight += weight
}

type point struct {
	measure string
	x       int
	level   string // of its one factor, if it has one
}

func (m means) add(measure string, x int, value, weight float64) {
	m.at(point{measure: measure, x: x}).add(value, weight)
}

func (m means) at(p point) *mean {
	if m[p] == nil {
		m[p] = new(mean)
	}
	return m[p]
}

// report gives each mean as a row, in a fixed order.
func (m means) report(job lashley.Job) {
	for _, at := range slices.SortedFunc(maps.Keys(m), func(a, b point) int {
		return cmp.Or(cmp.Compare(a.measure, b.measure), cmp.Compare(a.level, b.level), cmp.Compare(a.x, b.x))
	}) {
		job.Report(lashley.Row{Measure: at.measure, X: float64(at.x), Value: m[at].sum / m[at].weight, Levels: strings.Fields(at.level)})
	}
}
