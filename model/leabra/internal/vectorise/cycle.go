package main

import (
	"github.com/lashley/lashley/internal/num/simd"
	"github.com/lashley/lashley/internal/num/simd/asm"
)

const (
	// summedAtOnce is how many receivers share a pass over the senders.
	summedAtOnce = 48
	// activatedAtOnce is how many vectors go through the rate function together.
	activatedAtOnce = 4
)

func run(k *asm.Kernel, cycles asm.Mem) {
	constantsOf := keepConstants(k, k.Int(k.Int(cycles).Start()))
	k.Each(cycles, func(cycle asm.Int) {
		c := constantsOf(cycle)
		eachLayer := func(most int, body func(units)) {
			k.Each(cycle.Field("cycle_layers"), func(l asm.Int) { withUnits(k, l, most, body) })
		}
		eachLayer(summedAtOnce/k.Words(), func(u units) {
			record, ge := excite(u, c)
			inhibit(u, ge, func(geThreshold asm.Vec) { k.StoreFirst(record.Start(), geThreshold) })
		})
		eachLayer(activatedAtOnce, func(u units) {
			record := presentRecord(u)
			u.Blocks(func(b asm.Block) { activate(u, c, record, b) })
		})
	})
}

// constants gives what all units share: a field of the neuron, by its name, and the rate function's curve.
type constants struct {
	field func(name string) asm.Vec
	curve func(power int) asm.Vec
}

const (
	excitationKept = "excitationKept"
	activityKept   = "activityKept"
	shift          = "rate+rateFunction_shift"
	knee           = "rate+rateFunction_knee"
	span           = "rate+rateFunction_span"
)

// keepConstants reads the constants once, from the first cycle, if there are registers to spare. Otherwise they are read at each use.
func keepConstants(k *asm.Kernel, first asm.Int) func(cycle asm.Int) constants {
	read := func(cycle asm.Int) constants {
		neuron := func(name string) asm.Mem { return cycle.Field("cycle_neuron+neuron_" + name) }
		return constants{
			field: func(name string) asm.Vec { return k.Broadcast(neuron(name)) },
			curve: func(power int) asm.Vec {
				curve := k.Int(neuron("rate+rateFunction_curve"))
				return k.Load(curve.Start().Ahead(power * len(simd.Curve{}[0])))
			},
		}
	}
	if !k.SpareRegisters() {
		return read
	}
	c, fields := read(first), map[string]asm.Vec{}
	for _, name := range []string{excitationKept, activityKept, shift, knee, span} {
		fields[name] = c.field(name)
	}
	curve := asm.Vectors(simd.Degree+1, c.curve)
	c.field = func(name string) asm.Vec { return fields[name] }
	c.curve = func(power int) asm.Vec { return curve[power] }
	return func(asm.Int) constants { return c }
}

// eachSender runs body with the activity of each sender of a projection, and the address of each vector of its row in a matrix.
func eachSender(k *asm.Kernel, p asm.Int, b asm.Block, matrix string, body func(y asm.Vec, row func(v int) asm.Mem)) {
	weights, stride := k.Columns(k.Int(p.Field(matrix)), b), k.Int(p.Field("projection_stride"))
	activity := k.Int(p.Field("projection_activity"))
	k.EachMember(p.Field("projection_senders"), func(i asm.Int) {
		y, row := k.Broadcast(activity.Element(i)), k.Times(i, stride)
		body(y, func(v int) asm.Mem { return b.InRow(weights, row, v) })
	})
}

func receiveFromSuperficial(k *asm.Kernel, p asm.Int, b asm.Block, total []asm.Vec) {
	eachSender(k, p, b, "projection_effective", func(y asm.Vec, row func(int) asm.Mem) {
		for v := range total {
			k.AddTo(total[v], k.Mul(y, row(v)))
		}
	})
}

