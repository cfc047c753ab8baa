package asm

// A Span is all the units of a layer. Those of a small layer are a single block, which needs no loop and can stay in registers.
type Span struct {
	// Single says that there is only one block.
	Single  bool
	k       *Kernel
	size    Mem
	vectors int // in a whole block
}

// usualUnits is the size of layer whose code is the quickest to reach.
const usualUnits = 24

// Span runs body with as many units as the int at size says, in blocks of at most so many vectors.
// It calls body once for each length that a single block can have, and once more for several blocks.
func (k *Kernel) Span(most int, size Mem, body func(Span)) {
	lanes := k.isa.lanes()
	usual := (usualUnits + lanes - 1) / lanes
	k.choose(size, lanes, 1, most+1, usual, func(vectors int) {
		body(Span{Single: vectors <= most, k: k, size: size, vectors: min(vectors, most)})
	})
}

// BlockUnits is the number of units in a whole block, with its padding.
func (s Span) BlockUnits() int { return s.vectors * s.k.isa.lanes() }

// Blocks runs body for each block.
func (s Span) Blocks(body func(Block)) {
	if s.Single {
		body(Block{Vectors: s.vectors, lanes: s.k.isa.lanes()})
		return
	}
	s.k.BlocksOf(s.vectors, s.size, body)
}

// Each runs body for each vector, which it is given as a block of its own.
func (s Span) Each(body func(Block)) {
	s.Blocks(func(b Block) {
		for v := range b.Vectors {
			body(b.Part(v, 1))
		}
	})
}

// Values gives a value for each unit of a block of one vector.
type Values func(Block) Vec

// Of returns the vectors of a single block as Values.
func (s Span) Of(vectors []Vec) Values {
	return func(b Block) Vec { return vectors[b.skipped] }
}

// Once computes values here and keeps them, if they take few of the registers. Otherwise they are computed at each use.
func (s Span) Once(values Values) Values {
	if !s.Single || s.vectors > s.k.Registers()/8 {
		return values
	}
	var vectors []Vec
	s.Each(func(b Block) { vectors = append(vectors, values(b)) })
	return s.Of(vectors)
}

// Sum adds up values, in the order of [Kernel.Sum].
func (s Span) Sum(values Values) Reduction { return s.reduce(add, 0, values) }

// Least takes the minimum of values, none of which may exceed limit.
func (s Span) Least(limit float32, values Values) Reduction {
	return s.reduce(minimum, limit, values)
}

// Greatest takes the maximum of values, none of which may be below limit.
func (s Span) Greatest(limit float32, values Values) Reduction {
	return s.reduce(maximum, limit, values)
}

// reduce begins with start only before a loop. A single block begins with its first vector, which saves a step.
func (s Span) reduce(op operation, start float32, values Values) Reduction {
	k, r := s.k, Reduction{op: op}
	if !s.Single {
		r.Partial = k.Const(start)
	}
	s.Each(func(b Block) {
		a := values(b)
		if r.Partial != 0 {
			k.Include(r, a)
			return
		}
		r.Partial = k.newVec()
		k.next().beginFold(k, op, r.Partial, a)
	})
	return r
}
