package main

import (
	"slices"

	"github.com/lashley/lashley"
	"github.com/lashley/lashley/model/leabra"
)

// The additions, multiplications, divisions and comparisons in the equations of package leabra.
const (
	perConnection = 2  // in a cycle, from a unit that sends
	perUnit       = 30 // in a cycle, for its conductance, rank and rate
	perWeight     = 9  // that changes; this is the cheaper of the two cases, that of a silent sender
)

// clampedIn lists the roles of the layers that do not settle in a phase.
var clampedIn = map[lashley.Phase][]lashley.Role{
	lashley.Predicting: {lashley.Context},
	lashley.Choosing:   {lashley.Context, lashley.Input},
	lashley.Concluding: {lashley.Context, lashley.Input, lashley.Output},
}

// A counter is a network that counts the arithmetic that its equations need. It leaves out
// the padding of vectors, and the input that is summed only once in a phase.
type counter struct {
	*leabra.Network
	operations int
}

func newCounter(network *leabra.Network, sendThreshold float64) *counter {
	c := &counter{Network: network}
	layers, projections := network.Layers(), network.Projections()
	network.Watch(func(tick lashley.Tick) {
		settles := func(layer int) bool { return !slices.Contains(clampedIn[tick.Phase], layers[layer].Role) }
		for i, layer := range layers {
			if settles(i) {
				c.operations += perUnit * len(layer.Units)
			}
		}
		for _, p := range projections {
			if settles(p.From) && settles(p.To) {
				senders := slices.DeleteFunc(network.Read(nil, p.From, 0), func(y float64) bool { return y <= sendThreshold })
				c.operations += perConnection * len(senders) * len(layers[p.To].Units)
			}
		}
	})
	return c
}

func (c *counter) Conclude(outcome lashley.Outcome) {
	before := c.allWeights()
	c.Network.Conclude(outcome)
	for i, weight := range c.allWeights() {
		if weight != before[i] {
			c.operations += perWeight
		}
	}
}

func (c *counter) allWeights() (weights []float64) {
	for i := range c.Projections() {
		weights = c.Weights(weights, i)
	}
	return weights
}
