package leabra

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
)

// state is all that a network carries from one step to the next.
type state struct {
	// Learned counts the steps learned from, which the falling rate depends on.
	Learned int `json:"learned_steps"`
	// Weights holds each projection's linear weights, a row for each sender.
	Weights map[string][][]float32 `json:"weights"`
	// Context holds each deep layer's activity.
	Context map[string][]float32 `json:"context"`
	// Thresholds holds each layer's floating thresholds, if it learns by XCAL.
	Thresholds map[string][]float32 `json:"thresholds,omitempty"`
}

// MarshalState returns the weights, the deep layers, any floating thresholds and the steps learned, as JSON.
func (n *Network) MarshalState() ([]byte, error) { return json.Marshal(n.state()) }

// state shares the network's own slices.
func (n *Network) state() state {
	n.drawWeights()
	s := state{Learned: n.learned, Weights: map[string][][]float32{}, Context: map[string][]float32{}, Thresholds: map[string][]float32{}}
	for _, p := range n.projections {
		for i := range p.from.size {
			s.Weights[p.name] = append(s.Weights[p.name], p.row(p.linear, i))
		}
	}
	for _, l := range n.layers {
		s.Context[l.name] = l.deep.activity
		if n.xcal {
			s.Thresholds[l.name] = l.long
		}
	}
	return s
}

// UnmarshalState restores what MarshalState returned.
func (n *Network) UnmarshalState(data []byte) error {
	var s state
	if err := json.Unmarshal(data, &s); err != nil {
		return err
	}
	return n.restore(s)
}

// CopyState gives the network the state of another Network, as MarshalState and
// UnmarshalState would. For a value of any other type it returns [errors.ErrUnsupported].
func (n *Network) CopyState(from any) error {
	other, ok := from.(*Network)
	if !ok {
		return errors.ErrUnsupported
	}
	return n.restore(other.state())
}

func (n *Network) restore(s state) error {
	if err := n.check(s); err != nil {
		return err
	}
	n.learned, n.hasWeights = s.Learned, true
	for _, p := range n.projections {
		for i, row := range s.Weights[p.name] {
			for j, w := range row {
				p.setWeight(i, j, w)
			}
		}
	}
	for _, l := range n.layers {
		copy(l.deep.activity, s.Context[l.name])
		fill(l.long, longStart)
		copy(l.long, s.Thresholds[l.name])
	}
	return nil
}

func (n *Network) check(s state) error {
	misfit := func(values []float32, size int) bool {
		return len(values) != size || slices.Min(values) < 0 || slices.Max(values) > 1
	}
	if len(s.Weights) != len(n.projections) || len(s.Context) != len(n.layers) {
		return fmt.Errorf("it has %d layers and %d projections; this network has %d and %d",
			len(s.Context), len(s.Weights), len(n.layers), len(n.projections))
	}
	for _, p := range n.projections {
		rows := s.Weights[p.name]
		if len(rows) != p.from.size || slices.ContainsFunc(rows, func(row []float32) bool { return misfit(row, p.to.size) }) {
			return fmt.Errorf("%s needs %d by %d weights from 0 to 1", p.name, p.from.size, p.to.size)
		}
	}
	for _, l := range n.layers {
		if misfit(s.Context[l.name], l.size) {
			return fmt.Errorf("%s needs %d activities from 0 to 1", l.deep.name, l.size)
		}
		long := s.Thresholds[l.name]
		if long != nil && (len(long) != l.size || slices.Min(long) < leastLong || slices.Max(long) > longGain) {
			return fmt.Errorf("%s needs %d thresholds from %g to %g", l.name, l.size, leastLong, longGain)
		}
	}
	if s.Learned < 0 {
		return fmt.Errorf("learned_steps is %d", s.Learned)
	}
	return nil
}
