package odds

import (
	"sync"

	"github.com/lashley/lashley/internal/num/simd"
	"github.com/lashley/lashley/model/internal/buffer"
)

// Gaussian is for the largest value after Gaussian noise:
//
//	p_i = ∫ φ(z) Π_(j≠i) Φ(z + (a_i - a_j)/sd) dz
func (g *Grid) Gaussian(values []float64, sd float64, p []float64) {
	top := largest(values)
	if sd == 0 || len(values) == 1 {
		noiseless(values, top, p)
		g.isFlat = true
		return
	}
	stride := perUnit / 2
	if g.IsCoarse {
		stride = perUnit / 2 * coarseStep
	}
	if len(values) > crowd {
		stride /= 2
	}
	table := stridedTables[stride]()
	g.reset(len(values), table.points)
	g.declines, g.factor = g.hazards, 1/sd
	g.coefficients, g.rowBytes, g.one = table.coefficients, 8*table.rowLength, 1
	g.firsts = buffer.Resize(g.firsts, len(values))
	g.withins = buffer.Resize(g.withins, len(values))
	for i, value := range values {
		// The points are a whole number of pieces apart, so they share their place within one.
		at := float64((edge - reach + (top-value)/sd) * perUnit)
		if !(at < pieces) {
			at = pieces
		}
		g.firsts[i] = table.wordOf[int(at)]
		g.withins[i] = at - float64(int(at))
	}
	g.kernels.interpolate(g.self[:])
	g.integrate(p[:len(values)])
}

// A lookUp says where each contender's points lie in a [stridedTable].
type lookUp struct {
	coefficients []float64
	rowBytes     int
	one          float64 // since a kernel has no such constant
	// firsts has the place of the first point in each row, in 32-bit words, and withins how far it lies within its piece.
	firsts  []int
	withins []float64
}

// A stridedTable is the normal table, in such an order that the pieces at a grid's points are neighbours, as a vector needs them.
type stridedTable struct {
	points int
	// coefficients has a row for each coefficient of Φ, the highest power first, and then for each of φ/Φ.
	coefficients []float64
	rowLength    int
	// wordOf has each piece's place in a row, in 32-bit words.
	wordOf [pieces + 1]int
}

// stridedTables has one for each number of pieces that may lie between two points.
var stridedTables = func() (tables [perUnit]func() *stridedTable) {
	for stride := range tables {
		tables[stride] = sync.OnceValue(func() *stridedTable { return newStridedTable(stride) })
	}
	return tables
}()

func newStridedTable(stride int) *stridedTable {
	t := &stridedTable{points: simd.PaddedDoubles(2*reach*perUnit/stride + 1)}
	run := pieces/stride + t.points // of the pieces that have the same remainder
	t.rowLength = stride * run
	t.coefficients = make([]float64, 2*len(cubic{})*t.rowLength)
	for piece := range t.rowLength {
		place := piece%stride*run + piece/stride
		if piece <= pieces {
			t.wordOf[piece] = 2 * place
		}
		below, ratio := cubic{1}, cubic{} // beyond the edge
		if piece < pieces {
			below, ratio = normal()[piece].below, normal()[piece].ratio
		}
		for power := range below {
			row := len(below) - 1 - power
			t.coefficients[row*t.rowLength+place] = below[power]
			t.coefficients[(len(below)+row)*t.rowLength+place] = ratio[power]
		}
	}
	return t
}
