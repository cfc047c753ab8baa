package program

import "github.com/lashley/lashley/internal/num/simd"

//go:generate go run ./internal/vectorise

// A combination writes left × a + right × b, number by number. Sums, products and the chain rule
// all have that form, so one call of a vector kernel does a whole series of them, with their derivatives.
type combination struct {
	// words is the length of the rows, in the 32-bit words that a kernel counts.
	words int
	// isLeftSingle says that the first number of left serves for all.
	isLeftSingle           bool
	out, left, a, right, b []float64
}

type kernels struct{ combine func([]*combination) }

func combine(combinations []*combination) {
	for _, c := range combinations {
		out := c.out
		a, right, b := c.a[:len(out)], c.right[:len(out)], c.b[:len(out)]
		if c.isLeftSingle {
			for i := range out {
				out[i] = float64(c.left[0]*a[i]) + float64(right[i]*b[i])
			}
			continue
		}
		for i, left := range c.left[:len(out)] {
			out[i] = float64(left*a[i]) + float64(right[i]*b[i])
		}
	}
}

// rows are the operands of one shape that belong to no register.
type rows struct {
	zeros, ones, minusOnes []float64
	// left and right take a function's partial derivatives with respect to its arguments.
	left, right []float64
}

// rowsOf makes them when they are first needed.
func (m *Machine) rowsOf(shape Shape) *rows {
	r := &m.rows[shape]
	if r.zeros != nil {
		return r
	}
	size := shape.size(m.length)
	all, _ := newRows(5, size)
	*r = rows{zeros: all[0], ones: all[1], minusOnes: all[2], left: all[3], right: all[4]}
	for i := range size {
		r.ones[i], r.minusOnes[i] = 1, -1
	}
	return r
}

// newRows returns some rows of zeros, and the memory that they share. Each is padded to
// whole vectors. A combination leaves that padding at 0, so that equal values have equal memory.
func newRows(count, size int) (rows [][]float64, memory []float64) {
	padded := simd.PaddedDoubles(size)
	rows, memory = make([][]float64, count), make([]float64, count*padded)
	for i := range rows {
		rows[i] = memory[i*padded:][:size]
	}
	return rows, memory
}

// combinationsOf returns those of an instruction, and reports whether they are the whole of it.
// If not, they follow the chain rule once [Machine.execute] has given the value and the partial derivatives.
func combinationsOf(in *Instruction) (combinations []combination, isWhole bool) {
	r := in.rows
	// write takes nil for a row of zeros. Its factor is then left out too, since that may be infinite.
	write := func(out, left, a, right, b []float64) {
		if a == nil {
			left, a = r.zeros, r.zeros
		}
		if b == nil {
			right, b = r.zeros, r.zeros
		}
		words := 2 * simd.PaddedDoubles(len(out))
		combinations = append(combinations, combination{words: words, out: out, left: left, a: a, right: right, b: b})
	}
	chain := func(left, right []float64) {
		for _, k := range in.out.along {
			write(in.out.Derivatives[k], left, in.a.Derivatives[k], right, in.b.derivative(k))
		}
	}
	spread := func(out, single []float64) {
		write(out, single, r.ones, nil, nil)
		combinations[len(combinations)-1].isLeftSingle = true
	}

	switch op := in.operation; {
	case op == add:
		write(in.out.Value, r.ones, in.a.Value, r.ones, in.b.Value)
		chain(r.ones, r.ones)
	case op == subtract:
		write(in.out.Value, r.ones, in.a.Value, r.minusOnes, in.b.Value)
		chain(r.ones, r.minusOnes)
	case op == multiply:
		write(in.out.Value, in.a.Value, in.b.Value, nil, nil)
		chain(in.b.Value, in.a.Value)
	case op == repeat && len(in.a.Value) == 1:
		spread(in.out.Value, in.a.Value)
		for _, k := range in.out.along {
			spread(in.out.Derivatives[k], in.a.Derivatives[k])
		}
	case op.isFunction():
		chain(r.left, r.right)
		return combinations, false
	default:
		return nil, false
	}
	return combinations, true
}
