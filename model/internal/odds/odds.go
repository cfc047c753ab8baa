// Package odds gives the probability with which each of several noisy values
// wins a competition. Each function takes at least one value, and writes as many
// probabilities, which sum to 1.
//
// The integrals are by the trapezoid rule, which converges geometrically on
// smooth bell-shaped curves, and are good to about 1e-6. Gaussian and Above give the same bits
// everywhere. The others, which only fits use, may differ between architectures.
package odds

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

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

// A Grid is the working memory of the integrals. Its zero value is ready to use.
//
// Both integrals have one form. If all is the probability that every contender
// is still short of a point, and hazard_i the rate at which i reaches it, then
// p_i is the integral of all × hazard_i.
type Grid struct {
	// IsCoarse takes about half as many points, which leaves the integrals good to about 1e-3 at worst.
	IsCoarse bool

	all, hazards []float64
	// A rise in contender i's value lowers the log of all by factor × declines_i. The integrals sum to total.
	declines      []float64
	factor, total float64
	isFlat        bool // without noise, the probabilities have no slope
	race, row     []float64
	slopes        []float64
}

// crowd is the most contenders for which the coarser step is fine enough.
const crowd = 12

// reach is how many standard deviations of the leader's noise an integral spans on each side.
const reach = 5.5

// A coarse grid has wider steps, and stops short on the side where the leader is weak, since no other contender is likely to win there.
const coarseStep, coarseReach = 1.5, 3.75

func (g *Grid) reset(contenders, points int) {
	g.all = slices.Grow(g.all[:0], points)[:points]
	g.hazards = slices.Grow(g.hazards[:0], contenders*points)[:contenders*points]
	for k := range g.all {
		g.all[k] = 1
	}
	clear(g.hazards)
	g.isFlat = false
}

func (g *Grid) integrate(p []float64) {
	for i := range p {
		p[i] = dot(g.all, g.hazards[i*len(g.all):])
	}
	g.total = normalise(p)
}

// Differentiate turns the derivatives of n contenders' values into those of the probabilities that
// were last worked out. Both have a row for each contender, and a column for each parameter.
func (g *Grid) Differentiate(n int, ofValues, ofP []float64) {
	g.slopes = slices.Grow(g.slopes[:0], n*n)[:n*n]
	g.findSlopes(n, g.slopes)
	along := len(ofValues) / n
	for i := range n {
		combineRows(ofP[i*along:][:along], g.slopes[i*n:][:n], ofValues)
	}
}

// combineRows writes a weighted sum of a matrix's rows. It takes three columns at a time, so that their sums stay in registers.
func combineRows(sum, weights, matrix []float64) {
	width, k := len(sum), 0
	for ; k+3 <= width; k += 3 {
		var a, b, c float64
		at := k
		for _, weight := range weights {
			row := matrix[at : at+3 : at+3]
			a, b, c = a+float64(weight*row[0]), b+float64(weight*row[1]), c+float64(weight*row[2])
			at += width
		}
		sum[k], sum[k+1], sum[k+2] = a, b, c
	}
	for ; k < width; k++ {
		var a float64
		for j, weight := range weights {
			a += float64(weight * matrix[j*width+k])
		}
		sum[k] = a
	}
}

// DifferentiateSoftmax is the same for [Softmax]:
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

// findSlopes writes the derivative of p_i with respect to value j at i×n + j. Another's gain is p_i's loss,
//
//	∂p_i/∂a_j = -∫ all × hazard_i × decline_j
//
// and since the probabilities sum to 1, each column sums to 0.
func (g *Grid) findSlopes(n int, slopes []float64) {
	clear(slopes)
	if g.isFlat {
		return
	}
	points, scale, isSymmetric := len(g.all), g.factor/g.total, &g.declines[0] == &g.hazards[0]
	g.row = slices.Grow(g.row[:0], points)[:points]
	row := g.row
	for i := range n {
		floats.MulTo(row, g.all, g.hazards[i*points:][:points])
		first := 0
		if isSymmetric {
			first = i + 1
		}
		for j := first; j < n; j++ {
			if j == i {
				continue
			}
			loss := float64(scale * dot(row, g.declines[j*points:][:points]))
			slopes[i*n+j] = -loss
			slopes[j*n+j] += loss
			if isSymmetric {
				slopes[j*n+i] = -loss
				slopes[i*n+i] += loss
			}
		}
	}
}

