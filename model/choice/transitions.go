package choice

import (
	"math"
	"slices"

	"github.com/lashley/lashley/model/internal/buffer"
)

// Differentiable is a [Mechanism] that knows its derivatives along some parameters.
// Its [Stateful.State] lists the derivatives of its variables too.
type Differentiable interface {
	// Parameters counts them.
	Parameters() int
	// Derivatives writes those of the latest activations, unit by unit, and those of the log of the rule's noise.
	Derivatives(ofActivations, ofLogNoise []float64)
	// EventDerivatives writes those of the probability of the latest event that [Stochastic.Resolve] returned.
	EventDerivatives(e Event, derivatives []float64)
}

// states holds the states that a process has reached in the recalls of one list, and what can follow each.
type states struct {
	*Engine
	differentiable Differentiable
	along          int // the number of derivatives of each probability
	isTimed        bool

	nodes       []node
	byHash      map[uint64]int32 // into nodes
	variables   []float64
	transitions []transition
	// These have a row for each transition: the derivatives of its probability and, if timed, of its share.
	derivatives, shareDerivatives []float64
	// If timed, these have each node's strengths, unit by unit, and their derivatives.
	strengths, strengthDerivatives []float64

	state                             State
	paths                             Random
	competing, win                    []float64
	ofActivations, ofWins, ofLogNoise []float64
	scratch                           []float64
}

// A node is a state of the process at an output position. It has ranges of variables and of transitions.
type node struct{ position, variables, variablesEnd, transitions, transitionsEnd int32 }

// A transition is one way in which a response can come about.
type transition struct {
	// probability is that of the win times share, which is that of the event once the winner is known.
	probability, share   float64
	response             int32 // as an index into a forecast
	to                   int32 // 0, which is the start, until it has been taken
	winner, said, branch int32
}

func (s *states) forget() {
	clear(s.byHash)
	s.nodes, s.variables, s.transitions = s.nodes[:0], s.variables[:0], s.transitions[:0]
	s.derivatives, s.shareDerivatives = s.derivatives[:0], s.shareDerivatives[:0]
	s.strengths, s.strengthDerivatives = s.strengths[:0], s.strengthDerivatives[:0]
}

// row returns the derivatives of one of several numbers.
func (s *states) row(derivatives []float64, index int32) []float64 {
	return derivatives[int(index)*s.along:][:s.along]
}

func (s *states) transitionsFrom(at int32) []transition {
	return s.transitions[s.nodes[at].transitions:s.nodes[at].transitionsEnd]
}

