package likelihood

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/lashley/lashley"
	"github.com/lashley/lashley/adapt"
	"github.com/lashley/lashley/model/choice"
	"github.com/lashley/lashley/model/equations"
)

// CanFit reports whether a model can be fitted: whether it is a sequencer, or can serve as one.
func CanFit(m lashley.Model) bool { return adapt.Sequencer.Serves(m) }

// shown returns a new network that has seen a list once, as a person has, and the request for it.
func (m *Model) shown(params any, l *List, seed lashley.Seed) (lashley.Sequencer, lashley.Request, error) {
	shown, request := m.asked(l)
	network, err := m.New(params, l.Space, seed)
	if err != nil {
		return nil, request, err
	}
	sequencer, chance := adapt.Sequencer.Meet(network, l.Space), seed.Stream("showing")
	for _, earlier := range l.Earlier {
		sequencer.Present(earlier, chance)
	}
	sequencer.Present(shown, chance)
	return sequencer, request, nil
}

// A predictor gives the probabilities of the next response, as a [lashley.Forecast] does.
// One that is asked for derivatives or latencies is a [choice.Predictor].
type predictor interface {
	Next(before []int, next []float64)
}

// A competing network recalls by package choice.
type competing interface {
	Predictor(r lashley.Request, timed bool) *choice.Predictor
}

type plainForecast lashley.Forecast

func (f plainForecast) Next(before []int, next []float64) { f(before, next) }

// exactPredictor asks a network. It returns nil if the model, with these parameters, has none.
func (m *Model) exactPredictor(params any, l *List) (predictor, error) {
	network, request, err := m.shown(params, l, 1)
	if c, ok := network.(competing); ok && m.IsTimed {
		if p := c.Predictor(request, true); p != nil {
			return p, nil
		}
	} else if knowing, ok := network.(lashley.Likelihood); ok && !m.IsTimed {
		if forecast := knowing.Forecast(request); forecast != nil {
			return plainForecast(forecast), nil
		}
	}
	return nil, err
}

// A follower runs a model's equations.
type follower struct {
	*equations.Mechanism
	*choice.Predictor
}

type followerKey struct {
	along string
	shortcuts
}

// predictor starts on a list, and holds until the next call. Only a model's equations can be differentiated along some of its free parameters.
func (e *Evaluator) predictor(ctx context.Context, values []float64, along []int, l *List) (predictor, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	m := e.model
	switch {
	case l.N > 0:
		return e.nBackPredictor(ctx, values, l)
	case m.theory != nil:
		f := e.follower(along)
		f.Values, f.Items = e.params.ofTheory(values), l.Space.Items
		shown, request := m.asked(l)
		f.Start(shown, request, len(l.Space.Items), l.Earlier...)
		return f.Predictor, nil
	case m.Exact:
		p, err := m.exactPredictor(e.params.ofModel(values), l)
		if p == nil && err == nil {
			err = errors.New("its likelihood is exact at some values of the free parameters, but not at all")
		}
		return p, err
	}
	recalls := make([][]int, 0, m.simulations)
	err := m.produce(ctx, e.params.ofModel(values), l, m.simulations, e.seed, func(responses []lashley.Response) {
		said := slices.Repeat([]int{len(l.Space.Items)}, l.Length())
		for position, r := range responses {
			if r.Item != lashley.Omission {
				said[position] = r.Item
			}
		}
		recalls = append(recalls, said)
	})
	return plainForecast(newSample(recalls, l.Length()).forecast), err
}

func (e *Evaluator) follower(along []int) *follower {
	parameters := make([]byte, 0, equations.MaxParameters)
	for _, parameter := range along {
		parameters = append(parameters, byte(parameter))
	}
	if f := e.followers[followerKey{string(parameters), e.shortcuts}]; f != nil {
		return f
	}
	places := make([]int, len(along))
	for k, parameter := range along {
		places[k] = e.params.placeOf[parameter]
	}
	mechanism := e.model.theory.NewMechanism(places)
	mechanism.IsFit, mechanism.Softness = true, e.softness
	f := &follower{mechanism, choice.NewPredictor(mechanism.Design(), e.model.IsTimed)}
	if e.isForSearch {
		f.LeastWeight = 1e-4
	}
	if e.isCoarse {
		f.UseCoarseGrid()
	}
	e.followers[followerKey{string(parameters), e.shortcuts}] = f
	return f
}

// recallsPerNetwork is how many recalls share a network and its showing, each of which may hold chance.
const recallsPerNetwork = 10

// produce lets the model recall a list so many times. Each recall has random
// numbers of its own, so a small change of parameters changes only a few.
func (m *Model) produce(ctx context.Context, params any, l *List, count int, seed lashley.Seed, take func([]lashley.Response)) (err error) {
	var network lashley.Sequencer
	var request lashley.Request
	seeds, source := seed.Stream("recalls"), rand.NewPCG(0, 0)
	chance := rand.New(source)
	for i := range count {
		if i%recallsPerNetwork == 0 {
			network, request, err = m.shown(params, l, lashley.Seed(seeds.Uint64()))
		}
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		source.Seed(seeds.Uint64(), seeds.Uint64())
		responses := network.Produce(request, chance)
		take(responses[:min(len(responses), l.Length())])
	}
	return nil
}

// A sample forecasts from simulated recalls. Those that began as the person did
// have a vote on what comes next. Since there may be none, all the others keep a
// share of theirs, which shrinks with each response that differs.
type sample struct {
	said    [][]int     // by position, and then by different recall
	weights [][]float64 // the same, given the responses before that position
	history []int
}

// mismatch is the share of its vote that a recall keeps for each response that differs.
const mismatch = 0.02

func newSample(recalls [][]int, length int) *sample {
	slices.SortFunc(recalls, slices.Compare)
	s := &sample{said: make([][]int, length), weights: make([][]float64, length)}
	for i, recall := range recalls {
		if i > 0 && slices.Equal(recall, recalls[i-1]) {
			s.weights[0][len(s.weights[0])-1]++
			continue
		}
		for position, item := range recall {
			s.said[position], s.weights[position] = append(s.said[position], item), append(s.weights[position], 1)
		}
	}
	return s
}

func (s *sample) forecast(before []int, next []float64) {
	shared := 0
	for shared < min(len(before), len(s.history)) && before[shared] == s.history[shared] {
		shared++
	}
	for position := shared; position < len(before); position++ {
		s.history = append(s.history[:position], before[position])
		for i, weight := range s.weights[position] {
			if s.said[position][i] != before[position] {
				weight *= mismatch
			}
			s.weights[position+1][i] = weight
		}
	}
	clear(next)
	var total float64
	for i, weight := range s.weights[len(before)] {
		next[s.said[len(before)][i]] += weight
		total += weight
	}
	for i := range next {
		next[i] /= total
	}
}
