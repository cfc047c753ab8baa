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
// If the mechanism is [Differentiable], every probability comes with its derivatives. Those
// of one probability lie side by side, one for each parameter.
type Predictor struct {
	// LeastWeight is the probability below which a posterior drops a state.
	LeastWeight float64

	states
	lists []List // for Start

	observed   []int
	posteriors []posterior // before each observed response, and after the last
	present    *posterior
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
	return func(before []int, next []float64) { p.Next(before, next, nil) }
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

// UseCoarseGrid integrates at about half as many points, which leaves each probability good to 1e-3 at worst.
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
	p.observed = p.observed[:0]
	if p.posteriors == nil {
		p.posteriors = []posterior{{hypotheses: []hypothesis{{weight: 1}}}}
	}
	p.presentNode(0)
}

// Next writes what a [lashley.Forecast] does, and any derivatives, response by response.
func (p *Predictor) Next(before []int, next, derivatives []float64) {
	p.follow(before)
	clear(next)
	clear(derivatives)
	for _, h := range p.present.hypotheses {
		n := &p.nodes[h.node]
		for i := n.transitions; i < n.transitionsEnd; i++ {
			t := &p.transitions[i]
			next[t.response] += float64(h.weight * t.probability)
			if p.along > 0 {
				p.addProduct(p.row(derivatives, t.response), p.present, h, t.probability, p.row(p.derivatives, i))
			}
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
	var total float64
	for _, h := range prior.hypotheses {
		transitions := p.transitionsFrom(h.node)
		for i := range transitions {
			if t := &transitions[i]; t.response == response {
				total += float64(h.weight * (t.probability + forced))
			}
		}
	}
	after.hypotheses, after.derivatives = after.hypotheses[:0], after.derivatives[:0]
	for _, h := range prior.hypotheses {
		for i := p.nodes[h.node].transitions; i < p.nodes[h.node].transitionsEnd; i++ {
			if p.transitions[i].response != response {
				continue
			}
			probability := p.transitions[i].probability + forced
			if weight := float64(h.weight * probability); weight > p.LeastWeight*total {
				sum := p.addHypothesis(after, p.destination(h.node, i), weight)
				p.addProduct(sum, prior, h, probability, p.row(p.derivatives, i))
			}
		}
		if total == 0 { // no unit stands for the response, so the position passes without a winner
			sum := p.addHypothesis(after, p.nodeAfter(h.node, Event{None, None, None}), h.weight)
			p.addProduct(sum, prior, h, 1, nil)
		}
	}
	p.normalise(after)
}

// addHypothesis adds to a node's weight, and returns that weight's derivatives.
func (p *Predictor) addHypothesis(to *posterior, node int32, weight float64) []float64 {
	for i := range to.hypotheses {
		if h := &to.hypotheses[i]; h.node == node {
			h.weight += weight
			return p.row(to.derivatives, h.derivatives)
		}
	}
	to.hypotheses = append(to.hypotheses, hypothesis{node, int32(len(to.hypotheses)), weight})
	var added []float64
	to.derivatives, added = extend(to.derivatives, p.along)
	return added
}

// normalise keeps the likeliest hypotheses, with weights that sum to 1.
func (p *Predictor) normalise(in *posterior) {
	if len(in.hypotheses) == 1 {
		in.hypotheses[0].weight = 1
		return
	}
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
