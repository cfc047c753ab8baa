package asm

import (
	"fmt"
	"math"
)

// neon holds a vector in two registers of four lanes. Go's assembler lacks most
// floating-point vector instructions, so those are written as words, with the
// encodings of the Arm Architecture Reference Manual for the 4S arrangement.
type neon struct{}

type encoding struct {
	name string
	bits uint32
}

var (
	neonFloatOps = map[operation]encoding{
		add: {"FADD", 0x4e20d400}, subtract: {"FSUB", 0x4ea0d400},
		multiply: {"FMUL", 0x6e20dc00}, divide: {"FDIV", 0x6e20fc00},
		minimum: {"FMIN", 0x4ea0f400}, maximum: {"FMAX", 0x4e20f400},
	}
	neonComparisons = map[operation]encoding{greater: {"FCMGT", 0x6ea0e400}, equal: {"FCMEQ", 0x4e20e400}}
	neonProducts    = map[operation]encoding{add: {"FMLA", 0x4e20cc00}, subtract: {"FMLS", 0x4ea0cc00}}
	neonSqrt        = encoding{"FSQRT", 0x6ea1f800}
	neonToInt       = encoding{"FCVTZS", 0x4ea1b800}
	neonToFloat     = encoding{"SCVTF", 0x4e21d800}
	neonMultiplyInt = encoding{"MUL", 0x4ea09c00}
	neonIntOps      = map[operation]string{add: "ADD", multiply: "MUL", and: "AND", or: "ORR", shiftLeft: "LSL"}
)

// neonScratch is the register that addresses and constants are built in.
const neonScratch = "R19"

func (neon) name() string                       { return "NEON" }
func (neon) lanes() int                         { return 8 }
func (neon) registers() (vectors, integers int) { return 16, 16 }
func (neon) leave(*Kernel)                      {}

func (neon) r(k *Kernel, i Int) string { return fmt.Sprint("R", k.integer(i)) }

// halves returns the two registers of a vector.
func (neon) halves(k *Kernel, v Vec) [2]int { return [2]int{2 * k.vec(v), 2*k.vec(v) + 1} }

func (neon) word(k *Kernel, e encoding, dst int, sources ...int) {
	arrangement := k.either("4S", "2D")
	bits, operands := e.bits|uint32(dst), fmt.Sprintf("V%d.%s", dst, arrangement)
	if k.double {
		bits |= 1 << 22 // the size bit of the floating-point instructions
	}
	for i, source := range sources {
		bits |= uint32(source) << []int{5, 16}[i]
		operands += fmt.Sprintf(", V%d.%s", source, arrangement)
	}
	k.emit("WORD $0x%08x // %s %s", bits, e.name, operands)
}

func (n neon) address(k *Kernel, m Mem) string {
	switch {
	case m.base == 0:
		return argument(m)
	case m.index == 0:
		return fmt.Sprintf("%s(%s)", m.displacement(), n.r(k, m.base))
	}
	k.emit("ADD %s<<%d, %s, %s", n.r(k, m.index), map[int]int{4: 2, 8: 3}[m.scale], n.r(k, m.base), neonScratch)
	return fmt.Sprintf("%s(%s)", m.displacement(), neonScratch)
}

func (n neon) loadInt(k *Kernel, dst Int, m Mem, bits int) {
	k.emit("%s %s, %s", map[int]string{8: "MOVBU", 32: "MOVWU", 64: "MOVD"}[bits], n.address(k, m), n.r(k, dst))
}

func (n neon) loadAddress(k *Kernel, dst Int, m Mem) {
	k.emit("MOVD $%s, %s", n.address(k, m), n.r(k, dst))
}

func (n neon) storeInt(k *Kernel, m Mem, src Int, bits int) {
	k.emit("%s %s, %s", map[int]string{32: "MOVW", 64: "MOVD"}[bits], n.r(k, src), n.address(k, m))
}

func (n neon) setInt(k *Kernel, dst Int, value int) { k.emit("MOVD $%d, %s", value, n.r(k, dst)) }

func (n neon) intOp(k *Kernel, op operation, dst, a, b Int) {
	k.emit("%s %s, %s, %s", neonIntOps[op], n.r(k, b), n.r(k, a), n.r(k, dst))
}

func (n neon) intOpConst(k *Kernel, op operation, dst, a Int, value int) {
	instruction := neonIntOps[op]
	if op == shiftLeft && value < 0 {
		instruction, value = "LSR", -value
	}
	k.emit("%s $%d, %s, %s", instruction, value, n.r(k, a), n.r(k, dst))
}

func (n neon) lowestBit(k *Kernel, position, bits Int) {
	k.emit("RBIT %s, %s", n.r(k, bits), n.r(k, position))
	k.emit("CLZ %s, %[1]s", n.r(k, position))
}

func (n neon) dropLowestBit(k *Kernel, bits Int, label string) {
	k.emit("SUB $1, %s, %s", n.r(k, bits), neonScratch)
	k.emit("AND %s, %s", neonScratch, n.r(k, bits))
	k.emit("CBNZ %s, %s", n.r(k, bits), label)
}

