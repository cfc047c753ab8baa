package program

import (
	"math"
	"slices"

	"github.com/lashley/lashley/exact"
)

// A Register holds a node's value, and its derivative along each parameter.
type Register struct {
	Value []float64
	// Derivatives has nil for a parameter on which the value does not depend.
	Derivatives [][]float64

	along  []int     // where Derivatives is not nil
	memory []float64 // the value, and then the derivatives
}

// Memory returns all of the register's numbers.
func (r *Register) Memory() []float64 { return r.memory }

// Assign copies another register of the same shape, which depends on no further parameters.
func (r *Register) Assign(from *Register) {
	if len(r.along) == len(from.along) {
		copy(r.memory, from.memory)
		return
	}
	clear(r.memory)
	copy(r.Value, from.Value)
	for _, k := range from.along {
		copy(r.Derivatives[k], from.Derivatives[k])
	}
}

// A Machine has the registers of a graph, for lists of one length. It is for one goroutine.
type Machine struct {
	// Exp and Log are those of package exact, unless the last bits may differ between processors.
	Exp, Log func(float64) float64
	// Softness is 0, unless argmax is to be shared among the values that are within about that part of their range from the highest.
	Softness float64

	length    int
	reach     int // the positions that the function at can read
	along     []int
	registers []*Register
	// The partial derivatives of an operation with respect to its arguments, and the places that it picked.
	left, right []float64
	picked      []int
}

// NewMachine returns one for so many positions, of which the function at reads only the first, up to reach.
// It differentiates along some of the parameters, in that order.
func NewMachine(g *Graph, length, reach int, along []int) *Machine {
	widest := Items
	for _, n := range g.Nodes {
		widest = max(widest, n.Shape)
	}
	size := widest.size(length)
	return &Machine{
		Exp: exact.Exp, Log: exact.Log, length: length, reach: reach, along: along, registers: make([]*Register, len(g.Nodes)),
		left: make([]float64, size), right: make([]float64, size), picked: make([]int, size),
	}
}

// NewRegister returns one that could hold a node's value.
func (m *Machine) NewRegister(n *Node) *Register {
	r := &Register{Derivatives: make([][]float64, len(m.along))}
	for k, parameter := range m.along {
		if n.Parameters.Has(parameter) {
			r.along = append(r.along, k)
		}
	}
	size := n.Shape.size(m.length)
	r.memory = make([]float64, size*(1+len(r.along)))
	r.Value = r.memory[:size]
	for i, k := range r.along {
		r.Derivatives[k] = r.memory[size*(i+1):][:size]
	}
	return r
}

// Register returns a node's own, or nil for no node.
func (m *Machine) Register(n *Node) *Register {
	if n == nil {
		return nil
	}
	if m.registers[n.index] == nil {
		r := m.NewRegister(n)
		r.Value[0] = n.number
		if k := slices.Index(m.along, n.parameter); n.operation == parameter && k >= 0 {
			r.Derivatives[k][0] = 1
		}
		m.registers[n.index] = r
	}
	return m.registers[n.index]
}

// An Instruction is an operation on a machine's registers.
type Instruction struct {
	operation    operation
	out, a, b, c *Register
}

// Link turns operations into instructions.
func (m *Machine) Link(steps []*Node) []Instruction {
	instructions := make([]Instruction, len(steps))
	for i, n := range steps {
		instructions[i] = Instruction{n.operation, m.Register(n), m.Register(n.arguments[0]), m.Register(n.arguments[1]), m.Register(n.arguments[2])}
	}
	return instructions
}

// Run carries out some instructions.
func (m *Machine) Run(instructions []Instruction) {
	for i := range instructions {
		m.execute(&instructions[i])
	}
}

// FirstFault returns the earliest operation that a value rests on, and that gave NaN or an infinity, and the place of that number in it.
func (m *Machine) FirstFault(n *Node, place int) (*Node, int) {
	arguments := n.arguments[:]
	if n.operation == choose { // only the branch that was taken counts
		arguments = n.arguments[2:]
		if m.Register(n.arguments[0]).Value[place] != 0 {
			arguments = n.arguments[1:2]
		}
	}
	for _, argument := range arguments {
		if argument == nil {
			continue
		}
		values := m.Register(argument).Value
		if argument.Shape == n.Shape && !IsFinite(values[place]) {
			return m.FirstFault(argument, place)
		}
		if other := slices.IndexFunc(values, func(x float64) bool { return !IsFinite(x) }); other >= 0 && argument.Shape != n.Shape {
			return m.FirstFault(argument, other)
		}
	}
	return n, place
}

// IsFinite is false of NaN and the infinities.
func IsFinite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

// Describe names a node's operation, as a user wrote it.
func (n *Node) Describe() string {
	names := map[operation]string{divide: "the division", power: "the power", exponential: "exp", logarithm: "log", root: "sqrt", multiply: "the product"}
	if name, ok := names[n.operation]; ok {
		return name
	}
	return "the value"
}
