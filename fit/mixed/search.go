package mixed

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/lashley/lashley/fit/optimize"
)

// Maximise searches from a point, and goes on for as long as a survey then finds much higher modes.
func (m *Model) Maximise(ctx context.Context, from []float64, tolerance optimize.Tolerance) (optimize.Optimum, error) {
	const mostRounds, much = 4, 10 // times the tolerance
	if _, err := m.HighestModes(ctx, from); err != nil {
		return optimize.Optimum{}, err
	}
	for round := 1; ; round++ {
		optimum, err := m.followModes(ctx, from, tolerance)
		if err != nil || round == mostRounds {
			return optimum, err
		}
		gain, err := m.survey(ctx)
		if err != nil || gain <= much*leastGain(tolerance, optimum.Value) {
			return optimum, err
		}
		from = optimum.Point
	}
}

// leastGain is the least that counts, near some value.
func leastGain(tolerance optimize.Tolerance, value float64) float64 {
	return max(tolerance.Promised, tolerance.Slow*math.Abs(value))
}

// followModes keeps each participant near their present mode. An extrapolation holds only nearby, so a search that has gained much goes on with new
// measurements. Where the likelihood is flat, the extrapolation can lead it astray, and it then goes on without any.
func (m *Model) followModes(ctx context.Context, from []float64, tolerance optimize.Tolerance) (optimize.Optimum, error) {
	const mostRounds, much = 10, 100 // times the tolerance
	for round := 1; ; round++ {
		before, err := m.Value(ctx, from)
		if err != nil {
			return optimize.Optimum{}, err
		}
		optimum, err := optimize.Maximise(ctx, m, from, tolerance)
		if err != nil || !m.Extrapolates || m.Effects == 0 {
			return optimum, err
		}
		gain, least := optimum.Value-before, leastGain(tolerance, before)
		var excess float64
		if gain > least && tolerance != optimize.Rough {
			excess, err = m.excess(ctx)
		}
		switch {
		case err != nil:
			return optimum, err
		case excess > gain/4 && excess*excess > least*gain: // the maximum is missed by about excess² / gain
			return m.maximiseExactly(ctx, optimum.Point, tolerance)
		case gain < much*least || round == mostRounds:
			return optimum, nil
		}
		from = optimum.Point
		m.Remeasure()
	}
}

// excess estimates how much too high the extrapolated value is at the best point, by measuring a sample of the
// participants again. It trims the mean, since a few people's likelihoods are rough however they are worked out.
func (m *Model) excess(ctx context.Context) (float64, error) {
	const size, trimmed = 30, 3
	sample := Model{Varying: m.Varying, Scales: m.Scales, Effects: m.Effects, Factor: m.Factor}
	for i := 0; i < len(m.best); i += max(len(m.best)/size, 1) {
		sample.Participants, sample.best = append(sample.Participants, m.Participants[i]), append(sample.best, m.best[i])
	}
	extrapolated := sample.best
	sample.Forget()
	measured, err := sample.Modes(ctx, m.best[0].point)
	if err != nil {
		return 0, err
	}
	excesses := make([]float64, len(measured))
	for i := range measured {
		excesses[i] = extrapolated[i].Marginal - measured[i].Marginal
	}
	slices.Sort(excesses)
	cut := len(excesses) * trimmed / size
	return float64(len(m.best)) * stat.Mean(excesses[cut:len(excesses)-cut], nil), nil
}

func (m *Model) maximiseExactly(ctx context.Context, from []float64, tolerance optimize.Tolerance) (optimize.Optimum, error) {
	m.Extrapolates = false
	m.Forget()
	optimum, err := optimize.Maximise(ctx, m, from, tolerance)
	m.Extrapolates = true
	m.Forget()
	return optimum, err
}
