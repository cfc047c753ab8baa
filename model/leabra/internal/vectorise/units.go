package main

import (
	"slices"

	"github.com/lashley/lashley/internal/num/simd"
	"github.com/lashley/lashley/internal/num/simd/asm"
)

// A variable is a slice of a layer that has an element for each unit.
type variable string

const (
	activity    variable = "layer_activity"
	held        variable = "layer_held"
	mostExcited variable = "layer_mostExcited"
	quietest    variable = "layer_quietest"
	leastSent   variable = "layer_leastSent"
	bar         variable = "layer_competition+competition_bar"
	numbers     variable = "layer_competition+competition_numbers"
)

// inOrder is how the variables follow each other in memory. It repeats layer.allocate.
var inOrder = []variable{activity, held, mostExcited, quietest, leastSent, bar, numbers}

// units is the units of one layer.
type units struct {
	asm.Span
	k     *asm.Kernel
	layer asm.Int
	first asm.Int // points to the first variable, if the units are a single block
}

// withUnits runs body with the units of a layer, in blocks of at most so many vectors.
func withUnits(k *asm.Kernel, layer asm.Int, most int, body func(units)) {
	k.Span(most, layer.Field("layer_size"), func(span asm.Span) {
		u := units{Span: span, k: k, layer: layer}
		if span.Single {
			u.first = k.Int(layer.Field(string(inOrder[0])))
		}
		body(u)
	})
}

// at is the address of the first vector of a block of a variable. The size of a single block is known here, and so one pointer serves for all.
func (u units) at(name variable, b asm.Block) asm.Mem {
	if !u.Single {
		return b.At(u.k.Int(u.layer.Field(string(name))), 0)
	}
	return b.At(u.first, 0).Ahead(slices.Index(inOrder, name) * simd.Padded(u.BlockUnits()))
}

// each returns the address of each vector of a block of a variable.
func (u units) each(name variable, b asm.Block) func(v int) asm.Mem {
	start := u.at(name, b)
	return func(v int) asm.Mem { return start.Ahead(v * u.k.Words()) }
}

func (u units) load(name variable, b asm.Block) []asm.Vec {
	at := u.each(name, b)
	return asm.Vectors(b.Vectors, func(v int) asm.Vec { return u.k.Load(at(v)) })
}

func (u units) store(name variable, b asm.Block, xs []asm.Vec) {
	at := u.each(name, b)
	for v, x := range xs {
		u.k.Store(at(v), x)
	}
}

// with applies an operation to some vectors and the same block of a variable.
func (u units) with(operation func(asm.Vec, asm.Operand) asm.Vec, xs []asm.Vec, name variable, b asm.Block) []asm.Vec {
	at := u.each(name, b)
	return asm.Map(xs, func(v int, x asm.Vec) asm.Vec { return operation(x, at(v)) })
}

// values reads a variable.
func (u units) values(name variable) asm.Values {
	return func(b asm.Block) asm.Vec { return u.k.Load(u.at(name, b)) }
}
