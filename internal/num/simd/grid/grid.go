// Package grid has the vector routines of neural fields, in float64: weighted
// sums, products, Euler steps with a sigmoid, and separable convolution. Each gives the
// same bits on every path, provided that its inputs are finite.
//
// A routine is bound to its arrays once, and then run at each time step. An
// array must come from [Floats], or be a part of one: the routines read up to 15
// numbers past the end of an input, and overwrite as many past that of an output.
package grid

import (
	"math"

	"github.com/lashley/lashley/internal/num/simd"
)

//go:generate go run ./internal/vectorise

// block is how many numbers the kernels take at a time, at most.
const block = 16

// Floats returns n zeros, with padding after them.
func Floats(n int) []float64 { return make([]float64, n, n+block) }

// padded checks the bounds, which the assembly does not.
func padded(values []float64, n int) []float64 { return values[:n+block-1] }

// kernels is the inner loops, on one path. The scalar ones define the results;
// internal/vectorise repeats their arithmetic on vectors.
type kernels struct {
	mix, relax func([]*Mix)
	total      func([]*totalling)
	multiply   func([]*tile)
	butterfly  func([]*butterfly)
	transpose  func([]*transposition)
	times      func([]*factors)
	filter     func([]*frequency)
}

// A Machine runs the routines on one path. One goroutine may use it at a time.
type Machine struct {
	kernels
	totalling
	totallings []*totalling // holds only &totalling, as kernels take a slice
	adding     *Mix
	registers
}

// registers describes a path's vector registers, by which a convolution is cut into tiles. That has no effect on the results.
type registers struct{ lanes, count int }

var narrow, wide = registers{block / 4, 16}, registers{block / 2, 32}

// NewMachine returns a machine on the path that [simd.Choose] gives.
func NewMachine() (*Machine, error) {
	path, err := simd.Choose()
	if err != nil {
		return nil, err
	}
	r := narrow
	if path == simd.AVX512 {
		r = wide
	}
	return newMachine(simd.KernelsOf(path, vectorKernels, scalarKernels), r), nil
}

func newMachine(k kernels, r registers) *Machine {
	m := &Machine{kernels: k, registers: r}
	m.totallings = []*totalling{&m.totalling}
	m.adding = m.Mix(Floats(0), &Term{Floats(0), 1}, &Term{Floats(0), 0})
	return m
}

type totalling struct {
	values  []float64
	words   int // kernels count in 32-bit words
	partial [block]float64
}

// Sum adds up any slice, in an order that is the same on every path.
func (m *Machine) Sum(values []float64) (sum float64) {
	whole := len(values) / block * block
	if whole > 0 {
		m.values, m.words = values[:whole], 2*whole
		m.total(m.totallings)
		for i := range block / 4 {
			sum += (m.partial[i] + m.partial[i+4]) + (m.partial[i+8] + m.partial[i+12])
		}
	}
	for _, value := range values[whole:] {
		sum += value
	}
	return sum
}

// AddScaled adds factor * x to sums, which may be any slices.
func (m *Machine) AddScaled(sums []float64, factor float64, x []float64) {
	whole := len(sums) / (block / 2) * (block / 2) // the widest vector has half a block
	if a := m.adding; whole > 0 {
		a.out, a.words, a.terms[0].Values, *a.terms[1] = sums, 2*whole, sums, Term{x[:whole], factor}
		a.Run()
	}
	for i := whole; i < len(sums); i++ {
		sums[i] += float64(factor * x[i])
	}
}

type factors struct {
	out, a, b []float64
	words     int
}

// Product binds out = a * b, number by number. The output may be one of the inputs.
func (m *Machine) Product(out, a, b []float64) func() {
	n := len(out)
	items := []*factors{{padded(out, n), padded(a, n), padded(b, n), 2 * n}}
	return func() { m.times(items) }
}

// Within reports whether every value is a number no larger than a bound.
func Within(values []float64, bound float64) bool {
	for _, x := range values {
		if !(math.Abs(x) <= bound) {
			return false
		}
	}
	return true
}

// A Term is one array of a weighted sum.
type Term struct {
	Values []float64
	Weight float64
}

// A Mix is a weighted sum of arrays, and a constant.
type Mix struct {
	Bias float64

	terms       []*Term
	out, state  []float64
	words       int
	rate, slope float64
	exp         *expTable
	kernel      func([]*Mix)
	self        []*Mix
}

// Mix binds out = Bias + the sum of the terms. Their weights may change between runs.
func (m *Machine) Mix(out []float64, terms ...*Term) *Mix {
	x := &Mix{out: padded(out, len(out)), words: 2 * len(out), kernel: m.mix, terms: terms}
	for _, term := range terms {
		term.Values = padded(term.Values, len(out))
	}
	x.self = []*Mix{x}
	return x
}

// Relax binds one Euler step of a field:
//
//	u += rate * (Bias + the sum of the terms - u)
//	out = 1 / (1 + exp(-beta * u))
func (m *Machine) Relax(u, out []float64, rate, beta float64, terms ...*Term) *Mix {
	x := m.Mix(out, terms...)
	x.state, x.rate, x.slope, x.exp, x.kernel = padded(u, len(out)), rate, -beta, &expConstants, m.relax
	return x
}

// Run computes the output.
func (x *Mix) Run() { x.kernel(x.self) }

// An expTable holds the constants of the exponential function, for kernels to broadcast.
type expTable struct {
	least, most               float64
	rounder, log2E            float64
	minusLn2High, minusLn2Low float64
	// With these as polynomials in r², from the highest power, exp(r) is Padé's (even + r odd) / (even - r odd).
	even [4]float64
	odd  [3]float64
}

// The sigmoid stops at 1e-87, so that no product of it is denormal, and slow.
var expConstants = expTable{
	least: -200, most: 200, rounder: 0x1.8p52 + 1023, log2E: math.Log2E,
	minusLn2High: -0x1.62e42feep-1, minusLn2Low: 0x1.62e42feep-1 - math.Ln2,
	even: [...]float64{1.0 / 665280, 1.0 / 792, 5.0 / 44, 1}, odd: [...]float64{1.0 / 15840, 1.0 / 66, 0.5},
}
