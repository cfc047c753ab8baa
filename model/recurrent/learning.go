package recurrent

import (
	"math"

	"github.com/lashley/lashley"
	"github.com/lashley/lashley/internal/num/simd"
	"github.com/lashley/lashley/internal/num/simd/dense"
)

// weights has a row for each sender. Those from the inputs and from the hidden
// layer end with a row of biases.
type weights struct {
	values, gradient *dense.Matrix
	mean, square     *dense.Matrix // Adam's averages of the gradient
	// senders and deltas have a row for each step since the last change: what
	// was sent, and the loss's gradient at the receivers' net input.
	senders, deltas *dense.Matrix
	// back is the transpose of the first rows of values, through which errors return.
	back *dense.Matrix
}

// A history is the steps since the weights last changed.
type history struct {
	steps, taught int
	// These have a row for each step: the activities before any damage, and the set of inputs that were on.
	// Only a trace of outputs and Follow need the outputs.
	hidden, output *dense.Matrix
	active         []simd.Set
	// Follow keeps each step's right action and choice.
	actions []int
	choices []lashley.Choice
	// The loss's gradient at a trace of outputs: as the next step used it, and over all its later uses.
	atContext, atTrace []float32
}

// learn changes the weights by the steps in the history, and empties that.
func (n *Network) learn() {
	h := &n.history
	if h.taught > 0 {
		n.backpropagate()
		n.update()
		n.learned += h.taught
	}
	h.steps, h.taught = 0, 0
}

// backpropagate finds the gradient of the loss, summed over the history. With
// the error at the outputs e, that at the hidden units' net input is
//
//	delta[t] = f'(hidden[t]) * (W_out' e[t] + W_context' delta[t+1])
//
// where the last term needs a context that is the last hidden state.
func (n *Network) backpropagate() {
	h, m := &n.history, n.machine
	errors, deltas := n.fromHidden.deltas, n.fromContext.deltas
	throughTime := h.steps > 1 && (n.source == lastHidden || n.source == outputTrace)
	n.reverse(n.hidden)
	if throughTime {
		n.reverse(n.context)
	}
	if throughTime && n.source == lastHidden {
		m.MultiplyRowsInOrder(deltas, n.zeros, errors, n.fromHidden.back, 0, h.steps)
		m.Unwind(deltas, h.hidden, n.fromContext.back, h.steps, n.sigmoid)
	} else {
		clear(h.atTrace)
		for t := h.steps - 1; t >= 0; t-- {
			if throughTime && t+1 < h.steps {
				n.backThroughTrace(t)
			}
			m.Multiply(deltas.Row(t), n.zeros, errors.Row(t), n.fromHidden.back)
			m.Slope(deltas.Row(t), deltas.Row(t), h.hidden.Row(t), n.sigmoid)
		}
	}
	m.Scatter(n.fromInput.gradient, n.fromInput.senders, deltas, h.active[:h.steps])
	m.Correlate(n.fromContext.gradient, n.fromContext.senders, deltas, h.steps)
	m.Correlate(n.fromHidden.gradient, n.fromHidden.senders, errors, h.steps)
}

// reverse prepares the way back along a layer's weights. No error flows back to silenced units.
func (n *Network) reverse(l *layer) {
	back := l.sends.back
	n.machine.Transpose(back, l.sends.values)
	l.applyScale(back.All())
	if len(l.silent)+len(n.hidden.silent) == 0 {
		return
	}
	for i := range back.Rows {
		l.silence(back.Row(i))
		if n.source == lastHidden {
			n.hidden.silence(back.Row(i)) // the context is its copy
		}
	}
}

// backThroughTrace adds to the outputs' errors at step t the error that returns through what they fed back.
func (n *Network) backThroughTrace(t int) {
	h := &n.history
	output, deltas := h.output.Row(t), n.fromHidden.deltas.Row(t)
	n.machine.Multiply(h.atContext, n.zeros, n.fromContext.deltas.Row(t+1), n.fromContext.back)
	for j, g := range h.atContext {
		h.atTrace[j] = float32(n.memory*h.atTrace[j]) + g
	}
	fedBack := h.atContext
	copy(fedBack, h.atTrace)
	n.output.silence(fedBack)
	var expected float32
	for j, y := range output {
		expected += float32(y * fedBack[j])
	}
	for j, y := range output {
		if !n.softmax {
			expected = float32(y * fedBack[j]) // logistic units do not compete
		}
		deltas[j] = min(max(deltas[j]+float32(y*(fedBack[j]-expected)), -dense.Bound), dense.Bound)
	}
}

func (n *Network) allWeights() [3]*weights {
	return [3]*weights{&n.fromInput, &n.fromContext, &n.fromHidden}
}

// update moves the weights down the gradient.
func (n *Network) update() {
	p, m := &n.params, n.machine
	n.updates++
	rate := p.LearningRate
	if p.HalveAfter > 0 {
		rate /= 1 + float64(n.learned)/float64(p.HalveAfter)
	}
	u := dense.Update{Rate: float32(rate), Gain: 1, Keep: float32(1 - float64(rate*p.WeightDecay))}
	if p.Clip > 0 {
		var squares float32
		for _, w := range n.allWeights() {
			squares += m.SumSquares(w.gradient)
		}
		u.Gain = float32(p.Clip / max(math.Sqrt(float64(squares)), p.Clip))
	}
	if p.Optimiser == "sgd" {
		for _, w := range n.allWeights() {
			m.Descend(w.values, w.gradient, u)
		}
		return
	}
	// Both averages start at zero, and this undoes their bias (Kingma and Ba 2015).
	u.Rate = float32(rate * math.Sqrt(1-power(p.Beta2, n.updates)) / (1 - power(p.Beta1, n.updates)))
	u.MeanRate, u.SquareRate = float32(1-p.Beta1), float32(1-p.Beta2)
	for _, w := range n.allWeights() {
		m.Adam(w.values, w.gradient, w.mean, w.square, u)
	}
}

// power raises x, from 0 to 1, to a whole power by squaring. A result too small to matter beside 1 is 0, and never denormal.
func power(x float64, exponent int) float64 {
	result := 1.0
	for ; exponent > 0; exponent >>= 1 {
		if x < 1e-20 {
			return 0
		}
		if exponent&1 == 1 {
			result *= x
		}
		x *= x
	}
	return float64(result)
}
