package recurrent

import (
	"github.com/lashley/lashley"
	"github.com/lashley/lashley/internal/num/simd/dense"
	"github.com/lashley/lashley/model/internal/winner"
)

// leastFollowed is the fewest steps that are faster together than one by one.
const leastFollowed = 4

// Follow takes up to so many steps of an episode that a teacher leads, and perhaps none. Last says that those
// steps end the episode. For each, show gives the features that are present in each sense, and the teacher's
// action. It returns the network's choice at each step that it took. These hold until the next step.
//
// The results are those of [Network.Act] and [Network.Conclude] with learning, to the bit. It is faster because
// no percept depends on a choice, so that each layer can take all the steps before the next layer starts.
func (n *Network) Follow(steps int, last bool, show func(step int) (features [][]int, action int)) []lashley.Choice {
	h := &n.history
	taken := min(steps, n.params.Depth-h.steps) // the weights must not change meanwhile
	if taken < leastFollowed || !n.canFollow() {
		return nil
	}
	first, end := h.steps, h.steps+taken
	n.fromInput.senders.ClearRows(first, end)
	for t := first; t < end; t++ {
		var features [][]int
		features, h.actions[t] = show(t - first)
		n.setInputs(t, features)
	}
	n.forwardRows(first, end)
	errors := n.fromHidden.deltas
	errors.CopyRows(first, h.output, first, end)
	for t := first; t < end; t++ {
		output, chosen := h.output.Row(t), h.actions[t]
		if !n.softmax || output[chosen] <= 0.5 { // with more than half of the sum, it has no rival
			chosen = winner.MostActive(output, n.rng)
		}
		h.choices[t].Action = chosen
		errors.Row(t)[h.actions[t]]--
	}
	h.steps, h.taught = end, h.taught+taken
	if (last && taken == steps) || h.steps == n.params.Depth {
		n.learn()
	}
	return h.choices[first:end]
}

// setInputs turns on some features of each sense in one step's empty row of inputs.
func (n *Network) setInputs(t int, features [][]int) {
	row := n.fromInput.senders.Row(t)
	row[len(row)-1] = 1 // the bias
	for sense, l := range n.inputs {
		for _, feature := range features[sense] {
			row[l.first+feature] = 1
		}
	}
}

// forwardRows is forward for the steps from first up to end. It leaves the layers as the last of them would.
func (n *Network) forwardRows(first, end int) {
	h, m, last := &n.history, n.machine, end-1
	inputs, contexts, sent := n.fromInput.senders, n.fromContext.senders, n.fromHidden.senders

	m.GatherRows(h.hidden, inputs, h.active, n.fromInput.values, first, end)
	copy(contexts.Row(first), n.context.activity)
	m.Recur(h.hidden, n.hiddenNet, n.context.activity, n.fromContext.values, first, end, n.sigmoid)
	contexts.CopyRows(first+1, h.hidden, first, last)
	sent.CopyRows(first, h.hidden, first, end)

	m.MultiplyRows(h.output, n.zeros, sent, n.fromHidden.values, first, end)
	copy(n.outputNet, h.output.Row(last))
	if n.softmax {
		m.SoftmaxRows(h.output, first, end)
	} else {
		for t := first; t < end; t++ {
			m.Squash(h.output.Row(t), h.output.Row(t), dense.Logistic)
		}
	}

	for _, l := range n.inputs {
		copy(l.activity, inputs.Row(last)[l.first:])
	}
	copy(n.hidden.activity, h.hidden.Row(last))
	copy(n.context.activity, h.hidden.Row(last))
	copy(n.output.activity, h.output.Row(last))
}

// canFollow reports whether the network is intact and unwatched, with a context that does not wait for its outputs.
func (n *Network) canFollow() bool {
	for _, l := range n.layers {
		if len(l.silent) > 0 || l.noise > 0 || l.scale != 1 {
			return false
		}
	}
	return n.source == lastHidden && n.params.Noise == 0 && !n.damage.Watched()
}
