package grid

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lashley/lashley/internal/num/simd"
	"github.com/lashley/lashley/internal/testkit"
)

func random(n int, chance *rand.Rand) []float64 {
	values := Floats(n)
	for i := range values {
		values[i] = chance.NormFloat64()
	}
	return values
}

func hasSameBits(a, b float64) bool { return math.Float64bits(a) == math.Float64bits(b) }

// onEveryPath holds what compute gives to the truth, and the paths to each other's bits.
func onEveryPath(t *testing.T, truth []float64, compute func(*Machine) []float64) {
	t.Helper()
	var scalar []float64
	for _, path := range simd.Available() {
		t.Setenv(simd.Variable, string(path))
		m, err := NewMachine()
		if err != nil {
			t.Fatal(err)
		}
		got := compute(m)
		if path == simd.Scalar {
			scalar = got
		}
		if !testkit.AllNear(got, truth, 1e-11) || !slices.EqualFunc(got, scalar, hasSameBits) {
			t.Fatalf("%s gives %v\nscalar: %v\ntruth: %v", path, got, scalar, truth)
		}
	}
	// The tiles of the widest path run here too, on any processor, and with their bounds checked.
	if got := compute(newMachine(scalarKernels, wide)); !slices.EqualFunc(got, scalar, hasSameBits) {
		t.Fatalf("wide tiles give %v\nscalar: %v", got, scalar)
	}
}

func directly(in []float64, shape []int, kernel Separable) []float64 {
	for d, taps := range kernel.Along {
		n, inner, out := shape[d], product(shape[d+1:]), make([]float64, len(in))
		for at := range out {
			i := at / inner % n
			for k, weight := range taps.Weights {
				if j := i - (k - taps.Left); taps.Ring || j >= 0 && j < n {
					out[at] += weight * in[at+((j+n)%n-i)*inner]
				}
			}
		}
		in = out
	}
	return in
}

func convolved(in []float64, shape []int, kernels []Separable, bias float64) []float64 {
	sum := slices.Repeat([]float64{bias}, len(in))
	for _, k := range kernels {
		for i, value := range directly(in, shape, k) {
			sum[i] += k.Amplitude * value
		}
	}
	return sum
}

func TestConvolutionOfAnyShape(t *testing.T) {
	chance := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		shape := make([]int, 1+chance.IntN(3))
		for d := range shape {
			shape[d] = 1 + chance.IntN([]int{150, 60, 11}[len(shape)-1])
		}
		in, bias := random(product(shape), chance), chance.NormFloat64()
		kernels := make([]Separable, chance.IntN(3))
		for k := range kernels {
			kernels[k].Amplitude = float64(chance.IntN(5) - 2)
			for _, n := range shape {
				left, right := chance.IntN(n), chance.IntN(n)
				kernels[k].Along = append(kernels[k].Along, Taps{random(left+1+right, chance), left, chance.IntN(2) == 0})
			}
		}
		onEveryPath(t, convolved(in, shape, kernels, bias), func(m *Machine) []float64 {
			out := Floats(len(in))
			c := m.Convolve(out, in, shape, kernels...)
			c.Run() // what a run leaves behind must not reach the next
			c.Bias = bias
			c.Run()
			return out
		})
	}
}

func TestEulerStepAndSum(t *testing.T) {
	chance := rand.New(rand.NewPCG(1, 2))
	for n := 1; n < 70; n++ {
		start, a, b, beta := random(n, chance), random(n, chance), random(n, chance), math.Exp(float64(n%8))
		truth := make([]float64, 2*n+1)
		for i, u := range start {
			truth[i] = u + 0.1*(-1+2*a[i]-3*b[i]-u)
			truth[n+i] = 1 / (1 + math.Exp(-beta*truth[i]))
			truth[2*n] += truth[n+i]
		}
		onEveryPath(t, truth, func(m *Machine) []float64 {
			u, out := Floats(n), Floats(n)
			copy(u, start)
			step := m.Relax(u, out, 0.1, beta, &Term{a, 2}, &Term{b, -3})
			step.Bias = -1
			step.Run()
			return append(slices.Concat(u, out), m.Sum(out))
		})
	}
}

func TestProduct(t *testing.T) {
	chance := rand.New(rand.NewPCG(1, 7))
	for n := 1; n < 40; n++ {
		a, b, truth := random(n, chance), random(n, chance), make([]float64, n)
		for i := range truth {
			truth[i] = a[i] * b[i]
		}
		onEveryPath(t, truth, func(m *Machine) []float64 {
			out := Floats(n)
			m.Product(out, a, b)()
			return out
		})
	}
}

func TestAddScaledStaysWithinItsSlice(t *testing.T) {
	chance := rand.New(rand.NewPCG(1, 3))
	for n := range 40 {
		start, x := random(n+9, chance), random(n, chance)
		truth := slices.Clone(start)
		for i := range n {
			truth[i] += 3 * x[i]
		}
		onEveryPath(t, truth, func(m *Machine) []float64 {
			sums := slices.Clone(start)
			m.AddScaled(sums[:n], 3, x)
			return sums
		})
	}
}

func TestSigmoidIsExactInItsTail(t *testing.T) {
	for u := -190.0; u < 40; u += 0.37 {
		if got, want := Sigmoid(u, 1), 1/(1+math.Exp(-u)); !testkit.Near(got/want, 1, 1e-15) {
			t.Errorf("at %v: %v, not %v", u, got, want)
		}
	}
}
