package leabra

import (
	"sync/atomic"

	"github.com/lashley/lashley/exact"
	"github.com/lashley/lashley/internal/num/simd"
)

// Reversal potentials and the firing threshold, in Leabra's normalised units.
const (
	excitatoryReversal = 1.0  // E_e
	leakReversal       = 0.3  // E_l
	inhibitoryReversal = 0.25 // E_i
	threshold          = 0.5  // T
)

// Decaying values stop at these, since subnormal numbers are very slow.
const (
	leastExcitation = 1e-9
	leastActivity   = 1e-4 // below it, a unit is silent
)

// mostExcitation is beyond any input, and below the bar of a loser.
const mostExcitation = isLoser / 2

// silenced is more than any activity.
const silenced = 2

// clamped is the activity of a unit that is set from outside to be fully on.
const clamped = 0.95

// neuron holds the constants that a layer's units share. A variable x that follows
// x += rate * (target - x) is computed as x = (1 - rate) x + rate target, where 1 - rate is the share that is kept.
type neuron struct {
	excitationKept, activityKept float32
	sendThreshold, leak          float32
	byLeakAlone                  float32 // the threshold without inhibition
	rate                         rateFunction
}

func newNeuron(p Params) neuron {
	kept := float32(1 - p.ActivityRate)
	return neuron{
		excitationKept: float32(1 - p.ExciteRate), activityKept: kept,
		sendThreshold: float32(p.SendThreshold), leak: float32(p.Leak), byLeakAlone: float32(p.Leak * perLeak),
		rate: rateFunctionFor(p.Gain, p.Smoothing, float64(1-kept)), // so that the two shares add up to exactly 1
	}
}

// A rateFunction is x/(x+1) of x = gain * max(0, excess), smoothed by a Gaussian, and times a factor.
// It is interpolated against span/u, where u = max(excess + shift, knee). That brings
// every excess into the curve's range, and spends most of the range near threshold.
type rateFunction struct {
	shift, knee, span float32
	curve             *simd.Curve
}

// lastRate is the rate function that was made last, since a study builds a great many networks with the same one.
var lastRate atomic.Pointer[madeRate]

type madeRate struct {
	arguments [3]float64
	rateFunction
}

func rateFunctionFor(gain, smoothing, factor float64) rateFunction {
	arguments, made := [3]float64{gain, smoothing, factor}, lastRate.Load()
	if made == nil || made.arguments != arguments {
		made = &madeRate{arguments, newRateFunction(gain, smoothing, factor)}
		lastRate.Store(made)
	}
	return made.rateFunction
}

func newRateFunction(gain, smoothing, factor float64) rateFunction {
	const deviations, points = 4.0, 256 // on each side of the Gaussian
	reach := float64(deviations * smoothing)
	knee := reach + 1/gain
	var weights [2*points + 1]float64
	for i := range weights {
		z := deviations * float64(i-points) / points
		weights[i] = exact.Exp(-z * z / 2)
	}
	curve := simd.NewCurve(func(place float64) float64 {
		if place == 0 {
			return factor
		}
		beyondReach := knee*simd.Pieces/place - knee
		var sum, total float64
		for i, weight := range weights {
			x := float64(gain * max(0, beyondReach-float64(reach*float64(i)/points)))
			sum += weight * x / (x + 1)
			total += weight
		}
		return factor * sum / total
	})
	const nearlyOne = 1 - 0x1p-22 // keeps span/knee within the last piece
	return rateFunction{float32(reach + knee), float32(knee), float32(knee * simd.Pieces * nearlyOne), curve}
}

// place returns where an excitation lies on the curve.
func (f rateFunction) place(ge, geThreshold float32) float32 {
	return f.span / max(ge+(f.shift-geThreshold), f.knee)
}

// receive adds to total the input over the layer's present inputs:
//
//	total_j += scale * sum_i y_i w_ij
func (l *layer) receive(total []float32) {
	for _, p := range l.inputs {
		for i := range p.senders.Members {
			if !p.fromDeep {
				// A cycle waits for this sum, and an addition takes half as long as a fused multiply-add.
				for j, w := range p.row(p.effective, i) {
					total[j] += float32(p.activity[i] * w)
				}
				continue
			}
			for j, w := range p.row(p.linear, i) {
				l.scratch[j] = enhance(w, p.contrast)
			}
			simd.AddScaled(total, p.activity[i]*p.scale, l.scratch)
		}
	}
}

// holdScalar adds input that will not change during a phase to what is held.
func holdScalar(layers []*layer) {
	for _, l := range layers {
		l.receive(l.held)
	}
}

// excite moves the excitatory conductance towards the total input:
//
//	g_e += excite_rate * (total - g_e)
func (l *layer) excite() {
	before := l.excitation()
	l.present += l.recordLength
	now := l.excitation()
	for j, ge := range before {
		now[j] = simd.AddProduct(l.held[j], l.excitationKept, ge)
	}
	l.receive(now)
	for j, ge := range now {
		now[j] = min(max(ge, leastExcitation), l.mostExcited[j])
	}
}

// activate moves the firing rate towards the one that the conductances sustain:
//
//	y += activity_rate * (rate(g_e - g_e_thr) - y)
func (l *layer) activate() {
	for j, ge := range l.excitation() {
		place := l.rate.place(ge, l.geThreshold())
		y := l.rate.curve.PlusProduct(place, l.activityKept, l.activity[j])
		if y <= l.quietest[j] {
			y = 0
		}
		l.activity[j] = y
	}
	l.senders.Above(l.activity, l.sendThreshold)
}
