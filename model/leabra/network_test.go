package leabra

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/lashley/lashley"
	"github.com/lashley/lashley/internal/testkit"
)

// cueAndWait is a task that needs memory: a cue, a blank step, and then the cue's own action.
func cueAndWait(n *Network, cue int, learn bool) (isRight bool) {
	n.Begin(lashley.Seed(1).Stream(""))
	for step, features := range [][]int{{cue, 4 + cue}, {2, 6}, {3, 7}} {
		percept, action := lashley.Percept{make([]float32, 8)}, []int{2, 3, cue}[step]
		percept[0][features[0]], percept[0][features[1]] = 1, 1
		isRight = n.Act(percept).Action == action
		n.Conclude(lashley.Outcome{Action: action, Learn: learn})
	}
	return isRight
}

func TestContextCarriesACueUntilItIsCut(t *testing.T) {
	n := build(t, DefaultParams(), spaceOf(4, 8))
	for trial := range 600 {
		cueAndWait(n, trial%2, true)
	}
	recalls := func() bool { return cueAndWait(n, 0, false) && cueAndWait(n, 1, false) }
	if !recalls() {
		t.Fatal("the cue was not learned")
	}
	for i, p := range n.Projections() {
		if p.Group == ContextGroup {
			n.Scale(i, 0)
		}
	}
	if recalls() {
		t.Error("the cue survives without context")
	}
	n.Heal()
	if !recalls() {
		t.Error("Heal did not restore the context")
	}
}

func TestSilencedUnitsStaySilent(t *testing.T) {
	space := spaceOf(5, 8)
	n := build(t, DefaultParams(), space)
	layer, units := layerIndex(n, "hidden1"), []int{0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22}
	n.Silence(layer, units)
	var total float64
	n.Watch(func(lashley.Tick) {
		y, deep := n.Read(nil, layer, 0), n.Read(nil, layerIndex(n, "hidden1-context"), 0)
		total += floats.Sum(y)
		if slices.ContainsFunc(units, func(j int) bool { return y[j]+deep[j] != 0 }) {
			t.Fatalf("a silenced unit is active: %v", y)
		}
	})
	babble(n, space, 1, 10)
	if !testkit.AtLeast(total, 0.1) {
		t.Error("the other units are silent too")
	}
}

func TestSpareUnitsAreNeverChosenOrShownToTheTask(t *testing.T) {
	params, space := DefaultParams(), spaceOf(2, 3)
	params.Layers[0].Units, params.Layers[3].Units = 25, 25
	n, r := build(t, params, space), lashley.Seed(1).Stream("")
	for range 20 {
		choice := n.Act(randomPercept(space, r))
		if choice.Action >= 2 || len(choice.Support) != 2 || len(choice.Expected[0]) != 3 {
			t.Fatalf("got %+v", choice)
		}
		n.Conclude(lashley.Outcome{Action: r.IntN(2), Learn: true})
	}
	if units := n.Layers()[layerIndex(n, "action")].Units; len(units) != 25 || units[2] != "spare 1" {
		t.Errorf("the action layer has the units %v", units)
	}
}

func TestEachCycleIsReported(t *testing.T) {
	params, space := DefaultParams(), spaceOf(5, 8)
	n := build(t, params, space)
	var ticks []lashley.Tick
	n.Watch(func(tick lashley.Tick) { ticks = append(ticks, tick) })
	babble(n, space, 1, 1)
	choice := lashley.Tick{Phase: lashley.Choosing, Cycle: params.MinusCycles, Last: true}
	if len(ticks) != params.PredictCycles+params.MinusCycles+params.PlusCycles || ticks[params.PredictCycles+params.MinusCycles-1] != choice {
		t.Errorf("got the ticks %v", ticks)
	}
}

func TestTheContextAndTheScheduleAreSavedAndImpossibleStatesRefused(t *testing.T) {
	for _, rule := range []string{"chl", "xcal"} {
		t.Run(rule, func(t *testing.T) { checkSaving(t, rule) })
	}
}

func checkSaving(t *testing.T, rule string) {
	params, space := DefaultParams(), spaceOf(5, 8, 9)
	params.Rule = rule
	params.ClearContext, params.SlowAfter = false, 25
	original, restored := build(t, params, space), build(t, params, space)
	babble(original, space, 1, 20)
	state, _ := original.MarshalState()
	if err := restored.UnmarshalState(state); err != nil {
		t.Fatal(err)
	}
	for old, bad := range map[string]string{"[0.": "[7.", "hidden2": "hidden3"} {
		if restored.UnmarshalState(bytes.Replace(state, []byte(old), []byte(bad), 1)) == nil {
			t.Errorf("took %s for %s", bad, old)
		}
	}
	babble(original, space, 2, 20)
	babble(restored, space, 2, 20)
	if !slices.Equal(everything(original), everything(restored)) {
		t.Error("the two have parted")
	}
}

func TestWeightsStartEqualInBothDirections(t *testing.T) {
	n := build(t, DefaultParams(), spaceOf(5, 8))
	weights := map[string][]float64{}
	for i, p := range n.Projections() {
		weights[p.Name] = n.Weights(nil, i)
	}
	for at, w := range weights["hidden1-to-action"] {
		if back := weights["action-to-hidden1"][at%5*24+at/5]; back != w || !testkit.Between(w, 0.179, 0.821) {
			t.Fatalf("weight %d is %v one way and %v the other", at, w, back)
		}
	}
}

