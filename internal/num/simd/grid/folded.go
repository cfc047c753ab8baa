package grid

// A folding lays a line out as a matrix, row after row, because a transform needs several columns to fill its vectors.
// The matrix stands for a ring. Convolution on it is then by transform down the columns, and direct along the short rows.
type folding struct{ rows, columns int }

// bestFolding returns the cheapest folding for one kernel on a line, or nil if there is none.
func bestFolding(shape []int, kernels []Separable) (best *folding) {
	if len(shape) > 1 || len(kernels) > 1 || len(kernels[0].Along) == 0 {
		return nil
	}
	n, taps := shape[0], kernels[0].Along[0]
	unwrapped := n + max(taps.Left, taps.right()) // so long that no tap reaches round
	if taps.Ring {
		unwrapped = n + taps.Left + taps.right()
	}
	for columns := 1; columns <= stripColumns; columns++ {
		f := folding{n / columns, columns}
		if !taps.Ring || n%columns != 0 || radices(f.rows) == nil {
			f.rows = transformable((unwrapped + columns - 1) / columns)
		}
		if f.rows <= longestPeriod && (best == nil || f.cost() < best.cost()) {
			best = &f
		}
	}
	return best
}

// A frequency convolves the rows k and -k of a transformed matrix:
//
//	out(k, i) = Σ_j cos(i - j) in(k, j) + sin(i - j) in(-k, j)
//	out(-k, i) = Σ_j cos(i - j) in(-k, j) - sin(i - j) in(k, j)
//
// Here cos(d) and sin(d) are the cosine and sine transforms, at k, of the taps d, d + columns, d + 2 columns and so on.
type frequency struct {
	inPlus, inMinus, outPlus, outMinus []float64
	cos, sin                           []float64 // at columns + d
	words                              int       // of a row
}

// frequencies binds the convolution of a transformed strip with taps that lie round the whole ring.
func (f folding) frequencies(out, in, ring []float64, amplitude float64) []*frequency {
	all := make([]*frequency, f.rows/2+1)
	for k := range all {
		plus, minus := k*stripColumns, (f.rows-k)%f.rows*stripColumns
		all[k] = &frequency{
			inPlus: in[plus:], inMinus: in[minus:], outPlus: out[plus:], outMinus: out[minus:],
			cos: Floats(2 * f.columns), sin: Floats(2 * f.columns), words: 2 * f.columns,
		}
	}
	angles := turns(f.rows)
	for d := 1 - f.columns; d < f.columns; d++ {
		for row := range f.rows {
			weight := amplitude * ring[(row*f.columns+d+len(ring))%len(ring)] / float64(f.rows) // which undoes the gain of two transforms
			if weight == 0 {
				continue
			}
			for k, at := range all {
				a := angles[row*k%f.rows]
				at.cos[f.columns+d] += float64(weight * a.cos)
				at.sin[f.columns+d] += float64(weight * a.sin)
			}
		}
	}
	return all
}

// addFolded convolves a line by transforming its folding, filtering each frequency, and transforming it back.
func (c *Convolution) addFolded(m *Machine, out, in []float64, f folding, kernel Separable) {
	taps, period := kernel.Along[0], f.rows*f.columns
	if !taps.Ring || period != len(in) {
		in = c.extend(in, taps, period)
		taps.Left += taps.right() // which moves the output back to the start
	}
	rows, filtered := extended(f.rows, f.rows, true), Floats(f.rows*stripColumns)
	forward, back := m.newHartley(in, f.columns, rows), m.newHartley(filtered, stripColumns, rows)
	frequencies := f.frequencies(filtered, forward.strip, taps.wrapped(period), kernel.Amplitude)
	var unfolding []*Mix
	for first := 0; first < len(out); first += f.columns {
		row := out[first:min(first+f.columns, len(out))]
		unfolding = append(unfolding, m.Mix(row, &Term{back.strip[first/f.columns*stripColumns:], 1}))
	}
	c.steps = append(c.steps, func() {
		forward.run(0, f.columns)
		m.filter(frequencies)
		back.run(0, f.columns)
		for _, row := range unfolding {
			row.Bias = c.Bias
		}
		m.mix(unfolding)
	})
}
