package likelihood

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/lashley/lashley"
	"github.com/lashley/lashley/fit/mixed"
	"github.com/lashley/lashley/fit/optimize"
)

// A MixedSolution is the fit of a model that has formulas. Its value is the marginal log likelihood.
//
// The point has first the unknowns, which are the parameters without a formula. Then come the standardised
// coefficients of each regression, and last the factors of their random effects' covariances, row by row.
type MixedSolution struct {
	Solution
	// Centres has, for each regression, the value on the link's scale around which its coordinates lie.
	Centres []float64
}

// A coordinate from 0 to 1 spans so many of a link's scales, for a coefficient and for an entry of a factor.
const coefficientSpan, factorSpan = 24, 12

// A MixedProblem is the marginal likelihood of some trials, under a model that has formulas.
type MixedProblem struct {
	*Evaluator
	marginal mixed.Model
	study    *Study
	solution MixedSolution
	// estimated lists the free parameters that are predictors, and blocks has each participant's.
	estimated []int
	blocks    [][]*Block
	// For each regression: its first coordinate, and its first random effect.
	firstCoordinate, firstEffect []int
	size                         int
	// isScoring says that no derivatives are wanted but those that lead to the modes.
	isScoring bool
}

// Mixed fits the formulas to the problem's trials. It starts from a fit to some of them, with or
// without the formulas. It inherits what another problem knows of its participants, unless that is nil.
func (p *Problem) Mixed(ctx context.Context, from *MixedSolution, known *MixedProblem) (*MixedProblem, error) {
	start := MixedSolution{Centres: from.Centres}
	for i, coordinate := range p.StartAt(&from.Solution) {
		if u := p.unknowns[i]; p.model.RegressionOf(u.Parameter) == nil {
			start.Unknowns, start.Point = append(start.Unknowns, u), append(start.Point, coordinate)
		}
	}
	isPooled := from.Centres == nil
	if isPooled {
		start.Centres = p.model.centres(&from.Solution)
	}
	m := p.model.NewMixedProblem(p.study, p.all, start, p.seed)
	m.solution.Point = slices.Repeat([]float64{0.5}, m.size)
	copy(m.solution.Point, start.Point)
	if !isPooled {
		copy(m.solution.Point[len(start.Point):], from.Point[len(from.Unknowns):])
	}
	m.spreadOut()
	m.Inherit(known)
	if isPooled && p.model.IsCrowded(p.study) {
		if err := m.fitPilot(ctx); err != nil {
			return nil, err
		}
	}
	if isPooled && p.Tolerance == optimize.Fine && p.model.IsCrowded(p.study) {
		// Most of the way is gone roughly, so that the higher derivatives are measured again only near the end.
		if err := m.Maximise(ctx, optimize.Rough); err != nil {
			return nil, err
		}
		m.marginal.Remeasure()
	}
	return m, m.Maximise(ctx, p.Tolerance)
}

// centres takes those of the regressions from a fit without them.
func (m *Model) centres(pooled *Solution) (centres []float64) {
	values := m.Values(pooled, AllConditions)
	for _, r := range m.Regressions {
		const margin = 0.02 // on a bound, the link is infinite
		f := &m.Free[r.Parameter]
		value := f.Default
		if !r.IsHeld {
			value = f.Value(min(max(f.Coordinate(values[r.Parameter]), margin), 1-margin))
		}
		centres = append(centres, r.Of(value))
	}
	return centres
}

// spreadOut moves each standard deviation away from 0, where the likelihood is flat.
func (p *MixedProblem) spreadOut() {
	const leastSD, firstSD = 0.05, 0.25
	point := p.solution.Point
	for _, e := range p.marginal.Factor {
		if e.Row == e.Column && math.Abs(point[e.First]-0.5) < leastSD/factorSpan {
			point[e.First] = 0.5 + firstSD/factorSpan
		}
	}
}

// fitPilot moves to the maximum of a sample of the participants.
func (p *MixedProblem) fitPilot(ctx context.Context) error {
	p.takeForSearch(p.model.softnessFor(optimize.Rough))
	sample := p.marginal
	sample.Participants = nil
	for i := 0; i < len(p.blocks); i += max(len(p.blocks)/pilotParticipants, 1) {
		sample.Participants = append(sample.Participants, p.marginal.Participants[i])
	}
	optimum, err := sample.Maximise(ctx, p.solution.Point, optimize.Rough)
	p.solution.Point = optimum.Point
	p.spreadOut()
	return err
}

