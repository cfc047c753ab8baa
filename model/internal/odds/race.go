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
		far, speed, all := sharpness/root, sharpness*root/top, 1.0
		for i, drift := range drifts {
			short := far - float64(drift*speed)
			if short >= edge {
				continue
			}
			// 1 - F = Φ(short) - φ(short) mills(far + drift × speed)
			below, ratio := table.at(max(short, -edge))
			kept := max(1-float64(ratio*table.mills(far+float64(drift*speed))), 1e-12)
			all *= below * kept
			inverse := 1 / kept
			g.hazards[i*len(g.all)+k], g.declines[i*len(g.all)+k] = far*ratio*inverse, inverse-1
		}
		g.all[k], root = all, root*growth
	}
	g.integrate(p[:len(drifts)])
}
