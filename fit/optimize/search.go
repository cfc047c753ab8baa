// Package optimize maximises a log likelihood over coordinates that each run from 0 to 1,
// by Newton steps within a trust region. It knows nothing of models, trials or files.
package optimize

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// An Objective is a log likelihood to be maximised.
type Objective interface {
	Value(ctx context.Context, point []float64) (float64, error)
	// Approximate gives the same terms at every point. They hold still the coordinates that along turns down.
	Approximate(ctx context.Context, point []float64, along func(coordinate int) bool) (Quadratic, error)
	// IsSmooth reports whether a coordinate is sure to have no steps or corners.
	IsSmooth(coordinate int) bool
	// Growth is the rate at which the log of a parameter rises along its coordinate, or 0 if the parameter itself rises evenly.
	Growth(coordinate int) float64
	// IsExact is false if the values are simulated.
	IsExact() bool
	// IsCostly is true if values take so long that few can be spent on jumps and roughness.
	IsCostly() bool
}

// An Optimum is where one search ended.
type Optimum struct {
	Point     []float64
	Value     float64
	Converged bool
}

// A Tolerance says which gains are not worth another step.
type Tolerance struct {
	// Promised is the least that a step must promise.
	Promised float64
	// Slow is the least that the last few steps must have gained together, as a share of the
	// value. Along a ridge that bends, each promises much more than it gains.
	Slow float64
	// Jump is the least jump, as a share of a costly value, that is worth a search along each coordinate.
	Jump float64
}

var (
	// Fine is for estimates that are reported.
	Fine = Tolerance{1e-4, 1e-6, 2e-4}
	// Coarse is for those that only predict. It leaves them within a sixth of a standard error.
	Coarse = Tolerance{1e-2, 2e-5, math.Inf(1)}
	// Rough is for those that only start another search, with more data.
	Rough = Tolerance{0.2, 3e-4, 2e-4}
)

const (
	// roughTolerance is the least gain that counts in a function that has steps or corners.
	roughTolerance = 0.05
	// shortStep is one over which a function without jumps keeps its shape.
	shortStep  = 0.02
	mostRounds = 20
	// mostSteps bounds a search, for each coordinate, and lastSteps is how many are judged for being slow.
	mostSteps, lastSteps = 20, 5
)

// Maximise searches from a point. Where the objective is not smooth, gradients cease to
// help: it then tries each coordinate a little higher and lower, and goes on from any better point.
func Maximise(ctx context.Context, f Objective, from []float64, tolerance Tolerance) (Optimum, error) {
	s := &search{objective: f, Tolerance: tolerance, stepsLeft: mostSteps * (4 + len(from))}
	for i := range from {
		s.growths = append(s.growths, f.Growth(i))
	}
	s.Point, s.Converged = from, len(from) == 0
	s.Value, s.err = f.Value(ctx, from)
	for round := 0; round < mostRounds && !s.Converged && s.stepsLeft > 0 && s.err == nil; round++ {
		before := s.Value
		isStationary := s.newtonSteps(ctx, func(int) bool { return true })
		if isStationary && f.IsExact() {
			s.Converged = !s.leaveSaddle(ctx)
			continue
		}
		if s.isRough() {
			s.newtonSteps(ctx, f.IsSmooth)
		}
		isWorthIt := !f.IsCostly() || s.jump > s.Jump*math.Abs(s.Value)
		if !f.IsExact() || s.jump > 0 && isWorthIt {
			beforeCompass := s.Value
			s.compassSearch(ctx)
			isWorthIt = !f.IsCostly() || s.Value-beforeCompass > s.Jump*math.Abs(s.Value)
		}
		// On a ridge the steps can shrink to nothing while there is more to gain, so a round that gained is followed by a fresh one.
		isSpent := s.Value-before < max(roughTolerance, s.Slow*math.Abs(s.Value))
		s.Converged = s.stepsLeft > 0 && (isSpent || s.jump > 0 && !isWorthIt)
	}
	return s.Optimum, s.err
}

type search struct {
	Optimum
	Tolerance
	objective Objective
	stepsLeft int
	// latest is the approximation at which the Newton steps last came to rest.
	latest  Quadratic
	growths growths
	// jump is the largest abrupt fall of the value that has been seen.
	jump float64
	err  error
}

func (s *search) isRough() bool {
	for i := range s.Point {
		if !s.objective.IsSmooth(i) {
			return true
		}
	}
	return false
}

// try moves to a point if that gains more than some amount, and returns the gain in either case.
func (s *search) try(ctx context.Context, there []float64, least float64) float64 {
	if s.err != nil || slices.Equal(there, s.Point) {
		return 0
	}
	var value float64
	value, s.err = s.objective.Value(ctx, there)
	if s.err != nil {
		return 0
	}
	gain := value - s.Value
	if gain > least {
		s.Point, s.Value = there, value
	}
	return gain
}

// approximate does nothing after an error.
func (s *search) approximate(ctx context.Context, point []float64, along func(int) bool) (q Quadratic) {
	if s.err == nil {
		q, s.err = s.objective.Approximate(ctx, point, along)
	}
	return q
}

// step moves along a step if that gains. It returns the gain, and the approximation at the step's end if it has made one.
// An exact value comes with its derivatives at little further cost, and they serve whether the step gains or not.
func (s *search) step(ctx context.Context, there []float64, along func(int) bool) (gain float64, q Quadratic) {
	if s.objective.IsExact() {
		q = s.approximate(ctx, there, along)
	}
	return s.try(ctx, there, 0), q
}

