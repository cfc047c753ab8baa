package likelihood

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/lashley/lashley/measure"
	"github.com/lashley/lashley/model/choice"
	"github.com/lashley/lashley/trials"
)

// A Simulator fills in a trial's responses to one list, whose items are numbered as the list has them.
type Simulator func(*measure.Trial, *rand.Rand)

// Simulator lets the model recall a list by itself, with its contaminants, at some
// values of its free parameters. It holds until the evaluator is next used.
func (e *Evaluator) Simulator(ctx context.Context, values []float64, l *List) (Simulator, error) {
	s, err := e.newSimulation(ctx, values, l)
	if err != nil {
		return nil, err
	}
	if l.N > 0 {
		return s.streamSimulator(l), nil
	}
	return func(t *measure.Trial, chance *rand.Rand) {
		t.Recalled = make([]int, l.Length())
		s.start(l)
		for position := range t.Recalled {
			response, seconds := s.respond(chance)
			t.Recalled[position] = response
			if s.race != nil {
				t.Latencies = append(t.Latencies, math.Ceil(1000*seconds))
			}
			s.advance(response)
		}
	}, nil
}

type simulation struct {
	progress
	predictor predictor
	race      *race // nil unless latencies are fitted
	weights   weights
	// The model's forecast of the latest response, and the contaminants' shares in it.
	next    []float64
	mixture mixture
}

func (e *Evaluator) newSimulation(ctx context.Context, values []float64, l *List) (*simulation, error) {
	p, err := e.predictor(ctx, values, nil, l)
	if err != nil {
		return nil, err
	}
	s := &simulation{predictor: p, next: make([]float64, len(l.Space.Items)+1)}
	s.weights, _ = weigh(e.params.contaminants(values))
	if e.model.IsTimed {
		s.race = &e.race
		s.race.start(p.(*choice.Predictor), e.params.timing(values), 0)
	}
	return s, nil
}

// respond always takes the same number of random draws without latencies, so that a small change of parameters changes few recalls.
func (s *simulation) respond(chance *rand.Rand) (response int, seconds float64) {
	s.predictor.Next(s.history, s.next)
	var x predictorValues
	x.set(&s.situation, uncertaintyOf(s.next))
	s.mixture = s.weights.mixture(&x, s.skipped)
	m := s.mixture
	source, which := chance.Float64(), chance.Float64()
	isOutlier := s.race != nil && chance.Float64() < s.race.timing[outliers]
	// Each source takes its share of what those before it have left.
	left := 1.0
	takes := func(share float64) bool {
		left *= 1 - share
		return source >= left
	}
	isStray := true
	switch {
	case takes(m.omission):
		response = omitted
	case takes(m.intrusion):
		response = intruded
	case takes(m.late):
		response = s.waiting[int(which*float64(len(s.waiting)))]
	case takes(m.lapse):
		response = int(which * float64(s.items))
	case s.race != nil && !isOutlier:
		response, seconds = s.race.draw(s.position == 0, chance)
		isStray = false
	default:
		response = draw(s.next, which)
	}
	if isOutlier {
		seconds = LongestLatency * chance.Float64()
	} else if s.race != nil && isStray {
		seconds = s.race.drawStray(s.position == 0, chance)
	}
	if response == len(s.next)-1 {
		response = omitted
	} else if response >= s.items {
		response = intruded
	}
	return response, seconds
}

// draw picks by a uniform number from 0 to 1.
func draw(probabilities []float64, u float64) (drawn int) {
	for i, p := range probabilities {
		if p == 0 {
			continue
		}
		drawn, u = i, u-p
		if u < 0 {
			break
		}
	}
	return drawn
}

// NetworkSimulator has the model's own network recall a list, which predicts latencies where they were not fitted.
func (e *Evaluator) NetworkSimulator(_ context.Context, values []float64, l *List) (Simulator, error) {
	m := e.model
	params := m.bind().ofModel(values)
	if m.Fitting.Timed != nil {
		m.Fitting.Timed(params)
	}
	network, request, err := m.shown(params, l, e.seed)
	return func(t *measure.Trial, chance *rand.Rand) {
		for _, r := range network.Produce(request, chance) {
			if r.Item >= l.Items {
				r.Item = intruded
			}
			t.Recalled = append(t.Recalled, r.Item)
			t.Latencies = append(t.Latencies, 1000*r.Latency)
		}
	}, err
}

// Repeat returns copies of a trial with simulated responses, which name the trial's own items.
func (s Simulator) Repeat(t trials.Trial, times int, chance *rand.Rand) []trials.Trial {
	copies, items := make([]trials.Trial, times), distinct(t.Presented)
	for i := range copies {
		c := &copies[i]
		*c = trials.Trial{Trial: measure.Trial{Presented: t.Presented}, Participant: t.Participant, Condition: t.Condition, Number: (t.Number-1)*times + i + 1, N: t.N, Covariates: t.Covariates}
		s(&c.Trial, chance)
		for position, response := range c.Recalled {
			if response >= 0 && t.N == 0 {
				c.Recalled[position] = items[response]
			}
		}
	}
	return copies
}
