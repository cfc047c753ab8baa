// Command vectorise writes package dense's vector kernels. Each repeats the
// arithmetic of its scalar twin, operation for operation.
package main

import (
	"log"
	"math"

	"github.com/lashley/lashley/internal/num/simd"
	"github.com/lashley/lashley/internal/num/simd/asm"
)

// These repeat package dense's constants; its tests compare the paths bit by bit.
const (
	tile        = 4
	bound       = 1e4
	expLimit    = 30
	rounder     = 0x1.8p23 + 127
	leastSquare = 1e-16
)

// formulaeAtOnce is how many vectors go through a long formula together.
const formulaeAtOnce = 4

func main() {
	err := asm.Generate("dense",
		asm.Func{Name: "multiply", Item: "call", Body: multiply},
		asm.Func{Name: "multiplyRows", Item: "call", Body: multiplyRows},
		asm.Func{Name: "correlate", Item: "call", Body: correlate},
		asm.Func{Name: "gather", Item: "call", Body: gather},
		asm.Func{Name: "scatter", Item: "call", Body: scatter},
		asm.Func{Name: "transpose", Item: "call", Body: transpose},
		asm.Func{Name: "recur", Item: "call", Body: recur},
		asm.Func{Name: "unwind", Item: "call", Body: unwind},
		asm.Func{Name: "softmax", Item: "call", Body: softmax},
		asm.Func{Name: "squash", Item: "call", Body: squash},
		asm.Func{Name: "slope", Item: "call", Body: slope},
		asm.Func{Name: "sumSquares", Item: "call", Body: sumSquares},
		asm.Func{Name: "descend", Item: "call", Body: descend},
		asm.Func{Name: "adam", Item: "call", Body: adam},
	)
	if err != nil {
		log.Fatal(err)
	}
}

// transform sets a row of out to a formula of a row of x, a block at a time.
func transform(k *asm.Kernel, c, out, x asm.Int, formula func(asm.Block, []asm.Vec) []asm.Vec) {
	k.BlocksOf(formulaeAtOnce, c.Field("call_size"), func(b asm.Block) {
		results := formula(b, load(k, b, k.Columns(x, b)))
		store(k, b, k.Columns(out, b), results)
	})
}

func within(k *asm.Kernel, xs []asm.Vec, limit float32) []asm.Vec {
	xs = asm.With(k.Max, xs, k.Const(-limit))
	return asm.With(k.Min, xs, k.Const(limit))
}

func flush(k *asm.Kernel, x, small asm.Vec) asm.Vec { return k.Sub(k.Add(x, small), small) }

func exp(k *asm.Kernel, xs []asm.Vec) []asm.Vec {
	xs = within(k, xs, expLimit)
	log2E, large := k.Const(math.Log2E), k.Const(rounder)
	rounded := asm.Map(xs, func(_ int, x asm.Vec) asm.Vec { return k.AddProduct(k.Copy(large), x, log2E) })
	whole, minusLn2 := asm.With(k.Sub, rounded, large), k.Const(-math.Ln2)
	r := asm.Map(xs, func(v int, x asm.Vec) asm.Vec { return k.AddProduct(x, whole[v], minusLn2) })
	highest := k.Const(1.0 / 720)
	sums := asm.Map(r, func(int, asm.Vec) asm.Vec { return k.Copy(highest) })
	for _, coefficient := range []float32{1.0 / 120, 1.0 / 24, 1.0 / 6, 0.5, 1, 1} {
		c := k.Const(coefficient)
		sums = asm.Map(sums, func(v int, sum asm.Vec) asm.Vec { return k.MultiplyAdd(sum, r[v], c) })
	}
	return asm.Map(sums, func(v int, sum asm.Vec) asm.Vec { return k.Mul(sum, k.ToExponent(rounded[v])) })
}

// softmax goes through the rows three times. Each pass has only a short chain
// of dependent instructions, so that the processor can work on several rows at once.
func softmax(k *asm.Kernel, c asm.Int) {
	include := func(r asm.Reduction, xs []asm.Vec) []asm.Vec {
		for _, x := range xs {
			k.Include(r, x)
		}
		return xs
	}
	eachRow(k, c, func(out, x asm.Int) {
		greatest, ceiling := k.Greatest(-math.MaxFloat32), array(k, c, "c")
		transform(k, c, out, x, func(b asm.Block, xs []asm.Vec) []asm.Vec {
			return include(greatest, asm.Map(xs, func(v int, x asm.Vec) asm.Vec { return k.Min(x, b.At(ceiling, v)) }))
		})
		most := k.Result(greatest)
		transform(k, c, out, out, func(_ asm.Block, xs []asm.Vec) []asm.Vec { return asm.With(k.Sub, xs, most) })
	})
	eachRow(k, c, func(out, _ asm.Int) {
		transform(k, c, out, out, func(_ asm.Block, xs []asm.Vec) []asm.Vec { return exp(k, xs) })
	})
	eachRow(k, c, func(out, _ asm.Int) {
		sum := k.Sum()
		k.BlocksOf(formulaeAtOnce, c.Field("call_size"), func(b asm.Block) { include(sum, load(k, b, k.Columns(out, b))) })
		total := k.Result(sum)
		transform(k, c, out, out, func(_ asm.Block, xs []asm.Vec) []asm.Vec { return asm.With(k.Div, xs, total) })
	})
}

