package mixed

import (
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// sums gathers the participants' gradients and curvatures along the point.
type sums struct {
	gradient  []float64
	curvature *mat.Dense
	// widening has, for each coordinate of Λ, the curvature that comes from its being squared in the covariance.
	widening []float64
}

func newSums(size int) *sums {
	return &sums{make([]float64, size), mat.NewDense(size, size, nil), make([]float64, size)}
}

func (s *sums) add(other *sums) {
	floats.Add(s.gradient, other.gradient)
	floats.Add(s.curvature.RawMatrix().Data, other.curvature.RawMatrix().Data)
	floats.Add(s.widening, other.widening)
}

func (s *sums) symmetric() *mat.SymDense {
	curvature := mat.NewSymDense(len(s.gradient), s.curvature.RawMatrix().Data)
	for i, widening := range s.widening {
		curvature.SetSym(i, i, curvature.At(i, i)+max(widening, 0))
	}
	return curvature
}

// addAlongPoint adds a multiple of a cell's vector along the predictors to one along the point.
func addAlongPoint(sum []float64, c *Cell, factor float64, vector []float64) {
	for k, fixed := range c.Fixed {
		for i, weight := range fixed.Weights {
			sum[fixed.First+i] += factor * weight * vector[k]
		}
	}
}

// derivatives returns the participant's part of the sums.
func (p *participant) derivatives() *sums {
	to := newSums(len(p.point))
	p.addInformation(to)
	if p.factor == nil {
		for i := range p.cells {
			addAlongPoint(to.gradient, &p.cells[i], 1, p.locals[i].Gradient)
		}
		return to
	}
	p.addGradient(to.gradient)
	if p.tangent != nil {
		floats.Add(to.gradient, p.tangent.gradient)
	} else if p.Extrapolates {
		p.tangent = p.newTangent(to.gradient)
	}
	p.addCurvatureOfFactor(to)
	return to
}

// addGradient follows each cell's predictors into the log likelihood and into the determinant. The mode
// moves with the point too, which leaves the rest unchanged to first order, but not the determinant.
func (p *participant) addGradient(gradient []float64) {
	q := p.Model.Effects
	effective, ofDeterminant := make([][]float64, len(p.cells)), mat.NewVecDense(q, nil)
	p.withPoint = mat.NewDense(q, len(p.point), nil)
	for i := range p.cells {
		c, l := &p.cells[i], &p.locals[i]
		spread := times(c.Random, p.Covariance, c.Random.T())
		effective[i] = make([]float64, len(l.Gradient))
		for r := range p.Varying {
			for s := range p.Varying {
				floats.AddScaled(effective[i], spread.At(r, s)/2, l.third[r][s])
			}
		}
		for r, k := range p.Varying {
			ofDeterminant.AddScaledVec(ofDeterminant, effective[i][k], c.Random.RowView(r))
			for j, z := range c.Random.RawRowView(r) {
				addAlongPoint(p.withPoint.RawRowView(j), c, z, l.second[r])
			}
		}
	}
	adjoint := timesVector(p.inverse, timesVector(p.factor.T(), ofDeterminant))
	alongEffects := mat.NewVecDense(q, nil)
	for i := range p.cells {
		c, l := &p.cells[i], &p.locals[i]
		floats.Add(effective[i], l.Gradient)
		for r, move := range p.moveOf(c, adjoint) {
			floats.AddScaled(effective[i], move, l.second[r])
		}
		addAlongPoint(gradient, c, 1, effective[i])
		for r, k := range p.Varying {
			alongEffects.AddScaledVec(alongEffects, effective[i][k], c.Random.RowView(r))
		}
	}
	shrinking := times(p.bend, p.factor, p.inverse)
	for _, e := range p.Factor {
		slope := alongEffects.AtVec(e.Row)*p.v.AtVec(e.Column) + p.slope.AtVec(e.Row)*adjoint.AtVec(e.Column) - shrinking.At(e.Row, e.Column)
		gradient[e.First] += e.Weights[0] * slope
	}
}

// addInformation adds X'IX, for the cells' information I.
func (p *participant) addInformation(to *sums) {
	column := make([]float64, len(p.cells[0].Fixed))
	for i := range p.cells {
		c := &p.cells[i]
		for k, fixed := range c.Fixed {
			mat.Col(column, k, p.locals[i].Information)
			for j, weight := range fixed.Weights {
				addAlongPoint(to.curvature.RawRowView(fixed.First+j), c, weight, column)
			}
		}
	}
}

// addCurvatureOfFactor takes from the information what the random effects use up, and adds
// the information on Λ that a linear mixed model would have, tr(W dΣ W dΣ)/2 with W = A - A cov A.
func (p *participant) addCurvatureOfFactor(to *sums) {
	shared := mat.NewDense(p.Model.Effects, len(p.point), nil)
	for i := range p.cells {
		c := &p.cells[i]
		for r, k := range p.Varying {
			column := mat.Col(nil, k, p.locals[i].Information)
			for j, z := range c.Random.RawRowView(r) {
				addAlongPoint(shared.RawRowView(j), c, z, column)
			}
		}
	}
	_, information := p.alongEffects(p.information)
	p.invert(information)
	covariance := times(p.factor, p.inverse, p.factor.T())
	to.curvature.Sub(to.curvature, times(shared.T(), covariance, shared))

	w := times(information, covariance, information)
	w.Sub(information, w)
	wFactor := times(w, p.factor)
	between := times(p.factor.T(), wFactor)
	slope := slices.Clone(p.slope.RawVector().Data)
	for _, a := range p.Factor {
		to.widening[a.First] += a.Weights[0] * a.Weights[0] * (w.At(a.Row, a.Row) - slope[a.Row]*slope[a.Row])
		for _, b := range p.Factor {
			information := w.At(a.Row, b.Row)*between.At(a.Column, b.Column) + wFactor.At(a.Row, b.Column)*wFactor.At(b.Row, a.Column)
			to.curvature.Set(a.First, b.First, to.curvature.At(a.First, b.First)+a.Weights[0]*b.Weights[0]*information)
		}
	}
}
