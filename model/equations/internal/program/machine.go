package program

import (
	"math"
	"slices"

	"github.com/lashley/lashley/exact"
	"github.com/lashley/lashley/internal/num/simd"
)

// A Register holds a node's value, and its derivative along each parameter.
type Register struct {
	Value []float64
	// Derivatives has nil for a parameter on which the value does not depend.
	Derivatives [][]float64

	along  []int     // where Derivatives is not nil
	memory []float64 // the value, and then the derivatives, each with its padding
}

// Memory returns all of the register's numbers.
func (r *Register) Memory() []float64 { return r.memory }

// derivative is nil of a register that is nil, too.
func (r *Register) derivative(k int) []float64 {
	if r == nil {
		return nil
	}
	return r.Derivatives[k]
}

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
	rows      [Pairs + 1]rows
	picked    []int // the places that an operation picked
	kernels   kernels
}

// NewMachine returns one for so many positions, of which the function at reads only the first, up to reach.
// It differentiates along some of the parameters, in that order.
func NewMachine(g *Graph, length, reach int, along []int) *Machine {
	widest := Items
	for _, n := range g.Nodes {
		widest = max(widest, n.Shape)
	}
	path, _ := simd.Choose() // building the network has reported any error
	return &Machine{
		Exp: exact.Exp, Log: exact.Log, length: length, reach: reach, along: along, registers: make([]*Register, len(g.Nodes)),
		picked: make([]int, widest.size(length)), kernels: simd.KernelsOf(path, vectorKernels, kernels{combine}),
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
	rows, memory := newRows(1+len(r.along), n.Shape.size(m.length))
	r.Value, r.memory = rows[0], memory
	for i, k := range r.along {
		r.Derivatives[k] = rows[i+1]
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

// An Instruction is an operation on a machine's registers, and the combinations that come before the next.
type Instruction struct {
	operation    operation
	out, a, b, c *Register
	rows         *rows // of the shape of out
	combinations []*combination
}

// Link turns operations into instructions.
func (m *Machine) Link(steps []*Node) (instructions []Instruction) {
	for _, n := range steps {
		in := Instruction{
			operation: n.operation, out: m.Register(n), rows: m.rowsOf(n.Shape),
			a: m.Register(n.arguments[0]), b: m.Register(n.arguments[1]), c: m.Register(n.arguments[2]),
		}
		combinations, isWhole := combinationsOf(&in)
		if !isWhole {
			instructions = append(instructions, in)
		} else if instructions == nil {
			instructions = []Instruction{{operation: input}}
		}
		last := &instructions[len(instructions)-1]
		for i := range combinations {
			last.combinations = append(last.combinations, &combinations[i])
		}
	}
	return instructions
}

// Run carries out some instructions.
func (m *Machine) Run(instructions []Instruction) {
	for i := range instructions {
		in := &instructions[i]
		m.execute(in)
		if in.combinations != nil {
			m.kernels.combine(in.combinations)
		}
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
