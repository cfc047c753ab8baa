package main

import "github.com/lashley/lashley/internal/num/simd/asm"

// butterfly leaves out its scalar twin's products with 0 and 1. That can change
// only the sign of a zero, which transpose then takes away.
func butterfly(k *asm.Kernel, b asm.Int) {
	stage := k.Int(b.Field("butterfly_stage"))
	w := butterflyWriter{
		k: k, b: b, in: k.Int(stage.Field("stage_in")), out: k.Int(stage.Field("stage_out")),
		roots: stage.Field("stage_roots"), twiddles: k.Int(b.Field("butterfly_twiddles")).Start(),
	}
	words := k.Words()
	k.Switch(b.Field("butterfly_halves"), 1, 2, 1, func(halves int) {
		k.Switch(stage.Field("stage_radix"), 2, largestRadix, 2, func(radix int) {
			w.hold(radix, halves)
			k.Count(stage.Field("stage_words"), words, func(asm.Int) {
				w.transform(w.twiddled(radix, halves))
				k.Skip(w.in, 4*words)
				k.Skip(w.out, 4*words)
			})
		})
	})
}

type butterflyWriter struct {
	k               *asm.Kernel
	b, in, out      asm.Int
	roots, twiddles asm.Mem
	held            map[asm.Mem]asm.Vec
}

// rootsUsed lists, by radix, the roots that a butterfly multiplies by.
var rootsUsed = map[int][]int{3: {1}, 5: {1, 2, 4}}

// hold loads as many coefficients as there are spare registers, so that they need not be loaded for every vector of a row.
func (w *butterflyWriter) hold(radix, halves int) {
	var wanted []asm.Mem
	for _, j := range rootsUsed[radix] {
		wanted = append(wanted, w.roots.Ahead(4*j), w.roots.Ahead(4*j+2))
	}
	for j := halves - 1; j < radix; j++ { // a complex butterfly skips the first twiddle
		for half := range halves {
			wanted = append(wanted, w.twiddles.Ahead(4*j+2*half))
		}
	}
	working := (radix+3)*halves + 1 // for the terms, and the sums that are being made of them
	spare := max(w.k.Registers()-working, 0)
	w.held = map[asm.Mem]asm.Vec{}
	for _, m := range wanted[:min(spare, len(wanted))] {
		w.held[m] = w.k.Broadcast(m)
	}
}

func (w butterflyWriter) coefficient(m asm.Mem) asm.Vec {
	if v, ok := w.held[m]; ok {
		return v
	}
	return w.k.Broadcast(m)
}

// A number has its real half and then its imaginary one, or one vector that stands for both.
type number []asm.Vec

func (z number) with(other number, op func(asm.Vec, asm.Operand) asm.Vec) number {
	return asm.Vectors(len(z), func(half int) asm.Vec { return op(z[half], other[half]) })
}

// An angle and a pair of rows each take four words.
func (w butterflyWriter) cos(angles asm.Mem, j int) asm.Vec {
	return w.coefficient(angles.Ahead(4 * j))
}
func (w butterflyWriter) sin(angles asm.Mem, j int) asm.Vec {
	return w.coefficient(angles.Ahead(4*j + 2))
}

func (w butterflyWriter) row(array asm.Int, pairs string, j, half int) asm.Mem {
	return array.Element(w.k.Int(w.b.Field(pairs).Ahead(4*j + 2*half)))
}

func (w butterflyWriter) twiddled(radix, halves int) []number {
	k, terms := w.k, make([]number, radix)
	for j := range terms {
		z := asm.Vectors(halves, func(half int) asm.Vec {
			return k.Load(w.row(w.in, "butterfly_in", j, half))
		})
		switch {
		case halves == 1:
			terms[j] = number{k.Mul(w.cos(w.twiddles, j), z[0])}
		case j == 0:
			terms[j] = z
		default:
			cos, sin := w.cos(w.twiddles, j), w.sin(w.twiddles, j)
			terms[j] = number{k.AddProduct(k.Mul(cos, z[0]), sin, z[1]), k.Sub(k.Mul(cos, z[1]), k.Mul(sin, z[0]))}
		}
	}
	return terms
}

func (w butterflyWriter) transform(z []number) {
	k, r := w.k, len(z)
	for j := 1; 2*j < r; j++ {
		z[j], z[r-j] = z[j].with(z[r-j], k.Add), z[j].with(z[r-j], k.Sub)
	}
	store := func(q, half int, value asm.Vec) { k.Store(w.row(w.out, "butterfly_out", q, half), value) }
	for q := 0; 2*q <= r; q++ {
		even := w.even(z, q)
		if q == 0 || 2*q == r {
			for half, value := range even {
				store(q, half, value)
			}
			continue
		}
		odd := w.odd(z, q)
		store(q, 0, k.Add(even[0], odd[len(odd)-1]))
		store(r-q, 0, k.Sub(even[0], odd[len(odd)-1]))
		if len(even) == 2 {
			store(q, 1, k.Sub(even[1], odd[0]))
			store(r-q, 1, k.Add(even[1], odd[0]))
		}
	}
}

