package main

import (
	"fmt"

	"github.com/lashley/lashley/internal/num/simd/asm"
)

func findActive(k *asm.Kernel, l asm.Int) {
	const sliceBytes = 24
	after := func(phase int) asm.Int { return k.Int(l.Field(fmt.Sprint("layer_after+", phase*sliceBytes))) }
	predict, minus, plus := after(0), after(1), after(2)
	k.Blocks(l.Field("layer_size"), func(b asm.Block) {
		zero := k.Const(0)
		k.StoreAbove(l.Field("layer_predicting"), b, zero, func(v int) asm.Vec { return k.Load(b.At(predict, v)) })
		k.StoreAbove(l.Field("layer_acting"), b, zero, func(v int) asm.Vec { return k.Add(k.Load(b.At(minus, v)), b.At(plus, v)) })
	})
}

// learnedAtOnce is how many vectors of receivers have their coefficients in registers.
const learnedAtOnce = 3

// An update is the learning of a projection's weights into one block of receivers.
type update struct {
	*asm.Kernel
	p           asm.Int
	block       asm.Block
	least, most asm.Operand // of a weight
}

func learn(k *asm.Kernel, p asm.Int) {
	least, most := k.Keep(leastWeight), k.Keep(1-leastWeight)
	k.BlocksOf(learnedAtOnce, k.Int(p.Field("projection_to")).Field("layer_learners"), func(b asm.Block) {
		u := update{k, p, b, least, most}
		k.If(plasticity(p, "steady"), u.fromSteadySenders, u.fromChangingSenders)
		u.fromSilentSenders()
		// A pass of its own keeps the chains of dependent instructions short.
		k.If(p.Field("projection_fromDeep"), func() {}, u.enhance)
	})
}

// A change gives the new value of the v'th vector of a row of weights.
type change func(v int, w asm.Vec) asm.Vec

// eachRow applies a change to the linear weights from each of some senders, and writes them to a matrix.
func (u update) eachRow(senders, matrix string, changeFor func(sender asm.Int) change) {
	from, to := u.Columns(u.Int(u.p.Field("projection_linear")), u.block), u.Columns(u.Int(u.p.Field("projection_"+matrix)), u.block)
	stride := u.Int(u.p.Field("projection_stride"))
	u.EachMember(plasticity(u.p, senders), func(i asm.Int) {
		changed := changeFor(i)
		row := u.Times(i, stride)
		for v := range u.block.Vectors {
			w := u.Load(u.block.InRow(from, row, v))
			u.Store(u.block.InRow(to, row, v), changed(v, w))
		}
	})
}

// scaled returns a block of the receivers' activity times a rate.
func (u update) scaled(rate, activity string) []asm.Vec {
	y := u.LoadBlock(u.block, u.Int(plasticity(u.p, activity)))
	return asm.With(u.Mul, y, u.Broadcast(plasticity(u.p, rate)))
}

func (u update) fromOne(xs []asm.Vec) []asm.Vec {
	one := u.Const(1)
	return asm.Map(xs, func(_ int, x asm.Vec) asm.Vec { return u.Sub(one, x) })
}

func (u update) bounded(w asm.Vec) asm.Vec {
	return u.Min(u.Max(w, u.least), u.most)
}

func (u update) fromChangingSenders() {
	minus, plus, hebb := u.scaled("errorRate", "yMinus"), u.scaled("errorRate", "yPlus"), u.scaled("hebbRate", "yPlus")
	xMinuses, xPluses := u.Int(plasticity(u.p, "xMinus")), u.Int(plasticity(u.p, "xPlus"))
	u.eachRow("activeSenders", "linear", func(i asm.Int) change {
		xMinus, xPlus := u.Broadcast(xMinuses.Element(i)), u.Broadcast(xPluses.Element(i))
		return func(v int, w asm.Vec) asm.Vec {
			err := u.SubtractProduct(u.Mul(xPlus, plus[v]), xMinus, minus[v])
			err = u.SubtractProduct(u.Max(err, asm.Constant(0)), u.Abs(err), w)
			return u.bounded(u.Add(w, u.AddProduct(err, hebb[v], u.Sub(xPlus, w))))
		}
	})
}

func (u update) fromSteadySenders() {
	err := asm.Pairs(u.Sub, u.scaled("errorRate", "yPlus"), u.scaled("errorRate", "yMinus"))
	hebb := u.scaled("hebbRate", "yPlus")
	gain := asm.Pairs(u.Add, asm.With(u.Max, err, asm.Constant(0)), hebb)
	perWeight := asm.Map(err, func(_ int, e asm.Vec) asm.Vec { return u.Sub(u.Const(0), u.Abs(e)) })
	kept, xs := u.fromOne(hebb), u.Int(plasticity(u.p, "xPlus"))
	u.eachRow("activeSenders", "linear", func(i asm.Int) change {
		x := u.Broadcast(xs.Element(i))
		return func(v int, w asm.Vec) asm.Vec {
			decayed := u.Mul(w, kept[v])
			perActivity := u.MultiplyAdd(w, perWeight[v], gain[v])
			return u.bounded(u.AddProduct(decayed, x, perActivity))
		}
	})
}

func (u update) fromSilentSenders() {
	kept := u.fromOne(u.scaled("hebbRate", "yPlus"))
	u.eachRow("silent", "linear", func(asm.Int) change {
		return func(v int, w asm.Vec) asm.Vec { return u.Max(u.Mul(w, kept[v]), u.least) }
	})
}

func (u update) enhance() {
	scale := u.Broadcast(u.p.Field("projection_scale"))
	withEnhance(u.Kernel, u.p, func(enhance func(asm.Vec) asm.Vec) {
		u.eachRow("plasticSenders", "effective", func(asm.Int) change {
			return func(_ int, w asm.Vec) asm.Vec { return u.Mul(enhance(w), scale) }
		})
	})
}

// withEnhance runs body with the contrast enhancement of a projection. Each contrast gets code of its own.
func withEnhance(k *asm.Kernel, p asm.Int, body func(enhance func(w asm.Vec) asm.Vec)) {
	one := k.Const(1)
	k.Switch(plasticity(p, "contrast"), 1, mostContrast, usualContrast, func(contrast int) {
		body(func(w asm.Vec) asm.Vec {
			up, down := power(k, w, contrast), power(k, k.Sub(one, w), contrast)
			return k.Div(up, k.Add(up, down))
		})
	})
}

func power(k *asm.Kernel, x asm.Vec, n int) asm.Vec {
	switch {
	case n == 1:
		return x
	case n%2 == 1:
		return k.Mul(power(k, x, n-1), x)
	}
	half := power(k, x, n/2)
	return k.Mul(half, half)
}
