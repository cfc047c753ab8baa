// Command vectorise writes package peak's bare loop.
package main

import (
	"log"

	"github.com/lashley/lashley/internal/num/simd/asm"
)

// sumsAtOnce is enough vectors of sums that no multiply-add waits for another.
const sumsAtOnce = 12

func main() {
	if err := asm.Generate("peak", asm.Func{Name: "multiplyAdd", Item: "loop", Body: multiplyAdd}); err != nil {
		log.Fatal(err)
	}
}

func multiplyAdd(k *asm.Kernel, loop asm.Int) {
	lanes, one := 32/k.BlockVectors(), k.Const(1)
	var sums [sumsAtOnce]asm.Vec
	for v := range sums {
		sums[v] = k.Const(0)
	}
	k.Count(loop.Field("loop_count"), sumsAtOnce*lanes, func(asm.Int) {
		for _, sum := range sums {
			k.AddProduct(sum, one, one)
		}
	})
	total := k.Sum()
	for _, sum := range sums {
		k.Include(total, sum)
	}
	k.StoreFirst(loop.Field("loop_total"), k.Result(total))
}
