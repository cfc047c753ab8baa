// Command vectorise writes package grid's vector kernels. Each repeats the
// arithmetic of its scalar twin, operation for operation.
package main

import (
	"log"

	"github.com/lashley/lashley/internal/num/simd/asm"
)

// These repeat package grid's constants; its tests compare the paths bit by bit.
const (
	tileRows     = 5
	largestRadix = 5
	stripColumns = 24
	blockWords   = 32
)

func main() {
	err := asm.Generate("grid",
		asm.Func{Name: "mix", Item: "Mix", Body: mix, Double: true},
		asm.Func{Name: "relax", Item: "Mix", Body: relax, Double: true},
		asm.Func{Name: "total", Item: "totalling", Body: total, Double: true},
		asm.Func{Name: "times", Item: "factors", Body: times, Double: true},
		asm.Func{Name: "multiply", Item: "tile", Body: multiply, Double: true},
		asm.Func{Name: "butterfly", Item: "butterfly", Body: butterfly, Double: true},
		asm.Func{Name: "transpose", Item: "transposition", Body: transpose, Double: true},
		asm.Func{Name: "filter", Item: "frequency", Body: filter, Double: true},
	)
	if err != nil {
		log.Fatal(err)
	}
}

// mixed runs body with the weighted sums of each few vectors.
func mixed(k *asm.Kernel, x asm.Int, body func(b asm.Block, sums []asm.Vec)) {
	k.BlocksOf(4, x.Field("Mix_words"), func(b asm.Block) {
		sums := asm.Vectors(b.Vectors, func(int) asm.Vec { return k.Broadcast(x.Field("Mix_Bias")) })
		k.Each(x.Field("Mix_terms"), func(term asm.Int) {
			weight, values := k.Broadcast(term.Field("Term_Weight")), k.Int(term.Field("Term_Values"))
			for v, sum := range sums {
				k.AddProduct(sum, weight, b.At(values, v))
			}
		})
		body(b, sums)
	})
}

func mix(k *asm.Kernel, x asm.Int) {
	out := k.Int(x.Field("Mix_out"))
	mixed(k, x, func(b asm.Block, sums []asm.Vec) {
		for v, sum := range sums {
			k.Store(b.At(out, v), sum)
		}
	})
}

func relax(k *asm.Kernel, x asm.Int) {
	out, state, table := k.Int(x.Field("Mix_out")), k.Int(x.Field("Mix_state")), k.Int(x.Field("Mix_exp"))
	constant := func(name string) asm.Vec { return k.Broadcast(table.Field("expTable_" + name)) }
	mixed(k, x, func(b asm.Block, sums []asm.Vec) {
		rate := k.Broadcast(x.Field("Mix_rate"))
		// The vectors of a block go through each stage together, so that their latencies overlap.
		all := func(vector func(v int) asm.Vec) []asm.Vec { return asm.Vectors(b.Vectors, vector) }
		slope, least, most := k.Broadcast(x.Field("Mix_slope")), constant("least"), constant("most")
		rests := all(func(v int) asm.Vec {
			u := k.Load(b.At(state, v))
			k.Store(b.At(state, v), k.AddProduct(u, rate, k.Sub(sums[v], u)))
			return k.Min(k.Max(k.Mul(slope, u), least), most)
		})
		log2E, rounder, high, low := constant("log2E"), constant("rounder"), constant("minusLn2High"), constant("minusLn2Low")
		for v := range rests {
			rounded := k.AddProduct(k.Copy(rounder), rests[v], log2E)
			whole := k.Sub(rounded, rounder)
			k.AddProduct(k.AddProduct(rests[v], whole, high), whole, low)
			k.Store(b.At(out, v), k.ToExponent(rounded)) // there is no register to keep it in
		}
		squares := all(func(v int) asm.Vec { return k.Mul(rests[v], rests[v]) })
		horner := func(name string, coefficients int) []asm.Vec {
			highest := constant(name)
			sums := all(func(int) asm.Vec { return k.Copy(highest) })
			for i := 1; i < coefficients; i++ {
				coefficient := k.Broadcast(table.Field("expTable_" + name).Ahead(2 * i))
				for v, sum := range sums {
					k.MultiplyAdd(sum, squares[v], coefficient)
				}
			}
			return sums
		}
		factors := horner("odd", 3)
		odds := all(func(v int) asm.Vec { return k.Mul(rests[v], factors[v]) })
		for v, even := range horner("even", 4) {
			difference := k.Sub(even, odds[v])
			k.Store(b.At(out, v), k.Div(difference, k.AddProduct(k.Copy(difference), k.Add(even, odds[v]), b.At(out, v))))
		}
	})
}

