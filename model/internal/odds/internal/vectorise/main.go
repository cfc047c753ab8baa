// Command vectorise writes package odds's vector kernels. Each repeats the
// arithmetic of its scalar twin, operation for operation.
package main

import (
	"log"

	"github.com/lashley/lashley/internal/num/simd"
	"github.com/lashley/lashley/internal/num/simd/asm"
)

// A number takes two of the 32-bit words in which kernels count.
const (
	numberWords = 2
	blockWords  = numberWords * simd.Doubles
)

func main() {
	err := asm.Generate("odds",
		asm.Func{Name: "interpolate", Item: "Grid", Body: interpolate, Double: true},
		asm.Func{Name: "integrate", Item: "Grid", Body: integrate, Double: true},
		asm.Func{Name: "gain", Item: "Grid", Body: gain, Double: true},
		asm.Func{Name: "differentiate", Item: "Grid", Body: differentiate, Double: true},
	)
	if err != nil {
		log.Fatal(err)
	}
}

// eachContender runs body with a pointer to each contender's row, which is so many words after the last.
func eachContender(k *asm.Kernel, g, row, words asm.Int, body func(i asm.Int)) {
	k.Count(g.Field("Grid_contenderWords"), numberWords, func(i asm.Int) {
		body(i)
		k.Point(row, k.Address(row, words))
	})
}

func interpolate(k *asm.Kernel, g asm.Int) {
	lookUp := func(name string) asm.Int { return k.Int(g.Field("Grid_lookUp+lookUp_" + name)) }
	firsts, withins, rowBytes := lookUp("firsts"), lookUp("withins"), lookUp("rowBytes")
	points := g.Field("Grid_pointWords")
	k.BlocksOf(3, points, func(b asm.Block) {
		all := asm.Vectors(b.Vectors, func(int) asm.Vec { return k.Broadcast(g.Field("Grid_lookUp+lookUp_one")) })
		hazards := k.Columns(k.Int(g.Field("Grid_hazards")), b)
		eachContender(k, g, hazards, k.Int(points), func(i asm.Int) {
			x := k.Broadcast(withins.Element(i))
			row := k.Columns(k.Address(lookUp("coefficients"), k.Int(firsts.Element(i))), b)
			// cubic takes the next four rows, from the highest power down.
			cubic := func() []asm.Vec {
				sums := asm.Vectors(b.Vectors, func(v int) asm.Vec { return k.Load(b.From(row, v)) })
				for range 3 {
					k.Advance(row, rowBytes)
					sums = asm.Map(sums, func(v int, sum asm.Vec) asm.Vec { return k.Add(k.Mul(x, sum), b.From(row, v)) })
				}
				return sums
			}
			for v, below := range cubic() {
				k.MultiplyBy(all[v], below)
			}
			k.Advance(row, rowBytes)
			for v, ratio := range cubic() {
				k.Store(b.From(hazards, v), ratio)
			}
		})
		k.StoreBlock(b, k.Int(g.Field("Grid_all")), all)
	})
}

func integrate(k *asm.Kernel, g asm.Int) { multiplyRows(k, g, "Grid_hazards", "Grid_all") }

func gain(k *asm.Kernel, g asm.Int) {
	points := g.Field("Grid_pointWords")
	k.BlocksOf(4, points, func(b asm.Block) {
		sums, hazards := k.Zeros(b.Vectors), k.Columns(k.Int(g.Field("Grid_hazards")), b)
		eachContender(k, g, hazards, k.Int(points), func(asm.Int) {
			for v, sum := range sums {
				k.AddTo(sum, k.Load(b.From(hazards, v)))
			}
		})
		all := k.LoadBlock(b, k.Int(g.Field("Grid_all")))
		k.StoreBlock(b, k.Int(g.Field("Grid_density")), asm.Pairs(k.Mul, sums, all))
	})
	multiplyRows(k, g, "Grid_declines", "Grid_density")
}

func multiplyRows(k *asm.Kernel, g asm.Int, rowsField, weightsField string) {
	points := g.Field("Grid_pointWords")
	row, weights, parts := k.Int(g.Field(rowsField)), k.Int(g.Field(weightsField)), k.Int(g.Field("Grid_parts"))
	eachContender(k, g, row, k.Int(points), func(asm.Int) {
		sums := k.Zeros(blockWords / k.Words())
		k.Count(points, blockWords, func(at asm.Int) {
			for v, sum := range sums {
				x := k.Load(row.Element(at).Ahead(v * k.Words()))
				k.AddTo(sum, k.Mul(x, weights.Element(at).Ahead(v*k.Words())))
			}
		})
		for v, sum := range sums {
			k.Store(parts.Start().Ahead(v*k.Words()), sum)
		}
		k.Skip(parts, 4*blockWords)
	})
}

// differentiate has a parameter in each lane.
func differentiate(k *asm.Kernel, g asm.Int) {
	field := func(name string) asm.Mem { return g.Field("Grid_chainRule+chainRule_" + name) }
	points, parameters := g.Field("Grid_pointWords"), field("parameterWords")
	pointWords, parameterWords := k.Int(points), k.Int(parameters)

	falls := k.Int(field("falls"))
	k.Count(parameters, k.Words(), func(column asm.Int) {
		k.Count(points, blockWords, func(first asm.Int) {
			sums := k.Zeros(simd.Doubles)
			declines, ofValues := k.Address(k.Int(g.Field("Grid_declines")), first), k.Address(k.Int(field("ofValues")), column)
			eachContender(k, g, declines, pointWords, func(asm.Int) {
				ofValue := k.Load(ofValues.Start())
				for point, sum := range sums {
					k.AddTo(sum, k.Mul(k.Broadcast(declines.Start().Ahead(numberWords*point)), ofValue))
				}
				k.Point(ofValues, k.Address(ofValues, parameterWords))
			})
			all := k.Int(g.Field("Grid_all"))
			for point, sum := range sums {
				k.Store(falls.Start().Ahead(point*k.Words()), k.Mul(sum, k.Broadcast(all.Element(first).Ahead(numberWords*point))))
			}
			k.Skip(falls, 4*simd.Doubles*k.Words())
		})
	})

	// The rows are written in order, since each one's last vector reaches into the next.
	hazards, start, scale := k.Int(g.Field("Grid_hazards")), k.Zero(), k.Broadcast(field("scale"))
	eachContender(k, g, hazards, pointWords, func(i asm.Int) {
		gain := k.Broadcast(k.Int(field("gains")).Element(i))
		falls := k.Int(field("falls"))
		k.Count(parameters, k.Words(), func(column asm.Int) {
			losses := k.Zeros(4)
			k.Count(points, blockWords, func(first asm.Int) {
				for point := range simd.Doubles {
					hazard := k.Broadcast(hazards.Element(first).Ahead(numberWords * point))
					k.AddTo(losses[point%len(losses)], k.Mul(hazard, falls.Start().Ahead(point*k.Words())))
				}
				k.Skip(falls, 4*simd.Doubles*k.Words())
			})
			loss := k.Add(k.Add(losses[0], losses[1]), k.Add(losses[2], losses[3]))
			won := k.Mul(gain, k.Address(k.Int(field("ofValues")), start).Element(column))
			change := k.Mul(k.Sub(won, loss), scale)
			k.Store(k.Address(k.Int(field("ofP")), start).Element(column), change)
		})
		k.Advance(start, parameterWords)
	})
}