func (n neon) addDifferences(k *Kernel, count Int, a, b, mask Mem) {
	halves := n.halves(k, k.newVec())
	bits, other := halves[0], halves[1]
	k.emit("FMOVD %s, F%d", n.address(k, a), bits)
	k.emit("FMOVD %s, F%d", n.address(k, b), other)
	k.emit("VEOR V%d.B8, V%d.B8, V%[2]d.B8", other, bits)
	k.emit("FMOVD %s, F%d", n.address(k, mask), other)
	k.emit("VAND V%d.B8, V%d.B8, V%[2]d.B8", other, bits)
	k.emit("VCNT V%d.B8, V%[1]d.B8", bits)
	k.emit("VUADDLV V%d.B8, V%[1]d", bits)
	k.emit("FMOVD F%d, %s", bits, neonScratch)
	k.emit("ADD %s, %s", neonScratch, n.r(k, count))
}

func (n neon) jumpOnZero(k *Kernel, a Int, isZero bool, label string) {
	k.emit("%s %s, %s", map[bool]string{true: "CBZ", false: "CBNZ"}[isZero], n.r(k, a), label)
}

func (n neon) jumpOnBelow(k *Kernel, a Int, limit Mem, isBelow bool, label string) {
	k.emit("MOVD %s, %s", n.address(k, limit), neonScratch)
	k.emit("CMP %s, %s", neonScratch, n.r(k, a))
	k.emit("%s %s", map[bool]string{true: "BLT", false: "BGE"}[isBelow], label)
}

func (n neon) jumpOnAbove(k *Kernel, m Mem, limit int, isAbove bool, label string) {
	k.emit("MOVD %s, %s", n.address(k, m), neonScratch)
	k.emit("CMP $%d, %s", limit, neonScratch)
	k.emit("%s %s", map[bool]string{true: "BGT", false: "BLE"}[isAbove], label)
}

func (n neon) load(k *Kernel, dst Vec, m Mem) {
	d := n.halves(k, dst)
	k.emit("FLDPQ %s, (F%d, F%d)", n.address(k, m), d[0], d[1])
}

func (n neon) store(k *Kernel, m Mem, src Vec) {
	s := n.halves(k, src)
	k.emit("FSTPQ (F%d, F%d), %s", s[0], s[1], n.address(k, m))
}

func (n neon) move(k *Kernel, dst, src Vec) {
	for h, d := range n.halves(k, dst) {
		k.emit("VMOV V%d.B16, V%d.B16", n.halves(k, src)[h], d)
	}
}

func (n neon) broadcast(k *Kernel, dst Vec, m Mem) {
	d := n.halves(k, dst)
	k.emit("FMOV%s %s, F%d", k.either("S", "D"), n.address(k, m), d[0])
	for _, half := range []int{d[1], d[0]} {
		k.emit(k.either("VDUP V%d.S[0], V%d.S4", "VDUP V%d.D[0], V%d.D2"), d[0], half)
	}
}

func (n neon) constant(k *Kernel, dst Vec, value float32) {
	d := n.halves(k, dst)
	k.emit("MOVD $0x%08x, %s // %g", math.Float32bits(value), neonScratch, value)
	k.emit("VDUP %s, V%d.S4", neonScratch, d[0])
	k.emit("VMOV V%d.B16, V%d.B16", d[0], d[1])
}

func (n neon) bothHalves(k *Kernel, e encoding, dst, a, b Vec) {
	for h, d := range n.halves(k, dst) {
		n.word(k, e, d, n.halves(k, a)[h], n.halves(k, b)[h])
	}
}

// inRegister returns an operand as a vector.
func (n neon) inRegister(k *Kernel, b Operand) Vec {
	if v, ok := b.(Vec); ok {
		return v
	}
	v := k.newVec()
	switch b := b.(type) {
	case Mem:
		n.load(k, v, b)
	case Scalar:
		n.broadcast(k, v, Mem(b))
	case Constant:
		n.constant(k, v, float32(b))
	}
	return v
}

func (n neon) floatOp(k *Kernel, op operation, dst, a Vec, b Operand) {
	second := n.inRegister(k, b)
	if op != and {
		n.bothHalves(k, neonFloatOps[op], dst, a, second)
		return
	}
	for h, d := range n.halves(k, dst) {
		k.emit("VAND V%d.B16, V%d.B16, V%d.B16", n.halves(k, second)[h], n.halves(k, a)[h], d)
	}
}

func (n neon) addProduct(k *Kernel, sign operation, sum, a Vec, b Operand) {
	n.bothHalves(k, neonProducts[sign], sum, a, n.inRegister(k, b))
}

func (n neon) multiplyAdd(k *Kernel, a, b, c Vec) {
	sum := k.newVec()
	n.move(k, sum, c)
	n.addProduct(k, add, sum, a, b)
	n.move(k, a, sum)
}

