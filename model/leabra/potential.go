package leabra

import "github.com/lashley/lashley/internal/num/simd"

// The membrane potential affects nothing else, and is seldom read. So each cycle leaves its
// conductances in a new record, and the potential is brought up to date from the records when it is needed.

// history holds a layer's conductances, cycle by cycle. Each record has the g_e_thr,
// then the g_e of every unit, and some padding. The first is the state before any cycle.
type history struct {
	records      []float32
	recordLength int
	// These are the starts of the present record, and of the last that the potential has gone through.
	present, integrated int
}

// mostRecorded limits the elements in a layer's history, unless cyclesAtOnce records need more.
const mostRecorded = 1 << 18

func newHistory(units, cyclesInStep int, path simd.Path) history {
	length, lanes := path.Padded(units+1), path.Padded(1)
	cycles := min(cyclesInStep, max(mostRecorded/length, cyclesAtOnce))
	records := make([]float32, lanes+(1+cycles)*length)
	return history{records: records[lanes-1:], recordLength: length} // so that the g_e start where a vector does
}

// excitation returns the present g_e of each unit.
func (l *layer) excitation() []float32 { return l.records[l.present+1:][:l.size] }

// geThreshold returns the present g_e_thr.
func (l *layer) geThreshold() float32 { return l.records[l.present] }

// makeRoom ensures that so many more cycles can be recorded.
func (l *layer) makeRoom(cycles int) {
	if l.present+(1+cycles)*l.recordLength > len(l.records) {
		l.startAgain()
	}
}

// startAgain makes the present record the first.
func (l *layer) startAgain() {
	l.integrate()
	copy(l.records, l.records[l.present:][:l.recordLength])
	l.present, l.integrated = 0, 0
}

// integrate takes the membrane potential through the recorded cycles:
//
//	V += activity_rate * (g_e (E_e - V) + g_i (E_i - V) + g_l (E_l - V))
func (l *layer) integrate() {
	dt := 1 - l.activityKept
	for l.integrated < l.present {
		l.integrated += l.recordLength
		gi, ge := l.inhibitionAt(l.records[l.integrated]), l.records[l.integrated+1:]
		for j, v := range l.potential {
			current := float32(ge[j]*(excitatoryReversal-v)) + float32(gi*(inhibitoryReversal-v)) + float32(l.leak*(leakReversal-v))
			l.potential[j] = min(max(v+float32(dt*current), 0), excitatoryReversal) // only huge conductances overshoot
		}
	}
}
