package choice

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/lashley/lashley"
	"github.com/lashley/lashley/model/internal/buffer"
)

// A Predictor gives the exact probability of each response, after some earlier ones.
//
// It runs the forward algorithm of a hidden Markov model, whose states it works out as they
// are reached. The responses do not always reveal the state: either occurrence of an item may
// have won, a winner may have been omitted, and a random step may have gone either way. So it
// carries a posterior distribution over states from response to response.
//
// If the mechanism is [Differentiable], so are the probabilities.
type Predictor struct {
	// LeastWeight is the probability below which a posterior drops a state.
	LeastWeight float64

	states
	lists []List // for Start

	observed   []int
	posteriors []posterior // before each observed response, and after the last
	present    *posterior
	steps      []step
}

// A step leads from a hypothesis to one of the next posterior.
type step struct {
	from           hypothesis
	transition, to int32
	probability    float64
}

// A posterior is a distribution over nodes. The derivatives are 0 if it has only one.
type posterior struct {
	hypotheses  []hypothesis
	derivatives []float64
}

// A hypothesis is a node, with its posterior probability and the place of that probability's derivatives.
type hypothesis struct {
	node, derivatives int32
	weight            float64
}

const (
	// forced is added to the probability of each transition that gives the observed response.
	// It matters only after a response that the process could not have given.
	forced = 1e-9
	// A posterior drops the nodes below leastWeight, and all but the likeliest mostHypotheses.
	leastWeight    = 1e-7
	mostHypotheses = 256
	// mostNodes bounds memory: past it, nodes are worked out afresh.
	mostNodes = 1 << 16
)

// Predictor follows the undamaged network's answers to a request. It returns nil if the process is not
// [Stateful], if there are choices, or if the rule has no closed form: that is, for the recurrent filter, and for its softmax with interference.
// If timed, it also keeps what [Predictor.Ways] needs.
func (e *Engine) Predictor(r lashley.Request, timed bool) *Predictor {
	if e.stateful == nil || !e.isSolved || r.Choices != nil {
		return nil
	}
	p := &Predictor{LeastWeight: leastWeight, states: states{Engine: e, isTimed: timed, byHash: map[uint64]int32{}}}
	e.begin(r)
	p.restart()
	return p
}

// Forecast is [Engine.Predictor], for the probabilities alone.
func (e *Engine) Forecast(r lashley.Request) lashley.Forecast {
	p := e.Predictor(r, false)
	if p == nil {
		return nil
	}
	return p.Next
}

// NewPredictor follows a mechanism through one list after another, with no network around it. Call [Predictor.Start] for each.
func NewPredictor(d Design, timed bool) *Predictor {
	e := &Engine{process: bare{d.Mechanism}, advancer: d.Mechanism, stateful: d.Mechanism, rule: d.Rule, traits: d.Rule.traits()}
	e.stochastic, _ = d.Mechanism.(Stochastic)
	p := &Predictor{LeastWeight: leastWeight, states: states{Engine: e, isTimed: timed, byHash: map[uint64]int32{}}}
	if differentiable, ok := d.Mechanism.(Differentiable); ok && differentiable.Parameters() > 0 {
		p.differentiable, p.along = differentiable, differentiable.Parameters()
	}
	return p
}

// UseCoarseGrid integrates at about two thirds as many points, which leaves each probability good to 1e-3 at worst.
func (p *Predictor) UseCoarseGrid() { p.grid.IsCoarse = true }

// bare is a mechanism without a context or a store, as a [Process]. Its predictor begins the recalls.
type bare struct{ Mechanism }

func (bare) Begin(lashley.Request) []int { return nil }

func (b bare) Activate(activation []float64, _ *rand.Rand) { b.Mechanism.Activate(nil, activation) }

// Start begins on a list, whose items are out of a vocabulary of so many. It is for a predictor from [NewPredictor].
// Any earlier lists are given in the order in which they were shown.
func (p *Predictor) Start(shown lashley.Presentation, r lashley.Request, vocabulary int, earlier ...lashley.Presentation) {
	p.lists = append(p.lists[:0], ListOf(shown))
	for _, list := range slices.Backward(earlier) {
		p.lists = append(p.lists, ListOf(list))
	}
	p.items, p.vocabulary = p.process.(bare).Mechanism.Begin(p.lists, r), vocabulary
	p.plan, p.eligible = buffer.Resize(p.plan, len(p.items)), len(p.items)
	p.restart()
}

// restart forgets all nodes, and takes the present state of the process for the first.
func (p *Predictor) restart() {
	p.forget()
	p.hasRandomStep = p.stochastic != nil
	if occasional, ok := p.stochastic.(Occasional); ok {
		p.hasRandomStep = occasional.HasRandomStep()
	}
	p.observed = p.observed[:0]
	if p.posteriors == nil {
		p.posteriors = []posterior{{hypotheses: []hypothesis{{weight: 1}}}}
	}
	p.presentNode(0)
}

// Next writes what a [lashley.Forecast] does.
func (p *Predictor) Next(before []int, next []float64) {
	p.follow(before)
	clear(next)
	for _, h := range p.present.hypotheses {
		transitions := p.transitionsFrom(h.node)
		for i := range transitions {
			next[transitions[i].response] += float64(h.weight * transitions[i].probability)
		}
	}
}

