package choice

import (
	"math"
	"slices"

	"github.com/lashley/lashley/exact"
	"github.com/lashley/lashley/model/internal/odds"
)

// The kinds of [Filter].
const (
	recurrent = "recurrent"
	argMax    = "argmax"
	softmax   = "softmax"
)

// A Filter is the competitive filter: a choice layer that copies the planning
// layer, and lets one unit win. Only units with a positive activation compete.
// Every noise in it is a multiple of Noise.
type Filter struct {
	Noise        float64 `json:"noise" default:"0.04" range:"0,100" help:"Standard deviation of the noise in each cycle (recurrent) or choice (argmax); the temperature of softmax."`
	Kind         string  `json:"filter" default:"recurrent" choices:"recurrent,argmax,softmax" help:"Competition in time, which gives latencies, or one of its two fast limits."`
	Interference float64 `json:"interference" default:"0" range:"0,100" unit:"times noise" only:"noise!=0" help:"Output interference: starting noise added for each position of output."`
	Floor        float64 `json:"floor" default:"0" range:"0,100" help:"A winner whose planning activation is below this is omitted."`
	FloorNoise   float64 `json:"floor_noise" default:"0" range:"0,100" unit:"times noise" only:"noise!=0" help:"Noise in that comparison."`

	SelfExcitation float64 `json:"self_excitation" default:"1.1" range:"0,2" only:"filter=recurrent" help:"Weight from a choice unit to itself."`
	Inhibition     float64 `json:"inhibition" default:"0.1" range:"0,2" only:"filter=recurrent" help:"Weight by which choice units inhibit each other."`
	Threshold      float64 `json:"threshold" default:"1" range:"0.001,1000" only:"filter=recurrent" help:"Activation at which a choice unit wins."`
	MaxCycles      int     `json:"max_cycles" default:"200" range:"1,10000" unit:"cycles" only:"filter=recurrent" help:"Deadline, at which the most active unit wins."`
	CycleTime      float64 `json:"cycle_time" default:"0.05" range:"0.0001,10" unit:"seconds" only:"filter=recurrent" help:"Duration of a cycle."`
}

func (f *Filter) choose(c *competition, tick func()) (won outcome) {
	if len(c.entrants) == 0 {
		return outcome{winner: None}
	}
	c.perturb(c.choice, f.startingNoise(c))
	switch f.Kind {
	case argMax:
		c.perturb(c.choice, f.Noise)
	case softmax: // the largest after Gumbel noise is a draw from the softmax
		for i := range c.choice {
			c.choice[i] -= float64(f.Noise * exact.Log(-exact.Log(c.stream.Float64())))
		}
	default:
		won.latency = float64(f.compete(c, tick)) * f.CycleTime
	}
	won.winner = c.leader()
	activation := c.plan[won.winner]
	if f.FloorNoise > 0 {
		activation += float64(f.Noise * f.FloorNoise * c.normals(1)[0])
	}
	won.omitted = activation < f.Floor
	return won
}

func (f *Filter) traits() traits {
	t := traits{noisePower: 1, isSolved: f.Kind == argMax || f.Kind == softmax && f.Interference == 0, usesStream: true, batchResponses: cachedResponses}
	if f.Kind == recurrent { // lanes idle while the slowest competitions end, so larger batches pay
		t.batchResponses *= 8
	}
	return t
}

func (f *Filter) probabilities(c *competition, activations, p []float64) {
	if f.Kind == softmax {
		odds.Softmax(activations, f.Noise, p)
		return
	}
	c.grid.Gaussian(activations, exact.Hypot(f.Noise, f.startingNoise(c)), p)
}

func (f *Filter) differentiate(c *competition, p, ofActivations, ofP []float64) {
	if f.Kind == softmax {
		odds.DifferentiateSoftmax(p, f.Noise, ofActivations, ofP)
		return
	}
	c.grid.Differentiate(len(p), ofActivations, ofP)
}