func sigmoid(k *asm.Kernel, c asm.Int) (low, high asm.Vec) {
	return k.Broadcast(c.Field("call_sigmoid+Sigmoid_Low")), k.Broadcast(c.Field("call_sigmoid+Sigmoid_High"))
}

// squashed returns the call's sigmoid of some vectors.
func squashed(k *asm.Kernel, c asm.Int, xs []asm.Vec) []asm.Vec {
	low, high := sigmoid(k, c)
	xs = exp(k, asm.With(k.Mul, xs, k.Sub(low, high)))
	xs = asm.With(k.Add, xs, k.Const(1))
	low, high = sigmoid(k, c) // again, as exp needs the registers
	rise := k.Sub(high, low)
	return asm.With(k.Add, asm.Map(xs, func(_ int, x asm.Vec) asm.Vec { return k.Div(rise, x) }), low)
}

func squash(k *asm.Kernel, c asm.Int) {
	transform(k, c, array(k, c, "out"), array(k, c, "a"), func(_ asm.Block, xs []asm.Vec) []asm.Vec { return squashed(k, c, xs) })
}

// sloped takes some gradients back through the call's sigmoid, whose outputs are a block of y.
func sloped(k *asm.Kernel, c asm.Int, gradients []asm.Vec, b asm.Block, y asm.Int) []asm.Vec {
	low, high := sigmoid(k, c)
	deltas := asm.Map(gradients, func(v int, gradient asm.Vec) asm.Vec {
		output := k.Load(b.At(y, v))
		return k.Mul(k.Mul(k.Sub(output, low), k.Sub(high, output)), gradient)
	})
	small := k.Const(simd.Flusher)
	return asm.Map(within(k, deltas, bound), func(_ int, delta asm.Vec) asm.Vec { return flush(k, delta, small) })
}

func slope(k *asm.Kernel, c asm.Int) {
	transform(k, c, array(k, c, "out"), array(k, c, "a"), func(b asm.Block, gradients []asm.Vec) []asm.Vec {
		return sloped(k, c, gradients, b, array(k, c, "b"))
	})
}

func sumSquares(k *asm.Kernel, c asm.Int) {
	a := array(k, c, "a")
	sums := asm.Vectors(k.BlockVectors(), func(int) asm.Vec { return k.Const(leastSquare) })
	var lanes asm.Block
	k.Blocks(c.Field("call_size"), func(block asm.Block) {
		lanes = block
		for v := range block.Vectors {
			x := k.Load(block.At(a, v))
			k.AddProduct(sums[v], x, x)
		}
	})
	store(k, lanes, array(k, c, "out"), sums)
}

func update(k *asm.Kernel, c asm.Int, name string) asm.Vec {
	return k.Broadcast(c.Field("call_update+Update_" + name))
}

func descend(k *asm.Kernel, c asm.Int) {
	rate, gain, keep := update(k, c, "Rate"), update(k, c, "Gain"), update(k, c, "Keep")
	w := array(k, c, "out")
	transform(k, c, w, array(k, c, "a"), func(b asm.Block, gradients []asm.Vec) []asm.Vec {
		next := asm.Map(gradients, func(v int, g asm.Vec) asm.Vec { return k.Sub(k.Mul(keep, b.At(w, v)), k.Mul(rate, k.Mul(gain, g))) })
		return within(k, next, bound)
	})
}

func adam(k *asm.Kernel, c asm.Int) {
	factor := func(name string) asm.Vec { return k.Broadcast(c.Field("call_averaging+averaging_" + name)) }
	w, gradient, means, squares := array(k, c, "out"), array(k, c, "a"), array(k, c, "b"), array(k, c, "c")
	small, least, rate := k.Const(simd.Flusher), factor("least"), update(k, c, "Rate")
	meanGain, meanKeep, squareGain, squareKeep := factor("meanGain"), factor("meanKeep"), factor("squareGain"), factor("squareKeep")
	keep := update(k, c, "Keep")
	k.Count(c.Field("call_rows"), 1, func(asm.Int) {
		k.BlocksOf(formulaeAtOnce, c.Field("call_columns"), func(b asm.Block) {
			roots := asm.Vectors(b.Vectors, func(v int) asm.Vec {
				g := k.Mul(squareGain, b.At(gradient, v))
				square := k.AddProduct(k.MultiplyAdd(g, g, least), squareKeep, b.At(squares, v))
				k.Store(b.At(squares, v), square)
				return k.Sqrt(square)
			})
			steps := asm.Map(roots, func(v int, root asm.Vec) asm.Vec {
				g := k.MultiplyAdd(k.Load(b.At(gradient, v)), meanGain, small)
				mean := k.Sub(k.AddProduct(g, meanKeep, b.At(means, v)), small)
				k.Store(b.At(means, v), mean)
				return k.Div(mean, root)
			})
			next := asm.Map(steps, func(v int, step asm.Vec) asm.Vec { return k.SubtractProduct(k.Mul(keep, b.At(w, v)), rate, step) })
			k.StoreBlock(b, w, within(k, next, bound))
		})
		for _, row := range []asm.Int{w, gradient, means, squares} {
			advance(k, c, row, "outStride")
		}
	})
}
