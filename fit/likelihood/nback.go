package likelihood

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"sync"

	"github.com/lashley/lashley"
	"github.com/lashley/lashley/measure"
	"github.com/lashley/lashley/paradigm/program"
	"github.com/lashley/lashley/task/control"
	"github.com/lashley/lashley/trials"
)

// In the n-back task a trial is a block, and there is one [List] for each n. Its two items are the answers.
// In the place of earlier responses, a model is told where the present stimulus has come before.

// CanFitNBack reports whether a model can be fitted to the n-back task.
func CanFitNBack(m lashley.Model) bool {
	return m.Type.Implements(reflect.TypeFor[program.Programmable]())
}

// nBackContaminants are those that apply to a choice between two answers.
var nBackContaminants = []string{"omission_first", "omission_after_omission", "lapse"}

// KeepNBackContaminants fixes the others at 0. Call it before any parameter is fixed or freed.
func (m *Model) KeepNBackContaminants() {
	m.Free = append(m.Free[:m.firstContaminant()], slices.DeleteFunc(m.Free[m.firstContaminant():], func(f Free) bool {
		return !slices.Contains(nBackContaminants, f.Key)
	})...)
}

func newNBackStudy(set *trials.Set) *Study {
	s := &Study{Set: set, Recalls: make([]Recall, len(set.Trials))}
	listOf := map[int]int{}
	for i, t := range set.Trials {
		if _, isKnown := listOf[t.N]; !isKnown {
			listOf[t.N] = len(s.Lists)
			s.Lists = append(s.Lists, &List{Space: lashley.Space{Items: make([]lashley.Item, 2)}, Items: 2, N: t.N, symbols: len(set.Items)})
		}
		r := Recall{List: listOf[t.N], Responses: t.Recalled[t.N:]}
		for end := t.N; end < len(t.Presented); end++ {
			r.history = append(r.history, int(program.RepeatsOf(t.Presented[:end+1], t.N)))
		}
		s.Recalls[i] = r
		s.Lists[r.List].streams = append(s.Lists[r.List].streams, t.Presented)
	}
	return s
}

// hasNBackErrors reports whether anyone gave a wrong answer.
func (s *Study) hasNBackErrors() bool {
	return slices.ContainsFunc(s.Recalls, func(r Recall) bool {
		for i, answer := range r.Responses {
			if answer != omitted && (answer == measure.Match) != program.Repeats(r.history[i]).At(s.Lists[r.List].N) {
				return true
			}
		}
		return false
	})
}

func nBackSituation(isAfterOmission bool) situation {
	return situation{length: 1, items: 2, afterOmission: isAfterOmission}
}

type nBackKey struct {
	n, repeats      int
	isAfterOmission bool
}

// addStream gives the stimuli that have the same past one node.
func (b *blockBuilder) addStream(l *List, r *Recall, trial int, weight float64) {
	b.enterTree(l)
	b.Trials = append(b.Trials, trial)
	for i, answer := range r.Responses {
		key := nBackKey{l.N, r.history[i], i > 0 && r.Responses[i-1] == omitted}
		if _, isKnown := b.stimuli[key]; !isKnown {
			b.stimuli[key] = b.addNode(r.history[i:i+1], nBackSituation(key.isAfterOmission))
		}
		index := b.enter(&b.nodes[b.stimuli[key]], event{response: answer, seconds: math.NaN()})
		b.counts[index] += weight
		b.paths = append(b.paths, index)
	}
}

// A matchForecast gives the probability of the answer "match".
type matchForecast func(program.Repeats) float64

func (f matchForecast) Next(before []int, next []float64) {
	p := f(program.Repeats(before[0]))
	next[measure.NoMatch], next[measure.Match], next[2] = 1-p, p, 0
}

func (m *Model) meetNBack() error {
	m.Exact = m.Type.Implements(reflect.TypeFor[program.Matcher]())
	m.grid = new(sync.Map)
	_, err := m.New(m.Fixed(), matcherSpace, 1)
	return err
}

var matcherSpace = program.Space([]string{"A", "B"}, []string{"1"}, []string{"no match", "match"})

