package equations

import (
	"math"
	"slices"

	"github.com/lashley/lashley"
	"github.com/lashley/lashley/model/choice"
	"github.com/lashley/lashley/model/equations/internal/program"
	"github.com/lashley/lashley/model/internal/buffer"
	"github.com/lashley/lashley/model/internal/odds"
	"github.com/lashley/lashley/param"
)

// A Mechanism runs a theory, as a [choice.Mechanism] that is [choice.Differentiable] and [choice.Contextual]. It is for one goroutine.
type Mechanism struct {
	// Values has the parameters, in the order of [Theory.Keys], and Items all that a list may hold. Set both before a recall begins.
	Values []float64
	Items  []lashley.Item
	// IsFit allows faster functions, whose last bits may differ between processors.
	IsFit bool
	// Softness turns the function argmax into a softmax, whose temperature is that share of the range
	// of its values. A likelihood then has slopes in the place of jumps. Set it before the first list.
	Softness float64

	theory *Theory
	along  []int
	bySize map[size]*stages
	*stages
	rule choice.Rule
	// ruleNoise is the rule's own field, and silent the activation of a unit that does not compete.
	ruleNoise *float64
	silent    float64

	list  listInputs
	units units
	// strongest has the position from which each unit took its latest activation.
	strongest []int
	responses int // so far
	// The second competition: the position from which each unit takes its input, the units
	// in it, their inputs and the derivatives of those, and the integrals for their probabilities.
	confusedAt, rivals            []int
	rivalInputs, ofInputs, p, ofP []float64
	grid                          odds.Grid
}

// NewMechanism returns one that differentiates along some of the parameters, given by their places in Keys.
func (t *Theory) NewMechanism(along []int) *Mechanism {
	m := &Mechanism{theory: t, along: along, bySize: map[size]*stages{}, units: units{areItems: t.unitsAreItems}}
	switch t.rule {
	case softmax:
		rule := new(choice.Softmax)
		m.rule, m.ruleNoise, m.silent = rule, &rule.Noise, math.Inf(-1)
	case argMax:
		rule := &choice.Filter{Kind: argMax}
		m.rule, m.ruleNoise = rule, &rule.Noise
	default:
		rule := new(param.Defaults[choice.Race]())
		m.rule, m.ruleNoise = rule, &rule.Noise
	}
	return m
}

// Design gives the mechanism with its rule of choice.
func (m *Mechanism) Design() choice.Design {
	d := choice.Design{Mechanism: m, Rule: m.rule, EarlierLists: m.earlierLists(), Exchangeable: true}
	if m.theory.confusion != nil {
		d.Mechanism = confusable{m}
	}
	return d
}

// earlierLists is how many it holds. It is 0 until Values has been set.
func (m *Mechanism) earlierLists() int {
	place := slices.Index(m.theory.Keys, earlierLists)
	if place < 0 || m.Values == nil {
		return 0
	}
	return int(m.Values[place])
}

// Takes reports whether a list meets what the theory requires.
func (m *Mechanism) Takes(shown lashley.Presentation, items []lashley.Item) bool {
	if m.theory.requires == nil {
		return true
	}
	m.Items = items
	m.show([]choice.List{choice.ListOf(shown)}, lashley.Request{})
	return m.meetsRequirement()
}

func (m *Mechanism) meetsRequirement() bool {
	return m.theory.requires == nil || !slices.Contains(m.Register(m.theory.requires).Value, 0)
}

// mostSizes bounds the memory that is kept for sizes of list that have been met.
const mostSizes = choice.MaxLength

func (m *Mechanism) show(lists []choice.List, r lashley.Request) {
	m.list.gather(lists)
	size := size{length: len(lists[0].Items), positions: len(m.list.items)}
	if m.bySize[size] == nil {
		if m.theory.pairWork*size.positions*size.positions > mostWork*choice.MaxLength*choice.MaxLength {
			panic(m.tooManyPairs(size.positions))
		}
		if len(m.bySize) == mostSizes {
			clear(m.bySize)
		}
		m.bySize[size] = m.theory.newStages(size, m.along)
	}
	m.stages = m.bySize[size]
	m.Machine.Softness = m.Softness
	if m.IsFit {
		m.Exp, m.Log = math.Exp, math.Log
	}
	for i, parameter := range m.parameters {
		parameter.Value[0] = m.Values[i]
	}
	m.list.write(&m.listRegisters, lists, m.Items)
	m.learn(lists, r)
}

// Begin shows the lists to the equations, and starts the recall of the latest.
func (m *Mechanism) Begin(lists []choice.List, r lashley.Request) []int {
	m.responses, m.stages = 0, nil
	if len(lists[0].Items) == 0 {
		return nil
	}
	lists = lists[:min(len(lists), 1+m.earlierLists())]
	m.show(lists, r)
	if !m.meetsRequirement() {
		panic(m.unmet(&lists[0]))
	}
	m.units.assign(m.list.items, m.Register(m.theory.competing))
	return m.units.items
}

// CuesPositions is true of equations that use the name cue.
func (m *Mechanism) CuesPositions() bool { return m.theory.inputs["cue"] != nil }

