package leabra

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/integrate/quad"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/lashley/lashley"
	"github.com/lashley/lashley/internal/testkit"
	"github.com/lashley/lashley/model/internal/inspect"
)

// A textbook is the model page's equations written out plainly: in float64,
// with sorting, and with every sum done afresh in every cycle. It shares only
// the rate function with the real network, and that has a test of its own.
type textbook struct {
	Params
	layers      []lashley.Layer
	projections []lashley.Projection
	weights     [][]float64 // linear
	y, ge, v    [][]float64
	gi          []float64
	rate        rateFunction
}

func newTextbook(n *Network) *textbook {
	b := &textbook{Params: n.params, layers: n.Layers(), projections: n.Projections(), rate: newRateFunction(n.params.Gain, n.params.Smoothing, 1)}
	for _, l := range b.layers {
		size := len(l.Units)
		b.y, b.ge, b.v, b.gi = append(b.y, make([]float64, size)), append(b.ge, make([]float64, size)), append(b.v, make([]float64, size)), append(b.gi, 0)
	}
	for p := range b.projections {
		weights := n.Weights(nil, p)
		for i, effective := range weights {
			weights[i] = 1 / (1 + math.Pow(1/effective-1, 1/float64(b.Contrast)))
		}
		b.weights = append(b.weights, weights)
	}
	return b
}

func (b *textbook) effective(w float64) float64 {
	return 1 / (1 + math.Pow((1-w)/w, float64(b.Contrast)))
}

// described gives the name by which the parameters know a layer or a projection.
var described = strings.NewReplacer("sense0", "percept", "sense1", "percept").Replace

func (b *textbook) spec(layer int) (spec Layer, k int) {
	name := strings.TrimSuffix(described(b.layers[layer].Name), "-context")
	spec = b.Layers[slices.IndexFunc(b.Layers, func(l Layer) bool { return l.Name == name })]
	return spec, map[string]int{"percept": 2, "action": 1, "hidden1": 3, "hidden2": 3}[name]
}

func (b *textbook) strength(p lashley.Projection) float64 {
	strength := b.Projections[slices.IndexFunc(b.Projections, func(q Projection) bool { return q.Key() == described(p.Name) })].Strength
	if strings.HasPrefix(p.Name, "sense") {
		return strength / 2
	}
	return strength
}

func (b *textbook) input(layer, j int, withContext bool) float64 {
	var sum, strengths float64
	for index, p := range b.projections {
		if p.To != layer {
			continue
		}
		strength := b.strength(p)
		strengths += strength
		_, active := b.spec(p.From)
		isDeep := b.layers[p.From].Role == lashley.Context
		for i, y := range b.y[p.From] {
			if isDeep && withContext || !isDeep && y > b.SendThreshold {
				sum += strength * y * b.effective(b.weights[index][i*len(b.y[layer])+j]) / float64(active)
			}
		}
	}
	return sum / strengths
}

func (b *textbook) settle(cycles int, withContext bool, free ...lashley.Role) (after [][]float64) {
	const eE, eL, eI, theta = 1, 0.3, 0.25, 0.5
	for range cycles {
		for l, layer := range b.layers {
			for j := range b.ge[l] {
				if slices.Contains(free, layer.Role) {
					b.ge[l][j] += b.ExciteRate * (b.input(l, j, withContext) - b.ge[l][j])
				}
			}
		}
		for l, layer := range b.layers {
			if !slices.Contains(free, layer.Role) {
				continue
			}
			var holding []float64 // the g_i that would hold each unit at threshold
			for _, ge := range b.ge[l] {
				holding = append(holding, (ge*(eE-theta)+b.Leak*(eL-theta))/(theta-eI))
			}
			slices.Sort(holding)
			spec, k := b.spec(l)
			losers, winners := holding[:len(holding)-k], holding[len(holding)-k:]
			low, high := slices.Max(losers), slices.Min(winners)
			if spec.Inhibition == "average" {
				low, high = floats.Sum(losers)/float64(len(losers)), floats.Sum(winners)/float64(k)
			}
			gi := max(0, low+spec.Placement*(high-low))
			geThreshold := (gi*(eI-theta) + b.Leak*(eL-theta)) / (theta - eE)
			for j, ge := range b.ge[l] {
				v := b.v[l][j]
				b.v[l][j] += b.ActivityRate * (ge*(eE-v) + gi*(eI-v) + b.Leak*(eL-v))
				b.y[l][j] += b.ActivityRate * (rateAt(b.rate, ge-geThreshold) - b.y[l][j])
				b.y[l][j] = unlessSilent(b.y[l][j])
			}
			b.gi[l] = gi
		}
	}
	for _, y := range b.y {
		after = append(after, slices.Clone(y))
	}
	return after
}

