// Package dense has the vector routines of networks that learn by gradient
// descent: products with a matrix, sigmoids and their slopes, and weight updates.
// Each gives the same bits on every path, provided that its inputs are finite.
//
// A vector must come from [simd.Floats] or [Matrix.Row]: the routines read and
// write its padding too. That of a factor must be zero.
package dense

import (
	"math"
	"slices"

	"github.com/lashley/lashley/internal/num/simd"
)

//go:generate go run ./internal/vectorise

// kernels is the inner loops, on one path. The scalar ones define the results;
// internal/vectorise repeats their arithmetic on vectors.
type kernels struct {
	multiply, multiplyRows, gather, correlate, scatter, transpose func([]*call)
	recur, unwind                                                 func([]*call)
	softmax, squash, slope                                        func([]*call)
	sumSquares, descend, adam                                     func([]*call)
}

// A call holds a kernel's arguments.
type call struct {
	out, a, b, c []float32
	size         int // of out, padded
	columns      int // of out, for a kernel that need not write all the padding
	terms        int // of a product's sums
	rows         int // of a routine that goes through several
	// From one row to the next, in bytes.
	outStride, aStride, bStride int

	members []simd.Set // for each row
	inOrder bool       // a product does not sum its even and odd terms apart

	partial   [32]float32
	sigmoid   Sigmoid
	update    Update
	averaging averaging
}

// A Machine runs the routines on one path. One goroutine may use it at a time.
type Machine struct {
	kernels kernels
	call
	oneSet  [1]simd.Set
	ceiling []float32 // of the last softmax
	calls   []*call   // holds only &call, as kernels take a slice
}

// NewMachine returns a machine on the path that [simd.Choose] gives.
func NewMachine() (*Machine, error) {
	path, err := simd.Choose()
	if err != nil {
		return nil, err
	}
	m := &Machine{kernels: simd.KernelsOf(path, vectorKernels, scalarKernels)}
	m.calls = []*call{&m.call}
	return m, nil
}

// over sets the output and first input of an elementwise kernel. Reslicing
// checks the bounds, which the assembly does not.
func (m *Machine) over(out, a []float32) {
	m.size = simd.Padded(len(out))
	m.out, m.a = out[:m.size], a[:m.size]
}

// Multiply sets y[j] to start[j] plus the sum over i of x[i] * w[i][j].
func (m *Machine) Multiply(y, start, x []float32, w *Matrix) {
	m.product(w, 1)
	m.out, m.a, m.c = y[:w.stride], x[:m.terms], start[:w.stride]
	m.kernels.multiply(m.calls)
}

// MultiplyRows is [Machine.Multiply] for the rows of y and x from first up to end.
// It works on whole tiles, and so may overwrite the next few rows of y too. It may leave the padding as it was.
func (m *Machine) MultiplyRows(y *Matrix, start []float32, x, w *Matrix, first, end int) {
	m.multiplyRows(y, start, x, w, first, end, false)
}

// MultiplyRowsInOrder is faster than [Machine.MultiplyRows], but does not round as [Machine.Multiply] does.
func (m *Machine) MultiplyRowsInOrder(y *Matrix, start []float32, x, w *Matrix, first, end int) {
	m.multiplyRows(y, start, x, w, first, end, true)
}

func (m *Machine) multiplyRows(y *Matrix, start []float32, x, w *Matrix, first, end int, inOrder bool) {
	mustFit(y.Columns == w.Columns && x.Columns == w.Rows)
	m.product(w, wholeTiles(end-first))
	m.c, m.columns, m.aStride, m.inOrder = start[:w.stride], w.Columns, 4*x.stride, inOrder
	m.out, m.a = y.span(first, first+m.rows), x.span(first, first+m.rows)
	m.kernels.multiplyRows(m.calls)
}

func (m *Machine) product(w *Matrix, rows int) {
	m.size, m.terms, m.rows, m.bStride = w.stride, wholeTiles(w.Rows), rows, 4*w.stride // the spare rows are zero
	m.b = w.values[:m.terms*w.stride]
}

func mustFit(fits bool) {
	if !fits {
		panic("dense: the sizes do not fit")
	}
}

