package simd

import (
	"math"
	"math/big"
	"testing"

	"github.com/lashley/lashley"
)

func TestAddProductRoundsOnce(t *testing.T) {
	r, roundedTwice := lashley.Seed(1).Stream("fused"), 0
	sign := func() float64 { return float64(2*r.IntN(2) - 1) }
	for i := range 20000 {
		// The product is a hair from half the sum's last place, where rounding twice goes wrong.
		exponent := []int{0, 30, -130}[i%3]
		sum := float32(math.Ldexp(sign()*(1+r.Float64()), exponent))
		hair := math.Ldexp(float64(r.IntN(4)), -23)
		a, b := float32(math.Ldexp(sign()*(1+hair), -24)), float32(math.Ldexp(1-hair, max(exponent, -126)+1))/2
		if i%2 == 0 {
			a, b = r.Float32(), float32(math.Ldexp(r.Float64(), exponent))
		}
		precise := big.NewFloat(float64(a) * float64(b)).SetPrec(500)
		want, _ := precise.Add(precise, big.NewFloat(float64(sum))).Float32()
		sums := []float32{sum}
		if AddScaled(sums, a, []float32{b}); AddProduct(sum, a, b) != want || sums[0] != want {
			t.Fatalf("%x + %x * %x: got %x and %x, want %x", sum, a, b, AddProduct(sum, a, b), sums[0], want)
		}
		if float32(float64(a)*float64(b)+float64(sum)) != want {
			roundedTwice++
		}
	}
	if roundedTwice < 100 {
		t.Errorf("only %d cases were hard", roundedTwice)
	}
}
