package simd

import "math"

// AddProduct returns sum + a*b, rounded once, as a fused multiply-add does. It
// needs no such instruction, and so is the same on every processor.
func AddProduct(sum, a, b float32) float32 {
	product := float64(float64(a) * float64(b)) // exact
	wide := product + float64(sum)
	if mayBeMidway(wide) {
		// Move one place towards the true sum. Knuth's two-sum finds what was lost.
		fromSum := wide - product
		if lost := (product - (wide - fromSum)) + (float64(sum) - fromSum); lost != 0 {
			wide = math.Nextafter(wide, math.Copysign(math.MaxFloat64, lost))
		}
	}
	return float32(wide)
}

// mayBeMidway is false if x cannot lie midway between two float32. Only there
// does rounding twice differ from rounding once.
func mayBeMidway(x float64) bool { return math.Float64bits(x)<<36 == 0 }

// AddScaled is [AddProduct] of factor and x[j], for each element j of sums.
func AddScaled(sums []float32, factor float32, x []float32) {
	for j := 0; j < len(sums); j++ {
		j += addWhilePlain(sums[j:], float64(factor), x[j:])
		if j < len(sums) {
			sums[j] = AddProduct(sums[j], factor, x[j])
		}
	}
}

// addWhilePlain goes on until an element needs care, and returns how many it did.
// Keeping the call out of this loop makes it several times faster.
func addWhilePlain(sums []float32, factor float64, x []float32) int {
	for j, b := range x[:len(sums)] {
		product := float64(factor * float64(b))
		wide := product + float64(sums[j])
		if mayBeMidway(wide) && product != 0 {
			return j
		}
		sums[j] = float32(wide)
	}
	return len(sums)
}

// Flusher is added and then subtracted, which turns what is below 1e-16 to zero. Vanishing values would otherwise become denormal, and slow.
const Flusher = 0x1p-30

// Flush does that.
func Flush(x float32) float32 { return float32(x+Flusher) - Flusher }
