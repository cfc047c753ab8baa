package main

import "github.com/lashley/lashley/internal/num/simd/asm"

// sumsAtOnce is how many vectors of sums a product keeps in registers: enough to hide the latency of adding.
const sumsAtOnce = 8

func array(k *asm.Kernel, c asm.Int, name string) asm.Int { return k.Int(c.Field("call_" + name)) }

func load(k *asm.Kernel, block asm.Block, columns asm.Int) []asm.Vec {
	return asm.Vectors(block.Vectors, func(v int) asm.Vec { return k.Load(block.From(columns, v)) })
}

func store(k *asm.Kernel, block asm.Block, columns asm.Int, vectors []asm.Vec) {
	for v, vector := range vectors {
		k.Store(block.From(columns, v), vector)
	}
}

// advance moves a pointer on by one of the call's strides.
func advance(k *asm.Kernel, c, pointer asm.Int, stride string) {
	k.Advance(pointer, array(k, c, stride))
}

// eachRow runs body with the address of each row of out and of a.
func eachRow(k *asm.Kernel, c asm.Int, body func(out, a asm.Int)) {
	out, a := array(k, c, "out"), array(k, c, "a")
	k.Count(c.Field("call_rows"), 1, func(asm.Int) {
		body(out, a)
		advance(k, c, out, "outStride")
		advance(k, c, a, "aStride")
	})
}

func multiply(k *asm.Kernel, c asm.Int) {
	out := array(k, c, "out")
	multiplyRow(k, c, out, array(k, c, "c"), array(k, c, "a"), func(block asm.Block, sums []asm.Vec) {
		store(k, block, k.Columns(out, block), sums)
	})
}

func recur(k *asm.Kernel, c asm.Int) {
	y, earlier := array(k, c, "out"), array(k, c, "a")
	k.Count(c.Field("call_rows"), 1, func(asm.Int) {
		multiplyRow(k, c, y, y, earlier, func(block asm.Block, sums []asm.Vec) {
			store(k, block, k.Columns(array(k, c, "c"), block), sums)
			store(k, block, k.Columns(y, block), squashed(k, c, sums))
		})
		k.Point(earlier, y)
		advance(k, c, y, "bStride")
	})
}

func unwind(k *asm.Kernel, c asm.Int) {
	last := k.Times(array(k, c, "rows"), array(k, c, "size"))
	delta, later, y := k.Address(array(k, c, "out"), last), k.Address(array(k, c, "out"), last), k.Address(array(k, c, "c"), last)
	k.Count(c.Field("call_rows"), 1, func(asm.Int) {
		advance(k, c, delta, "outStride")
		advance(k, c, y, "outStride")
		multiplyRow(k, c, delta, delta, later, func(block asm.Block, sums []asm.Vec) {
			store(k, block, k.Columns(delta, block), sloped(k, c, sums, block, y))
		})
		advance(k, c, later, "outStride")
	})
}

// multiplyRow hands each block of a product to finish, while it is still in registers. It may first use the same block of out for partial sums.
func multiplyRow(k *asm.Kernel, c, out, start, x asm.Int, finish func(asm.Block, []asm.Vec)) {
	stride := array(k, c, "bStride")
	// addTerms adds the even terms to one set of sums, and the odd terms to another. Either may be nil.
	addTerms := func(block asm.Block, even, odd []asm.Vec) {
		row := k.Columns(array(k, c, "b"), block)
		k.Count(c.Field("call_terms"), tile, func(i asm.Int) {
			for ahead := range tile {
				sums := [][]asm.Vec{even, odd}[ahead%2]
				if sums != nil {
					factor := k.Broadcast(x.Element(i).Ahead(ahead))
					for v, sum := range sums {
						k.AddProduct(sum, factor, block.From(row, v))
					}
				}
				k.Advance(row, stride)
			}
		})
	}
	k.BlocksOf(sumsAtOnce, c.Field("call_size"), func(block asm.Block) {
		even := k.LoadBlock(block, start)
		if 2*block.Vectors <= sumsAtOnce {
			odd := k.Zeros(block.Vectors)
			addTerms(block, even, odd)
			finish(block, asm.Pairs(k.Add, even, odd))
			return
		}
		addTerms(block, even, nil)
		k.StoreBlock(block, out, even)
		odd := k.Zeros(block.Vectors)
		addTerms(block, nil, odd)
		sums := asm.Map(odd, func(v int, sum asm.Vec) asm.Vec { return k.Add(sum, block.At(out, v)) })
		// A long formula has registers for only half of them.
		const half = sumsAtOnce / 2
		rest := block.Part(half, block.Vectors-half)
		k.StoreBlock(rest, out, sums[half:])
		finish(block.Part(0, half), sums[:half])
		finish(rest, k.LoadBlock(rest, out))
	})
}

