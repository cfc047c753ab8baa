package simd

import (
	"math/bits"
	"slices"
)

// widest is the number of float32 lanes in the widest vector.
const widest = 16

// Padded rounds a length up to whole vectors, on any path.
func Padded(n int) int { return (n + widest - 1) / widest * widest }

// Padded rounds a length up to whole vectors of this path, for a matrix that should take little of the cache.
func (p Path) Padded(n int) int {
	if p == AVX512 {
		return Padded(n)
	}
	const lanes = widest / 2
	return (n + lanes - 1) / lanes * lanes
}

// Doubles is the number of float64 lanes in the widest vector.
const Doubles = widest / 2

// PaddedDoubles is [Padded] for float64.
func PaddedDoubles(n int) int { return (n + Doubles - 1) / Doubles * Doubles }

// Floats returns n zeros, with padding after them that kernels may read and write.
func Floats(n int) []float32 { return make([]float32, n, Padded(n)) }

// A Set holds one bit for each unit, 64 to a word.
type Set []uint64

// NewSet returns an empty set for n units, which has at least one word.
func NewSet(n int) Set { return make(Set, max((n+63)/64, 1)) }

// Add puts a unit in the set.
func (s Set) Add(unit int) { s[unit>>6] |= 1 << (unit & 63) }

// End returns one more than the last unit in the set, or 0 if it is empty.
func (s Set) End() int {
	for word, members := range slices.Backward(s) {
		if members != 0 {
			return word*64 + bits.Len64(members)
		}
	}
	return 0
}

// Members yields the units in the set, in rising order.
func (s Set) Members(yield func(unit int) bool) {
	for word, members := range s {
		for ; members != 0; members &= members - 1 {
			if !yield(word*64 + bits.TrailingZeros64(members)) {
				return
			}
		}
	}
}

// Above makes s the set of units whose value exceeds a threshold.
func (s Set) Above(values []float32, threshold float32) {
	for word := range s {
		var members uint64
		for bit, value := range values[word*64 : min(word*64+64, len(values))] {
			var member uint64
			if value > threshold {
				member = 1
			}
			members |= member << (bit & 63)
		}
		s[word] = members
	}
}

// A Sum adds across units in the order that vector kernels do: unit i goes to
// element i%8, and Total then folds the elements in half three times.
type Sum [8]float32

// Total returns the sum of all that was added.
func (s *Sum) Total() float32 {
	return ((s[0] + s[4]) + (s[2] + s[6])) + ((s[1] + s[5]) + (s[3] + s[7]))
}
