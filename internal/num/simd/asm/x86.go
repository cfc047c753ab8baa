package asm

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
)

// x86 has what AVX2 and AVX-512 share.
type x86 struct {
	prefix    string // of a vector register: Y or Z
	constants map[uint32]bool
}

// R14 and X15 are free in assembly functions: the runtime restores them on return.
var x86Integers = strings.Fields("AX BX CX DX SI DI R8 R9 R10 R11 R12 R13 R14 R15")

var x86FloatOps = map[operation]string{
	add: "VADDP", subtract: "VSUBP", multiply: "VMULP", divide: "VDIVP", minimum: "VMINP", maximum: "VMAXP", and: "VANDP",
}

func x86FloatOp(k *Kernel, op operation) string { return x86FloatOps[op] + k.either("S", "D") }

var x86Comparisons = map[operation]string{greater: "$0x1e", equal: "$0x00"}

func (x86) leave(k *Kernel) { k.emit("VZEROUPPER") }

func (x86) r(k *Kernel, i Int) string   { return x86Integers[k.integer(i)] }
func (x x86) v(k *Kernel, v Vec) string { return fmt.Sprint(x.prefix, k.vec(v)) }

func (x x86) address(k *Kernel, m Mem) string {
	switch {
	case m.base == 0:
		return argument(m)
	case m.index == 0:
		return fmt.Sprintf("%s(%s)", m.displacement(), x.r(k, m.base))
	}
	return fmt.Sprintf("%s(%s)(%s*%d)", m.displacement(), x.r(k, m.base), x.r(k, m.index), m.scale)
}

func (x x86) loadInt(k *Kernel, dst Int, m Mem, bits int) {
	k.emit("%s %s, %s", map[int]string{8: "MOVBLZX", 32: "MOVL", 64: "MOVQ"}[bits], x.address(k, m), x.r(k, dst))
}

func (x x86) loadAddress(k *Kernel, dst Int, m Mem) {
	k.emit("LEAQ %s, %s", x.address(k, m), x.r(k, dst))
}

func (x x86) storeInt(k *Kernel, m Mem, src Int, bits int) {
	k.emit("%s %s, %s", map[int]string{32: "MOVL", 64: "MOVQ"}[bits], x.r(k, src), x.address(k, m))
}

func (x x86) setInt(k *Kernel, dst Int, value int) { k.emit("MOVQ $%d, %s", value, x.r(k, dst)) }

// inPlace applies a two-operand instruction to a, leaving the result in dst.
func (x x86) inPlace(k *Kernel, instruction, operand string, dst, a Int) {
	if dst != a {
		k.emit("MOVQ %s, %s", x.r(k, a), x.r(k, dst))
	}
	k.emit("%s %s, %s", instruction, operand, x.r(k, dst))
}

var x86IntOps = map[operation]string{add: "ADDQ", multiply: "IMULQ", and: "ANDQ", or: "ORQ", shiftLeft: "SHLQ"}

func (x x86) intOp(k *Kernel, op operation, dst, a, b Int) {
	x.inPlace(k, x86IntOps[op], x.r(k, b), dst, a)
}

func (x x86) intOpConst(k *Kernel, op operation, dst, a Int, value int) {
	if op == add && dst != a {
		k.emit("LEAQ %d(%s), %s", value, x.r(k, a), x.r(k, dst))
		return
	}
	instruction := x86IntOps[op]
	if op == shiftLeft && value < 0 {
		instruction, value = "SHRQ", -value
	}
	x.inPlace(k, instruction, fmt.Sprint("$", value), dst, a)
}

func (x x86) lowestBit(k *Kernel, position, bits Int) {
	k.emit("TZCNTQ %s, %s", x.r(k, bits), x.r(k, position))
}

func (x x86) dropLowestBit(k *Kernel, bits Int, label string) {
	k.emit("BLSRQ %s, %[1]s", x.r(k, bits))
	k.emit("JNE %s", label)
}