func (f *Filter) precision(c *competition) float64 {
	if f.Kind == softmax {
		return 1 / (gumbelSD * f.Noise)
	}
	return 1 / exact.Hypot(f.Noise, f.startingNoise(c))
}

func (f *Filter) omissions(activations, p []float64) {
	hasNoise := f.Noise*f.FloorNoise > 0
	for i, activation := range activations {
		p[i] = 0
		if hasNoise || activation < f.Floor {
			p[i] = f.omission(activation)
		}
	}
}

func (f *Filter) omission(activation float64) float64 {
	return odds.Above(f.Floor, activation, f.Noise*f.FloorNoise)
}

// startingNoise is the standard deviation of output interference.
func (f *Filter) startingNoise(c *competition) float64 {
	return f.Noise * f.Interference * float64(c.position+1)
}

// compete runs the choice layer until a unit reaches the threshold, and returns the cycles taken.
func (f *Filter) compete(c *competition, tick func()) int {
	x, total := c.choice, 0.0
	for i := range x {
		x[i] = rectify(x[i])
		total += x[i]
	}
	for cycle := 1; ; cycle++ {
		total = f.cycle(x, c.normals(len(x)), total)
		if total >= f.Threshold && slices.ContainsFunc(x, f.reached) || cycle == f.MaxCycles {
			return cycle
		}
		if tick != nil {
			tick()
		}
	}
}

func (f *Filter) reached(x float64) bool { return x >= f.Threshold }

// cycle updates all units at once from their total, and returns the new total:
//
//	x_i <- max(0, alpha x_i - beta sum_(j != i) x_j + noise)
//
// This is the update of Farrell and Lewandowsky (2004), as in Hurlstone and Hitch's code of 2018.
func (f *Filter) cycle(x, normals []float64, total float64) (next float64) {
	// The total includes the unit itself, so the gain gives that part back.
	gain, inhibition, noise := f.SelfExcitation+f.Inhibition, float64(f.Inhibition*total), f.Noise
	normals = normals[:len(x)]
	for i, before := range x {
		x[i] = rectify(float64(gain*before) + float64(noise*normals[i]) - inhibition)
		next += x[i]
	}
	return next
}

// rectify is max(0, x), without a branch that noise would make unpredictable.
func rectify(x float64) float64 {
	bits := math.Float64bits(x)
	return math.Float64frombits(bits &^ uint64(int64(bits)>>63))
}

// noiseGrowth is how much of a cycle's noise the recurrent filter gathers, measured as
// noise in the starting values. Differences between units grow by a gain g in
// each cycle, so the variances add up to 1/(g² - 1).
func (f *Filter) noiseGrowth() float64 {
	gain := f.SelfExcitation + f.Inhibition
	return 1 / math.Sqrt(max(float64(gain*gain)-1, 0.01))
}

// UseArgMax turns the recurrent filter into the arg-max filter that chooses most like it, and whose likelihood is exact.
func (f *Filter) UseArgMax() { f.Kind, f.Noise = argMax, f.Noise*f.noiseGrowth() }

// UseSoftmax is [Filter.UseArgMax] for the softmax.
func (f *Filter) UseSoftmax() { f.Kind, f.Noise = softmax, f.Noise*f.noiseGrowth()/gumbelSD }

// UseRecurrent turns a fast limit into the recurrent filter that chooses most like it, and gives latencies.
func (f *Filter) UseRecurrent() {
	if f.Kind == recurrent {
		return
	}
	scale := f.noiseGrowth()
	if f.Kind == softmax {
		scale /= gumbelSD
	}
	f.Kind = recurrent
	f.Noise = min(f.Noise/scale, 100)
	f.Interference = min(f.Interference*scale, 100)
	f.FloorNoise = min(f.FloorNoise*scale, 100)
}

// RemoveFloor leaves the filter without omissions of its own.
func (f *Filter) RemoveFloor() { f.Floor, f.FloorNoise = 0, 0 }
