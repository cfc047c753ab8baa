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
	// byCycle holds the means of the right and the rival activity, which are slow to find by name.
	byCycle map[int][2]*mean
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
	return &timeCourse{network: network, layer: layer, means: m, before: network.Read(nil, layer, 0), byCycle: map[int][2]*mean{}}
}

// follow watches the network choose, until done is called.
func (c *timeCourse) follow(right int, isFreeChoice bool) (done func()) {
	if c == nil {
		return func() {}
	}
	settled := 0
	clear(c.before)
	stop := c.network.Watch(func(tick lashley.Tick) {
		c.now = c.network.Read(c.now[:0], c.layer, 0)
		for action, y := range c.now {
			if tick.Cycle > 0 && math.Abs(y-c.before[action]) > stillness {
				settled = tick.Cycle
				break
			}
		}
		var rival float64
		for action, y := range c.now {
			if y > rival && action != right {
				rival = y
			}
		}
		means := c.meansAt(tick.Cycle)
		means[0].add(c.now[right], 1)
		means[1].add(rival, 1)
		c.now, c.before = c.before, c.now
	})
	return func() {
		stop()
		c.means.add(either(isFreeChoice, settlingAtChoice, settlingCycles), 0, float64(settled), 1)
	}
}

func (c *timeCourse) meansAt(cycle int) [2]*mean {
	means, ok := c.byCycle[cycle]
	if !ok {
		means = [2]*mean{c.means.at(point{measure: rightActivity, x: cycle}), c.means.at(point{measure: rivalActivity, x: cycle})}
		c.byCycle[cycle] = means
	}
	return means
}