// hasEnded is true once the responses have reached the end of the list.
func (m *Mechanism) hasEnded() bool {
	return m.stages == nil || m.request.From+m.responses >= m.length
}

// Activate works out the activations and the noise.
func (m *Mechanism) Activate(context, activation []float64) {
	if m.hasEnded() {
		for unit := range activation {
			activation[unit] = m.silent
		}
		return
	}
	m.moveTo(m.responses + 1)
	m.Run(m.activate)
	m.followDamage(context)
	values := m.activation.Value
	m.strongest = m.units.strongest(values, m.strongest)
	for unit, position := range m.strongest {
		activation[unit] = values[position]
		if !program.IsFinite(values[position]) {
			panic(m.fault(m.theory.activation, position))
		}
	}
	*m.ruleNoise = m.noiseOf(m.theory.noise)
}

func (m *Mechanism) noiseOf(n *program.Node) float64 {
	noise := m.Register(n).Value[0]
	if !program.IsFinite(noise) || noise < 0 {
		panic(m.fault(n, 0))
	}
	return noise
}

// Advance runs the lines of after_response.
func (m *Mechanism) Advance(e choice.Event) {
	if !m.hasEnded() {
		m.moveTo(m.responses + 1)
		m.units.mark(m.winner, e.Winner)
		m.units.mark(m.chosen, e.Said)
		m.Run(m.afterResponse)
		m.recall.step()
	}
	m.responses++
}

// State lists the variables under state, with their derivatives.
func (m *Mechanism) State(state *choice.State) {
	state.Int(&m.responses)
	if m.stages == nil {
		return
	}
	for _, r := range m.recall.own {
		state.Floats(r.Memory())
	}
}

// Parameters counts those along which it differentiates.
func (m *Mechanism) Parameters() int { return len(m.along) }

// Derivatives writes those of the latest activations and of the log of their noise.
func (m *Mechanism) Derivatives(ofActivations, ofLogNoise []float64) {
	clear(ofActivations)
	clear(ofLogNoise)
	if m.hasEnded() {
		return
	}
	noise, along := m.noise, len(m.along)
	for k, derivatives := range m.activation.Derivatives {
		if derivatives != nil {
			for unit, position := range m.strongest {
				ofActivations[unit*along+k] = derivatives[position]
			}
		}
		if noise.Derivatives[k] != nil && noise.Value[0] > 0 {
			ofLogNoise[k] = noise.Derivatives[k][0] / noise.Value[0]
		}
	}
}

// EventDerivatives writes those of the probability that the second competition ended as it did.
func (m *Mechanism) EventDerivatives(e choice.Event, derivatives []float64) {
	clear(derivatives)
	if len(m.rivals) < 2 {
		return
	}
	along, noise := len(m.along), m.Register(m.theory.confusionNoise)
	size := len(m.rivals) * along
	m.ofInputs = buffer.Zeroed(m.ofInputs, size+odds.Spare)[:size]
	m.ofP = buffer.Resize(m.ofP, size+odds.Spare)[:size]
	for k, ofInputs := range m.Register(m.theory.confusion).Derivatives {
		for i, unit := range m.rivals {
			if ofInputs != nil {
				m.ofInputs[i*along+k] = ofInputs[m.confusedAt[unit]]
			}
			if noise.Derivatives[k] != nil && noise.Value[0] > 0 {
				m.ofInputs[i*along+k] -= float64(m.rivalInputs[i] * (noise.Derivatives[k][0] / noise.Value[0]))
			}
		}
	}
	if e.Said == m.rivals[0] { // which is the first way that a forecast tries
		m.p = buffer.Resize(m.p, len(m.rivals))
		m.grid.Gaussian(m.rivalInputs, noise.Value[0], m.p)
		m.grid.Differentiate(len(m.rivals), m.ofInputs, m.ofP)
	}
	copy(derivatives, m.ofP[slices.Index(m.rivals, e.Said)*along:])
}

// confusable is the mechanism of a theory that has a second competition.
type confusable struct{ *Mechanism }

// HasRandomStep is false of a list in which no two items are alike.
func (m confusable) HasRandomStep() bool { return m.list.hasSimilarItems }

// Resolve holds the second competition, in which an item like the winner may be said in its place.
func (m confusable) Resolve(e choice.Event, r *choice.Random) choice.Event {
	m.rivals, m.rivalInputs = m.rivals[:0], m.rivalInputs[:0]
	if e.Winner == choice.None || m.hasEnded() || !m.HasRandomStep() {
		return e
	}
	m.moveTo(m.responses + 1)
	m.units.mark(m.winner, e.Winner)
	m.Run(m.confuse)
	inputs := m.Register(m.theory.confusion).Value
	m.confusedAt = m.units.strongest(inputs, m.confusedAt)
	for unit, position := range m.confusedAt {
		if !program.IsFinite(inputs[position]) {
			panic(m.fault(m.theory.confusion, position))
		}
		if inputs[position] != 0 {
			m.rivals, m.rivalInputs = append(m.rivals, unit), append(m.rivalInputs, inputs[position])
		}
	}
	if len(m.rivals) > 0 {
		e.Said = m.rivals[r.Largest(m.rivalInputs, m.noiseOf(m.theory.confusionNoise))]
	}
	return e
}
