package program

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"

	"github.com/lashley/lashley/internal/io/suggest"
)

// An Expression is text to be compiled.
type Expression struct {
	Text string
	// Locate says where one of the text's characters stands in its file.
	Locate func(offset int) Position
}

// An Error is a mistake in an expression.
type Error struct {
	At      Position
	Problem string
}

func (e *Error) Error() string { return e.Problem }

// MaxNodes bounds a graph, and MaxText an expression, in bytes.
const (
	MaxNodes = 2000
	MaxText  = 4000
)

// Compile adds an expression to the graph. The function lookup gives the node of a name, or says why there is none.
func (g *Graph) Compile(e Expression, lookup func(name string) (*Node, error)) (*Node, error) {
	if len(e.Text) > MaxText {
		return nil, &Error{e.Locate(0), fmt.Sprintf("longer than the limit of %d characters; give its parts names under values", MaxText)}
	}
	tree, err := parser.Parse(e.Text)
	if bad, ok := errors.AsType[*file.Error](err); ok {
		return nil, &Error{e.Locate(bad.From), syntaxProblem(e.Text, bad)}
	}
	if err != nil {
		return nil, &Error{e.Locate(0), err.Error()}
	}
	return compiler{g, e, lookup}.compile(tree.Node)
}

func syntaxProblem(text string, bad *file.Error) string {
	switch {
	case strings.Count(text, "(") > strings.Count(text, ")"):
		return "a bracket is opened, but never closed"
	case strings.Count(text, "(") < strings.Count(text, ")"):
		return "a bracket is closed, but was never opened"
	case strings.Contains(bad.Message, "EOF"):
		return "the expression ends too soon"
	case strings.Contains(bad.Message, `Operator("=")`):
		return "write == to ask whether two values are equal"
	case strings.HasPrefix(bad.Message, "unexpected token Operator"):
		return "expected a name or a number here"
	case strings.HasPrefix(bad.Message, "unexpected token"), strings.HasPrefix(bad.Message, "bad number"):
		return "expected an operator here; write a product with *, as in 2 * decay"
	}
	return bad.Message
}

type compiler struct {
	*Graph
	Expression
	lookup func(name string) (*Node, error)
}

func (c compiler) fail(at ast.Node, format string, args ...any) error {
	return &Error{c.Locate(at.Location().From), fmt.Sprintf(format, args...)}
}

var operators = map[string]operation{
	"+": add, "-": subtract, "*": multiply, "/": divide, "^": power, "**": power,
	"<": less, "<=": atMost, ">": greater, ">=": atLeast, "==": equal, "!=": unequal,
	"and": both, "&&": both, "or": either, "||": either,
}

func (c compiler) compile(tree ast.Node) (*Node, error) {
	if len(c.Nodes) > MaxNodes {
		return nil, c.fail(tree, "the equations have more than the limit of %d operations", MaxNodes)
	}
	switch t := tree.(type) {
	case *ast.IntegerNode:
		return c.Constant(float64(t.Value)), nil
	case *ast.FloatNode:
		return c.Constant(t.Value), nil
	case *ast.IdentifierNode:
		n, err := c.lookup(t.Value)
		if _, isLocated := errors.AsType[*Error](err); err != nil && !isLocated {
			return nil, c.fail(t, "%v", err)
		}
		return n, err
	case *ast.UnaryNode:
		op := map[string]operation{"-": subtract, "+": add, "not": equal, "!": equal}[t.Operator]
		return c.operate(t, op, &ast.IntegerNode{}, t.Node)
	case *ast.BinaryNode:
		op, isKnown := operators[t.Operator]
		if !isKnown {
			return nil, c.fail(t, "%s is not one of the operators, which are + - * / ^, the comparisons, and, or, not, and a ? b : c", t.Operator)
		}
		return c.operate(t, op, t.Left, t.Right)
	case *ast.ConditionalNode:
		return c.operate(t, choose, t.Cond, t.Exp1, t.Exp2)
	case *ast.BuiltinNode:
		return c.call(t, t.Name, t.Arguments)
	case *ast.CallNode:
		return c.call(t.Callee, t.Callee.String(), t.Arguments)
	case *ast.MemberNode:
		return nil, c.fail(t, "a value has no parts; for its number at some input position, write at(value, position)")
	}
	return nil, c.fail(tree, "expected arithmetic, and found %.40s", tree.String())
}

