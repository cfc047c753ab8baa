package leabra

import "github.com/lashley/lashley/internal/num/simd"

// The membrane potential affects nothing else, and is seldom read. So a cycle only records
// its conductances, and the potential is brought up to date from the records when it is needed.

// history holds the cycles that a layer's potential has yet to go through.
type history struct {
	// Each record has the g_e of every unit, some padding, and last the layer's g_e_thr.
	records                []float32
	recordLength, recorded int // in elements
}

// mostRecorded limits the elements in a layer's history, unless cyclesAtOnce records need more.
const mostRecorded = 1 << 18

func newHistory(units, cyclesInStep int, path simd.Path) history {
	length := path.Padded(units + 1)
	cycles := min(cyclesInStep, max(mostRecorded/length, cyclesAtOnce))
	return history{records: make([]float32, cycles*length), recordLength: length}
}

// makeRoom ensures that so many more cycles can be recorded.
func (l *layer) makeRoom(cycles int) {
	if l.recorded+cycles*l.recordLength > len(l.records) {
		l.integrate()
	}
}

func (l *layer) record() {
	copy(l.records[l.recorded:], l.excitation)
	l.recorded += l.recordLength
	l.records[l.recorded-1] = l.geThreshold
}

// integrate takes the membrane potential through the recorded cycles:
//
//	V += activity_rate * (g_e (E_e - V) + g_i (E_i - V) + g_l (E_l - V))
func (l *layer) integrate() {
	dt := 1 - l.activityKept
	for start := 0; start < l.recorded; start += l.recordLength {
		record := l.records[start:][:l.recordLength]
		gi := l.inhibitionAt(record[len(record)-1])
		for j, v := range l.potential {
			current := float32(record[j]*(excitatoryReversal-v)) + float32(gi*(inhibitoryReversal-v)) + float32(l.leak*(leakReversal-v))
			l.potential[j] = min(max(v+float32(dt*current), 0), excitatoryReversal) // only huge conductances overshoot
		}
	}
	l.recorded = 0
}
