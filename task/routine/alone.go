package routine

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/lashley/lashley"
	"github.com/lashley/lashley/exact"
)

// A world answers an agent's actions in one closed-loop run.
type world interface {
	// observation returns what is now perceived, or nil once the run is over.
	observation() observation
	do(action int)
	// scores gives the world's own measures of the run.
	scores() []lashley.Row
}

// A chooser picks one of n equally likely things that a world might do.
type chooser func(n int) int

// A treeWorld has no physics: it follows the tree of valid sequences, and ends
// at the first action that none of them allows.
type treeWorld struct {
	at     *node
	choose chooser
}

func newTreeWorld(p *protocol, choose chooser) world {
	w := &treeWorld{choose: choose}
	w.follow(p.tree)
	return w
}

func (w *treeWorld) follow(m *move) {
	w.at = nil
	if m != nil {
		w.at = m.next[w.choose(len(m.next))]
	}
}

func (w *treeWorld) observation() observation {
	if w.at == nil {
		return nil
	}
	return w.at.observation
}

func (w *treeWorld) do(action int)         { w.follow(w.at.doing(action)) }
func (w *treeWorld) scores() []lashley.Row { return nil }

// A kitchenWorld lets the agent go on after a slip.
type kitchenWorld struct {
	*Kitchen
	space   lashley.Space
	known   *sync.Map   // observations, by how the two objects look
	first   observation // with any instruction
	actions []string
}

func newKitchenWorld(p *protocol, choose chooser) world {
	return &kitchenWorld{Kitchen: NewKitchen(choose(2) == 1), space: p.design.Space, known: &p.observations, first: p.tree.next[choose(len(p.tree.next))].observation}
}

func (w *kitchenWorld) observation() observation {
	switch {
	case w.Done():
		return nil
	case w.actions == nil:
		return w.first
	}
	looks := [2]string{w.look(w.fixated), w.look(w.held)}
	o, isKnown := w.known.Load(looks)
	if !isKnown {
		o = newObservation(w.space, w.Features())
		w.known.Store(looks, o)
	}
	return o.(observation)
}

func (w *kitchenWorld) do(action int) {
	w.actions = append(w.actions, w.space.Actions[action])
	w.Do(w.space.Actions[action])
}

func (w *kitchenWorld) scores() []lashley.Row {
	return []lashley.Row{{Measure: drinksServed, Value: exact.OneIf(w.Served())}, {Measure: impossibleActions, Value: float64(w.Impossible())}}
}

// everyCourse calls run once for each way in which its choices can fall. The
// function that run is given last returns the probability of that way.
func everyCourse(run func(choose chooser, probability func() float64) error) error {
	for pending := [][]int{nil}; len(pending) > 0; {
		script := pending[0]
		pending = pending[1:]
		made, probability := 0, 1.0
		choose := func(n int) int {
			if n == 1 {
				return 0
			}
			if made == len(script) {
				for other := 1; other < n; other++ {
					pending = append(pending, append(slices.Clip(script), other))
				}
				script = append(slices.Clip(script), 0)
			}
			made, probability = made+1, probability/float64(n)
			return script[made-1] % n // an agent that remembers earlier runs may have gone another way
		}
		if err := run(choose, func() float64 { return probability }); err != nil {
			return err
		}
	}
	return nil
}

// A run is an agent's one attempt at acting alone.
type run struct {
	world       world
	probability float64
	// example is a valid sequence that the run followed for as long as any did.
	example int
	// slip is the index of the first action that no valid sequence allows, or -1.
	slip  int
	legal bool
}

// actAlone runs the agent closed loop, for every first action and every choice
// of the world's, and shows each run to score.
func (t *test) actAlone(ctx context.Context, repeat int, score func(run)) error {
	runs := 0
	return everyCourse(func(choose chooser, probability func() float64) error {
		// Every course meets the same noise, so that courses part only where the world differs.
		chance := t.job.Seed.Stream(fmt.Sprint("alone ", repeat))
		if err := t.leadIn(ctx, chance); err != nil {
			return err
		}
		runs++
		name, r, valid := fmt.Sprint("alone ", runs), run{world: t.newWorld(t.protocol, choose), slip: -1}, t.tree
		t.agent.Begin(chance)
		view := t.newView(t.job.Viewer, "Acting alone", r.world)
		for step := 0; step < t.stepLimit; step++ {
			observation := r.world.observation()
			if err := ctx.Err(); err != nil {
				return err
			} else if observation == nil {
				break
			}
			t.job.Mark(name, step+1)
			at := valid.showing(observation)
			action := t.agent.Act(observation.show(t.percept)).Action
			if step == 0 && (!t.params.Instructions || len(at.moves) > 1) {
				action = at.moves[choose(len(at.moves))].action
			}
			t.agent.Conclude(lashley.Outcome{Action: action})
			r.world.do(action)
			valid = at.doing(action)
			if valid == nil && r.slip < 0 {
				r.slip = step
			}
			if at != nil {
				r.example = at.examples[0]
			}
			if step == 0 { // the instruction, or else the first action, has settled the goal
				view.addGoal(t.routine.goal(t.routine.Sequences[valid.example(r.example)]))
			}
			view.add(action, r.slip == step)
		}
		view.end()
		r.probability, r.legal = probability(), valid.mayEnd() && r.world.observation() == nil
		score(r)
		return nil
	})
}

func (t *test) scoreRun(r run) {
	t.means.add(legalSequences, 0, exact.OneIf(r.legal), r.probability)
	for _, score := range r.world.scores() {
		t.means.add(score.Measure, 0, score.Value, r.probability)
	}
}
