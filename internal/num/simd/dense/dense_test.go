package dense

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/lashley/lashley"
	"github.com/lashley/lashley/internal/num/simd"
	"github.com/lashley/lashley/internal/testkit"
)

// A trial is one path's run of the routines on random sizes.
type trial struct {
	*testing.T
	*Machine
	chance        *rand.Rand
	rows, columns int
	results       []float32
}

func (t *trial) matrix(rows, columns int, spread float32) *Matrix {
	m := NewMatrix(rows, columns)
	for i := range rows {
		for j := range columns {
			if t.chance.IntN(3) > 0 {
				m.Row(i)[j] = spread * (t.chance.Float32() - 0.5)
			}
		}
	}
	return m
}

func (t *trial) vector(n int, spread float32) []float32 { return t.matrix(1, n, spread).Row(0) }

// expect holds results to a formula in float64, and keeps them to compare between paths.
func (t *trial) expect(what string, got []float32, want func(j int) float64) {
	t.Helper()
	for j, y := range got {
		if w := want(j); !testkit.Near(y, w, 1e-5*(1+math.Abs(w))) {
			t.Fatalf("%s, %d by %d: element %d is %g, want %g", what, t.rows, t.columns, j, y, w)
		}
	}
	t.results = append(t.results, got...)
}

func sumOver(n int, term func(i int) float32) (sum float64) {
	for i := range n {
		sum += float64(term(i))
	}
	return sum
}

func (t *trial) products() {
	w, x, start, y := t.matrix(t.rows, t.columns, 2), t.vector(t.rows, 2), t.vector(t.columns, 2), simd.Floats(t.columns)
	product := func(j int) float64 { return sumOver(t.rows, func(i int) float32 { return x[i] * w.Row(i)[j] }) }
	t.Multiply(y, start, x, w)
	t.expect("Multiply", y, func(j int) float64 { return float64(start[j]) + product(j) })

	a, b, g, sparse := t.matrix(9, t.rows, 2), t.matrix(9, t.columns, 2), NewMatrix(t.rows, t.columns), t.matrix(t.rows, t.columns, 2)
	many, sets := NewMatrix(9, t.columns), make([]simd.Set, 7)
	gathered, inOrder := NewMatrix(9, t.columns), NewMatrix(9, t.columns)
	for r := range sets {
		sets[r] = simd.NewSet(t.rows)
	}
	for _, rows := range [][2]int{{0, 2}, {2, 7}} {
		t.MultiplyRows(many, start, a, w, rows[0], rows[1])
		t.MultiplyRowsInOrder(inOrder, start, a, w, rows[0], rows[1])
		t.GatherRows(gathered, a, sets, w, rows[0], rows[1])
	}
	for r := range sets {
		x = a.Row(r)
		t.expect("MultiplyRows", many.Row(r), func(j int) float64 { return float64(start[j]) + product(j) })
		t.expect("MultiplyRowsInOrder", inOrder.Row(r), func(j int) float64 { return float64(start[j]) + product(j) })
		t.expect("GatherRows", gathered.Row(r), product)
		t.Gather(y, x, simd.NewSet(t.rows), w)
		t.expect("Gather", y, product)
	}
	t.Correlate(g, a, b, 7)
	t.Scatter(sparse, a, b, sets)
	for i := range t.rows {
		want := func(j int) float64 { return sumOver(7, func(r int) float32 { return a.Row(r)[i] * b.Row(r)[j] }) }
		t.expect("Correlate", g.Row(i), want)
		t.expect("Scatter", sparse.Row(i), want)
	}
	t.expect("SumSquares", []float32{t.SumSquares(g)}, func(int) float64 {
		return sumOver(len(g.All()), func(i int) float32 { return g.All()[i] * g.All()[i] })
	})

	back := NewMatrix(t.columns, t.rows-1)
	t.Transpose(back, w)
	for j := range t.columns {
		t.expect("Transpose, padding included", back.Row(j)[:back.stride], func(i int) float64 {
			if i >= back.Columns {
				return 0
			}
			return float64(w.Row(i)[j])
		})
	}
}

func (t *trial) sigmoids() {
	x, y, delta := t.vector(t.columns, []float32{1, 10, 300}[t.chance.IntN(3)]), simd.Floats(t.columns), simd.Floats(t.columns)
	gradient := t.vector(t.columns, 2)
	t.Squash(y, x, Logistic)
	t.expect("Logistic", y, func(j int) float64 { return 1 / (1 + math.Exp(-float64(x[j]))) })
	t.Squash(y, x, Tanh)
	t.expect("Tanh", y, func(j int) float64 { return math.Tanh(float64(x[j])) })
	t.Slope(delta, gradient, y, Tanh)
	t.expect("Slope", delta, func(j int) float64 { return float64(gradient[j]) / math.Pow(math.Cosh(float64(x[j])), 2) })

	var total float64
	net, rows := simd.Floats(t.columns), NewMatrix(3, t.columns)
	for j := range x {
		net[j] = x[j] - 200
		total += math.Exp(float64(net[j]))
	}
	share := func(j int) float64 { return math.Exp(float64(net[j])) / total }
	t.Softmax(y, net)
	t.expect("Softmax", y, share)
	for r := 1; r < 3; r++ {
		copy(rows.Row(r), net)
	}
	t.SoftmaxRows(rows, 1, 3)
	t.expect("SoftmaxRows, before the first", rows.Row(0), func(int) float64 { return 0 })
	t.expect("SoftmaxRows, the first", rows.Row(1), share)
	t.expect("SoftmaxRows, the last", rows.Row(2), share)
}

