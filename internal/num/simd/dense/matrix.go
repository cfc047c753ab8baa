package dense

import "github.com/lashley/lashley/internal/num/simd"

// tile is how many rows a product takes at once. A matrix has that many to spare.
const tile = 4

func wholeTiles(rows int) int { return (rows + tile - 1) &^ (tile - 1) }

// A Matrix holds rows of float32, each padded with zeros to whole vectors.
type Matrix struct {
	Rows, Columns int
	stride        int
	values        []float32
	rows          [][]float32
}

// NewMatrix returns a matrix of zeros.
func NewMatrix(rows, columns int) *Matrix {
	stride := simd.Padded(columns)
	m := &Matrix{rows, columns, stride, make([]float32, rows*stride, (rows+tile)*stride), make([][]float32, rows)}
	for i := range m.rows {
		m.rows[i] = m.values[i*stride:][:columns:stride]
	}
	return m
}

// Row returns a row, which has its padding as spare capacity.
func (m *Matrix) Row(i int) []float32 { return m.rows[i] }

// All returns every element, row after row, padding included.
func (m *Matrix) All() []float32 { return m.values }

// span returns the rows from first up to end, which may reach into the spare ones.
func (m *Matrix) span(first, end int) []float32 { return m.values[first*m.stride : end*m.stride] }

// CopyRows copies the rows of source from first up to end into the rows from at on. It leaves any further columns alone.
func (m *Matrix) CopyRows(at int, source *Matrix, first, end int) {
	if source.Columns == m.stride {
		copy(m.span(at, at+end-first), source.span(first, end))
		return
	}
	for i, row := range source.rows[first:end] {
		copy(m.rows[at+i], row)
	}
}

// ClearRows sets the rows from first up to end to zero.
func (m *Matrix) ClearRows(first, end int) { clear(m.span(first, end)) }
