package program

import (
	"math"

	"github.com/lashley/lashley/exact"
)

type operation int

const (
	// These have no arguments.
	input operation = iota
	parameter
	constant

	// These are flat wherever they have a derivative.
	less
	atMost
	greater
	atLeast
	equal
	unequal
	both
	either
	floor
	ceiling

	// These are linear, so a derivative goes through them as the value does.
	add
	subtract
	repeat
	repeatRow
	transpose
	total
	runningTotal

	// These pick numbers from their arguments, and the derivatives with them.
	choose
	lesser
	larger
	lowest
	highest
	pick
	pickColumn

	// These follow the chain rule.
	multiply
	divide
	power
	absolute
	exponential
	logarithm
	root
	matrixProduct
	highestProduct
	argMax
)

func (op operation) isLeaf() bool { return op <= constant }

// isFunction reports whether [Machine.applyFunction] has the operation.
func (op operation) isFunction() bool { return op >= divide && op <= root }

// isSmoothIn reports whether an argument's derivative reaches the result.
func (op operation) isSmoothIn(argument int) bool {
	switch op {
	case choose:
		return argument > 0
	case pick, pickColumn:
		return argument == 0
	}
	return op > ceiling
}

// execute does what an instruction's combinations leave.
func (m *Machine) execute(in *Instruction) {
	switch op := in.operation; {
	case op.isLeaf():
	case op <= ceiling:
		compare(in)
	case op <= runningTotal:
		m.rearrange(op, in.out.Value, in.a.Value)
		for _, k := range in.out.along {
			m.rearrange(op, in.out.Derivatives[k], in.a.Derivatives[k])
		}
	case op <= larger:
		m.chooseBetween(in)
	case op <= pickColumn:
		m.pickFrom(in)
	case op == matrixProduct:
		m.multiplyMatrix(in)
	case op == highestProduct:
		pickHighestProduct(in)
	case op == argMax:
		m.markHighest(in)
	default:
		m.applyFunction(in)
	}
}

func compare(in *Instruction) {
	out := in.out.Value
	for i, x := range in.a.Value {
		var y float64
		if in.b != nil {
			y = in.b.Value[i]
		}
		switch in.operation {
		case less:
			out[i] = exact.OneIf(x < y)
		case atMost:
			out[i] = exact.OneIf(x <= y)
		case greater:
			out[i] = exact.OneIf(x > y)
		case atLeast:
			out[i] = exact.OneIf(x >= y)
		case equal:
			out[i] = exact.OneIf(x == y)
		case unequal:
			out[i] = exact.OneIf(x != y)
		case both:
			out[i] = exact.OneIf(x != 0 && y != 0)
		case either:
			out[i] = exact.OneIf(x != 0 || y != 0)
		case floor:
			out[i] = math.Floor(x)
		default:
			out[i] = math.Ceil(x)
		}
	}
}

func (m *Machine) rearrange(op operation, out, a []float64) {
	n := m.length
	switch op {
	case repeat:
		for i, x := range a {
			row := out[i*n:][:n]
			for j := range row {
				row[j] = x
			}
		}
	case repeatRow:
		for i := range n {
			copy(out[i*n:], a)
		}
	case transpose:
		for i := range n {
			for j := range n {
				out[i*n+j] = a[j*n+i]
			}
		}
	case total:
		for i := range out {
			var sum float64
			for _, x := range a[i*n:][:n] {
				sum += x
			}
			out[i] = sum
		}
	default:
		var sum float64
		for i, x := range a {
			sum += x
			out[i] = sum
		}
	}
}

// chooseBetween takes each number from one of two arguments.
func (m *Machine) chooseBetween(in *Instruction) {
	first, second, out := in.a, in.b, in.out.Value
	if in.operation == choose {
		first, second = in.b, in.c
	}
	others := m.picked[:0] // the places that the second fills
	for i, x := range first.Value[:len(out)] {
		y := second.Value[i]
		isSecond := in.operation == choose && in.a.Value[i] == 0 ||
			in.operation == larger && (y > x || math.IsNaN(y)) ||
			in.operation == lesser && (y < x || math.IsNaN(y))
		if isSecond {
			x, others = y, append(others, i)
		}
		out[i] = x
	}
	for _, k := range in.out.along {
		out, ofFirst, ofSecond := in.out.Derivatives[k], first.Derivatives[k], second.Derivatives[k]
		if ofFirst == nil {
			clear(out)
		}
		copy(out, ofFirst)
		for _, i := range others {
			out[i] = 0
			if ofSecond != nil {
				out[i] = ofSecond[i]
			}
		}
	}
}

// pickFrom takes each number from some place in the first argument. A position outside the list gives 0.
func (m *Machine) pickFrom(in *Instruction) {
	const outside = -1
	n, values, places := m.length, in.a.Value, m.picked[:len(in.out.Value)]
	for i := range places {
		places[i] = outside
		switch in.operation {
		case pick:
			if position := in.b.Value[i]; position >= 1 && position <= float64(m.reach) {
				places[i] = int(position) - 1
			}
		case pickColumn:
			if position := in.b.Value[0]; position >= 1 && position <= float64(m.reach) {
				places[i] = i*n + int(position) - 1
			}
		default:
			best := i * n
			for j := best + 1; j < (i+1)*n; j++ {
				if x := values[j]; in.operation == highest && x > values[best] || in.operation == lowest && x < values[best] || math.IsNaN(x) {
					best = j
				}
			}
			places[i] = best
		}
	}
	gather := func(out, from []float64) {
		for i, place := range places {
			out[i] = 0
			if place != outside {
				out[i] = from[place]
			}
		}
	}
	gather(in.out.Value, values)
	for _, k := range in.out.along {
		gather(in.out.Derivatives[k], in.a.Derivatives[k])
	}
}

