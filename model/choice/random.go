package choice

import (
	"slices"

	"github.com/lashley/lashley/exact"
	"github.com/lashley/lashley/model/internal/odds"
)

// Stochastic is a [Mechanism] or a [Process] with a further random step after each choice.
type Stochastic interface {
	// Resolve is given an event in which the winner is said, and returns what happens in the end.
	// It must take all its randomness from r, and leave the state of the recall as it was: a
	// simulation calls it once, but a forecast calls it once for each way in which it can go.
	Resolve(event Event, r *Random) Event
}

// Occasional is a [Stochastic] whose step has no effect on the recall of some lists. A forecast of those leaves it out.
type Occasional interface {
	// HasRandomStep is false if Resolve would change no event of the recall that has begun.
	HasRandomStep() bool
}

// Random makes the draws of a random step. In a simulation it samples them. In a forecast
// it leads the step down each of its paths in turn, and multiplies their probabilities.
type Random struct {
	stream *exact.Stream // nil in a forecast

	// path holds the draws of the step, of which depth have been made in this call.
	path  []draw
	depth int
	// joint holds, for each value of each draw on the path, its probability together with the draws before.
	joint       []float64
	probability float64
	grid        odds.Grid
}

// A draw has its values at joint[first:end], and now takes the one at taken.
type draw struct{ first, taken, end int }

// Happens reports whether an event of some probability occurs.
func (r *Random) Happens(probability float64) bool {
	if r.stream != nil {
		return r.stream.Float64() < probability
	}
	if r.depth == len(r.path) {
		joint := r.addDraw(2)
		joint[0] = float64(r.probability * probability)
		joint[1] = r.probability - joint[0]
	}
	return r.follow() == 0
}

// Exceeds reports whether a value is above a level after Gaussian noise.
func (r *Random) Exceeds(value, level, sd float64) bool {
	if r.stream != nil {
		return value+float64(sd*r.stream.Normal()) > level
	}
	return r.Happens(odds.Above(value, level, sd))
}

// Largest returns the index of the largest of some values after independent Gaussian noise.
// There must be at least one. Of equals, it is the first.
func (r *Random) Largest(values []float64, sd float64) (index int) {
	if r.stream != nil {
		var largest float64
		for i, value := range values {
			value += float64(sd * r.stream.Normal())
			if i == 0 || value > largest {
				index, largest = i, value
			}
		}
		return index
	}
	if r.depth == len(r.path) {
		joint := r.addDraw(len(values))
		r.grid.Gaussian(values, sd, joint)
		if sd == 0 {
			clear(joint)
			joint[slices.Index(values, slices.Max(values))] = 1
		}
		for i := range joint {
			joint[i] *= r.probability
		}
	}
	return r.follow()
}

// addDraw lengthens the path, and returns room for the probabilities of the new draw's values.
func (r *Random) addDraw(values int) []float64 {
	first := len(r.joint)
	r.path = append(r.path, draw{first, first, first + values})
	r.joint = append(r.joint, make([]float64, values)...)
	return r.joint[first:]
}

// follow returns the value that the path gives to the next draw.
func (r *Random) follow() int {
	d := r.path[r.depth]
	r.depth++
	r.probability = r.joint[d.taken]
	return d.taken - d.first
}

// resolve takes a step down the present path, and returns its event with the probability.
func (r *Random) resolve(step Stochastic, event Event) (Event, float64) {
	r.depth, r.probability = 0, 1
	event = step.Resolve(event, r)
	return event, r.probability
}

// nextPath moves on, depth first, and reports whether any path was left.
func (r *Random) nextPath() bool {
	for len(r.path) > 0 {
		last := &r.path[len(r.path)-1]
		last.taken++
		if last.taken < last.end {
			return true
		}
		r.joint, r.path = r.joint[:last.first], r.path[:len(r.path)-1]
	}
	return false
}