func (x x86) addDifferences(k *Kernel, count Int, a, b, mask Mem) {
	bits := x.r(k, k.newInt())
	k.emit("MOVQ %s, %s", x.address(k, a), bits)
	k.emit("XORQ %s, %s", x.address(k, b), bits)
	k.emit("ANDQ %s, %s", x.address(k, mask), bits)
	k.emit("POPCNTQ %s, %[1]s", bits)
	k.emit("ADDQ %s, %s", bits, x.r(k, count))
}

func (x x86) jumpOnZero(k *Kernel, a Int, isZero bool, label string) {
	k.emit("TESTQ %s, %[1]s", x.r(k, a))
	k.emit("%s %s", map[bool]string{true: "JEQ", false: "JNE"}[isZero], label)
}

func (x x86) jumpOnBelow(k *Kernel, a Int, limit Mem, isBelow bool, label string) {
	k.emit("CMPQ %s, %s", x.r(k, a), x.address(k, limit))
	k.emit("%s %s", map[bool]string{true: "JLT", false: "JGE"}[isBelow], label)
}

func (x x86) jumpOnAbove(k *Kernel, m Mem, limit int, isAbove bool, label string) {
	k.emit("CMPQ %s, $%d", x.address(k, m), limit)
	k.emit("%s %s", map[bool]string{true: "JGT", false: "JLE"}[isAbove], label)
}

func (x x86) load(k *Kernel, dst Vec, m Mem) {
	k.emit("VMOVUPS %s, %s", x.address(k, m), x.v(k, dst))
}

func (x x86) store(k *Kernel, m Mem, src Vec) {
	k.emit("VMOVUPS %s, %s", x.v(k, src), x.address(k, m))
}

func (x x86) move(k *Kernel, dst, src Vec) { k.emit("VMOVAPS %s, %s", x.v(k, src), x.v(k, dst)) }

func (x x86) broadcast(k *Kernel, dst Vec, m Mem) {
	k.emit("VBROADCASTS%s %s, %s", k.either("S", "D"), x.address(k, m), x.v(k, dst))
}

func (x x86) constant(k *Kernel, dst Vec, value float32) {
	if math.Float32bits(value) == 0 {
		k.emit("VXORPS X%d, X%[1]d, X%[1]d", k.vec(dst))
		return
	}
	k.emit("VBROADCASTSS %s, %s // %g", x.symbol(value), x.v(k, dst), value)
}

// symbol returns the address of a vector of one value.
func (x x86) symbol(value float32) string {
	bits := math.Float32bits(value)
	x.constants[bits] = true
	return fmt.Sprintf("f%08x<>(SB)", bits)
}

// data defines the constants that the kernels used.
func (x x86) data() string {
	const widestBytes = 64
	var text strings.Builder
	for _, bits := range slices.Sorted(maps.Keys(x.constants)) {
		for offset := 0; offset < widestBytes; offset += 8 {
			fmt.Fprintf(&text, "\nDATA f%08x<>+%d(SB)/8, $0x%08[1]x%08[1]x", bits, offset)
		}
		fmt.Fprintf(&text, "\nGLOBL f%08x<>(SB), RODATA|NOPTR, $%d\n", bits, widestBytes)
	}
	return text.String()
}

func (x x86) operand(k *Kernel, b Operand) string {
	switch b := b.(type) {
	case Mem:
		return x.address(k, b)
	case Constant:
		return x.symbol(float32(b))
	case Scalar:
		if x.prefix == "Z" {
			return x.address(k, Mem(b))
		}
		spread := k.newVec()
		x.broadcast(k, spread, Mem(b))
		return x.v(k, spread)
	}
	return x.v(k, b.(Vec))
}

// suffix has AVX-512 read a single element of a constant. The linker aligns data
// to 32 bytes at most, so a whole vector may straddle two cache lines, which is slow.
func (x x86) suffix(b Operand) string {
	switch b.(type) {
	case Constant, Scalar:
		if x.prefix == "Z" {
			return ".BCST"
		}
	}
	return ""
}

func (x x86) floatOp(k *Kernel, op operation, dst, a Vec, b Operand) {
	k.emit("%s%s %s, %s, %s", x86FloatOp(k, op), x.suffix(b), x.operand(k, b), x.v(k, a), x.v(k, dst))
}

