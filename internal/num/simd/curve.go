package simd

// A Curve has so few pieces that a kernel looks them up within a register,
// which is many times faster than gathering from a table in memory.
const (
	Pieces = 8
	Degree = 4
)

// A Curve is a smooth function on 0..Pieces, as a polynomial in each piece of length 1.
// Element [n][i] is the coefficient of (x - i)^n in piece i.
type Curve [Degree + 1][widest]float32

// NewCurve interpolates f at the Chebyshev-Lobatto points of each piece. These
// include its ends, so the pieces meet.
func NewCurve(f func(x float64) float64) *Curve {
	const inner = 0.14644660940672624 // (1 - cos(pi/4)) / 2
	points := [Degree + 1]float64{0, inner, 0.5, 1 - inner, 1}
	c := new(Curve)
	for piece := range Pieces {
		// Newton's divided differences, then multiplied out into powers.
		var a [Degree + 1]float64
		for i, t := range points {
			a[i] = f(float64(piece) + t)
		}
		for n := 1; n <= Degree; n++ {
			for i := Degree; i >= n; i-- {
				a[i] = (a[i] - a[i-1]) / (points[i] - points[i-n])
			}
		}
		for n := Degree - 1; n >= 0; n-- {
			for i := n; i < Degree; i++ {
				a[i] -= float64(points[n] * a[i+1])
			}
		}
		for n := range a {
			c[n][piece] = float32(a[n])
		}
	}
	return c
}

// PlusProduct returns the curve's value at x, plus a*b. The x must be at least 0 and less than Pieces.
// It uses Horner's rule. The product joins the constant term, and so adds no step to that chain.
func (c *Curve) PlusProduct(x, a, b float32) float32 {
	piece := int32(x) & (Pieces - 1)
	t, sum := x-float32(piece), c[Degree][piece]
	for n := Degree - 1; n > 0; n-- {
		sum = AddProduct(c[n][piece], sum, t)
	}
	constant := AddProduct(c[0][piece], a, b)
	return AddProduct(constant, sum, t)
}
