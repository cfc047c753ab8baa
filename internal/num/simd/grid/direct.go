package grid

import "slices"

// addPasses convolves with each kernel along one dimension after another.
func (c *Convolution) addPasses(m *Machine, out, in []float64, shape []int, kernels []Separable) {
	var scratch [2][]float64
	var sum []float64 // of the kernels so far
	for i, kernel := range kernels {
		dimensions, amplitude := kernel.spread()
		from, last := in, out
		if i < len(kernels)-1 {
			last = Floats(len(out))
		}
		if len(dimensions) == 0 {
			c.addScaling(m, last, in, amplitude, sum)
		}
		for j, d := range dimensions {
			p := &pass{bias: new(float64), registers: m.registers}
			to, factor := last, amplitude
			switch {
			case j < len(dimensions)-1:
				if scratch[j%2] == nil {
					scratch[j%2] = Floats(len(out))
				}
				to, factor = scratch[j%2], 1
			case sum == nil:
				p.bias = &c.Bias
			default:
				p.start, p.starts = padded(sum, len(out)), 1
			}
			p.out = padded(to, len(out))
			tiles := c.tile(p, from, product(shape[:d]), shape[d], product(shape[d+1:]), kernel.Along[d], factor)
			c.steps, from = append(c.steps, func() { m.multiply(tiles) }), to
		}
		sum = last
	}
}

// spread lists the dimensions that have several taps. A lone tap joins the amplitude.
func (k Separable) spread() (dimensions []int, amplitude float64) {
	amplitude = k.Amplitude
	for d, taps := range k.Along {
		if len(taps.Weights) > 1 {
			dimensions = append(dimensions, d)
		} else {
			amplitude *= taps.Weights[0]
		}
	}
	return dimensions, amplitude
}

func (c *Convolution) addScaling(m *Machine, out, in []float64, amplitude float64, sum []float64) {
	if sum != nil {
		c.steps = append(c.steps, m.Mix(out, &Term{in, amplitude}, &Term{sum, 1}).Run)
		return
	}
	mix := m.Mix(out, &Term{in, amplitude})
	c.steps = append(c.steps, func() {
		mix.Bias = c.Bias
		mix.Run()
	})
}

// A pass along one dimension is a product with a banded matrix, of which only
// the band is visited. It is cut into tiles whose sums stay in registers:
//
//	out[row][j] = bias + start[row][j] + the sum over t of a[row][t] * b[t][j]
//
// Along the last dimension a is the input and b the taps; along any other, the reverse.
type pass struct {
	a, b, start, out []float64
	bStride          int
	starts           int // 1 if there is a start
	bias             *float64
	registers
}

const (
	tileRows   = 5
	bytes      = 8 // offsets and strides count bytes
	widestTile = 5 * block / 2
	margin     = widestTile - 1 // of zeros on either side of the taps
)

// rowsOf is the height of a tile so many vectors wide. Its sums must leave registers for a row of terms and their factor.
func (r registers) rowsOf(vectors int) int { return min(tileRows, (r.count-1)/vectors-1) }

// tileVectors is the usual width of a tile. The last in a row may be narrower, or one vector wider.
func (r registers) tileVectors() int { return r.count / 8 }

// A tile is some rows of at least two vectors. One that has fewer rows than it could repeats its last.
type tile struct {
	pass    *pass
	vectors int
	a, out  [tileRows]int
	b       int
	runs    []*run
}

// A run is some terms that are neighbours in the input. A ring's seam starts another.
type run struct {
	a, b, words int
	// If it opens, one term fewer than the tile has rows comes before those in words, and if it closes, as many come after.
	// They are the corners of the band: the first of them feeds the first row alone, and the last the last.
	opens, closes bool
}

// tile cuts up a pass over an array of outer x n x inner numbers.
func (c *Convolution) tile(p *pass, in []float64, outer, n, inner int, taps Taps, factor float64) []*tile {
	if taps.Ring && inner == 1 && outer > 1 && len(taps.Weights)+block/2 > n {
		taps = taps.Unrolled(n, n) // a tile would otherwise come to some sites twice
	}
	weights := make([]float64, len(taps.Weights)+2*margin)
	for i, weight := range taps.Weights {
		weights[margin+i] = weight * factor
	}
	in = padded(in, outer*n*inner)
	switch {
	case inner > 1:
		slices.Reverse(weights)
		p.a, p.b, p.bStride = weights, in, bytes*inner
		return p.across(outer, n, inner, taps)
	case outer > 1:
		p.a, p.b, p.bStride = in, weights, -bytes
		return p.along(outer, n, taps)
	}
	extended := c.extend(in[:n], taps, 0)
	p.a, p.b, p.bStride = padded(extended, len(extended)), weights, -bytes
	return p.line(n, taps)
}

