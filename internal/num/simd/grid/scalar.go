package grid

import "math"

var scalarKernels = kernels{
	mix: each(mix), relax: each(relax), total: each(total), times: each(times),
	multiply: each(multiply), butterfly: each(join), transpose: each(transpose), filter: each(filter),
}

func each[Item any](kernel func(*Item)) func([]*Item) {
	return func(items []*Item) {
		for _, item := range items {
			kernel(item)
		}
	}
}

func (x *Mix) at(i int) float64 {
	sum := x.Bias
	for _, term := range x.terms {
		sum = math.FMA(term.Weight, term.Values[i], sum)
	}
	return sum
}

func mix(x *Mix) {
	for i := range x.words / 2 {
		x.out[i] = x.at(i)
	}
}

func relax(x *Mix) {
	for i := range x.words / 2 {
		x.state[i] = math.FMA(x.rate, x.at(i)-x.state[i], x.state[i])
		x.out[i] = Sigmoid(x.state[i], -x.slope)
	}
}

// Sigmoid is 1 / (1 + exp(-beta * u)), exactly as [Machine.Relax] computes it.
//
//go:noinline
func Sigmoid(u, beta float64) float64 { // inlined, its deliberate fusing would look like an accident in its callers
	c := &expConstants
	x := min(max(float64(u*-beta), c.least), c.most)
	rounded := math.FMA(x, c.log2E, c.rounder) // its last bits are the exponent of the nearest power of two
	whole := rounded - c.rounder
	rest := math.FMA(whole, c.minusLn2Low, math.FMA(whole, c.minusLn2High, x))
	square := float64(rest * rest)
	horner := func(coefficients []float64) float64 {
		sum := coefficients[0]
		for _, coefficient := range coefficients[1:] {
			sum = math.FMA(sum, square, coefficient)
		}
		return sum
	}
	even, odd := horner(c.even[:]), float64(rest*horner(c.odd[:]))
	return (even - odd) / math.FMA(even+odd, math.Float64frombits(math.Float64bits(rounded)<<52), even-odd)
}

func total(t *totalling) {
	t.partial = [block]float64{}
	for i, value := range t.values {
		t.partial[i%block] += value
	}
}

func times(f *factors) {
	for i := range f.words / 2 {
		f.out[i] = f.a[i] * f.b[i]
	}
}

func multiply(t *tile) {
	p := t.pass
	rows := p.rowsOf(t.vectors)
	for row := range rows {
		var room [widestTile]float64
		sums, out := room[:t.vectors*p.lanes], t.out[row]/bytes
		for j := range sums {
			sums[j] = *p.bias
			if p.starts > 0 {
				sums[j] += p.start[out+j]
			}
		}
		for _, r := range t.runs {
			a, b, terms := (t.a[row]+r.a)/bytes, (t.b+r.b)/bytes, r.words/2
			if r.opens {
				a, b, terms = a-(rows-1-row), b+row*p.bStride/bytes, terms+rows-1-row
			}
			if r.closes {
				terms += row
			}
			for _, factor := range p.a[a:][:terms] {
				for j, value := range p.b[b:][:len(sums)] {
					sums[j] = math.FMA(factor, value, sums[j])
				}
				b += p.bStride / bytes
			}
		}
		copy(p.out[out:][:len(sums)], sums)
	}
}

// join is a butterfly. After the twiddles it is a Fourier transform of a few complex numbers. Terms j and
// radix - j have the same cosines and opposite sines, so it works with their sums and differences.
func join(b *butterfly) {
	s := b.stage
	r := s.radix
	for column := range s.words / 2 {
		var re, im [largestRadix]float64
		for j, w := range b.twiddles[:r] {
			x, y := s.in[b.in[j].plus/2+column], s.in[b.in[j].minus/2+column]
			re[j] = math.FMA(w.sin, y, w.cos*x)
			im[j] = float64(w.cos*y) - float64(w.sin*x)
		}
		for j := 1; 2*j < r; j++ {
			re[j], re[r-j] = re[j]+re[r-j], re[j]-re[r-j]
			im[j], im[r-j] = im[j]+im[r-j], im[j]-im[r-j]
		}
		store := func(q int, re, im float64) {
			s.out[b.out[q].plus/2+column] = re
			if b.halves == 2 {
				s.out[b.out[q].minus/2+column] = im
			}
		}
		for q := 0; 2*q <= r; q++ {
			evenRe, evenIm := re[0], im[0]
			for j := 1; 2*j <= r; j++ {
				cos := s.roots[j*q%r].cos
				evenRe, evenIm = math.FMA(cos, re[j], evenRe), math.FMA(cos, im[j], evenIm)
			}
			if q == 0 || 2*q == r {
				store(q, evenRe, evenIm)
				continue
			}
			var oddRe, oddIm float64
			for j := 1; 2*j < r; j++ {
				sin := s.roots[j*q%r].sin
				oddRe, oddIm = math.FMA(sin, re[r-j], oddRe), math.FMA(sin, im[r-j], oddIm)
			}
			store(q, evenRe+oddIm, evenIm-oddRe)
			store(r-q, evenRe-oddIm, evenIm+oddRe)
		}
	}
}

func transpose(t *transposition) {
	rows := t.words / 2
	for j := range 2*t.pairs + t.singles {
		for i := range rows {
			t.out[j*rows+i] = t.strip[i*stripColumns+j] + 0 // which turns -0 to 0, as the vector paths do
		}
	}
}

func filter(f *frequency) {
	width := f.words / 2
	for i := range width {
		var cosPlus, cosMinus, sinPlus, sinMinus float64
		for j := range width {
			cos, sin := f.cos[width+i-j], f.sin[width+i-j]
			cosPlus, cosMinus = math.FMA(cos, f.inPlus[j], cosPlus), math.FMA(cos, f.inMinus[j], cosMinus)
			sinPlus, sinMinus = math.FMA(sin, f.inPlus[j], sinPlus), math.FMA(sin, f.inMinus[j], sinMinus)
		}
		f.outMinus[i] = cosMinus - sinPlus
		f.outPlus[i] = cosPlus + sinMinus
	}
}
