package choice

import (
	"math"

	"github.com/lashley/lashley/exact"
)

// A Race chooses by independent diffusions, whose drifts are the planning
// activations. The first to reach a boundary wins. Only units with a positive activation compete.
type Race struct {
	Noise    float64 `json:"noise" default:"1" range:"0,100" help:"Standard deviation of each diffusion in a step of time."`
	Boundary float64 `json:"boundary" default:"200" range:"1,100000" help:"Where a diffusion finishes."`
	StepTime float64 `json:"step_time" default:"0.003" range:"0.000001,1" unit:"seconds" help:"Duration of a step of time."`
}

// leastDrift keeps every finishing time finite.
const leastDrift = 1e-9

// FinishingTime draws a finishing time from the Wald distribution, by the method of
// Michael, Schucany and Haas (1976).
func (r *Race) FinishingTime(drift float64, stream *exact.Stream) float64 {
	drift = max(drift, leastDrift)
	mean, z := r.Boundary/drift, r.Noise*stream.Normal()
	w := z * z / (2 * r.Boundary * drift)
	ratio := 1 + w + math.Sqrt(w*(w+2))
	if stream.Float64()*(1+ratio) < ratio {
		return mean / ratio
	}
	return mean * ratio
}

// choose leaves in the choice layer each unit's mean speed.
func (r *Race) choose(c *competition, _ func()) outcome {
	if len(c.entrants) == 0 {
		return outcome{winner: None}
	}
	soonest := math.Inf(1)
	for i, drift := range c.choice {
		time := r.FinishingTime(drift, &c.stream)
		c.choice[i], soonest = r.Boundary/time, min(soonest, time)
	}
	return outcome{winner: c.leader(), latency: soonest * r.StepTime}
}

func (*Race) traits() traits {
	return traits{noisePower: 2, isSolved: true, usesStream: true, batchResponses: cachedResponses}
}

func (r *Race) probabilities(c *competition, drifts, p []float64) {
	for i := range drifts {
		drifts[i] = max(drifts[i], leastDrift)
	}
	c.grid.Race(drifts, r.Boundary, r.Noise, p)
}

func (*Race) differentiate(c *competition, p, ofDrifts, ofP []float64) {
	c.grid.Differentiate(len(p), ofDrifts, ofP)
}

func (r *Race) precision(*competition) float64 { return r.Boundary / (r.Noise * r.Noise) }

func (*Race) omissions(_, p []float64) { clear(p) }

func (r *Race) chooseMany(c *competition, into column) { c.repeat(r, into) }
