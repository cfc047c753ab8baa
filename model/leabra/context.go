package leabra

// restScalar returns each layer to rest, and brings the activity of its deep layer,
// to which noise may have been added, within 0..1.
func restScalar(layers []*layer) {
	for _, l := range layers {
		clear(l.activity)
		clear(l.senders)
		clear(l.excitation())
		fill(l.potential, leakReversal)
		copy(l.bar, l.firstBar)
		copy(l.held, l.noise)

		deep := l.deep
		for j, y := range deep.activity {
			if y <= leastActivity {
				y = 0
			} else if y > 1 {
				y = 1
			}
			deep.activity[j] = y * deep.alive[j]
		}
		deep.senders.Above(deep.activity, 0)
	}
}

// updateContextScalar updates each deep layer at the end of the plus phase:
//
//	context = memory * context + (1 - memory) * y+
//
// With a memory of 0 this is the paper's context, the state at the end of the last plus phase.
func updateContextScalar(layers []*layer) {
	for _, l := range layers {
		context, alive := l.deep.activity[:l.size], l.deep.alive[:l.size]
		for j, y := range l.activity[:l.size] {
			context[j] = min(float32(l.memory*context[j])+float32((1-l.memory)*y), 1) * alive[j] // rounding may pass 1
		}
	}
}