// Differentiate writes the derivatives of a weighted sum of the probabilities that Next last gave.
func (p *Predictor) Differentiate(weights, derivatives []float64) {
	clear(derivatives)
	for _, h := range p.present.hypotheses {
		var sum float64
		transitions := p.transitionsFrom(h.node)
		for i := range transitions {
			t := &transitions[i]
			if weight := weights[t.response]; weight != 0 {
				sum += float64(weight * t.probability)
				addScaled(derivatives, weight*h.weight, p.row(p.derivatives, t.derivatives))
			}
		}
		if len(p.present.hypotheses) > 1 {
			addScaled(derivatives, sum, p.row(p.present.derivatives, h.derivatives))
		}
	}
}

// addProduct adds the derivatives of a hypothesis's weight times a probability.
func (p *Predictor) addProduct(sum []float64, in *posterior, h hypothesis, probability float64, derivatives []float64) {
	addScaled(sum, h.weight, derivatives)
	if len(in.hypotheses) > 1 {
		addScaled(sum, probability, p.row(in.derivatives, h.derivatives))
	}
}

func addScaled(sum []float64, factor float64, values []float64) {
	sum = sum[:len(values)]
	for i, x := range values {
		sum[i] += float64(factor * x)
	}
}

// follow brings the posterior to the end of some responses.
func (p *Predictor) follow(before []int) {
	if len(p.nodes) > mostNodes {
		p.restore(0)
		p.restart()
	}
	shared := 0
	for shared < min(len(before), len(p.observed)) && before[shared] == p.observed[shared] {
		shared++
	}
	for position := shared; position < len(before); position++ {
		p.observed = append(p.observed[:position], before[position])
		if len(p.posteriors) == position+1 {
			p.posteriors = append(p.posteriors, posterior{})
		}
		p.observe(&p.posteriors[position], before[position], &p.posteriors[position+1])
	}
	p.present = &p.posteriors[len(before)]
}

// observe works out the posterior after a response, by Bayes' rule.
func (p *Predictor) observe(prior *posterior, item int, after *posterior) {
	response := int32(item)
	if item == lashley.Omission {
		response = int32(p.vocabulary)
	}
	total := p.findSteps(prior, response)
	after.hypotheses = after.hypotheses[:0]
	taken := p.steps[:0]
	for _, s := range p.steps {
		weight := float64(s.from.weight * s.probability)
		switch {
		case s.transition == None:
			s.to = after.add(p.nodeAfter(s.from.node, Event{None, None, None}), weight)
		case weight > p.LeastWeight*total:
			s.to = after.add(p.destination(s.from.node, s.transition), weight)
		default:
			continue
		}
		taken = append(taken, s)
	}
	if len(after.hypotheses) == 1 {
		after.hypotheses[0].weight = 1
		return
	}
	after.derivatives = buffer.Zeroed(after.derivatives, len(after.hypotheses)*p.along)
	for _, s := range taken {
		var derivatives []float64
		if s.transition != None {
			derivatives = p.row(p.derivatives, p.transitions[s.transition].derivatives)
		}
		p.addProduct(p.row(after.derivatives, s.to), prior, s.from, s.probability, derivatives)
	}
	p.normalise(after)
}

// findSteps lists those that give a response, and returns its probability.
func (p *Predictor) findSteps(prior *posterior, response int32) (total float64) {
	p.steps = p.steps[:0]
	for _, h := range prior.hypotheses {
		first, transitions := p.nodes[h.node].transitions, p.transitionsFrom(h.node)
		for i := range transitions {
			if t := &transitions[i]; t.response == response {
				p.steps = append(p.steps, step{from: h, transition: first + int32(i), probability: t.probability + forced})
				total += float64(h.weight * (t.probability + forced))
			}
		}
	}
	if len(p.steps) > 0 {
		return total
	}
	for _, h := range prior.hypotheses { // no unit stands for the response, so the position passes without a winner
		p.steps = append(p.steps, step{from: h, transition: None, probability: 1})
	}
	return 0
}

// add adds to a node's weight, and returns the row of that weight's derivatives.
func (in *posterior) add(node int32, weight float64) int32 {
	for i := range in.hypotheses {
		if h := &in.hypotheses[i]; h.node == node {
			h.weight += weight
			return h.derivatives
		}
	}
	row := int32(len(in.hypotheses))
	in.hypotheses = append(in.hypotheses, hypothesis{node, row, weight})
	return row
}

// normalise keeps the likeliest hypotheses, with weights that sum to 1.
func (p *Predictor) normalise(in *posterior) {
	if len(in.hypotheses) > mostHypotheses {
		slices.SortStableFunc(in.hypotheses, func(a, b hypothesis) int { return cmp.Compare(b.weight, a.weight) })
		in.hypotheses = in.hypotheses[:mostHypotheses]
	}
	var total float64
	p.scratch = buffer.Zeroed(p.scratch, p.along)
	for _, h := range in.hypotheses {
		total += h.weight
		addScaled(p.scratch, 1, p.row(in.derivatives, h.derivatives))
	}
	for i := range in.hypotheses {
		h := &in.hypotheses[i]
		h.weight /= total
		derivatives := p.row(in.derivatives, h.derivatives)
		for k, ofTotal := range p.scratch {
			derivatives[k] = (derivatives[k] - float64(h.weight*ofTotal)) / total
		}
	}
}