func (m *Machine) multiplyMatrix(in *Instruction) {
	clear(in.out.memory)
	addProduct(in.out.Value, in.a.Value, in.b.Value)
	for _, k := range in.out.along {
		addProduct(in.out.Derivatives[k], in.a.Derivatives[k], in.b.Value)
		addProduct(in.out.Derivatives[k], in.a.Value, in.b.Derivatives[k])
	}
}

// addProduct adds a matrix times a vector, either of which may be nil for zeros.
func addProduct(out, matrix, vector []float64) {
	for j, x := range vector {
		if x == 0 || matrix == nil {
			continue
		}
		for i := range out {
			out[i] += float64(matrix[i*len(out)+j] * x)
		}
	}
}

// pickHighestProduct is like a matrix times a vector, with the highest of each row's products in the place of their sum.
func pickHighestProduct(in *Instruction) {
	vector := in.b.Value
	for i := range in.out.Value {
		row := in.a.Value[i*len(vector):][:len(vector)]
		best, top := 0, row[0]*vector[0]
		for j, x := range vector {
			if product := row[j] * x; product > top || math.IsNaN(product) {
				best, top = j, product
			}
		}
		in.out.Value[i] = top
		for _, k := range in.out.along {
			var derivative float64
			if ofMatrix := in.a.Derivatives[k]; ofMatrix != nil {
				derivative = ofMatrix[i*len(vector)+best] * vector[best]
			}
			if ofVector := in.b.Derivatives[k]; ofVector != nil {
				derivative += float64(row[best] * ofVector[best])
			}
			in.out.Derivatives[k][i] = derivative
		}
	}
}

// markHighest gives 1 to the first of the highest values, and 0 to the others. Softened, it is
//
//	softmax(x / (Softness × (max x - min x)))
func (m *Machine) markHighest(in *Instruction) {
	const farthest = 16 // below the highest, past which a share is as good as 0
	x, out := in.a.Value, in.out.Value
	top, bottom := 0, 0
	for i, value := range x {
		if value > x[top] {
			top = i
		} else if value < x[bottom] {
			bottom = i
		}
	}
	clear(in.out.memory)
	width := m.Softness * (x[top] - x[bottom])
	if !(width > 0) {
		out[top] = 1
		return
	}
	near, sum := m.picked[:0], 0.0
	for i, value := range x {
		if below := (x[top] - value) / width; below < farthest {
			near, in.rows.left[i], out[i] = append(near, i), below, m.Exp(-below)
			sum += out[i]
		}
	}
	for _, i := range near {
		out[i] /= sum
	}
	for _, k := range in.out.along {
		ofOut, ofX := in.out.Derivatives[k], in.a.Derivatives[k]
		ofWidth, mean := float64(m.Softness*(ofX[top]-ofX[bottom])), 0.0
		for _, i := range near {
			ofOut[i] = (ofX[i] + float64(in.rows.left[i]*ofWidth)) / width
			mean += float64(out[i] * ofOut[i])
		}
		for _, i := range near {
			ofOut[i] = out[i] * (ofOut[i] - mean)
		}
	}
}

// applyFunction works out a smooth function and its partial derivatives.
func (m *Machine) applyFunction(in *Instruction) {
	out, a := in.out.Value, in.a.Value[:len(in.out.Value)]
	left, right := in.rows.left[:len(out)], in.rows.right[:len(out)]
	switch in.operation {
	case divide:
		for i, y := range in.b.Value[:len(out)] {
			out[i], left[i] = a[i]/y, 1/y
			right[i] = -out[i] * left[i]
		}
	case power:
		for i, y := range in.b.Value[:len(out)] {
			out[i], left[i], right[i] = m.raise(a[i], y), 0, 0
			if in.a.along != nil && y != 0 && (a[i] != 0 || y >= 1) {
				left[i] = y * m.raise(a[i], y-1)
			}
			if in.b.along != nil && a[i] > 0 {
				right[i] = out[i] * m.Log(a[i])
			}
		}
	case absolute:
		for i, x := range a {
			out[i], left[i] = math.Abs(x), exact.OneIf(x > 0)-exact.OneIf(x < 0)
		}
	case exponential:
		for i, x := range a {
			out[i] = m.Exp(x)
			left[i] = out[i]
		}
	case logarithm:
		for i, x := range a {
			out[i], left[i] = m.logOf(x), 1/x
		}
	default: // the slope of a root at 0 is taken as 0, as that of a distance between like things must be
		for i, x := range a {
			out[i], left[i] = math.Sqrt(x), 0
			if x > 0 {
				left[i] = 0.5 / out[i]
			}
		}
	}
}

// raise is x^y. Most exponents are distances between positions, for which products are faster than logarithms.
func (m *Machine) raise(x, y float64) float64 {
	whole := int(math.Abs(y))
	if math.Abs(y) > 1024 || float64(whole) != math.Abs(y) {
		if x > 0 && IsFinite(x) && IsFinite(y) {
			return m.Exp(y * m.Log(x))
		}
		return math.Pow(x, y) // which is 0, 1, infinite or NaN
	}
	result := 1.0
	for ; whole > 0; whole, x = whole>>1, x*x {
		if whole&1 == 1 {
			result *= x
		}
	}
	if y < 0 {
		return 1 / result
	}
	return result
}

func (m *Machine) logOf(x float64) float64 {
	if x > 0 && IsFinite(x) {
		return m.Log(x)
	}
	return math.Log(x) // which is infinite or NaN
}
