package routine

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/lashley/lashley"
	"github.com/lashley/lashley/exact"
)

// A test is the measuring of one agent under one condition.
type test struct {
	*protocol
	agent   lashley.Agent
	job     lashley.Job
	percept lashley.Percept
	means   means
	// These are nil unless the agent can be inspected, and has the layer.
	course *timeCourse
	states *hiddenStates
}

func (p *protocol) newTest(agent lashley.Agent, job lashley.Job) *test {
	return &test{protocol: p, agent: agent, job: job, percept: newPercept(p.design.Space), means: means{}}
}

// Test scores the agent step by step, and then acting alone.
func (p *protocol) Test(ctx context.Context, agent lashley.Agent, job lashley.Job) error {
	t := p.newTest(agent, job)
	if network, ok := agent.(lashley.Inspectable); ok {
		t.course, t.states = newTimeCourse(network, t.means), newHiddenStates(network, p.shared)
	}
	for repeat := range p.params.TestRepeats {
		if err := t.stepByStep(ctx, repeat); err != nil {
			return err
		}
		if err := t.actAlone(ctx, repeat, t.scoreRun); err != nil {
			return err
		}
	}
	t.means.report(job)
	if t.states != nil {
		t.states.report(job)
	}
	return nil
}

// A forgetter is an agent that can say whether it carries nothing but what it has learned from one sequence to the next.
type forgetter interface{ StartsAfresh() bool }

// leadIn takes the agent through one sequence, unscored. An agent that keeps its
// context between sequences then starts each test as it started them in training.
func (t *test) leadIn(ctx context.Context, chance *rand.Rand) error {
	agent, canSay := t.agent.(forgetter)
	if canSay && agent.StartsAfresh() {
		return nil
	}
	t.agent.Begin(chance)
	for i, step := range t.sequences[chance.IntN(len(t.sequences))] {
		if err := ctx.Err(); err != nil {
			return err
		}
		t.job.Mark("", i+1)
		t.agent.Act(step.observation.show(t.percept))
		t.agent.Conclude(lashley.Outcome{Action: step.action})
	}
	return nil
}

// stepByStep takes the agent through every sequence, and scores each of its choices.
func (t *test) stepByStep(ctx context.Context, repeat int) error {
	chance := t.job.Seed.Stream(fmt.Sprint("step by step ", repeat))
	if err := t.leadIn(ctx, chance); err != nil {
		return err
	}
	for s, trials := range t.sequences {
		t.agent.Begin(chance)
		m, view := t.tree, t.newLedView(t.job.Viewer, "Led through", s)
		for i, step := range trials {
			if err := ctx.Err(); err != nil {
				return err
			}
			at := m.showing(step.observation)
			m = at.doing(step.action)
			t.job.Mark(t.routine.Sequences[s].Name, i+1)
			done := t.course.follow(step.action, len(at.moves) > 1)
			choice := t.agent.Act(step.observation.show(t.percept))
			t.score(choice, step.action)
			done()
			t.states.keep(s, i)
			t.agent.Conclude(lashley.Outcome{Action: step.action})
			view.lead(step, choice.Action)
		}
		view.end()
	}
	return nil
}

func (t *test) score(choice lashley.Choice, right int) {
	t.means.add(normalizedError, 0, exact.OneIf(choice.Action != right), 1)
	var wrongUnits float64
	for action, y := range choice.Support {
		wrongUnits += exact.OneIf((y > 0.5) != (action == right))
	}
	t.means.add(thresholdError, 0, min(wrongUnits/2, 1), 1)
	if choice.Expected != nil {
		wrong, total := comparePercepts(choice.Expected, t.percept)
		t.means.add(perceptCorrect, 0, exact.OneIf(wrong == 0), 1)
		if total > 0 {
			t.means.add(perceptError, 0, wrong/total, total)
		}
	}
}
