package leabra

import (
	"github.com/lashley/lashley"
	"github.com/lashley/lashley/internal/num/simd"
)

// A layer is a superficial layer, or the deep layer of one. A deep layer only
// sends: of the variables below it uses the activity alone. Each slice has one
// element for each unit, and is padded for the kernels.
type layer struct {
	name   string
	role   lashley.Role
	labels []string
	size   int
	used   int // the units that are not spare, which come first
	deep   *layer

	activity  []float32 // y, the firing rate
	potential []float32 // V
	held      []float32 // the input that stays the same throughout a phase, times excite_rate
	noise     []float32 // this step's noise on the input, times excite_rate
	scratch   []float32
	senders   simd.Set  // the units that are active enough to send
	alive     []float32 // 1, or 0 for a silenced unit and in the padding

	// These limits leave a unit that is not alive with no excitation and no activity.
	mostExcited []float32 // the greatest g_e
	quietest    []float32 // the activity at or below which a unit is silent
	leastSent   []float32 // the greater of that and the send threshold

	// after holds the activity at the end of each phase, for learning.
	after [phases][]float32
	// predicting is the units that were active at the end of the prediction, and acting those at the end of either later phase.
	predicting, acting, allUnits simd.Set
	// learners counts the units up to the last that was active. No weight into a later one can change.
	learners int

	competition
	neuron
	averages
	history

	incoming []*projection
	// sources divides incoming, phase by phase, into the projections whose input
	// is newly fixed at its start and those whose senders are still settling.
	sources [phases]struct{ fixed, settling []*projection }
	// inputs is the projections that the next kernel sums.
	inputs []*projection

	expectedActive float64 // how many units are active at once, to normalise what it sends
	memory         float32
	hebbian        float64
	addedNoise     float64
	isNoisy        bool // noise has been added to it or its deep layer, and has not been cleared
}

// A projection is a matrix of weights with a padded row for each sender.
type projection struct {
	name     string
	from, to *layer
	stride   int // elements in a padded row
	// These are the slices of from, which the kernels thus reach with one register fewer.
	activity []float32
	senders  simd.Set

	// Weights from a deep layer are read only once in a step. It is cheaper to enhance them then, so they have no effective matrix.
	fromDeep bool

	linear    []float32 // what learning changes
	effective []float32 // the same after contrast enhancement, times scale

	share float64 // of the receiver's input, times excite_rate, over the sender's expected activity
	scale float32 // share times any scaling by the experimenter

	plasticity
}

func newLayer(name string, role lashley.Role, labels []string) *layer {
	n := len(labels)
	l := &layer{
		name: name, role: role, labels: labels, size: n,
		alive: simd.Floats(n), potential: simd.Floats(n), noise: simd.Floats(n), scratch: simd.Floats(n),
		senders: simd.NewSet(n), predicting: simd.NewSet(n), acting: simd.NewSet(n), allUnits: simd.NewSet(n),
	}
	l.allocate()
	l.after = [phases][]float32{predict: simd.Floats(n), minus: simd.Floats(n), plus: l.activity}
	l.averages = newAverages(n)
	fill(l.alive, 1)
	l.allUnits.Above(l.alive, 0)
	return l
}

// allocate lays the variables of a cycle one after another, so that a kernel reaches them all from the first.
func (l *layer) allocate() {
	variables := []*[]float32{&l.activity, &l.held, &l.mostExcited, &l.quietest, &l.leastSent, &l.bar, &l.numbers}
	padded := simd.Padded(l.size)
	all := make([]float32, len(variables)*padded)
	for i, variable := range variables {
		*variable = all[i*padded:][:l.size:padded]
	}
}

// setLimits brings the limits up to date with the units that are alive, in the padding too.
func (l *layer) setLimits() {
	padded := simd.Padded(l.size)
	mostExcited, quietest, leastSent := l.mostExcited[:padded], l.quietest[:padded], l.leastSent[:padded]
	for j, alive := range l.alive[:padded] {
		mostExcited[j] = mostExcitation * alive
		quietest[j] = leastActivity + float32(silenced*(1-alive))
		leastSent[j] = max(quietest[j], l.sendThreshold)
	}
}

// row returns the weights from one sender, without their padding.
func (p *projection) row(weights []float32, sender int) []float32 {
	return weights[sender*p.stride:][:p.to.size]
}

func fill(values []float32, value float32) {
	for i := range values {
		values[i] = value
	}
}
