package leabra

import (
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
	leastThreshold float32 // which keeps g_i from falling below 0, or below the pool's feedback

	kind inhibitionKind
	// Basic inhibition puts the threshold at placement between the strongest loser and the weakest winner.
	placement float32
	// The others take a weighted sum of g_e, in which each unit has the weight perUnit.
	// Average inhibition gives a loser perLoser more, and pooled inhibition adds offset.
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

type inhibitionKind int

const (
	pooled inhibitionKind = iota
	basic
	average
)

const (
	isWinner = 0
	isLoser  = 0x1p100 // above any g_e, and a kernel can count in multiples of it
)

// setInhibition prepares the competition for k winners. Average inhibition has
//
//	g_e_thr = placement * mean of the winners + (1 - placement) * mean of the losers
func (l *layer) setInhibition(spec Layer, k int) {
	l.firstBar = simd.Floats(l.size)
	fill(l.firstBar[:k], isWinner)
	fill(l.firstBar[k:cap(l.firstBar)], isLoser)
	for j := range l.numbers {
		l.numbers[j] = float32(j + 1)
	}
	l.leastThreshold, l.records[0] = l.byLeakAlone, l.byLeakAlone
	switch spec.Inhibition {
	case "basic":
		l.kind, l.placement = basic, float32(spec.Placement)
	case "average":
		l.kind = average
		perWinner, perLoser := spec.Placement/float64(k), (1-spec.Placement)/float64(max(l.size-k, 1))
		l.perUnit, l.perLoser = float32(perWinner), float32(perLoser-perWinner)
	case "pooled":
		l.kind = pooled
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
	l.offset = l.leastThreshold - float32(l.poolGain*feedforwardOnset)
}

// A border has the two units between winners and losers.
type border struct {
	weakestWinner, strongestLoser float32
	falls, rises                  int // the last unit that is each
}

func (l *layer) findBorder() border {
	b := border{weakestWinner: isLoser}
	bar := l.bar[:l.size]
	for j, ge := range l.excitation() {
		if bar[j] == isLoser {
			if ge >= b.strongestLoser {
				b.strongestLoser, b.rises = ge, j
			}
		} else if ge <= b.weakestWinner {
			b.weakestWinner, b.falls = ge, j
		}
	}
	return b
}

// inhibit brings the winners up to date, and sets the threshold.
func (l *layer) inhibit() {
	b := l.findBorder()
	for b.strongestLoser > b.weakestWinner {
		l.bar[b.falls], l.bar[b.rises] = isLoser, isWinner
		b = l.findBorder()
	}
	var geThreshold float32
	var sum simd.Sum
	switch l.kind {
	case pooled:
		for j, ge := range l.excitation() {
			sum[j&7] += ge
		}
		geThreshold = simd.AddProduct(l.offset, l.perUnit, sum.Total())
	case basic:
		geThreshold = simd.AddProduct(b.strongestLoser, l.placement, b.weakestWinner-b.strongestLoser)
	case average:
		for j, ge := range l.excitation() {
			sum[j&7] += simd.AddProduct(float32(l.perUnit*ge), l.perLoser, min(ge, l.bar[j]))
		}
		geThreshold = sum.Total()
	}
	l.records[l.present] = max(geThreshold, l.leastThreshold)
}

// inhibitionAt returns the g_i that gives a threshold.
func (l *layer) inhibitionAt(geThreshold float32) float32 {
	return float32((geThreshold - l.byLeakAlone) / perInhibition)
}