func total(k *asm.Kernel, t asm.Int) {
	n, values := k.BlockVectors(), k.Int(t.Field("totalling_values"))
	sums := asm.Vectors(n, func(int) asm.Vec { return k.Const(0) })
	k.Count(t.Field("totalling_words"), blockWords, func(i asm.Int) {
		for v, sum := range sums {
			k.AddTo(sum, k.Load(values.Element(i).Ahead(v*blockWords/n)))
		}
	})
	for v, sum := range sums {
		k.Store(t.Field("totalling_partial").Ahead(v*blockWords/n), sum)
	}
}

func times(k *asm.Kernel, f asm.Int) {
	out, a, b := k.Int(f.Field("factors_out")), k.Int(f.Field("factors_a")), k.Int(f.Field("factors_b"))
	k.BlocksOf(1, f.Field("factors_words"), func(at asm.Block) {
		k.Store(at.At(out, 0), k.Mul(k.Load(at.At(a, 0)), at.At(b, 0)))
	})
}

func multiply(k *asm.Kernel, t asm.Int) {
	k.Switch(t.Field("tile_vectors"), 2, k.Registers()/8+1, 2, func(across int) { multiplyTile(k, t, across) })
}

func multiplyTile(k *asm.Kernel, t asm.Int, across int) {
	words, p := k.Words(), k.Int(t.Field("tile_pass"))
	moved := func(base asm.Mem, offsets ...asm.Mem) asm.Int {
		pointer := k.Int(base)
		for _, offset := range offsets {
			k.Advance(pointer, k.Int(offset))
		}
		return pointer
	}
	at := func(row asm.Int, v int) asm.Mem { return row.Start().Ahead(v * words) }
	sums := make([][]asm.Vec, min(tileRows, (k.Registers()-1)/across-1))
	eachSum := func(array string, body func(m asm.Mem, sum asm.Vec)) {
		first := k.Int(p.Field(array))
		for row := range sums {
			start := k.Int(t.Field("tile_out").Ahead(2 * row))
			k.Advance(start, first)
			for v, sum := range sums[row] {
				body(at(start, v), sum)
			}
		}
	}
	bias := k.Int(p.Field("pass_bias"))
	for row := range sums {
		sums[row] = asm.Vectors(across, func(int) asm.Vec { return k.Broadcast(bias.Start()) })
	}
	k.Count(p.Field("pass_starts"), 1, func(asm.Int) {
		eachSum("pass_start", func(m asm.Mem, sum asm.Vec) { k.AddTo(sum, k.Load(m)) })
	})
	k.Each(t.Field("tile_runs"), func(r asm.Int) {
		a := make([]asm.Int, len(sums))
		first := moved(p.Field("pass_a"), r.Field("run_a"))
		for row := range a {
			a[row] = k.Int(t.Field("tile_a").Ahead(2 * row))
			k.Advance(a[row], first)
		}
		b, stride := moved(p.Field("pass_b"), t.Field("tile_b"), r.Field("run_b")), k.Int(p.Field("pass_bStride"))
		addTerm := func(firstRow, endRow int, factorIn func(a asm.Int) asm.Mem) {
			terms := asm.Vectors(across, func(v int) asm.Vec { return k.Load(at(b, v)) })
			for row := firstRow; row < endRow; row++ {
				factor := k.Broadcast(factorIn(a[row]))
				for v, term := range terms {
					k.AddProduct(sums[row][v], factor, term)
				}
			}
			k.Advance(b, stride)
		}
		corner := len(sums) - 1
		k.If(r.Field("run_opens"), func() {
			for j := range corner {
				addTerm(0, j+1, func(a asm.Int) asm.Mem { return a.Start().Ahead(2 * (j - corner)) })
			}
		}, func() {})
		k.Count(r.Field("run_words"), 2, func(i asm.Int) {
			addTerm(0, len(sums), func(a asm.Int) asm.Mem { return a.Element(i) })
		})
		k.If(r.Field("run_closes"), func() {
			end := k.Int(r.Field("run_words"))
			for j := range corner {
				addTerm(j+1, len(sums), func(a asm.Int) asm.Mem { return a.Element(end).Ahead(2 * j) })
			}
		}, func() {})
	})
	eachSum("pass_out", k.Store)
}
