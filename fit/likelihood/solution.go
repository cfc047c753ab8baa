package likelihood

import (
	"context"
	"fmt"
	"slices"

	"github.com/lashley/lashley"
	"github.com/lashley/lashley/fit/optimize"
)

// A Solution is where a search for a model's parameters ended. Its value is the log likelihood.
type Solution struct {
	// Unknowns is in order, and says what each coordinate of the point stands for.
	Unknowns []Unknown
	optimize.Optimum
}

// Coordinate returns that of an unknown, if the solution has it.
func (s *Solution) Coordinate(u Unknown) (float64, bool) {
	i, found := slices.BinarySearchFunc(s.Unknowns, u, Unknown.Compare)
	if !found {
		return 0, false
	}
	return s.Point[i], true
}

// Values returns each of a model's free parameters in a condition.
func (m *Model) Values(s *Solution, condition int) []float64 {
	return m.values(m.coordinates(s.Unknowns, condition), s.Point)
}

// Start returns one of some starting points. The first is the middle of the usual values, and
// the others are a Latin hypercube that reaches past those by their span on each side.
func (p *Problem) Start(n, starts int, seed lashley.Seed) []float64 {
	point := make([]float64, len(p.unknowns))
	for i, u := range p.unknowns {
		f, share := &p.model.Free[u.Parameter], 0.5
		if n > 0 {
			stratum := seed.Stream("starts " + f.Key).Perm(starts - 1)[n-1]
			within := seed.Stream(fmt.Sprint("start ", n, f.Key)).Float64()
			share = 3*(float64(stratum)+within)/float64(starts-1) - 1
		}
		point[i] = f.Usual(share)
	}
	return point
}

// StartAt returns the point nearest to a solution of another problem.
func (p *Problem) StartAt(s *Solution) []float64 {
	point := p.Start(0, 1, 0)
	for i, u := range p.unknowns {
		if coordinate, ok := s.Coordinate(u); ok {
			point[i] = coordinate
		}
	}
	return point
}

// softnesses lists those that a search goes through, where a model's equations can be softened. Its likelihood then jumps, and the
// gradient says nothing of where the jumps lead. Softened, they are slopes, and each stage starts the next near its maximum.
func (m *Model) softnesses() []float64 {
	if m.theory == nil || !m.theory.CanSoften() || m.ToCurves {
		return nil
	}
	return []float64{0.005, 0.001}
}

// softnessFor returns the first of those for a search that only starts another, and the last for one that only predicts.
func (m *Model) softnessFor(tolerance optimize.Tolerance) float64 {
	softnesses := m.softnesses()
	switch {
	case softnesses == nil || tolerance == optimize.Fine:
		return 0
	case tolerance == optimize.Rough:
		return softnesses[0]
	}
	return softnesses[len(softnesses)-1]
}

// Maximise searches from one point.
func (p *Problem) Maximise(ctx context.Context, from []float64) (_ Solution, err error) {
	p.isCoarse = p.Tolerance != optimize.Fine
	if p.softness == 0 { // a pilot stays soft
		from, err = p.approach(ctx, from)
	}
	if err != nil {
		return Solution{}, err
	}
	optimum, err := optimize.Maximise(ctx, p, from, p.Tolerance)
	return Solution{p.unknowns, optimum}, err
}

// approach follows the maximum of the softened likelihood, as that comes nearer to the true one.
func (p *Problem) approach(ctx context.Context, from []float64) ([]float64, error) {
	defer func() { p.softness = 0 }()
	for _, p.softness = range p.model.softnesses() {
		optimum, err := optimize.Maximise(ctx, p, from, optimize.Rough)
		if err != nil {
			return nil, err
		}
		from = optimum.Point
	}
	return from, nil
}

// Score gives the log likelihood of each of some trials, in the study's order, under a solution.
// They need not be those that it was fitted to.
func (m *Model) Score(ctx context.Context, s *Study, trials []int, solution *Solution, seed lashley.Seed) (scores []TrialScore, err error) {
	p := group(m, s, trials, nil, seed)
	p.estimate(solution.Unknowns)
	for i, b := range p.blocks {
		own, err := p.TrialScores(ctx, s, b, m.values(p.coordinates[i], solution.Point))
		if err != nil {
			return nil, err
		}
		scores = append(scores, own...)
	}
	return scores, nil
}