// dot takes an even number of products, in two sums, so that neither waits for the other.
func dot(a, b []float64) float64 {
	var even, odd float64
	b = b[:len(a)]
	for k := 1; k < len(a); k += 2 {
		even, odd = even+float64(a[k-1]*b[k-1]), odd+float64(a[k]*b[k])
	}
	return even + odd
}

// Gaussian is for the largest value after Gaussian noise:
//
//	p_i = ∫ φ(z) Π_(j≠i) Φ(z + (a_i - a_j)/sd) dz
func (g *Grid) Gaussian(values []float64, sd float64, p []float64) {
	top := largest(values)
	if sd == 0 || len(values) == 1 {
		noiseless(values, top, p)
		g.isFlat = true
		return
	}
	stride, below := perUnit/2, reach
	if g.IsCoarse {
		stride, below = perUnit/2*coarseStep, coarseReach
	}
	if len(values) > crowd {
		stride /= 2
	}
	points := (int((below+reach)*perUnit)/stride + 2) / 2 * 2
	g.reset(len(values), points)
	g.declines, g.factor = g.hazards, 1/sd
	pieces, all := normal(), g.all
	for i, value := range values {
		// The points are a whole number of pieces apart, so they share their place within one.
		at := float64(min(edge-below+(top-value)/sd, 2*edge) * perUnit)
		piece, hazards := int(at), g.hazards[i*points:][:len(all)]
		within := at - float64(piece)
		for k := 0; k < len(all) && uint(piece) < uint(len(pieces)); k, piece = k+1, piece+stride {
			all[k] *= pieces[piece].below.at(within)
			hazards[k] = pieces[piece].ratio.at(within)
		}
	}
	g.integrate(p[:len(values)])
}

// Race is for the first of independent diffusions to reach a boundary. Drifts are
// positive. With Wald densities f and distributions F,
//
//	p_i = ∫ f_i(t) Π_(j≠i) (1 - F_j(t)) dt
func (g *Grid) Race(drifts []float64, boundary, noise float64, p []float64) {
	top := largest(drifts)
	// In log time from the leader's mean, s, its distance past the boundary is
	// 2 sharpness sinh(s/2) standard deviations.
	sharpness := math.Sqrt(top*boundary) / noise
	if sharpness > 1e9 || len(drifts) == 1 {
		noiseless(drifts, top, p)
		g.isFlat = true
		return
	}
	step := 0.5 / math.Sqrt(float64(sharpness*sharpness)+2)
	if len(drifts) > crowd {
		step /= 2
	}
	late := reach
	if g.IsCoarse {
		step, late = step*coarseStep, coarseReach
	}
	half := int(2*math.Asinh(reach/2/sharpness)/step) + 1
	points := (half + int(2*math.Asinh(late/2/sharpness)/step) + 2) / 2 * 2
	g.reset(len(drifts), points)
	g.race = slices.Grow(g.race[:0], len(g.hazards))[:len(g.hazards)]
	clear(g.race)
	g.declines, g.factor = g.race, 2*boundary/(noise*noise)
	pieces, growth := normal(), math.Exp(step/2)
	root := math.Exp((0.5 - float64(half)) * step / 2) // of time over the leader's mean
	for k := range points {
		far, speed, all := sharpness/root, sharpness*root/top, 1.0
		for i, drift := range drifts {
			short := far - float64(drift*speed)
			if short >= edge {
				continue
			}
			// 1 - F = Φ(short) - φ(short) mills(far + drift × speed)
			below, ratio := pieces.at(max(short, -edge))
			kept := max(1-float64(ratio*pieces.mills(far+float64(drift*speed))), 1e-12)
			all *= below * kept
			inverse := 1 / kept
			g.hazards[i*points+k], g.declines[i*points+k] = far*ratio*inverse, inverse-1
		}
		g.all[k], root = all, root*growth
	}
	g.integrate(p[:len(drifts)])
}
