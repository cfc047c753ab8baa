package leabra

import (
	"math"
	"math/bits"

	"github.com/lashley/lashley"
	"github.com/lashley/lashley/exact"
	"github.com/lashley/lashley/internal/num/simd"
)

// leastWeight is how near a linear weight comes to 0 or 1. It keeps the powers
// in enhance clear of overflow and of subnormal numbers.
const leastWeight = 1e-3

// plasticity is what a projection needs in order to learn.
type plasticity struct {
	// The activities of senders (x) and receivers (y) in the two phases compared.
	xMinus, xPlus, yMinus, yPlus []float32
	// steady says that xMinus and xPlus are the same.
	steady bool
	// The senders that were active, and the rest, which are left out unless there is a Hebbian term to weaken their weights.
	// plasticSenders is the two together.
	activeSenders, silent, plasticSenders simd.Set

	rateFactor          float64 // multiplies the network's learning rate
	hebbian             float64 // the share of Hebbian learning
	errorRate, hebbRate float32
	contrast            int
}

// enhance is the contrast enhancement of a weight:
//
//	effective = w^contrast / (w^contrast + (1 - w)^contrast)
func enhance(w float32, contrast int) float32 {
	up, down := w, 1-w
	for bit := bits.Len(uint(contrast)) - 2; bit >= 0; bit-- { // powers by squaring
		up, down = float32(up*up), float32(down*down)
		if contrast>>bit&1 == 1 {
			up, down = float32(up*w), float32(down*(1-w))
		}
	}
	return up / (up + down)
}

// linearFor is the inverse of enhance.
func (p *projection) linearFor(effective float64) float32 {
	odds, power := (1-effective)/effective, p.contrast
	for ; power%2 == 0; power /= 2 { // square roots are many times faster than other roots
		odds = math.Sqrt(odds)
	}
	if power > 1 {
		odds = exact.Pow(odds, 1/float64(power))
	}
	return float32(1 / (1 + odds))
}

func (p *projection) setWeight(sender, receiver int, w float32) {
	w = min(max(w, leastWeight), 1-leastWeight)
	p.linear[sender*p.stride+receiver] = w
	if !p.fromDeep {
		p.effective[sender*p.stride+receiver] = p.scale * enhance(w, p.contrast)
	}
}

func (p *projection) setScale(scale float32) {
	if scale == p.scale {
		return
	}
	p.scale = scale
	for at := range p.effective {
		p.effective[at] = scale * enhance(p.linear[at], p.contrast)
	}
}

func (p *projection) setRate(rate float64) {
	rate *= p.rateFactor
	p.errorRate, p.hebbRate = float32(rate*(1-p.hebbian)), float32(rate*p.hebbian)
}

func (n *Network) learn() {
	rate := n.params.LearningRate
	if n.learned >= n.params.SlowAfter {
		rate *= n.params.SlowFactor
	}
	n.learned++
	if n.xcal {
		n.learnByXCAL(rate)
		return
	}
	n.findPlastic()
	if rate != n.rate {
		n.rate = rate
		for _, p := range n.projections {
			p.setRate(rate)
		}
	}
	n.kernels.learn(n.projections)
}

// findPlastic finds the senders and receivers whose weights can change in this step.
func (n *Network) findPlastic() {
	n.kernels.findActive(n.layers)
	for _, l := range n.layers {
		l.learners = l.acting.End()
		if l.role == lashley.Input {
			l.learners = max(l.learners, l.predicting.End())
		}
	}
	for _, p := range n.hebbian {
		for word, all := range p.from.allUnits {
			p.silent[word] = all &^ p.activeSenders[word]
		}
	}
}

// findActiveScalar finds the units that have something to teach as senders.
func findActiveScalar(layers []*layer) {
	for _, l := range layers {
		l.predicting.Above(l.after[predict], 0)
		for j := range l.scratch {
			l.scratch[j] = l.after[minus][j] + l.after[plus][j]
		}
		l.acting.Above(l.scratch, 0)
	}
}

// learnScalar changes each weight by what its two units did, and nothing else:
//
//	err  = x+ y+ - x- y-, times (1 - w) if positive and w if negative
//	hebb = y+ (x+ - w)
//	w   += rate * ((1 - hebbian) * err + hebbian * hebb)
func learnScalar(projections []*projection) {
	for _, p := range projections {
		for j := range p.yPlus {
			if p.yPlus[j] > 0 || p.yMinus[j] > 0 {
				p.learnInto(j)
			}
		}
	}
}

// learnInto changes the weights into one receiver.
func (p *projection) learnInto(j int) {
	minus, plus := float32(p.errorRate*p.yMinus[j]), float32(p.errorRate*p.yPlus[j])
	hebb := float32(p.hebbRate * p.yPlus[j])
	for i := range p.activeSenders.Members {
		w := p.linear[i*p.stride+j]
		if p.steady {
			p.setWeight(i, j, afterSteadySender(w, p.xPlus[i], plus-minus, hebb))
			continue
		}
		err := simd.AddProduct(float32(p.xPlus[i]*plus), -p.xMinus[i], minus)
		err = simd.AddProduct(max(err, 0), -max(err, -err), w)
		p.setWeight(i, j, w+simd.AddProduct(err, hebb, p.xPlus[i]-w))
	}
	for i := range p.silent.Members {
		p.setWeight(i, j, p.linear[i*p.stride+j]*(1-hebb))
	}
}

// afterSteadySender is the same rule where x+ = x- = x. It then takes fewer operations, since all but x and w belongs to the receiver.
func afterSteadySender(w, x, err, hebb float32) float32 {
	gain, loss := max(err, 0)+hebb, max(err, -err)
	perActivity := simd.AddProduct(gain, -loss, w)
	return simd.AddProduct(w*(1-hebb), x, perActivity)
}
