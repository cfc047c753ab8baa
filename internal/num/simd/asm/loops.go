package asm

import "strings"

// blockUnits is the number of units in a whole Block: half a word of a simd.Set.
const blockUnits = 32

// loop repeats body while a condition holds. jump goes to a label if the
// condition has the given truth.
func (k *Kernel) loop(jump func(truth bool, label string), body func()) {
	top, done := k.newLabel(), k.newLabel()
	jump(false, done)
	start := k.registers.now
	k.place(top)
	body()
	jump(true, top)
	k.place(done)
	k.registers.closeLoop(start)
}

// detour writes code out of the way, to be entered by jump and left for the label then. Every jump that
// is taken costs the processor a few cycles, and this way the usual path takes none.
func (k *Kernel) detour(jump func(label string), body func(), then string) {
	label, usual := k.newLabel(), k.text
	jump(label)
	k.text = new(strings.Builder)
	k.place(label)
	body()
	k.emit("JMP %s", then)
	k.detours.WriteString(k.text.String())
	k.text = usual
}

// Count runs body with i at 0, step, 2*step and so on, while it is below the int at limit.
func (k *Kernel) Count(limit Mem, step int, body func(i Int)) {
	i := k.Zero()
	k.loop(func(truth bool, label string) { k.next().jumpOnBelow(k, i, limit, truth, label) }, func() {
		body(i)
		k.next().intOpConst(k, add, i, i, step)
	})
}

// WhileAbove runs body for as long as the first vector that test returns exceeds the second in any lane.
func (k *Kernel) WhileAbove(test func() (a, b Vec), body func()) {
	top, start := k.newLabel(), k.registers.now
	k.place(top)
	a, b := test()
	k.detour(func(label string) { k.next().jumpOnAnyAbove(k, a, b, label) }, body, top)
	k.registers.closeLoop(start)
}

// IfAbove runs one body if a exceeds b in any lane, which should be seldom, and otherwise the other.
func (k *Kernel) IfAbove(a, b Vec, then, otherwise func()) {
	end := k.newLabel()
	k.detour(func(label string) { k.next().jumpOnAnyAbove(k, a, b, label) }, then, end)
	otherwise()
	k.place(end)
}

// Switch runs body with the int at m, which must lie from low to high. It calls body once
// for each such value, so that each gets code of its own. That of the usual value is the quickest to reach.
func (k *Kernel) Switch(m Mem, low, high, usual int, body func(value int)) {
	k.choose(m, 1, low, high, usual, body)
}

// choose is [Kernel.Switch] on the int at m over unit, rounded up. Any value beyond low or high counts as that.
func (k *Kernel) choose(m Mem, unit, low, high, usual int, body func(value int)) {
	if low == high {
		body(low)
		return
	}
	middle, end := (low+high)/2, k.newLabel()
	near := func() { k.choose(m, unit, low, middle, usual, body) }
	far := func() { k.choose(m, unit, middle+1, high, usual, body) }
	if usual > middle {
		near, far = far, near
	}
	k.detour(func(label string) { k.next().jumpOnAbove(k, m, middle*unit, usual <= middle, label) }, far, end)
	near()
	k.place(end)
}

// If runs one of two bodies, according to the bool at m. The second is the quicker to reach.
func (k *Kernel) If(m Mem, then, otherwise func()) {
	end, truth := k.newLabel(), k.newInt()
	k.next().loadInt(k, truth, m, 8)
	k.detour(func(label string) { k.next().jumpOnZero(k, truth, false, label) }, then, end)
	otherwise()
	k.place(end)
}

// Each runs body for each pointer in a slice.
func (k *Kernel) Each(slice Mem, body func(item Int)) {
	k.Count(slice.length(), 1, func(i Int) {
		body(k.Int(k.Int(slice).word(i)))
	})
}

// EachMember runs body for each unit in a simd.Set, in rising order.
func (k *Kernel) EachMember(set Mem, body func(unit Int)) {
	// Small layers spend much of their time in this loop, so the first word, which every set has, gets code of its own.
	k.eachBit(k.Int(k.Int(set).Start()), body)
	done := k.newLabel()
	k.detour(func(label string) { k.next().jumpOnAbove(k, set.length(), 1, true, label) }, func() {
		first := k.newInt()
		k.next().setInt(k, first, 64)
		anyLeft := func(truth bool, label string) {
			word := k.wordOf(first)
			k.next().jumpOnBelow(k, word, set.length(), truth, label)
		}
		k.loop(anyLeft, func() {
			word := k.newInt() // its address, found in place to spare a register
			k.next().intOpConst(k, shiftLeft, word, first, -3)
			k.Advance(word, k.Int(set))
			k.eachBit(k.Int(word.Start()), func(unit Int) {
				k.Advance(unit, first)
				body(unit)
			})
			k.Skip(first, 64)
		})
	}, done)
	k.place(done)
}

// eachBit runs body with the position of each bit that is set, and clears it.
func (k *Kernel) eachBit(bits Int, body func(position Int)) {
	anyLeft := func(again bool, label string) {
		if again {
			k.next().dropLowestBit(k, bits, label)
		} else {
			k.next().jumpOnZero(k, bits, true, label)
		}
	}
	k.loop(anyLeft, func() {
		position := k.newInt()
		k.next().lowestBit(k, position, bits)
		body(position)
	})
}

// wordOf returns the index of the word of a simd.Set that holds a unit.
func (k *Kernel) wordOf(unit Int) Int {
	index := k.newInt()
	k.next().intOpConst(k, shiftLeft, index, unit, -6)
	return index
}