// pilotParticipants is about how many are fitted first, where there are many more.
const pilotParticipants = 40

// Maximise searches from where the problem stands.
func (p *MixedProblem) Maximise(ctx context.Context, tolerance optimize.Tolerance) (err error) {
	if p.model.softnesses() != nil && tolerance == optimize.Fine {
		return p.maximiseWithJumps(ctx)
	}
	p.takeForSearch(p.model.softnessFor(tolerance))
	p.solution.Optimum, err = p.marginal.Maximise(ctx, p.solution.Point, tolerance)
	return err
}

// maximiseWithJumps follows the maximum of the softened likelihood, and ends with the true one.
func (p *MixedProblem) maximiseWithJumps(ctx context.Context) (err error) {
	for _, softness := range p.model.softnesses() {
		p.takeForSearch(softness)
		if err := p.maximiseRepeatedly(ctx); err != nil {
			return err
		}
	}
	// That is near enough for one measurement of the higher derivatives to serve.
	p.takeForSearch(0)
	p.marginal.Remeasure()
	p.solution.Optimum, err = optimize.Maximise(ctx, &p.marginal, p.solution.Point, optimize.Fine)
	return err
}

// maximiseRepeatedly starts afresh for as long as that pays. The steep slopes that stand in for jumps make a search's steps too short.
func (p *MixedProblem) maximiseRepeatedly(ctx context.Context) error {
	const mostRounds = 5
	for range mostRounds {
		p.marginal.Remeasure()
		before, err := p.marginal.Value(ctx, p.solution.Point)
		if err != nil {
			return err
		}
		p.solution.Optimum, err = p.marginal.Maximise(ctx, p.solution.Point, optimize.Coarse)
		if err != nil || p.solution.Value-before < optimize.Fine.Jump*math.Abs(before) {
			return err
		}
	}
	return nil
}

// takeForSearch takes the coarser shortcuts only where the participants are many. With few, each would show in the estimates.
func (p *MixedProblem) takeForSearch(softness float64) {
	p.take(shortcuts{isForSearch: true, isCoarse: p.model.IsCrowded(p.study), softness: softness}, false)
}

// take sets how the likelihood is worked out from now on.
func (p *MixedProblem) take(s shortcuts, isScoring bool) {
	if s != p.shortcuts || isScoring != p.isScoring {
		p.shortcuts, p.isScoring, p.marginal.Extrapolates = s, isScoring, s.isCoarse
		p.marginal.Forget()
	}
}

// Inherit takes over what another problem, unless that is nil, knows of the participants who have the same trials in both.
func (p *MixedProblem) Inherit(other *MixedProblem) {
	if other == nil || !slices.Equal(p.solution.Unknowns, other.solution.Unknowns) {
		return
	}
	placeOf := map[int]int{} // by first trial
	for place, blocks := range other.blocks {
		placeOf[blocks[0].Trials[0]] = place
	}
	places, haveSameTrials := make([]int, len(p.blocks)), func(a, b *Block) bool { return slices.Equal(a.Trials, b.Trials) }
	for i, blocks := range p.blocks {
		places[i] = placeOf[blocks[0].Trials[0]]
		if !slices.EqualFunc(blocks, other.blocks[places[i]], haveSameTrials) {
			places[i] = absent
		}
	}
	p.take(other.shortcuts, other.isScoring)
	p.marginal.Inherit(&other.marginal, places)
}

// Extend returns a problem of more trials, at the same solution. It has done, for each participant, the first step of any search from there.
func (p *MixedProblem) Extend(ctx context.Context, trials []int) (*MixedProblem, error) {
	wider := p.model.NewMixedProblem(p.study, trials, p.solution, p.seed)
	wider.Inherit(p)
	wider.takeForSearch(p.model.softnessFor(optimize.Coarse))
	wider.marginal.Remeasure()
	_, err := wider.marginal.HighestModes(ctx, p.solution.Point)
	return wider, err
}

// Reweigh makes each participant count as often as one of their trials is weighed.
func (p *MixedProblem) Reweigh(weights map[int]float64) {
	blocks, cells := p.blocks, p.marginal.Participants
	p.blocks, p.marginal.Participants = nil, nil
	for i := range blocks {
		for range int(weights[blocks[i][0].Trials[0]]) {
			p.blocks, p.marginal.Participants = append(p.blocks, blocks[i]), append(p.marginal.Participants, cells[i])
		}
	}
}