// newtonSteps moves along some coordinates, within a radius that follows the success
// of the steps. It reports whether it reached a point at which no step is worth taking.
func (s *search) newtonSteps(ctx context.Context, along func(coordinate int) bool) bool {
	radius, smallestRadius := 0.15, 1e-4
	if !s.objective.IsExact() {
		smallestRadius = 3e-3
	}
	var before, here Quadratic
	var from, values []float64
	for gain := math.Inf(1); s.stepsLeft > 0; s.stepsLeft-- {
		if here == nil {
			here = s.approximate(ctx, s.Point, along)
		}
		if s.err != nil {
			return false
		}
		values = append(values, s.Value)
		if s.isSlow(values) || here.gain(here.bestStep(s.growths.around(s.Point, 1))) < s.Promised {
			s.latest = here
			return true
		}
		if gain < s.largeGain(len(here)) {
			step, stretch := s.growths.between(from, s.Point)
			for i, term := range here {
				term.updateFrom(before[i], step, stretch)
			}
		}
		if s.trustLastStep(here, radius) {
			return true
		}
		before, from = here, s.Point
		for gain = 0; !(gain > 0); {
			step := before.bestStep(s.growths.around(from, radius))
			predicted, there := before.gain(step), s.growths.after(from, step)
			if radius < smallestRadius || s.err != nil || gain < 0 && predicted < s.Promised {
				return false
			}
			length := floats.Distance(from, there, math.Inf(1))
			gain, here = s.step(ctx, there, along)
			hasFallen := gain <= 0 && here != nil && s.err == nil
			isLastTry := length < shortStep && s.objective.IsCostly()
			switch {
			case hasFallen && isLastTry && predicted < lastSteps*s.Slow*math.Abs(s.Value):
				s.latest = before // what is left to gain is lost in the roughness of the value
				return true
			case hasFallen && s.hasJumped(from, there, here):
				if length < shortStep {
					s.jump = max(s.jump, -gain)
				}
				if isLastTry {
					return false
				}
			case hasFallen:
				// On a ridge that bends, a straight step falls off the side, and a second, shorter one climbs back.
				back := here.bestStep(s.growths.around(there, length/3))
				gain, here = s.step(ctx, s.growths.after(there, back), along)
			}
			switch {
			case !(gain > predicted/4):
				radius = length / 3
			case gain > predicted/2:
				radius = max(radius, 2*length)
			}
		}
	}
	return false
}

// largeGain is one after which the last curvature is out of date. Where values are costly, more is made of what has been learned.
func (s *search) largeGain(terms int) float64 {
	const share = 1e-3
	if s.objective.IsCostly() {
		return max(float64(terms), share*math.Abs(s.Value))
	}
	return float64(terms)
}

// trustLastStep takes a short step without seeing its end, if values are costly and all that is left to gain would count as slow. It reports whether it did.
func (s *search) trustLastStep(here Quadratic, radius float64) bool {
	slow := s.Slow * math.Abs(s.Value)
	if !s.objective.IsCostly() || s.jump > 0 || slow < Coarse.Promised { // in a small study, the last digits count
		return false
	}
	if here.gain(here.bestStep(s.growths.around(s.Point, 1))) > slow {
		return false
	}
	step := here.bestStep(s.growths.around(s.Point, min(radius, shortStep)))
	s.Point, s.Value, s.latest = s.growths.after(s.Point, step), s.Value+here.gain(step), here
	return true
}

// isSlow judges the last few steps, or fewer if they are costly.
func (s *search) isSlow(values []float64) bool {
	steps := lastSteps
	if s.objective.IsCostly() {
		steps = 2
	}
	return len(values) > steps && s.Value-values[len(values)-1-steps] < s.Slow*math.Abs(s.Value)*float64(steps)/lastSteps
}

// hasJumped is asked of a step that lost. If the value still rises at its end, it must have fallen abruptly on the way.
func (s *search) hasJumped(from, to []float64, atEnd Quadratic) bool {
	step, _ := s.growths.between(from, to)
	return atEnd.slope(step) > 0
}

// leaveSaddle tries a small step inwards from each bound at which the function is flat, and reports whether one gained.
// A parameter that counts only by its square, as a standard deviation does, has no gradient at 0, and would stay there.
func (s *search) leaveSaddle(ctx context.Context) (hasLeft bool) {
	const nudge, leastGain = 1e-4, 1e-8
	for i, curvature := range s.latest.Diagonal(len(s.Point)) {
		isOnBound := s.Point[i] == 0 || s.Point[i] == 1
		if !isOnBound || curvature > flat || s.objective.IsSmooth(i) {
			continue
		}
		there := slices.Clone(s.Point)
		there[i] = min(max(there[i], nudge), 1-nudge)
		gain := s.try(ctx, there, leastGain)
		hasLeft = hasLeft || gain > leastGain
	}
	return hasLeft
}

// compassSearch looks for a better point along each coordinate that may be rough.
func (s *search) compassSearch(ctx context.Context) {
	sizes := []float64{0.05, 0.01}
	if s.objective.IsCostly() {
		sizes = sizes[1:]
	}
	for _, size := range sizes {
		for i := range s.Point {
			if s.objective.IsSmooth(i) {
				continue
			}
			for _, move := range []float64{size, -size} {
				for gain := math.Inf(1); gain > roughTolerance; {
					there := slices.Clone(s.Point)
					there[i] = withinBounds(there[i] + move)
					gain = s.try(ctx, there, roughTolerance)
				}
			}
		}
	}
}
