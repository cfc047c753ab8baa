package experiment

import (
	"bytes"
	"context"
	"encoding/csv"
	"encoding/json"
	"errors"
	"maps"
	"path"
	"slices"
	"strconv"

	"github.com/lashley/lashley"
	"github.com/lashley/lashley/experiment/jobs"
	"github.com/lashley/lashley/experiment/results"
	"github.com/lashley/lashley/param"
)

// A job trains one network, and takes a copy of it through each condition that goes on from there.
type job struct {
	*Plan
	*arm
	seed lashley.Seed
	out  *jobs.Output

	rows   []lashley.Row // of the condition under way
	badRow error
	mark   mark
	// learned has the outcome of each training that a later condition goes on from.
	learned map[*setup]learning
}

// A learning is a copy of a trained network or its state, if its model can give either, or else why the training failed.
type learning struct {
	copy  any
	state []byte
	err   error
}

func (l learning) isKept() bool { return l.copy != nil || l.state != nil }

// A copier takes another network's state many times faster than through JSON.
// It returns [errors.ErrUnsupported] for a network of another type, such as one that embeds it.
type copier interface {
	CopyState(from any) error
}

func (j *job) run(ctx context.Context) ([]byte, error) {
	j.learned = map[*setup]learning{}
	var text bytes.Buffer
	var line []string
	lines := csv.NewWriter(&text)
	for _, s := range j.tests {
		j.rows, j.badRow, j.mark = j.rows[:0], nil, mark{}
		err := j.carryOut(ctx, s)
		if jobs.IsFailure(err) {
			j.rows = []lashley.Row{{Measure: results.Failed, Value: 1}}
			j.out.Failures = append(j.out.Failures, results.Failure{Model: s.Model, Condition: s.Name, Point: s.Point(), Seed: uint64(j.seed), Reason: err.Error()})
		} else if err != nil {
			return nil, err
		}
		at := s.Point()
		for _, row := range j.rows {
			record := results.Record{Model: s.Model, Condition: s.Name, Point: at, Seed: uint64(j.seed), Row: row}
			line = j.layout.Cells(line, record)
			if j.Observe != nil {
				j.Observe(record)
			}
			_ = lines.Write(line) // a buffer takes all
		}
	}
	lines.Flush()
	return text.Bytes(), nil
}

// guard runs a model's or a task's code, and turns what goes wrong in it into a failure.
func (j *job) guard(ctx context.Context, work func() error) error {
	return jobs.Attempt(ctx, func() error { return errors.Join(work(), j.badRow) })
}

func (j *job) link(s *setup, report func(lashley.Row)) lashley.Job {
	model := j.model
	model.Params = func() any { return j.copyParams(s) }
	return lashley.Job{
		Seed: j.seed, Earlier: s.trainingsBefore(), Trains: s.trains(), Model: model, Report: report,
		Mark: func(trial string, step int) { j.mark = mark{trial, step} },
		Another: func(space lashley.Space, seed lashley.Seed, set map[string]float64) (any, error) {
			params, err := j.paramsWith(s, set)
			if err != nil {
				return nil, err
			}
			return j.model.New(params, space, seed)
		},
	}
}

// paramsWith returns a condition's parameters, or a copy with some of them changed.
func (a *arm) paramsWith(s *setup, set map[string]float64) (any, error) {
	if len(set) == 0 {
		return s.params, nil
	}
	params := a.copyParams(s)
	for _, key := range slices.Sorted(maps.Keys(set)) {
		if _, err := param.Set(params, param.Literal("the task", key, strconv.FormatFloat(set[key], 'f', -1, 64))); err != nil {
			return nil, err
		}
	}
	return params, nil
}

func (a *arm) copyParams(s *setup) any {
	params := a.model.Params()
	_ = json.Unmarshal(s.Params, params) // it was written from this very type
	return params
}

func (j *job) report(row lashley.Row) {
	if j.badRow == nil {
		j.rows, j.badRow = append(j.rows, row), j.layout.Check(row)
	}
}

// carryOut takes a network of its own through a condition, so that no condition can affect another that starts from the same point.
func (j *job) carryOut(ctx context.Context, s *setup) error {
	network, err := j.networkFor(ctx, s)
	if err != nil {
		return err
	}
	isTrainingRecorded := s.protocol.Design().TestsInTraining
	if s.trains() && !isTrainingRecorded {
		if err := j.train(ctx, s, network, j.report); err != nil {
			return err
		}
		j.mark = mark{}
	}
	return j.record(s, s.recordings, network, func() error {
		if s.trains() && isTrainingRecorded {
			if err := j.train(ctx, s, network, j.report); err != nil {
				return err
			}
		}
		return j.guard(ctx, func() error {
			s.damage.inflict(network, j.seed)
			return s.protocol.Test(ctx, network, j.link(s, j.report))
		})
	})
}

// networkFor returns a network as it is when a condition begins.
func (j *job) networkFor(ctx context.Context, s *setup) (network any, err error) {
	if s.trainer == nil && j.start != nil {
		network, _, err = j.load(j.seed)
		return network, err
	}
	learned := j.learned[s.trainer]
	if learned.err != nil {
		return nil, learned.err
	}
	if s.trainer != nil && !learned.isKept() {
		// The run left that condition out, or the model cannot give its state. Training again gives the same network.
		network, err = j.networkFor(ctx, s.trainer)
		if err != nil {
			return nil, err
		}
		err = j.train(ctx, s.trainer, network, func(lashley.Row) {})
		j.mark, learned = mark{}, j.learned[s.trainer]
		if err != nil || !learned.isKept() {
			return network, err
		}
	}
	err = j.guard(ctx, func() (err error) {
		network, err = j.model.New(s.params, s.space, j.seed)
		if err != nil || s.trainer == nil {
			return err
		}
		if learned.copy != nil {
			return network.(copier).CopyState(learned.copy)
		}
		return network.(lashley.Persistent).UnmarshalState(learned.state)
	})
	return network, err
}

// copyOf returns a new network with the same state, or nil if the model cannot copy one.
func (j *job) copyOf(s *setup, network any) (any, error) {
	if _, ok := network.(copier); !ok {
		return nil, nil
	}
	second, err := j.model.New(s.params, s.space, j.seed)
	if err != nil {
		return nil, err
	}
	err = second.(copier).CopyState(network)
	if errors.Is(err, errors.ErrUnsupported) {
		return nil, nil
	}
	return second, err
}

// train teaches a network, and keeps what it has learned for later conditions and for saving.
func (j *job) train(ctx context.Context, s *setup, network any, report func(lashley.Row)) error {
	save := j.Manifest.Experiment.Save && !s.trainsDamaged()
	var learned learning
	err := j.guard(ctx, func() error {
		if s.Train {
			s.damage.inflict(network, j.seed)
		}
		err := s.protocol.Train(ctx, network, j.link(s, report))
		if err == nil && s.isContinued {
			learned.copy, err = j.copyOf(s, network)
		}
		persistent, ok := network.(lashley.Persistent)
		if ok && err == nil && (save || s.isContinued && learned.copy == nil) {
			learned.state, err = persistent.MarshalState()
		}
		return err
	})
	if s.isContinued {
		learned.err = err
		j.learned[s] = learned
	}
	if err != nil || !save {
		return err
	}
	saved := SavedNetwork{Format: NetworkFormat, Version: lashley.Version, Model: s.Model, Seed: j.seed, Params: s.Params, Space: s.space, State: learned.state}
	return j.out.Write(path.Join(NetworksFolder, jobFile(s.Condition, j.seed, "json")), saved.encode)
}
