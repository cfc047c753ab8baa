package mixed

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// A Mode is one participant's most probable random effects, at some point.
type Mode struct {
	// Effects is Λv, and Covariance its uncertainty. Both are nil without random effects.
	Effects    *mat.VecDense
	Covariance *mat.Dense
	// Predictors has those of each cell.
	Predictors [][]float64
	// Marginal is the participant's log likelihood with the random effects integrated out, and Conditional that at the mode.
	Marginal, Conditional float64

	// The log likelihood's gradient and negative Hessian along the effects, and the derivatives
	// of that gradient along the point. They predict the mode at the next point.
	point           []float64
	slope           *mat.VecDense
	bend, withPoint *mat.Dense
	// v is the mode itself. A survey at the point may have found a better start for the next.
	v, start   *mat.VecDense
	isSurveyed bool
	// scale is how much more the log likelihood bends than its information says.
	scale float64
	// tangent is from the last point of a search at which the higher derivatives were measured.
	tangent *tangent
	// sums is the participant's part of the gradient and curvature at the point. It is nil if it is out of date.
	sums *sums
}

// Scatter is the covariance between people of the effects that each would get from their own trials alone. It is
// the true spread and the sampling error together, the inverse of the mean of A - A cov A. It is nil if there is no such inverse.
func Scatter(modes []Mode) *mat.Dense {
	q := modes[0].Effects.Len()
	precision := mat.NewDense(q, q, nil)
	for _, mode := range modes {
		precision.Add(precision, mode.bend)
		precision.Sub(precision, times(mode.bend, mode.Covariance, mode.bend))
	}
	var scatter mat.Dense
	if scatter.Inverse(precision) != nil {
		return nil
	}
	scatter.Scale(float64(len(modes)), &scatter)
	return &scatter
}

// A participant is one at a point.
type participant struct {
	*Model
	*Mode
	cells  []Cell
	point  []float64
	factor *mat.Dense
	locals []local
	// inverse is that of I + Λ'AΛ.
	inverse *mat.Dense
}

const (
	// near is how close to the mode the Taylor series can take over, as a share of a predictor's scale.
	near, nearInSearch = 0.02, 0.1
	mostSteps          = 40
)

// findMode starts from the mode at another point, if there is one.
func (p *participant) findMode(ctx context.Context) error {
	p.locals = make([]local, len(p.cells))
	if p.factor == nil {
		_, err := p.expand(ctx)
		p.finish(0)
		return err
	}
	p.v = mat.NewVecDense(p.Model.Effects, nil)
	p.predict()
	if err := p.climb(ctx); err != nil {
		return err
	}
	if p.Extrapolates && p.canExtrapolate() {
		p.extrapolate()
		return nil
	}
	return p.measure(ctx)
}

// measure finds the cells' higher derivatives near the mode, which takes at least twice as long as to find their gradients.
func (p *participant) measure(ctx context.Context) error {
	p.tangent = nil
	_, information := p.alongEffects(p.information)
	least := p.invert(information) - float64(p.Model.Effects)*math.Log(mostFlattening)
	for i := range p.cells {
		if err := p.locals[i].differentiate(ctx, &p.cells[i], p.Varying, p.Scales); err != nil {
			return err
		}
	}
	logDeterminant := p.polish(least)
	if logDeterminant < least {
		p.distrust(information)
	}
	p.finish(max(logDeterminant, least))
	return nil
}

// polish goes the rest of the way to the mode by the Taylor series, and returns the log of the determinant there. It stops if that falls below some least.
func (p *participant) polish(least float64) (logDeterminant float64) {
	for steps := 0; ; steps++ {
		p.slope, p.bend = p.alongEffects(p.curvature)
		logDeterminant = p.invert(p.bend)
		if logDeterminant < least || steps == 2 {
			return logDeterminant
		}
		change := p.newtonStep(p.slope)
		p.limit(change, 5*near)
		p.v.AddVec(p.v, change)
		for i := range p.cells {
			p.locals[i].shift(p.Varying, p.moveOf(&p.cells[i], change))
		}
	}
}

