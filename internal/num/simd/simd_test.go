package simd

import (
	"slices"
	"strings"
	"testing"

	"github.com/lashley/lashley/internal/testkit"
)

func TestCurveIsExactForAQuartic(t *testing.T) {
	f := func(x float64) float64 { return 0.5 - 2*x + 3*x*x + x*x*x - 2.5*x*x*x*x }
	curve := NewCurve(func(x float64) float64 { return f(x / Pieces) })
	for i := range 1000 {
		x := float64(i) / 1000
		if got := float64(curve.PlusProduct(float32(x*Pieces), 0.5, 0.25)); !testkit.Near(got, f(x)+0.125, 1e-6) {
			t.Fatalf("at %v: %v, want %v", x, got, f(x))
		}
	}
}

func TestSetHoldsTheUnitsAboveAThreshold(t *testing.T) {
	values, want := make([]float32, 200), []int{0, 31, 32, 63, 64, 129}
	for _, unit := range want {
		values[unit] = 0.6
	}
	values[5] = 0.5
	set := NewSet(len(values))
	set.Above(values, 0.5)
	if got := slices.Collect(set.Members); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if set.End() != 130 || NewSet(0).End() != 0 {
		t.Errorf("the set ends at %d, and an empty one at %d", set.End(), NewSet(0).End())
	}
}

func TestChoose(t *testing.T) {
	paths := Available()
	t.Setenv(Variable, "")
	if got, _ := Choose(); got != paths[len(paths)-1] {
		t.Errorf("chose %s of %v", got, paths)
	}
	t.Setenv(Variable, "Scalar")
	if got, _ := Choose(); got != Scalar {
		t.Errorf("chose %s when told scalar", got)
	}
	t.Setenv(Variable, "mmx")
	if _, err := Choose(); err == nil || !strings.Contains(err.Error(), "mmx") {
		t.Errorf("an unknown path gave %v", err)
	}
}