func (b *textbook) step(percept lashley.Percept, action int) (predicted, minus [][]float64) {
	superficial := len(b.layers) / 2
	for l := range superficial {
		for j := range b.y[l] {
			b.y[l][j], b.ge[l][j], b.v[l][j] = 0, 0, 0.3
			b.y[superficial+l][j] = unlessSilent(b.y[superficial+l][j])
		}
	}
	predicted = b.settle(b.PredictCycles, true, lashley.Input, lashley.Hidden, lashley.Output)
	for sense, features := range percept {
		for j, strength := range features {
			b.y[sense][j] = 0.95 * float64(strength)
		}
	}
	minus = b.settle(b.MinusCycles, true, lashley.Hidden, lashley.Output)
	clear(b.y[superficial-1])
	b.y[superficial-1][action] = 0.95
	plus := b.settle(b.PlusCycles, b.ContextInPlus, lashley.Hidden)

	for index, p := range b.projections {
		rate, before, senders := b.LearningRate, minus, plus
		if b.layers[p.To].Role == lashley.Input {
			rate, before, senders = rate*b.PredictRate, predicted, predicted
		}
		if b.layers[p.From].Role == lashley.Context {
			rate *= b.ContextRate
		}
		spec, _ := b.spec(p.To)
		for at, w := range b.weights[index] {
			i, j := at/len(b.y[p.To]), at%len(b.y[p.To])
			err := senders[p.From][i]*plus[p.To][j] - before[p.From][i]*before[p.To][j]
			if err > 0 {
				err *= 1 - w
			} else {
				err *= w
			}
			b.weights[index][at] += rate * ((1-spec.Hebbian)*err + spec.Hebbian*plus[p.To][j]*(senders[p.From][i]-w))
		}
	}
	for l := range superficial {
		spec, _ := b.spec(l)
		for j, y := range b.y[l] {
			b.y[superficial+l][j] = spec.Memory*b.y[superficial+l][j] + (1-spec.Memory)*y
		}
	}
	return predicted, minus
}

func unlessSilent(y float64) float64 {
	if y <= 1e-4 {
		return 0
	}
	return y
}

func rateAt(f rateFunction, excess float64) float64 {
	place := f.place(float32(excess), 0)
	return float64(f.curve.PlusProduct(place, 0, 0))
}