// mostFlattening is how many times less a likelihood may bend than its information says. One that is flatter at its mode
// is no bell curve. Its determinant would be far too small, and a search would be drawn to such points and stay there.
const mostFlattening = 4

// distrust puts the information in the place of the second derivatives, and drops the third.
func (p *participant) distrust(information *mat.Dense) {
	p.bend = information
	p.invert(information)
	for i := range p.locals {
		l := &p.locals[i]
		for r, k := range p.Varying {
			floats.ScaleTo(l.second[r], -1, mat.Col(nil, k, l.Information))
		}
		l.dropThird()
	}
}

func (p *participant) curvature(l *local, r, s int) float64 {
	return -(l.second[r][p.Varying[s]] + l.second[s][p.Varying[r]]) / 2
}

func (p *participant) information(l *local, r, s int) float64 {
	return l.Information.At(p.Varying[r], p.Varying[s])
}

func (p *participant) finish(logDeterminant float64) {
	p.Conditional, p.Predictors = 0, nil
	for _, l := range p.locals {
		p.Conditional, p.Predictors = p.Conditional+l.Value, append(p.Predictors, l.predictors)
	}
	p.Marginal = p.Conditional
	if p.factor != nil {
		p.Mode.Effects, p.Covariance = timesVector(p.factor, p.v), times(p.factor, p.inverse, p.factor.T())
		p.Marginal -= (mat.Dot(p.v, p.v) + logDeterminant) / 2
	}
}

// predict starts from the mode that the derivatives at the last point lead one to expect.
func (p *participant) predict() {
	if p.start != nil {
		p.v.CopyVec(p.start)
		p.start, p.scale = nil, 1
		return
	}
	if p.withPoint == nil {
		return
	}
	moved := mat.NewVecDense(len(p.point), floats.SubTo(make([]float64, len(p.point)), p.point, p.Mode.point))
	slopeAtZero := timesVector(p.bend, p.Mode.Effects)
	slopeAtZero.AddVec(slopeAtZero, p.slope)
	slopeAtZero.AddVec(slopeAtZero, timesVector(p.withPoint, moved))
	p.invert(p.bend)
	p.v = p.newtonStep(slopeAtZero)
	const farthest = 4 // standard deviations, since the last point may have been a poor one
	if length := mat.Norm(p.v, math.Inf(1)); length > farthest {
		p.v.ScaleVec(farthest/length, p.v)
	}
}

// climb takes Newton steps until the mode is near, and halves any that loses.
func (p *participant) climb(ctx context.Context) error {
	best, change := math.Inf(-1), mat.NewVecDense(p.Model.Effects, nil)
	var lastSlope *mat.VecDense
	p.scale = cmp.Or(p.scale, 1)
	enough := near
	if p.Extrapolates {
		enough = nearInSearch
	}
	for steps := 0; ; steps++ {
		height, err := p.expand(ctx)
		if err != nil || steps == mostSteps {
			return err
		}
		height -= mat.Dot(p.v, p.v) / 2
		if height < best {
			if p.limit(change, math.Inf(1)) < enough {
				return nil
			}
			change.ScaleVec(0.5, change)
			p.v.SubVec(p.v, change)
			continue
		}
		slope, information := p.alongEffects(p.information)
		if lastSlope != nil {
			p.rescale(timesVector(p.factor, change), lastSlope, slope, information)
		}
		information.Scale(p.scale, information)
		p.invert(information)
		best, change, lastSlope = height, p.newtonStep(slope), slope
		if p.limit(change, 1) < enough {
			return nil
		}
		p.v.AddVec(p.v, change)
	}
}

// rescale compares the fall of the gradient over a move of the effects with what the information predicts.
func (p *participant) rescale(move, before, after *mat.VecDense, information *mat.Dense) {
	const least, most = 0.3, 3
	if predicted := mat.Inner(move, information, move); predicted > 0 {
		p.scale = min(max((mat.Dot(move, before)-mat.Dot(move, after))/predicted, least), most)
	}
}

