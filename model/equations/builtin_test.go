package equations_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/lashley/lashley"
	"github.com/lashley/lashley/internal/num/simd"
	"github.com/lashley/lashley/internal/testkit"
	"github.com/lashley/lashley/model/chaining"
	"github.com/lashley/lashley/model/choice"
	"github.com/lashley/lashley/model/equations"
	"github.com/lashley/lashley/model/queuing"
	"github.com/lashley/lashley/param"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A trial is a random list, which may have repeats, groups and similar items, with a random recall and random parameters.
type trial struct {
	params    any
	items     []lashley.Item
	shown     lashley.Presentation
	responses []int
}

func randomTrial(m lashley.Model, chance *rand.Rand) trial {
	t := trial{params: m.Params(), shown: lashley.Presentation{Fresh: true, Heard: chance.IntN(2) == 0}}
	if m.Fitting.Adapt != nil {
		m.Fitting.Adapt(t.params)
	}
	for _, f := range param.FreeOf(t.params) {
		*param.Address(t.params, f.Key) = f.From + (0.05+0.9*chance.Float64())*(f.To-f.From)
	}
	length, hasRepeats, hasRhymes := 1+chance.IntN(10), chance.IntN(2) == 0, chance.IntN(2) == 0
	for position := range length {
		item := len(t.items)
		if hasRepeats && position > 1 && chance.IntN(3) == 0 {
			item = (t.shown.Items[position-1] + 1 + chance.IntN(len(t.items)-1)) % len(t.items)
		} else {
			name, rhyme := strconv.Itoa(item), "rhyme "+strconv.Itoa(item)
			if hasRhymes && item%2 == 0 {
				rhyme = "shared"
			}
			t.items = append(t.items, lashley.Item{Name: name, Features: []string{name, rhyme}, Duration: 0.1 + 0.3*chance.Float64()})
		}
		t.shown.Items = append(t.shown.Items, item)
	}
	t.shown.Onsets = lashley.Onsets(length, 0.5+2*chance.Float64(), [][]int{nil, {3, 3}, {2}}[chance.IntN(3)], 1)
	t.responses = slices.Clone(t.shown.Items)
	for range chance.IntN(4) {
		t.responses[chance.IntN(length)] = chance.IntN(len(t.items))
	}
	return t
}

func TestBuiltInEquationsGiveTheProbabilitiesOfTheirGo(t *testing.T) {
	for _, m := range append(queuing.Models(), chaining.ChainModel()) {
		theory, chance := must(equations.Of(m)), lashley.Seed(1).Stream(m.Name)
		mechanism := theory.NewMechanism(nil) // which meets one list after another, as in a fit
		predictor := choice.NewPredictor(mechanism.Design(), false)
		for n := range 300 {
			c := randomTrial(m, chance)
			network := must(m.New(c.params, lashley.SequenceSpace(c.items, 1), 1))
			network.(lashley.Sequencer).Present(c.shown, chance)
			request := lashley.Request{Backward: n%3 == 1, From: n % 2 * chance.IntN(len(c.responses))}
			if isFlexible := lashley.Supports(network.(lashley.Sequencer), lashley.Request{Backward: true}); isFlexible != mechanism.CuesPositions() {
				t.Fatalf("%s recalls backwards in only one of its two forms", m.Name)
			} else if !isFlexible {
				request = lashley.Request{}
			}
			if request.Backward {
				slices.Reverse(c.responses)
			}
			c.responses = c.responses[request.From:]
			request.Length, request.Limit = len(c.responses), len(c.responses)
			forecast := network.(lashley.Likelihood).Forecast(request)
			mechanism.Values, mechanism.Items = theory.ValuesOf(c.params), c.items
			predictor.Start(c.shown, request, len(c.items))
			want, got := make([]float64, len(c.items)+1), make([]float64, len(c.items)+1)
			for position := range c.responses {
				forecast(c.responses[:position], want)
				predictor.Next(c.responses[:position], got)
				for i := range want {
					testkit.ExpectNear(t, fmt.Sprint(m.Name, " trial ", n, c.shown, c.responses[:position], i), got[i], want[i], 1e-10)
				}
			}
			if t.Failed() {
				t.FailNow()
			}
		}
	}
}

