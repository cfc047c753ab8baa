package choice

import (
	"math"

	"github.com/lashley/lashley/exact"
	"github.com/lashley/lashley/model/internal/buffer"
	"github.com/lashley/lashley/model/internal/odds"
)

// Softmax is Luce's choice rule on exponentiated activations:
//
//	p_i = exp(a_i / noise) / Σ_j exp(a_j / noise)
//
// It is sampled as the largest activation after Gumbel noise. Activations may be
// negative. A unit stays out of the competition only if its activation is -Inf.
type Softmax struct {
	Noise float64 `json:"noise" default:"1" range:"0,100" help:"The temperature of the choice: an item is chosen in proportion to exp(activation / noise)."`
}

func (*Softmax) traits() traits {
	return traits{floor: math.Inf(-1), noisePower: 1, isSolved: true, batchResponses: cachedResponses}
}

// choose gives noise to every unit, so that the draws for one do not depend on whether another competes.
func (s *Softmax) choose(c *competition, _ func()) outcome {
	c.noisy = buffer.Resize(c.noisy, len(c.plan))
	noisy, factor := c.noisy, c.factor()
	for unit, activation := range c.plan {
		noisy[unit] = float64(finite(activation) * factor)
		if s.Noise > 0 {
			noisy[unit] += exact.Gumbel(s.Noise, c.rng)
		}
	}
	if !c.damage.Intact() {
		c.damageNoisy()
	}
	most := exact.Maximum{Unit: None}
	for i, unit := range c.entrants {
		c.choice[i] = noisy[unit]
		most.Offer(unit, noisy[unit], c.rng)
	}
	return outcome{winner: most.Unit}
}

func (c *competition) damageNoisy() {
	for unit, item := range c.items {
		if c.isSilenced(item) {
			c.noisy[unit] = 0
		} else if sd := c.damage.Noise[c.layer]; sd > 0 {
			c.noisy[unit] += float64(sd * exact.Normal(c.rng))
		}
	}
}

// finite shows a unit that stays out of the competition as 0.
func finite(activation float64) float64 {
	if math.IsInf(activation, -1) {
		return 0
	}
	return activation
}

func (s *Softmax) chooseMany(c *competition, into column) { c.repeat(s, into) }

func (s *Softmax) probabilities(_ *competition, activations, p []float64) {
	odds.Softmax(activations, s.Noise, p)
}

func (s *Softmax) differentiate(_ *competition, p, ofActivations, ofP []float64) {
	odds.DifferentiateSoftmax(p, s.Noise, ofActivations, ofP)
}

// gumbelSD is the standard deviation of Gumbel noise of scale 1.
var gumbelSD = math.Pi / math.Sqrt(6)

func (s *Softmax) precision(*competition) float64 { return 1 / (gumbelSD * s.Noise) }

func (*Softmax) omissions(_, p []float64) { clear(p) }
