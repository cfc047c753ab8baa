package equations

import (
	"slices"

	"github.com/lashley/lashley"
	"github.com/lashley/lashley/exact"
	"github.com/lashley/lashley/model/choice"
	"github.com/lashley/lashley/model/equations/internal/program"
)

// listInputs tells the equations about a list, and about any earlier ones, whose positions follow its own.
type listInputs struct {
	// items has the item at each of those positions, and lengths the length of each list.
	items, lengths []int
	// hasSimilarItems says that two different items share a feature. It is known only to a theory that uses similarity.
	hasSimilarItems bool
	places          []choice.Place
	// different has the list's different items in the order of their first showing, and numbers each position's place among them.
	different, numbers []int
	// similarities has that of each of compared to all before it. The lists of a fit mostly have the same items, and so keep them.
	compared     []lashley.Item
	similarities []float64
}

// listRegisters has those of the given names that describe the lists. They are nil if unused.
type listRegisters struct {
	length, recallOnset, grouped, heard                       *program.Register
	listsAgo, listLength, position, onset, duration, interval *program.Register
	group, place, groupSize                                   *program.Register
	first, same, similarity                                   *program.Register
}

func newListRegisters(named func(string) *program.Register) listRegisters {
	return listRegisters{
		length: named("length"), recallOnset: named("recall_onset"), grouped: named("grouped"), heard: named("heard"),
		listsAgo: named("lists_ago"), listLength: named("list_length"), position: named("position"),
		onset: named("onset"), duration: named("duration"), interval: named("interval"),
		group: named("group"), place: named("place"), groupSize: named("group_size"),
		first: named("first"), same: named("same"), similarity: named("similarity"),
	}
}

func (in *listInputs) gather(lists []choice.List) {
	in.items, in.lengths = in.items[:0], in.lengths[:0]
	for _, l := range lists {
		in.items = append(in.items, l.Items...)
		in.lengths = append(in.lengths, len(l.Items))
	}
}

// write fills the registers of the given names that a theory uses, for the lists last gathered.
func (in *listInputs) write(r *listRegisters, lists []choice.List, items []lashley.Item) {
	start := 0
	for age := range lists {
		in.writeList(r, &lists[age], age, start, items)
		start += len(lists[age].Items)
	}
	count := len(in.items)
	fill(r.first, 0, count, func(i int) float64 { return exact.OneIf(slices.Index(in.items, in.items[i]) == i) })
	in.writeSame(r.same)
	in.writeSimilarity(r.similarity, items)
}

// writeList writes one list, which was shown so many lists ago, from some position on.
func (in *listInputs) writeList(r *listRegisters, l *choice.List, age, start int, items []lashley.Item) {
	var isGrouped bool
	in.places, isGrouped = l.Places(in.places)
	length, ended, group := len(l.Items), l.Ended(), 0.0
	if age == 0 {
		setNumber(r.length, float64(length))
		setNumber(r.recallOnset, ended)
		setNumber(r.grouped, exact.OneIf(isGrouped))
		setNumber(r.heard, exact.OneIf(l.Heard))
	}
	each := func(r *program.Register, value func(i int) float64) { fill(r, start, length, value) }
	each(r.listsAgo, func(int) float64 { return float64(age) })
	each(r.listLength, func(int) float64 { return float64(length) })
	each(r.position, func(i int) float64 { return float64(i + 1) })
	each(r.onset, func(i int) float64 { return l.Onsets[i] })
	each(r.duration, func(i int) float64 { return items[l.Items[i]].Duration })
	each(r.interval, func(i int) float64 {
		if i+1 < length {
			return l.Onsets[i+1] - l.Onsets[i]
		}
		return ended - l.Onsets[i]
	})
	each(r.group, func(i int) float64 {
		group += exact.OneIf(in.places[i].FromStart == 0)
		return group
	})
	each(r.place, func(i int) float64 { return float64(in.places[i].FromStart + 1) })
	each(r.groupSize, func(i int) float64 { return float64(in.places[i].FromStart + in.places[i].FromEnd + 1) })
}

func (in *listInputs) writeSame(r *program.Register) {
	if r == nil {
		return
	}
	for i, item := range in.items {
		row := r.Value[i*len(in.items):][:len(in.items)]
		for j, other := range in.items {
			row[j] = exact.OneIf(item == other)
		}
	}
}

func (in *listInputs) writeSimilarity(r *program.Register, items []lashley.Item) {
	in.hasSimilarItems = false
	if r == nil {
		return
	}
	in.compare(items)
	count := len(in.items)
	for i, a := range in.numbers {
		for j, b := range in.numbers[:i+1] {
			similarity := in.similarities[triangle(max(a, b))+min(a, b)]
			r.Value[i*count+j], r.Value[j*count+i] = similarity, similarity
			in.hasSimilarItems = in.hasSimilarItems || similarity > 0 && a != b
		}
	}
}

// compare numbers the different items, and works out those of their similarities that the last list did not have.
func (in *listInputs) compare(items []lashley.Item) {
	in.different, in.numbers = in.different[:0], in.numbers[:0]
	for _, item := range in.items {
		number := slices.Index(in.different, item)
		if number < 0 {
			number, in.different = len(in.different), append(in.different, item)
		}
		in.numbers = append(in.numbers, number)
	}
	for number, item := range in.different {
		if number < len(in.compared) && slices.Equal(in.compared[number].Features, items[item].Features) {
			continue
		}
		in.compared, in.similarities = in.compared[:number], in.similarities[:triangle(number)]
		for _, other := range in.compared {
			in.similarities = append(in.similarities, other.Similarity(items[item]))
		}
		in.compared, in.similarities = append(in.compared, items[item]), append(in.similarities, 1)
	}
}

// triangle counts the numbers in so many rows, each of which is one longer than the last.
func triangle(rows int) int { return rows * (rows + 1) / 2 }

// fill writes so many numbers of a register, from some place on. It does nothing to an input that the theory does not use.
func fill(r *program.Register, start, count int, value func(i int) float64) {
	if r == nil {
		return
	}
	for i := range count {
		r.Value[start+i] = value(i)
	}
}