func TestBadArchitecturesAreRefused(t *testing.T) {
	for want, spoil := range map[string]func(*Params){
		`did you mean "hidden1"`:    func(p *Params) { p.Projections[0].To = "hiden1" },
		"input only from its own":   func(p *Params) { p.Projections[0].To = "hidden1-context" },
		"described twice":           func(p *Params) { p.Projections = append(p.Projections, Projection{"sense0", "hidden1", 1}) },
		"no competition":            func(p *Params) { p.Layers[1].Winners = 24 },
		"at least 2 units":          func(p *Params) { p.Layers[1].Units = 0 },
		"at least 5 units":          func(p *Params) { p.Layers[3].Units = 4 },
		`a layer named "action"`:    func(p *Params) { p.Layers = p.Layers[:3] },
		"no layer takes the sense":  func(p *Params) { p.Layers = p.Layers[1:] },
		"nothing projects":          func(p *Params) { p.Layers[1].Omit = true },
		"limit of 50000000 weights": func(p *Params) { p.Layers[1].Units, p.Layers[2].Units = 4096, 4096 },
		"gain: 0 is out of range":   func(p *Params) { p.Gain = 0 },
	} {
		params := DefaultParams()
		spoil(&params)
		if _, err := New(params, spaceOf(5, 8), 1); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// Long phases overflow the history, and watching runs one cycle at a time.
func TestReadingAndWatchingChangeNothing(t *testing.T) {
	params, space := DefaultParams(), spaceOf(5, 8)
	params.Layers[1].Units, params.MinusCycles, params.ActivityRate = 1000, 300, 0.01
	alone, watched := build(t, params, space), build(t, params, space)
	watched.Watch(func(tick lashley.Tick) {
		if tick.Cycle%7 == 0 {
			watched.Read(nil, layerIndex(watched, "hidden1"), 3)
		}
	})
	babble(alone, space, 1, 2)
	babble(watched, space, 1, 2)
	if !slices.Equal(everything(alone), everything(watched)) {
		t.Error("the two have parted")
	}
}

func TestACopyIsWhatSavingWouldGive(t *testing.T) {
	params, space := DefaultParams(), spaceOf(5, 8)
	params.ClearContext, params.SlowAfter = false, 25
	original, copied := build(t, params, space), build(t, params, space)
	babble(original, space, 1, 20)
	saved, _ := original.MarshalState()
	if err := copied.CopyState(original); err != nil {
		t.Fatal(err)
	}
	babble(original, space, 2, 5)
	if got, _ := copied.MarshalState(); !bytes.Equal(got, saved) {
		t.Error("the copy differs")
	}
	if err := copied.CopyState(struct{ *Network }{original}); !errors.Is(err, errors.ErrUnsupported) {
		t.Errorf("a type that may have more state gave %v", err)
	}
	if copied.CopyState(build(t, params, spaceOf(6, 8))) == nil {
		t.Error("took the state of another architecture")
	}
}

// A long phase outgrows the history of a large layer, which then starts again.
func TestThePotentialGoesThroughEveryCycleOfALongPhase(t *testing.T) {
	params, space := DefaultParams(), spaceOf(5, 8)
	params.Layers[1].Units, params.MinusCycles, params.ActivityRate = 1000, 600, 0.01
	percept := randomPercept(space, lashley.Seed(1).Stream(""))
	watched, unwatched := build(t, params, space), build(t, params, space)
	l := layerIndex(watched, "hidden1")
	want := slices.Repeat([]float64{0.3}, 1000)
	watched.Watch(func(lashley.Tick) {
		ge, gi := watched.Read(nil, l, 1), watched.Read(nil, l, 2)
		for j, v := range want {
			want[j] += 0.01 * (ge[j]*(1-v) + gi[j]*(0.25-v) + params.Leak*(0.3-v))
		}
	})
	watched.Act(percept)
	unwatched.Act(percept)
	if got := unwatched.Read(nil, l, 3); !testkit.AllNear(got, want, 1e-5) {
		t.Errorf("the potentials are %v, want %v", got[:5], want[:5])
	}
}

func TestANetworkStartsAfreshOnlyIfASequenceLeavesNoTrace(t *testing.T) {
	for name, change := range map[string]func(*Params) (addedNoise float64){
		"as it is":    func(*Params) float64 { return 0 },
		"with memory": func(p *Params) float64 { p.ClearContext = false; return 0 },
		"noisy":       func(p *Params) float64 { p.Noise = 0.01; return 0 },
		"given noise": func(*Params) float64 { return 0.01 },
	} {
		params, space := DefaultParams(), spaceOf(5, 8)
		addedNoise := change(&params)
		percept := randomPercept(space, lashley.Seed(1).Stream(""))
		after := func(sequences int) (*Network, []float64) {
			n, chance := build(t, params, space), lashley.Seed(2).Stream("")
			n.AddNoise(layerIndex(n, "hidden1"), addedNoise)
			for range sequences {
				n.Begin(chance)
				n.Act(percept)
				n.Conclude(lashley.Outcome{Action: 1})
			}
			return n, everything(n)
		}
		n, first := after(1)
		_, second := after(2)
		if n.StartsAfresh() != slices.Equal(first, second) || n.StartsAfresh() != (name == "as it is") {
			t.Errorf("%s: it says %v", name, n.StartsAfresh())
		}
	}
}

func TestANetworkNeedsNoHiddenLayer(t *testing.T) {
	params, space := DefaultParams(), spaceOf(5, 8)
	params.Layers[1].Omit, params.Layers[2].Omit = true, true
	params.Projections = append(params.Projections, Projection{"percept", "action", 1})
	n, percept := build(t, params, space), randomPercept(space, lashley.Seed(1).Stream(""))
	for range 200 {
		n.Act(percept)
		n.Conclude(lashley.Outcome{Action: 3, Learn: true})
	}
	if choice := n.Act(percept); choice.Action != 3 {
		t.Errorf("it chose %d, by %v", choice.Action, choice.Support)
	}
}
