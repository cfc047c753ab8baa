package field

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/lashley/lashley"
)

// The limits of a circuit.
const (
	MaxElements = 10_000
	// MaxSites bounds one element, and MaxNumbers the arrays of all of them, which take 8 bytes for each.
	MaxSites   = 1 << 22
	MaxNumbers = 1 << 27
	// MaxProducts bounds the multiplications of one kernel in one step.
	MaxProducts = 1e10
)

// A Circuit is elements in the order of their updates. As parameters, its keys are LABEL.PARAMETER.
type Circuit struct {
	DeltaT   float64   `json:"deltaT" default:"1" range:"0.000001,1000000" help:"The length of a time step."`
	TZero    float64   `json:"tZero" param:"-"`
	Elements []Element `json:"elements" param:"inline"`
}

// An Element is one operation on arrays.
type Element struct {
	Label  string      `json:"label" param:"-"`
	Class  string      `json:"class" param:"-"`
	Params []Parameter `json:"params" param:"inline"`
	Inputs []Input     `json:"inputs,omitempty" param:"-"`

	line int      // in its file
	axes []string // names its dimensions, if an architecture has made it
	ring []bool
}

// Key returns the label.
func (e Element) Key() string { return e.Label }

// A Parameter is a number, or one for each dimension. Truth is 1 or 0.
type Parameter struct {
	Name  string    `json:"name" param:"-"`
	Value []float64 `json:"value" param:"inline"`
}

// Key returns the name.
func (p Parameter) Key() string { return p.Name }

// An Input names an array of another element.
type Input struct {
	Label     string `json:"label"`
	Component string `json:"component"`
}

// Clone returns a circuit that shares no parameter with c.
func (c Circuit) Clone() Circuit {
	c.Elements = slices.Clone(c.Elements)
	for i := range c.Elements {
		params := slices.Clone(c.Elements[i].Params)
		for j := range params {
			params[j].Value = slices.Clone(params[j].Value)
		}
		c.Elements[i].Params = params
	}
	return c
}

func (c *Circuit) circuit() (Circuit, error) { return c.Clone(), nil }

// numbers returns a parameter, or its class's default.
func (e Element) numbers(name string) []float64 {
	for _, params := range [][]Parameter{e.Params, classes[e.Class].params} {
		for _, p := range params {
			if p.Name == name {
				return p.Value
			}
		}
	}
	return nil
}

func (e Element) number(name string) float64 { return e.numbers(name)[0] }
func (e Element) is(name string) bool        { return e.number(name) != 0 }

// size reads a lone number as a row, as cosivina does.
func (e Element) size() shape {
	var s shape
	for _, n := range e.numbers("size") {
		s = append(s, int(n))
	}
	for len(s) < 2 {
		s = slices.Insert(s, 0, 1)
	}
	return s
}

func (e Element) errorf(name, format string, args ...any) error {
	return &lashley.InputError{Line: e.line, Field: strings.TrimSuffix(e.Label+"."+name, "."), Problem: fmt.Sprintf(format, args...)}
}

// check refuses parameters that no element could run with.
func (e Element) check() error {
	for _, p := range e.Params {
		if problem := p.problem(slices.Contains(classes[e.Class].lists, p.Name)); problem != "" {
			return e.errorf(p.Name, "%s", problem)
		}
	}
	sites := 1.0
	for _, n := range e.numbers("size") {
		sites *= n
	}
	if sites > MaxSites {
		return e.errorf("size", "%.0f sites are too large for memory; the limit is %d", sites, MaxSites)
	}
	if wanted := classes[e.Class].inputs; len(e.Inputs) < wanted {
		return e.errorf("", "a %s needs %d input(s), but has %d", e.Class, wanted, len(e.Inputs))
	}
	return nil
}

func (p Parameter) problem(isList bool) string {
	counts := p.Name == "size" || strings.Contains(strings.ToLower(p.Name), "dimension")
	switch most := map[bool]int{false: 1, true: maxDimensions}[isList || p.Name == "size"]; {
	case len(p.Value) == 0:
		return "has no value"
	case len(p.Value) > most:
		return fmt.Sprintf("has %d numbers, where the most is %d", len(p.Value), most)
	}
	for _, x := range p.Value {
		switch {
		case math.IsNaN(x):
			return "is not a number"
		case counts && (x < 1 || x != math.Trunc(x)):
			return fmt.Sprintf("expected a whole number from 1, found %v", x)
		case strings.HasPrefix(p.Name, "tau") && x <= 0:
			return fmt.Sprintf("expected a time above 0, found %v", x)
		case (strings.HasPrefix(p.Name, "sigma") || strings.HasSuffix(p.Name, "Factor")) && x < 0:
			return fmt.Sprintf("expected 0 or more, found %v", x)
		}
	}
	return ""
}

func tooManyElements(count int) error {
	return &lashley.InputError{Problem: fmt.Sprintf("%d elements are more than the limit of %d", count, MaxElements)}
}

// refuseClasses lists at once every class that is not allowed, with some of its elements.
func refuseClasses(elements []Element, allowed func(class string) bool, problem string) error {
	const mostNamed = 3
	var order, list []string
	labels := map[string][]string{}
	for _, e := range elements {
		if !allowed(e.Class) {
			if labels[e.Class] == nil {
				order = append(order, e.Class)
			}
			labels[e.Class] = append(labels[e.Class], fmt.Sprintf("%.80q", e.Label))
		}
	}
	for _, class := range order {
		named := labels[class]
		if more := len(named) - mostNamed; more > 0 {
			named = append(named[:mostNamed], fmt.Sprint("and ", more, " more"))
		}
		list = append(list, fmt.Sprintf("%.80q (%s)", class, strings.Join(named, ", ")))
	}
	if list == nil {
		return nil
	}
	return &lashley.InputError{Problem: problem + ": " + strings.Join(list, ", ")}
}