// reach returns the runs that feed some outputs. It calls offsets with where each
// begins in the input, and with the d of its first term for the first output.
func (t Taps) reach(first, outputs, n int, offsets func(site, d int) (a, b int)) (runs []*run) {
	from, to := first-t.right(), first+outputs+t.Left
	if !t.Ring {
		from, to = max(from, 0), min(to, n)
	}
	for from < to {
		site := (from + n) % n
		terms := min(to-from, n-site)
		a, b := offsets(site, first-from)
		runs, from = append(runs, &run{a: bytes * a, b: bytes * b, words: 2 * terms}), from+terms
	}
	return runs
}

// place gives a tile the offsets of so many rows.
func (t tile) place(rows int, offsets func(row int) (a, out int)) *tile {
	for row := range tileRows {
		a, out := offsets(min(row, rows-1))
		t.a[row], t.out[row] = bytes*a, bytes*out
	}
	return &t
}

// A band is some neighbouring columns, whose tiles have the same shape.
type band struct{ first, columns, vectors, rows int }

// bands cuts up a row of n numbers into bands of so many vectors. The last band comes first:
// it may run over the row's end, and what it spoils of the next row must then be put right.
func (p *pass) bands(n, vectors int) []band {
	all := max(2, (n+p.lanes-1)/p.lanes)
	last := 2 + (all-2)%vectors // a single vector that is left over joins the last band
	end := (all - last) * p.lanes
	bands := []band{{end, n - end, last, p.rowsOf(last)}}
	for first := 0; first < end; first += vectors * p.lanes {
		bands = append(bands, band{first, vectors * p.lanes, vectors, p.rowsOf(vectors)})
	}
	return bands
}

func (p *pass) across(outer, n, inner int, taps Taps) (tiles []*tile) {
	var runs [tileRows + 1][][]*run // by the height of a tile, and its place
	for _, rows := range []int{tileRows - 1, tileRows} {
		for i := 0; i < n; i += rows {
			reached := taps.reach(i, min(rows, n-i), n, func(site, d int) (int, int) { return taps.right() - d, site * inner })
			if i+rows <= n {
				markCorners(reached, rows, len(taps.Weights))
			}
			runs[rows] = append(runs[rows], reached)
		}
	}
	bands := p.bands(inner, p.tileVectors())
	for slab := range outer {
		for _, b := range bands { // a band stays in the first cache
			corner := slab*n*inner + b.first
			for i := 0; i < n; i += b.rows {
				t := tile{pass: p, vectors: b.vectors, b: bytes * corner, runs: runs[b.rows][i/b.rows]}
				tiles = append(tiles, t.place(n-i, func(row int) (int, int) { return margin - row, corner + (i+row)*inner }))
			}
		}
	}
	return tiles
}

// markCorners spares a tile of so many rows the zeros at each end of its band, unless a border or a seam cuts that end short.
func markCorners(runs []*run, rows, taps int) {
	first, last, corner := runs[0], runs[len(runs)-1], rows-1
	if first.a == 0 && first.words >= 2*corner {
		first.opens, first.a, first.words = true, bytes*corner, first.words-2*corner
	}
	if last.a/bytes+last.words/2 == taps+corner && last.words >= 2*corner {
		last.closes, last.words = true, last.words-2*corner
	}
}

func (p *pass) along(rows, n int, taps Taps) (tiles []*tile) {
	const together = tileRows * (tileRows - 1) // rows that tiles of either height can cover
	vectors := 2                               // since a wider tile would take in more of the zeros beside the band
	if len(taps.Weights) >= n {
		vectors = p.tileVectors()
	}
	bands := p.bands(n, vectors)
	var runs [][]*run
	for _, b := range bands {
		runs = append(runs, taps.reach(b.first, b.columns, n, func(site, d int) (int, int) { return site, margin + taps.Left + d }))
	}
	for start := 0; start < rows; start += together {
		for i, b := range bands {
			t := tile{pass: p, vectors: b.vectors, runs: runs[i]}
			for top := start; top < min(start+together, rows); top += b.rows {
				tiles = append(tiles, t.place(rows-top, func(row int) (int, int) { return (top + row) * n, (top+row)*n + b.first }))
			}
		}
	}
	return tiles
}

// extend returns a copy of a single row with all that the taps reach on either side, kept current.
// Zeros follow, up to some least length.
func (c *Convolution) extend(in []float64, taps Taps, least int) []float64 {
	n, right := len(in), taps.right()
	extended := Floats(max(right+n+taps.Left, least))
	c.steps = append(c.steps, func() {
		copy(extended[right:], in)
		if taps.Ring {
			copy(extended, in[n-right:])
			copy(extended[right+n:], in[:taps.Left])
		}
	})
	return extended
}

// line folds a single, extended row into rows of a tile's width.
func (p *pass) line(n int, taps Taps) (tiles []*tile) {
	width := 2 * p.lanes
	t := tile{pass: p, vectors: 2, runs: []*run{{b: bytes * (margin + len(taps.Weights) - 1), words: 2 * (len(taps.Weights) + min(width, n) - 1)}}}
	for i := 0; i < n; i += tileRows * width {
		tiles = append(tiles, t.place((n-i+width-1)/width, func(row int) (int, int) { return i + row*width, i + row*width }))
	}
	return tiles
}