func (w butterflyWriter) even(z []number, q int) number {
	k, r, sum := w.k, len(z), z[0]
	for j := 1; 2*j <= r; j++ {
		switch root := j * q % r; 4 * root {
		case 0:
			sum = sum.with(z[j], k.Add)
		case 2 * r:
			sum = sum.with(z[j], k.Sub)
		case r, 3 * r: // the cosine is 0
		default:
			if j == 1 {
				sum = asm.Vectors(len(sum), func(half int) asm.Vec { return k.Copy(sum[half]) })
			}
			w.addProduct(sum, w.cos(w.roots, root), z[j])
		}
	}
	return sum
}

func (w butterflyWriter) odd(z []number, q int) number {
	r := len(z)
	if r == 4 {
		return z[3]
	}
	sin := w.sin(w.roots, q)
	sum := asm.Vectors(len(z[0]), func(half int) asm.Vec { return w.k.Mul(sin, z[r-1][half]) })
	for j := 2; 2*j < r; j++ {
		w.addProduct(sum, w.sin(w.roots, j*q%r), z[r-j])
	}
	return sum
}

func (w butterflyWriter) addProduct(sum number, factor asm.Vec, z number) {
	for half := range sum {
		w.k.AddProduct(sum[half], factor, z[half])
	}
}

// transpose takes two columns at a time, and then any that is left. It writes rows from their
// ends, since the last vector of one may run over into the next.
func transpose(k *asm.Kernel, t asm.Int) {
	words, zero := k.Words(), k.Const(0)
	field := func(name string) asm.Mem { return t.Field("transposition_" + name) }
	out, strip, rowWords, last := k.Int(field("out")), k.Int(field("strip")), k.Int(field("words")), k.Int(field("lastWords"))
	k.Point(out, k.Address(out, last))
	k.Advance(strip, k.Int(field("lastInStrip")))
	take := func(columns int) {
		from, to := k.Address(strip, k.Zero()), k.Address(out, k.Zero())
		k.Count(field("words"), words, func(asm.Int) {
			both := k.LoadColumns(func(row int) asm.Mem { return from.Start().Ahead(2 * stripColumns * row) })
			for j, place := range []asm.Mem{to.Start(), to.Element(rowWords)}[:columns] {
				k.Store(place, k.Add(both[j], zero))
			}
			k.Skip(from, -4*stripColumns*words)
			k.Skip(to, -4*words)
		})
		for range columns {
			k.Skip(strip, 8)
			k.Point(out, k.Address(out, rowWords))
		}
	}
	k.Count(field("pairs"), 1, func(asm.Int) { take(2) })
	k.Count(field("singles"), 1, func(asm.Int) { take(1) })
}

func filter(k *asm.Kernel, f asm.Int) {
	words := f.Field("frequency_words")
	array := func(name string) asm.Int { return k.Int(f.Field("frequency_" + name)) }
	inPlus, inMinus := array("inPlus"), array("inMinus")
	k.BlocksOf(3, words, func(b asm.Block) {
		zeros := func() []asm.Vec { return asm.Vectors(b.Vectors, func(int) asm.Vec { return k.Const(0) }) }
		middle := func(name string) asm.Int { return k.Columns(k.Address(array(name), k.Int(words)), b) }
		cosPlus, cosMinus, sinPlus, sinMinus := zeros(), zeros(), zeros(), zeros()
		cos, sin := middle("cos"), middle("sin")
		k.Count(words, 2, func(j asm.Int) {
			plus, minus := k.Broadcast(inPlus.Element(j)), k.Broadcast(inMinus.Element(j))
			addProducts := func(taps asm.Int, withPlus, withMinus []asm.Vec) {
				for v := range b.Vectors {
					weights := k.Load(b.From(taps, v))
					k.AddProduct(withPlus[v], weights, plus)
					k.AddProduct(withMinus[v], weights, minus)
				}
				k.Skip(taps, -8)
			}
			addProducts(cos, cosPlus, cosMinus)
			addProducts(sin, sinPlus, sinMinus)
		})
		outPlus, outMinus := array("outPlus"), array("outMinus")
		for v := range b.Vectors {
			k.Store(b.At(outMinus, v), k.Sub(cosMinus[v], sinPlus[v]))
			k.Store(b.At(outPlus, v), k.Add(cosPlus[v], sinMinus[v]))
		}
	})
}
