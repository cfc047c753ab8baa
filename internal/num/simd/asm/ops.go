package asm

import (
	"math"

	"github.com/lashley/lashley/internal/num/simd"
)

// Int loads a pointer or an int, or the address of a slice's first element.
func (k *Kernel) Int(m Mem) Int {
	dst := k.newInt()
	k.next().loadInt(k, dst, m, 64)
	return dst
}

// Times multiplies i by factor, in place, and returns it.
func (k *Kernel) Times(i, factor Int) Int {
	k.next().intOp(k, multiply, i, i, factor)
	return i
}

// StoreInt writes an int.
func (k *Kernel) StoreInt(m Mem, i Int) { k.next().storeInt(k, m, i, 64) }

// Address returns a pointer to the i'th 32-bit element of an array.
func (k *Kernel) Address(array, i Int) Int {
	pointer := k.newInt()
	k.next().loadAddress(k, pointer, array.Element(i))
	return pointer
}

// Advance moves a pointer on by a number of bytes, in place.
func (k *Kernel) Advance(pointer, bytes Int) { k.next().intOp(k, add, pointer, pointer, bytes) }

// Skip is [Kernel.Advance] by a constant.
func (k *Kernel) Skip(pointer Int, bytes int) { k.next().intOpConst(k, add, pointer, pointer, bytes) }

// Point makes one pointer the same as another, in place.
func (k *Kernel) Point(pointer, to Int) { k.next().intOpConst(k, add, pointer, to, 0) }

// Zero returns an integer that starts at 0.
func (k *Kernel) Zero() Int {
	dst := k.newInt()
	k.next().setInt(k, dst, 0)
	return dst
}

// Load reads a vector.
func (k *Kernel) Load(m Mem) Vec {
	dst := k.newVec()
	k.next().load(k, dst, m)
	return dst
}

// Store writes a vector.
func (k *Kernel) Store(m Mem, v Vec) { k.next().store(k, m, v) }

// Broadcast reads one float32 into every lane.
func (k *Kernel) Broadcast(m Mem) Vec {
	dst := k.newVec()
	k.next().broadcast(k, dst, m)
	return dst
}

// Const has value in every lane.
func (k *Kernel) Const(value float32) Vec {
	dst := k.newVec()
	k.next().constant(k, dst, value)
	return dst
}

// Copy returns a second vector with the same value, for an operation that works in place.
func (k *Kernel) Copy(a Vec) Vec {
	dst := k.newVec()
	k.next().move(k, dst, a)
	return dst
}

// Zeros returns so many vectors of zeros.
func (k *Kernel) Zeros(n int) []Vec {
	return Vectors(n, func(int) Vec { return k.Const(0) })
}

// An Operand is a Vec, the Mem of one, a Constant or a Scalar. All but the first can save x86 an instruction and a register.
type Operand interface{ isOperand() }

// A Constant is the same in every lane.
type Constant float32

// Keep returns a constant for a loop to use. It is kept in a register, which is quicker, if there are [Kernel.SpareRegisters].
func (k *Kernel) Keep(value float32) Operand {
	if k.SpareRegisters() {
		return k.Const(value)
	}
	return Constant(value)
}

// A Scalar is the address of one number, which serves for every lane.
type Scalar Mem

func (Vec) isOperand()      {}
func (Mem) isOperand()      {}
func (Constant) isOperand() {}
func (Scalar) isOperand()   {}

func (k *Kernel) binary(op operation, a Vec, b Operand) Vec {
	dst := k.newVec()
	k.next().floatOp(k, op, dst, a, b)
	k.registers.writeLast(int(dst))
	return dst
}

// Add returns a + b.
func (k *Kernel) Add(a Vec, b Operand) Vec { return k.binary(add, a, b) }

// Sub returns a - b.
func (k *Kernel) Sub(a Vec, b Operand) Vec { return k.binary(subtract, a, b) }

// Mul returns a * b.
func (k *Kernel) Mul(a Vec, b Operand) Vec { return k.binary(multiply, a, b) }

// Div returns a / b.
func (k *Kernel) Div(a Vec, b Operand) Vec { return k.binary(divide, a, b) }

// Min returns the smaller of a and b. Processors differ on NaN and on 0 against -0.
func (k *Kernel) Min(a Vec, b Operand) Vec { return k.binary(minimum, a, b) }

// Max returns the larger of a and b. Processors differ on NaN and on 0 against -0.
func (k *Kernel) Max(a Vec, b Operand) Vec { return k.binary(maximum, a, b) }

// Transpose copies eight rows of four elements into four rows of eight. Each call
// of from or to gives the address of the next row.
func (k *Kernel) Transpose(from, to func() Mem) {
	rows := [4]Vec{k.newVec(), k.newVec(), k.newVec(), k.newVec()}
	for group := range 2 {
		for _, row := range rows {
			m := from()
			k.next().loadGroup(k, row, m, group)
		}
	}
	for range 2 {
		var zipped [4]Vec
		for i := range zipped {
			zipped[i] = k.newVec()
			k.next().zip(k, zipped[i], rows[i/2], rows[i/2+2], i%2 == 1)
		}
		rows = zipped
	}
	for _, row := range rows {
		m := to()
		k.next().storeEight(k, m, row)
	}
}

// LoadColumns reads two neighbouring float64 from each of as many rows as a vector has lanes, and returns the two columns.
func (k *Kernel) LoadColumns(row func(i int) Mem) []Vec {
	even, odd := k.newVec(), k.newVec()
	for group := range k.isa.lanes() / 4 {
		k.next().loadGroup(k, even, row(2*group), group)
		k.next().loadGroup(k, odd, row(2*group+1), group)
	}
	return Vectors(2, func(v int) Vec {
		column := k.newVec()
		k.next().zip(k, column, even, odd, v == 1)
		return column
	})
}

