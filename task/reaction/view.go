package reaction

import (
	"fmt"

	"github.com/lashley/lashley"
)

// show gives any viewer the stimulus, before the reaction or with it.
func (t trial) show(viewer lashley.Viewer, reactions []lashley.Reaction) {
	if viewer == nil {
		return
	}
	scene := lashley.Scene{Caption: t.name, Ended: reactions != nil}
	if !t.free {
		scene.Wanted = []string{keys[t.key]}
	}
	for _, r := range reactions {
		if r.Action == lashley.TimedOut {
			scene.Done = []lashley.Deed{{Name: "(too late)", Slip: true}}
		} else if scene.Done = []lashley.Deed{{Name: keys[r.Action], Slip: !t.free && r.Action != t.key}}; r.Latency > 0 {
			scene.Caption += fmt.Sprintf(": %.0f cycles", r.Latency)
		}
	}
	viewer.Show(scene)
}
