package mixed

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
)

// Newton's method finds the nearest mode, and a participant may have several. Where people differ widely, the mean person's
// parameters may turn all of someone's responses into guesses. That likelihood is flat, so the prior alone makes a mode at 0.

// HighestModes is [Model.Modes] with a survey.
func (m *Model) HighestModes(ctx context.Context, point []float64) ([]Mode, error) {
	if _, err := m.Modes(ctx, point); err != nil {
		return nil, err
	}
	if _, err := m.survey(ctx); err != nil {
		return nil, err
	}
	return m.Modes(ctx, point)
}

// survey looks for a higher mode of each participant, and returns about how much higher those are in all.
// They are taken up at the next point, even if that is the latest.
func (m *Model) survey(ctx context.Context) (gain float64, _ error) {
	if m.Effects == 0 {
		return 0, nil
	}
	surveyed := slices.Clone(m.best)
	for i := range surveyed {
		mode := &surveyed[i]
		if mode.isSurveyed || mode.v == nil { // which it is if no value so far was a number
			continue
		}
		p := &participant{Model: m, Mode: mode, cells: m.Participants[i], point: mode.point, factor: m.FactorAt(mode.point)}
		higher, rise, err := p.walk(ctx)
		if err != nil {
			return 0, err
		}
		mode.isSurveyed = true
		if higher != nil {
			mode.start, mode.sums, mode.tangent = higher, nil, nil
			gain += rise
		}
	}
	m.best = surveyed
	if gain > 0 {
		m.point, m.highest = nil, math.Inf(-1)
	}
	return gain, nil
}

// walk goes from the mode along each random effect, in steps of one scale, and returns the highest v that is above the mode, or nil.
func (p *participant) walk(ctx context.Context) (highest *mat.VecDense, rise float64, _ error) {
	// A walk ends so many standard deviations out, or when it has fallen so far.
	const farthest, deepest = 3, 6
	atMode := p.Conditional - mat.Dot(p.v, p.v)/2
	for effect := range p.Model.Effects {
		unit := mat.NewVecDense(p.Model.Effects, nil)
		unit.SetVec(effect, 1)
		stride := 1 / p.limit(unit, math.Inf(1))
		for _, sign := range []float64{1, -1} {
			v := mat.VecDenseCopyOf(p.v)
			for sign*v.AtVec(effect)+stride <= farthest {
				v.AddScaledVec(v, sign*stride, unit)
				height, err := p.heightAt(ctx, v)
				if err != nil {
					return nil, 0, err
				}
				if height-atMode > rise {
					highest, rise = mat.VecDenseCopyOf(v), height-atMode
				}
				if !(height-atMode > rise-deepest) {
					break
				}
			}
		}
	}
	return highest, rise, nil
}

// heightAt returns the log likelihood at some v, less |v|²/2.
func (p *participant) heightAt(ctx context.Context, v *mat.VecDense) (float64, error) {
	height := -mat.Dot(v, v) / 2
	for i := range p.cells {
		value, err := p.cells[i].Value(ctx, p.predictorsAt(&p.cells[i], v))
		if err != nil {
			return 0, err
		}
		height += value
	}
	return height, nil
}
