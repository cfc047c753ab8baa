package likelihood

import (
	"math"

	"github.com/lashley/lashley/exact"
)

// forecasts is what a model says of a block, before the contaminants are mixed in.
type forecasts struct {
	// ofEvents has the model's own probability of each event, and uncertainties its uncertainty at each node.
	ofEvents, uncertainties []float64
	// strayTimes has the density of each event's latency if the response was not the model's. It is empty unless latencies are fitted.
	strayTimes []float64
}

// resize makes room for a block, with so many numbers in the place of each.
func (f *forecasts) resize(b *Block, each int, isTimed bool) {
	f.ofEvents, f.uncertainties = zeroed(f.ofEvents, len(b.events)*each), zeroed(f.uncertainties, len(b.nodes)*each)
	if isTimed {
		f.strayTimes = zeroed(f.strayTimes, len(b.events)*each)
	}
}

func zeroed(xs []float64, length int) []float64 {
	return append(xs[:0], make([]float64, length)...)
}

// mix writes the probability of each event, given the model's forecasts and the contaminants:
//
//	o [omitted] + (1 - o) (i [intruded] + (1 - i) (late [skipped] / skipped + (1 - late) (lapse / items + (1 - lapse) model)))
//
// Unless scores is nil, it also writes the derivative of each event's log probability: first along
// the parameters of which slopes has the derivatives, and then along every contaminant.
func (b *Block) mix(values *[contaminants]float64, ofModel, slopes *forecasts, probabilities []float64, scores [][]float64) {
	w, ofWeights := weigh(values)
	along := len(scores) - contaminants
	var x predictorValues
	for at := range b.nodes {
		s := &b.nodes[at].situation
		x.set(s, ofModel.uncertainties[at])
		m := w.mixture(&x, s.skipped)
		for index := b.nodes[at].firstEvent; index != absent; index = b.events[index].next {
			e, own, stray := &b.events[index], ofModel.ofEvents[index], 1.0
			if len(ofModel.strayTimes) > 0 {
				stray = ofModel.strayTimes[index]
			}
			// Each source's probability of the event, from the last source to the first.
			isOmission, isIntrusion := exact.OneIf(e.response == omitted), exact.OneIf(e.response == intruded)
			guess, late := exact.OneIf(e.response >= 0)/float64(s.items), exact.OneIf(e.isLate)/float64(max(s.skipped, 1))
			notLate := m.lapse*guess*stray + (1-m.lapse)*own
			fromList := m.late*late*stray + (1-m.late)*notLate
			given := m.intrusion*isIntrusion*stray + (1-m.intrusion)*fromList
			p := m.omission*isOmission*stray + (1-m.omission)*given + math.SmallestNonzeroFloat32
			probabilities[index] = p
			if scores == nil {
				continue
			}

			listShare := (1 - m.omission) * (1 - m.intrusion) / p
			byOmission := m.omission * (1 - m.omission) * (isOmission*stray - given) / p
			byIntrusion := m.intrusion * listShare * (isIntrusion*stray - fromList)
			byUncertainty := byOmission*w[ofOmissions+uncertainty] + byIntrusion*w[ofIntrusions+uncertainty]
			byOwn := listShare * (1 - m.late) * (1 - m.lapse)
			for k := range along {
				scores[k][index] = byOwn*slopes.ofEvents[int(index)*along+k] + byUncertainty*slopes.uncertainties[at*along+k]
			}
			for k := 0; k < along && len(slopes.strayTimes) > 0; k++ {
				scores[k][index] += (1 - byOwn*own) / stray * slopes.strayTimes[int(index)*along+k]
			}
			rest := scores[along:]
			for k := range predictors {
				rest[ofOmissions+k][index] = byOmission * x.ofOmission[k] * ofWeights[ofOmissions+k]
				rest[ofIntrusions+k][index] = byIntrusion * x.ofIntrusion[k] * ofWeights[ofIntrusions+k]
			}
			rest[lateRecall][index] = listShare * exact.OneIf(s.skipped > 0) * (late*stray - notLate)
			rest[lapse][index] = listShare * (1 - m.late) * (guess*stray - own)
		}
	}
}
