package control

import (
	"slices"

	"github.com/lashley/lashley"
)

// The most time steps and units that a timeline has.
const mostTimes, mostLines = 400, 60

// follow watches the first stimuli, and reports when the function that it returns is called.
func (s *session) follow() (report func()) {
	network, ok := lashley.Ability[lashley.Inspectable](s.network)
	if !ok {
		return func() {}
	}
	layers, stimuli := network.Layers(), 0
	var times [][][]float64 // by layer and unit
	stop := network.Watch(func(tick lashley.Tick) {
		if stimuli < s.Timeline && len(times) < mostTimes {
			now := make([][]float64, len(layers))
			for i, layer := range layers {
				if layer.Role == lashley.Context || layer.Role == lashley.Output {
					now[i] = network.Read(nil, i, 0)
				}
			}
			times = append(times, now)
		}
		if tick.Last {
			stimuli++
		}
	})
	return func() {
		stop()
		lines := 0
		for i, layer := range layers {
			for unit := 0; len(times) > 0 && unit < len(times[0][i]) && lines < mostLines; unit++ {
				if !slices.ContainsFunc(times, func(now [][]float64) bool { return now[i][unit] > 0.6 }) {
					continue
				}
				lines++
				for t, now := range times {
					x, name := float64(t+1), layer.Units[unit]
					s.job.Report(lashley.Row{Measure: Timeline, X: x, Value: max(now[i][unit], 0), Levels: []string{"timeline", " by time step", layer.Name + " · " + name}})
					if layer.Variables[0] == "overlap" {
						s.job.Report(lashley.Row{Measure: Overlaps, X: x, Value: now[i][unit], Levels: []string{layer.Name, name}})
					}
				}
			}
		}
	}
}
