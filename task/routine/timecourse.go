package routine

import (
	"math"

	"github.com/lashley/lashley"
)

// stillness is the change in a cycle below which a unit has settled, as in Leabra's simulators.
const stillness = 0.005

// A timeCourse follows the action layer within each step.
type timeCourse struct {
	network     lashley.Inspectable
	layer       int
	means       means
	now, before []float64
	// byTick holds the means that each tick of the last step went into, since they are slow to find by name.
	byTick []cycleMeans
}

// lastLayer returns the index of a network's last layer with a role, or -1.
func lastLayer(network lashley.Inspectable, role lashley.Role) int {
	last := -1
	for i, layer := range network.Layers() {
		if layer.Role == role {
			last = i
		}
	}
	return last
}

func newTimeCourse(network lashley.Inspectable, m means) *timeCourse {
	layer := lastLayer(network, lashley.Output)
	if layer < 0 {
		return nil
	}
	return &timeCourse{network: network, layer: layer, means: m, before: network.Read(nil, layer, 0)}
}

// follow watches the network choose, until done is called.
func (c *timeCourse) follow(right int, isFreeChoice bool) (done func()) {
	if c == nil {
		return func() {}
	}
	settled, ticks := 0, 0
	clear(c.before)
	stop := c.network.Watch(func(tick lashley.Tick) {
		c.now = c.network.Read(c.now[:0], c.layer, 0)
		change, rival := c.compare(right)
		if tick.Cycle > 0 && change > stillness {
			settled = tick.Cycle
		}
		means := c.meansAt(ticks, tick.Cycle)
		ticks++
		means.right.add(c.now[right], 1)
		means.rival.add(rival, 1)
		c.now, c.before = c.before, c.now
	})
	return func() {
		stop()
		c.means.add(either(isFreeChoice, settlingAtChoice, settlingCycles), 0, float64(settled), 1)
	}
}

// compare returns the greatest change in an action's activity, and the greatest activity of any but the right one, or 0.
// Positive numbers are in the same order as their bits, which can be compared without a branch.
func (c *timeCourse) compare(right int) (change, rival float64) {
	var changeBits, rivalBits int64
	for action, y := range c.now {
		changeBits = max(changeBits, int64(math.Float64bits(math.Abs(y-c.before[action]))))
		if action != right {
			rivalBits = max(rivalBits, int64(math.Float64bits(y)))
		}
	}
	return math.Float64frombits(uint64(changeBits)), math.Float64frombits(uint64(rivalBits))
}

type cycleMeans struct {
	cycle        int
	right, rival *mean
}

// meansAt returns the means for a cycle, which the step has reached after so many ticks.
func (c *timeCourse) meansAt(tick, cycle int) cycleMeans {
	if tick == len(c.byTick) {
		c.byTick = append(c.byTick, cycleMeans{})
	}
	means := &c.byTick[tick]
	if means.right == nil || means.cycle != cycle {
		*means = cycleMeans{cycle, c.means.at(point{measure: rightActivity, x: cycle}), c.means.at(point{measure: rivalActivity, x: cycle})}
	}
	return *means
}
