package recurrent

import (
	"math/rand/v2"

	"github.com/lashley/lashley"
	"github.com/lashley/lashley/exact"
	"github.com/lashley/lashley/internal/num/simd/dense"
	"github.com/lashley/lashley/model/damage"
	"github.com/lashley/lashley/model/internal/winner"
)

// A source is what fills the context.
type source int

const (
	noContext source = iota // a feedforward network
	lastHidden
	itemTrace
	outputTrace
)

// A design is how the three models differ.
type design struct {
	source source
	memory float32 // of a trace of outputs
	// lateNoise puts the hidden layer's noise after the response, so that it harms only the context.
	lateNoise  bool
	outputName string
}

// leastTrace is where a fading trace ends, before it becomes denormal and slow.
const leastTrace = 1e-9

// A Network is a recurrent network. One goroutine may use it at a time.
type Network struct {
	damage.Controls
	design
	params  Params
	machine *dense.Machine
	sigmoid dense.Sigmoid
	softmax bool

	layers                             []*layer // the inputs first and the output last
	inputs                             []*layer // in the order of the senses
	context, hidden, output            *layer   // a feedforward network's context has no units
	fromInput, fromContext, fromHidden weights
	hiddenNet, outputNet, zeros        []float32

	history history
	learned int // steps
	updates int

	rng    *rand.Rand
	damage *damage.Record
}

var (
	_ lashley.Agent       = (*Network)(nil)
	_ lashley.Inspectable = (*Network)(nil)
	_ lashley.Persistent  = (*Network)(nil)
)

// Begin starts an episode. If the last was cut off, it learns from that first.
func (n *Network) Begin(rng *rand.Rand) {
	n.learn()
	n.rng = rng
	rest, reach := float32(0), n.params.StartSpread/2
	if n.source == lastHidden {
		rest, reach = (n.sigmoid.Low+n.sigmoid.High)/2, reach*float64(n.sigmoid.High-n.sigmoid.Low)
	}
	context := n.context.activity
	for j := range context {
		context[j] = rest
	}
	if reach > 0 {
		for j := range context {
			context[j] += float32(reach * exact.Uniform(rng))
		}
	}
}

// Act passes a percept through the network, and chooses the most active output.
func (n *Network) Act(percept lashley.Percept) lashley.Choice {
	for sense, l := range n.inputs {
		copy(l.activity, percept[sense][:len(l.activity)])
	}
	n.forward()
	return lashley.Choice{Action: winner.MostActive(n.output.activity, n.rng), Support: n.output.activity}
}

// forward takes the inputs and the context to the outputs, and keeps what learning will need.
func (n *Network) forward() {
	h, t := &n.history, n.history.steps
	input, context, sent := n.fromInput.senders.Row(t), n.fromContext.senders.Row(t), n.fromHidden.senders.Row(t)
	hidden, output := h.hidden.Row(t), n.output.activity
	for _, l := range n.inputs {
		l.damageActivity(n.rng)
		l.send(input)
	}
	n.context.damageActivity(n.rng)
	n.context.send(context)

	n.machine.Gather(n.hiddenNet, input, h.active[t], n.fromInput.values)
	n.machine.Multiply(n.hiddenNet, n.hiddenNet, context, n.fromContext.values)
	n.machine.Squash(hidden, n.hiddenNet, n.sigmoid)
	copy(n.hidden.activity, hidden)
	if n.lateNoise {
		n.hidden.silence(n.hidden.activity)
	} else {
		n.damageHidden()
	}
	n.hidden.send(sent)

	n.machine.Multiply(n.outputNet, n.zeros, sent, n.fromHidden.values)
	addNoise(n.outputNet, n.output.noise, n.rng)
	if n.softmax {
		n.machine.Softmax(output, n.outputNet)
	} else {
		n.machine.Squash(output, n.outputNet, dense.Logistic)
	}
	if n.source == outputTrace {
		copy(h.output.Row(t), output)
	}
	n.output.silence(output)

	n.damage.Tell(lashley.Tick{Phase: lashley.Choosing, Cycle: 1, Last: true})
}

func (n *Network) damageHidden() {
	addNoise(n.hidden.activity, n.params.Noise, n.rng)
	n.hidden.damageActivity(n.rng)
}

// Conclude notes the step's error and renews the context. At the end of an
// episode, or of as many steps as the network can look back on, it learns.
func (n *Network) Conclude(outcome lashley.Outcome) {
	h := &n.history
	if outcome.Learn {
		n.noteError(outcome.Action)
	} else {
		clear(n.fromHidden.deltas.Row(h.steps))
	}
	if n.lateNoise {
		n.damageHidden()
	}
	n.updateContext(outcome.Action)
	h.steps++
	if outcome.Last || h.steps == n.params.Depth {
		n.learn()
	}
}

// noteError keeps a taught step's error. For either output function, that is the cross-entropy's gradient at the net input.
func (n *Network) noteError(right int) {
	errors := n.fromHidden.deltas.Row(n.history.steps)
	copy(errors, n.output.activity)
	errors[right]--
	n.output.silence(errors)
	n.history.taught++
}

// updateContext renews the context:
//
//	Elman:  context = hidden
//	Jordan: context = memory * context + output
func (n *Network) updateContext(done int) {
	context := n.context.activity
	if n.source == lastHidden {
		copy(context, n.hidden.activity)
		return
	}
	for j, trace := range context {
		trace = float32(n.memory * trace)
		if trace < leastTrace && trace > -leastTrace {
			trace = 0
		}
		if n.source == outputTrace {
			trace += n.output.activity[j]
		} else if j == done {
			trace++
		}
		context[j] = trace
	}
}
