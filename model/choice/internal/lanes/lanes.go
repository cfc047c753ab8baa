// Package lanes runs many copies of one competitive filter side by side, one in
// each lane of the processor's vectors. The scalar loops here define the
// arithmetic, and vectorise repeats it, operation for operation.
package lanes

import (
	"slices"

	"github.com/lashley/lashley/exact"
	"github.com/lashley/lashley/internal/num/simd"
)

//go:generate go run ./vectorise

// Width is the number of filters in a bank.
const Width = 32

// A Bank is Width filters with the same units. In a cycle each unit does
//
//	x <- max(0, Gain x + Noise z - Inhibition total)
//
// where z is a standard normal draw, and total sums all the filter's units.
type Bank struct {
	Gain, Noise, Inhibition float32
	Units                   []*Unit
	// After a cycle, Highest holds each filter's highest activation, and Leader the first unit that has it.
	Highest, Leader []float32

	width   int
	made    []*Unit
	draws   []*draws // just one, as kernels take it
	self    []*Bank
	kernels kernels
}

// A Unit is one choice unit, in every filter.
type Unit struct {
	X []float32

	index float32
	z     []float32
}

type kernels struct {
	normals func([]*draws)
	cycle   func([]*Bank)
}

// New returns a bank without units.
func New(path simd.Path) *Bank {
	b := &Bank{Highest: make([]float32, Width), Leader: make([]float32, Width), width: Width, draws: []*draws{{}}}
	b.kernels = simd.KernelsOf(path, vectorKernels, kernels{normals, cycle})
	b.self = []*Bank{b}
	return b
}

// Reset gives the bank some units, at rest.
func (b *Bank) Reset(units int) {
	for len(b.made) < units {
		b.made = append(b.made, &Unit{X: make([]float32, Width), index: float32(len(b.made))})
	}
	b.Units = b.made[:units]
	for _, u := range b.Units {
		clear(u.X)
	}
}

// Cycle takes one step in every filter.
func (b *Bank) Cycle(stream *exact.Stream) {
	z := b.normals(len(b.Units)*Width, stream)
	for i, u := range b.Units {
		u.z = z[i*Width:]
	}
	b.kernels.cycle(b.self)
}

// normals returns standard normal draws, which hold until the next call or cycle.
func (b *Bank) normals(count int, stream *exact.Stream) []float32 {
	d := b.draws[0]
	d.pairs = simd.Padded((count + 1) / 2)
	d.radii = slices.Grow(d.radii[:0], 2*d.pairs)[:2*d.pairs]
	d.angles = d.radii[d.pairs:]
	stream.Fractions(d.radii)
	b.kernels.normals(b.draws)
	return d.radii[:count]
}

func cycle(banks []*Bank) {
	for _, b := range banks {
		for lane := range Width {
			var total float32
			for _, u := range b.Units {
				total += u.X[lane]
			}
			inhibition, highest, leader := float32(b.Inhibition*total), float32(0), float32(0)
			for _, u := range b.Units {
				x := max(0, float32(b.Gain*u.X[lane])+float32(b.Noise*u.z[lane])-inhibition)
				u.X[lane] = x
				if x > highest {
					highest, leader = x, u.index
				}
			}
			b.Highest[lane], b.Leader[lane] = highest, leader
		}
	}
}
