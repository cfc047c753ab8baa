package leabra

import "github.com/lashley/lashley"

// settle runs one phase.
func (n *Network) settle(phase int) {
	n.drawWeights()
	free := n.free[phase]
	for _, l := range free {
		l.inputs = l.sources[phase].fixed
	}
	n.kernels.hold(free)
	for _, l := range free {
		l.inputs = l.sources[phase].settling
	}
	for done, cycles := 0, n.cycles[phase]; done < len(cycles); {
		if n.xcal || n.pooled != nil || n.damage.Watched() {
			n.runOne(phase, done)
			done++
		} else {
			next := min(done+cyclesAtOnce, len(cycles))
			n.run(cycles[done:next])
			done = next
		}
	}
	if phase != plus {
		for _, l := range n.layers {
			copy(l.after[phase], l.activity)
		}
	}
}

// cyclesAtOnce limits one call of a kernel, which the garbage collector cannot interrupt.
const cyclesAtOnce = 32

func (n *Network) run(cycles []*cycle) {
	for _, l := range cycles[0].layers {
		l.makeRoom(len(cycles))
	}
	n.kernels.run(cycles)
}

// runOne runs one cycle of a phase, with all that must be done between cycles.
func (n *Network) runOne(phase, index int) {
	for _, l := range n.pooled {
		l.updateFeedback()
	}
	n.run(n.cycles[phase][index : index+1])
	if n.xcal {
		for _, l := range n.layers {
			l.updateAverages()
		}
	}
	before := [phases]int{-n.params.PredictCycles, 0, n.params.MinusCycles}[phase]
	n.damage.Tell(lashley.Tick{Phase: phaseNames[phase], Cycle: before + index + 1, Last: index+1 == len(n.cycles[phase])})
}

// A cycle updates all free layers at once. Their order affects only the speed.
type cycle struct {
	layers []*layer
	neuron // as each of them has it
}

func runScalar(cycles []*cycle) {
	for _, c := range cycles {
		for _, l := range c.layers {
			l.excite()
			l.inhibit()
		}
		for _, l := range c.layers {
			l.activate()
		}
	}
}
