package choice

import (
	"math/rand/v2"

	"github.com/lashley/lashley"
	"github.com/lashley/lashley/exact"
	"github.com/lashley/lashley/internal/num/simd"
	"github.com/lashley/lashley/model/choice/internal/lanes"
	"github.com/lashley/lashley/model/damage"
	"github.com/lashley/lashley/model/internal/buffer"
	"github.com/lashley/lashley/model/internal/odds"
)

// A Rule picks one of the competing units. The rules are [Softmax], [Filter]
// and [Race]. A model embeds one in its parameters, and so gets its noise.
type Rule interface {
	traits() traits
	// choose samples a winner. It calls tick, unless that is nil, after each time step but the last.
	choose(c *competition, tick func()) outcome
	// chooseMany fills a column, by deciding one undamaged competition again and again.
	chooseMany(c *competition, into column)
	// probabilities writes the probability with which each of some activations wins, at c's position.
	probabilities(c *competition, activations, p []float64)
	// differentiate turns derivatives of the activations into those of p, which probabilities has just given.
	differentiate(c *competition, p, ofActivations, ofP []float64)
	// precision turns an activation into a strength; see [Contest].
	precision(c *competition) float64
	// omissions writes the probability that a winner with each of some activations is not said.
	omissions(activations, p []float64)
}

// traits is what an engine must know of a rule.
type traits struct {
	// floor is the activation that a unit must exceed to compete.
	floor float64
	// noisePower says that a choice depends only on the activations over this power of the noise.
	noisePower float64
	// isSolved says that the probabilities have a closed form.
	isSolved bool
	// usesStream says that the rule draws from competition.stream, and not from its rng.
	usesStream bool
	// batchResponses is how many responses Sample should hold at once.
	batchResponses int
}

// An outcome is how a competition ended.
type outcome struct {
	winner  int
	latency float64
	omitted bool // the winner was too weak to be said
}

func (o *outcome) response(item int) lashley.Response {
	if o.omitted {
		item = lashley.Omission
	}
	return lashley.Response{Item: item, Latency: o.latency}
}

// A competition is the choice of one response.
type competition struct {
	position int // from 0
	// items has the item of each unit, out of a vocabulary of so many. The first eligible units may compete.
	items                []int
	vocabulary, eligible int
	// plan is the planning layer, with each unit's activation.
	plan []float64
	// entrants lists the units that take part, and choice, the choice layer, has a value for each of them.
	entrants []int
	choice   []float64
	noisy    []float64 // by unit, for Softmax

	// The choice layer's place in a record of damage, and that of the projection into it, or None.
	damage            *damage.Record
	layer, projection int

	rng    *rand.Rand
	stream exact.Stream
	// Normal draws are cheaper in bulk. Those from used on are still to be had.
	drawn []float64
	used  int
	// These serve many competitions at once.
	path            simd.Path
	bank            *lanes.Bank
	outcomes        []outcome
	grid            odds.Grid
	shares, uniform []float64
}

// restart makes all that follows depend on rng alone.
func (c *competition) restart(rng *rand.Rand, withStream bool) {
	c.rng = rng
	if withStream {
		c.stream, c.drawn, c.used = exact.NewStream(rng), c.drawn[:0], 0
	}
}

func (c *competition) isSilenced(item int) bool {
	silent := c.damage.Silent[c.layer]
	if item == End {
		item = c.vocabulary
	}
	return item < len(silent) && silent[item]
}

// factor multiplies the choice layer's input.
func (c *competition) factor() float64 {
	if c.projection == None {
		return 1
	}
	return c.damage.Factor[c.projection]
}

// damageEntrants scales the choice layer's input, and drops the units that are silenced or left without any.
func (c *competition) damageEntrants(floor float64) {
	factor, kept := c.factor(), 0
	for i, unit := range c.entrants {
		if input := c.choice[i] * factor; input > floor && !c.isSilenced(c.items[unit]) {
			c.entrants[kept], c.choice[kept] = unit, input
			kept++
		}
	}
	c.entrants, c.choice = c.entrants[:kept], c.choice[:kept]
}

// normals returns standard normal draws, which hold until the next call.
func (c *competition) normals(count int) []float64 {
	if c.used+count > len(c.drawn) {
		c.refill(count)
	}
	c.used += count
	return c.drawn[c.used-count : c.used]
}

// refill draws more at a time as a recall shows that it needs more.
func (c *competition) refill(count int) {
	const least, most = 28, 112
	c.drawn, c.used = buffer.Resize(c.drawn, max(count, least, min(2*len(c.drawn), most))), 0
	c.stream.Normals(c.drawn)
}

// perturb adds Gaussian noise to values.
func (c *competition) perturb(values []float64, sd float64) {
	if sd > 0 {
		c.addNormals(values, sd)
	}
}

func (c *competition) addNormals(values []float64, sd float64) {
	for i, z := range c.normals(len(values)) {
		values[i] += float64(sd * z)
	}
}

// leader returns the unit that is highest in the choice layer. Between equals, as
// when all have been inhibited to zero, the plan decides, and then a random draw.
func (c *competition) leader() int {
	best, equals := 0, 1.0
	for i := 1; i < len(c.choice); i++ {
		lead := c.choice[i] - c.choice[best]
		if lead == 0 {
			lead = c.plan[c.entrants[i]] - c.plan[c.entrants[best]]
		}
		if lead > 0 {
			best, equals = i, 1
		} else if lead == 0 {
			equals++
			if c.stream.Float64()*equals < 1 {
				best = i
			}
		}
	}
	return c.entrants[best]
}

// repeat holds the competition once for each place in a column.
func (c *competition) repeat(by Rule, into column) {
	c.outcomes = buffer.Resize(c.outcomes, into.size)
	for t := range c.outcomes {
		for i, unit := range c.entrants {
			c.choice[i] = c.plan[unit]
		}
		c.outcomes[t] = by.choose(c, nil)
	}
	into.fill(c.outcomes)
}
