package equations

import (
	"slices"

	"github.com/lashley/lashley"
	"github.com/lashley/lashley/exact"
	"github.com/lashley/lashley/model/choice"
	"github.com/lashley/lashley/model/equations/internal/program"
)

// A size is the length of a list, and the number of positions in it and all the earlier lists that are held.
type size struct{ length, positions int }

// stages is a theory's program for lists of one size, divided so that nothing is worked out more often than it changes.
type stages struct {
	*program.Machine
	size
	// ofTiming works out what depends only on the parameters and on the timing of the list. It runs when those change.
	ofTiming      []program.Instruction
	timingSources sources
	// These run once for a list: before it is shown, for each item, and when it has been shown.
	beforeStudy, afterItem, afterStudy []program.Instruction
	// These run for each response.
	activate, confuse, afterResponse []program.Instruction
	study, recall                    variables
	// These run for a network that has a context: to read it, to follow damage to it, and to read its weights.
	toContext, fromContext, toWeights []program.Instruction
	context                           []*program.Register

	// atOutput works out all that depends on the output position but not on the state. The registers
	// in kept are what later stages need of it, and byOutput holds them for each position that has been met.
	atOutput      []program.Instruction
	kept          []*program.Register
	byOutput      [][]float64
	output        int // whose values the registers hold
	outputSources sources

	// listRegisters has those of the given names that describe the list, and parameters those of the theory's parameters.
	listRegisters listRegisters
	parameters    []*program.Register
	// The results that every theory has.
	activation, noise *program.Register
	// The inputs that describe a recall or change within a list, which are nil if unused.
	backward, input, shown, outputPosition, cue, winner, chosen *program.Register
	request                                                     lashley.Request
}

// sources is what some instructions read, and what that was when they last ran.
type sources struct {
	registers []*program.Register
	last      []float64 // nil if the results are out of date
}

// haveChanged compares them with the last call.
func (s *sources) haveChanged() bool {
	rest, isSame := s.last, s.last != nil
	for i := 0; i < len(s.registers) && isSame; i++ {
		memory := s.registers[i].Memory()
		isSame, rest = slices.Equal(memory, rest[:len(memory)]), rest[len(memory):]
	}
	if !isSame {
		s.last = appendMemory(s.last[:0], s.registers)
	}
	return !isSame
}

// variables holds the registers of a phase. If one's next value is another variable, those in spare let them all change at once.
type variables struct{ own, first, next, spare []*program.Register }

func (v *variables) start() {
	for i, r := range v.own {
		r.Assign(v.first[i])
	}
}

func (v *variables) step() {
	next := v.next
	if v.spare != nil {
		for i, r := range v.spare {
			r.Assign(v.next[i])
		}
		next = v.spare
	}
	for i, r := range v.own {
		r.Assign(next[i])
	}
}

func (t *Theory) newStages(size size, along []int) *stages {
	s := &stages{
		Machine: program.NewMachine(t.graph, size.positions, size.length, along), size: size,
		byOutput: make([][]float64, size.length+1),
	}
	within := func(causes program.Set) func(*program.Node) bool {
		return func(n *program.Node) bool { return n.Causes&^(causes|byItems) == 0 }
	}
	// link returns the instructions for some results, and adds what they take as known to a list.
	link := func(results []*program.Node, isKnown func(*program.Node) bool, known *[]*program.Node) []program.Instruction {
		steps, needed := t.graph.Needed(results, isKnown)
		*known = append(*known, needed...)
		return s.Link(steps)
	}
	var ofOutput, sources, ofStudy, ofList, ofTiming, given []*program.Node
	// The noise is worked out for each response, so that people who differ only in their noise share all the rest.
	s.activate = link([]*program.Node{t.activation}, within(byMemory|byOutput), &ofOutput)
	s.activate = append(s.activate, link([]*program.Node{t.noise}, within(byMemory), &ofStudy)...)
	s.confuse = link([]*program.Node{t.confusion, t.confusionNoise}, within(byMemory|byOutput), &ofOutput)
	s.afterResponse = link(t.recall.next, within(byMemory|byOutput), &ofOutput)
	s.toContext = link(t.context.activities, within(byMemory|byOutput), &ofOutput)
	s.atOutput = link(ofOutput, within(byMemory), &sources)
	s.afterStudy = link(slices.Concat(ofStudy, sources, t.recall.first, []*program.Node{t.competing, t.requires}), within(0), &ofList)
	s.afterItem = link(t.study.next, within(0), &ofList)
	s.beforeStudy = link(slices.Concat(ofList, t.study.first), func(n *program.Node) bool { return n.Causes == 0 }, &ofTiming)
	ofTiming = slices.DeleteFunc(ofTiming, (*program.Node).IsLeaf)
	s.ofTiming = link(ofTiming, func(*program.Node) bool { return false }, &given)
	s.timingSources.registers = s.registers(given)
	s.context = s.registers(t.context.activities)
	if s.context != nil {
		isKnown := func(n *program.Node) bool { return within(byMemory)(n) || slices.Contains(t.context.activities, n) }
		s.fromContext = link([]*program.Node{t.activation}, isKnown, new([]*program.Node))
		s.toWeights = link(t.context.weights, func(*program.Node) bool { return false }, new([]*program.Node))
	}

	keptSteps, _ := t.graph.Needed(ofOutput, within(byMemory))
	var kept []*program.Node
	for _, n := range keptSteps {
		if slices.Contains(ofOutput, n) {
			kept = append(kept, n)
		}
	}
	_, read := t.graph.Needed(kept, within(byMemory))
	s.kept, s.outputSources.registers = s.registers(kept), s.registers(slices.DeleteFunc(read, func(n *program.Node) bool { return n.Causes&byOutput != 0 }))
	s.study, s.recall = s.variablesOf(t.study), s.variablesOf(t.recall)
	s.activation, s.noise = s.Register(t.activation), s.Register(t.noise)
	for _, key := range t.Keys {
		s.parameters = append(s.parameters, s.Register(t.nodes[key]))
	}
	named := func(name string) *program.Register { return s.Register(t.inputs[name]) }
	s.listRegisters = newListRegisters(named)
	s.backward, s.input, s.shown = named("backward"), named("input"), named("shown")
	s.outputPosition, s.cue, s.winner, s.chosen = named("output"), named("cue"), named("winner"), named("chosen")
	return s
}

