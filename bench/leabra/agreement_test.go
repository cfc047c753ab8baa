package main

import (
	"fmt"
	"math"
	"slices"
	"testing"

	theirs "github.com/emer/leabra/leabra"

	"github.com/lashley/lashley"
	"github.com/lashley/lashley/model/leabra"
	"github.com/lashley/lashley/param"
)

// The small network that both simulators run. Each layer has its units, and how many are active.
const (
	inputs, activeInputs   = 8, 2
	hiddens, activeHiddens = 16, 4
	outputs                = 4
)

// smallParams has XCAL, pooled inhibition, and the peer's time constants.
func smallParams(gain float64) leabra.Params {
	layer := func(name string, units, winners int, hebbian float64) leabra.Layer {
		l := param.Defaults[leabra.Layer]()
		l.Name, l.Units, l.Winners, l.Hebbian, l.Inhibition = name, units, winners, hebbian, "pooled"
		return l
	}
	p := leabra.DefaultParams()
	p.Layers = []leabra.Layer{layer("percept", 0, activeInputs, 0), layer("hidden", hiddens, activeHiddens, 0.2), layer("action", 0, 1, 0)}
	p.Layers[2].PoolGain = 1.4
	p.Projections = []leabra.Projection{
		{From: "percept", To: "hidden", Strength: 1},
		{From: "action", To: "hidden", Strength: 0.2},
		{From: "hidden-context", To: "hidden", Strength: 0.5},
		{From: "hidden", To: "action", Strength: 1},
	}
	p.Rule, p.LearningRate, p.ContextRate, p.SlowFactor, p.Contrast, p.WeightSpread = "xcal", 0.04, 1, 1, 6, 0.25
	p.Gain, p.Smoothing, p.Leak, p.ExciteRate, p.ActivityRate = gain, 0, 0.1, 1/1.4, 1/3.3
	p.PredictCycles, p.MinusCycles, p.PlusCycles = 0, minusCycles, plusCycles
	return p
}

func smallSpace() lashley.Space {
	names := func(n int) (all []string) {
		for i := range n {
			all = append(all, fmt.Sprint(i))
		}
		return all
	}
	return lashley.Space{Senses: []lashley.Sense{{Name: "seen", Features: names(inputs), Active: activeInputs}}, Actions: names(outputs)}
}

// newTwin returns a peer with our weights, and with what we do not model switched off.
func newTwin(ours *leabra.Network, params leabra.Params) *peer {
	p := newPeer(ours)
	for i, l := range p.layers {
		spec := params.Layers[i%len(params.Layers)]
		l.Act.XX1.Gain = float32(params.Gain)
		l.Inhib.Layer.Gi = float32(spec.PoolGain)
		l.Inhib.ActAvg.Fixed, l.Inhib.ActAvg.Init = true, float32(spec.Winners)/float32(len(l.Neurons))
		l.Learn.AvgL.ErrMod, l.Learn.AvgL.LrnMin, l.Learn.AvgL.LrnMax = false, 0, float32(spec.Hebbian)
		// The peer approximates the smoothing, starts a rate from the potential, and sends only larger changes.
		l.Act.XX1.NVar, l.Act.XX1.InterpRange, l.Act.XX1.VmActThr, l.Act.OptThresh.Delta = 1e-9, 1e-9, 0, 0
		if i >= len(params.Layers) { // a deep layer sends all its activity, and has it throughout the step
			l.Act.OptThresh.Send, l.Act.Clamp.Range.Max = 0, 1
		}
	}
	for i, projection := range p.projections {
		projection.WtScale.Rel = float32(params.Projections[i].Strength)
		projection.Learn.Norm.On, projection.Learn.Momentum.On = false, false
	}
	p.network.UpdateParams()
	p.network.InitWts()
	p.takeWeights(ours)
	return p
}

func (p *peer) takeWeights(ours *leabra.Network) {
	for i, projection := range p.projections {
		receivers := projection.Recv.Shape().Len()
		for at, w := range ours.Weights(nil, i) {
			must(projection.SetSynVal("Wt", at/receivers, at%receivers, float32(w)))
		}
	}
}

// weights lists a projection's effective weights, sender by sender.
func weights(projection *theirs.Prjn) (values []float64) {
	for _, synapse := range projection.Syns {
		values = append(values, float64(synapse.Wt))
	}
	return values
}

// A snapshot has the activity, excitation and inhibition of the hidden and action layers in one cycle.
type snapshot [3][]float64

func ourSnapshot(n *leabra.Network) (s snapshot) {
	for variable := range s {
		s[variable] = n.Read(n.Read(nil, 1, variable), 2, variable)
	}
	return s
}

