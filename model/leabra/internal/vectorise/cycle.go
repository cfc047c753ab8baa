package main

import "github.com/lashley/lashley/internal/num/simd/asm"

func run(k *asm.Kernel, c asm.Int) {
	k.Each(c.Field("cycle_layers"), func(l asm.Int) {
		t := tally{k.Least(isLoser), k.Greatest(0), k.Sum(), k.Sum()}
		excite(k, l, t)
		inhibit(k, l, t)
	})
	k.Each(c.Field("cycle_layers"), func(l asm.Int) { activate(k, l) })
}

// summedAtOnce is how many vectors of receivers share a pass over the senders.
const summedAtOnce = 3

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
			k.AddProduct(total[v], y, row(v))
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

func hold(k *asm.Kernel, l asm.Int) {
	k.BlocksOf(summedAtOnce, l.Field("layer_size"), func(b asm.Block) {
		total := k.LoadBlock(b, k.Int(l.Field("layer_held")))
		k.Each(l.Field("layer_inputs"), func(p asm.Int) {
			k.If(p.Field("projection_fromDeep"),
				func() { receiveFromDeep(k, p, b, total) },
				func() { receiveFromSuperficial(k, p, b, total) })
		})
		k.StoreBlock(b, k.Int(l.Field("layer_held")), total)
	})
}

func excite(k *asm.Kernel, l asm.Int, t tally) {
	k.BlocksOf(summedAtOnce, l.Field("layer_size"), func(b asm.Block) {
		excitation, kept := k.Int(l.Field("layer_excitation")), k.Broadcast(neuron(l, "excitationKept"))
		ge := k.LoadBlock(b, k.Int(l.Field("layer_held")))
		for v := range ge {
			k.AddProduct(ge[v], kept, b.At(excitation, v))
		}
		k.Each(l.Field("layer_inputs"), func(p asm.Int) { receiveFromSuperficial(k, p, b, ge) })
		alive, bar := k.Int(l.Field("layer_alive")), k.Int(competition(l, "bar"))
		ge = asm.With(k.Max, ge, asm.Constant(leastExcitation))
		ge = asm.Map(ge, func(v int, x asm.Vec) asm.Vec { return k.Mul(x, b.At(alive, v)) })
		k.StoreBlock(b, k.Int(l.Field("layer_excitation")), ge)
		k.StoreBlock(b, nextRecord(k, l), ge)
		t.include(k, ge, k.LoadBlock(b, bar))
	})
}

type tally struct{ weakestWinner, strongestLoser, all, losers asm.Reduction }

// include finds a block's own extremes first, since taking a vector into a reduction is slow with AVX-512.
func (t tally) include(k *asm.Kernel, ge, bar []asm.Vec) {
	var weakest, strongest asm.Vec
	for v := range ge {
		ifWinner, ifLoser := k.Max(ge[v], bar[v]), k.Min(ge[v], bar[v])
		k.Include(t.all, ge[v])
		k.Include(t.losers, ifLoser)
		if v > 0 {
			ifWinner, ifLoser = k.Min(weakest, ifWinner), k.Max(strongest, ifLoser)
		}
		weakest, strongest = ifWinner, ifLoser
	}
	k.Include(t.weakestWinner, weakest)
	k.Include(t.strongestLoser, strongest)
}

