package choice

import (
	"math"
	"math/bits"
	"slices"

	"github.com/lashley/lashley/model/internal/buffer"
)

// states holds the states that a process has reached in the recalls of one list, and what can follow each.
type states struct {
	*Engine
	differentiable Differentiable
	along          int // the number of derivatives of each probability
	isTimed        bool
	hasRandomStep  bool // in this list

	nodes []node
	// alone has, for each output position, its only node or else several. Only those of several are in byHash.
	alone       []int32
	byHash      map[uint64]int32
	variables   []float64
	transitions []transition
	// derivatives has so many rows, for the transitions' probabilities.
	derivatives []float64
	rows        int32
	// If timed, these have a row for each transition's share, and each node's strengths, unit by unit, with their derivatives.
	shareDerivatives, strengths, strengthDerivatives []float64

	state                     State
	paths                     Random
	competing, win, omitted   []float64
	ofActivations, ofLogNoise []float64
	scratch                   []float64
}

// A node is a state of the process at an output position. It has ranges of variables and of transitions.
type node struct{ position, variables, variablesEnd, transitions, transitionsEnd int32 }

const several = -1

func (s *states) forget() {
	clear(s.byHash)
	s.nodes, s.alone, s.variables, s.transitions = s.nodes[:0], s.alone[:0], s.variables[:0], s.transitions[:0]
	s.derivatives, s.rows = buffer.Zeroed(s.derivatives, s.along), noDerivatives+1
	s.shareDerivatives, s.strengths, s.strengthDerivatives = s.shareDerivatives[:0], s.strengths[:0], s.strengthDerivatives[:0]
}

// row returns the derivatives of one of several numbers.
func (s *states) row(derivatives []float64, index int32) []float64 {
	return derivatives[int(index)*s.along:][:s.along]
}

func (s *states) transitionsFrom(at int32) []transition {
	return s.transitions[s.nodes[at].transitions:s.nodes[at].transitionsEnd]
}

func (s *states) variablesOf(at int32) []float64 {
	return s.variables[s.nodes[at].variables:s.nodes[at].variablesEnd]
}

// destination returns the node to which one of a node's transitions leads.
func (s *states) destination(from, index int32) int32 {
	if t := &s.transitions[index]; t.to == 0 {
		to := s.nodeAfter(from, Event{int(t.winner), int(t.said), int(t.branch)}) // which may move s.transitions
		s.transitions[index].to = to
	}
	return s.transitions[index].to
}

func (s *states) nodeAfter(from int32, event Event) int32 {
	s.restore(from)
	s.advancer.Advance(event)
	return s.presentNode(s.nodes[from].position + 1)
}

func (s *states) restore(at int32) {
	s.state.values, s.state.restoring = s.variablesOf(at), true
	s.stateful.State(&s.state)
}

// presentNode returns the node that the process is in, and adds it if it is new.
func (s *states) presentNode(position int32) int32 {
	start, next := len(s.variables), int32(len(s.nodes))
	s.state.values, s.state.restoring = s.variables, false
	s.stateful.State(&s.state)
	s.variables = s.state.values
	at := s.find(position, s.variables[start:], next)
	if at != next {
		s.variables = s.variables[:start]
		return at
	}
	first := len(s.transitions)
	s.addTransitions(int(position))
	s.nodes = append(s.nodes, node{position, int32(start), int32(len(s.variables)), int32(first), int32(len(s.transitions))})
	return next
}

// find returns the node that has some variables. If there is none, it records and returns the next.
func (s *states) find(position int32, variables []float64, next int32) int32 {
	if int(position) == len(s.alone) { // most positions never get a second node, and so need no hash
		s.alone = append(s.alone, next)
		return next
	}
	if first := s.alone[position]; first != several {
		s.byHash[hashOf(position, s.variablesOf(first))] = first
		s.alone[position] = several
	}
	hash := hashOf(position, variables)
	at, isKnown := s.byHash[hash]
	if isKnown && s.nodes[at].position == position && slices.Equal(s.variablesOf(at), variables) {
		return at
	}
	s.byHash[hash] = next
	return next
}

// hashOf is a sum, so that no product waits for the last.
func hashOf(position int32, variables []float64) uint64 {
	const odd = 0x9e3779b97f4a7c15
	hash, place := uint64(position), uint64(0)
	for _, x := range variables {
		place += odd
		high, low := bits.Mul64(math.Float64bits(x)^place, odd)
		hash += high ^ low
	}
	return hash
}
