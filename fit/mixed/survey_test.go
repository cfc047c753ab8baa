package mixed

import (
	"context"
	"math"
	"testing"

	"gonum.org/v1/gonum/integrate/quad"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/lashley/lashley/fit/optimize"
	"github.com/lashley/lashley/internal/testkit"
)

// width is that of each participant's peak.
const width = 0.4

// peaked is a log likelihood that is flat, as one of guesses is, but for a Gaussian peak somewhere.
func peaked(peak, predictor float64) (value, slope float64) {
	const height = 25
	z := (predictor - peak) / width
	bell := math.Exp(height - z*z/2)
	return math.Log1p(bell), -z / width * bell / (1 + bell)
}

// withPeaks has a random intercept. The point's coordinates give its mean, from -5 to 5, and its SD, from 0 to 10.
func withPeaks(peaks []float64) *Model {
	m := &Model{Varying: []int{0}, Scales: []float64{1}, Effects: 1, Factor: []Entry{{Linear: Linear{First: 1, Weights: []float64{10}}}}}
	for _, peak := range peaks {
		c := Cell{Fixed: []Linear{{Offset: -5, Weights: []float64{10}}}, Random: mat.NewDense(1, 1, []float64{1})}
		c.Value = func(_ context.Context, predictors []float64) (float64, error) {
			value, _ := peaked(peak, predictors[0])
			return value, nil
		}
		c.Expand = func(_ context.Context, predictors []float64, _ bool) (Expansion, error) {
			value, slope := peaked(peak, predictors[0])
			information := -math.Expm1(-value) / (width * width)
			return Expansion{value, []float64{slope}, mat.NewSymDense(1, []float64{information})}, nil
		}
		m.Participants = append(m.Participants, []Cell{c})
	}
	return m
}

func TestAPeakBeyondAFlatLikelihoodIsFound(t *testing.T) {
	for _, peak := range []float64{-5.3, -3.9, 0.5, 4.2, 5.6} {
		const sd = 2
		got, err := withPeaks([]float64{peak}).HighestModes(t.Context(), []float64{0.5, sd / 10.0})
		if err != nil {
			t.Fatal(err)
		}
		marginal := quad.Fixed(func(v float64) float64 {
			value, _ := peaked(peak, sd*v)
			return math.Exp(value-v*v/2) / math.Sqrt(2*math.Pi)
		}, -8, 8, 500, nil, 0)
		testkit.ExpectNear(t, "the marginal log likelihood", got[0].Marginal, math.Log(marginal), 1e-3)
	}
}

func TestASearchFindsPeopleWhoDifferWidely(t *testing.T) {
	peaks := []float64{-4, -2, -1, 0, 1, 2, 4, 6}
	for _, extrapolates := range []bool{false, true} {
		m := withPeaks(peaks)
		m.Extrapolates = extrapolates
		optimum, err := m.Maximise(t.Context(), []float64{0.5, 0.025}, optimize.Fine)
		if err != nil {
			t.Fatal(err)
		}
		// The peaks are then like normal observations, with a known error.
		mean, variance := stat.PopMeanVariance(peaks, nil)
		testkit.ExpectNear(t, "the mean", 10*optimum.Point[0]-5, mean, 0.02)
		testkit.ExpectNear(t, "the SD", 10*optimum.Point[1], math.Sqrt(variance-width*width), 0.02)
	}
}
