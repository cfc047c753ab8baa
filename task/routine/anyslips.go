package routine

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/lashley/lashley"
	"github.com/lashley/lashley/exact"
)

// MaxAlignedSteps is the longest sequence whose slips are coded. An alignment takes time in proportion to its square.
const MaxAlignedSteps = 1000

const (
	transcript = "transcript"
	survivalOf = "survival"
)

// alignedSlips is the task slips in a user's routine, whose runs are coded by their alignment with a valid sequence.
type alignedSlips struct {
	slips
	actions [][]int // of each sequence
	// places has every step at which each action is done, and pairs each two actions that come one after the other.
	places [][]place
	pairs  map[[2]int]bool
}

// A place is one step of one sequence.
type place struct{ sequence, step int }

func openAlignedSlips(p Params, distraction float64, data lashley.File) (*alignedSlips, error) {
	routine, err := ReadSteps(data)
	if err != nil {
		return nil, err
	}
	base, err := newProtocol(p, routine, treeSetting)
	if err != nil {
		return nil, err
	}
	s := &alignedSlips{slips: slips{base, distraction}, places: make([][]place, len(base.design.Space.Actions)), pairs: map[[2]int]bool{}}
	for sequence, trials := range s.sequences {
		if len(trials) > MaxAlignedSteps {
			problem := fmt.Sprintf("%.80q has %d steps; slips are coded in sequences of up to %d", s.routine.Sequences[sequence].Name, len(trials), MaxAlignedSteps)
			return nil, &lashley.InputError{File: data.Name, Problem: problem}
		}
		var actions []int
		for step, t := range trials {
			if step > 0 {
				s.pairs[[2]int{actions[step-1], t.action}] = true
			}
			actions = append(actions, t.action)
			s.places[t.action] = append(s.places[t.action], place{sequence, step})
		}
		s.actions = append(s.actions, actions)
	}
	s.newWorld = s.newForgivingWorld
	s.keepMeasures(legalSequences, trainMSE, trainCorrect)
	s.design.Measures = slices.Concat(s.design.Measures, []lashley.Measure{
		lashley.ScalarMeasure(errorsMade, "Errors in a run", "Slips of each kind in a closed-loop run, from its alignment with a valid sequence.", errorFactor),
		unfinishedMeasure,
		curve(survivalOf, "Step", "Runs without a slip", "Share of runs that have had no wrong action up to a step."),
		{
			Name: transcript, Label: "Transcripts", Shape: lashley.Trials, Factors: []string{"run", "sequence", "actions"},
			Meaning: "What was done in each run, with each slip in brackets. The value is 1 for a valid sequence, and otherwise 0.",
		},
	}, placeMeasures)
	s.design.Levels = errorLevels(alignedKinds)
	return s, nil
}

// A forgivingWorld follows the tree of valid sequences until a slip. From then on it
// shows what comes after each action at the most similar place in the routine.
type forgivingWorld struct {
	treeWorld
	slips *alignedSlips
	// last is the last point of the tree that the run reached.
	last *node
	// next is where the run is, once it has slipped.
	next *place
	done []int
}

func (s *alignedSlips) newForgivingWorld(p *protocol, choose chooser) world {
	w := &forgivingWorld{treeWorld: treeWorld{choose: choose}, slips: s}
	w.follow(p.tree)
	return w
}

func (w *forgivingWorld) observation() observation {
	if w.next == nil {
		return w.treeWorld.observation()
	}
	if trials := w.slips.sequences[w.next.sequence]; w.next.step < len(trials) {
		return trials[w.next.step].observation
	}
	return nil
}

func (w *forgivingWorld) do(action int) {
	w.done = append(w.done, action)
	if w.next == nil {
		w.last = w.at
		if valid := w.at.doing(action); valid != nil {
			w.follow(valid)
			return
		}
		w.next = &place{w.at.examples[0], len(w.done) - 1}
	}
	// An action from another phase's routine has no place in this one, and changes nothing.
	if places := w.slips.places[action]; places != nil {
		nearest := slices.MinFunc(places, w.compare)
		w.next = &place{nearest.sequence, nearest.step + 1}
	}
}

// compare prefers a place with the present observation, then one in the present sequence, then the nearer step, and then the later.
func (w *forgivingWorld) compare(a, b place) int {
	now := w.observation()
	looksOther := func(p place) float64 {
		return exact.OneIf(!w.slips.sequences[p.sequence][p.step].observation.equal(now))
	}
	isElsewhere := func(p place) float64 { return exact.OneIf(p.sequence != w.next.sequence) }
	distance := func(p place) int { return max(p.step-w.next.step, w.next.step-p.step) }
	return cmp.Or(
		cmp.Compare(looksOther(a), looksOther(b)),
		cmp.Compare(isElsewhere(a), isElsewhere(b)),
		cmp.Compare(distance(a), distance(b)),
		cmp.Compare(b.step, a.step),
	)
}

func (s *alignedSlips) Test(ctx context.Context, agent lashley.Agent, job lashley.Job) error {
	t, runs := s.newTest(agent, job), 0
	return s.provoke(ctx, t, func(r run) {
		runs++
		w := r.world.(*forgivingWorld)
		sequence, entries := s.code(w)
		counts := countSlips(entries)
		for _, kind := range alignedKinds {
			t.means.at(point{errorsMade, 0, string(kind)}).add(float64(counts[kind]), r.probability)
		}
		t.scoreRun(r)
		t.means.add(unfinished, 0, exact.OneIf(w.observation() != nil), r.probability)
		t.placeSlip(r, survivalOf)
		levels := []string{strconv.Itoa(runs), s.routine.Sequences[sequence].Name, s.spell(entries)}
		job.Report(lashley.Row{Measure: transcript, Value: exact.OneIf(r.legal), Levels: levels})
	})
}

// code aligns a run with the nearest of the sequences that it followed up to its first slip.
func (s *alignedSlips) code(w *forgivingWorld) (sequence int, entries []codedAction) {
	var best alignment
	for i, candidate := range w.last.examples {
		a := align(s.actions[candidate], w.done)
		if i == 0 || a.distance() < best.distance() {
			best, sequence = a, candidate
		}
	}
	return sequence, best.transcript(func(before, action int) bool { return s.pairs[[2]int{before, action}] })
}

// spell writes a transcript, with one entry for a slip that is repeated at once.
func (s *alignedSlips) spell(entries []codedAction) string {
	var words []string
	for len(entries) > 0 {
		entry, times := entries[0], 1
		for entry.kind != "" && times < len(entries) && entries[times] == entry {
			times++
		}
		word := s.design.Space.Actions[entry.action]
		if times > 1 {
			word += fmt.Sprintf(" (%d times)", times)
		}
		if entry.kind != "" {
			word = "[" + string(entry.kind) + ": " + word + "]"
		}
		words, entries = append(words, word), entries[times:]
	}
	return strings.Join(words, ", ")
}