// tileVectors is the width of a tile of sums. Three vectors are all that the
// registers hold, and of the widest vectors two divide the usual layers better.
func tileVectors(k *asm.Kernel) int { return min(3, k.BlockVectors()) }

// A tileOfSums is one block of columns in each row of a tile.
type tileOfSums [tile][]asm.Vec

func newTile(row func() []asm.Vec) (sums tileOfSums) {
	for i := range sums {
		sums[i] = row()
	}
	return sums
}

// add gives each row its own multiple of some terms, which are thus loaded once for all.
func (sums tileOfSums) add(k *asm.Kernel, terms []asm.Vec, factorOf func(i int) asm.Mem) {
	for i, row := range sums {
		factor := k.Broadcast(factorOf(i))
		for v, term := range terms {
			k.AddProduct(row[v], factor, term)
		}
	}
}

// tileRows returns the addresses of the rows of a tile of one of the call's arrays.
func tileRows(k *asm.Kernel, c asm.Int, name, stride string) (rows [tile]asm.Int) {
	for i := range rows {
		rows[i] = array(k, c, name)
		for range i {
			advance(k, c, rows[i], stride)
		}
	}
	return rows
}

// nextTile moves some pointers on by a tile of rows.
func nextTile(k *asm.Kernel, c asm.Int, stride string, pointers ...asm.Int) {
	bytes := array(k, c, stride)
	for range 2 { // a tile has four
		k.Advance(bytes, bytes)
	}
	for _, pointer := range pointers {
		k.Advance(pointer, bytes)
	}
}

// multiplyRows goes through the rows a tile at a time. Unless the terms are
// taken in order, it stores the sums of the even ones, and then adds those of the odd ones.
func multiplyRows(k *asm.Kernel, c asm.Int) {
	x, rowsOut, stride := tileRows(k, c, "a", "aStride"), array(k, c, "out"), array(k, c, "bStride")
	// pass sums every step'th term from the first.
	pass := func(block asm.Block, first, step int) {
		w := k.Columns(array(k, c, "b"), block)
		var sums tileOfSums
		if first == 0 {
			start := k.Columns(array(k, c, "c"), block)
			sums = newTile(func() []asm.Vec { return load(k, block, start) })
		} else {
			sums = newTile(func() []asm.Vec { return k.Zeros(block.Vectors) })
			k.Advance(w, stride)
		}
		k.Count(c.Field("call_terms"), tile, func(term asm.Int) {
			for ahead := first; ahead < tile; ahead += step {
				sums.add(k, load(k, block, w), func(i int) asm.Mem { return x[i].Element(term).Ahead(ahead) })
				for range step {
					k.Advance(w, stride)
				}
			}
		})
		out := k.Columns(rowsOut, block)
		for _, row := range sums {
			for v, sum := range row {
				if first > 0 {
					sum = k.Add(sum, block.From(out, v))
				}
				k.Store(block.From(out, v), sum)
			}
			k.Advance(out, stride)
		}
	}
	k.Count(c.Field("call_rows"), tile, func(asm.Int) {
		k.BlocksOf(tileVectors(k), c.Field("call_columns"), func(block asm.Block) {
			k.If(c.Field("call_inOrder"), func() { pass(block, 0, 1) }, func() {
				pass(block, 0, 2)
				pass(block, 1, 2)
			})
		})
		nextTile(k, c, "aStride", x[:]...)
		nextTile(k, c, "bStride", rowsOut)
	})
}

