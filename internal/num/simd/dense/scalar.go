package dense

import (
	"math"
	"slices"

	"github.com/lashley/lashley/internal/num/simd"
)

var scalarKernels = kernels{
	each(multiply), each(multiplyRows), each(gather), each(correlate), each(scatter), each(transpose),
	each(recur), each(unwind),
	each(softmax), each(squash), each(slope),
	each(sumSquares), each(descend), each(adam),
}

func each(kernel func(*call)) func([]*call) {
	return func(calls []*call) {
		for _, c := range calls {
			kernel(c)
		}
	}
}

const (
	// expLimit bounds the argument of exp, so that no result is denormal.
	expLimit = 30
	// Adding rounder leaves a whole number, plus the exponent's bias, in a float's lowest bits.
	rounder = 0x1.8p23 + 127
	// leastSquare stands for Adam's epsilon, squared.
	leastSquare = 1e-16
)

func within(x, bound float32) float32 { return min(max(x, -bound), bound) }

// exp splits x into k ln 2 + r, and takes the Taylor series of r.
func exp(x float32) float32 {
	x = within(x, expLimit)
	rounded := simd.AddProduct(rounder, x, math.Log2E)
	r := simd.AddProduct(x, rounded-rounder, -math.Ln2)
	sum := float32(1.0 / 720)
	for _, coefficient := range [...]float32{1.0 / 120, 1.0 / 24, 1.0 / 6, 0.5, 1, 1} {
		sum = simd.AddProduct(coefficient, sum, r)
	}
	return float32(sum * math.Float32frombits(math.Float32bits(rounded)<<23))
}

func transpose(c *call) {
	for j := range c.rows {
		for i := range c.terms {
			row(c.out, j, c.outStride)[i] = row(c.a, i, c.aStride)[j]
		}
	}
}

// row returns the t'th row of an array, given its stride in bytes.
func row(values []float32, t, stride int) []float32 { return values[t*stride/4:] }

// multiplyRow sums even and odd terms apart, which halves a vector unit's wait for each sum.
func (c *call) multiplyRow(out, start, x []float32) {
	for first := 0; first < c.size; first += 16 {
		sums := [2][16]float32{[16]float32(start[first:])}
		for i, factor := range x[:c.terms] {
			simd.AddScaled(sums[i%2][:], factor, c.b[i*c.size+first:])
		}
		for j := range sums[0] {
			out[first+j] = sums[0][j] + sums[1][j]
		}
	}
}

func multiply(c *call) { c.multiplyRow(c.out, c.c, c.a) }

func multiplyRows(c *call) {
	for t := range c.rows {
		out, x := c.out[t*c.size:][:c.size], row(c.a, t, c.aStride)
		if !c.inOrder {
			c.multiplyRow(out, c.c, x)
			continue
		}
		copy(out, c.c)
		for i, factor := range x[:c.terms] {
			simd.AddScaled(out, factor, c.b[i*c.size:])
		}
	}
}

func recur(c *call) {
	earlier, net := c.a, c.c
	for t := range c.rows {
		y := c.out[t*c.size:]
		c.multiplyRow(net, y, earlier)
		c.squashRow(y, net)
		earlier = y
	}
}

func unwind(c *call) {
	for t := c.rows - 1; t >= 0; t-- {
		delta := c.out[t*c.size:]
		c.multiplyRow(delta, delta, delta[c.size:])
		c.slopeRow(delta, delta, c.c[t*c.size:])
	}
}

func correlate(c *call) {
	clear(c.out)
	for i := range c.rows {
		for t := range c.terms {
			simd.AddScaled(c.out[i*c.size:][:c.size], c.a[t*c.aStride/4+i], c.b[t*c.size:])
		}
	}
}

func gather(c *call) {
	for t, set := range c.members {
		out := c.out[t*c.size:][:c.size]
		clear(set)
		clear(out)
		for i, x := range row(c.a, t, c.aStride)[:c.terms] {
			if x*x > 0 {
				set.Add(i)
				simd.AddScaled(out, x, c.b[i*c.size:])
			}
		}
	}
}

func scatter(c *call) {
	for t, set := range c.members {
		for i := range set.Members {
			simd.AddScaled(c.b[i*c.size:][:c.size], row(c.a, t, c.aStride)[i], c.c[t*c.size:])
		}
	}
}

func softmax(c *call) {
	for t := range c.rows {
		out, net := c.out[t*c.size:][:c.size], c.a[t*c.size:][:c.size]
		for j, x := range net {
			out[j] = min(x, c.c[j])
		}
		var sum simd.Sum
		most := slices.Max(out)
		for j, x := range out {
			out[j] = exp(x - most)
			sum[j%len(sum)] += out[j]
		}
		total := sum.Total()
		for j := range out {
			out[j] /= total
		}
	}
}

func squash(c *call) { c.squashRow(c.out, c.a) }

func (c *call) squashRow(out, net []float32) {
	low, high := c.sigmoid.Low, c.sigmoid.High
	for j, x := range net[:c.size] {
		out[j] = low + (high-low)/(1+exp(float32(x*(low-high))))
	}
}

func slope(c *call) { c.slopeRow(c.out, c.a, c.b) }

func (c *call) slopeRow(out, gradient, outputs []float32) {
	for j, y := range outputs[:c.size] {
		steepness := float32((y - c.sigmoid.Low) * (c.sigmoid.High - y))
		out[j] = simd.Flush(within(float32(gradient[j]*steepness), Bound))
	}
}

// sumSquares starts from a sum that is not denormal, and so is never slow.
func sumSquares(c *call) {
	for j := range c.partial {
		c.partial[j] = leastSquare
	}
	for j, x := range c.a {
		c.partial[j%len(c.partial)] = simd.AddProduct(c.partial[j%len(c.partial)], x, x)
	}
}

func descend(c *call) {
	u := c.update
	for j, g := range c.a {
		c.out[j] = within(float32(u.Keep*c.out[j])-float32(u.Rate*float32(u.Gain*g)), Bound)
	}
}

// sqrt is correctly rounded, as a vector unit's is.
func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

func adam(c *call) {
	u, a, mean, square := c.update, c.averaging, c.b, c.c
	for j, g := range c.a {
		scaled := float32(a.squareGain * g)
		square[j] = simd.AddProduct(simd.AddProduct(a.least, scaled, scaled), a.squareKeep, square[j])
		gained := simd.AddProduct(simd.Flusher, a.meanGain, g)
		mean[j] = simd.AddProduct(gained, a.meanKeep, mean[j]) - simd.Flusher
		c.out[j] = within(simd.AddProduct(float32(u.Keep*c.out[j]), -u.Rate, mean[j]/sqrt(square[j])), Bound)
	}
}
