package lashley

import "strings"

// A Scene is a task's world at one moment, for someone to look at.
type Scene struct {
	// Caption says in a line what is going on.
	Caption string `json:"caption,omitempty"`
	// Things lie on a table of Width by Height, whose origin is at the top left.
	// Later ones are drawn over earlier ones.
	Things []Thing `json:"things,omitempty"`
	Width  float64 `json:"width,omitempty"`
	Height float64 `json:"height,omitempty"`
}

// A Point is a place in a picture or on a scene's table.
type Point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// A Thing is an object, or a marker such as the gaze.
type Thing struct {
	// Name tells it from the scene's other things.
	Name string `json:"name"`
	Form Form   `json:"form"`
	// Colour is written #rrggbb.
	Colour string `json:"colour"`
	// At is its centre, or where a [Rod] starts. To is where that ends.
	At Point `json:"at"`
	To Point `json:"to,omitzero"`
	// Radius is half its width.
	Radius float64 `json:"radius"`
}

// A Form is a way of drawing a [Thing].
type Form string

// The forms.
const (
	Disc   Form = "disc"
	Square Form = "square"
	Ring   Form = "ring"
	Rod    Form = "rod"
	// Table and Caption stand for those parts of a scene in the rows of a [Film].
	Table   Form = "table"
	Caption Form = "caption"
)

// Level names a thing in the rows of a [Film].
func (t Thing) Level() string { return string(t.Form) + " " + t.Colour + " " + t.Name }

// ThingOf undoes [Thing.Level].
func ThingOf(level string) Thing {
	form, rest, _ := strings.Cut(level, " ")
	colour, name, _ := strings.Cut(rest, " ")
	return Thing{Name: name, Form: Form(form), Colour: colour}
}

// An Aspect is one of the numbers that place a [Thing].
type Aspect struct {
	Name  string
	Value *float64
}

// Aspects lists a thing's numbers. One with a radius of 0 is not there.
func (t *Thing) Aspects() []Aspect {
	return []Aspect{{"x", &t.At.X}, {"y", &t.At.Y}, {"to x", &t.To.X}, {"to y", &t.To.Y}, {"radius", &t.Radius}}
}
