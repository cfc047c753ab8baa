package routine

import (
	"context"

	"github.com/lashley/lashley"
	"github.com/lashley/lashley/param"
)

// TransferParams sets the teaching of one drink after the other.
type TransferParams struct {
	CoffeeSteps  int  `json:"coffee_steps" default:"6000" range:"1,1000000000" unit:"steps" only:"training" help:"Steps of training on coffee alone."`
	TeaBlocks    int  `json:"tea_blocks" default:"20" range:"1,10000" only:"training" help:"Blocks of training on tea alone, each followed by a test."`
	BlockSteps   int  `json:"block_steps" default:"100" range:"1,100000000" unit:"steps" only:"training" help:"Steps in a block, rounded up to whole sequences."`
	Instructions bool `json:"instructions" default:"true" help:"Whether an extra input tells the agent its goal, coffee or tea, at the first step."`
}

const (
	wrongActions = "wrong_actions"
	forgetting   = "forgetting"
	transfer     = "transfer"
	coffeeError  = "coffee_error"
	teaAlone     = "tea-alone"
)

// TeaAfterCoffee is the task of learning coffee, and then tea with no more coffee.
func TeaAfterCoffee() lashley.Task {
	about := lashley.About{Name: "tea-after-coffee", Summary: "Learn coffee and then tea: what is forgotten, and what transfers"}
	return lashley.NewTask(about, param.Defaults[TransferParams], func(p TransferParams, data *lashley.File) (lashley.Protocol[lashley.Agent], error) {
		if err := param.Check(p); err != nil {
			return nil, err
		}
		base, err := inKitchen(Params{EpochSteps: 1, TestRepeats: 1, Teaching: Teaching{Instructions: p.Instructions}}, about.Name, data)
		if err != nil {
			return nil, err
		}
		base.withholdExamples()
		base.design.Measures = []lashley.Measure{
			lashley.ScalarMeasure(forgetting, "Forgetting", "Share of wrong actions in coffee after the last block of tea, less that before the first."),
			lashley.ScalarMeasure(transfer, "Transfer", "Share of wrong actions in tea for a network that never learned coffee, less that for one that did, averaged over the tests."),
			withFactor(curve(wrongActions, "Blocks of tea", "Wrong actions", "Share of steps with an action that no sequence allows: in coffee, in tea, and in tea for a network that never learned coffee."), "drink"),
			lashley.ScalarMeasure(coffeeError, "Wrong actions in coffee", "Share of wrong actions in coffee, at the very end."),
		}
		return succession{base, p}, nil
	})
}

type succession struct {
	*protocol
	TransferParams
}

func (s succession) teacherOf(goal string, agent lashley.Agent, job lashley.Job) *teacher {
	t := s.newTeacher(agent, job)
	t.Favoured, t.FavouredShare = goal, 1
	return t
}

func (s succession) Train(ctx context.Context, agent lashley.Agent, job lashley.Job) error {
	another, err := job.Another(s.design.Space, job.Seed, nil)
	if err != nil {
		return err
	}
	if _, err := s.teacherOf(Coffee, agent, job).teachWhole(ctx, s.CoffeeSteps); err != nil {
		return err
	}
	// The novice starts from the same weights as the agent did, and is taught the same tea.
	novice := another.(lashley.Agent)
	teachers, m := []*teacher{s.teacherOf(Tea, agent, job), s.teacherOf(Tea, novice, job)}, means{}
	var before, coffee float64
	for block := range s.TeaBlocks + 1 {
		for _, t := range teachers {
			if _, err := t.teachWhole(ctx, min(block, 1)*s.BlockSteps); err != nil {
				return err
			}
		}
		coffee = s.wrongShare(agent, job.Seed, Coffee)
		if block == 0 {
			before = coffee
		}
		after, alone := s.wrongShare(agent, job.Seed, Tea), s.wrongShare(novice, job.Seed, Tea)
		m.at(point{wrongActions, block, Coffee}).add(coffee, 1)
		m.at(point{wrongActions, block, Tea}).add(after, 1)
		m.at(point{wrongActions, block, teaAlone}).add(alone, 1)
		m.add(transfer, 0, alone-after, 1)
	}
	m.add(forgetting, 0, coffee-before, 1)
	m.report(job)
	return nil
}

func (s succession) Test(_ context.Context, agent lashley.Agent, job lashley.Job) error {
	job.Report(lashley.Row{Measure: coffeeError, Value: s.wrongShare(agent, job.Seed, Coffee)})
	return nil
}
