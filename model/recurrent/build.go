package recurrent

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/lashley/lashley"
	"github.com/lashley/lashley/exact"
	"github.com/lashley/lashley/internal/num/simd"
	"github.com/lashley/lashley/internal/num/simd/dense"
	"github.com/lashley/lashley/model/damage"
	"github.com/lashley/lashley/model/internal/inspect"
	"github.com/lashley/lashley/param"
)

// These bound a network's memory to about half a gigabyte.
const (
	mostWeights = 1 << 24
	mostHistory = 1 << 25 // depth times units of all layers
)

// New builds an untrained srn.
func New(params Params, space lashley.Space, seed lashley.Seed) (*Network, error) {
	return build(params, design{source: lastHidden, lateNoise: true, outputName: "action"}, space, seed)
}

func build(params Params, d design, space lashley.Space, seed lashley.Seed) (*Network, error) {
	if err := param.Check(params); err != nil {
		return nil, err
	}
	if len(space.Actions) == 0 {
		return nil, &lashley.InputError{Problem: "the task has no actions"}
	}
	machine, err := dense.NewMachine()
	if err != nil {
		return nil, err
	}
	if !params.Recurrent {
		d.source, d.lateNoise = noContext, false
	}
	n := &Network{
		design: d, params: params, machine: machine, rng: seed.Stream("before any episode"),
		sigmoid: dense.Tanh, softmax: params.Output == "softmax",
	}
	if params.Activation == "logistic" {
		n.sigmoid = dense.Logistic
	}
	features := n.addLayers(space)
	if err := n.checkSize(features); err != nil {
		return nil, err
	}
	n.allocate(features)
	n.drawWeights(seed)
	return n, nil
}

func (n *Network) addLayers(space lashley.Space) (features int) {
	numbers := inspect.Numbered("", n.params.Units)
	n.hidden, n.output = newLayer("hidden", lashley.Hidden, numbers), newLayer(n.outputName, lashley.Output, space.Actions)
	n.context = newLayer("context", lashley.Context,
		map[source][]string{lastHidden: numbers, itemTrace: space.Actions, outputTrace: space.Actions}[n.source])
	n.context.sends, n.hidden.sends = &n.fromContext, &n.fromHidden
	for _, sense := range space.Senses {
		l := newLayer(sense.Name, lashley.Input, sense.Features)
		if slices.Contains([]string{n.hidden.name, n.context.name, n.output.name}, l.name) {
			l.name += "-sense"
		}
		l.sends, l.first = &n.fromInput, features
		features += len(l.activity)
		n.inputs = append(n.inputs, l)
	}
	n.layers = slices.Clone(n.inputs)
	if n.source != noContext {
		n.layers = append(n.layers, n.context)
	}
	n.layers = append(n.layers, n.hidden, n.output)
	n.damage = damage.For(n)
	n.damage.Changed = n.applyDamage
	n.Controls = n.damage
	return features
}

func (n *Network) checkSize(features int) error {
	others := features + len(n.context.activity) + len(n.output.activity)
	if count := others * simd.Padded(n.params.Units); count > mostWeights {
		return &lashley.InputError{Field: "units", Problem: fmt.Sprintf("this task would need %d weights; the most is %d", count, mostWeights)}
	}
	if most := mostHistory / (others + n.params.Units); n.params.Depth > most {
		return &lashley.InputError{Field: "depth", Problem: fmt.Sprintf("a network of this size can look back at most %d steps", most)}
	}
	return nil
}

func (n *Network) allocate(features int) {
	depth, inputs := n.params.Depth, features+1
	context, hidden, outputs := len(n.context.activity), len(n.hidden.activity), len(n.output.activity)
	hiddenDeltas, outputDeltas := dense.NewMatrix(depth, hidden), dense.NewMatrix(depth, outputs)
	n.fromInput, n.fromContext, n.fromHidden = newWeights(inputs, hiddenDeltas), newWeights(context, hiddenDeltas), newWeights(hidden+1, outputDeltas)
	n.fromContext.back, n.fromHidden.back = dense.NewMatrix(hidden, context), dense.NewMatrix(outputs, hidden)
	for t := range depth {
		// A bias is the weight from a unit that is always on.
		n.fromInput.senders.Row(t)[features], n.fromHidden.senders.Row(t)[hidden] = 1, 1
	}
	n.hiddenNet, n.outputNet, n.zeros = simd.Floats(hidden), simd.Floats(outputs), simd.Floats(max(hidden, outputs))
	n.history = history{
		hidden: dense.NewMatrix(depth, hidden), output: dense.NewMatrix(depth, outputs),
		active: make([]simd.Set, depth), actions: make([]int, depth), choices: make([]lashley.Choice, depth),
		atContext: simd.Floats(context), atTrace: simd.Floats(context),
	}
	for t := range depth {
		n.history.active[t] = simd.NewSet(inputs)
		n.history.choices[t].Support = n.history.output.Row(t)
	}
}

func newWeights(senders int, deltas *dense.Matrix) weights {
	matrix := func() *dense.Matrix { return dense.NewMatrix(senders, deltas.Columns) }
	return weights{
		values: matrix(), gradient: matrix(), mean: matrix(), square: matrix(),
		senders: dense.NewMatrix(deltas.Rows, senders), deltas: deltas,
	}
}

// drawWeights gives each projection a stream of its own, so that a feedforward
// control starts from the same weights. Biases start at zero.
func (n *Network) drawWeights(seed lashley.Seed) {
	for _, l := range n.senders() {
		rows, rng, spread := l.weights(), seed.Stream("weights from "+l.name), n.params.InputSpread
		if l == n.hidden {
			spread = n.params.OutputSpread
		}
		if l == n.context && n.source == lastHidden && n.params.Orthogonal > 0 {
			drawOrthogonal(rows, n.params.Orthogonal, rng)
			continue
		}
		for _, row := range rows {
			for j := range row {
				row[j] = float32(spread * exact.Uniform(rng))
			}
		}
	}
}

// drawOrthogonal fills a square matrix with rows of one length at right angles,
// by Gram and Schmidt's method. Such weights neither shrink nor swell a small state.
func drawOrthogonal(rows [][]float32, length float64, rng *rand.Rand) {
	var basis [][]float64
	for _, row := range rows {
		v := make([]float64, len(row))
		for j := range v {
			v[j] = exact.Normal(rng)
		}
		for _, earlier := range basis {
			overlap := dot(v, earlier)
			for j, e := range earlier {
				v[j] -= float64(overlap * e)
			}
		}
		norm := math.Sqrt(dot(v, v))
		for j := range v {
			v[j] /= norm
			row[j] = float32(length * v[j])
		}
		basis = append(basis, v)
	}
}

func dot(a, b []float64) (sum float64) {
	for j, x := range a {
		sum += float64(x * b[j])
	}
	return sum
}
