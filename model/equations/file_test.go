package equations_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/lashley/lashley"
	"github.com/lashley/lashley/internal/testkit"
	"github.com/lashley/lashley/model/choice"
	"github.com/lashley/lashley/model/equations"
	"github.com/lashley/lashley/model/modeltest"
	"github.com/lashley/lashley/model/queuing"
)

const fading = `name: fading
parameters:
  falloff:     {default: 1, min: 0, max: 10, about: Loss of activation with each position of distance.}
  fade:        {default: 0.9, min: 0.3, max: 1}
  suppression: {default: 2, min: 0, max: 20}
state:
  said: 0
activation: -falloff * fade^(output - 1) * abs(position - output) - suppression * said
after_response:
  said: max(said, chosen)
choice: softmax
`

func parse(text string) (*equations.Theory, error) {
	return equations.Parse(lashley.File{Name: "m.yaml", Content: []byte(text)})
}

// forecast shows a model the list A B C, and gives the probabilities after some responses.
func forecast(text string, before ...int) []float64 {
	m := must(parse(text)).Model()
	network := must(m.New(m.Params(), lashley.SequenceSpace([]lashley.Item{{Name: "A"}, {Name: "B"}, {Name: "C"}}, 1), 1))
	network.(lashley.Sequencer).Present(lashley.Presentation{Items: []int{0, 1, 2}}, nil)
	next := make([]float64, 4)
	network.(lashley.Likelihood).Forecast(lashley.Request{Length: 3, Limit: 3})(before, next)
	return next
}

func expectSoftmax(t *testing.T, what string, got []float64, activations ...float64) {
	t.Helper()
	total := 0.0
	for _, a := range activations {
		total += math.Exp(a)
	}
	for i, a := range activations {
		testkit.ExpectNear(t, fmt.Sprint(what, ", item ", i), got[i], math.Exp(a)/total, 1e-12)
	}
}

func TestAFileHasItsHandWorkedProbabilitiesHoweverItIsSaved(t *testing.T) {
	for name, text := range map[string]string{
		"plain":          fading,
		"windows":        "\ufeff" + strings.ReplaceAll(fading, "\n", "\r\n"),
		"over two lines": strings.Replace(fading, " - suppression", "\n  - suppression", 1),
		"a bare ternary": strings.Replace(fading, "max(said, chosen)", "chosen ? 1 : said # why? because: so", 1),
		"a broken one":   strings.Replace(fading, "max(said, chosen)", "chosen\n    ? 1\n    : said", 1),
		"a given name":   strings.ReplaceAll(fading, "fade", "duration"),
	} {
		expectSoftmax(t, name, forecast(text), 0, -1, -2)
		expectSoftmax(t, name, forecast(text, 2), -0.9, 0, -2.9)
	}
}

func TestEachOperationHasItsValue(t *testing.T) {
	for expression, want := range map[string][]float64{
		"-position^2":                                                         {-1, -4, -9},
		"2^-position + 2^0.5":                                                 {0.5, 0.25, 0.125},
		"position / sum(position) * length":                                   {0.5, 1, 1.5},
		"argmax(min(position, 2))":                                            {0, 1, 0},
		"max_others(position * other(position - 2))":                          {1, 2, 3},
		"cumsum(position)":                                                    {1, 3, 6},
		"at(position^2, position + 1)":                                        {4, 9, 0},
		"min(position, 2) + max(position) * (position == 1)":                  {4, 2, 2},
		"sum_others(position < other(position))":                              {2, 1, 0},
		"max_others(abs(position - other(position)))":                         {2, 1, 2},
		"at(other(position * other(position)^2), 3) / 10":                     {0.3, 1.2, 2.7},
		"position > 1 and not (position == 3) ? log(exp(2)) : sqrt(position)": {1, 2, math.Sqrt(3)},
		"floor(position / 2) - ceil(position / 2)":                            {-1, 0, -1},
		"onset + interval + recall_onset * first * place":                     {2, 4, 6},
	} {
		expectSoftmax(t, expression, forecast("name: m\nactivation: "+expression), want...)
	}
}