// Solution returns where the problem stands.
func (p *MixedProblem) Solution() *MixedSolution { return &p.solution }

// NewMixedProblem takes some trials, in the study's order, at a solution. They need not be those that it was fitted to.
func (m *Model) NewMixedProblem(s *Study, trials []int, at MixedSolution, seed lashley.Seed) *MixedProblem {
	p := &MixedProblem{Evaluator: m.NewEvaluator(seed), study: s, solution: at}
	for parameter := range m.Free {
		isUnknown := slices.ContainsFunc(at.Unknowns, func(u Unknown) bool { return u.Parameter == parameter })
		if isUnknown || m.RegressionOf(parameter) != nil {
			p.estimated = append(p.estimated, parameter)
		}
	}
	p.layOut()

	keys, conditionOf := map[string]int{}, m.conditionOf(s)
	blocks := m.Group(s, trials, nil, func(trial int) int {
		cells := []int{s.Trials[trial].Participant, conditionOf(trial)}
		for _, r := range m.Regressions {
			cells = append(cells, r.CellOf[trial])
		}
		key := fmt.Sprint(cells)
		if _, isKnown := keys[key]; !isKnown {
			keys[key] = len(keys)
		}
		return keys[key]
	})
	placeOf := map[int]int{}
	for _, b := range blocks {
		participant := s.Trials[b.Trials[0]].Participant
		if _, isKnown := placeOf[participant]; !isKnown {
			placeOf[participant] = len(p.blocks)
			p.blocks, p.marginal.Participants = append(p.blocks, nil), append(p.marginal.Participants, nil)
		}
		i := placeOf[participant]
		p.blocks[i], p.marginal.Participants[i] = append(p.blocks[i], b), append(p.marginal.Participants[i], p.cell(b))
	}
	return p
}

// layOut gives the regressions their coordinates and their random effects.
func (p *MixedProblem) layOut() {
	p.size = len(p.solution.Unknowns)
	for _, r := range p.model.Regressions {
		p.firstCoordinate, p.size = append(p.firstCoordinate, p.size), p.size+r.coordinates()
	}
	m := &p.marginal
	for coordinate, u := range p.solution.Unknowns {
		if !p.model.IsContaminant(u.Parameter) {
			m.Rough = append(m.Rough, coordinate)
		}
	}
	for _, r := range p.model.Regressions {
		p.firstEffect = append(p.firstEffect, m.Effects)
		if r.random != nil {
			m.Varying, m.Scales = append(m.Varying, slices.Index(p.estimated, r.Parameter)), append(m.Scales, r.Scale)
		}
		for _, matrix := range r.random {
			for row := range matrix.size() {
				for column := range row + 1 {
					entry := mixed.Linear{Offset: -factorSpan * r.Scale / 2, First: p.size, Weights: []float64{factorSpan * r.Scale}}
					m.Factor, p.size = append(m.Factor, mixed.Entry{Row: m.Effects + row, Column: m.Effects + column, Linear: entry}), p.size+1
				}
			}
			m.Effects += matrix.size()
		}
	}
}

