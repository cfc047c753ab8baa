package routine

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/lashley/lashley"
	"github.com/lashley/lashley/exact"
	"github.com/lashley/lashley/scene"
)

// A teacher gives one agent a stream of episodes.
type teacher struct {
	*protocol
	Teaching
	agent         lashley.Agent
	order, chance *rand.Rand
	percept       lashley.Percept
	choice        [1]lashley.Choice // of the last single step
	remaining     []trial           // of the episode under way
	viewer        scene.Viewer
	view          *view
}

func (p *protocol) newTeacher(agent lashley.Agent, job lashley.Job) *teacher {
	return &teacher{
		protocol: p, Teaching: p.params.Teaching, agent: agent, percept: newPercept(p.design.Space),
		order: job.Stream("training order"), chance: job.Stream("training noise"),
	}
}

func (t *teacher) nextEpisode() []trial {
	if t.Background > 0 && t.order.Float64() < t.Background {
		t.view = t.newView(t.viewer, "Learning what an object affords", nil)
		return t.background[t.order.IntN(len(t.background)):][:1]
	}
	s := t.order.IntN(len(t.sequences))
	if t.Favoured != "" {
		for wanted := t.order.Float64() < t.FavouredShare; wanted != (t.routine.goal(t.routine.Sequences[s]) == t.Favoured); {
			s = t.order.IntN(len(t.sequences))
		}
	}
	t.view = t.newLedView(t.viewer, "Learning", s)
	return t.sequences[s]
}

// A follower is an agent that can learn several steps of an episode at once, and faster so.
// Follow takes up to so many, and returns its choice at each that it took. Last says that they end the episode.
type follower interface {
	Follow(steps int, last bool, show func(step int) (features [][]int, action int)) []lashley.Choice
}

// teach gives some steps, and passes the agent's choice at each to score, with the right action.
func (t *teacher) teach(ctx context.Context, steps int, score func(choice *lashley.Choice, right int)) error {
	show := func(i int) ([][]int, int) { return t.remaining[i].observation, t.remaining[i].action }
	follower, canFollow := t.agent.(follower)
	for left := steps; left > 0; {
		if err := ctx.Err(); err != nil {
			return err
		}
		if len(t.remaining) == 0 {
			t.remaining = t.nextEpisode()
			t.agent.Begin(t.chance)
		}
		var choices []lashley.Choice
		if canFollow && t.view == nil {
			choices = follower.Follow(min(left, len(t.remaining)), left >= len(t.remaining), show)
		}
		if len(choices) == 0 {
			t.teachStep()
			choices = t.choice[:]
		}
		for i := range choices {
			score(&choices[i], t.remaining[i].action)
		}
		t.remaining, left = t.remaining[len(choices):], left-len(choices)
	}
	return nil
}

// teachStep gives the first of the steps that remain, and keeps the agent's choice.
func (t *teacher) teachStep() {
	step, last := t.remaining[0], len(t.remaining) == 1
	choice := t.agent.Act(step.observation.show(t.percept))
	kept := &t.choice[0]
	kept.Action, kept.Support = choice.Action, append(kept.Support[:0], choice.Support...) // which the agent may change as it learns
	t.agent.Conclude(lashley.Outcome{Action: step.action, Learn: true, Last: last})
	t.view.lead(step, choice.Action)
	if last {
		t.view.end()
	}
}

// teachWhole gives at least some steps, and stops only between episodes, where a
// test does not disturb the agent. It returns how many it gave.
func (t *teacher) teachWhole(ctx context.Context, atLeast int) (steps int, err error) {
	ignore := func(*lashley.Choice, int) {}
	err = t.teach(ctx, atLeast, ignore)
	if err != nil {
		return 0, err
	}
	rest := len(t.remaining)
	return atLeast + rest, t.teach(ctx, rest, ignore)
}

// Train teaches a stream of sequences, and reports each epoch.
func (p *protocol) Train(ctx context.Context, agent lashley.Agent, job lashley.Job) error {
	t := p.newTeacher(agent, job)
	t.viewer = job.Viewer
	var squares, correct float64
	epoch, steps, length := 1, 0, p.params.EpochSteps
	return t.teach(ctx, p.params.Epochs*length, func(choice *lashley.Choice, right int) {
		squares += squaredError(choice.Support, right)
		correct += exact.OneIf(choice.Action == right)
		steps++
		if steps == length {
			job.Report(lashley.Row{Measure: trainMSE, X: float64(epoch), Value: squares / float64(length)})
			job.Report(lashley.Row{Measure: trainCorrect, X: float64(epoch), Value: correct / float64(length)})
			epoch, steps, squares, correct = epoch+1, 0, 0, 0
		}
	})
}

// newBackground returns the different steps among some, without any instruction.
func newBackground(space lashley.Space, steps []lashley.Step) (trials []trial) {
	instruction := slices.IndexFunc(space.Senses, func(s lashley.Sense) bool { return s.Name == lashley.InstructionSense })
	seen := map[string]bool{}
	for _, t := range newTrials(space, steps) {
		if instruction >= 0 {
			t.observation[instruction] = nil
		}
		if key := fmt.Sprint(t); !seen[key] {
			trials, seen[key] = append(trials, t), true
		}
	}
	return trials
}

// squaredError sums (target - y)^2, which is y^2 for each action, and 1 - 2y more for the right one.
// Two sums let the processor add twice as fast.
func squaredError(support []float32, right int) float64 {
	var even, odd float64
	if right < len(support) {
		even = 1 - float64(2*float64(support[right]))
	}
	for ; len(support) >= 2; support = support[2:] {
		a, b := float64(support[0]), float64(support[1])
		even, odd = even+float64(a*a), odd+float64(b*b)
	}
	for _, y := range support {
		even += float64(float64(y) * float64(y))
	}
	return max(even+odd, 0)
}