// expand evaluates every cell at v, and returns the log likelihood.
func (p *participant) expand(ctx context.Context) (sum float64, _ error) {
	for i := range p.cells {
		c := &p.cells[i]
		predictors := p.predictorsAt(c, p.v)
		x, err := c.Expand(ctx, predictors, true)
		if err != nil {
			return 0, err
		}
		p.locals[i], sum = local{Expansion: x, predictors: predictors}, sum+x.Value
	}
	return sum, nil
}

func (p *participant) predictorsAt(c *Cell, v *mat.VecDense) []float64 {
	predictors := make([]float64, len(c.Fixed))
	for k, fixed := range c.Fixed {
		predictors[k] = fixed.At(p.point)
	}
	for r, move := range p.moveOf(c, v) {
		predictors[p.Varying[r]] += move
	}
	return predictors
}

// moveOf returns ZΛv for a cell.
func (p *participant) moveOf(c *Cell, v *mat.VecDense) []float64 {
	if p.factor == nil {
		return nil
	}
	return timesVector(c.Random, timesVector(p.factor, v)).RawVector().Data
}

// limit shortens a change of v that would move some predictor by more than a share of its scale, and returns that share as it was.
func (p *participant) limit(change *mat.VecDense, most float64) (farthest float64) {
	for i := range p.cells {
		for r, move := range p.moveOf(&p.cells[i], change) {
			farthest = max(farthest, math.Abs(move)/p.Scales[r])
		}
	}
	if farthest > most {
		change.ScaleVec(most/farthest, change)
	}
	return farthest
}

// alongEffects sums the cells' gradients along the random effects, and their curvatures between two varying predictors.
func (p *participant) alongEffects(curvature func(l *local, r, s int) float64) (*mat.VecDense, *mat.Dense) {
	q := p.Model.Effects
	slope, bend := mat.NewVecDense(q, nil), mat.NewDense(q, q, nil)
	for i := range p.cells {
		z, l := p.cells[i].Random, &p.locals[i]
		for r, k := range p.Varying {
			slope.AddScaledVec(slope, l.Gradient[k], z.RowView(r))
			for s := range p.Varying {
				bend.RankOne(bend, curvature(l, r, s), z.RowView(r), z.RowView(s))
			}
		}
	}
	return slope, bend
}

// leastPrecision keeps the approximation finite for someone whose likelihood bends upwards, as it can where all their responses are guesses.
const leastPrecision = 0.25

// invert works out the inverse of I + Λ'AΛ for a curvature A, and returns the log of that matrix's determinant.
func (p *participant) invert(curvature *mat.Dense) (logDeterminant float64) {
	q := p.Model.Effects
	if q == 1 { // as is usual, and then the eigenvalue is at hand
		precision := max(1+p.factor.At(0, 0)*curvature.At(0, 0)*p.factor.At(0, 0), leastPrecision)
		p.inverse = mat.NewDense(1, 1, []float64{1 / precision})
		return math.Log(precision)
	}
	var eigen mat.EigenSym
	if !eigen.Factorize(mat.NewSymDense(q, times(p.factor.T(), curvature, p.factor).RawMatrix().Data), true) {
		p.inverse = mat.NewDense(q, q, nil)
		return math.NaN()
	}
	var vectors mat.Dense
	eigen.VectorsTo(&vectors)
	inverses := slices.Clone(eigen.RawValues())
	for i, value := range inverses {
		precision := max(1+value, leastPrecision)
		inverses[i], logDeterminant = 1/precision, logDeterminant+math.Log(precision)
	}
	p.inverse = times(&vectors, mat.NewDiagDense(q, inverses), vectors.T())
	return logDeterminant
}

// newtonStep returns the change of v that a gradient along the effects calls for.
func (p *participant) newtonStep(slope *mat.VecDense) *mat.VecDense {
	gradient := timesVector(p.factor.T(), slope)
	gradient.SubVec(gradient, p.v)
	return timesVector(p.inverse, gradient)
}

func times(first mat.Matrix, rest ...mat.Matrix) (product *mat.Dense) {
	for _, m := range rest {
		product = new(mat.Dense)
		product.Mul(first, m)
		first = product
	}
	return product
}

func timesVector(m mat.Matrix, v mat.Vector) *mat.VecDense {
	var product mat.VecDense
	product.MulVec(m, v)
	return &product
}
