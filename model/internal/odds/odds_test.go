package odds

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/integrate/quad"

	"github.com/lashley/lashley/internal/num/simd"
	"github.com/lashley/lashley/internal/testkit"
)

// winning integrates one contender's density times the others' chances of losing to it.
func winning(n, i int, from, to float64, density, beaten func(j int, x float64) float64) float64 {
	return quad.Fixed(func(x float64) float64 {
		y := density(i, x)
		for j := range n {
			if j != i {
				y *= beaten(j, x)
			}
		}
		return y
	}, from, to, 600, nil, 0)
}

func contenders(rng *rand.Rand) []float64 {
	values := make([]float64, []int{2, 3, 6, 9, 12, 20}[rng.IntN(6)])
	for i := range values {
		values[i] = 0.05 + rng.Float64()
	}
	return values
}

func TestGaussianMatchesQuadrature(t *testing.T) {
	var g Grid
	rng := rand.New(rand.NewPCG(1, 1))
	for range 20 {
		values, sd := contenders(rng), math.Exp(5*rng.Float64()-4)
		p := make([]float64, len(values))
		g.Gaussian(values, sd, p)
		for i := range values {
			want := winning(len(values), i, values[i]-9*sd, values[i]+9*sd,
				func(j int, x float64) float64 { return pdf((x-values[j])/sd) / sd },
				func(j int, x float64) float64 { return exactCDF((x - values[j]) / sd) })
			if !testkit.Near(p[i], want, 2e-6) {
				t.Fatalf("%v with sd %g: %d wins with %g, want %g", values, sd, i, p[i], want)
			}
		}
	}
}

func TestRaceMatchesQuadrature(t *testing.T) {
	var g Grid
	rng := rand.New(rand.NewPCG(1, 2))
	const boundary = 200
	for range 20 {
		drifts, noise := contenders(rng), math.Exp(4.5*rng.Float64())
		p := make([]float64, len(drifts))
		g.Race(drifts, boundary, noise, p)
		for i := range drifts {
			want := winning(len(drifts), i, -5, 13, func(j int, s float64) float64 {
				spread := noise * math.Exp(s/2)
				return boundary / spread * pdf((drifts[j]*math.Exp(s)-boundary)/spread)
			}, func(j int, s float64) float64 {
				spread, gone := noise*math.Exp(s/2), drifts[j]*math.Exp(s)
				return exactCDF((boundary-gone)/spread) - math.Exp(2*drifts[j]*boundary/noise/noise)*exactCDF(-(gone+boundary)/spread)
			})
			if !testkit.Near(p[i], want, 5e-6) {
				t.Fatalf("%v with noise %g: %d wins with %g, want %g", drifts, noise, i, p[i], want)
			}
		}
	}
}

func TestWithoutNoiseTheLeadersShare(t *testing.T) {
	var g Grid
	values := []float64{0.5, 0.2, 0.5}
	for name, compete := range map[string]func(noise float64, p []float64){
		"softmax":  func(noise float64, p []float64) { Softmax(values, noise, p) },
		"gaussian": func(noise float64, p []float64) { g.Gaussian(values, noise, p) },
		"race":     func(noise float64, p []float64) { g.Race(values, 200, noise, p) },
	} {
		for _, noise := range []float64{0, 1e-300, 1e-6} {
			var p [3]float64
			compete(noise, p[:])
			if !testkit.AllNear(p[:], []float64{0.5, 0, 0.5}, 1e-13) {
				t.Errorf("%s with noise %g gives %v", name, noise, p)
			}
		}
	}
}

func exactCDF(z float64) float64 { return math.Erfc(-z/math.Sqrt2) / 2 }

func TestACoarseGridIsNearAFineOne(t *testing.T) {
	fine, coarse := Grid{}, Grid{IsCoarse: true}
	rng := rand.New(rand.NewPCG(1, 3))
	for range 200 {
		values, noise := contenders(rng), math.Exp(5*rng.Float64()-4)
		want, got := make([]float64, len(values)), make([]float64, len(values))
		compare := func(name string) {
			for i := range want {
				testkit.ExpectNear(t, name, got[i], want[i], 1e-3)
			}
		}
		fine.Gaussian(values, noise, want)
		coarse.Gaussian(values, noise, got)
		compare("Gaussian")
		fine.Race(values, 200, 30*noise, want)
		coarse.Race(values, 200, 30*noise, got)
		compare("Race")
	}
}

// integrals has both, for a noise that leaves several contenders a chance.
var integrals = map[string]func(g *Grid, values, p []float64){
	"Gaussian": func(g *Grid, values, p []float64) { g.Gaussian(values, 0.2, p) },
	"Race":     func(g *Grid, values, p []float64) { g.Race(values, 200, 3, p) },
}

func randomDerivatives(rng *rand.Rand, size int) []float64 {
	derivatives := make([]float64, size, size+Spare)
	for i := range derivatives {
		derivatives[i] = rng.NormFloat64()
	}
	return derivatives
}

func TestDerivativesAreThoseOfCentralDifferences(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 4))
	for name, integral := range integrals {
		var g Grid
		for along := 1; along < 20; along++ { // which fill from a part of one vector to several
			values := contenders(rng)
			n := len(values)
			ofValues, ofP := randomDerivatives(rng, n*along), randomDerivatives(rng, n*along)
			integral(&g, values, make([]float64, n))
			g.Differentiate(n, ofValues, ofP)
			for k := range along {
				const step = 1e-4
				after := func(distance float64) []float64 {
					moved, p := slices.Clone(values), make([]float64, n)
					for i := range moved {
						moved[i] += distance * ofValues[i*along+k]
					}
					integral(&g, moved, p)
					return p
				}
				above, below := after(step), after(-step)
				for i := range n {
					testkit.ExpectNear(t, name, ofP[i*along+k], (above[i]-below[i])/(2*step), 1e-3)
				}
			}
		}
	}
}

func TestAllPathsGiveTheSameBits(t *testing.T) {
	for name, integral := range integrals {
		var want []float64
		for _, path := range simd.Available() {
			t.Setenv(simd.Variable, string(path))
			var g Grid
			var got []float64
			rng := rand.New(rand.NewPCG(1, 5))
			for along := 1; along < 40; along++ {
				values := contenders(rng)
				values[0] /= 1 + 30*rng.Float64()
				values[1] *= 1 + 3*rng.Float64() // which may put others beyond the table
				n := len(values)
				p, ofP := make([]float64, n), randomDerivatives(rng, n*along)
				g.IsCoarse = rng.IntN(2) == 0
				integral(&g, values, p)
				g.Differentiate(n, randomDerivatives(rng, n*along), ofP)
				got = slices.Concat(got, p, ofP)
			}
			if path == simd.Scalar {
				want = got
			} else if !slices.Equal(got, want) {
				t.Errorf("%s: %s differs from the scalar path", name, path)
			}
		}
	}
}