func (t *trial) recurrence() {
	first := t.chance.IntN(2)
	end := first + 1 + t.chance.IntN(4)
	y, w, earlier := t.matrix(5, t.columns, 2), t.matrix(t.columns, t.columns, 0.5), t.vector(t.columns, 2)
	given := NewMatrix(5, t.columns)
	copy(given.All(), y.All())
	net := simd.Floats(t.columns)
	t.Recur(y, net, earlier, w, first, end, Tanh)
	for r := first; r < end; r++ {
		sum := func(j int) float64 {
			return float64(given.Row(r)[j]) + sumOver(t.columns, func(i int) float32 { return earlier[i] * w.Row(i)[j] })
		}
		t.expect("Recur", y.Row(r), func(j int) float64 { return math.Tanh(sum(j)) })
		if r == end-1 {
			t.expect("Recur's net input", net, sum)
		}
		earlier = y.Row(r)
	}
}

func (t *trial) unwinding() {
	steps := 1 + t.chance.IntN(4)
	delta, y, back := t.matrix(5, t.columns, 2), t.matrix(5, t.columns, 2), t.matrix(t.columns, t.columns, 0.5)
	given := NewMatrix(5, t.columns)
	copy(given.All(), delta.All())
	t.Unwind(delta, y, back, steps, Tanh)
	for r := range steps {
		t.expect("Unwind", delta.Row(r), func(j int) float64 {
			sum := float64(given.Row(r)[j])
			if r+1 < steps {
				sum += sumOver(t.columns, func(i int) float32 { return delta.Row(r + 1)[i] * back.Row(i)[j] })
			}
			return sum * float64(1-y.Row(r)[j]*y.Row(r)[j])
		})
	}
}

func (t *trial) updates() {
	w, g, mean, square := t.matrix(1, t.columns, 2), t.matrix(1, t.columns, 2), t.matrix(1, t.columns, 2), NewMatrix(1, t.columns)
	for j := range square.Row(0) {
		square.Row(0)[j] = 2
	}
	before := func(m *Matrix) (values []float64) {
		for _, x := range m.Row(0) {
			values = append(values, float64(x))
		}
		return values
	}
	u := Update{Rate: 0.1, Gain: 0.5, Keep: 0.99, MeanRate: 0.3, SquareRate: 0.2}
	weights, gradient, means := before(w), before(g), before(mean)
	t.Descend(w, g, u)
	t.expect("Descend", w.Row(0), func(j int) float64 { return 0.99*weights[j] - 0.05*gradient[j] })
	weights = before(w)
	t.Adam(w, g, mean, square, u)
	t.expect("Adam's mean", mean.Row(0), func(j int) float64 { return 0.7*means[j] + 0.15*gradient[j] })
	t.expect("Adam's square", square.Row(0), func(j int) float64 { return 1.6 + 0.05*gradient[j]*gradient[j] })
	t.expect("Adam", w.Row(0), func(j int) float64 {
		return 0.99*weights[j] - 0.1*float64(mean.Row(0)[j])/math.Sqrt(float64(square.Row(0)[j]))
	})
}

func TestEveryPathFollowsTheFormulaeToTheSameBits(t *testing.T) {
	t.Log(simd.Available())
	sizes := []int{1, 2, 3, 4, 5, 8, 15, 16, 17, 31, 32, 33, 48, 64, 65, 100, 130}
	for seed := range lashley.Seed(60) {
		var want []float32
		for _, path := range simd.Available() {
			t.Setenv(simd.Variable, string(path))
			machine, err := NewMachine()
			if err != nil {
				t.Fatal(err)
			}
			r := seed.Stream("case")
			run := &trial{T: t, Machine: machine, chance: r, rows: sizes[r.IntN(len(sizes))], columns: sizes[r.IntN(len(sizes))]}
			run.products()
			run.sigmoids()
			run.recurrence()
			run.unwinding()
			run.updates()
			if path == simd.Scalar {
				want = run.results
			}
			for i, got := range run.results {
				if math.Float32bits(got) != math.Float32bits(want[i]) {
					t.Fatalf("case %d: result %d is %x on %s, and %x on the scalar path", seed, i, got, path, want[i])
				}
			}
		}
	}
}
