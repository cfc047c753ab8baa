package equations

import (
	"fmt"
	"math"
	"reflect"
	"slices"

	"github.com/lashley/lashley"
	"github.com/lashley/lashley/internal/io/suggest"
	"github.com/lashley/lashley/model/choice"
	"github.com/lashley/lashley/model/equations/internal/program"
	"github.com/lashley/lashley/param"
)

// A Theory is a file of equations, compiled. Many goroutines may share it.
type Theory struct {
	// Keys names the parameters, in the order in which their values are given.
	Keys []string

	*scope
	text string
	// study runs once for each item that is shown, and recall once for each response.
	study, recall phase
	// The expressions that have keys of their own. Only activation and noise are never nil.
	activation, noise, competing, requires, confusion, confusionNoise *program.Node
	context                                                           contextLayer
	// pairWork counts the values that have a number for each pair of items, once more for each derivative.
	pairWork int
}

// A phase has variables, with their first values and their values after each step.
type phase struct{ variables, first, next []*program.Node }

// mostWork bounds a theory's pairWork.
const mostWork = 2000

// earlierLists is the parameter that says how many lists are held besides the latest.
const earlierLists = "earlier_lists"

// Parse compiles a file. Every fault in it is a [lashley.InputError].
func Parse(file lashley.File) (*Theory, error) {
	d, err := readDocument(file)
	if err != nil {
		return nil, err
	}
	// A variable is as wide as all that is assigned to it, and depends on the
	// same parameters. So the file is compiled again until nothing more is found.
	found := map[string]program.Node{}
	for {
		t := &Theory{text: string(file.Content)}
		grew, err := t.compileAll(d, found)
		if err != nil {
			return nil, err
		}
		if !grew {
			return t, t.checkUse()
		}
	}
}

func (t *Theory) compileAll(d *document, found map[string]program.Node) (grew bool, err error) {
	t.scope = &scope{document: d, graph: new(program.Graph), nodes: map[string]*program.Node{}, inputs: map[string]*program.Node{}, values: map[string]definition{}, lines: map[string]int{}}
	if err := t.declare(found); err != nil {
		return false, err
	}
	if err := t.compileContext(); err != nil {
		return false, err
	}
	t.study, err = t.compilePhase("memory", 0, "after_item", byShowing|byMemory)
	if err != nil {
		return false, err
	}
	t.recall, err = t.compilePhase("state", byMemory, "after_response", inRecall|byWinner|byChosen)
	if err != nil {
		return false, err
	}
	for _, e := range []struct {
		key     string
		into    **program.Node
		shape   program.Shape
		allowed program.Set
	}{
		{"activation", &t.activation, program.Items, inRecall}, {"noise", &t.noise, program.Single, inRecall},
		{"competing", &t.competing, program.Items, byMemory}, {"requires", &t.requires, program.Items, byMemory},
		{"confusion", &t.confusion, program.Items, inRecall | byWinner}, {"confusion_noise", &t.confusionNoise, program.Single, inRecall},
	} {
		defined, isGiven := d.expressions[e.key]
		if !isGiven {
			continue
		}
		n, err := t.compile(defined, e.shape, e.allowed)
		if err != nil {
			return false, err
		}
		*e.into = t.graph.Widen(n, e.shape)
	}
	if value, isNamed := t.values["noise"]; isNamed && t.noise == nil {
		t.noise, err = t.compile(value, program.Single, inRecall)
		if err != nil {
			return false, err
		}
	}
	t.noise = firstOf(t.noise, t.nodes["noise"])
	if t.noise.Shape != program.Single || t.noise.Causes&^(inRecall|byItems) != 0 {
		return false, t.errorAt(program.Position{Line: t.lines["noise"]}, "noise must be one number for all the items")
	}
	if t.confusion != nil {
		t.confusionNoise = firstOf(t.confusionNoise, t.noise)
	}
	grewInStudy := t.widen(t.study, "memory", found)
	return t.widen(t.recall, "state", found) || grewInStudy, nil
}

