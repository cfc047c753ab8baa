package odds

import "github.com/lashley/lashley/internal/num/simd"

// kernels is the inner loops, on one path. The scalar ones define the results.
type kernels struct{ interpolate, integrate, gain, differentiate func([]*Grid) }

func chooseKernels() *kernels {
	return new(simd.KernelsOr(vectorKernels, kernels{interpolate, integrate, gain, differentiate}))
}

// interpolate reads all and the hazards from the table of the normal distribution.
func interpolate(grids []*Grid) {
	g := grids[0]
	points, row := len(g.all), g.rowBytes/8
	for k := range g.all {
		all := 1.0
		for i, x := range g.withins {
			c := g.coefficients[g.firsts[i]/2+k:]
			below := cubic{c[3*row], c[2*row], c[row], c[0]}
			ratio := cubic{c[7*row], c[6*row], c[5*row], c[4*row]}
			all *= below.at(x)
			g.hazards[i*points+k] = ratio.at(x)
		}
		g.all[k] = all
	}
}

// integrate leaves the parts of each ∫ all × hazard_i.
func integrate(grids []*Grid) {
	g := grids[0]
	g.multiplyRows(g.hazards, g.all)
}

// gain works out the density, and leaves the parts of each ∫ density × decline_i.
func gain(grids []*Grid) {
	g := grids[0]
	for k, all := range g.all {
		var sum float64
		for at := k; at < len(g.hazards); at += len(g.all) {
			sum += g.hazards[at]
		}
		g.density[k] = sum * all
	}
	g.multiplyRows(g.declines, g.density)
}

func (g *Grid) multiplyRows(rows, weights []float64) {
	clear(g.parts)
	for i := range g.contenderWords / 2 {
		parts := g.parts[i*block:][:block]
		for k, x := range rows[i*len(weights):][:len(weights)] {
			parts[k%block] += float64(x * weights[k])
		}
	}
}

// differentiate writes ofP. Its sums over the points come in four parts, so that none waits long for another.
func differentiate(grids []*Grid) {
	g := grids[0]
	points, along := len(g.all), g.parameterWords/2
	for parameter := range along {
		for k, all := range g.all {
			var fall float64
			for j := range g.gains {
				fall += float64(g.declines[j*points+k] * g.ofValues[j*along+parameter])
			}
			g.falls[k] = fall * all
		}
		for i, gain := range g.gains {
			var losses [4]float64
			for k, hazard := range g.hazards[i*points:][:points] {
				losses[k%4] += float64(hazard * g.falls[k])
			}
			loss := (losses[0] + losses[1]) + (losses[2] + losses[3])
			g.ofP[i*along+parameter] = (float64(gain*g.ofValues[i*along+parameter]) - loss) * g.scale
		}
	}
}
