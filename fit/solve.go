package fit

import (
	"context"
	"fmt"
	"slices"

	"github.com/lashley/lashley/fit/likelihood"
	"github.com/lashley/lashley/fit/optimize"
)

func (p *Plan) problem(ctx context.Context, of part, trials []int, weights map[int]float64) (*likelihood.Problem, error) {
	return likelihood.NewProblem(ctx, p.models[of.model], p.study, trials, weights, p.searchSeed())
}

func (p *Plan) fromStart(ctx context.Context, of part, n int) (finding, error) {
	hill, err := p.models[of.model].SearchTrials(ctx, p.study, of.trials, n, p.options.Starts, p.searchSeed(), p.seed())
	return finding{Hills: []likelihood.Hill{hill}}, err
}

// solve fits all of a part's trials, going on from the hills that its starts have found.
func (p *Plan) solve(ctx context.Context, of *partResult) (f finding, _ error) {
	m := p.models[of.model]
	problem, err := p.problem(ctx, of.part, of.trials, nil)
	if err != nil {
		return f, err
	}
	hills, err := problem.Finish(ctx, of.hills)
	if err != nil {
		return f, err
	}
	pooled := &hills[0].Solution
	f.Solution.Solution, f.Reached = *pooled, hills[0].Starts
	f.Confounded, err = problem.Confounded(ctx, pooled)
	switch {
	case err != nil:
	case m.ToCurves:
		f.CurveSquares, f.CurveWeight, err = problem.CurveMisfit(ctx, pooled, p.scoreSeed())
	case m.Regressions == nil:
		f.Scores, err = m.Score(ctx, p.study, of.trials, pooled, p.scoreSeed())
	default:
		err = p.solveFormulas(ctx, problem, &f)
	}
	return f, err
}

// solveFormulas goes on from a finding without them.
func (p *Plan) solveFormulas(ctx context.Context, problem *likelihood.Problem, f *finding) error {
	mixed, err := problem.Mixed(ctx, &f.Solution, nil)
	if err != nil {
		return err
	}
	f.Solution = *mixed.Solution()
	f.Scores, err = mixed.Scores(ctx)
	if err != nil {
		return err
	}
	o := &p.options
	wantsIntervals := len(o.Formulas) > 0 || len(o.ByCondition) > 0 || o.Bootstrap > 0
	f.Coefficients, err = mixed.Coefficients(ctx, wantsIntervals)
	return err
}

// resample fits a part to its unit's clusters as drawn with replacement. Every model gets the same draws.
func (p *Plan) resample(ctx context.Context, of *partResult, n int) (finding, error) {
	clusters := p.units[of.unit].clusters
	chance := p.seed().Stream(fmt.Sprint("resample ", of.unit, n))
	drawn := make([]float64, len(clusters))
	for range clusters {
		drawn[chance.IntN(len(clusters))]++
	}
	return p.refit(ctx, of, drawn)
}

// refit goes on from the fit to all of a part's trials, with each cluster counted so many times.
func (p *Plan) refit(ctx context.Context, of *partResult, times []float64) (f finding, _ error) {
	m, weights := p.models[of.model], map[int]float64{}
	for _, trial := range of.trials {
		weights[trial] = times[p.clusterOf[trial]]
	}
	if len(times) < leastClusters || !slices.ContainsFunc(of.trials, func(trial int) bool { return weights[trial] > 0 }) {
		return finding{Skipped: true}, nil
	}
	if m.Regressions != nil {
		mixed := m.NewMixedProblem(p.study, of.trials, of.whole.Solution, p.searchSeed())
		mixed.Reweigh(weights)
		err := mixed.Maximise(ctx, optimize.Fine)
		return finding{Solution: *mixed.Solution()}, err
	}
	problem, err := p.problem(ctx, of.part, of.trials, weights)
	if err != nil {
		return f, err
	}
	f.Solution.Solution, err = problem.Maximise(ctx, problem.StartAt(&of.whole.Solution.Solution))
	return f, err
}
