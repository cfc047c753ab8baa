package leabra

import (
	"math/rand/v2"
	"slices"

	"github.com/lashley/lashley"
	"github.com/lashley/lashley/exact"
	"github.com/lashley/lashley/model/damage"
	"github.com/lashley/lashley/model/internal/winner"
)

//go:generate go run ./internal/vectorise

// kernels is the inner loops, on one path. The scalar ones define the model;
// internal/vectorise repeats their arithmetic on vectors.
type kernels struct {
	rest, hold, findActive, updateContext func([]*layer)
	run                                   func([]*cycle)
	learn                                 func([]*projection)
}

var scalarKernels = kernels{restScalar, holdScalar, findActiveScalar, updateContextScalar, runScalar, learnScalar}

// The phases of a step. Each clamps more of the network than the one before.
const (
	predict = iota // nothing is clamped
	minus          // the percept is clamped
	plus           // and the action too
	phases
)

var phaseNames = [phases]lashley.Phase{lashley.Predicting, lashley.Choosing, lashley.Concluding}

// A Network is a LeabraTI network. One goroutine may use it at a time.
type Network struct {
	damage.Controls
	damage  *damage.Record
	params  Params
	kernels kernels
	xcal    bool // in place of contrastive Hebbian learning

	layers      []*layer // the superficial ones
	percepts    []*layer // in the order of the senses
	action      *layer
	projections []*projection
	hebbian     []*projection // those with a Hebbian term
	free        [phases][]*layer
	cycles      [phases][]*cycle
	pooled      []*layer // those with pooled inhibition

	seed       lashley.Seed
	hasWeights bool

	rng      *rand.Rand
	expected lashley.Percept
	learned  int     // steps
	rate     float64 // of learning, as the projections have it
}

var (
	_ lashley.Agent       = (*Network)(nil)
	_ lashley.Inspectable = (*Network)(nil)
	_ lashley.Persistent  = (*Network)(nil)
)

// Begin starts a sequence.
func (n *Network) Begin(rng *rand.Rand) {
	n.rng = rng
	if n.params.ClearContext {
		for _, l := range n.layers {
			clear(l.deep.activity)
		}
	}
}

// StartsAfresh reports whether a sequence without learning leaves the next one as it would have been, but for how ties fall.
// Noise would use up random numbers.
func (n *Network) StartsAfresh() bool {
	isNoisy := n.params.Noise > 0 || slices.Max(n.damage.Noise) > 0
	return n.params.ClearContext && !isNoisy
}

// Act predicts the percept, receives it, and settles on an action.
func (n *Network) Act(percept lashley.Percept) lashley.Choice {
	n.rest()
	n.settle(predict)
	for sense, l := range n.percepts {
		l.silence()
		l.perceive(percept[sense])
	}
	n.settle(minus)
	support := n.action.after[minus][:n.action.used]
	return lashley.Choice{Action: winner.MostActive(support, n.rng), Support: support, Expected: n.expected}
}

// perceive clamps features on, beside any that are clamped already.
func (l *layer) perceive(features []float32) {
	for j, strength := range features[:l.used] {
		if strength == 0 {
			continue
		}
		if !(strength > 0 && strength <= 1) {
			panic("leabra: a percept's features must lie in 0..1")
		}
		l.clamp(j, strength)
	}
}

// silence turns every unit off, ready for some to be clamped.
func (l *layer) silence() {
	clear(l.activity)
	clear(l.senders)
}

// clamp turns a unit on, unless it is more active already.
func (l *layer) clamp(unit int, strength float32) {
	y := clamped * strength * l.alive[unit]
	if y > l.activity[unit] {
		l.activity[unit] = y
	}
	if y > l.sendThreshold {
		l.senders.Add(unit)
	}
}

// Conclude settles with the action that was done and any effect of it, learns
// if asked, and passes each layer's state to its deep layer.
func (n *Network) Conclude(outcome lashley.Outcome) {
	n.action.silence()
	n.action.clamp(outcome.Action, 1)
	if outcome.Effect != nil {
		n.perceiveEffect(outcome.Effect)
	}
	if !n.params.ContextInPlus {
		for _, l := range n.free[plus] {
			copy(l.held, l.noise)
		}
	}
	n.settle(plus)
	if outcome.Learn {
		n.learn()
	}
	n.kernels.updateContext(n.layers)
}

// perceiveEffect adds an effect to the percept. The input that earlier phases
// held fixed came partly from the percept, so it is summed again.
func (n *Network) perceiveEffect(effect lashley.Percept) {
	for sense, l := range n.percepts {
		l.perceive(effect[sense])
	}
	free := n.free[plus]
	for _, l := range free {
		copy(l.held, l.noise)
	}
	for phase := range plus {
		for _, l := range free {
			l.inputs = l.sources[phase].fixed
		}
		n.kernels.hold(free)
	}
}

// rest draws the noise for a new step, and returns every layer to rest.
func (n *Network) rest() {
	for _, l := range n.layers {
		l.feedback, l.present, l.integrated = 0, 0, 0
		if n.xcal {
			clear(l.superShort)
			clear(l.short)
			clear(l.medium)
		}
		if l.isNoisy || n.params.Noise > 0 {
			n.drawNoise(l)
		}
	}
	n.kernels.rest(n.layers)
}

func (n *Network) drawNoise(l *layer) {
	clear(l.noise)
	n.addNoise(l.noise, n.params.ExciteRate*n.params.Noise)
	n.addNoise(l.noise, n.params.ExciteRate*l.addedNoise)
	n.addNoise(l.deep.activity, l.deep.addedNoise)
	l.isNoisy = l.addedNoise > 0 || l.deep.addedNoise > 0
}

func (n *Network) addNoise(values []float32, sd float64) {
	if sd > 0 {
		for j := range values {
			values[j] += float32(sd * exact.Normal(n.rng))
		}
	}
}