// Gather sets y[j] to the sum over i of x[i] * w[i][j], for an x that is mostly
// zero. It makes members the set of the i that count.
func (m *Machine) Gather(y, x []float32, members simd.Set, w *Matrix) {
	m.oneSet[0] = members
	m.gather(y[:w.stride], x[:simd.Padded(w.Rows)], m.oneSet[:], w)
}

// GatherRows is [Machine.Gather] for the rows of y and x from first up to end, each with its own set.
func (m *Machine) GatherRows(y, x *Matrix, members []simd.Set, w *Matrix, first, end int) {
	mustFit(y.Columns == w.Columns && x.Columns == w.Rows)
	m.outStride, m.aStride = 4*y.stride, 4*x.stride
	m.gather(y.span(first, end), x.span(first, end), members[first:end], w)
}

func (m *Machine) gather(y, x []float32, members []simd.Set, w *Matrix) {
	for _, set := range members {
		mustFit(len(set) == max((w.Rows+63)/64, 1))
	}
	m.size, m.terms, m.rows = w.stride, w.Rows, len(members)
	m.out, m.a, m.b, m.members = y, x, w.values, members
	m.kernels.gather(m.calls)
}

// Scatter is [Machine.Correlate] for an x that is mostly zero, over as many rows
// as there are sets. Each must be what [Machine.Gather] found for that row of x.
func (m *Machine) Scatter(g, x, y *Matrix, members []simd.Set) {
	mustFit(g.Rows == x.Columns && g.Columns == y.Columns && len(members) <= min(x.Rows, y.Rows))
	clear(g.values)
	m.size, m.rows, m.aStride, m.bStride = g.stride, len(members), 4*x.stride, 4*y.stride
	m.a, m.b, m.c, m.members = x.values, g.values, y.values, members
	m.kernels.scatter(m.calls)
}

// Correlate sets g[i][j] to the sum, over the first so many rows t, of x[t][i] * y[t][j].
func (m *Machine) Correlate(g, x, y *Matrix, rows int) {
	mustFit(g.Rows == x.Columns && g.Columns == y.Columns && rows <= min(x.Rows, y.Rows))
	m.size, m.terms, m.rows, m.aStride, m.bStride = g.stride, rows, wholeTiles(g.Rows), 4*x.stride, 4*y.stride
	m.out, m.a, m.b, m.columns = g.span(0, m.rows), x.values, y.values, g.Columns
	m.kernels.correlate(m.calls)
}

// Transpose fills out with the first out.Columns rows of source, as its columns.
func (m *Machine) Transpose(out, source *Matrix) {
	mustFit(out.Rows == source.Columns && out.Columns <= source.Rows)
	m.rows, m.terms, m.aStride, m.outStride = wholeTiles(out.Rows), out.Columns/(2*tile)*(2*tile), 4*source.stride, 4*out.stride
	m.out, m.a = out.span(0, m.rows), source.values
	m.kernels.transpose(m.calls)
	for i := m.terms; i < out.Columns; i++ {
		for j, x := range source.Row(i) {
			out.Row(j)[i] = x
		}
	}
}

// Softmax sets y in proportion to the exponential of x, with a sum of 1.
func (m *Machine) Softmax(y, x []float32) {
	m.over(y, x)
	m.rows, m.c = 1, m.ceilingFor(len(y))
	m.kernels.softmax(m.calls)
}

// SoftmaxRows is [Machine.Softmax], in place, for the rows from first up to end.
func (m *Machine) SoftmaxRows(y *Matrix, first, end int) {
	m.size, m.rows, m.outStride, m.aStride = y.stride, end-first, 4*y.stride, 4*y.stride
	m.out, m.a, m.c = y.span(first, end), y.span(first, end), m.ceilingFor(y.Columns)
	m.kernels.softmax(m.calls)
}

// ceilingFor returns upper limits that leave so many values alone, and
// bring their padding so low that it takes no share of a softmax.
func (m *Machine) ceilingFor(n int) []float32 {
	if len(m.ceiling) != n {
		values, padding := slices.Repeat([]float32{math.MaxFloat32}, n), slices.Repeat([]float32{-math.MaxFloat32 / 2}, simd.Padded(n)-n)
		m.ceiling = slices.Concat(values, padding)[:n]
	}
	return m.ceiling[:simd.Padded(n)]
}

// A Sigmoid rises from Low to High. Its slope at height y is (y - Low) * (High - y).
type Sigmoid struct{ Low, High float32 }

