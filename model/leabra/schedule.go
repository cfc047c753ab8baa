package leabra

import (
	"slices"

	"github.com/lashley/lashley"
	"github.com/lashley/lashley/internal/num/simd"
)

// fixedFrom gives the phase from which a layer's activity no longer changes within a step.
var fixedFrom = map[lashley.Role]int{lashley.Context: predict, lashley.Input: minus, lashley.Output: plus, lashley.Hidden: phases}

// schedule works out, once, what settles in each phase and what each projection learns from.
func (n *Network) schedule() {
	for phase := range phases {
		for _, l := range n.layers {
			if phase < fixedFrom[l.role] {
				n.free[phase] = append(n.free[phase], l)
				n.divideSources(l, phase)
			}
		}
	}
	for phase, count := range [phases]int{n.params.PredictCycles, n.params.MinusCycles, n.params.PlusCycles} {
		n.cycles[phase] = alternating(n.free[phase], n.action.neuron, count)
	}
	for _, p := range n.projections {
		n.choosePhases(p)
	}
	if n.params.PredictCycles > 0 && slices.ContainsFunc(n.percepts, func(l *layer) bool { return len(l.incoming) > 0 }) {
		for _, l := range n.percepts {
			n.expected = append(n.expected, l.after[predict][:l.used])
		}
	}
}

// alternating returns cycles that take the layers forwards and backwards in turn. A cycle then
// begins with the senders that the last one finished first, and so the processor waits less.
// It waits least if the layer that the others feed is at one end.
func alternating(layers []*layer, shared neuron, count int) []*cycle {
	byInputs := func(a, b *layer) int { return len(b.incoming) - len(a.incoming) }
	forwards := cycle{slices.SortedStableFunc(slices.Values(layers), byInputs), shared}
	backwards := cycle{slices.Clone(forwards.layers), shared}
	slices.Reverse(backwards.layers)
	return slices.Repeat([]*cycle{&forwards, &backwards}, count/2+1)[:count]
}

func (n *Network) divideSources(l *layer, phase int) {
	sources := &l.sources[phase]
	// Where the context is withdrawn, the held input is summed afresh without it.
	afresh := phase == plus && !n.params.ContextInPlus
	for _, p := range l.incoming {
		switch from := fixedFrom[p.from.role]; {
		case from > phase:
			sources.settling = append(sources.settling, p)
		case from == phase, afresh && p.from.role != lashley.Context:
			sources.fixed = append(sources.fixed, p)
		}
	}
}

// choosePhases picks the two states that a projection's learning compares. For
// weights into a percept layer they are the prediction and the percept itself,
// with the senders as they were when they made the prediction.
func (n *Network) choosePhases(p *projection) {
	p.rateFactor, p.hebbian, p.activeSenders = 1, p.to.hebbian, p.from.acting
	p.xMinus, p.xPlus = p.from.after[minus], p.from.after[plus]
	p.yMinus, p.yPlus = p.to.after[minus], p.to.after[plus]
	if n.xcal {
		p.xMinus, p.xPlus = p.from.medium, p.from.outcome
		p.yMinus, p.yPlus = p.to.medium, p.to.outcome
	}
	if p.to.role == lashley.Input {
		p.rateFactor, p.activeSenders, p.steady = n.params.PredictRate, p.from.predicting, true
		p.xMinus, p.xPlus = p.from.after[predict], p.from.after[predict]
		p.yMinus, p.yPlus = p.to.after[predict], p.to.after[plus]
	}
	if p.fromDeep {
		p.rateFactor *= n.params.ContextRate
		p.steady = true
		p.xMinus, p.xPlus, p.activeSenders = p.from.activity, p.from.activity, p.from.senders
	}
	p.plasticSenders, p.silent = p.activeSenders, simd.NewSet(p.from.size)
	if p.hebbian > 0 {
		n.hebbian = append(n.hebbian, p)
		p.plasticSenders = p.from.allUnits
	}
}
