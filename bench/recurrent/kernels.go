package main

import (
	"fmt"
	"os"

	"github.com/lashley/lashley/bench/internal/peak"
	"github.com/lashley/lashley/bench/internal/peer"
	"github.com/lashley/lashley/bench/internal/timing"
	"github.com/lashley/lashley/internal/num/simd"
	"github.com/lashley/lashley/internal/num/simd/dense"
)

// episodeSteps is the mean length of the episodes of coffee and tea.
const episodeSteps = 31

// inputsOn is about how many inputs are on in a step, with the bias.
const inputsOn = 5

// A kernel is one part of an episode's training. It has so many multiplications
// in the episode, with or without an addition, and not counting padding.
type kernel struct {
	name            string
	multiplications int
	episode         func()
}

func kernels(m *dense.Machine, inputs, units, actions int) []kernel {
	const steps = episodeSteps
	matrix := dense.NewMatrix
	input, hidden, deltas := matrix(steps, inputs+1), matrix(steps, units), matrix(steps, units)
	sent, errors, outputs := matrix(steps, units+1), matrix(steps, actions), matrix(steps, actions)
	fromInput, fromContext, fromHidden := matrix(inputs+1, units), matrix(units, units), matrix(units+1, actions)
	toContext, toHidden := matrix(units, units), matrix(actions, units)
	net, zeros := simd.Floats(units), simd.Floats(max(units, actions))
	sets := make([]simd.Set, steps)
	for t := range sets {
		sets[t] = simd.NewSet(inputs + 1)
		for i := range inputsOn {
			input.Row(t)[(t+7*i)%inputs] = 1
		}
	}
	weights := 0
	var adamArrays [][4]*dense.Matrix
	for _, w := range []*dense.Matrix{fromInput, fromContext, fromHidden} {
		weights += w.Rows * w.Columns
		adamArrays = append(adamArrays, [4]*dense.Matrix{w, matrix(w.Rows, w.Columns), matrix(w.Rows, w.Columns), matrix(w.Rows, w.Columns)})
	}
	sparse, recurrent, output := steps*inputsOn*units, steps*units*units, steps*(units+1)*actions
	const perExp, perAdam = 9, 9 // as in package dense's scalar kernels
	return []kernel{
		{"input to hidden", sparse, func() { m.GatherRows(hidden, input, sets, fromInput, 0, steps) }},
		{"context to hidden, and tanh", recurrent + steps*units*(perExp+1), func() { m.Recur(hidden, net, zeros, fromContext, 0, steps, dense.Tanh) }},
		{"hidden to output", output, func() { m.MultiplyRows(errors, zeros, sent, fromHidden, 0, steps) }},
		{"softmax", steps * actions * perExp, func() { m.SoftmaxRows(outputs, 0, steps) }},
		{"transposing the weights", 0, func() {
			m.Transpose(toContext, fromContext)
			m.Transpose(toHidden, fromHidden)
		}},
		{"errors back to hidden", steps * actions * units, func() { m.MultiplyRowsInOrder(deltas, zeros, errors, toHidden, 0, steps) }},
		{"errors back through time", recurrent, func() { m.Unwind(deltas, hidden, toContext, steps, dense.Tanh) }},
		{"gradient of the input's weights", sparse, func() { m.Scatter(fromInput, input, deltas, sets) }},
		{"gradient of the context's weights", recurrent, func() { m.Correlate(fromContext, hidden, deltas, steps) }},
		{"gradient of the output's weights", output, func() { m.Correlate(fromHidden, sent, errors, steps) }},
		{"length of the gradient", weights, func() {
			for _, a := range adamArrays {
				m.SumSquares(a[1])
			}
		}},
		{"Adam", weights * perAdam, func() {
			for _, a := range adamArrays {
				m.Adam(a[0], a[1], a[2], a[3], dense.Update{Rate: 0.005, Gain: 1, Keep: 1, MeanRate: 0.3, SquareRate: 0.01})
			}
		}},
	}
}

// printShares times each kernel alone, and then the whole training, in turns with the bare loop.
func printShares(whole *contender, inputs, units, actions int) {
	bare, ok := peak.MultiplyAdds(simd.Path(whole.name))
	if !ok {
		return
	}
	peer.Must(os.Setenv(simd.Variable, whole.name))
	machine, err := dense.NewMachine()
	peer.Must(err)
	all, contenders := kernels(machine, inputs, units, actions), []timing.Contender{bare}
	total := kernel{name: "the whole training"}
	for _, k := range all {
		total.multiplications += k.multiplications
		contenders = append(contenders, timing.Contender{Name: k.name, Round: func() int {
			const episodes = 4000
			for range episodes {
				k.episode()
			}
			return episodes
		}})
	}
	times := map[string]timing.Times{}
	for range rounds {
		for name, t := range timing.Race(1, contenders) {
			times[name] = append(times[name], t...)
		}
		microseconds, _ := whole.round()
		times[total.name] = append(times[total.name], microseconds*episodeSteps)
	}
	fmt.Printf("\nOn %s the bare loop does %.0f multiply-adds in a nanosecond\n", whole.name, 1e-3/times[bare.Name].Median())
	fmt.Printf("%-36s %9s %20s\n", "", "ns a step", "share of the limit")
	for _, k := range append(all, total) {
		share := peak.Share(times[bare.Name], times[k.name], k.multiplications)
		fmt.Printf("%-36s %9.0f %19.0f%%\n", k.name, 1e3*times[k.name].Median()/episodeSteps, 100*share)
	}
}
