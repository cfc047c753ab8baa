package mixed

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// A tangent stands in for a participant's higher derivatives, near the point at which they were measured.
//
// They matter only to the determinant, which bends far less than the rest of the marginal likelihood. So the curvature A
// is held at what it was, and what that leaves out is taken to be linear in the point. At the point itself, nothing is lost.
type tangent struct {
	point []float64
	// second has each cell's second derivatives, which are not changed again.
	second [][][]float64
	// offset and gradient are those of what is left out.
	offset   float64
	gradient []float64
}

// newTangent is given the gradient of the marginal likelihood, just after the higher derivatives have been measured. It uses them up.
func (p *participant) newTangent(gradient []float64) *tangent {
	t := &tangent{point: p.point}
	for i := range p.locals {
		t.second = append(t.second, p.locals[i].second)
		p.locals[i].dropThird()
	}
	t.offset = p.Marginal - p.Conditional + (mat.Dot(p.v, p.v)+p.invert(p.bend))/2
	held := make([]float64, len(gradient))
	p.addGradient(held)
	t.gradient = floats.SubTo(held, gradient, held)
	return t
}

// riseTo is how much more is left out at another point.
func (t *tangent) riseTo(point []float64) float64 {
	return floats.Dot(t.gradient, point) - floats.Dot(t.gradient, t.point)
}

// canExtrapolate is false once the curvature has changed by about a third.
func (p *participant) canExtrapolate() bool {
	const mostRise = 0.15
	return p.tangent != nil && math.Abs(p.tangent.riseTo(p.point)) < mostRise
}

// extrapolate takes the place of [participant.measure].
func (p *participant) extrapolate() {
	for i := range p.locals {
		l := &p.locals[i]
		for _, second := range p.tangent.second[i] {
			l.second = append(l.second, slices.Clone(second))
		}
		l.dropThird()
	}
	p.finish(p.polish(math.Inf(-1)))
	p.Marginal += p.tangent.offset + p.tangent.riseTo(p.point)
}
