package asm

import "slices"

type class int

const (
	vectorClass class = iota
	integerClass
)

// An allocator gives values their registers. A kernel is described twice: the
// first pass finds when each value is live, and the second writes the text.
type allocator struct {
	now      int
	lives    []life
	assigned []int // by value; nil in the first pass
}

type life struct {
	class       class
	first, last int
}

// create returns a new value. Values count from 1, so that 0 can mean none.
func (a *allocator) create(c class) int {
	a.lives = append(a.lives, life{class: c, first: -1})
	return len(a.lives)
}

func (a *allocator) use(value int) (register int) {
	if a.assigned != nil {
		return a.assigned[value-1]
	}
	l := &a.lives[value-1]
	if l.first < 0 {
		l.first = a.now
	}
	l.last = a.now
	return 0
}

// writeLast says that the present operation writes a new value only after reading its sources,
// so that the value may take the register of one that dies there.
func (a *allocator) writeLast(value int) {
	a.now++
	if a.assigned == nil {
		a.lives[value-1].first, a.lives[value-1].last = a.now, a.now
	}
}

// closeLoop keeps alive until now whatever enters a loop that began after start.
func (a *allocator) closeLoop(start int) {
	for i := range a.lives {
		if l := &a.lives[i]; l.first >= 0 && l.first <= start && l.last > start {
			l.last = a.now
		}
	}
}

// assign returns the allocator for the second pass.
func (a *allocator) assign(vectors, integers int) allocator {
	order := make([]int, len(a.lives))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return a.lives[i].first - a.lives[j].first })
	freeAt := [][]int{vectorClass: make([]int, vectors), integerClass: make([]int, integers)}
	assigned := make([]int, len(a.lives))
	for _, value := range order {
		l := a.lives[value]
		if l.first < 0 {
			continue
		}
		register := slices.IndexFunc(freeAt[l.class], func(time int) bool { return time <= l.first })
		if register < 0 {
			panic("asm: the kernel keeps more " + []string{"vectors", "integers"}[l.class] + " alive than there are registers")
		}
		assigned[value], freeAt[l.class][register] = register, l.last+1
	}
	return allocator{assigned: assigned}
}
