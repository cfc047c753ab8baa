package likelihood

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/lashley/lashley/fit/mixed"
	"github.com/lashley/lashley/fit/optimize"
)

// Coefficients is what a fit found for one regression, on its link's scale and in the columns of its design. Matrices are kept row by row.
type Coefficients struct {
	Estimates []float64
	// Covariance is that of the estimates. It is nil unless it was asked for.
	Covariance []float64
	// Spread is the covariance of the random effects between people, with those of all the design's matrices in turn.
	Spread []float64
	// Scatter is like Spread, but has each person's sampling error in it too. It is nil if it cannot be found.
	Scatter []float64
	// People has each participant's most probable random effects, and PeopleSE their standard errors, by index in the study.
	People, PeopleSE map[int][]float64
}

// Coefficients returns those of each regression. Their covariance costs about as much as the fit did.
func (p *MixedProblem) Coefficients(ctx context.Context, withCovariance bool) ([]Coefficients, error) {
	point := p.solution.Point
	modes, err := p.modes(ctx)
	if err != nil {
		return nil, err
	}
	all := make([]Coefficients, len(p.model.Regressions))
	for i, r := range p.model.Regressions {
		c := &all[i]
		standard := make([]float64, r.fixed.size())
		for j := range standard {
			standard[j] = p.solution.Centres[i] * r.fixed.means[j]
		}
		for j := range r.coordinates() {
			standard[j] += coefficientSpan * r.Scale * (point[p.firstCoordinate[i]+j] - 0.5)
		}
		c.Estimates = product(r.fixed.back, mat.NewVecDense(len(standard), standard))
		if r.random == nil {
			continue
		}
		back, factor := p.randomBack(i), p.marginal.FactorAt(point)
		c.Spread, c.People, c.PeopleSE = product(back, factor, factor.T(), back.T()), map[int][]float64{}, map[int][]float64{}
		if scatter := mixed.Scatter(modes); scatter != nil {
			c.Scatter = product(back, scatter, back.T())
		}
		for j, mode := range modes {
			participant := p.study.Trials[p.blocks[j][0].Trials[0]].Participant
			c.People[participant] = product(back, mode.Effects)
			c.PeopleSE[participant] = StandardDeviations(product(back, mode.Covariance, back.T()))
		}
	}
	if !withCovariance {
		return all, nil
	}
	covariance, err := optimize.Covariance(ctx, p.Objective(), point)
	if err != nil {
		return nil, err
	}
	for i, r := range p.model.Regressions {
		if r.IsHeld {
			continue
		}
		first := p.firstCoordinate[i]
		all[i].Covariance = product(r.fixed.back, covariance.SliceSym(first, first+r.fixed.size()), r.fixed.back.T())
		floats.Scale(coefficientSpan*r.Scale*coefficientSpan*r.Scale, all[i].Covariance)
	}
	return all, nil
}

// randomBack takes all the standardised random effects to one regression's own.
func (p *MixedProblem) randomBack(regression int) *mat.Dense {
	size, first := 0, p.firstEffect[regression]
	for _, matrix := range p.model.Regressions[regression].random {
		size += matrix.size()
	}
	back, row := mat.NewDense(size, p.marginal.Effects, nil), 0
	for _, matrix := range p.model.Regressions[regression].random {
		back.Slice(row, row+matrix.size(), first+row, first+row+matrix.size()).(*mat.Dense).Copy(matrix.back)
		row += matrix.size()
	}
	return back
}

func product(factors ...mat.Matrix) []float64 {
	var result mat.Dense
	result.Product(factors...)
	return result.RawMatrix().Data
}

// StandardDeviations returns the roots of a covariance's diagonal.
func StandardDeviations(covariance []float64) []float64 {
	sds := make([]float64, int(math.Sqrt(float64(len(covariance)))))
	for i := range sds {
		sds[i] = math.Sqrt(max(covariance[i*len(sds)+i], 0))
	}
	return sds
}

// Predict returns the parameter on its link's scale in a cell, for a participant with some random effects, or with none.
func (r *Regression) Predict(cell int, fixed, random []float64) float64 {
	sum := floats.Dot(r.Fixed.Rows[cell], fixed)
	for i := 0; random != nil && i < len(r.Random); i++ {
		row := r.Random[i].Rows[cell]
		sum, random = sum+floats.Dot(row, random[:len(row)]), random[len(row):]
	}
	return sum
}