func TestNetworkFollowsTheTextbook(t *testing.T) {
	for _, contextInPlus := range []bool{true, false} {
		params, space := DefaultParams(), spaceOf(7, 9, 6)
		params.ContextInPlus, params.LearningRate, params.Layers[1].Hebbian = contextInPlus, 0.05, 0.1
		n := build(t, params, space)
		book, r, first := newTextbook(n), lashley.Seed(2).Stream("steps"), n.Weights(nil, 0)
		same := func(what string, got, want []float64) {
			t.Helper()
			if !testkit.AllNear(got, want, 1e-4) {
				t.Fatalf("context in plus %v: %s differs:\n%.3f\n%.3f", contextInPlus, what, got, want)
			}
		}
		for step := range 4 {
			percept, action := randomPercept(space, r), r.IntN(7)
			predicted, minus := book.step(percept, action)
			choice := n.Act(percept)
			same(fmt.Sprint("the prediction at step ", step), inspect.Append(nil, choice.Expected[1]), predicted[1])
			same(fmt.Sprint("the support at step ", step), inspect.Append(nil, choice.Support), minus[layerIndex(n, "action")])
			n.Conclude(lashley.Outcome{Action: action, Learn: true})
			for l, layer := range book.layers {
				truth := [][]float64{book.y[l], book.ge[l], slices.Repeat(book.gi[l:l+1], len(layer.Units)), book.v[l]}
				for variable, name := range layer.Variables {
					same(fmt.Sprint(layer.Name, ".", name, " at step ", step), n.Read(nil, l, variable), truth[variable])
				}
			}
		}
		for index, p := range book.projections {
			var want []float64
			for _, w := range book.weights[index] {
				want = append(want, book.effective(w))
			}
			same(p.Name, n.Weights(nil, index), want)
		}
		if !testkit.AtLeast(floats.Distance(first, n.Weights(nil, 0), math.Inf(1)), 0.02) || !testkit.AtLeast(slices.Max(book.y[layerIndex(n, "hidden2")]), 0.5) {
			t.Error("the case is trivial: little was learned, or a layer is silent")
		}
	}
}

func TestRateIsTheSmoothedSaturatingFunction(t *testing.T) {
	for _, c := range []struct{ gain, smoothing float64 }{{150, 0.014}, {600, 0.005}, {100, 0.005}, {40, 0.001}, {2000, 0.1}, {1, 0.1}, {80, 0}} {
		f := newRateFunction(c.gain, c.smoothing, 1)
		plain := func(excess float64) float64 { return 1 - 1/(1+c.gain*max(0, excess)) }
		for excess := -0.5; excess < 1; excess += 0.0013 {
			want := plain(excess)
			if c.smoothing > 0 {
				noise := distuv.Normal{Mu: excess, Sigma: c.smoothing}
				low := max(0, excess-6*c.smoothing)
				want = quad.Fixed(func(x float64) float64 { return plain(x) * noise.Prob(x) }, low, low+12*c.smoothing, 100, nil, 0)
			}
			if got := rateAt(f, excess); !testkit.Near(got, want, 0.003) {
				t.Fatalf("%+v: at %v the rate is %v, want %v", c, excess, got, want)
			}
		}
	}
}

func TestPotentialSettlesAtTheConductancesBalance(t *testing.T) {
	params, space := DefaultParams(), spaceOf(5, 8)
	params.MinusCycles = 500
	n := build(t, params, space)
	n.Act(randomPercept(space, lashley.Seed(1).Stream("")))
	l := layerIndex(n, "hidden1")
	y, ge, gi, v := n.Read(nil, l, 0), n.Read(nil, l, 1), n.Read(nil, l, 2), n.Read(nil, l, 3)
	for j := range v {
		if want := (ge[j] + 0.25*gi[j] + 0.3*params.Leak) / (ge[j] + gi[j] + params.Leak); !testkit.Near(v[j], want, 1e-4) {
			t.Errorf("unit %d rests at %v, want %v", j, v[j], want)
		}
		if !testkit.Between(y[j], 0, 1) || y[j] > 0.6 && v[j] < 0.5 || y[j] < 0.1 && v[j] > 0.5 {
			t.Errorf("unit %d fires at %v with a potential of %v", j, y[j], v[j])
		}
	}
}

// The curve is rounded, so its value at rest is not exactly zero.
func TestAUnitFarBelowThresholdStaysSilent(t *testing.T) {
	for gain := 1.0; gain <= 2000; gain *= 1.7 {
		for smoothing := 0.1; smoothing > 1e-6; smoothing /= 1.5 {
			f := newRateFunction(gain, smoothing, 1)
			if rest := rateAt(f, -5); !testkit.Near(rest, 0, leastActivity/10) {
				t.Errorf("gain %.3g, smoothing %.3g: the rate is %v", gain, smoothing, rest)
			}
		}
	}
}