func (c compiler) arguments(of ast.Node, trees []ast.Node) ([]*Node, error) {
	nodes := make([]*Node, len(trees))
	for i, tree := range trees {
		var err error
		nodes[i], err = c.compile(tree)
		if err != nil {
			return nil, err
		}
	}
	c.at = c.Locate(of.Location().From)
	return nodes, nil
}

func (c compiler) operate(at ast.Node, op operation, trees ...ast.Node) (*Node, error) {
	arguments, err := c.arguments(at, trees)
	if err != nil {
		return nil, err
	}
	return c.elementwise(op, arguments...), nil
}

var ofEachValue = map[string]operation{"abs": absolute, "exp": exponential, "log": logarithm, "sqrt": root, "floor": floor, "ceil": ceiling}

// Functions lists the names of the functions.
func Functions() []string {
	return append(slices.Sorted(maps.Keys(ofEachValue)), "min", "max", "argmax", "sum", "cumsum", "at", "other", "sum_others", "max_others")
}

func (c compiler) call(at ast.Node, name string, trees []ast.Node) (*Node, error) {
	if !slices.Contains(Functions(), name) {
		return nil, c.fail(at, "%s", suggest.Unknown("function", name, Functions()))
	}
	isExtreme := name == "min" || name == "max"
	switch {
	case name == "at" && len(trees) != 2:
		return nil, c.fail(at, "at takes a value and an input position, as in at(onset, output)")
	case len(trees) == 0 || len(trees) > 1 && !isExtreme && name != "at":
		return nil, c.fail(at, "%s takes one value, and was given %d", name, len(trees))
	}
	arguments, err := c.arguments(at, trees)
	if err != nil {
		return nil, err
	}
	x := arguments[0]
	if op, ok := ofEachValue[name]; ok {
		return c.elementwise(op, x), nil
	}
	switch {
	case isExtreme && len(arguments) > 1:
		for _, y := range arguments[1:] {
			x = c.elementwise(map[string]operation{"min": lesser, "max": larger}[name], x, y)
		}
		return x, nil
	case name == "sum_others":
		return c.overOthers(total, matrixProduct, c.Widen(x, Pairs)), nil
	case name == "max_others":
		return c.overOthers(highest, highestProduct, c.Widen(x, Pairs)), nil
	case name == "at":
		return c.pick(at, c.Widen(x, Items), arguments[1])
	case name == "other" && x.Shape == Pairs:
		return c.apply(transpose, Pairs, x), nil
	case x.Shape == Pairs:
		return nil, c.fail(at, "%s takes a number for each item, but this has one for each pair of items; use sum_others or max_others", name)
	case name == "other":
		return c.apply(repeatRow, Pairs, c.Widen(x, Items)), nil
	case name == "argmax":
		return c.apply(argMax, Items, c.Widen(x, Items)), nil
	case name == "cumsum":
		return c.apply(runningTotal, Items, c.Widen(x, Items)), nil
	}
	return c.apply(map[string]operation{"sum": total, "min": lowest, "max": highest}[name], Single, c.Widen(x, Items)), nil
}

// overOthers spares the pairs of a product with other(x), for which there is an operation on a matrix and a vector.
func (c compiler) overOthers(plain, ofProduct operation, x *Node) *Node {
	for i := 0; i < 2 && x.operation == multiply; i++ {
		if factor := x.arguments[i]; factor.operation == repeatRow {
			return c.apply(ofProduct, Items, x.arguments[1-i], factor.arguments[0])
		}
	}
	return c.apply(plain, Items, x)
}

func (c compiler) pick(at ast.Node, x, position *Node) (*Node, error) {
	if x.Shape == Pairs && position.Shape != Single {
		return nil, c.fail(at, "of a value for each pair of items, at takes one position, such as output")
	}
	if x.Shape == Pairs {
		return c.apply(pickColumn, Items, x, position), nil
	}
	return c.apply(pick, position.Shape, x, position), nil
}