// Sqrt returns the square root, which every processor rounds correctly.
func (k *Kernel) Sqrt(a Vec) Vec {
	dst := k.newVec()
	k.next().sqrt(k, dst, a)
	return dst
}

// ToExponent returns the floats whose bits are those of a, shifted up from the fraction to the exponent.
func (k *Kernel) ToExponent(a Vec) Vec {
	if k.double {
		return k.ShiftBits(a, 52)
	}
	return k.ShiftBits(a, 23)
}

// ShiftBits returns the floats whose bits are those of a, shifted up by so many places.
func (k *Kernel) ShiftBits(a Vec, places int) Vec {
	dst := k.newVec()
	k.next().shiftBits(k, dst, a, places)
	return dst
}

// AndBits returns the floats that have the bits which a and b both have.
func (k *Kernel) AndBits(a Vec, b Operand) Vec { return k.binary(and, a, b) }

// AddTo adds a to sum in place, as a loop needs.
func (k *Kernel) AddTo(sum, a Vec) { k.next().floatOp(k, add, sum, sum, a) }

// MultiplyBy is [Kernel.AddTo] for a product.
func (k *Kernel) MultiplyBy(product, a Vec) { k.next().floatOp(k, multiply, product, product, a) }

// AddProduct adds a * b to sum in place, with one rounding, and returns sum.
// Its scalar twin is [simd.AddProduct].
func (k *Kernel) AddProduct(sum, a Vec, b Operand) Vec {
	k.next().addProduct(k, add, sum, a, b)
	return sum
}

// MultiplyAdd sets a to a * b + c in place, with one rounding, and returns a. It suits Horner's rule, where many vectors share c.
func (k *Kernel) MultiplyAdd(a, b, c Vec) Vec {
	k.next().multiplyAdd(k, a, b, c)
	return a
}

// SubtractProduct is [Kernel.AddProduct] of -a and b.
func (k *Kernel) SubtractProduct(sum, a Vec, b Operand) Vec {
	k.next().addProduct(k, subtract, sum, a, b)
	return sum
}

// Abs returns a without its sign.
func (k *Kernel) Abs(a Vec) Vec { return k.AndBits(a, Constant(math.Float32frombits(math.MaxInt32))) }

// KeepAbove returns a where it exceeds threshold, and 0 elsewhere.
func (k *Kernel) KeepAbove(a Vec, threshold Operand) Vec { return k.KeepWhereAbove(a, a, threshold) }

// KeepWhereAbove returns value where a exceeds threshold, and 0 elsewhere.
func (k *Kernel) KeepWhereAbove(value, a Vec, threshold Operand) Vec {
	dst := k.newVec()
	k.next().keepWhere(k, greater, dst, value, a, threshold)
	return dst
}

// KeepWhereEqual returns value where a equals b, and 0 elsewhere.
func (k *Kernel) KeepWhereEqual(value, a, b Vec) Vec {
	dst := k.newVec()
	k.next().keepWhere(k, equal, dst, value, a, b)
	return dst
}

// Vectors returns so many vectors, of which the v'th is value(v).
func Vectors(n int, value func(v int) Vec) []Vec {
	vectors := make([]Vec, n)
	for v := range vectors {
		vectors[v] = value(v)
	}
	return vectors
}

// Map applies one operation to several vectors. A long formula is written as a series of these,
// because the processor looks only so far ahead for instructions that need not wait for each other.
func Map(xs []Vec, operation func(v int, x Vec) Vec) []Vec {
	return Vectors(len(xs), func(v int) Vec { return operation(v, xs[v]) })
}

// With is [Map] for an operation whose second operand is the same for all.
func With(operation func(Vec, Operand) Vec, xs []Vec, operand Operand) []Vec {
	return Map(xs, func(_ int, x Vec) Vec { return operation(x, operand) })
}

// Pairs is [Map] for an operation whose second operands differ.
func Pairs(operation func(Vec, Operand) Vec, xs, operands []Vec) []Vec {
	return Map(xs, func(v int, x Vec) Vec { return operation(x, operands[v]) })
}

// CurvePlusProduct is [simd.Curve.PlusProduct] of some vectors, which take each step together. Nothing checks their range.
// The curve gives each of its rows of coefficients, by their power.
func (k *Kernel) CurvePlusProduct(curve func(power int) Vec, xs []Vec, a Vec, b func(v int) Mem) []Vec {
	pieces := make([]Vec, len(xs))
	ts := Map(xs, func(v int, x Vec) Vec {
		fraction := k.newVec()
		pieces[v] = k.newVec()
		k.next().truncate(k, pieces[v], fraction, x)
		return fraction
	})
	var sums []Vec
	for power := simd.Degree; power >= 0; power-- {
		table := curve(power)
		sums = Map(ts, func(v int, t Vec) Vec {
			coefficient := k.newVec()
			k.next().lookUp(k, coefficient, table, pieces[v])
			switch power {
			case simd.Degree:
				return coefficient
			case 0:
				k.AddProduct(coefficient, a, b(v))
			}
			return k.AddProduct(coefficient, sums[v], t)
		})
	}
	return sums
}

// StoreFirst writes the float32 in a vector's first lane.
func (k *Kernel) StoreFirst(m Mem, v Vec) { k.next().storeFirst(k, m, v) }