func (e *Evaluator) nBackPredictor(ctx context.Context, values []float64, l *List) (predictor, error) {
	if e.model.Exact {
		network, err := e.model.New(e.params.ofModel(values), matcherSpace, 1)
		return matchForecast(func(r program.Repeats) float64 { return network.(program.Matcher).MatchProbability(l.N, r) }), err
	}
	rates, err := e.interpolate(ctx, slices.Clone(values), 0, l)
	return matchForecast(func(r program.Repeats) float64 { return rates[kindOf(r, l.N)] }), err
}

// matchRates has the share of "match" among a network's answers, for each kind of stimulus.
type matchRates [16]float64

// kindOf has a bit for a showing n-1, n and n+1 back, and one for a showing at any other recent place.
func kindOf(r program.Repeats, n int) (kind int) {
	for bit, lag := range []int{n - 1, n, n + 1} {
		if r.At(lag) {
			kind |= 1 << bit
			r &^= 1 << (lag - 1)
		}
	}
	if r != 0 {
		kind |= 1 << 3
	}
	return kind
}

// gridSteps is how many parts the bounds of a simulated parameter are cut into. A network is far too slow to run
// at every point of every search, so it is run once at each point of this grid that is needed, for all the searches.
const gridSteps = 16

// interpolate mixes the rates at the points of the grid around some values, from one parameter on.
func (e *Evaluator) interpolate(ctx context.Context, values []float64, parameter int, l *List) (rates matchRates, _ error) {
	if parameter == e.model.ownFree {
		return e.ratesAt(ctx, values, l)
	}
	f, value := &e.model.Free[parameter], values[parameter]
	place := f.Coordinate(value) * gridSteps
	below := min(math.Floor(place), gridSteps-1)
	for side, share := range []float64{below + 1 - place, place - below} {
		values[parameter] = f.Value((below + float64(side)) / gridSteps)
		corner, err := e.interpolate(ctx, values, parameter+1, l)
		if err != nil {
			return rates, err
		}
		addScaled(rates[:], share, corner[:])
	}
	values[parameter] = value
	return rates, nil
}

func (e *Evaluator) ratesAt(ctx context.Context, values []float64, l *List) (matchRates, error) {
	params := e.model.bind().ofModel(values)
	simulate := sync.OnceValues(func() (matchRates, error) { return e.model.simulateStreams(ctx, params, l, e.seed) })
	once, _ := e.model.grid.LoadOrStore(fmt.Sprint(values[:e.model.ownFree], l.N, e.seed), simulate)
	return once.(func() (matchRates, error))()
}

// simulateStreams gives a network some of the blocks that people had. Where it gives no answer, or knows no such n, it guesses.
func (m *Model) simulateStreams(ctx context.Context, params any, l *List, seed lashley.Seed) (rates matchRates, _ error) {
	learner, err := control.TeachNBack(ctx, func(space lashley.Space) (any, error) { return m.New(params, space, seed) }, l.symbols)
	if err != nil {
		return rates, err
	}
	var shown matchRates
	material, chance := seed.Stream("blocks"), seed.Stream("answers")
	for left := m.simulations; left > 0 && learner.Knows(l.N); {
		stimuli := l.streams[material.IntN(len(l.streams))]
		answers, err := learner.Answer(l.N, stimuli, chance)
		if err != nil {
			return rates, err
		}
		for i := l.N; i < len(stimuli); i++ {
			kind := kindOf(program.RepeatsOf(stimuli[:i+1], l.N), l.N)
			shown[kind]++
			rates[kind] += map[int]float64{measure.Match: 1, omitted: 0.5}[answers[i]]
			left--
		}
	}
	for kind := range rates {
		rates[kind] = (rates[kind] + 0.5) / (shown[kind] + 1)
	}
	return rates, nil
}

// streamSimulator answers a trial's own stimuli.
func (s *simulation) streamSimulator(l *List) Simulator {
	return func(t *measure.Trial, chance *rand.Rand) {
		t.Recalled = slices.Repeat([]int{omitted}, len(t.Presented))
		for i := l.N; i < len(t.Presented); i++ {
			s.situation = nBackSituation(i > l.N && t.Recalled[i-1] == omitted)
			s.history = append(s.history[:0], int(program.RepeatsOf(t.Presented[:i+1], l.N)))
			t.Recalled[i], _ = s.respond(chance)
		}
	}
}
