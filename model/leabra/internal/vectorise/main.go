// Command vectorise writes package leabra's vector kernels. Each repeats the
// arithmetic of its scalar twin, operation for operation.
package main

import (
	"log"

	"github.com/lashley/lashley/internal/num/simd/asm"
)

// These repeat package leabra's constants; its tests compare the paths bit by bit.
const (
	leastExcitation = 1e-9
	leastActivity   = 1e-4
	leastWeight     = 1e-3
	leakReversal    = 0.3
	isLoser         = 0x1p100
	usualContrast   = 4
	mostContrast    = 8
)

// The kinds of inhibition.
const (
	pooled = iota
	basic
	average
)

func main() {
	err := asm.Generate("leabra",
		asm.Func{Name: "rest", Item: "layer", Body: rest},
		asm.Func{Name: "hold", Item: "layer", Body: hold},
		asm.Func{Name: "run", Item: "cycle", Whole: run},
		asm.Func{Name: "findActive", Item: "layer", Body: findActive},
		asm.Func{Name: "learn", Item: "projection", Body: learn},
		asm.Func{Name: "updateContext", Item: "layer", Body: updateContext},
	)
	if err != nil {
		log.Fatal(err)
	}
}

// Fields of embedded structs lie at the sum of two offsets.
func competition(l asm.Int, name string) asm.Mem {
	return l.Field("layer_competition+competition_" + name)
}
func history(l asm.Int, name string) asm.Mem { return l.Field("layer_history+history_" + name) }
func plasticity(p asm.Int, name string) asm.Mem {
	return p.Field("projection_plasticity+plasticity_" + name)
}

func rest(k *asm.Kernel, l asm.Int) {
	deep := k.Int(l.Field("layer_deep"))
	k.Blocks(l.Field("layer_size"), func(b asm.Block) {
		zero := k.Const(0)
		for v := range b.Vectors {
			k.Store(excitationIn(k.Int(history(l, "records")), b, v), zero)
			k.Store(b.At(k.Int(l.Field("layer_potential")), v), k.Const(leakReversal))
			k.Store(b.At(k.Int(l.Field("layer_held")), v), k.Load(b.At(k.Int(l.Field("layer_noise")), v)))
			k.Store(b.At(k.Int(competition(l, "bar")), v), k.Load(b.At(k.Int(competition(l, "firstBar")), v)))
		}
		k.StoreAbove(l.Field("layer_senders"), b, zero, func(v int) asm.Vec {
			k.Store(b.At(k.Int(l.Field("layer_activity")), v), zero)
			return zero
		})
		context, alive := k.Int(deep.Field("layer_activity")), k.Int(deep.Field("layer_alive"))
		k.StoreAbove(deep.Field("layer_senders"), b, zero, func(v int) asm.Vec {
			y := k.Min(k.Const(1), b.At(context, v))
			y = k.Mul(k.KeepAbove(y, k.Const(leastActivity)), b.At(alive, v))
			k.Store(b.At(context, v), y)
			return y
		})
	})
}

func updateContext(k *asm.Kernel, l asm.Int) {
	deep, activity := k.Int(l.Field("layer_deep")), k.Int(l.Field("layer_activity"))
	context, alive := k.Int(deep.Field("layer_activity")), k.Int(deep.Field("layer_alive"))
	memory := k.Broadcast(l.Field("layer_memory"))
	rest := k.Sub(k.Const(1), memory)
	k.Blocks(l.Field("layer_size"), func(b asm.Block) {
		for v := range b.Vectors {
			y := k.Add(k.Mul(memory, b.At(context, v)), k.Mul(rest, b.At(activity, v)))
			k.Store(b.At(context, v), k.Mul(k.Min(y, asm.Constant(1)), b.At(alive, v)))
		}
	})
}
