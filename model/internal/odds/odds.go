// Package odds gives the probability with which each of several noisy values
// wins a competition. Each function takes at least one value, and writes as many
// probabilities, which sum to 1.
//
// The integrals are by the trapezoid rule, which converges geometrically on
// smooth bell-shaped curves, and are good to about 1e-6. Gaussian and Above give the same bits
// everywhere. The others, which only fits use, may differ between architectures.
//
//	odds.go      the softmax
//	grid.go      the form that the integrals share, and its derivatives
//	gaussian.go  the largest value after Gaussian noise
//	race.go      the first of some diffusions
//	normal.go    a table of the normal distribution
//	scalar.go    the inner loops, which internal/vectorise repeats on vectors
package odds

import "math"

// Softmax is for the largest value after Gumbel noise of a scale.
func Softmax(values []float64, scale float64, p []float64) {
	top := largest(values)
	if scale == 0 {
		noiseless(values, top, p)
		return
	}
	for i, value := range values {
		p[i] = math.Exp((value - top) / scale)
	}
	normalise(p[:len(values)])
}

// DifferentiateSoftmax is [Grid.Differentiate] for [Softmax]:
//
//	dp_i = p_i (da_i - Σ_j p_j da_j) / scale
func DifferentiateSoftmax(p []float64, scale float64, ofValues, ofP []float64) {
	if scale == 0 {
		clear(ofP)
		return
	}
	along := len(ofValues) / len(p)
	mean := ofP[len(ofP)-along:] // whose own row is written last
	clear(mean)
	for j, share := range p {
		for k, derivative := range ofValues[j*along:][:len(mean)] {
			mean[k] += float64(share * derivative)
		}
	}
	for i, share := range p {
		row, factor := ofP[i*along:][:len(mean)], share/scale
		for k, derivative := range ofValues[i*along:][:len(mean)] {
			row[k] = factor * (derivative - mean[k])
		}
	}
}

// largest is slices.Max without its care for NaN, which costs more than the rest of a softmax.
func largest(values []float64) float64 {
	top := values[0]
	for _, value := range values[1:] {
		if value > top {
			top = value
		}
	}
	return top
}

// noiseless breaks ties at random.
func noiseless(values []float64, top float64, p []float64) {
	for i, value := range values {
		p[i] = 0
		if value == top {
			p[i] = 1
		}
	}
	normalise(p[:len(values)])
}

func normalise(p []float64) (total float64) {
	for _, x := range p {
		total += x
	}
	scale := 1 / total
	for i := range p {
		p[i] *= scale
	}
	return total
}
