// Command vectorise writes package program's vector kernel, which repeats the arithmetic of its scalar twin.
package main

import (
	"log"

	"github.com/lashley/lashley/internal/num/simd"
	"github.com/lashley/lashley/internal/num/simd/asm"
)

func main() {
	err := asm.Generate("program", asm.Func{Name: "combine", Item: "combination", Body: combine, Double: true})
	if err != nil {
		log.Fatal(err)
	}
}

func combine(k *asm.Kernel, c asm.Int) {
	const blockWords = 2 * simd.Doubles
	row := func(name string) asm.Int { return k.Int(c.Field("combination_" + name)) }
	out, left, a, right, b := row("out"), row("left"), row("a"), row("right"), row("b")
	loop := func(loadLeft func(asm.Mem) asm.Vec) {
		k.Count(c.Field("combination_words"), blockWords, func(i asm.Int) {
			for ahead := 0; ahead < blockWords; ahead += k.Words() {
				at := func(row asm.Int) asm.Mem { return row.Element(i).Ahead(ahead) }
				first := k.Mul(loadLeft(at(left)), at(a))
				second := k.Mul(k.Load(at(right)), at(b))
				k.Store(at(out), k.Add(first, second))
			}
		})
	}
	k.If(c.Field("combination_isLeftSingle"),
		func() { loop(func(asm.Mem) asm.Vec { return k.Broadcast(left.Start()) }) },
		func() { loop(k.Load) },
	)
}
