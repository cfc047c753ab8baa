// Package asm turns one description of a vector kernel into Go assembly for
// AVX2, AVX-512 and NEON. It runs under go generate and is no part of the program.
//
// It offers only operations that round alike on every processor: there is no
// processor's own estimate of a reciprocal, and nothing is fused unless the kernel asks for it
// with [Kernel.AddProduct] or its kin. So the paths agree to the bit.
package asm

import (
	"fmt"
	"strings"
)

// A Kernel is a function under construction. It takes one argument, a slice of
// pointers to structs, whose fields it reaches by their names in go_asm.h.
type Kernel struct {
	isa       isa
	double    bool
	text      *strings.Builder
	detours   strings.Builder // which follow the return
	registers allocator
	labels    int
}

// A Vec is a vector of float32, or of float64 if [Func.Double] is set. The zero Vec is not valid.
type Vec int

// An Int is a pointer or an integer.
type Int int

// A Mem is an address.
type Mem struct {
	base, index Int    // either may be absent: without a base it is an argument
	scale       int    // of the index
	symbol      string // a constant of go_asm.h, added to offset
	offset      int
}

// Field is the address of a field, named as go_asm.h does: "type_field".
func (p Int) Field(name string) Mem { return Mem{base: p, symbol: name} }

// Element is the address of the i'th 32-bit element of an array.
func (p Int) Element(i Int) Mem { return Mem{base: p, index: i, scale: 4} }

// word is the address of the i'th 64-bit element of an array.
func (p Int) word(i Int) Mem { return Mem{base: p, index: i, scale: 8} }

// Ahead is the address so many 32-bit elements beyond m.
func (m Mem) Ahead(elements int) Mem {
	m.offset += 4 * elements
	return m
}

// Start is the address that p points to.
func (p Int) Start() Mem { return Mem{base: p} }

// length is the address of the length of the slice at m.
func (m Mem) length() Mem {
	m.offset += 8
	return m
}

// displacement is the constant part of the address.
func (m Mem) displacement() string {
	if m.symbol == "" {
		return fmt.Sprint(m.offset)
	}
	return fmt.Sprintf("(%s+%d)", m.symbol, m.offset)
}

type operation int

const (
	add operation = iota
	subtract
	multiply
	divide
	minimum
	maximum
	shiftLeft
	and
	or
	greater
	equal
)

// An isa writes the instructions of one processor. A destination never shares a
// register with a source, except in floatOp, or if the caller passes the same value for both.
type isa interface {
	name() string
	lanes() int
	registers() (vectors, integers int)
	leave(k *Kernel)

	loadInt(k *Kernel, dst Int, m Mem, bits int)
	loadAddress(k *Kernel, dst Int, m Mem)
	storeInt(k *Kernel, m Mem, src Int, bits int)
	setInt(k *Kernel, dst Int, value int)
	intOp(k *Kernel, op operation, dst, a, b Int)
	intOpConst(k *Kernel, op operation, dst, a Int, value int)
	lowestBit(k *Kernel, position, bits Int)
	// dropLowestBit clears that bit, and jumps to label if any is left.
	dropLowestBit(k *Kernel, bits Int, label string)
	// addDifferences counts the bits of the 64-bit word at mask in which those at a and b differ.
	addDifferences(k *Kernel, count Int, a, b, mask Mem)
	jumpOnZero(k *Kernel, a Int, isZero bool, label string)
	jumpOnAbove(k *Kernel, m Mem, limit int, isAbove bool, label string)
	jumpOnBelow(k *Kernel, a Int, limit Mem, isBelow bool, label string)

	load(k *Kernel, dst Vec, m Mem)
	store(k *Kernel, m Mem, src Vec)
	move(k *Kernel, dst, src Vec)
	broadcast(k *Kernel, dst Vec, m Mem)
	constant(k *Kernel, dst Vec, value float32)
	floatOp(k *Kernel, op operation, dst, a Vec, b Operand)
	addProduct(k *Kernel, sign operation, sum, a Vec, b Operand)
	multiplyAdd(k *Kernel, a, b, c Vec)
	sqrt(k *Kernel, dst, a Vec)
	shiftBits(k *Kernel, dst, a Vec, places int)
	// These three take a vector as groups of 128 bits, of which a kernel of float32 uses only the first two.
	// Group 0 must be loaded first. zip interleaves the lower or upper halves of each group.
	loadGroup(k *Kernel, dst Vec, m Mem, group int)
	storeEight(k *Kernel, m Mem, src Vec)
	zip(k *Kernel, dst, a, b Vec, upper bool)
	keepWhere(k *Kernel, comparison operation, dst, value, a Vec, b Operand)
	bitsAbove(k *Kernel, dst Int, a Vec, threshold Operand)
	jumpOnAnyAbove(k *Kernel, a, b Vec, label string)
	// truncate gives a's whole part, as an index for lookUp, and what is left over.
	truncate(k *Kernel, index, fraction, a Vec)
	lookUp(k *Kernel, dst, eight, index Vec)
	// beginFold starts a reduction with its first vector, and fold takes in another.
	beginFold(k *Kernel, op operation, partial, a Vec)
	fold(k *Kernel, op operation, partial, a Vec)
	reduce(k *Kernel, op operation, dst, partial Vec, inEveryLane bool)
	storeFirst(k *Kernel, m Mem, src Vec)
}

func (k *Kernel) emit(format string, args ...any) {
	fmt.Fprintf(k.text, "\t"+format+"\n", args...)
}

// Registers is how many vectors a kernel can keep at once.
func (k *Kernel) Registers() int {
	vectors, _ := k.isa.registers()
	return vectors
}

// SpareRegisters reports whether there are so many that a kernel can afford some for constants.
func (k *Kernel) SpareRegisters() bool { return k.Registers() >= 32 }

// Words is the length of a vector, in 32-bit words.
func (k *Kernel) Words() int { return k.isa.lanes() }

// either chooses the text that suits the kernel's precision.
func (k *Kernel) either(single, double string) string {
	if k.double {
		return double
	}
	return single
}

func (k *Kernel) newVec() Vec { return Vec(k.registers.create(vectorClass)) }
func (k *Kernel) newInt() Int { return Int(k.registers.create(integerClass)) }

func (k *Kernel) vec(v Vec) int     { return k.registers.use(int(v)) }
func (k *Kernel) integer(i Int) int { return k.registers.use(int(i)) }

// next starts an operation. All values that one operation uses are live together.
func (k *Kernel) next() isa {
	k.registers.now++
	return k.isa
}

func (k *Kernel) newLabel() string {
	k.labels++
	return fmt.Sprint("L", k.labels)
}

func (k *Kernel) place(label string) { fmt.Fprintf(k.text, "%s:\n", label) }
