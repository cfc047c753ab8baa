package routine

import (
	"context"
	"slices"

	"github.com/lashley/lashley"
	"github.com/lashley/lashley/exact"
	"github.com/lashley/lashley/param"
)

// SlipsParams sets how slips are provoked and counted.
type SlipsParams struct {
	Epochs     int `json:"epochs" default:"200" range:"0,100000" only:"training" help:"Epochs of training."`
	EpochSteps int `json:"epoch_steps" default:"50" range:"1,1000000" unit:"steps" only:"training" help:"Steps in an epoch."`
	Teaching
	lashley.Vocabulary
	TestRepeats int     `json:"test_repeats" default:"10" range:"1,10000" retrain:"false" help:"Times that the routine is done in each way that it can begin, and that its world can go."`
	Distraction float64 `json:"distraction" default:"0" range:"0,1000" retrain:"false" help:"Standard deviation of the noise that a distraction adds to the hidden layers for one step; 0 skips the test of distraction."`
}

const (
	errorsMade     = "errors"
	independent    = "independent_actions"
	unfinished     = "unfinished"
	lapses         = "lapses"
	survival       = "survival_" // and then the drink
	slipsByPlace   = "slips_by_place"
	boundarySlips  = "boundary_slips"
	withinSlips    = "within_slips"
	distractedMid  = "distracted_middle"
	distractedLate = "distracted_end"
)

const errorFactor = "error"

func errorLevels(kinds []ErrorKind) map[string][]string {
	var names []string
	for _, kind := range kinds {
		names = append(names, string(kind))
	}
	return map[string][]string{errorFactor: names}
}

func withFactor(m lashley.Measure, factor string) lashley.Measure {
	m.Factors = []string{factor}
	return m
}

var unfinishedMeasure = lashley.ScalarMeasure(unfinished, "Unfinished runs", "Share of runs that were stopped at the step limit.")

var kitchenSlipMeasures = []lashley.Measure{
	unfinishedMeasure,
	lashley.ScalarMeasure(errorsMade, "Errors in a run", "Different errors of each kind in a closed-loop run.", errorFactor),
	lashley.ScalarMeasure(independent, "Independent actions", "Share of a run's actions that serve no subgoal."),
	lashley.ScalarMeasure(lapses, "Lapses into the other task", "Share of runs in which tea is given cream, or sugared coffee is drunk without it.", "drink"),
	curve(survival+Coffee, "Step", "Coffee runs without a slip", "Share of coffee runs that have had no wrong action up to a step."),
	curve(survival+Tea, "Step", "Tea runs without a slip", "The same, for tea."),
}

// placeMeasures say where slips fall among the subtasks.
var placeMeasures = []lashley.Measure{
	lashley.ScalarMeasure(boundarySlips, "Slips at a boundary", "Chance that a run's first wrong action falls on a given first step of a subtask, if the run gets that far."),
	lashley.ScalarMeasure(withinSlips, "Slips within a subtask", "The same, for a given later step."),
	lashley.ScalarMeasure(distractedMid, "Errors after a mid-subtask distraction", "Share of wrong actions at the start of a subtask, after a distraction in the middle of the one before."),
	lashley.ScalarMeasure(distractedLate, "Errors after a late distraction", "The same, after a distraction at the last step of the one before."),
	curve(slipsByPlace, "Step of the subtask", "Chance of a first slip", "Chance that a run's first wrong action falls on a step, by its place in its subtask."),
}

// Slips is the task of doing a routine alone, many times over, with every error coded.
func Slips() lashley.Task {
	about := lashley.About{
		Name:    "slips",
		Summary: "Make coffee and tea alone, or do a routine of your own, with each slip classified",
		Source:  "After Botvinick and Plaut (2004), and the coding of Schwartz and colleagues (1991, 1998)",
	}
	return lashley.NewTask(about, param.Defaults[SlipsParams], func(p SlipsParams, data *lashley.File) (lashley.Protocol[lashley.Agent], error) {
		if err := param.Check(p); err != nil {
			return nil, err
		}
		params := Params{Epochs: p.Epochs, EpochSteps: p.EpochSteps, Teaching: p.Teaching, Vocabulary: p.Vocabulary, TestRepeats: p.TestRepeats}
		if data != nil {
			return openAlignedSlips(params, p.Distraction, *data)
		}
		base, err := inKitchen(params, about.Name, nil)
		if err != nil {
			return nil, err
		}
		base.keepMeasures(legalSequences, drinksServed, impossibleActions, trainMSE, trainCorrect)
		base.design.Measures = slices.Concat(base.design.Measures, kitchenSlipMeasures, placeMeasures)
		base.design.Levels = errorLevels(ErrorKinds)
		return slips{base, p.Distraction}, nil
	})
}

func (p *protocol) keepMeasures(names ...string) {
	p.design.Measures = slices.DeleteFunc(p.design.Measures, func(m lashley.Measure) bool { return !slices.Contains(names, m.Name) })
}

type slips struct {
	*protocol
	distraction float64
}

func (s slips) Test(ctx context.Context, agent lashley.Agent, job lashley.Job) error {
	t := s.newTest(agent, job)
	return s.provoke(ctx, t, t.codeRun)
}

// provoke has the agent act alone, and shows each run to code. It also gives any distractions.
func (s slips) provoke(ctx context.Context, t *test, code func(run)) error {
	for repeat := range s.params.TestRepeats {
		if err := t.actAlone(ctx, repeat, code); err != nil {
			return err
		}
		if network, ok := t.agent.(lashley.Inspectable); ok && s.distraction > 0 {
			if err := t.distract(ctx, network, s.distraction, repeat); err != nil {
				return err
			}
		}
	}
	t.means.report(t.job)
	return nil
}

func (t *test) codeRun(r run) {
	t.scoreRun(r)
	w, example := r.world.(*kitchenWorld), t.routine.Sequences[r.example]
	goal := t.routine.goal(example)
	coding := Code(goal, w.sugarSource == sugarBowl, w.actions)
	for _, kind := range ErrorKinds {
		t.means.at(point{errorsMade, 0, string(kind)}).add(float64(coding.Count(kind)), r.probability)
	}
	t.means.add(independent, 0, float64(coding.Independent)/float64(len(w.actions)), r.probability)
	t.means.add(unfinished, 0, exact.OneIf(!w.Done()), r.probability)
	t.means.at(point{lapses, 0, goal}).add(exact.OneIf(coding.Lapse), r.probability)
	t.placeSlip(r, survival+goal)
}

// placeSlip scores where a run's first slip fell, in its sequence and in its subtask.
func (t *test) placeSlip(r run, survivalMeasure string) {
	example, place := t.routine.Sequences[r.example], 0
	for i, step := range example.Steps {
		place++
		if i > 0 && step.Subtask != example.Steps[i-1].Subtask {
			place = 1
		}
		t.means.add(survivalMeasure, i+1, exact.OneIf(r.slip < 0 || i < r.slip), r.probability)
		if i > 0 && (r.slip < 0 || i <= r.slip) { // the first action is given, or instructed
			t.means.add(slipsByPlace, place, exact.OneIf(i == r.slip), r.probability)
			t.means.add(either(place == 1, boundarySlips, withinSlips), 0, exact.OneIf(i == r.slip), r.probability)
		}
	}
}
