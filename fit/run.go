package fit

import (
	"context"

	"github.com/lashley/lashley/experiment/jobs"
	"github.com/lashley/lashley/experiment/results"
	"github.com/lashley/lashley/fit/likelihood"
	"github.com/lashley/lashley/measure"
)

// Run does the jobs that a folder still lacks, and writes the result there, for [Open] to read. A
// model that fails is part of the result. After an error, finished jobs are kept.
func (p *Plan) Run(ctx context.Context, dir string, options jobs.Options) (*results.Run, error) {
	return jobs.Complete(ctx, dir, p.Manifest, options, func(out *jobs.Output) error {
		r := p.newRun(out)
		if err := r.search(ctx); err != nil {
			return err
		}
		if err := r.finish(ctx); err != nil {
			return err
		}
		if err := r.check(ctx); err != nil {
			return err
		}
		return r.write()
	})
}

// Solve fits the models and compares them on one thread, with no folder, resampling or simulation. The result has no cells.
func (p *Plan) Solve(ctx context.Context) (*Result, error) {
	r := p.newRun(nil)
	for i := range r.solved {
		part := &r.solved[i]
		for n := range p.options.Starts + p.halves() {
			f, err := p.searchOf(ctx, part.part, n)
			if err != nil {
				return nil, err
			}
			r.takeSearch(part, n, f)
		}
		for n := range 1 + p.foldCount {
			f, err := p.fitOf(ctx, part, n)
			if err != nil {
				return nil, err
			}
			part.takeFit(n, f)
		}
	}
	result, _, err := r.summarise()
	if err == nil {
		result.Cells = nil
	}
	return result, err
}

// A run gathers what the jobs find.
type run struct {
	*Plan
	out    *jobs.Output
	fitted []*fitted    // one for each model
	solved []partResult // one for each part
}

// fitted is all that has been found of one model.
type fitted struct {
	*likelihood.Model
	parts   []*partResult
	partOf  []*partResult // by trial
	cells   [][]measure.Estimate
	failure string
}

type partResult struct {
	part
	// hills has one for each start.
	hills []likelihood.Hill
	// whole is the fit to all the part's trials. The others are to some of them.
	whole                             finding
	halves, folds, resamples, leftOut []finding
}

// A finding is the result of one job.
type finding struct {
	Hills []likelihood.Hill
	// Folds has those of the other half, by fold, if the job for a half has gone on to them.
	Folds map[int]finding
	// Solution has no centres, unless the model has formulas.
	Solution likelihood.MixedSolution
	// Reached is the number of starts that came to it.
	Reached      int
	Coefficients []likelihood.Coefficients
	Confounded   [][]string
	// Scores has the trials that were fitted, or else those of a fold as the solution predicts them.
	Scores []likelihood.TrialScore
	// CurveSquares over CurveWeight is the mean squared error of a fit to curves.
	CurveSquares, CurveWeight float64
	// Cells has the scores of the model's own recalls of each cell's lists.
	Cells [][]measure.Estimate
	// Skipped says that the job had no trials to work on.
	Skipped bool
}

func (p *Plan) newRun(out *jobs.Output) *run {
	r := &run{Plan: p, out: out, solved: make([]partResult, len(p.parts))}
	for _, m := range p.models {
		r.fitted = append(r.fitted, &fitted{Model: m, partOf: make([]*partResult, len(p.study.Trials))})
	}
	for i, part := range p.parts {
		result, m := &r.solved[i], r.fitted[part.model]
		result.part = part
		m.parts = append(m.parts, result)
		for _, trial := range part.trials {
			m.partOf[trial] = result
		}
	}
	return r
}

// stage runs some jobs, each for one model, and passes on the findings of models that have not failed.
func (r *run) stage(ctx context.Context, name string, count int, modelOf func(job int) *fitted,
	do func(ctx context.Context, job int, out *jobs.Output) (finding, error), take func(job int, f finding),
) error {
	findings, err := jobs.Map(ctx, r.out, name, count, func(ctx context.Context, job int, out *jobs.Output) (finding, error) {
		m := modelOf(job)
		if m.failure != "" {
			return finding{}, nil
		}
		f, err := do(ctx, job, out)
		if jobs.IsFailure(err) {
			out.Failures = append(out.Failures, results.Failure{Model: m.Name, Seed: r.options.Seed, Reason: err.Error()})
			return finding{}, nil
		}
		return f, err
	})
	if err != nil {
		return err
	}
	return findings.Each(func(job int, f finding, failures []results.Failure) error {
		switch m := modelOf(job); {
		case m.failure != "":
		case failures != nil:
			m.failure = failures[0].Reason
		default:
			take(job, f)
		}
		return nil
	})
}