func (x x86) addProduct(k *Kernel, sign operation, sum, a Vec, b Operand) {
	instruction := map[operation]string{add: "VFMADD231P", subtract: "VFNMADD231P"}[sign]
	k.emit("%s%s%s %s, %s, %s", instruction, k.either("S", "D"), x.suffix(b), x.operand(k, b), x.v(k, a), x.v(k, sum))
}

func (x x86) multiplyAdd(k *Kernel, a, b, c Vec) {
	k.emit("VFMADD213P%s %s, %s, %s", k.either("S", "D"), x.v(k, c), x.v(k, b), x.v(k, a))
}

func (x x86) loadGroup(k *Kernel, dst Vec, m Mem, group int) {
	switch group {
	case 0:
		k.emit("VMOVUPS %s, X%d", x.address(k, m), k.vec(dst))
	case 1:
		k.emit("VINSERTF128 $1, %s, Y%d, Y%[2]d", x.address(k, m), k.vec(dst))
	default:
		k.emit("VINSERTF32X4 $%d, %s, %s, %[3]s", group, x.address(k, m), x.v(k, dst))
	}
}

func (x x86) storeEight(k *Kernel, m Mem, src Vec) {
	k.emit("VMOVUPS Y%d, %s", k.vec(src), x.address(k, m))
}

func (x x86) zip(k *Kernel, dst, a, b Vec, upper bool) {
	x.prefix = k.either("Y", x.prefix)
	instruction := map[bool]string{false: "VUNPCKLP", true: "VUNPCKHP"}[upper] + k.either("S", "D")
	k.emit("%s %s, %s, %s", instruction, x.v(k, b), x.v(k, a), x.v(k, dst))
}

func (x x86) sqrt(k *Kernel, dst, a Vec) { k.emit("VSQRTPS %s, %s", x.v(k, a), x.v(k, dst)) }

func (x x86) shiftBits(k *Kernel, dst, a Vec, places int) {
	k.emit("VPSLL%s $%d, %s, %s", k.either("D", "Q"), places, x.v(k, a), x.v(k, dst))
}

func (x x86) lookUp(k *Kernel, dst, eight, index Vec) {
	k.emit("VPERMPS %s, %s, %s", x.v(k, eight), x.v(k, index), x.v(k, dst))
}

// combineLanes combines each lane with the one that each swap brings to it, and then with the one 2 and 1 away.
func (x x86) combineLanes(k *Kernel, op operation, dst, partial Vec, swaps ...string) {
	from, to, swapped := x.v(k, partial), x.v(k, dst), x.v(k, k.newVec())
	for _, swap := range append(swaps, "VSHUFPS $0x4e", "VSHUFPS $0xb1") {
		k.emit("%s, %s, %[2]s, %s", swap, from, swapped)
		k.emit("%s %s, %s, %s", x86FloatOp(k, op), swapped, from, to)
		from = to
	}
}

func (x x86) storeFirst(k *Kernel, m Mem, src Vec) {
	k.emit("VMOVSS X%d, %s", k.vec(src), x.address(k, m))
}

type avx2 struct{ x86 }

func (avx2) name() string                       { return "AVX2" }
func (avx2) lanes() int                         { return 8 }
func (avx2) registers() (vectors, integers int) { return 16, len(x86Integers) }

func (x avx2) keepWhere(k *Kernel, comparison operation, dst, value, a Vec, b Operand) {
	k.emit("VCMPPS %s, %s, %s, %s", x86Comparisons[comparison], x.operand(k, b), x.v(k, a), x.v(k, dst))
	k.emit("VANDPS %s, %s, %[2]s", x.v(k, value), x.v(k, dst))
}

func (x avx2) bitsAbove(k *Kernel, dst Int, a Vec, threshold Operand) {
	mask := x.v(k, k.newVec())
	k.emit("VCMPPS %s, %s, %s, %s", x86Comparisons[greater], x.operand(k, threshold), x.v(k, a), mask)
	k.emit("VMOVMSKPS %s, %s", mask, x.r(k, dst))
}

