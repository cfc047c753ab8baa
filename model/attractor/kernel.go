package attractor

import (
	"github.com/lashley/lashley/internal/num/simd"
	"github.com/lashley/lashley/model/internal/binary"
)

//go:generate go run ./internal/vectorise

// kernels is the inner loops, on one path. The scalar ones define the
// results; internal/vectorise repeats their arithmetic on vectors.
type kernels struct {
	compare func([]*comparison)
	update  func([]*units)
}

// A comparison finds how many units of a [binary.State] differ from each trace.
type comparison struct {
	on, active binary.Set
	traces     []*trace
}

func compare(all []*comparison) {
	for _, c := range all {
		for _, t := range c.traces {
			t.differences = int32(binary.State{On: c.on, Active: c.active}.Differences(t.bits))
		}
	}
}

// units is what an update reads and writes. The arrays are padded to whole groups of [signs].
type units struct {
	size int // padded
	// free is 1 for a unit that follows its field, and 0 for one that is held or silenced.
	state, threshold, field, input, free []float32
	on                                   binary.Set
	// driven lists the traces whose drive is not 0.
	driven []*trace
	// self is what the traces would put on W's diagonal, keep is 1 - k_θ, and rise is k_w.
	self, keep, rise float32
}

// Any field other than 0, times steep, outweighs a unit's present state.
const steep = 0x1p60

// update moves the units. Every product but keep * threshold is exact, so the vector paths may fuse it with a sum.
func update(all []*units) {
	for _, u := range all {
		field := u.field[:u.size]
		copy(field, u.input[:u.size])
		for _, t := range u.driven {
			t.signs.addTo(field, t.halfDrive)
		}
		clear(u.on)
		for i, a := range u.state {
			h := simd.Flush(field[i] - float32(u.self*a) - u.threshold[i])
			sign := min(max(float32(h*steep)+a, -1), 1)
			next := a + float32(u.free[i]*(sign-a))
			unchanged := max(a*next, 0)
			u.threshold[i] = simd.Flush(float32(u.keep*u.threshold[i]) + float32(float32(u.rise*unchanged)*next))
			field[i], u.state[i] = h, next
			if next > 0 {
				u.on[i/64] |= 1 << (i % 64)
			}
		}
	}
}

func chooseKernels() (kernels, error) {
	path, err := simd.Choose()
	return simd.KernelsOf(path, vectorKernels, kernels{compare, update}), err
}