// attempt is [jobs.Attempt] for work that has a finding.
func attempt(ctx context.Context, work func() (finding, error)) (f finding, _ error) {
	err := jobs.Attempt(ctx, func() (err error) {
		f, err = work()
		return err
	})
	return f, err
}

// search has, for each part, a job for each start and then one for each half of the folds.
func (r *run) search(ctx context.Context) error {
	each := r.options.Starts + r.halves()
	modelOf := func(job int) *fitted { return r.fitted[r.parts[job/each].model] }
	do := func(ctx context.Context, job int, _ *jobs.Output) (finding, error) {
		return attempt(ctx, func() (finding, error) { return r.searchOf(ctx, r.parts[job/each], job%each) })
	}
	return r.stage(ctx, "searches", len(r.parts)*each, modelOf, do, func(job int, f finding) { r.takeSearch(&r.solved[job/each], job%each, f) })
}

func (p *Plan) searchOf(ctx context.Context, of part, n int) (finding, error) {
	if n < p.options.Starts {
		return p.fromStart(ctx, of, n)
	}
	return p.searchHalf(ctx, of, n-p.options.Starts)
}

func (r *run) takeSearch(of *partResult, n int, f finding) {
	if n < r.options.Starts {
		of.hills = append(of.hills, f.Hills...)
	} else {
		of.halves = append(of.halves, f)
	}
}

// finish goes on from those searches. It has, for each part, a job for all its trials and then one for each fold.
func (r *run) finish(ctx context.Context) error {
	each := 1 + r.foldCount
	modelOf := func(job int) *fitted { return r.fitted[r.parts[job/each].model] }
	do := func(ctx context.Context, job int, _ *jobs.Output) (finding, error) {
		return attempt(ctx, func() (finding, error) { return r.fitOf(ctx, &r.solved[job/each], job%each) })
	}
	return r.stage(ctx, "fits", len(r.parts)*each, modelOf, do, func(job int, f finding) { r.solved[job/each].takeFit(job%each, f) })
}

func (p *Plan) fitOf(ctx context.Context, of *partResult, n int) (finding, error) {
	if n == 0 {
		return p.solve(ctx, of)
	}
	return p.finishFold(ctx, of, n-1)
}

func (of *partResult) takeFit(n int, f finding) {
	if n == 0 {
		of.whole = f
	} else {
		of.folds = append(of.folds, f)
	}
}

// check has a job that simulates each fitted model, and then one for each resample of each part, and for each of its jackknife's groups.
func (r *run) check(ctx context.Context) error {
	models, resamples := len(r.fitted), r.options.Bootstrap
	each := resamples + r.jackknifeGroups()
	partOf := func(job int) *partResult { return &r.solved[(job-models)/each] }
	modelOf := func(job int) *fitted {
		if job < models {
			return r.fitted[job]
		}
		return r.fitted[partOf(job).model]
	}
	do := func(ctx context.Context, job int, out *jobs.Output) (finding, error) {
		if job < models {
			return r.describe(ctx, r.fitted[job], out)
		}
		return attempt(ctx, func() (finding, error) {
			n := (job - models) % each
			if n < resamples {
				return r.resample(ctx, partOf(job), n)
			}
			return r.leaveOut(ctx, partOf(job), n-resamples)
		})
	}
	return r.stage(ctx, "checks", models+len(r.parts)*each, modelOf, do, func(job int, f finding) {
		switch {
		case job < models:
			r.fitted[job].cells = f.Cells
		case (job-models)%each < resamples:
			partOf(job).resamples = append(partOf(job).resamples, f)
		default:
			partOf(job).leftOut = append(partOf(job).leftOut, f)
		}
	})
}
