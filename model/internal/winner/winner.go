// Package winner reads a response from a layer's activity.
package winner

import (
	"math"
	"math/rand/v2"
)

// MostActive returns the most active unit, breaking ties at random. No activity may be negative.
func MostActive(activity []float32, rng *rand.Rand) int {
	chosen, last := greatest(activity)
	for j, ties := chosen+1, 1; j <= last; j++ {
		if activity[j] == activity[chosen] {
			ties++
			if rng.IntN(ties) == 0 {
				chosen = j
			}
		}
	}
	return chosen
}

// greatest returns where the greatest value first and last occurs. None may be
// negative, so that their bits are in the same order. With the index below those
// bits the loop needs no branch, but the compiler adds one if it inlines this.
//
//go:noinline
func greatest(values []float32) (first, last int) {
	var earliest, latest uint64
	for j, y := range values {
		key := uint64(math.Float32bits(y))<<32 | uint64(j)
		earliest, latest = max(earliest, key^math.MaxUint32), max(latest, key)
	}
	return int(^uint32(earliest)), int(uint32(latest))
}
