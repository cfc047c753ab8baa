package main

import "github.com/lashley/lashley/internal/num/simd/asm"

// A ranking has the g_e of a layer's winners and losers, with the bar of any other unit in its place, and the two at their border.
type ranking struct {
	units
	winners, losers asm.Values
	weakestWinner   asm.Vec
	strongestLoser  asm.Reduction // whose result is seldom needed
}

func rank(u units, ge asm.Values) ranking {
	k, r := u.k, ranking{units: u}
	r.winners = func(b asm.Block) asm.Vec { return k.Max(ge(b), u.at(bar, b)) }
	r.losers = u.Once(func(b asm.Block) asm.Vec { return k.Min(ge(b), u.at(bar, b)) })
	r.weakestWinner = k.Result(u.Least(isLoser, r.winners))
	r.strongestLoser = u.Greatest(0, r.losers)
	return r
}

// inhibit brings the winners up to date, and passes the threshold to set, in the first lane.
func inhibit(u units, ge asm.Values, set func(geThreshold asm.Vec)) {
	k := u.k
	field := func(name string) asm.Scalar { return asm.Scalar(competition(u.layer, name)) }
	var r ranking
	k.WhileAbove(func() (asm.Vec, asm.Vec) {
		r = rank(u, ge)
		return r.strongestLoser.Partial, r.weakestWinner
	}, func() { r.exchange() })
	k.Switch(competition(u.layer, "kind"), pooled, average, average, func(kind int) {
		var border asm.Vec
		switch kind {
		case pooled:
			border = k.Broadcast(competition(u.layer, "offset"))
			k.AddProduct(border, k.FirstResult(u.Sum(ge)), field("perUnit"))
		case basic:
			border = k.Result(r.strongestLoser)
			k.AddProduct(border, k.Sub(r.weakestWinner, border), field("placement"))
		case average:
			border = k.FirstResult(u.Sum(func(b asm.Block) asm.Vec {
				weighted := k.Mul(ge(b), field("perUnit"))
				return k.AddProduct(weighted, r.losers(b), field("perLoser"))
			}))
		}
		set(k.Max(border, field("leastThreshold")))
	})
}

// exchange swaps the bars of the last of the weakest winners and the last of the strongest losers.
// There is seldom more than one of each, and the processor goes on to the swap while it is still counting them.
func (r ranking) exchange() {
	k := r.k
	strongestLoser, step := k.Result(r.strongestLoser), k.Const(isLoser)
	steps := func(asm.Block) asm.Vec { return step }
	falls := r.Once(r.where(steps, r.winners, r.weakestWinner))
	rises := r.Once(r.where(steps, r.losers, strongestLoser))
	count := r.Sum(func(b asm.Block) asm.Vec { return k.Add(falls(b), rises(b)) })
	k.IfAbove(k.FirstResult(count), k.Const(2*isLoser), func() {
		number := r.values(numbers)
		lastWinner := k.Result(r.Greatest(0, r.where(number, r.winners, r.weakestWinner)))
		lastLoser := k.Result(r.Greatest(0, r.where(number, r.losers, strongestLoser)))
		r.moveBars(r.where(steps, number, lastWinner), r.where(steps, number, lastLoser))
	}, func() { r.moveBars(falls, rises) })
}

// where gives kept for the units in which compared has a value, and 0 for the rest.
func (r ranking) where(kept, compared asm.Values, value asm.Vec) asm.Values {
	return func(b asm.Block) asm.Vec { return r.k.KeepWhereEqual(kept(b), compared(b), value) }
}

func (r ranking) moveBars(up, down asm.Values) {
	r.Each(func(b asm.Block) {
		raised := r.k.Add(up(b), r.at(bar, b))
		moved := r.k.Sub(raised, down(b))
		r.k.Store(r.at(bar, b), moved)
	})
}
