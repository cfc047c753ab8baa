// Command jobs measures what the runner adds to a sweep of 100,000 short jobs:
// its journal, tables, summary and report, against the same work in a bare loop.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"

	"github.com/lashley/lashley"
	"github.com/lashley/lashley/bench/internal/peer"
	"github.com/lashley/lashley/bench/internal/timing"
	"github.com/lashley/lashley/model/queuing"
	"github.com/lashley/lashley/task/recall"
)

const points, seeds = 10, 10_000

var (
	lists = flag.Int("lists", 3000, "the lists that each job recalls, which should take about 1 ms")
	bare  = flag.Int("bare", 0, "only do the work of so many seeds, and keep nothing")
)

func work(seeds int) {
	task := recall.DefaultParams()
	task.Lists = *lists
	protocol, err := recall.Open(task)
	peer.Must(err)
	models := queuing.Models()
	primacy := models[slices.IndexFunc(models, func(m lashley.Model) bool { return m.Name == "primacy" })]
	for point := range points {
		params := primacy.Params().(*queuing.PrimacyParams)
		params.Noise = float64(point+1) / 10
		for seed := range lashley.Seed(seeds) {
			network := must(primacy.New(params, protocol.Design().Space, seed+1)).(lashley.Sequencer)
			job := lashley.Job{Seed: seed + 1, Report: func(lashley.Row) {}, Mark: func(string, int) {}}
			peer.Must(protocol.Train(context.Background(), network, job))
			peer.Must(protocol.Test(context.Background(), network, job))
		}
	}
}

func must[T any](value T, err error) T {
	peer.Must(err)
	return value
}

func main() {
	flag.Parse()
	if *bare > 0 {
		headroom := make([]byte, 24<<20) // as the command has, so that both collect garbage as seldom
		work(*bare)
		runtime.KeepAlive(headroom)
		return
	}
	dir := must(os.MkdirTemp("", "lashley-bench-"))
	program := must(timing.Build(dir))
	sweep := func(seeds int) timing.Cost {
		return must(timing.Command(program, "run", "serial-recall", "--model", "primacy", "--sweep", "noise={from: 0.1, to: 1, step: 0.1}",
			"--set", fmt.Sprint("lists=", *lists), "--seeds", strconv.Itoa(seeds), "--jobs", "1", "--out", filepath.Join(dir, strconv.Itoa(seeds))))
	}
	tenth := sweep(seeds / 10)
	// The two run side by side, so that a machine whose speed drifts treats them alike.
	loop := make(chan timing.Cost)
	go func() {
		loop <- must(timing.Command(must(os.Executable()), "-bare", strconv.Itoa(seeds), "-lists", strconv.Itoa(*lists)))
	}()
	whole, alone := sweep(seeds), <-loop
	peer.Must(os.RemoveAll(dir))

	fmt.Printf("ms a job: %.3f in a bare loop, %.3f in a run; MB: %.0f for %d jobs, %.0f for a tenth of them\n",
		1000*alone.Seconds/(points*seeds), 1000*whole.Seconds/(points*seeds), whole.Megabytes, points*seeds, tenth.Megabytes)
	var targets timing.Targets
	targets.AtMost("overhead, in per cent", 100*(whole.Seconds/alone.Seconds-1), 10)
	targets.AtMost("peak memory, at ten times the jobs", whole.Megabytes/tenth.Megabytes, 1.25)
	targets.Exit()
}
