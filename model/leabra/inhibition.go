package leabra

import (
	"math"

	"github.com/lashley/lashley/internal/num/simd"
)

// A layer's inhibition is kept as the g_e that just reaches threshold under it:
//
//	g_e_thr = (g_i (E_i - T) + g_l (E_l - T)) / (T - E_e)
const (
	perInhibition = (inhibitoryReversal - threshold) / (threshold - excitatoryReversal)
	perLeak       = (leakReversal - threshold) / (threshold - excitatoryReversal)
)

// competition is the state of a layer's inhibition.
//
// Under k-winners-take-all, the inhibition that would hold a unit at threshold is linear in its g_e, so
// units are ranked by g_e. The winners seldom change from one cycle to the
// next, so they are kept and checked, rather than found by sorting.
type competition struct {
	geThreshold    float32
	leastThreshold float32 // which keeps g_i from falling below 0, or below the pool's feedback

	// If basic, the threshold lies at placement between the strongest loser and the weakest winner.
	basic     bool
	placement float32
	// Otherwise it is a weighted sum of g_e. Each unit has the weight perUnit, a loser has
	// perLoser more, and offset is added to each partial sum of a [simd.Sum].
	perUnit, perLoser, offset float32

	poolGain float32
	feedback float32 // follows the mean activity

	// bar is isWinner or isLoser for each unit. With these values, min(g_e, bar)
	// and max(g_e, bar) sort the units without a branch.
	bar []float32
	// firstBar is how every step starts the ranking, so that ties never depend on earlier steps.
	firstBar []float32
	numbers  []float32 // of the units, by which the vector kernels find one
}

const (
	isWinner = 0
	isLoser  = math.MaxFloat32
)

// setInhibition prepares the competition for k winners. Average inhibition has
//
//	g_e_thr = placement * mean of the winners + (1 - placement) * mean of the losers
func (l *layer) setInhibition(spec Layer, k int) {
	l.bar, l.firstBar, l.numbers = simd.Floats(l.size), simd.Floats(l.size), simd.Floats(l.size)
	fill(l.firstBar[:k], isWinner)
	fill(l.firstBar[k:cap(l.firstBar)], isLoser)
	for j := range l.numbers {
		l.numbers[j] = float32(j + 1)
	}
	l.leastThreshold, l.geThreshold = l.byLeakAlone, l.byLeakAlone
	switch spec.Inhibition {
	case "basic":
		l.basic, l.placement = true, float32(spec.Placement)
	case "average":
		perWinner, perLoser := spec.Placement/float64(k), (1-spec.Placement)/float64(max(l.size-k, 1))
		l.perUnit, l.perLoser = float32(perWinner), float32(perLoser-perWinner)
	case "pooled":
		l.poolGain = float32(perInhibition * spec.PoolGain)
		l.perUnit = l.poolGain / float32(l.size)
	}
}

// The constants of pooled inhibition, as in emer/leabra v1.2.10.
const (
	feedforwardOnset = 0.1
	feedbackRate     = 1 / 1.4 // per cycle
)

// updateFeedback prepares a cycle of pooled inhibition, whose feed-forward part is the weighted sum:
//
//	feedback += (mean y - feedback) / 1.4
//	g_i       = pool_gain * (max(mean g_e - .1, 0) + feedback)
func (l *layer) updateFeedback() {
	var activity float32
	for _, y := range l.activity {
		activity += y
	}
	l.feedback = simd.Flush(l.feedback + float32(feedbackRate*(activity/float32(l.size)-l.feedback)))
	l.leastThreshold = l.byLeakAlone + float32(l.poolGain*l.feedback)
	l.offset = (l.leastThreshold - float32(l.poolGain*feedforwardOnset)) / float32(len(simd.Sum{}))
}

// A tally has the two units at the border between winners and losers, and sums of g_e.
type tally struct {
	weakestWinner, strongestLoser float32
	falls, rises                  int // the last unit that is each
	all, losers                   simd.Sum
}

func (l *layer) tally() tally {
	t := tally{weakestWinner: isLoser}
	bar := l.bar[:l.size]
	for j, ge := range l.excitation[:l.size] {
		t.all[j&7] += ge
		if bar[j] == isLoser {
			t.losers[j&7] += ge
			if ge >= t.strongestLoser {
				t.strongestLoser, t.rises = ge, j
			}
		} else if ge <= t.weakestWinner {
			t.weakestWinner, t.falls = ge, j
		}
	}
	return t
}

// inhibit brings the winners up to date, and sets the threshold.
func (l *layer) inhibit() {
	t := l.tally()
	for t.strongestLoser > t.weakestWinner {
		l.bar[t.falls], l.bar[t.rises] = isLoser, isWinner
		t = l.tally()
	}
	var border float32
	if l.basic {
		border = simd.AddProduct(t.strongestLoser, l.placement, t.weakestWinner-t.strongestLoser)
	} else {
		var weighted simd.Sum
		fill(weighted[:], l.offset)
		simd.AddScaled(weighted[:], l.perUnit, t.all[:])
		simd.AddScaled(weighted[:], l.perLoser, t.losers[:])
		border = weighted.Total()
	}
	l.geThreshold = max(border, l.leastThreshold)
}

// inhibitionAt returns the g_i that gives a threshold.
func (l *layer) inhibitionAt(geThreshold float32) float32 {
	return float32((geThreshold - l.byLeakAlone) / perInhibition)
}