// StoreDifferences counts the bits of mask in which a and b differ, and writes that as an int32.
// All three are slices of uint64, of one length.
func (k *Kernel) StoreDifferences(result, a, b, mask Mem) {
	count, done, as, bs, masks := k.Zero(), k.Zero(), k.Int(a), k.Int(b), k.Int(mask)
	for _, words := range []int{8, 1} { // many in a turn, since the loop costs as much as the counting
		enoughLeft := func(truth bool, label string) {
			last := k.newInt()
			k.next().intOpConst(k, add, last, done, words-1)
			k.next().jumpOnBelow(k, last, a.length(), truth, label)
		}
		k.loop(enoughLeft, func() {
			for word := range words {
				k.next().addDifferences(k, count, as.Start().Ahead(2*word), bs.Start().Ahead(2*word), masks.Start().Ahead(2*word))
			}
			for _, pointer := range []Int{as, bs, masks} {
				k.Skip(pointer, 8*words)
			}
			k.Skip(done, words)
		})
	}
	k.next().storeInt(k, result, count, 32)
}

// A Block is some neighbouring units, few enough to keep in registers.
type Block struct {
	// Vectors is how many vectors the block has.
	Vectors int
	first   Int // absent in the single block of a [Span]
	lanes   int
	skipped int // vectors after first, in a part of a block
}

// Part is so many of the block's vectors, from the v'th on.
func (b Block) Part(v, vectors int) Block { return Block{vectors, b.first, b.lanes, b.skipped + v} }

// At is the address of the block's v'th vector in a padded array of float32.
func (b Block) At(array Int, v int) Mem {
	m := array.Element(b.first)
	m.offset = 4 * b.lanes * (b.skipped + v)
	return m
}

// LoadBlock reads a block of a padded array.
func (k *Kernel) LoadBlock(b Block, array Int) []Vec {
	return Vectors(b.Vectors, func(v int) Vec { return k.Load(b.At(array, v)) })
}

// StoreBlock writes a block of a padded array.
func (k *Kernel) StoreBlock(b Block, array Int, vectors []Vec) {
	for v, vector := range vectors {
		k.Store(b.At(array, v), vector)
	}
}

// Columns returns the address of the block's first column in a matrix.
func (k *Kernel) Columns(matrix Int, b Block) Int {
	if b.first == 0 {
		return matrix
	}
	return k.Address(matrix, b.first)
}

// From is the address of the block's v'th vector, given that of its first column.
func (b Block) From(columns Int, v int) Mem { return columns.Start().Ahead(b.lanes * (b.skipped + v)) }

// InRow is the address of the block's v'th vector in the row that starts at
// element start. Its columns come from [Kernel.Columns].
func (b Block) InRow(columns, start Int, v int) Mem {
	b.first = start
	return b.At(columns, v)
}

// Blocks runs body over as many units as the int at size says, rounded up to
// whole vectors, 32 units at a time. It calls body once for each length that a block can have.
func (k *Kernel) Blocks(size Mem, body func(Block)) { k.BlocksOf(k.BlockVectors(), size, body) }

// BlockVectors is how many vectors make 32 units.
func (k *Kernel) BlockVectors() int { return blockUnits / k.isa.lanes() }

// BlocksOf is [Kernel.Blocks] with blocks of at most so many vectors.
func (k *Kernel) BlocksOf(most int, size Mem, body func(Block)) {
	lanes, first := k.isa.lanes(), k.Zero()
	top, end, start := k.newLabel(), k.newLabel(), k.registers.now
	var atMost func(vectors int)
	atMost = func(vectors int) {
		if vectors == 0 {
			return
		}
		last := k.newInt()
		k.next().intOpConst(k, add, last, first, (vectors-1)*lanes)
		isShorter := func(label string) { k.next().jumpOnBelow(k, last, size, false, label) }
		k.detour(isShorter, func() { atMost(vectors - 1) }, end) // a shorter block is the last
		body(Block{Vectors: vectors, first: first, lanes: lanes})
	}
	k.place(top)
	atMost(most)
	k.Skip(first, most*lanes)
	k.next().jumpOnBelow(k, first, size, true, top)
	k.place(end)
	k.registers.closeLoop(start)
}

// StoreAbove is [simd.Set.Above] for one block, whose v'th vector is value(v). Whole blocks must have 32 or 64 units.
func (k *Kernel) StoreAbove(set Mem, b Block, threshold Vec, value func(v int) Vec) {
	k.StoreAboveEach(set, b, func(v int) (Vec, Operand) { return value(v), threshold })
}

// StoreAboveEach is [Kernel.StoreAbove] with a threshold for each unit.
func (k *Kernel) StoreAboveEach(set Mem, b Block, compared func(v int) (value Vec, threshold Operand)) {
	var word Int
	for v := range b.Vectors {
		bits := k.newInt()
		a, threshold := compared(v)
		k.next().bitsAbove(k, bits, a, threshold)
		if v == 0 {
			word = bits
			continue
		}
		k.next().intOpConst(k, shiftLeft, bits, bits, v*b.lanes)
		k.next().intOp(k, or, word, word, bits)
	}
	if b.first == 0 {
		k.StoreInt(k.Int(set).Start(), word)
		return
	}
	// The word is always written whole, since a processor is slow to read back what it has just written in parts.
	whole, lower, half := k.Int(set).word(k.wordOf(b.first)), k.newLabel(), k.newInt()
	k.next().intOpConst(k, and, half, b.first, blockUnits)
	k.detour(func(label string) { k.next().jumpOnZero(k, half, false, label) }, func() {
		k.next().intOpConst(k, shiftLeft, word, word, blockUnits)
		earlier := k.Int(whole)
		k.next().intOp(k, or, word, word, earlier)
	}, lower)
	k.place(lower)
	k.StoreInt(whole, word)
}
