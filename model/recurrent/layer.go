package recurrent

import (
	"math/rand/v2"

	"github.com/lashley/lashley"
	"github.com/lashley/lashley/exact"
	"github.com/lashley/lashley/internal/num/simd"
)

// A layer is a group of units. Each but the output sends one projection.
type layer struct {
	name     string
	role     lashley.Role
	labels   []string
	activity []float32
	// Its weights are the rows of sends from first on.
	sends *weights
	first int

	silent []int
	scale  float32 // of the projection that it sends
	noise  float64
}

func newLayer(name string, role lashley.Role, labels []string) *layer {
	return &layer{name: name, role: role, labels: labels, activity: simd.Floats(len(labels)), scale: 1}
}

// weights returns those that the layer sends, a row for each of its units.
func (l *layer) weights() [][]float32 {
	rows := make([][]float32, len(l.activity))
	for i := range rows {
		rows[i] = l.sends.values.Row(l.first + i)
	}
	return rows
}

// send writes what the layer delivers into its part of a row of senders.
func (l *layer) send(senders []float32) {
	part := senders[l.first:][:len(l.activity)]
	copy(part, l.activity)
	l.applyScale(part)
}

func (l *layer) applyScale(values []float32) {
	if l.scale != 1 {
		for j := range values {
			values[j] *= l.scale
		}
	}
}

// silence zeroes the values of the layer's silenced units.
func (l *layer) silence(values []float32) {
	for _, j := range l.silent {
		values[j] = 0
	}
}

// damageActivity does the layer's damage to its activity.
func (l *layer) damageActivity(rng *rand.Rand) {
	addNoise(l.activity, l.noise, rng)
	l.silence(l.activity)
}

func addNoise(values []float32, sd float64, rng *rand.Rand) {
	if sd > 0 {
		for j := range values {
			values[j] += float32(sd * exact.Normal(rng))
		}
	}
}
