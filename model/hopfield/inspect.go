package hopfield

import (
	"github.com/lashley/lashley"
	"github.com/lashley/lashley/model/internal/binary"
)

// Layers lists the units and, if the task has items, their overlaps.
func (n *Network) Layers() []lashley.Layer {
	return n.vocabulary.Layers("activity", "field", "delayed")
}

// Projections lists the two sets of weights and, if the task has items, the readout.
func (n *Network) Projections() []lashley.Projection { return n.vocabulary.Projections() }

// Read appends one variable of each unit of a layer.
func (n *Network) Read(values []float64, layer, variable int) []float64 {
	if layer == binary.OutputLayer {
		return append(values, n.output...)
	}
	for i, s := range n.state {
		values = append(values, [...]float64{float64(s), n.field[i], n.delayed.output[i] / float64(n.params.Units)}[variable])
	}
	return values
}

// Weights appends a projection's weights, sender by sender, before symmetric and lambda
// scale them. Only here is an N x N matrix made.
func (n *Network) Weights(values []float64, projection int) []float64 {
	if projection == binary.Readout {
		return n.vocabulary.Weights(values)
	}
	w, units := n.weights, float64(n.params.Units)
	overlaps, drive := make([]int64, w.patterns), make([]int64, w.patterns)
	for sender := range w.units {
		clear(overlaps)
		w.shift(overlaps, sender, 1)
		if projection == binary.Symmetric {
			w.symmetricDrive(drive, overlaps)
		} else {
			w.asymmetricDrive(drive, overlaps)
		}
		for receiver := range w.units {
			values = append(values, float64(w.project(drive, receiver))/units)
		}
		values[len(values)-w.units+sender] = 0
	}
	return values
}
