package grid

// The Hartley transform is a Fourier transform from real numbers to real numbers. It is its own inverse, but for a factor of n.
//
//	H(k) = Σ_i x(i) (cos(2π ik/n) + sin(2π ik/n))
//
// A hartley transforms the columns of a matrix, a few at a time.
type hartley struct {
	machine *Machine
	in      []float64
	// strip holds the columns while they are transformed, so that they stay in the processor's first cache.
	strip       []float64
	stages      []*stage
	butterflies []*butterfly
}

const (
	stripColumns = 24
	largestRadix = 5
)

// A stage makes transforms that are radix times as long as those before it. The first reads the input, and the others work in place.
type stage struct {
	radix   int
	in, out []float64
	words   int // of a row
	// roots has the angles 2π j/radix.
	roots [largestRadix]angle
}

// A butterfly joins the transforms H_j of the interleaved parts of a sequence into that of the whole:
//
//	H(k) + i H(-k) = Σ_j exp(-2πi jk/n) (H_j(k) + i H_j(-k))
//
// It does so for all the values of k that are a part's length apart, since those share their terms.
type butterfly struct {
	stage *stage
	// halves is 1 if k is 0, so that the real and the imaginary halves are the same, and otherwise 2.
	halves  int
	in, out [largestRadix]rowPair
	// twiddles has the angles 2π jk/n for the least k.
	twiddles *[largestRadix]angle
}

// A rowPair says where the rows of k and -k start, in words.
type rowPair struct{ plus, minus int }

// radices returns the factors of a length, or nil if one is too large for a butterfly.
func radices(n int) (factors []int) {
	for _, radix := range [...]int{5, 3, 4, 2} {
		for n%radix == 0 {
			factors = append(factors, radix)
			n /= radix
		}
	}
	if n > 1 {
		return nil
	}
	return factors
}

// transformable returns the least length, from n on, that the transform can take.
func transformable(n int) int {
	for radices(n) == nil {
		n++
	}
	return n
}

// digitReversed returns the order in which the first stage needs a sequence's terms, if all later ones are to work in place.
func digitReversed(n int) []int {
	order := []int{0}
	for _, radix := range radices(n) {
		var longer []int
		for j := range radix {
			for _, i := range order {
				longer = append(longer, radix*i+j)
			}
		}
		order = longer
	}
	return order
}

// zeros stands in a list of rows for a row of zeros.
const zeros = -1

// newHartley binds the transform of the listed rows of an input, which has so many columns.
func (m *Machine) newHartley(in []float64, columns int, rows []int) *hartley {
	n := len(rows)
	h := &hartley{machine: m, in: padded(in, len(in)), strip: make([]float64, (n+block/2)*stripColumns)}
	part := 1
	for _, radix := range radices(n) {
		h.addStage(n, part, radix)
		part *= radix
	}
	first := h.stages[0].radix
	for place, i := range digitReversed(n) {
		b, j := h.butterflies[place/first], place%first
		start := 2 * columns * max(rows[i], 0)
		b.in[j] = rowPair{start, start}
		if rows[i] == zeros {
			b.twiddles = new(*b.twiddles)
			b.twiddles[j] = angle{}
		}
	}
	return h
}

func (h *hartley) addStage(n, part, radix int) {
	s, whole := &stage{radix: radix, in: h.strip, out: h.strip}, part*radix
	for j := range radix {
		s.roots[j] = turn(j, radix)
	}
	h.stages = append(h.stages, s)
	// pair finds k and -k in the transform that starts at some row and has some length.
	pair := func(start, length, k int) rowPair {
		return rowPair{2 * stripColumns * (start + k), 2 * stripColumns * (start + (length-k)%length)}
	}
	for k := 0; 2*k <= part; k++ {
		twiddles := new([largestRadix]angle)
		for j := range radix {
			twiddles[j] = turn(j*k, whole)
		}
		for start := 0; start < n; start += whole {
			b := &butterfly{stage: s, halves: 1 + min(k, 1), twiddles: twiddles}
			for j := range radix {
				b.in[j], b.out[j] = pair(start+j*part, part, k), pair(start, whole, k+j*part)
			}
			h.butterflies = append(h.butterflies, b)
		}
	}
}

// run transforms some neighbouring columns into the strip.
func (h *hartley) run(first, columns int) {
	h.stages[0].in = h.in[first:]
	for _, s := range h.stages {
		s.words = 2 * columns
	}
	h.machine.butterfly(h.butterflies)
}

// transformFirst binds the transform of an array's first dimension, and makes that dimension the last. So after one for
// each dimension the array is laid out as it was at first. The output takes as many terms as it has room for.
func (m *Machine) transformFirst(out, in []float64, columns int, rows []int) func() {
	h, kept := m.newHartley(in, columns, rows), len(out)/columns
	last := (kept - 1) / m.lanes * m.lanes
	t := &transposition{strip: h.strip, words: 2 * kept, lastWords: 2 * last, lastInStrip: bytes * stripColumns * last}
	items, out := []*transposition{t}, padded(out, len(out))
	return func() {
		for first := 0; first < columns; first += stripColumns {
			width := min(stripColumns, columns-first)
			h.run(first, width)
			t.out, t.pairs, t.singles = out[first*kept:], width/2, width%2
			m.transpose(items)
		}
	}
}

// A transposition writes the first columns of a strip as rows of so many words.
type transposition struct {
	out, strip     []float64
	words          int
	pairs, singles int // of columns
	// These say where the last vector of a row starts: in words of the row, and in bytes of the strip.
	lastWords, lastInStrip int
}
