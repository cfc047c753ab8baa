package recurrent

import (
	"math/rand/v2"

	"github.com/lashley/lashley"
	"github.com/lashley/lashley/model/internal/winner"
	"github.com/lashley/lashley/param"
)

// A Sequencer is a network that can also produce a sequence from a constant
// plan: one input unit for each cue. Its last output ends the sequence.
type Sequencer struct {
	*Network
	exposures int
	responses []lashley.Response
}

var (
	_ lashley.Sequencer  = (*Sequencer)(nil)
	_ lashley.Practising = (*Sequencer)(nil)
)

// NewElman builds an untrained elman.
func NewElman(params SequencerParams, space lashley.Space, seed lashley.Seed) (*Sequencer, error) {
	return newSequencer(params, design{source: lastHidden}, space, seed)
}

// NewJordan builds an untrained jordan.
func NewJordan(params JordanParams, space lashley.Space, seed lashley.Seed) (*Sequencer, error) {
	if err := param.Check(params); err != nil {
		return nil, err
	}
	d := design{source: itemTrace, memory: float32(params.Memory)}
	if params.Feedback == "activity" {
		d.source = outputTrace
	}
	return newSequencer(params.SequencerParams, d, space, seed)
}

func newSequencer(params SequencerParams, d design, space lashley.Space, seed lashley.Seed) (*Sequencer, error) {
	if err := param.Check(params); err != nil {
		return nil, err
	}
	if space.Cues > 0 {
		// The cue is all that it is shown: order must come from its own context.
		space = lashley.SequenceSpace(space.Items, space.Cues)
		space.Senses = space.Senses[:1]
	}
	d.outputName = "output"
	n, err := build(params.Params, d, space, seed)
	if err != nil {
		return nil, err
	}
	return &Sequencer{Network: n, exposures: params.Exposures}, nil
}

// MostExposures is how often it is worth showing each sequence.
func (s *Sequencer) MostExposures() int { return s.exposures }

// end is the output that ends a sequence.
func (s *Sequencer) end() int { return len(s.output.activity) - 1 }

// step runs the network once under a plan.
func (s *Sequencer) step(cue int) {
	plan := s.inputs[0].activity
	clear(plan)
	plan[cue] = 1
	s.forward()
}

// Present teaches each item in turn, and then the end. Timing makes no
// difference, and nor does Fresh: all that the network has is its weights.
func (s *Sequencer) Present(p lashley.Presentation, rng *rand.Rand) {
	s.Begin(rng)
	for _, item := range p.Items {
		s.step(p.Cue)
		s.Conclude(lashley.Outcome{Action: item, Learn: true})
	}
	s.step(p.Cue)
	s.Conclude(lashley.Outcome{Action: s.end(), Learn: true, Last: true})
}

// Produce gives the most active item at each step. If it is told the length, it ignores its end output.
func (s *Sequencer) Produce(r lashley.Request, rng *rand.Rand) []lashley.Response {
	s.Begin(rng)
	candidates := s.output.activity
	if r.Length > 0 && s.end() > 0 {
		candidates = candidates[:s.end()]
	}
	s.responses = s.responses[:0]
	for len(s.responses) < r.Most() {
		s.step(r.Cue)
		item := winner.MostActive(candidates, rng)
		s.Conclude(lashley.Outcome{Action: item})
		if item == s.end() {
			break
		}
		s.responses = append(s.responses, lashley.Response{Item: item})
	}
	return s.responses
}