// destination returns the node to which one of a node's transitions leads.
func (s *states) destination(from, index int32) int32 {
	if t := s.transitions[index]; t.to == 0 {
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
	s.state = State{values: s.variables[s.nodes[at].variables:s.nodes[at].variablesEnd], restoring: true}
	s.stateful.State(&s.state)
}

// presentNode returns the node that the process is in, and adds it if it is new.
func (s *states) presentNode(position int32) int32 {
	start := len(s.variables)
	s.state = State{values: s.variables}
	s.stateful.State(&s.state)
	variables, hash := s.state.values[start:], uint64(position)
	for _, x := range variables {
		hash = (hash ^ math.Float64bits(x)) * 0x9e3779b97f4a7c15
		hash ^= hash >> 32
	}
	if i, ok := s.byHash[hash]; ok {
		if n := s.nodes[i]; n.position == position && slices.Equal(s.variables[n.variables:n.variablesEnd], variables) {
			s.variables = s.state.values[:start] // with any room that it has gained
			return i
		}
	}
	s.variables, s.byHash[hash] = s.state.values, int32(len(s.nodes))
	first := len(s.transitions)
	s.addTransitions(int(position))
	s.nodes = append(s.nodes, node{position, int32(start), int32(len(s.variables)), int32(first), int32(len(s.transitions))})
	return int32(len(s.nodes) - 1)
}

// addTransitions lists what the process can do next. A unit that cannot win has its
// transitions too, at a probability of 0, in case its item is observed all the same.
func (s *states) addTransitions(position int) {
	s.position = position
	s.process.Activate(s.plan, nil)
	plan := s.plan[:s.eligible]
	s.competing, s.win = s.competing[:0], buffer.Resize(s.win, len(plan))
	for _, activation := range plan {
		if activation > s.floor {
			s.competing = append(s.competing, activation)
		}
	}
	s.differentiate(plan)
	if s.isTimed {
		s.keepStrengths(plan)
	}
	if len(s.competing) == 0 {
		s.addWinner(None, 1, nil, 1)
	} else {
		s.compete(plan)
	}
	entrant := int32(0)
	for unit, activation := range plan {
		if activation <= s.floor {
			s.addWinner(unit, 0, nil, s.rule.omission(activation))
			continue
		}
		s.addWinner(unit, s.win[entrant], s.row(s.ofWins, entrant), s.rule.omission(activation))
		entrant++
	}
}

// differentiate finds the changes of the activations that would, at a constant noise, do the same as the
// changes of the parameters. A choice depends only on the activations over a power of the noise.
func (s *states) differentiate(plan []float64) {
	if s.along == 0 {
		return
	}
	s.ofActivations, s.ofLogNoise = buffer.Resize(s.ofActivations, len(plan)*s.along), buffer.Resize(s.ofLogNoise, s.along)
	s.differentiable.Derivatives(s.ofActivations, s.ofLogNoise)
	for k, ofLogNoise := range s.ofLogNoise {
		for unit := 0; ofLogNoise != 0 && unit < len(plan); unit++ {
			s.ofActivations[unit*s.along+k] -= float64(s.noisePower * ofLogNoise * finite(plan[unit]))
		}
	}
}

// compete works out the probability with which each competing unit wins, and its derivatives.
func (s *states) compete(plan []float64) {
	count := len(s.competing)
	s.rule.probabilities(&s.competition, s.competing, s.win)
	if s.along == 0 {
		return
	}
	entrant := int32(0)
	for unit := 0; count < len(plan) && unit < len(plan); unit++ {
		if plan[unit] > s.floor {
			copy(s.row(s.ofActivations, entrant), s.row(s.ofActivations, int32(unit)))
			entrant++
		}
	}
	s.ofWins = buffer.Resize(s.ofWins, count*s.along)
	s.rule.differentiate(&s.competition, s.win[:count], s.ofActivations[:count*s.along], s.ofWins)
}

// addWinner adds the transitions of one winner, given the probability that it
// wins, with any derivatives, and the probability that it is then omitted.
func (s *states) addWinner(winner int, wins float64, derivatives []float64, omitted float64) {
	if s.stochastic == nil {
		s.addEvent(Event{winner, winner, None}, wins, derivatives, 1, nil, omitted)
		return
	}
	s.scratch = buffer.Resize(s.scratch, s.along)
	for more := true; more; more = s.paths.nextPath() {
		event, share := s.paths.resolve(s.stochastic, Event{winner, winner, None})
		if s.along > 0 {
			s.differentiable.EventDerivatives(event, s.scratch)
		}
		ofShare := s.scratch
		if share == 1 { // which is a maximum
			ofShare = nil
		}
		s.addEvent(event, wins, derivatives, share, ofShare, omitted)
	}
}

func (s *states) addEvent(e Event, wins float64, ofWins []float64, share float64, ofShare []float64, omitted float64) {
	if e.Said == None {
		omitted = 1
	} else {
		s.addTransition(e, s.items[e.Said], 1-omitted, wins, ofWins, share, ofShare)
	}
	if omitted > 0 {
		s.addTransition(e, s.vocabulary, omitted, wins, ofWins, share, ofShare)
	}
}

// addTransition adds the part of an event that ends in one response.
func (s *states) addTransition(e Event, response int, part, wins float64, ofWins []float64, share float64, ofShare []float64) {
	// It is filled in place, since a copy from the stack would wait for each of its small fields.
	s.transitions = append(s.transitions, transition{})
	t := &s.transitions[len(s.transitions)-1]
	t.probability, t.share, t.response = wins*share*part, share*part, int32(response)
	t.winner, t.said, t.branch = int32(e.Winner), int32(e.Said), int32(e.Branch)
	if s.along == 0 {
		return
	}
	var derivatives []float64
	if ofShare == nil && len(ofWins) > 0 && part == 1 { // as is usual
		s.derivatives = append(s.derivatives, ofWins...)
	} else {
		s.derivatives, derivatives = extend(s.derivatives, s.along)
		addScaled(derivatives, share*part, ofWins)
		addScaled(derivatives, wins*part, ofShare)
	}
	if s.isTimed {
		s.shareDerivatives, derivatives = extend(s.shareDerivatives, s.along)
		addScaled(derivatives, part, ofShare)
	}
}