// The usual sigmoids.
var (
	Logistic = Sigmoid{0, 1}
	Tanh     = Sigmoid{-1, 1}
)

// Squash sets y to the sigmoid of x.
func (m *Machine) Squash(y, x []float32, s Sigmoid) {
	m.over(y, x)
	m.sigmoid = s
	m.kernels.squash(m.calls)
}

// Slope takes a gradient back through a sigmoid whose output was y. The result
// is held within [Bound] of zero.
func (m *Machine) Slope(delta, gradient, y []float32, s Sigmoid) {
	m.over(delta, gradient)
	m.b, m.sigmoid = y[:m.size], s
	m.kernels.slope(m.calls)
}

// Recur runs a recurrent layer over the rows from first up to end, which hold its
// other input and are left with its output. As Multiply and Squash would:
//
//	y[t] = sigmoid(y[t] + y[t-1] w)
//
// For the first of them, before stands in for y[t-1]. Net is left with the sigmoid's last argument.
func (m *Machine) Recur(y *Matrix, net, before []float32, w *Matrix, first, end int, s Sigmoid) {
	mustFit(w.Rows == w.Columns && y.Columns == w.Rows)
	m.product(w, end-first)
	m.out, m.a, m.c, m.sigmoid = y.span(first, end), before[:m.terms], net[:m.size], s
	m.kernels.recur(m.calls)
}

// Unwind takes gradients back through so many steps of a recurrent layer whose
// outputs were y. From the last row to the first, as Multiply and Slope would:
//
//	delta[t] = slope(y[t]) * (delta[t] + delta[t+1] back)
func (m *Machine) Unwind(delta, y, back *Matrix, steps int, s Sigmoid) {
	mustFit(back.Rows == back.Columns && delta.Columns == back.Rows && delta.Columns == y.Columns)
	last := steps - 1
	m.Slope(delta.Row(last), delta.Row(last), y.Row(last), s)
	m.product(back, last)
	m.out, m.c, m.outStride = delta.values, y.values, -4*delta.stride
	m.kernels.unwind(m.calls)
}

// SumSquares returns the sum of the squares of a matrix's elements.
func (m *Machine) SumSquares(x *Matrix) float32 {
	m.size, m.out, m.a = len(x.values), m.partial[:], x.values
	m.kernels.sumSquares(m.calls)
	p := &m.partial
	var sums simd.Sum
	for j := range sums {
		sums[j] = (p[j] + p[j+8]) + (p[j+16] + p[j+24])
	}
	return sums.Total()
}

// Bound is the largest size of a weight or a delta. It keeps a network that
// diverges from overflowing, since processors differ on NaN.
const Bound = 1e4

// An Update says how a gradient changes weights.
type Update struct {
	// Gain multiplies the gradient, and Keep the old weight.
	Rate, Gain, Keep float32
	// MeanRate and SquareRate are how fast Adam's two averages follow: 1 - beta.
	MeanRate, SquareRate float32
}

// Descend sets w to Keep*w - Rate*Gain*gradient.
func (m *Machine) Descend(w, gradient *Matrix, u Update) {
	m.over(w.values, gradient.values)
	m.update = u
	m.kernels.descend(m.calls)
}

// averaging has the factors by which Adam's two averages keep their old values and take in the gradient.
type averaging struct {
	meanKeep, meanGain, squareKeep, squareGain float32
	least                                      float32 // brings the mean square up to leastSquare
}

// Adam updates the running mean and mean square of the gradient, and sets w to
// Keep*w - Rate*mean/sqrt(square). The caller corrects Rate for their bias.
func (m *Machine) Adam(w, gradient, mean, square *Matrix, u Update) {
	m.over(w.values, gradient.values)
	m.b, m.c, m.update = mean.values[:m.size], square.values[:m.size], u
	m.rows, m.columns, m.outStride = w.Rows, w.Columns, 4*w.stride
	m.averaging = averaging{
		meanKeep: 1 - u.MeanRate, meanGain: u.Gain * u.MeanRate,
		squareKeep: 1 - u.SquareRate, squareGain: u.Gain * sqrt(u.SquareRate), least: leastSquare * u.SquareRate,
	}
	m.kernels.adam(m.calls)
}
