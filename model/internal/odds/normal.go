package odds

import (
	"math"
	"sync"

	"github.com/lashley/lashley/exact"
)

// Above returns the probability that a value is above a level after Gaussian noise.
func Above(value, level, sd float64) float64 {
	switch {
	case math.Abs(value-level) < edge*sd:
		piece, within := normal().find((value - level) / sd)
		return piece.below.at(within)
	case value > level:
		return 1
	}
	return 0
}

// cdf is rounded, since the last bits of math.Erfc differ between processors.
func cdf(z float64) float64 {
	tail := float64(float32(math.Erfc(math.Abs(z)/math.Sqrt2) / 2))
	if z > 0 {
		return 1 - tail
	}
	return tail
}

func pdf(z float64) float64 { return exact.Exp(-z*z/2) / (math.Sqrt2 * math.SqrtPi) }

// The table spans -edge to edge, in perUnit pieces to a standard deviation.
const (
	edge    = 7
	perUnit = 16
	pieces  = 2 * edge * perUnit
)

// A cubic has the coefficients of a polynomial on 0 to 1, the constant first.
type cubic [4]float64

func (c *cubic) at(x float64) float64 { return horner(x, c[3], c[2], c[1], c[0]) }

// horner is a x³ + b x² + c x + d.
func horner(x, a, b, c, d float64) float64 {
	return d + float64(x*(c+float64(x*(b+float64(x*a)))))
}

// hermite joins two values, with given slopes, over one piece.
func hermite(from, fromSlope, to, toSlope float64) cubic {
	a, b, rise := float64(fromSlope/perUnit), float64(toSlope/perUnit), to-from
	bend := a + b - rise - rise
	return cubic{from, a, rise - a - bend, bend}
}

// A table holds the normal distribution Φ, and the ratio φ/Φ.
type table [pieces]piece

type piece struct{ below, ratio cubic }

var normal = sync.OnceValue(func() *table {
	var t table
	for i := range t {
		a, b := float64(float64(i)/perUnit)-edge, float64(float64(i+1)/perUnit)-edge
		ra, rb := pdf(a)/cdf(a), pdf(b)/cdf(b)
		t[i].below = hermite(cdf(a), pdf(a), cdf(b), pdf(b))
		t[i].ratio = hermite(ra, -ra*(a+ra), rb, -rb*(b+rb))
	}
	return &t
})

// find returns the piece that holds a z between the edges, and how far within it z lies.
func (t *table) find(z float64) (_ *piece, within float64) {
	at := float64((z + edge) * perUnit)
	index := min(int(at), len(t)-1)
	return &t[index], at - float64(index)
}

// farMills is Φ(-z)/φ(z) for a z past the table, by Laplace's continued fraction.
func farMills(z float64) float64 {
	square := float64(z * z)
	return z * (square + 5) / (float64(square*(square+6)) + 3)
}
