package asm

// A Reduction combines many vectors into one number.
type Reduction struct {
	// Partial holds partial results. A sum has eight on every path, and an extreme, which is the same in any order, has one in each lane.
	Partial Vec
	op      operation
}

// Sum starts a sum, which adds in the order of simd.Sum.
func (k *Kernel) Sum() Reduction { return Reduction{k.Const(0), add} }

// Greatest starts a maximum, which is at least start.
func (k *Kernel) Greatest(start float32) Reduction { return Reduction{k.Const(start), maximum} }

// Include takes a vector into a reduction.
func (k *Kernel) Include(r Reduction, a Vec) { k.next().fold(k, r.op, r.Partial, a) }

// Result returns what a reduction has come to, in every lane.
func (k *Kernel) Result(r Reduction) Vec { return k.result(r, true) }

// FirstResult is [Kernel.Result] in the first lane, which may be quicker. Each other lane holds the same, or 0.
func (k *Kernel) FirstResult(r Reduction) Vec { return k.result(r, false) }

func (k *Kernel) result(r Reduction, inEveryLane bool) Vec {
	dst := k.newVec()
	k.next().reduce(k, r.op, dst, r.Partial, inEveryLane)
	return dst
}
