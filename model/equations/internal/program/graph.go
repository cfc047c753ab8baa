// Package program compiles arithmetic over the items of a list into a flat program, and runs it
// with exact derivatives, by forward differentiation. It knows nothing of recall.
//
//	graph.go       expressions, with each common part once
//	compile.go     from text to the graph
//	machine.go     the memory of a program, for one length of list
//	combine.go     sums, products and the chain rule, which run on vectors
//	operations.go  each other operation, with its derivative
package program

import (
	"math"
	"math/bits"
)

// A Shape says how many numbers a value has.
type Shape int

// The shapes, from the narrowest.
const (
	// Single is one number.
	Single Shape = iota
	// Items is a number for each item.
	Items
	// Pairs is a number for each item and each other item, row by row.
	Pairs
)

func (s Shape) size(length int) int { return [...]int{1, length, length * length}[s] }

// A Set has a bit for each of its members.
type Set uint64

// Has reports whether a number is a member.
func (s Set) Has(member int) bool { return s>>member&1 == 1 }

// Count is the number of members.
func (s Set) Count() int { return bits.OnesCount64(uint64(s)) }

// A Position is where something was written.
type Position struct{ Line, Column int }

// A Node is an input, or an operation on other nodes.
type Node struct {
	Shape Shape
	// Parameters are those on which the value depends smoothly, and Causes the kinds of input on which it depends at all.
	Parameters, Causes Set
	// At is where the operation was first written.
	At Position

	operation operation
	arguments [3]*Node
	number    float64 // of a constant
	parameter int     // of a parameter
	index     int
}

// IsInput reports whether the value is written from outside.
func (n *Node) IsInput() bool { return n.operation == input }

// IsLeaf reports whether the value is no result of an operation.
func (n *Node) IsLeaf() bool { return n.operation.isLeaf() }

// CanSoften reports whether the value jumps as a parameter changes, unless the machine has some [Machine.Softness].
func (n *Node) CanSoften() bool { return n.operation == argMax && n.Parameters != 0 }

// A Graph holds nodes, each after its arguments.
type Graph struct {
	Nodes []*Node
	known map[nodeKey]*Node
	at    Position // of what is being compiled
}

type nodeKey struct {
	operation operation
	arguments [3]*Node
	shape     Shape
	number    uint64
}

func (g *Graph) add(n *Node) *Node {
	n.index, n.At = len(g.Nodes), g.at
	g.Nodes = append(g.Nodes, n)
	return n
}

// Input adds a value that is written from outside.
func (g *Graph) Input(shape Shape, causes, parameters Set) *Node {
	return g.add(&Node{operation: input, Shape: shape, Causes: causes, Parameters: parameters})
}

// Parameter adds a number along which derivatives can be taken. Its index must be below 64.
func (g *Graph) Parameter(index int) *Node {
	return g.add(&Node{operation: parameter, parameter: index, Parameters: 1 << index})
}

// Constant returns the node of a number.
func (g *Graph) Constant(x float64) *Node {
	return g.shared(&Node{operation: constant, number: x})
}

// shared returns the node that already does the same, if there is one.
func (g *Graph) shared(n *Node) *Node {
	key := nodeKey{n.operation, n.arguments, n.Shape, math.Float64bits(n.number)}
	if g.known == nil {
		g.known = map[nodeKey]*Node{}
	}
	if g.known[key] == nil {
		g.known[key] = g.add(n)
	}
	return g.known[key]
}

func (g *Graph) apply(op operation, shape Shape, arguments ...*Node) *Node {
	n := &Node{operation: op, Shape: shape}
	for i, argument := range arguments {
		n.arguments[i] = argument
		n.Causes |= argument.Causes
		if op.isSmoothIn(i) {
			n.Parameters |= argument.Parameters
		}
	}
	return g.shared(n)
}

// Widen repeats a value to fill a shape, unless it is already as wide.
func (g *Graph) Widen(n *Node, shape Shape) *Node {
	if n.Shape >= shape {
		return n
	}
	return g.apply(repeat, shape, n)
}

// Copy adds a value that equals another, but shares its register with none, and has further causes.
func (g *Graph) Copy(n *Node, causes Set) *Node {
	zero := g.Widen(g.Constant(0), n.Shape)
	return g.add(&Node{operation: add, arguments: [3]*Node{n, zero}, Shape: n.Shape, Causes: n.Causes | causes, Parameters: n.Parameters})
}

// elementwise applies an operation to arguments that are widened to one shape.
func (g *Graph) elementwise(op operation, arguments ...*Node) *Node {
	shape := Single
	for _, argument := range arguments {
		shape = max(shape, argument.Shape)
	}
	for i, argument := range arguments {
		arguments[i] = g.Widen(argument, shape)
	}
	return g.apply(op, shape, arguments...)
}

// Needed returns the operations that some results need, in order. It goes no further
// back than the nodes that are known, which it also returns.
func (g *Graph) Needed(results []*Node, isKnown func(*Node) bool) (steps, known []*Node) {
	isNeeded := make([]bool, len(g.Nodes))
	var visit func(n *Node)
	visit = func(n *Node) {
		if n == nil || isNeeded[n.index] {
			return
		}
		isNeeded[n.index] = true
		if n.operation.isLeaf() || isKnown(n) {
			known = append(known, n)
			return
		}
		for _, argument := range n.arguments {
			visit(argument)
		}
		steps = append(steps, n)
	}
	for _, result := range results {
		visit(result)
	}
	return steps, known
}