func TestTheLinesOfAStepAllReadTheOldState(t *testing.T) {
	const swap = "name: m\nstate: {a: position, b: 0}\nactivation: a\nafter_response: {a: b, b: a}\n"
	expectSoftmax(t, "after one", forecast(swap, 0), 0, 0, 0)
	expectSoftmax(t, "after two", forecast(swap, 0, 0), 1, 2, 3)
	expectSoftmax(t, "memory", forecast("name: m\nmemory: {trace: 0}\nafter_item: {trace: trace / 2 + shown * input}\nactivation: trace"), 0.25, 1, 3)
}

// afterLists shows a model some lists of the items 0 to 3, and gives the probabilities after some responses.
func afterLists(text string, lists [][]int, before ...int) []float64 {
	m := must(parse(text)).Model()
	network := must(m.New(m.Params(), lashley.SequenceSpace(make([]lashley.Item, 4), 1), 1))
	for _, list := range lists {
		network.(lashley.Sequencer).Present(lashley.Presentation{Items: list, Fresh: true}, nil)
	}
	next, length := make([]float64, 5), len(lists[len(lists)-1])
	network.(lashley.Likelihood).Forecast(lashley.Request{Length: length, Limit: length})(before, next)
	return next
}

func TestEarlierListsCompete(t *testing.T) {
	const held = "name: m\nparameters:\n  earlier_lists: {default: 1, min: 0, max: 5, free: false}\n"
	lists := [][]int{{0, 0, 0, 0}, {2, 3}, {0, 1}} // of which the first is no longer held
	expectSoftmax(t, "their names", afterLists(held+"activation: position - 3 * lists_ago", lists), 1, 2, -2, -1)
	expectSoftmax(t, "at stays in the latest", afterLists(held+"activation: at(position, position + 1)", lists), 2, 0, 2, 0)
	const traces = "memory: {trace: 0}\nafter_item: {trace: trace / 2 + shown * input}\nactivation: trace"
	expectSoftmax(t, "the oldest is shown first", afterLists(held+traces, lists), 0.5, 2, 0.125, 0.5)
	expectSoftmax(t, "lengths", afterLists(held+"activation: list_length * length", [][]int{{1, 2, 3}, {0}}), 1, 3, 3, 3)
}

func TestAFractionOfAnEarlierListIsRefused(t *testing.T) {
	m := must(parse("name: m\nparameters:\n  earlier_lists: {default: 0.5, min: 0, max: 5, free: false}\nactivation: -lists_ago")).Model()
	_, err := m.New(m.Params(), lashley.SequenceSpace(make([]lashley.Item, 2), 1), 1)
	if err == nil || !strings.Contains(err.Error(), "whole number") {
		t.Error(err)
	}
}

func TestAnItemsUnitTakesItsStrongestOccurrence(t *testing.T) {
	const text = "name: m\nunits: items\nstate: {said: 0}\nafter_response: {said: chosen}\nactivation: position - 9 * said"
	lists := [][]int{{0, 1, 0, 2}}
	expectSoftmax(t, "at first", afterLists(text, lists), 3, 2, 4)
	expectSoftmax(t, "with every occurrence chosen", afterLists(text, lists, 0), -6, 2, 4)
}

const withContext = `name: m
context: {now: output}
weights: {now: position}
state: {last: 0}
after_response: {last: now}
activation: now * position + output + 100 * last
`

func TestDamageToTheContextReachesOnlyTheActivationsThatUseIt(t *testing.T) {
	m := must(parse(withContext)).Model()
	network := must(m.New(m.Params(), lashley.SequenceSpace(make([]lashley.Item, 2), 1), 1)).(*choice.Network)
	network.Present(lashley.Presentation{Items: []int{0, 1}}, nil)
	recall := func() (layers []float64) {
		stop := network.Watch(func(lashley.Tick) { layers = network.Read(network.Read(layers, 0, 0), 1, 0) })
		defer stop()
		network.Produce(lashley.Request{Length: 2, Limit: 2}, lashley.Seed(1).Stream("recall"))
		return layers
	}
	if got, want := recall(), []float64{1, 2, 3, 2, 104, 106}; !slices.Equal(got, want) {
		t.Errorf("intact: %v, and not %v", got, want)
	}
	if got := network.Weights(nil, 0); !slices.Equal(got, []float64{1, 2}) {
		t.Errorf("weights: %v", got)
	}
	network.Silence(0, []int{0})
	if got, want := recall(), []float64{0, 1, 1, 0, 102, 102}; !slices.Equal(got, want) {
		t.Errorf("without its context: %v, and not %v", got, want)
	}
}

