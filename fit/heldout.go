package fit

import (
	"context"
	"slices"

	"github.com/lashley/lashley/fit/likelihood"
	"github.com/lashley/lashley/fit/optimize"
)

// The search for a fold must know nothing of the fit to all the trials, or of that for any other fold, since
// those have seen it. So the folds are divided into two halves. Each half is searched by itself, from the
// starts, and the search for a fold goes on from what was found in the half that it is not in.

const (
	// agreeingStarts is how many searches must reach the same best value, for the rest to be spared.
	agreeingStarts = 3
	// manyTrials is enough for the last digits of a fold's estimates to be lost in the standard error of any comparison.
	manyTrials = 1000
)

// halves is 0 if nothing is held out.
func (p *Plan) halves() int { return min(p.foldCount, 2) }

func (p *Plan) halfOf(fold int) int { return fold % 2 }

// searchHalf skips a half that is too small to be a guide. The folds then have the starts to themselves.
// For a mixed model of many people, it goes on to the folds of the other half.
func (p *Plan) searchHalf(ctx context.Context, of part, half int) (f finding, _ error) {
	trials := slices.DeleteFunc(slices.Clone(of.trials), func(trial int) bool { return p.halfOf(p.foldOf[trial]) != half })
	if !p.models[of.model].IsEnoughToSearch(p.study, trials, of.trials) {
		return finding{Skipped: true}, nil
	}
	problem, err := p.problem(ctx, of, trials, nil)
	if err != nil {
		return f, err
	}
	problem.Tolerance = optimize.Coarse
	f.Hills, err = problem.MaximiseFrom(ctx, p.options.Starts, agreeingStarts, p.seed())
	if err != nil || !p.models[of.model].IsCrowded(p.study) {
		return f, err
	}
	problem.Tolerance = optimize.Rough
	mixed, err := problem.Mixed(ctx, &likelihood.MixedSolution{Solution: f.Hills[0].Solution}, nil)
	if err != nil {
		return f, err
	}
	f.Folds, err = p.holdOutTogether(ctx, of, half, mixed)
	return f, err
}

// holdOutTogether goes on from a half's mixed model to each fold of the other half. Those searches
// all begin at one point, so each participant is worked out there once, and by themselves, for all of them.
func (p *Plan) holdOutTogether(ctx context.Context, of part, half int, mixed *likelihood.MixedProblem) (map[int]finding, error) {
	everyone, err := mixed.Extend(ctx, of.trials)
	folds := map[int]finding{}
	for fold := 0; fold < p.foldCount && err == nil; fold++ {
		if p.halfOf(fold) != half {
			folds[fold], err = p.holdOut(ctx, of, fold, finding{Solution: *mixed.Solution()}, everyone)
		}
	}
	return folds, err
}

// finishFold holds out a fold, unless the job for the other half has done that.
func (p *Plan) finishFold(ctx context.Context, of *partResult, fold int) (finding, error) {
	half := of.halves[1-p.halfOf(fold)]
	if f, isDone := half.Folds[fold]; isDone {
		return f, nil
	}
	return p.holdOut(ctx, of.part, fold, half, nil)
}

// holdOut fits a part without one fold, and predicts that fold. It may be given a problem that knows everyone at the half's solution.
func (p *Plan) holdOut(ctx context.Context, of part, fold int, half finding, everyone *likelihood.MixedProblem) (f finding, err error) {
	var kept, held []int
	for _, trial := range of.trials {
		if p.foldOf[trial] != fold {
			kept = append(kept, trial)
		} else if !p.unpredictable[trial] {
			held = append(held, trial)
		}
	}
	if held == nil {
		return finding{Skipped: true}, nil
	}
	m := p.models[of.model]
	f.Solution, err = p.fitKept(ctx, of, kept, half, everyone)
	switch {
	case err != nil:
	case m.Regressions == nil:
		f.Scores, err = m.Score(ctx, p.study, held, &f.Solution.Solution, p.scoreSeed())
	default:
		mixed := m.NewMixedProblem(p.study, held, f.Solution, p.scoreSeed())
		mixed.Inherit(everyone)
		f.Scores, err = mixed.Scores(ctx)
	}
	return f, err
}

// fitKept fits the trials outside a fold, going on from what was found in a half that is among them.
func (p *Plan) fitKept(ctx context.Context, of part, kept []int, half finding, everyone *likelihood.MixedProblem) (none likelihood.MixedSolution, _ error) {
	problem, err := p.problem(ctx, of, kept, nil)
	if err != nil {
		return none, err
	}
	if len(kept) >= manyTrials {
		problem.Tolerance = optimize.Coarse
	}
	var hills []likelihood.Hill
	if half.Skipped {
		hills, err = problem.MaximiseFrom(ctx, p.options.Starts, agreeingStarts, p.seed())
	} else if !p.models[of.model].IsCrowded(p.study) {
		hills, err = problem.Finish(ctx, half.Hills)
	}
	if err != nil {
		return none, err
	}
	solution := half.Solution
	if hills != nil {
		solution.Solution = hills[0].Solution
	}
	if p.models[of.model].Regressions == nil {
		return solution, nil
	}
	mixed, err := problem.Mixed(ctx, &solution, everyone)
	if err != nil {
		return none, err
	}
	return *mixed.Solution(), nil
}
