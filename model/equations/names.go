package equations

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/lashley/lashley/internal/io/suggest"
	"github.com/lashley/lashley/model/equations/internal/program"
)

// The causes for which a value can change while the parameters and the length of the list stay the same.
const (
	// byItems is for what depends on which items the list has. That differs from list to list, whereas their timing seldom does.
	byItems program.Set = 1 << iota
	byShowing
	byMemory
	byOutput
	byState
	byWinner
	byChosen

	// inRecall has those that are known when an item is about to be chosen.
	inRecall = byMemory | byOutput | byState
)

// given has the names that every file may use.
var given = map[string]struct {
	shape  program.Shape
	causes program.Set
}{
	"position": {program.Items, 0}, "length": {program.Single, 0},
	"onset": {program.Items, 0}, "interval": {program.Items, 0}, "duration": {program.Items, 0}, "recall_onset": {program.Single, 0},
	"group": {program.Items, 0}, "place": {program.Items, 0}, "group_size": {program.Items, 0}, "grouped": {program.Single, 0},
	"first": {program.Items, byItems}, "same": {program.Pairs, byItems}, "similarity": {program.Pairs, byItems},
	"heard": {program.Single, 0}, "backward": {program.Single, 0},
	"lists_ago": {program.Items, 0}, "list_length": {program.Items, 0},

	"input": {program.Single, byShowing}, "shown": {program.Items, byShowing},
	"output": {program.Single, byOutput}, "cue": {program.Single, byOutput},
	"winner": {program.Items, byWinner}, "chosen": {program.Items, byChosen},
}

// reserved has the given names that a file cannot take for its own. It may take the others, so that more can be given later.
var reserved = []string{"position", "length", "output", "chosen"}

// A scope gives the names of one file their nodes.
type scope struct {
	*document
	graph *program.Graph
	// nodes has those of the file's own names, and inputs those of the given names that it uses.
	nodes, inputs map[string]*program.Node
	// values has the named expressions, which are compiled when they are first used. Those under way are open.
	values map[string]definition
	open   []string
	// lines says where each of the file's own names was defined.
	lines map[string]int
}

// claim refuses a name that already has a meaning.
func (s *scope) claim(name string, at program.Position) error {
	switch line, isTaken := s.lines[name]; {
	case isTaken:
		return s.errorAt(at, fmt.Sprintf("%s is already defined on line %d", name, line))
	case slices.Contains(reserved, name):
		return s.errorAt(at, name+" already has a meaning in every file of equations; choose another name")
	}
	s.lines[name] = at.Line
	return nil
}

func (s *scope) lookup(name string) (*program.Node, error) {
	if n, ok := s.nodes[name]; ok {
		return n, nil
	}
	value, isOwn := s.values[name]
	known, isGiven := given[name]
	switch {
	case !isOwn && name == "lists_ago" && s.nodes[earlierLists] == nil:
		return nil, errors.New("lists_ago is always 0 unless earlier lists are held; add the parameter " + usualEarlierLists)
	case !isOwn && isGiven:
		if s.inputs[name] == nil {
			s.inputs[name] = s.graph.Input(known.shape, known.causes, 0)
		}
		return s.inputs[name], nil
	case !isOwn && slices.Contains(program.Functions(), name):
		return nil, fmt.Errorf("%s is a function; write %[1]s(...)", name)
	case !isOwn:
		names := slices.Concat(slices.Sorted(maps.Keys(s.lines)), slices.Sorted(maps.Keys(given)))
		return nil, errors.New(suggest.Unknown("name", name, names))
	case slices.Contains(s.open, name):
		return nil, fmt.Errorf("%s is defined in terms of itself; a value that builds on its own past belongs under state", name)
	}
	s.open = append(s.open, name)
	n, err := s.graph.Compile(value.Expression, s.lookup)
	if err == nil && defines(s.sections["context"], name) {
		n = s.graph.Copy(n, byOutput) // so that damage to it reaches only what uses its name
	}
	s.open, s.nodes[name] = s.open[:len(s.open)-1], n
	return n, err
}

// compile refuses an expression that is wider than a shape, or that uses what is not known when it is worked out.
func (s *scope) compile(d definition, widest program.Shape, allowed program.Set) (*program.Node, error) {
	n, err := s.graph.Compile(d.Expression, s.lookup)
	if bad, ok := errors.AsType[*program.Error](err); ok {
		return nil, s.errorAt(bad.At, bad.Problem)
	}
	unknown := n.Causes &^ (allowed | byItems)
	problem := ""
	switch {
	case unknown&byShowing != 0:
		problem = "uses input or shown, which only the lines of after_item can"
	case unknown&byChosen != 0:
		problem = "uses chosen, which only the lines of after_response can; keep what you need of it under state"
	case unknown&byWinner != 0:
		problem = "uses winner, which only confusion and the lines of after_response can"
	case unknown&(byOutput|byState) != 0:
		problem = "is worked out before recall begins, so it cannot use output or a variable of state"
	case unknown != 0:
		problem = "is worked out before the list is shown, so it cannot use a variable of memory"
	case n.Shape > widest && widest == program.Single:
		problem = "must be one number for all the items"
	case n.Shape > widest:
		problem = "has a number for each pair of items; bring it to one for each item with sum_others, max_others or at"
	default:
		return n, nil
	}
	return nil, s.errorAt(d.Locate(0), d.name+" "+problem)
}