// cell describes a block. A parameter's predictor is on its link's scale if it has a formula, and is otherwise its coordinate.
func (p *MixedProblem) cell(b *Block) mixed.Cell {
	m, trial := p.model, b.Trials[0]
	c := mixed.Cell{Fixed: make([]mixed.Linear, len(p.estimated))}
	coordinates := m.coordinates(p.solution.Unknowns, p.study.Trials[trial].Condition)
	for k, parameter := range p.estimated {
		c.Fixed[k] = mixed.Linear{First: coordinates[parameter], Weights: []float64{1}}
		if f := &m.Free[parameter]; coordinates[parameter] == absent {
			c.Fixed[k] = mixed.Linear{Offset: f.Coordinate(f.Default)}
		}
	}
	if p.marginal.Effects > 0 {
		c.Random = mat.NewDense(len(p.marginal.Varying), p.marginal.Effects, nil)
	}
	for i, r := range m.Regressions {
		k, row := slices.Index(p.estimated, r.Parameter), r.fixed.rows.RawRowView(r.CellOf[trial])
		weights := floats.ScaleTo(make([]float64, r.coordinates()), coefficientSpan*r.Scale, row[:r.coordinates()])
		offset := p.solution.Centres[i]*floats.Dot(row, r.fixed.means) - floats.Sum(weights)/2
		c.Fixed[k] = mixed.Linear{Offset: offset, First: p.firstCoordinate[i], Weights: weights}
		effect := p.firstEffect[i]
		for _, matrix := range r.random {
			effect += copy(c.Random.RawRowView(slices.Index(p.marginal.Varying, k))[effect:], matrix.rows.RawRowView(r.CellOf[trial]))
		}
	}
	c.Value = func(ctx context.Context, predictors []float64) (float64, error) {
		values, _ := p.valuesAt(predictors)
		return p.Value(ctx, b, values)
	}
	c.Expand = func(ctx context.Context, predictors []float64, withInformation bool) (mixed.Expansion, error) {
		values, slopes := p.valuesAt(predictors)
		if p.isScoring && c.Random != nil {
			return p.expandAlongVarying(ctx, b, values, slopes, withInformation)
		}
		x, err := p.Expand(ctx, b, values, p.estimated, slopes, withInformation)
		return mixed.Expansion(x), err
	}
	return c
}

// expandAlongVarying leaves 0 for the derivatives along the predictors that have no random effects.
func (p *MixedProblem) expandAlongVarying(ctx context.Context, b *Block, values, slopes []float64, withInformation bool) (mixed.Expansion, error) {
	varying := slices.Sorted(slices.Values(p.marginal.Varying))
	along, scales := make([]int, len(varying)), make([]float64, len(varying))
	for r, k := range varying {
		along[r], scales[r] = p.estimated[k], slopes[k]
	}
	part, err := p.Expand(ctx, b, values, along, scales, withInformation)
	if err != nil {
		return mixed.Expansion{}, err
	}
	x := mixed.Expansion{Value: part.Value, Gradient: make([]float64, len(slopes))}
	if withInformation {
		x.Information = mat.NewSymDense(len(slopes), nil)
	}
	for r, k := range varying {
		x.Gradient[k] = part.Gradient[r]
		for s := 0; s <= r && withInformation; s++ {
			x.Information.SetSym(varying[s], k, part.Information.At(s, r))
		}
	}
	return x, nil
}

// valuesAt returns every free parameter, and the derivative of each that is estimated along its predictor.
func (p *MixedProblem) valuesAt(predictors []float64) (values, slopes []float64) {
	values, slopes = make([]float64, len(p.model.Free)), make([]float64, len(predictors))
	for parameter := range values {
		values[parameter] = p.model.Free[parameter].Default
	}
	for k, parameter := range p.estimated {
		if r := p.model.RegressionOf(parameter); r != nil {
			values[parameter], slopes[k] = r.Value(predictors[k])
			continue
		}
		f := &p.model.Free[parameter]
		values[parameter] = f.Value(max(predictors[k], 0))
		slopes[k] = f.slope(values[parameter])
	}
	return values, slopes
}

// Objective returns the marginal likelihood, as a function of the point.
func (p *MixedProblem) Objective() optimize.Objective {
	p.take(shortcuts{}, false)
	return &p.marginal
}

// modes returns each participant's at the solution. They are to be reported, so no shortcut is taken.
func (p *MixedProblem) modes(ctx context.Context) ([]mixed.Mode, error) {
	p.take(shortcuts{}, true)
	return p.marginal.HighestModes(ctx, p.solution.Point)
}

// Scores divides each participant's marginal log likelihood among their trials. A trial gets its log likelihood at
// that participant's most probable parameters, less an equal share of what it costs not to know those beforehand.
func (p *MixedProblem) Scores(ctx context.Context) (scores []TrialScore, err error) {
	modes, err := p.modes(ctx)
	if err != nil {
		return nil, err
	}
	for i, mode := range modes {
		var own []TrialScore
		for j, b := range p.blocks[i] {
			values, _ := p.valuesAt(mode.Predictors[j])
			more, err := p.TrialScores(ctx, p.study, b, values)
			if err != nil {
				return nil, err
			}
			own = append(own, more...)
		}
		for _, score := range own {
			scores = append(scores, TrialScore{score.Trial, score.Loglik + (mode.Marginal-mode.Conditional)/float64(len(own))})
		}
	}
	return scores, nil
}