func receiveFromDeep(k *asm.Kernel, p asm.Int, b asm.Block, total []asm.Vec) {
	withEnhance(k, p, func(enhance func(asm.Vec) asm.Vec) {
		scale := k.Broadcast(p.Field("projection_scale"))
		eachSender(k, p, b, "projection_linear", func(y asm.Vec, row func(int) asm.Mem) {
			y = k.Mul(y, scale)
			for v := range total {
				k.AddProduct(total[v], y, enhance(k.Load(row(v))))
			}
		})
	})
}

// heldAtOnce is how many vectors of receivers share a pass over the senders whose input is held.
const heldAtOnce = 3

func hold(k *asm.Kernel, l asm.Int) {
	withUnits(k, l, heldAtOnce, func(u units) {
		u.Blocks(func(b asm.Block) {
			total := u.load(held, b)
			k.Each(l.Field("layer_inputs"), func(p asm.Int) {
				k.If(p.Field("projection_fromDeep"),
					func() { receiveFromDeep(k, p, b, total) },
					func() { receiveFromSuperficial(k, p, b, total) })
			})
			u.store(held, b, total)
		})
	})
}

func presentRecord(u units) asm.Int {
	return u.k.Address(u.k.Int(history(u.layer, "records")), u.k.Int(history(u.layer, "present")))
}

// startRecord moves a layer on to its next record, and returns the one that it leaves.
func startRecord(u units) asm.Int {
	k := u.k
	present := k.Int(history(u.layer, "present"))
	left := k.Address(k.Int(history(u.layer, "records")), present)
	k.Advance(present, k.Int(history(u.layer, "recordLength")))
	k.StoreInt(history(u.layer, "present"), present)
	return left
}

// excitationIn is the address of the g_e of a block's v'th vector in a record.
func excitationIn(record asm.Int, b asm.Block, v int) asm.Mem { return b.At(record, v).Ahead(1) }

// excite starts a new record, and returns it with the g_e that it now holds.
func excite(u units, c constants) (record asm.Int, ge asm.Values) {
	k := u.k
	before := startRecord(u)
	var total []asm.Vec
	u.Blocks(func(b asm.Block) {
		total = u.load(held, b)
		kept := c.field(excitationKept)
		for v := range total {
			k.AddProduct(total[v], kept, excitationIn(before, b, v))
		}
		k.Each(u.layer.Field("layer_inputs"), func(p asm.Int) { receiveFromSuperficial(k, p, b, total) })
		total = asm.With(k.Max, total, asm.Constant(leastExcitation))
		total = u.with(k.Min, total, mostExcited, b)
		record = k.Address(before, k.Int(history(u.layer, "recordLength")))
		for v, x := range total {
			k.Store(excitationIn(record, b, v), x)
		}
	})
	if u.Single {
		return record, u.Of(total)
	}
	record = presentRecord(u) // the loop's own is gone
	return record, func(b asm.Block) asm.Vec { return k.Load(excitationIn(record, b, 0)) }
}

func activate(u units, c constants, record asm.Int, b asm.Block) {
	k := u.k
	offset := k.Sub(c.field(shift), asm.Scalar(record.Start()))
	x := asm.Vectors(b.Vectors, func(v int) asm.Vec { return k.Add(offset, excitationIn(record, b, v)) })
	x = asm.With(k.Max, x, c.field(knee))
	dividend := c.field(span)
	x = asm.Map(x, func(_ int, x asm.Vec) asm.Vec { return k.Div(dividend, x) })
	y := k.CurvePlusProduct(c.curve, x, c.field(activityKept), u.each(activity, b))
	// The next cycle waits for the senders, so they are found first.
	least := u.each(leastSent, b)
	k.StoreAboveEach(u.layer.Field("layer_senders"), b, func(v int) (asm.Vec, asm.Operand) { return y[v], least(v) })
	u.store(activity, b, u.with(k.KeepAbove, y, quietest, b))
}