func (p *peer) snapshot() (s snapshot) {
	for _, unit := range slices.Concat(p.layers[1].Neurons, p.layers[2].Neurons) {
		for variable, value := range []float32{unit.Act, unit.Ge, unit.Gi} {
			s[variable] = append(s[variable], float64(value))
		}
	}
	return s
}

// largestGap is NaN if any value is.
func largestGap(a, b []float64) (gap float64) {
	for i := range a {
		gap = max(gap, math.Abs(a[i]-b[i]))
	}
	return gap
}

// gaps holds the largest differences between the simulators, and the peer's largest change in a weight.
type gaps struct{ activity, conductance, weight, learned float64 }

// compare teaches both simulators the same random steps. Ours has the parameters given, and the peer those of smallParams.
func compare(t *testing.T, params leabra.Params, seed lashley.Seed) (g gaps) {
	t.Helper()
	ours, err := leabra.New(params, smallSpace(), seed)
	if err != nil {
		t.Fatal(err)
	}
	twin := newTwin(ours, smallParams(params.Gain))
	var ourCycles, theirCycles []snapshot
	ours.Watch(func(lashley.Tick) { ourCycles = append(ourCycles, ourSnapshot(ours)) })
	twin.watch = func() { theirCycles = append(theirCycles, twin.snapshot()) }
	rng := seed.Stream("steps")
	for range 20 {
		percept := lashley.Percept{make([]float32, inputs)}
		for _, feature := range rng.Perm(inputs)[:activeInputs] {
			percept[0][feature] = 1
		}
		outcome := lashley.Outcome{Action: rng.IntN(outputs), Learn: true}
		var before [][]float64
		for _, projection := range twin.projections {
			before = append(before, weights(projection))
		}
		for _, agent := range []lashley.Agent{ours, twin} {
			agent.Act(percept)
			agent.Conclude(outcome)
		}
		for i, projection := range twin.projections {
			g.weight = max(g.weight, largestGap(ours.Weights(nil, i), weights(projection)))
			g.learned = max(g.learned, largestGap(before[i], weights(projection)))
		}
		twin.takeWeights(ours) // so that each step starts from the same weights
	}
	for cycle, s := range ourCycles {
		g.activity = max(g.activity, largestGap(s[0], theirCycles[cycle][0]))
		free := hiddens + outputs
		if cycle%(minusCycles+plusCycles) >= minusCycles {
			free = hiddens // the conductances of a clamped unit mean nothing
		}
		for variable := 1; variable < len(s); variable++ {
			g.conductance = max(g.conductance, largestGap(s[variable][:free], theirCycles[cycle][variable]))
		}
	}
	return g
}

const (
	mostActivityGap = 5e-4
	mostWeightGap   = 3e-4
)

func TestXCALAndPooledInhibitionFollowThePeerInEveryCycle(t *testing.T) {
	for seed := range lashley.Seed(4) {
		g := compare(t, smallParams(10), seed)
		t.Logf("%+v", g)
		if !(g.activity < mostActivityGap && g.conductance < mostActivityGap && g.weight < mostWeightGap && g.learned > 10*mostWeightGap) {
			t.Errorf("seed %d: %+v", seed, g)
		}
	}
}

// At the usual gain the feedback overshoots, and in some networks it magnifies even
// the difference in rounding. What the typical network learns must still agree.
func TestTheWeightsAgreeAtTheUsualGain(t *testing.T) {
	var weightGaps []float64
	for seed := range lashley.Seed(21) {
		g := compare(t, smallParams(100), seed)
		if !(g.weight < g.learned/2 && g.learned > 10*mostWeightGap) {
			t.Errorf("seed %d: %+v", seed, g)
		}
		weightGaps = append(weightGaps, g.weight)
	}
	slices.Sort(weightGaps)
	if median := weightGaps[len(weightGaps)/2]; median > mostWeightGap/2 {
		t.Errorf("the median gap between the weights is %g", median)
	}
}

func TestTheComparisonNoticesAnotherMechanism(t *testing.T) {
	for name, change := range map[string]func(*leabra.Params){
		"contrastive Hebbian learning": func(p *leabra.Params) { p.Rule = "chl" },
		"no floating threshold":        func(p *leabra.Params) { p.Layers[1].Hebbian = 0 },
		"k-winners-take-all":           func(p *leabra.Params) { p.Layers[1].Inhibition = "average" },
		"slightly more inhibition":     func(p *leabra.Params) { p.Layers[1].PoolGain = 1.82 },
	} {
		params := smallParams(10)
		change(&params)
		if g := compare(t, params, 0); !(g.activity > mostActivityGap || g.weight > mostWeightGap) {
			t.Errorf("%s went unnoticed: %+v", name, g)
		}
	}
}
