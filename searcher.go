package lashley

import (
	"image"
	"math/rand/v2"
	"slices"
)

// A Searcher learns a sequence of descriptions, and then looks for what each
// describes, in its own time. Places are in the pixels of the picture that it sees.
type Searcher interface {
	// Learn shows a sequence once, in place of any earlier one.
	Learn(sequence []Phrase, chance *rand.Rand)
	// Replay starts the search, in which no time has yet passed.
	Replay(chance *rand.Rand)
	// See puts a picture before it, until the next call.
	See(image.Image)
	// Glance takes one time step. Its slice holds until the next call.
	Glance() Glance
}

// A Phrase describes an object: by its colour alone, or as "red left of green".
type Phrase struct {
	// Hue and Reference are in degrees: 0 is red, 120 green and 240 blue.
	Hue       float64
	Relation  Relation
	Reference float64
}

// A Relation says where an object is, seen from another.
type Relation int

// The relations. With Anywhere, a phrase has no reference.
const (
	Anywhere Relation = iota
	LeftOf
	RightOf
	Above
	Below
)

// Relations names them, in order.
var Relations = []string{"anywhere", "left of", "right of", "above", "below"}

// Direction returns a step of length 1 from the reference towards the object.
func (r Relation) Direction() Point {
	return []Point{{}, {-1, 0}, {1, 0}, {0, -1}, {0, 1}}[r]
}

// A Glance is what a [Searcher] does in one time step.
type Glance struct {
	// Seconds is the time since the replay began.
	Seconds float64
	// Attending says that it has picked out a place, At.
	Attending bool
	At        Point
	// Found says that it has just given its answer: the place attended, or with an arm the place of the hand.
	Found bool
	// Arm holds its joints from shoulder to hand, if it has one.
	Arm []Point
}

// What a [SearchSpace] may have.
const (
	hueSense, relationSense = "hue", "relation"
	lookAction, reachAction = "look", "reach"
)

// SearchSpace describes a task for a [Searcher]: its longest sequence, whether
// phrases may have relations, and whether objects must be touched.
func SearchSpace(longest int, relations, reaching bool) Space {
	space := Space{Senses: []Sense{{Name: hueSense}}, Actions: []string{lookAction}, Longest: longest}
	if relations {
		space.Senses = append(space.Senses, Sense{Name: relationSense, Features: Relations, Active: 1})
	}
	if reaching {
		space.Actions = append(space.Actions, reachAction)
	}
	return space
}

// Search undoes [SearchSpace]. Its first result is false for any other space.
func (s Space) Search() (is, relations, reaching bool) {
	has := func(name string) bool {
		return slices.ContainsFunc(s.Senses, func(sense Sense) bool { return sense.Name == name })
	}
	is = s.Items == nil && has(hueSense)
	return is, is && has(relationSense), is && slices.Contains(s.Actions, reachAction)
}