func firstOf(nodes ...*program.Node) *program.Node {
	return nodes[slices.IndexFunc(nodes, func(n *program.Node) bool { return n != nil })]
}

// declare gives the file's own names their meanings.
func (t *Theory) declare(found map[string]program.Node) error {
	for i, entry := range t.declared {
		if err := t.claim(entry.Key, program.Position{Line: entry.Place.Line}); err != nil {
			return err
		}
		t.Keys, t.nodes[entry.Key] = append(t.Keys, entry.Key), t.graph.Parameter(i)
	}
	for _, section := range namingSections {
		for _, d := range t.sections[section] {
			if err := t.claim(d.name, program.Position{Line: d.Locate(0).Line}); err != nil {
				return err
			}
			switch section {
			case "values", "context":
				t.values[d.name] = d
			case "memory":
				t.nodes[d.name] = t.graph.Input(found[d.name].Shape, byMemory, found[d.name].Parameters)
			default:
				t.nodes[d.name] = t.graph.Input(found[d.name].Shape, byState, found[d.name].Parameters)
			}
		}
	}
	return nil
}

// compilePhase takes the section of first values and that of the steps, each with the causes that it may have.
func (t *Theory) compilePhase(starts string, atStart program.Set, steps string, inStep program.Set) (p phase, _ error) {
	var names []string
	for _, d := range t.sections[starts] {
		first, err := t.compile(d, program.Pairs, atStart)
		if err != nil {
			return p, err
		}
		variable := t.nodes[d.name]
		names, p.variables = append(names, d.name), append(p.variables, variable)
		p.first, p.next = append(p.first, t.graph.Widen(first, variable.Shape)), append(p.next, variable)
	}
	for _, d := range t.sections[steps] {
		i := slices.Index(names, d.name)
		if i < 0 {
			return p, t.errorAt(program.Position{Line: d.Locate(0).Line}, fmt.Sprintf("%s can only change what has a first value under %s: %s", steps, starts, suggest.Unknown("variable", d.name, names)))
		}
		next, err := t.compile(d, program.Pairs, inStep)
		if err != nil {
			return p, err
		}
		p.next[i] = t.graph.Widen(next, p.variables[i].Shape)
	}
	return p, nil
}

// widen records what is assigned to a phase's variables, and reports whether any of it is new.
func (t *Theory) widen(p phase, section string, found map[string]program.Node) (grew bool) {
	for i, v := range p.variables {
		wide := program.Node{Shape: max(p.first[i].Shape, p.next[i].Shape), Parameters: v.Parameters | p.first[i].Parameters | p.next[i].Parameters}
		grew = grew || wide.Shape != v.Shape || wide.Parameters != v.Parameters
		found[t.sections[section][i].name] = wide
	}
	return grew
}