func (n neon) loadGroup(k *Kernel, dst Vec, m Mem, group int) {
	k.emit("FMOVQ %s, F%d", n.address(k, m), n.halves(k, dst)[group])
}

func (n neon) storeEight(k *Kernel, m Mem, src Vec) { n.store(k, m, src) }

func (n neon) zip(k *Kernel, dst, a, b Vec, upper bool) {
	instruction := map[bool]string{false: "VZIP1", true: "VZIP2"}[upper]
	for h, d := range n.halves(k, dst) {
		k.emit(k.either("%s V%d.S4, V%d.S4, V%d.S4", "%s V%d.D2, V%d.D2, V%d.D2"), instruction, n.halves(k, b)[h], n.halves(k, a)[h], d)
	}
}

func (n neon) sqrt(k *Kernel, dst, a Vec) {
	for h, d := range n.halves(k, dst) {
		n.word(k, neonSqrt, d, n.halves(k, a)[h])
	}
}

func (n neon) shiftBits(k *Kernel, dst, a Vec, places int) {
	for h, d := range n.halves(k, dst) {
		k.emit(k.either("VSHL $%d, V%d.S4, V%d.S4", "VSHL $%d, V%d.D2, V%d.D2"), places, n.halves(k, a)[h], d)
	}
}

func (n neon) keepWhere(k *Kernel, comparison operation, dst, value, a Vec, b Operand) {
	n.bothHalves(k, neonComparisons[comparison], dst, a, n.inRegister(k, b))
	n.floatOp(k, and, dst, dst, value)
}

// bitsAbove narrows the comparison to a byte for each lane, keeps bit i of byte
// i, and adds the bytes.
func (n neon) bitsAbove(k *Kernel, dst Int, a Vec, threshold Operand) {
	mask := k.newVec()
	n.bothHalves(k, neonComparisons[greater], mask, a, n.inRegister(k, threshold))
	m := n.halves(k, mask)
	k.emit("VUZP1 V%d.H8, V%d.H8, V%[2]d.H8", m[1], m[0])
	k.emit("VUZP1 V%d.B16, V%[1]d.B16, V%[1]d.B16", m[0])
	k.emit("VMOVD $0x8040201008040201, V%d", m[1])
	k.emit("VAND V%d.B8, V%d.B8, V%[2]d.B8", m[1], m[0])
	k.emit("VADDV V%d.B8, V%[1]d", m[0])
	k.emit("VMOV V%d.B[0], %s", m[0], n.r(k, dst))
}

func (n neon) jumpOnAnyAbove(k *Kernel, a, b Vec, label string) {
	bits := k.newInt()
	n.bitsAbove(k, bits, a, b)
	n.jumpOnZero(k, bits, false, label)
}

// truncate turns each index i into the bytes 4i to 4i+3, which TBL takes.
func (n neon) truncate(k *Kernel, index, fraction, a Vec) {
	constants := n.halves(k, k.newVec())
	for i, bytes := range []int{0x04040404, 0x03020100} {
		k.emit("MOVD $0x%08x, %s", bytes, neonScratch)
		k.emit("VDUP %s, V%d.S4", neonScratch, constants[i])
	}
	for h, i := range n.halves(k, index) {
		n.word(k, neonToInt, i, n.halves(k, a)[h])
		n.word(k, neonToFloat, n.halves(k, fraction)[h], i)
		n.word(k, neonMultiplyInt, i, i, constants[0])
		k.emit("VADD V%d.S4, V%d.S4, V%[2]d.S4", constants[1], i)
	}
	n.floatOp(k, subtract, fraction, a, fraction)
}

func (n neon) lookUp(k *Kernel, dst, eight, index Vec) {
	t := n.halves(k, eight)
	for h, d := range n.halves(k, dst) {
		k.emit("VTBL V%d.B16, [V%d.B16, V%d.B16], V%d.B16", n.halves(k, index)[h], t[0], t[1], d)
	}
}

func (n neon) beginFold(k *Kernel, _ operation, partial, a Vec) { n.move(k, partial, a) }

func (n neon) fold(k *Kernel, op operation, partial, a Vec) { n.floatOp(k, op, partial, partial, a) }

func (n neon) reduce(k *Kernel, op operation, dst, partial Vec, _ bool) {
	d, p := n.halves(k, dst), n.halves(k, partial)
	n.word(k, neonFloatOps[op], d[0], p[0], p[1])
	for _, bytes := range []int{8, 4} {
		k.emit("VEXT $%d, V%d.B16, V%[2]d.B16, V%d.B16", bytes, d[0], d[1])
		n.word(k, neonFloatOps[op], d[0], d[0], d[1])
	}
	k.emit("VMOV V%d.B16, V%d.B16", d[0], d[1])
}

func (n neon) storeFirst(k *Kernel, m Mem, src Vec) {
	k.emit("FMOVS F%d, %s", n.halves(k, src)[0], n.address(k, m))
}