// exchange swaps the bars of the last of the weakest winners and the last of the strongest losers, and takes the tally again.
// There is seldom more than one of each, and the processor goes on to the swap while it is still counting them.
func exchange(k *asm.Kernel, l asm.Int, t tally, weakest asm.Vec) {
	strongest := k.Result(t.strongestLoser)
	excitation, bars, numbers := k.Int(l.Field("layer_excitation")), k.Int(competition(l, "bar")), k.Int(competition(l, "numbers"))
	eachBlock := func(body func(b asm.Block)) { k.BlocksOf(summedAtOnce, l.Field("layer_size"), body) }
	ifWeakest := func(b asm.Block, v int, value asm.Vec) asm.Vec {
		return k.KeepWhereEqual(value, k.Max(k.Load(b.At(excitation, v)), b.At(bars, v)), weakest)
	}
	ifStrongest := func(b asm.Block, v int, value asm.Vec) asm.Vec {
		return k.KeepWhereEqual(value, k.Min(k.Load(b.At(excitation, v)), b.At(bars, v)), strongest)
	}

	count, one := k.Sum(), k.Const(1)
	eachBlock(func(b asm.Block) {
		for v := range b.Vectors {
			k.Include(count, k.Add(ifWeakest(b, v, one), ifStrongest(b, v, one)))
		}
	})
	// Among tied units, those with numbers up to these keep their places.
	lastWinner, lastLoser := k.Const(0), k.Const(0)
	k.IfAbove(k.Result(count), k.Const(2), func() {
		falling, rising := k.Greatest(0), k.Greatest(0)
		eachBlock(func(b asm.Block) {
			for v := range b.Vectors {
				before := k.Sub(k.Load(b.At(numbers, v)), asm.Constant(1))
				k.Include(falling, ifWeakest(b, v, before))
				k.Include(rising, ifStrongest(b, v, before))
			}
		})
		k.AddTo(lastWinner, k.Result(falling))
		k.AddTo(lastLoser, k.Result(rising))
	})

	for _, r := range []asm.Reduction{t.weakestWinner, t.strongestLoser, t.all, t.losers} {
		k.Restart(r)
	}
	eachBlock(func(b asm.Block) {
		changed := asm.Vectors(b.Vectors, func(v int) asm.Vec {
			beyond := func(last asm.Vec) asm.Vec {
				return k.KeepWhereAbove(k.Const(isLoser), k.Load(b.At(numbers, v)), last)
			}
			bar := k.Add(ifWeakest(b, v, beyond(lastWinner)), b.At(bars, v))
			return k.Sub(bar, ifStrongest(b, v, beyond(lastLoser)))
		})
		k.StoreBlock(b, bars, changed)
		t.include(k, k.LoadBlock(b, excitation), changed)
	})
}

func inhibit(k *asm.Kernel, l asm.Int, t tally) {
	field := func(name string) asm.Vec { return k.Broadcast(competition(l, name)) }
	var weakest asm.Vec
	k.WhileAbove(func() (asm.Vec, asm.Vec) {
		weakest = k.Result(t.weakestWinner)
		return t.strongestLoser.Partial, weakest
	}, func() { exchange(k, l, t, weakest) })
	setThreshold := func(border asm.Vec) {
		geThreshold := k.Max(border, field("leastThreshold"))
		k.StoreFirst(competition(l, "geThreshold"), geThreshold)
		recorded := k.Int(history(l, "recorded"))
		k.Advance(recorded, k.Int(history(l, "recordLength")))
		k.StoreInt(history(l, "recorded"), recorded)
		k.StoreFirst(k.Int(history(l, "records")).Element(recorded).Ahead(-1), geThreshold)
	}
	k.If(competition(l, "basic"), func() {
		strongest := k.Result(t.strongestLoser)
		setThreshold(k.AddProduct(strongest, field("placement"), k.Sub(weakest, strongest)))
	}, func() {
		weighted := t.all
		weighted.Partial = k.AddProduct(field("offset"), field("perUnit"), t.all.Partial)
		k.AddProduct(weighted.Partial, field("perLoser"), t.losers.Partial)
		setThreshold(k.Result(weighted))
	})
}

func nextRecord(k *asm.Kernel, l asm.Int) asm.Int {
	return k.Address(k.Int(history(l, "records")), k.Int(history(l, "recorded")))
}

// activatedAtOnce is how many vectors go through the rate function together.
const activatedAtOnce = 4

func activate(k *asm.Kernel, l asm.Int) {
	rate := func(name string) asm.Mem { return neuron(l, "rate+rateFunction_"+name) }
	excitation, activity := k.Int(l.Field("layer_excitation")), k.Int(l.Field("layer_activity"))
	quietest, curve := k.Int(l.Field("layer_quietest")), k.Int(rate("curve"))
	k.BlocksOf(activatedAtOnce, l.Field("layer_size"), func(b asm.Block) {
		shift := k.Sub(k.Broadcast(rate("shift")), k.Broadcast(competition(l, "geThreshold")))
		u := asm.Vectors(b.Vectors, func(v int) asm.Vec { return k.Add(shift, b.At(excitation, v)) })
		u = asm.With(k.Max, u, k.Broadcast(rate("knee")))
		span := k.Broadcast(rate("span"))
		x := asm.Map(u, func(_ int, u asm.Vec) asm.Vec { return k.Div(span, u) })
		y, kept := k.CurveAt(curve, x), k.Broadcast(neuron(l, "activityKept"))
		y = asm.Map(y, func(v int, gained asm.Vec) asm.Vec { return k.AddProduct(gained, kept, b.At(activity, v)) })
		y = asm.Map(y, func(v int, y asm.Vec) asm.Vec { return k.KeepAbove(y, b.At(quietest, v)) })
		k.StoreBlock(b, activity, y)
		k.StoreAbove(l.Field("layer_senders"), b, k.Broadcast(neuron(l, "sendThreshold")), func(v int) asm.Vec { return y[v] })
	})
}