// checkUse refuses what can have no effect on a response, since that is nearly always a slip, and too much work.
func (t *Theory) checkUse() error {
	for _, d := range t.sections["values"] { // a mistake in one that is unused comes first
		if _, err := t.compile(d, program.Pairs, ^program.Set(0)); err != nil {
			return err
		}
	}
	results := []*program.Node{t.activation, t.noise, t.competing, t.requires, t.confusion, t.confusionNoise}
	var steps, used []*program.Node
	for count := 0; count != len(results); {
		count = len(results)
		steps, used = t.graph.Needed(results, func(*program.Node) bool { return false })
		for _, p := range []phase{t.study, t.recall} {
			for i, variable := range p.variables {
				if slices.Contains(used, variable) && !slices.Contains(results, variable) {
					results = append(results, variable, p.first[i], p.next[i])
				}
			}
		}
	}
	if err := t.checkEarlierLists(); err != nil {
		return err
	}
	for _, d := range t.sections["context"] {
		if !slices.Contains(steps, t.nodes[d.name]) {
			return t.errorAt(program.Position{Line: t.lines[d.name]}, "the context unit "+d.name+" has no effect; use it in activation, or remove it")
		}
	}
	for _, key := range t.Keys {
		if key != earlierLists && !slices.Contains(used, t.nodes[key]) {
			return t.errorAt(program.Position{Line: t.lines[key]}, "the parameter "+key+" has no effect, since nothing that decides a response uses it; use it in activation, or remove it")
		}
	}
	if d, isGiven := t.expressions["confusion_noise"]; isGiven && t.confusion == nil {
		return t.errorAt(d.Locate(0), "confusion_noise has no effect without confusion")
	}
	for _, n := range steps {
		if n.Shape == program.Pairs {
			t.pairWork += 1 + n.Parameters.Count()
		}
		if t.pairWork > mostWork {
			return t.errorAt(n.At, fmt.Sprintf("too much work: more than the limit of %d values and derivatives for each pair of items", mostWork))
		}
	}
	return nil
}

// HoldsEarlierLists reports whether the theory has the parameter earlier_lists.
func (t *Theory) HoldsEarlierLists() bool { return slices.Contains(t.Keys, earlierLists) }

// CanSoften reports whether [Mechanism.Softness] has an effect.
func (t *Theory) CanSoften() bool {
	return slices.ContainsFunc(t.graph.Nodes, (*program.Node).CanSoften)
}

// usualEarlierLists is the declaration that messages suggest.
const usualEarlierLists = "earlier_lists: {default: 1, min: 0, max: 20, free: false}"

func (t *Theory) checkEarlierLists() error {
	field, _, _ := param.Find(t.schema.New(), earlierLists)
	if !t.HoldsEarlierLists() || field.Free == nil && field.Min >= 0 && field.Max <= MaxEarlierLists {
		return nil
	}
	problem := fmt.Sprintf("earlier_lists is a count from 0 to at most %d, which cannot be estimated; write, for example, %s", MaxEarlierLists, usualEarlierLists)
	return t.errorAt(program.Position{Line: t.lines[earlierLists]}, problem)
}

// Model describes the theory for a catalog.
func (t *Theory) Model() lashley.Model {
	about := t.about
	if about.Summary == "" {
		about.Summary = "A model written as equations"
	}
	return lashley.Model{
		About: about, Type: reflect.TypeFor[*choice.Network](), Text: t.text,
		Params: t.schema.New,
		New: func(params any, space lashley.Space, _ lashley.Seed) (any, error) {
			if err := param.Check(params); err != nil {
				return nil, err
			}
			if count := param.Address(params, earlierLists); count != nil && *count != math.Trunc(*count) {
				return nil, &lashley.InputError{Field: earlierLists, Problem: fmt.Sprintf("expected a whole number of lists; found %g", *count)}
			}
			return choice.NewNetwork(space, t.mechanismFor(params, space).Design())
		},
	}
}

// Design gives the theory with a competitive filter in place of its own rule of choice. That lets a
// built-in model, whose parameters are declared in Go, have latencies and a floor for omissions.
func (t *Theory) Design(params any, space lashley.Space, filter *choice.Filter) choice.Design {
	m := t.mechanismFor(params, space)
	m.rule, m.ruleNoise, m.silent = filter, &filter.Noise, 0
	return m.Design()
}

func (t *Theory) mechanismFor(params any, space lashley.Space) *Mechanism {
	m := t.NewMechanism(nil)
	m.Values, m.Items = t.ValuesOf(params), space.Items
	return m
}

// ValuesOf picks the theory's parameters out of a struct that has them all. True is 1.
func (t *Theory) ValuesOf(params any) []float64 {
	values := make([]float64, len(t.Keys))
	for i, key := range t.Keys {
		_, value, _ := param.Find(params, key)
		values[i], _ = number(value)
	}
	return values
}