func TestAMistakeIsPlacedAndExplained(t *testing.T) {
	for _, c := range []struct{ from, to, want string }{
		{"abs(position", "abs(positn", `m.yaml:8:48: unknown name "positn"; did you mean "position"?`},
		{" - suppression * said", "\n  - suppressn * said", `m.yaml:9:5: unknown name "suppressn"; did you mean "suppression"?`},
		{"abs(", "abss(", `m.yaml:8:44: unknown function "abss"; did you mean "abs"?`},
		{"output - 1)", "output - 1", "never closed"},
		{"suppression * said", "2 said", "m.yaml:8:71: expected an operator"},
		{" - suppression * said", "", "m.yaml:5: the parameter suppression has no effect"},
		{"* said\n", "* chosen\n", "m.yaml:8:13: activation uses chosen"},
		{"* said\n", "* other(said)\n", "each pair of items"},
		{"  said: max", "  sayd: max", `m.yaml:10: after_response can only change what has a first value under state: unknown variable "sayd"`},
		{"  said: 0", "  said: output", "before recall begins"},
		{"state:", "values: {a: b, b: a}\nstate:", "in terms of itself"},
		{"  said: 0", "  fade: 0", "m.yaml:7: fade is already defined on line 4"},
		{"softmax", "softmx", `did you mean "softmax"`},
		{"activation:", "activaton:", `did you mean "activation"`},
		{"* said\n", `* len("abc")` + "\n", "unknown function"},
		{"* said\n", `* "text"` + "\n", "expected arithmetic"},
		{"* said\n", "* (1..1000000000)\n", "not one of the operators"},
		{"* said\n", "* " + strings.Repeat("(", 3000) + "1" + strings.Repeat(")", 3000) + "\n", "limit of 4000 characters"},
		{"* said\n", "* said - lists_ago\n", "m.yaml:8:90: lists_ago is always 0 unless"},
		{"state:", "  earlier_lists: {default: 1, min: 0, max: 5}\nstate:", "m.yaml:6: earlier_lists is a count"},
		{"state:", "units: itemz\nstate:", `did you mean "items"`},
		{"state:", "context: {c: position}\nstate:", "c must be one number"},
		{"state:", "context: {c: cue}\nstate:", "m.yaml:6: c needs a line under weights"},
		{"state:", "weights: {c: position}\nstate:", "m.yaml:6: weights can only come from"},
		{"state:", "context: {c: cue}\nweights: {c: position}\nstate:", "the context unit c has no effect"},
		{"name: fading", "format: 2\nname: fading", "format"},
	} {
		if _, err := parse(strings.Replace(fading, c.from, c.to, 1)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("with %.40q: %v", c.to, err)
		}
	}
}

func TestAValueThatIsNoNumberIsTracedToItsSource(t *testing.T) {
	defer func() {
		const want = "m.yaml:8:44: log became -Inf for the item at position 1, at output 1 of a list of 3, with falloff = 1, fade = 0.9, suppression = 2, noise = 1"
		if got := fmt.Sprint(recover()); got != want {
			t.Error(got)
		}
	}()
	forecast(strings.Replace(fading, "abs(position - output)", "log(abs(position - output))", 1))
}

func TestABranchThatIsNotTakenMayBeNoNumber(t *testing.T) {
	expectSoftmax(t, "a guarded log", forecast("name: m\nactivation: position > 1 ? log(position - 1) : 0"), 0, 0, math.Log(2))
}

func TestAFileKeepsThePromisesOfAModel(t *testing.T) {
	modeltest.Run(t, must(parse(fading)).Model())
	for _, m := range queuing.Models() {
		if m.Name == "start-end" { // as it is printed, with its context and its earlier lists
			modeltest.Run(t, must(equations.Of(m)).Model())
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(fading)
	f.Add(withContext)
	f.Add("name: m\nmemory: {w: 0}\nafter_item: {w: w + shown * other(position)}\nactivation: at(w, output)\nconfusion: winner\nchoice: race")
	f.Fuzz(func(_ *testing.T, text string) { _, _ = parse(text) })
}
