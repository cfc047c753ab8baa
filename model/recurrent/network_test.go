package recurrent

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/lashley/lashley"
	"github.com/lashley/lashley/internal/testkit"
	"github.com/lashley/lashley/model/internal/inspect"
	"github.com/lashley/lashley/model/internal/winner"
	"github.com/lashley/lashley/param"
)

// The equations are followed in float64, from nothing but what Inspectable shows.
func TestAStepFollowsTheEquations(t *testing.T) {
	space, p := spaceOf(3, 2, 4), param.Defaults[Params]()
	p.Units = 5
	for _, d := range designs[:4] {
		n, r := mustBuild(t, p, d, space), lashley.Seed(1).Stream("")
		context := make([]float64, len(n.context.activity))
		receive := func(net []float64, projection int, sent []float64) {
			for i, w := range n.Weights(nil, projection) {
				net[i%len(net)] += w * sent[i/len(net)]
			}
		}
		n.Begin(r)
		for step := range 6 {
			percept, hidden, output, total := randomPercept(space, r), make([]float64, 5), make([]float64, 4), 0.0
			choice := n.Act(percept)
			for projection, sent := range [][]float64{inspect.Append(nil, percept[0]), inspect.Append(nil, percept[1]), context} {
				receive(hidden, projection, sent)
			}
			for j := range hidden {
				hidden[j] = math.Tanh(hidden[j])
			}
			receive(output, 3, hidden)
			for _, net := range output {
				total += math.Exp(net)
			}
			for j := range output {
				output[j] = math.Exp(output[j]) / total
				if !testkit.Near(choice.Support[j], output[j], 1e-6) {
					t.Fatalf("%+v, step %d: output %d is %g, want %g", d, step, j, choice.Support[j], output[j])
				}
			}
			if choice.Action != slices.Index(output, slices.Max(output)) {
				t.Fatalf("it chose %d of %v", choice.Action, output)
			}
			n.Conclude(lashley.Outcome{Action: step % 4})
			if d.source == itemTrace {
				clear(output)
				output[step%4] = 1
			}
			for j := range context {
				if d.source == lastHidden {
					context[j] = hidden[j]
				} else {
					context[j] = 0.6*context[j] + output[j]
				}
			}
		}
	}
}

func TestTheSRNsNoiseComesAfterTheResponse(t *testing.T) {
	space, p := spaceOf(3, 2, 4), param.Defaults[Params]()
	p.Units = 400
	p.Orthogonal = 0
	intact, damaged := mustBuild(t, p, designs[0], space), mustBuild(t, p, designs[0], space)
	damaged.AddNoise(layerIndex(damaged, "hidden"), 0.3)
	p.Noise = 0.3
	noisy := mustBuild(t, p, designs[0], space)
	if !slices.Equal(babble(intact, space, 1, 1), babble(damaged, space, 1, 1)) {
		t.Error("noise changed the first response")
	}
	var squares float64
	for j, y := range damaged.context.activity {
		squares += math.Pow(float64(y-intact.context.activity[j]), 2)
	}
	if sd := math.Sqrt(squares / 400); !testkit.Near(sd, 0.3, 0.03) {
		t.Errorf("the context's noise has a standard deviation of %g", sd)
	}
	babble(noisy, space, 1, 1)
	if !slices.Equal(noisy.context.activity, damaged.context.activity) {
		t.Error("the parameter noise differs from AddNoise")
	}
}

func TestWithItsContextCutItIsFeedforward(t *testing.T) {
	space, p := spaceOf(3, 2, 4), param.Defaults[Params]()
	p.LearningRate = 0
	n := mustBuild(t, p, designs[0], space)
	n.Scale(slices.IndexFunc(n.Projections(), func(p lashley.Projection) bool { return p.Group == ContextGroup }), 0)
	p.Recurrent = false
	if !slices.Equal(babble(n, space, 1, 6), babble(mustBuild(t, p, designs[0], space), space, 1, 6)) {
		t.Error("a network with its context cut differs from a feedforward one")
	}
}

func TestTiesAreBrokenEvenly(t *testing.T) {
	r, counts := lashley.Seed(1).Stream(""), make([]int, 5)
	for range 3000 {
		counts[winner.MostActive([]float32{0.3, 0.1, 0.3, 0.3, 0}, r)]++
	}
	if counts[1]+counts[4] > 0 || min(counts[0], counts[2], counts[3]) < 900 {
		t.Errorf("choices: %v", counts)
	}
}

func TestImpossibleStatesAreRefused(t *testing.T) {
	n := mustBuild(t, param.Defaults[Params](), designs[0], spaceOf(3, 2, 4))
	babble(n, spaceOf(3, 2, 4), 1, 10)
	other := saved(t, mustBuild(t, param.Defaults[Params](), designs[0], spaceOf(3, 2, 5)))
	for _, bad := range []string{"{}", other, strings.Replace(saved(t, n), `"updates":`, `"updates":-`, 1)} {
		if n.UnmarshalState([]byte(bad)) == nil {
			t.Errorf("%.40q was accepted", bad)
		}
	}
}

func TestSizesPastTheLimitsAreRefused(t *testing.T) {
	wide, deep := param.Defaults[Params](), param.Defaults[Params]()
	wide.Units, deep.Depth = 1024, 4096
	for field, params := range map[string]Params{"units": wide, "depth": deep} {
		_, err := New(params, spaceOf(10000, 10000, 4), 1)
		if input, ok := errors.AsType[*lashley.InputError](err); !ok || input.Field != field {
			t.Errorf("%s: %v", field, err)
		}
	}
}