func TestDerivativesAreThoseOfCentralDifferences(t *testing.T) {
	for _, m := range append(queuing.Models(), chaining.ChainModel()) {
		theory, chance := must(equations.Of(m)), lashley.Seed(2).Stream(m.Name)
		var along []int
		for _, f := range param.FreeOf(m.Params()) {
			along = append(along, slices.Index(theory.Keys, f.Key))
		}
		mechanism := theory.NewMechanism(along)
		if theory.CanSoften() {
			mechanism.Softness = 0.05 // at which argmax is often shared, so that its own derivatives count
		}
		predictor, largest := choice.NewPredictor(mechanism.Design(), false), 0.0
		for n := range 40 {
			c := randomTrial(m, chance)
			before, responses := c.responses[:chance.IntN(len(c.responses))], len(c.items)+1
			at := func(parameter int, factor float64) (p, derivatives []float64) {
				p, derivatives = make([]float64, responses), make([]float64, responses*len(along))
				mechanism.Values, mechanism.Items = theory.ValuesOf(c.params), c.items
				mechanism.Values[parameter] *= factor
				predictor.Start(c.shown, lashley.Request{}, len(c.items))
				predictor.Next(before, p)
				for response := range p {
					weights := make([]float64, responses)
					weights[response] = 1
					predictor.Differentiate(weights, derivatives[response*len(along):][:len(along)])
				}
				return p, derivatives
			}
			_, derivatives := at(0, 1)
			for k, parameter := range along {
				const step = 1e-5
				above, _ := at(parameter, 1+step)
				below, _ := at(parameter, 1-step)
				for i := range responses {
					got, want := derivatives[i*len(along)+k]*theory.ValuesOf(c.params)[parameter], (above[i]-below[i])/(2*step)
					largest = max(largest, want)
					testkit.ExpectNear(t, fmt.Sprint(m.Name, " trial ", n, c.shown.Items, before, theory.Keys[parameter]), got, want, 2e-4+1e-3*max(want, -want))
				}
			}
		}
		if largest < 0.1 {
			t.Errorf("%s: no probability moved", m.Name)
		}
	}
}

func TestAllPathsGiveTheSameForecastsAndDerivatives(t *testing.T) {
	for _, m := range append(queuing.Models(), chaining.ChainModel()) {
		theory := must(equations.Of(m))
		var along []int
		for _, f := range param.FreeOf(m.Params()) {
			along = append(along, slices.Index(theory.Keys, f.Key))
		}
		var want []float64
		for _, path := range simd.Available() {
			t.Setenv(simd.Variable, string(path))
			mechanism, chance := theory.NewMechanism(along), lashley.Seed(3).Stream(m.Name)
			predictor := choice.NewPredictor(mechanism.Design(), false)
			var got []float64
			for range 20 {
				c := randomTrial(m, chance)
				mechanism.Values, mechanism.Items = theory.ValuesOf(c.params), c.items
				predictor.Start(c.shown, lashley.Request{}, len(c.items))
				p, derivatives := make([]float64, len(c.items)+1), make([]float64, len(along))
				predictor.Next(c.responses[:chance.IntN(len(c.responses))], p)
				predictor.Differentiate(p, derivatives)
				got = slices.Concat(got, p, derivatives)
			}
			if path == simd.Scalar {
				want = got
			} else if !slices.Equal(got, want) {
				t.Errorf("%s: %s differs from the scalar path", m.Name, path)
			}
		}
	}
}

// A mechanism keeps what it has worked out for the last list of each length, and must notice whatever has changed since.
func TestAMechanismKeepsNothingThatIsOutOfDate(t *testing.T) {
	for _, m := range append(queuing.Models(), chaining.ChainModel()) {
		theory, chance := must(equations.Of(m)), lashley.Seed(4).Stream(m.Name)
		follower := func() func(trial) []float64 {
			mechanism := theory.NewMechanism(nil)
			predictor := choice.NewPredictor(mechanism.Design(), false)
			return func(c trial) []float64 {
				mechanism.Values, mechanism.Items = theory.ValuesOf(c.params), c.items
				predictor.Start(c.shown, lashley.Request{}, len(c.items))
				p := make([]float64, len(c.items)+1)
				predictor.Next(c.responses[:len(c.responses)/2], p)
				return p
			}
		}
		used, lastOfLength := follower(), map[int]trial{}
		for n := range 200 {
			c := randomTrial(m, chance)
			last, isKnown := lastOfLength[len(c.responses)]
			if isKnown && chance.IntN(4) > 0 {
				c.params = last.params
			}
			if isKnown && chance.IntN(4) > 0 {
				c.shown.Onsets, c.shown.Heard = last.shown.Onsets, last.shown.Heard
			}
			for i := 0; i < len(c.items) && n%4 > 0; i++ {
				c.items[i].Duration = 0.3
			}
			lastOfLength[len(c.responses)] = c
			got, want := used(c), follower()(c)
			if !slices.Equal(got, want) {
				t.Fatalf("%s, trial %d: got %v, but a new mechanism gives %v", m.Name, n, got, want)
			}
		}
	}
}
