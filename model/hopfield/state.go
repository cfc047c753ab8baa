package hopfield

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/lashley/lashley/model/internal/binary"
)

// mostShowings keeps a saved network's integer sums far from overflow.
const mostShowings = 1_000_000_000

// state is all that the weights are summed from.
type state struct {
	// Patterns holds the vocabulary and then the stored patterns, each as a + or - for each unit.
	Patterns []string `json:"patterns"`
	Cycle    bool     `json:"cycle"`
	Lists    []list   `json:"lists,omitempty"`
}

// MarshalState returns the patterns and their order, as JSON.
func (n *Network) MarshalState() ([]byte, error) {
	s := state{Patterns: n.vocabulary.Spell(), Cycle: n.cycle, Lists: n.lists}
	for _, pattern := range n.Stored() {
		s.Patterns = append(s.Patterns, binary.Spell(pattern))
	}
	return json.Marshal(s)
}

// UnmarshalState restores what MarshalState returned.
func (n *Network) UnmarshalState(data []byte) error {
	var s state
	if err := json.Unmarshal(data, &s); err != nil {
		return err
	}
	if err := n.check(s); err != nil {
		return err
	}
	patterns, err := binary.Parse(s.Patterns, n.params.Units)
	if err != nil {
		return err
	}
	n.lists = s.Lists
	n.Store(n.vocabulary.Replace(patterns), s.Cycle)
	return nil
}

func (n *Network) check(s state) error {
	if s.Patterns == nil || len(s.Patterns) < len(n.vocabulary.Words) {
		return fmt.Errorf("it needs a list of at least %d patterns", len(n.vocabulary.Words))
	}
	for i, l := range s.Lists {
		unknown := func(item int) bool { return item < 0 || item >= len(n.space.Items) }
		if l.Cue < 0 || l.Cue >= n.space.Cues || l.Showings < 1 || l.Showings > mostShowings || slices.ContainsFunc(l.Items, unknown) {
			return fmt.Errorf("list %d needs a cue below %d, items below %d and 1 to %d showings", i+1, n.space.Cues, len(n.space.Items), mostShowings)
		}
	}
	return nil
}