func correlate(k *asm.Kernel, c asm.Int) {
	xStride, yStride := array(k, c, "aStride"), array(k, c, "bStride")
	k.BlocksOf(tileVectors(k), c.Field("call_columns"), func(block asm.Block) {
		out := k.Columns(array(k, c, "out"), block)
		k.Count(c.Field("call_rows"), tile, func(first asm.Int) {
			sums := newTile(func() []asm.Vec { return k.Zeros(block.Vectors) })
			x, y := k.Address(array(k, c, "a"), first), k.Columns(array(k, c, "b"), block)
			k.Count(c.Field("call_terms"), 1, func(asm.Int) {
				sums.add(k, load(k, block, y), x.Start().Ahead)
				k.Advance(x, xStride)
				k.Advance(y, yStride)
			})
			for _, row := range sums {
				store(k, block, out, row)
				k.Advance(out, yStride)
			}
		})
	})
}

// eachMember runs body for each member of a set, with its factor in x and the address of each vector of its row.
func eachMember(k *asm.Kernel, c, set, x asm.Int, block asm.Block, body func(v int, factor asm.Vec, w asm.Mem)) {
	columns := k.Columns(array(k, c, "b"), block)
	k.EachMember(set.Start(), func(i asm.Int) {
		factor := k.Broadcast(x.Element(i))
		row := k.Times(i, k.Int(c.Field("call_size")))
		for v := range block.Vectors {
			body(v, factor, block.InRow(columns, row, v))
		}
	})
}

// sliceBytes is the size of a slice's header.
const sliceBytes = 24

// gather finds all the sets before any sum, so that the branches on their members are decided early.
func gather(k *asm.Kernel, c asm.Int) {
	set, zero := array(k, c, "members"), k.Const(0)
	eachRow(k, c, func(_, x asm.Int) {
		k.Blocks(c.Field("call_terms"), func(block asm.Block) {
			k.StoreAbove(set.Start(), block, zero, func(v int) asm.Vec {
				factors := k.Load(block.At(x, v))
				return k.Mul(factors, factors)
			})
		})
		k.Skip(set, sliceBytes)
	})
	set = array(k, c, "members")
	eachRow(k, c, func(out, x asm.Int) {
		k.BlocksOf(sumsAtOnce, c.Field("call_size"), func(block asm.Block) {
			sums := k.Zeros(block.Vectors)
			eachMember(k, c, set, x, block, func(v int, factor asm.Vec, w asm.Mem) { k.AddProduct(sums[v], factor, w) })
			store(k, block, k.Columns(out, block), sums)
		})
		k.Skip(set, sliceBytes)
	})
}

func scatter(k *asm.Kernel, c asm.Int) {
	k.BlocksOf(sumsAtOnce, c.Field("call_size"), func(block asm.Block) {
		x, set, row := array(k, c, "a"), array(k, c, "members"), k.Columns(array(k, c, "c"), block)
		k.Count(c.Field("call_rows"), 1, func(asm.Int) {
			y := load(k, block, row)
			eachMember(k, c, set, x, block, func(v int, factor asm.Vec, g asm.Mem) { k.Store(g, k.AddProduct(k.Load(g), factor, y[v])) })
			advance(k, c, x, "aStride")
			advance(k, c, row, "bStride")
			k.Skip(set, sliceBytes)
		})
	})
}

// transpose fills each tile of rows of out from left to right.
func transpose(k *asm.Kernel, c asm.Int) {
	stride, out := array(k, c, "aStride"), tileRows(k, c, "out", "outStride")
	k.Count(c.Field("call_rows"), tile, func(first asm.Int) {
		source := k.Address(array(k, c, "a"), first)
		k.Count(c.Field("call_terms"), 2*tile, func(j asm.Int) {
			read, written := 0, 0
			k.Transpose(func() asm.Mem {
				if read > 0 {
					k.Advance(source, stride)
				}
				read++
				return source.Start()
			}, func() asm.Mem {
				written++
				return out[written-1].Element(j)
			})
			k.Advance(source, stride)
		})
		nextTile(k, c, "outStride", out[:]...)
	})
}