func (x avx2) jumpOnAnyAbove(k *Kernel, a, b Vec, label string) {
	bits := k.newInt()
	x.bitsAbove(k, bits, a, b)
	x.jumpOnZero(k, bits, false, label)
}

func (x avx2) truncate(k *Kernel, index, fraction, a Vec) {
	k.emit("VROUNDPS $3, %s, %s", x.v(k, a), x.v(k, fraction))
	k.emit("VCVTTPS2DQ %s, %s", x.v(k, a), x.v(k, index))
	x.floatOp(k, subtract, fraction, a, fraction)
}

func (x avx2) beginFold(k *Kernel, _ operation, partial, a Vec) { x.move(k, partial, a) }

func (x avx2) fold(k *Kernel, op operation, partial, a Vec) { x.floatOp(k, op, partial, partial, a) }

func (x avx2) reduce(k *Kernel, op operation, dst, partial Vec, _ bool) {
	x.combineLanes(k, op, dst, partial, "VPERM2F128 $0x01")
}

type avx512 struct{ x86 }

func (avx512) name() string                       { return "AVX512" }
func (avx512) lanes() int                         { return 16 }
func (avx512) registers() (vectors, integers int) { return 32, len(x86Integers) }

func (x avx512) keepWhere(k *Kernel, comparison operation, dst, value, a Vec, b Operand) {
	k.emit("VCMPPS %s, %s, %s, K1", x86Comparisons[comparison], x.operand(k, b), x.v(k, a))
	k.emit("VMOVAPS.Z %s, K1, %s", x.v(k, value), x.v(k, dst))
}

func (x avx512) bitsAbove(k *Kernel, dst Int, a Vec, threshold Operand) {
	k.emit("VCMPPS %s, %s, %s, K1", x86Comparisons[greater], x.operand(k, threshold), x.v(k, a))
	k.emit("KMOVW K1, %s", x.r(k, dst))
}

func (x avx512) jumpOnAnyAbove(k *Kernel, a, b Vec, label string) {
	k.emit("VCMPPS %s, %s, %s, K1", x86Comparisons[greater], x.v(k, b), x.v(k, a))
	k.emit("KORTESTW K1, K1")
	k.emit("JNE %s", label)
}

func (x avx512) truncate(k *Kernel, index, fraction, a Vec) {
	k.emit("VCVTTPS2DQ %s, %s", x.v(k, a), x.v(k, index))
	k.emit("VREDUCEPS $3, %s, %s", x.v(k, a), x.v(k, fraction))
}

func (x avx512) beginFold(k *Kernel, op operation, partial, a Vec) {
	if op != add {
		x.move(k, partial, a)
		return
	}
	k.emit("VEXTRACTF64X4 $1, %s, Y%d", x.v(k, a), k.vec(partial))
	k.emit("%s Y%d, Y%d, Y%[3]d", x86FloatOp(k, op), k.vec(a), k.vec(partial))
}

func (x avx512) fold(k *Kernel, op operation, partial, a Vec) {
	if op != add {
		x.floatOp(k, op, partial, partial, a)
		return
	}
	upper := k.vec(k.newVec())
	k.emit("VEXTRACTF64X4 $1, %s, Y%d", x.v(k, a), upper)
	for _, half := range []int{k.vec(a), upper} {
		k.emit("%s Y%d, Y%d, Y%[3]d", x86FloatOp(k, op), half, k.vec(partial))
	}
}

func (x avx512) reduce(k *Kernel, op operation, dst, partial Vec, inEveryLane bool) {
	if op != add {
		x.combineLanes(k, op, dst, partial, "VSHUFF32X4 $0x4e", "VSHUFF32X4 $0xb1")
		return
	}
	eightLanes := x86{prefix: "Y"}
	eightLanes.combineLanes(k, op, dst, partial, "VSHUFF32X4 $0x01")
	if inEveryLane {
		k.emit("VBROADCASTSS X%d, %s", k.vec(dst), x.v(k, dst))
	}
}
