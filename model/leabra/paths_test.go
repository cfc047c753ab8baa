package leabra

import (
	"math"
	"slices"
	"testing"

	"github.com/lashley/lashley"
	"github.com/lashley/lashley/internal/num/simd"
)

// randomCase draws sizes around the edges of vectors and blocks, and parameters from their whole ranges.
func randomCase(seed lashley.Seed) (Params, lashley.Space) {
	r := seed.Stream("case")
	sizes := []int{2, 3, 7, 8, 9, 15, 16, 17, 24, 31, 32, 33, 48, 63, 65, 100, 130}
	size := func() int { return sizes[r.IntN(len(sizes))] }
	pick := func(values ...float64) float64 { return values[r.IntN(len(values))] }
	p := DefaultParams()
	for i := range p.Layers {
		l := &p.Layers[i]
		if l.Units > 0 {
			l.Units = size()
			l.Winners = r.IntN(l.Units)
		}
		l.Inhibition, l.Placement = []string{"average", "basic", "pooled"}[r.IntN(3)], pick(0, 0.3, 0.6, 1)
		l.PoolGain = pick(0, 1.8, 20)
		l.Memory, l.Hebbian = pick(0, 0.5, 1), pick(0, 0.01, 1)
	}
	p.Gain, p.Smoothing, p.Leak = pick(1, 150, 2000), pick(0, 0.014, 0.1), pick(0, 0.1, 0.2)
	p.ExciteRate, p.ActivityRate, p.SendThreshold = pick(0.3, 0.7, 1), pick(0.3, 1), pick(0, 0.1)
	p.Noise, p.LearningRate, p.WeightSpread = pick(0, 0, 0.05, 10), pick(0.02, 1), pick(0, 0.3, 0.5)
	p.Contrast, p.PredictCycles, p.MinusCycles, p.ContextInPlus = 1+r.IntN(8), r.IntN(5), 1+r.IntN(12), r.IntN(2) == 0
	p.Rule = []string{"chl", "chl", "xcal"}[r.IntN(3)]
	return p, spaceOf(size()-1, size(), size()-1)
}

func TestEveryPathGivesTheSameBits(t *testing.T) {
	paths := simd.Available()
	t.Log(paths)
	for seed := range lashley.Seed(80) {
		params, space := randomCase(seed)
		var want []float64
		for _, path := range paths {
			t.Setenv(simd.Variable, string(path))
			n := build(t, params, space)
			babble(n, space, seed, 10)
			n.Silence(layerIndex(n, "hidden1"), []int{1})
			n.Scale(0, lashley.MaxScale)
			n.AddNoise(layerIndex(n, "hidden1-context"), 0.1)
			babble(n, space, seed, 5)
			got := everything(n)
			if path == simd.Scalar {
				want = got
			}
			if slices.ContainsFunc(got, func(x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) }) {
				t.Fatalf("case %d diverged on %s", seed, path)
			}
			if !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Float64bits(a) == math.Float64bits(b) }) {
				t.Fatalf("case %d: %s differs from scalar, with %+v", seed, path, params)
			}
		}
	}
}

func TestATrialAllocatesNothing(t *testing.T) {
	for _, path := range simd.Available() {
		t.Setenv(simd.Variable, string(path))
		params, space := DefaultParams(), spaceOf(19, 18, 19)
		params.Noise = 0.01
		n, percept := build(t, params, space), randomPercept(space, lashley.Seed(1).Stream(""))
		if allocations := testing.AllocsPerRun(20, func() {
			n.Act(percept)
			n.Conclude(lashley.Outcome{Action: 3, Learn: true})
		}); allocations > 0 {
			t.Errorf("%s: %v allocations", path, allocations)
		}
	}
}
