package odds

import (
	"gonum.org/v1/gonum/floats"

	"github.com/lashley/lashley/internal/num/simd"
)

// kernels is the inner loops, on one path. The scalar ones define the results.
type kernels struct{ interpolate, integrate, gain, differentiate func([]*Grid) }

func chooseKernels() *kernels {
	path, _ := simd.Choose() // building the network has reported any error
	return new(simd.KernelsOf(path, vectorKernels, kernels{interpolate, integrate, gain, differentiate}))
}

// interpolate reads all and the hazards from the table of the normal distribution.
func interpolate(grids []*Grid) {
	g := grids[0]
	all, points := g.all, len(g.all)
	for k := range all {
		all[k] = 1
	}
	for i, x := range g.withins {
		row := func(r int) []float64 { return g.coefficients[g.firsts[i]/2+r*g.rowBytes/8:][:points] }
		a, b, c, d := row(0), row(1), row(2), row(3)
		for k := range all {
			all[k] *= horner(x, a[k], b[k], c[k], d[k])
		}
		a, b, c, d = row(4), row(5), row(6), row(7)
		hazards := g.hazards[i*points:][:points]
		for k := range hazards {
			hazards[k] = horner(x, a[k], b[k], c[k], d[k])
		}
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
		falls := g.falls[:points]
		clear(falls)
		for j := range g.gains {
			ofValue := g.ofValues[j*along+parameter]
			for k, decline := range g.declines[j*points:][:points] {
				falls[k] += float64(decline * ofValue)
			}
		}
		floats.Mul(falls, g.all)
		for i, gain := range g.gains {
			var a, b, c, d float64
			for k := 0; k < points; k += 4 {
				h, f := (*[4]float64)(g.hazards[i*points+k:]), (*[4]float64)(falls[k:])
				a, b = a+float64(h[0]*f[0]), b+float64(h[1]*f[1])
				c, d = c+float64(h[2]*f[2]), d+float64(h[3]*f[3])
			}
			loss := (a + b) + (c + d)
			g.ofP[i*along+parameter] = (float64(gain*g.ofValues[i*along+parameter]) - loss) * g.scale
		}
	}
}
