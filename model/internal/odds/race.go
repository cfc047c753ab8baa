package odds

import (
	"math"

	"github.com/lashley/lashley/model/internal/buffer"
)

// Race is for the first of independent diffusions to reach a boundary. Drifts are
// positive. With Wald densities f and distributions F,
//
//	p_i = ∫ f_i(t) Π_(j≠i) (1 - F_j(t)) dt
func (g *Grid) Race(drifts []float64, boundary, noise float64, p []float64) {
	top := largest(drifts)
	// In log time from the leader's mean, s, its distance past the boundary is
	// 2 sharpness sinh(s/2) standard deviations.
	sharpness := math.Sqrt(top*boundary) / noise
	if sharpness > 1e9 || len(drifts) == 1 {
		noiseless(drifts, top, p)
		g.isFlat = true
		return
	}
	step := 0.5 / math.Sqrt(float64(sharpness*sharpness)+2)
	if len(drifts) > crowd {
		step /= 2
	}
	// A coarse grid also stops short on the side where the leader is late, since no other contender is likely to win there.
	const coarseReach = 3.75
	late := reach
	if g.IsCoarse {
		step, late = step*coarseStep, coarseReach
	}
	half := int(2*math.Asinh(reach/2/sharpness)/step) + 1
	points := (half + int(2*math.Asinh(late/2/sharpness)/step) + 2) / 2 * 2
	g.reset(len(drifts), points)
	g.race = buffer.Zeroed(g.race, len(g.hazards))
	clear(g.hazards)
	clear(g.all)
	g.declines, g.factor = g.race, 2*boundary/(noise*noise)
	table, growth := normal(), math.Exp(step/2)
	root := math.Exp((0.5 - float64(half)) * step / 2) // of time over the leader's mean
	for k := range points {
		far, speed := sharpness/root, sharpness*root/top
		g.all[k] = table.racePoint(drifts, far, speed, g.hazards[k:], g.declines[k:], len(g.all))
		root *= growth
	}
	g.integrate(p[:len(drifts)])
}

// racePoint returns the probability that no diffusion has finished by some time. It writes each one's
// hazard and decline then, a stride apart. In standard deviations, the boundary is far, and each has come drift × speed.
func (t *table) racePoint(drifts []float64, far, speed float64, hazards, declines []float64, stride int) (all float64) {
	const leastKept = 1e-12
	all = 1
	for i, drift := range drifts {
		gone := float64(drift * speed)
		short := far - gone
		if short >= edge {
			continue
		}
		if short < -edge { // max would take longer, for its care for NaN
			short = -edge
		}
		// 1 - F = Φ(short) - φ(short) Φ(-beyond)/φ(beyond)
		piece, within := t.find(short)
		below, ratio := piece.below.at(within), piece.ratio.at(within)
		var kept float64
		beyond := far + gone
		if beyond < edge {
			piece, within = t.find(-beyond)
			kept = 1 - ratio/piece.ratio.at(within)
		} else {
			kept = 1 - float64(ratio*farMills(beyond))
		}
		if kept < leastKept {
			kept = leastKept
		}
		all *= below * kept
		inverse := 1 / kept
		hazards[i*stride], declines[i*stride] = far*ratio*inverse, inverse-1
	}
	return all
}
