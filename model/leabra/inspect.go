package leabra

import (
	"slices"

	"github.com/lashley/lashley"
	"github.com/lashley/lashley/exact"
	"github.com/lashley/lashley/model/internal/inspect"
)

// layerAt numbers the superficial layers first, and then their deep layers.
func (n *Network) layerAt(index int) *layer {
	if index >= len(n.layers) {
		return n.layers[index-len(n.layers)].deep
	}
	return n.layers[index]
}

var variables = []string{"activity", "excitation", "inhibition", "potential"}

// Layers lists the superficial layers, and then their deep layers.
func (n *Network) Layers() []lashley.Layer {
	layers := make([]lashley.Layer, 2*len(n.layers))
	for i := range layers {
		l := n.layerAt(i)
		layers[i] = lashley.Layer{Name: l.name, Role: l.role, Units: slices.Clone(l.labels), Variables: []string{"activity"}}
		if l.role != lashley.Context {
			layers[i].Variables = slices.Clone(variables)
		}
	}
	return layers
}

// Projections lists the projections. Those from deep layers form the [ContextGroup].
func (n *Network) Projections() []lashley.Projection {
	index := map[*layer]int{}
	for i := range 2 * len(n.layers) {
		index[n.layerAt(i)] = i
	}
	projections := make([]lashley.Projection, len(n.projections))
	for i, p := range n.projections {
		projections[i] = lashley.Projection{Name: p.name, From: index[p.from], To: index[p.to]}
		if p.from.role == lashley.Context {
			projections[i].Group = ContextGroup
		}
	}
	return projections
}

// Read appends one variable of each unit of a layer.
func (n *Network) Read(values []float64, layer, variable int) []float64 {
	l := n.layerAt(layer)
	switch variables[variable] {
	case "excitation":
		return inspect.Append(values, l.excitation())
	case "inhibition":
		fill(l.scratch, l.inhibitionAt(l.geThreshold())) // one conductance serves the whole layer
		return inspect.Append(values, l.scratch)
	case "potential":
		l.integrate()
		return inspect.Append(values, l.potential)
	}
	return inspect.Append(values, l.activity)
}

// Weights appends a projection's effective weights, sender by sender.
func (n *Network) Weights(values []float64, projection int) []float64 {
	n.drawWeights()
	p := n.projections[projection]
	for i := range p.from.size {
		for _, w := range p.row(p.linear, i) {
			values = append(values, float64(enhance(w, p.contrast)))
		}
	}
	return values
}

// applyDamage passes the recorded damage on to the layers and projections. The deep units beneath
// silenced ones fall silent too, and scaling one projection leaves the others their shares. Noise
// is added once a step: to the input of a superficial layer, or to the stored activity of a deep one.
func (n *Network) applyDamage() {
	for i, silent := range n.damage.Silent {
		l, superficial := n.layerAt(i), n.damage.Silent[i%len(n.layers)]
		l.addedNoise = n.damage.Noise[i]
		n.layers[i%len(n.layers)].isNoisy = true // until the next step has looked
		for j := range silent {
			l.alive[j] = float32(exact.OneIf(!silent[j] && !superficial[j]))
			l.activity[j] *= l.alive[j]
		}
		l.setLimits()
	}
	for i, p := range n.projections {
		p.setScale(float32(p.share * n.damage.Factor[i]))
	}
}