func (s *stages) registers(nodes []*program.Node) (registers []*program.Register) {
	for _, n := range nodes {
		registers = append(registers, s.Register(n))
	}
	return registers
}

func (s *stages) variablesOf(p phase) variables {
	v := variables{own: s.registers(p.variables), first: s.registers(p.first), next: s.registers(p.next)}
	isExchanged := false
	for i, next := range p.next {
		isExchanged = isExchanged || next != p.variables[i] && slices.Contains(p.variables, next)
	}
	for i := 0; i < len(p.variables) && isExchanged; i++ {
		v.spare = append(v.spare, s.NewRegister(p.variables[i]))
	}
	return v
}

// learn shows some lists whose inputs have been written, the oldest first, and makes ready for a recall of the latest.
func (s *stages) learn(lists []choice.List, r lashley.Request) {
	if r.Backward != s.request.Backward || r.From != s.request.From {
		s.outputSources.last = nil // each output position has another cue
	}
	s.request = r
	setNumber(s.backward, exact.OneIf(r.Backward))
	if s.timingSources.haveChanged() {
		s.Run(s.ofTiming)
	}
	s.Run(s.beforeStudy)
	s.study.start()
	start := s.positions
	for age := len(lists) - 1; age >= 0 && s.study.own != nil; age-- {
		start -= len(lists[age].Items)
		for position := range lists[age].Items {
			setNumber(s.input, float64(position+1))
			setOnly(s.shown, start+position)
			s.Run(s.afterItem)
			s.study.step()
		}
	}
	s.Run(s.afterStudy)
	s.recall.start()

	if s.outputSources.haveChanged() {
		for i := range s.byOutput {
			s.byOutput[i] = s.byOutput[i][:0]
		}
	}
	s.output = 0
}

// moveTo brings the registers to an output position, counted from 1.
func (s *stages) moveTo(output int) {
	if output == s.output {
		return
	}
	s.output = output
	setNumber(s.outputPosition, float64(output))
	setNumber(s.cue, float64(1+s.request.Due(output-1, s.length)))
	held := s.byOutput[output]
	if len(held) == 0 {
		s.Run(s.atOutput)
		s.byOutput[output] = appendMemory(held, s.kept)
		return
	}
	for _, r := range s.kept {
		held = held[copy(r.Memory(), held):]
	}
}

func appendMemory(to []float64, registers []*program.Register) []float64 {
	for _, r := range registers {
		to = append(to, r.Memory()...)
	}
	return to
}

// setNumber does nothing to an input that the theory does not use.
func setNumber(r *program.Register, x float64) {
	if r != nil {
		r.Value[0] = x
	}
}

// setOnly is like setNumber. It gives one position 1 and the others 0.
func setOnly(r *program.Register, position int) {
	if r == nil {
		return
	}
	clear(r.Value)
	r.Value[position] = 1
}
