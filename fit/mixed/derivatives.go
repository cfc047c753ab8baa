package mixed

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// step is the distance at which a gradient is taken again, for its own derivatives, as a share of a predictor's scale.
const step = 0.02

// A local is a cell's log likelihood near some predictors, to third order in those that vary.
type local struct {
	Expansion
	predictors []float64
	// second[r] is the derivative of the gradient along varying predictor r, and third[r][s] that of second[r] along s.
	second [][]float64
	third  [][][]float64
}

// differentiate finds the second and third derivatives, by central differences of the exact gradient.
func (l *local) differentiate(ctx context.Context, c *Cell, varying []int, scales []float64) error {
	// bend returns the gradients' difference and their second difference, a step to each side along some predictors.
	bend := func(along ...int) (odd, even []float64, err error) {
		var sides [2]Expansion
		for side, sign := range []float64{1, -1} {
			moved := slices.Clone(l.predictors)
			for _, r := range along {
				moved[varying[r]] += sign * step * scales[r]
			}
			sides[side], err = c.Expand(ctx, moved, false)
			if err != nil {
				return nil, nil, err
			}
		}
		odd, even = sides[0].Gradient, sides[1].Gradient
		for k, here := range l.Gradient {
			odd[k], even[k] = (odd[k]-even[k])/2, odd[k]+even[k]-2*here
		}
		return odd, even, nil
	}
	l.second, l.third = make([][]float64, len(varying)), make([][][]float64, len(varying))
	for r := range varying {
		odd, even, err := bend(r)
		if err != nil {
			return err
		}
		h := step * scales[r]
		floats.Scale(1/h, odd)
		floats.Scale(1/(h*h), even)
		l.second[r], l.third[r] = odd, make([][]float64, len(varying))
		l.third[r][r] = even
		for s := range r {
			_, both, err := bend(r, s)
			if err != nil {
				return err
			}
			k := step * scales[s]
			floats.AddScaled(both, -h*h, l.third[r][r])
			floats.AddScaled(both, -k*k, l.third[s][s])
			floats.Scale(1/(2*h*k), both)
			l.third[r][s], l.third[s][r] = both, both
		}
	}
	return nil
}

// shift moves the varying predictors a little, by the Taylor series.
func (l *local) shift(varying []int, by []float64) {
	for r, distance := range by {
		k := varying[r]
		l.Value += distance * (l.Gradient[k] + distance*(l.second[r][k]/2+distance*l.third[r][r][k]/6))
		floats.AddScaled(l.Gradient, distance, l.second[r])
		floats.AddScaled(l.Gradient, distance*distance/2, l.third[r][r])
		for s := range by {
			floats.AddScaled(l.second[s], distance, l.third[s][r])
		}
		l.predictors[k] += distance
	}
}

// dropThird takes the second derivatives for constant.
func (l *local) dropThird() {
	zeros := slices.Repeat([][]float64{make([]float64, len(l.Gradient))}, len(l.second))
	l.third = slices.Repeat([][][]float64{zeros}, len(l.second))
}
