package odds

import (
	"github.com/lashley/lashley/internal/num/simd"
	"github.com/lashley/lashley/model/internal/buffer"
)

//go:generate go run ./internal/vectorise

// A Grid is the working memory of the integrals. Its zero value is ready to use.
//
// Both integrals have one form. If all is the probability that every contender
// is still short of a point, and hazard_i the rate at which i reaches it, then
// p_i is the integral of all × hazard_i.
type Grid struct {
	// IsCoarse takes about two thirds as many points, which leaves the integrals good to about 1e-3 at worst.
	IsCoarse bool

	// Each contender has a row of hazards and a row of declines, which are as long as all.
	all, hazards []float64
	// A rise in contender i's value lowers the log of all by factor × declines_i. The integrals sum to total.
	declines      []float64
	factor, total float64
	isFlat        bool      // without noise, the probabilities have no slope
	race          []float64 // the memory of declines that differ from the hazards

	// parts has a block for each contender, whose numbers add up to an integral.
	parts []float64
	// density is all × Σ hazard_i, which is that of anyone's winning at a point.
	density []float64
	lookUp
	chainRule

	// The kernels count in 32-bit words. These are the lengths of all and of a number for each contender.
	pointWords, contenderWords int
	kernels                    *kernels
	self                       [1]*Grid // as the kernels take it
}

// chainRule holds what [Grid.Differentiate] works with.
type chainRule struct {
	// ofValues and ofP have a row for each contender, of parameterWords.
	ofValues, ofP  []float64
	parameterWords int
	// gains has ∫ density × decline_i.
	gains []float64
	// falls has all × Σ_j decline_j × da_j, for one vector of parameters at each point.
	falls []float64
	scale float64
}

// block is how many numbers the kernels take at a time, at most.
const block = simd.Doubles

// crowd is the most contenders for which the coarser step is fine enough.
const crowd = 12

// reach is how many standard deviations of the leader's noise an integral spans on each side.
const reach = 5.5

// coarseStep is how many times as wide the steps of a coarse grid are.
const coarseStep = 1.5

// reset makes room for whole blocks of points.
func (g *Grid) reset(contenders, points int) {
	if g.kernels == nil {
		g.kernels = chooseKernels()
	}
	g.self[0] = g
	points = simd.PaddedDoubles(points)
	g.all = buffer.Resize(g.all, points)
	g.density = buffer.Resize(g.density, points)
	g.hazards = buffer.Resize(g.hazards, contenders*points)
	g.parts = buffer.Resize(g.parts, contenders*block)
	g.pointWords, g.contenderWords = 2*points, 2*contenders
	g.isFlat = false
}

func (g *Grid) integrate(p []float64) {
	g.kernels.integrate(g.self[:])
	g.addParts(p)
	g.total = normalise(p)
}

func (g *Grid) addParts(sums []float64) {
	for i := range sums {
		x := (*[block]float64)(g.parts[i*block:])
		sums[i] = ((x[0] + x[4]) + (x[2] + x[6])) + ((x[1] + x[5]) + (x[3] + x[7]))
	}
}

// Spare is the capacity that the arguments of [Grid.Differentiate] need beyond their lengths. What is there in ofP is overwritten.
const Spare = block

// Differentiate turns the derivatives of n contenders' values into those of the probabilities that
// were last worked out. Both have a row for each contender, and a column for each parameter.
//
// One contender's gain is the others' loss,
//
//	∂p_i/∂a_j = -factor ∫ all × hazard_i × decline_j    (i ≠ j)
//
// and the probabilities sum to 1, so that
//
//	dp_i = factor (da_i ∫ density × decline_i - ∫ all × hazard_i × Σ_j decline_j da_j)
func (g *Grid) Differentiate(n int, ofValues, ofP []float64) {
	if g.isFlat {
		clear(ofP[:len(ofValues)])
		return
	}
	g.kernels.gain(g.self[:])
	g.gains = buffer.Resize(g.gains, n)
	g.addParts(g.gains)

	along := len(ofValues) / n
	g.ofValues, g.ofP = ofValues[:n*along+Spare], ofP[:n*along+Spare] // the kernels check no bounds
	g.parameterWords, g.scale = 2*along, g.factor/g.total
	g.falls = buffer.Resize(g.falls, len(g.all)*simd.PaddedDoubles(along))
	g.kernels.differentiate(g.self[:])
}
