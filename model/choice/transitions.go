package choice

import (
	"slices"

	"github.com/lashley/lashley/model/internal/buffer"
	"github.com/lashley/lashley/model/internal/odds"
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

// A transition is one way in which a response can come about.
type transition struct {
	// probability is that of the win times share, which is that of the event once the winner is known.
	probability, share float64
	response           int32 // as an index into a forecast
	to                 int32 // 0, which is the start, until it has been taken
	// derivatives is the row that has those of the probability.
	derivatives          int32
	winner, said, branch int32
}

// noDerivatives is a row of zeros.
const noDerivatives = 0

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
	firstRow := s.rows
	if len(s.competing) == 0 {
		s.addWinner(None, 1, noDerivatives, 1)
	} else {
		s.compete(plan)
	}
	s.omitted = buffer.Resize(s.omitted, len(plan))
	s.rule.omissions(plan, s.omitted)
	entrant := int32(0)
	for unit, activation := range plan {
		wins, row := 0.0, int32(noDerivatives)
		if activation > s.floor {
			wins, row = s.win[entrant], firstRow+entrant
			entrant++
		}
		if s.hasRandomStep || s.isTimed || s.omitted[unit] > 0 {
			s.addWinner(unit, wins, row, s.omitted[unit])
			continue
		}
		s.addTransition(Event{unit, unit, None}, s.items[unit], wins, 1, row)
	}
}

// differentiate finds the changes of the activations that would, at a constant noise, do the same as the
// changes of the parameters. A choice depends only on the activations over a power of the noise.
func (s *states) differentiate(plan []float64) {
	if s.along == 0 {
		return
	}
	size := len(plan) * s.along
	s.ofActivations = buffer.Resize(s.ofActivations, size+odds.Spare)[:size]
	s.ofLogNoise = buffer.Resize(s.ofLogNoise, s.along)
	s.differentiable.Derivatives(s.ofActivations, s.ofLogNoise)
	for k, ofLogNoise := range s.ofLogNoise {
		if ofLogNoise == 0 {
			continue
		}
		factor, column := s.noisePower*ofLogNoise, s.ofActivations[k:]
		for unit, activation := range plan {
			if activation > s.floor {
				column[unit*len(s.ofLogNoise)] -= float64(factor * activation)
			}
		}
	}
}

// compete works out the probability with which each competing unit wins, and adds a row of derivatives for each.
func (s *states) compete(plan []float64) {
	count := len(s.competing)
	s.rule.probabilities(&s.competition, s.competing, s.win)
	ofWins := s.addRows(count)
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
	s.rule.differentiate(&s.competition, s.win[:count], s.ofActivations[:count*s.along], ofWins)
}

// addRows returns room for some further rows of derivatives, whose contents are arbitrary.
func (s *states) addRows(count int) []float64 {
	start := len(s.derivatives)
	s.derivatives = slices.Grow(s.derivatives, count*s.along+odds.Spare)[:start+count*s.along]
	s.rows += int32(count)
	return s.derivatives[start:]
}

// addWinner adds the transitions of one winner, given the probability that it wins,
// the row of that probability's derivatives, and the probability that it is then omitted.
func (s *states) addWinner(winner int, wins float64, row int32, omitted float64) {
	if !s.hasRandomStep {
		s.addEvent(Event{winner, winner, None}, wins, row, 1, nil, omitted)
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
		s.addEvent(event, wins, row, share, ofShare, omitted)
	}
}

func (s *states) addEvent(e Event, wins float64, row int32, share float64, ofShare []float64, omitted float64) {
	if e.Said == None {
		omitted = 1
	} else {
		s.addPart(e, s.items[e.Said], 1-omitted, wins, row, share, ofShare)
	}
	if omitted > 0 {
		s.addPart(e, s.vocabulary, omitted, wins, row, share, ofShare)
	}
}

// addPart adds the part of an event that ends in one response.
func (s *states) addPart(e Event, response int, part, wins float64, row int32, share float64, ofShare []float64) {
	s.addTransition(e, response, wins*share*part, share*part, s.rows)
	derivatives := s.addRows(1)
	clear(derivatives)
	addScaled(derivatives, share*part, s.row(s.derivatives, row))
	addScaled(derivatives, wins*part, ofShare)
	if s.isTimed {
		s.shareDerivatives, derivatives = extend(s.shareDerivatives, s.along)
		addScaled(derivatives, part, ofShare)
	}
}

func (s *states) addTransition(e Event, response int, probability, share float64, row int32) {
	// It is filled in place, since a copy from the stack would wait for each of its small fields.
	s.transitions = append(s.transitions, transition{})
	t := &s.transitions[len(s.transitions)-1]
	t.probability, t.share, t.response, t.derivatives = probability, share, int32(response), row
	t.winner, t.said, t.branch = int32(e.Winner), int32(e.Said), int32(e.Branch)
}
