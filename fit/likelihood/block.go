package likelihood

import (
	"math"
	"slices"
)

// A Block is trials that share all their parameters. An event is one
// response after one beginning of one list, however many trials have it.
type Block struct {
	// Key is what its trials were grouped by.
	Key int
	// Trials is in the study's order.
	Trials []int

	trees []prefixTree
	// nodes has those of one tree after another. Each comes after the node that it continues.
	nodes  []node
	events []event
	counts []float64 // of each event
	// paths has the events of one trial after another.
	paths []int32
	// last is what was worked out for the last values of the parameters.
	last struct {
		values        []float64
		shortcuts     shortcuts
		ofModel       forecasts
		probabilities []float64 // of each event
		loglik        float64
	}
}

// A prefixTree holds the recalls of one list, with each beginning once. Most people
// make the same few responses, and that is what makes a fit fast.
type prefixTree struct {
	*List
	// Its nodes are those from first up to end.
	first, end int
}

// A node is a beginning, as the model is told it, with the events that came next.
type node struct {
	before    []int
	situation situation
	// firstEvent leads to the others by their next.
	firstEvent int32
}

type event struct {
	response int
	// intruder is as in [Recall].
	intruder int
	// isLate says that the response is an item that was skipped earlier.
	isLate bool
	// next is another event of the same node, or absent.
	next int32
	// seconds is the latency, or NaN if that is not known or not fitted.
	seconds float64
}

// A blockBuilder takes a block's recalls in the study's order.
type blockBuilder struct {
	*Block
	lastResponses []int // of the recall before
	path          []int // and its nodes
	progress      progress
	stimuli       map[nBackKey]int // the node of each
}

func (b *blockBuilder) add(l *List, r *Recall, trial int, weight float64, latencies []float64) {
	shared := 0 // nodes of the last recall that this one passes through
	isNew := b.enterTree(l)
	if !isNew {
		shared = 1
		for shared < l.Length() && r.Responses[shared-1] == b.lastResponses[shared-1] {
			shared++
		}
	}
	b.lastResponses, b.path = r.Responses, b.path[:shared]
	b.Trials = append(b.Trials, trial)
	b.progress.start(l)
	for position, response := range r.Responses {
		if position >= shared {
			b.path = append(b.path, b.addNode(r.history[:position:position], b.progress.situation))
		}
		e := event{response: response, isLate: slices.Contains(b.progress.waiting, response), seconds: secondsAt(latencies, position)}
		if r.intruders != nil {
			e.intruder = r.intruders[position]
		}
		index := b.enter(&b.nodes[b.path[position]], e)
		b.counts[index] += weight
		b.paths = append(b.paths, index)
		b.progress.advance(response)
	}
}

// enterTree adds a tree for a list unless the last is that list's, and reports whether it did.
func (b *blockBuilder) enterTree(l *List) (isNew bool) {
	isNew = len(b.trees) == 0 || b.trees[len(b.trees)-1].List != l
	if isNew {
		b.trees = append(b.trees, prefixTree{List: l, first: len(b.nodes), end: len(b.nodes)})
	}
	return isNew
}

// addNode adds one to the last tree, and returns its index.
func (b *blockBuilder) addNode(before []int, s situation) int {
	b.nodes = append(b.nodes, node{before: before, situation: s, firstEvent: absent})
	b.trees[len(b.trees)-1].end++
	return len(b.nodes) - 1
}

// enter returns the index of an event, which it adds unless the node has the like. One with a latency is like no other.
func (b *blockBuilder) enter(n *node, e event) int32 {
	for i := n.firstEvent; i != absent && math.IsNaN(e.seconds); i = b.events[i].next {
		if other := &b.events[i]; other.response == e.response && math.IsNaN(other.seconds) {
			return i
		}
	}
	e.next, n.firstEvent = n.firstEvent, int32(len(b.events))
	b.events, b.counts = append(b.events, e), append(b.counts, 0)
	return n.firstEvent
}

// Group sorts some trials, which are in the study's order, into blocks by a key.
// It takes each once or, given weights, so many times.
func (m *Model) Group(s *Study, trials []int, weights map[int]float64, keyOf func(trial int) int) (blocks []*Block) {
	builders := map[int]*blockBuilder{}
	for _, trial := range trials {
		weight := 1.0
		if weights != nil {
			weight = weights[trial]
		}
		if weight == 0 {
			continue
		}
		key := keyOf(trial)
		if builders[key] == nil {
			builders[key] = &blockBuilder{Block: &Block{Key: key}, stimuli: map[nBackKey]int{}}
			blocks = append(blocks, builders[key].Block)
		}
		var latencies []float64
		if m.IsTimed {
			latencies = s.Trials[trial].Latencies
		}
		r := &s.Recalls[trial]
		if s.NBack {
			builders[key].addStream(s.Lists[r.List], r, trial, weight)
		} else {
			builders[key].add(s.Lists[r.List], r, trial, weight, latencies)
		}
	}
	return blocks
}

// has reports whether any of the block's trials has a response.
func (b *Block) has(response int) bool {
	return slices.ContainsFunc(b.events, func(e event) bool { return e.response == response })
}
