// Package mixed gives the marginal likelihood of a model with random effects of participants, by Laplace's
// approximation, and its exact gradient. It knows nothing of recall, trials or files.
//
// A participant's trials are divided into cells. A cell's log likelihood depends on some predictors,
//
//	η = offset + X point + Z Λ v,    v ~ Normal(0, I)
//
// where Λ is a Cholesky factor of the random effects' covariance, and its entries are coordinates of the point
// too. With v at its most probable value, and A the negative Hessian along the random effects Λv, a participant adds
//
//	loglik - |v|²/2 - log det(I + Λ'AΛ)/2
//
// This is the form of lme4 (Bates, Mächler, Bolker and Walker 2015).
//
//	model.go        what a caller gives, and the objective that is maximised
//	mode.go         each participant's most probable random effects
//	survey.go       a look for more probable ones, further away
//	derivatives.go  a cell's second and third derivatives
//	tangent.go      what stands in for those during a search
//	search.go       a search that uses it, and checks it
//	gradient.go     the gradient of the marginal likelihood, and its curvature
package mixed

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/lashley/lashley/fit/optimize"
)

// An Expansion is a cell's log likelihood, with its gradient along the predictors.
type Expansion struct {
	Value    float64
	Gradient []float64
	// Information, if it was asked for, approximates the negative Hessian, and is never negative.
	Information *mat.SymDense
}

// A Cell is trials of one participant that have the same predictors.
type Cell struct {
	// Fixed has each predictor's dependence on the point.
	Fixed []Linear
	// Random has a row for each of [Model.Varying], and a column for each random effect. It is nil if there are none.
	Random *mat.Dense
	Value  func(ctx context.Context, predictors []float64) (float64, error)
	Expand func(ctx context.Context, predictors []float64, withInformation bool) (Expansion, error)
}

// Linear is an offset, and a weighted sum of the coordinates from First on.
type Linear struct {
	Offset  float64
	First   int
	Weights []float64
}

// At returns its value at a point.
func (l Linear) At(point []float64) float64 {
	sum := l.Offset
	for i, weight := range l.Weights {
		sum += weight * point[l.First+i]
	}
	return sum
}

// A Model is a marginal likelihood, as an [optimize.Objective]. It is for one goroutine.
type Model struct {
	Participants [][]Cell
	// Varying lists the predictors that have random effects, and Scales has a change of each that matters but is not huge.
	Varying []int
	Scales  []float64
	// Effects counts each participant's random effects, and Factor lists the entries of Λ that are not 0.
	Effects int
	Factor  []Entry
	// Rough lists the coordinates along which the likelihood may have steps or corners.
	Rough []int
	// Extrapolates says that the determinant is carried on from an earlier point, so that most cells
	// are evaluated only once for each point. Call [Model.Forget] after a change of it.
	Extrapolates bool

	// The latest point, and what was found there.
	point     []float64
	modes     []Mode
	gradient  []float64
	curvature *mat.SymDense
	// best has the modes at the highest point so far. A search stays near that, so they predict the next.
	best    []Mode
	highest float64
}

// An Entry of Λ is an offset and one coordinate times a weight.
type Entry struct {
	Row, Column int
	Linear
}

// FactorAt returns Λ at a point, or nil if there are no random effects.
func (m *Model) FactorAt(point []float64) *mat.Dense {
	if m.Effects == 0 {
		return nil
	}
	factor := mat.NewDense(m.Effects, m.Effects, nil)
	for _, e := range m.Factor {
		factor.Set(e.Row, e.Column, e.At(point))
	}
	return factor
}

// Modes returns each participant's at a point.
func (m *Model) Modes(ctx context.Context, point []float64) ([]Mode, error) {
	if slices.Equal(point, m.point) {
		return m.modes, nil
	}
	point = slices.Clone(point)
	m.modes = make([]Mode, len(m.Participants))
	copy(m.modes, m.best)
	factor, sums := m.FactorAt(point), newSums(len(point))
	m.point = nil
	var value float64
	for i, cells := range m.Participants {
		p := &participant{Model: m, cells: cells, point: point, factor: factor, Mode: &m.modes[i]}
		if p.sums == nil || !slices.Equal(p.Mode.point, point) {
			p.isSurveyed = p.isSurveyed && slices.Equal(p.Mode.point, point)
			if err := p.findMode(ctx); err != nil {
				return nil, err
			}
			p.Mode.point, p.sums = point, p.derivatives()
		}
		sums.add(p.sums)
		value += p.Marginal
	}
	if m.best == nil || value > m.highest {
		m.best, m.highest = m.modes, value
	}
	m.point, m.gradient, m.curvature = point, sums.gradient, sums.symmetric()
	return m.modes, nil
}

// Forget has the next point worked out afresh, even if it is the latest. Its modes still start from those that are known.
func (m *Model) Forget() {
	m.point, m.best, m.highest = nil, slices.Clone(m.best), math.Inf(-1)
	for i := range m.best {
		m.best[i].sums = nil
	}
}

// Remeasure is like Forget, but has the higher derivatives measured again too.
func (m *Model) Remeasure() {
	m.Forget()
	for i := range m.best {
		m.best[i].tangent = nil
	}
}

// Inherit takes over what another model, with the same coordinates, knows of the participants that they
// share. It is given each one's place in the other, or -1. What is known of a participant rests on their own cells alone.
func (m *Model) Inherit(other *Model, places []int) {
	m.point, m.best, m.highest = nil, make([]Mode, len(m.Participants)), math.Inf(-1)
	for i, place := range places {
		if place >= 0 && other.best != nil {
			m.best[i] = other.best[place]
		}
	}
}

// Value returns the marginal log likelihood.
func (m *Model) Value(ctx context.Context, point []float64) (sum float64, _ error) {
	modes, err := m.Modes(ctx, point)
	for _, mode := range modes {
		sum += mode.Marginal
	}
	return sum, err
}

// Approximate gives its gradient, and a curvature that stands in for the negative Hessian.
func (m *Model) Approximate(ctx context.Context, point []float64, along func(int) bool) (optimize.Quadratic, error) {
	if _, err := m.Modes(ctx, point); err != nil {
		return nil, err
	}
	var coordinates []int
	var gradient []float64
	for i, slope := range m.gradient {
		if along(i) {
			coordinates, gradient = append(coordinates, i), append(gradient, slope)
		}
	}
	curvature := new(mat.SymDense)
	curvature.SubsetSym(m.curvature, coordinates)
	return optimize.Quadratic{optimize.NewTerm(coordinates, gradient, curvature)}, nil
}

// IsSmooth is false of the coordinates in Rough.
func (m *Model) IsSmooth(coordinate int) bool { return !slices.Contains(m.Rough, coordinate) }

// Growth is 0, since the predictors are linear in the point.
func (*Model) Growth(int) float64 { return 0 }

// IsCostly is true.
func (*Model) IsCostly() bool { return true }

// IsExact is true.
func (*Model) IsExact() bool { return true }
