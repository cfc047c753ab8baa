package likelihood

import (
	"math"
	"slices"

	"github.com/lashley/lashley/exact"
	"github.com/lashley/lashley/param"
)

// Contaminants are the responses that no model is asked to explain. Each response is a mixture of an omission,
// an intrusion from outside the list, an item that was skipped earlier, a random guess (a lapse), and the model's own choice.
//
// The log odds of an omission follow a parabola through the first, middle and last positions. They rise with
// the model's uncertainty about the next item, and with what has gone wrong in the trial so far. So do those of an intrusion.
type Contaminants struct {
	OmissionFirst          float64 `json:"omission_first" default:"0" range:"0,1" fit:"1e-6,0.99" usual:"0.005,0.05" help:"Probability of an omission at the first position, if memory is certain."`
	OmissionMiddle         float64 `json:"omission_middle" default:"0" range:"0,1" fit:"1e-6,0.99" usual:"0.005,0.05" help:"The same in the middle of the list, after a trial that is correct so far."`
	OmissionLast           float64 `json:"omission_last" default:"0" range:"0,1" fit:"1e-6,0.99" usual:"0.005,0.05" help:"The same at the last position."`
	OmissionUncertainty    float64 `json:"omission_uncertainty" default:"0" range:"-20,20" fit:"-5,10" usual:"0,2" help:"Rise in the log odds of an omission from a certain memory to a wholly uncertain one."`
	OmissionAfterOmission  float64 `json:"omission_after_omission" default:"0" range:"-20,20" fit:"-5,10" usual:"0.5,2.5" help:"Rise in those log odds directly after an omission."`
	OmissionAfterIntrusion float64 `json:"omission_after_intrusion" default:"0" range:"-20,20" fit:"-5,10" usual:"0,1" help:"Rise in those log odds directly after an intrusion."`
	OmissionAfterAny       float64 `json:"omission_after_any" default:"0" range:"-20,20" fit:"-5,10" usual:"0,2" help:"Rise in those log odds once the trial has had any omission."`
	OmissionAfterError     float64 `json:"omission_after_error" default:"0" range:"-20,20" fit:"-5,10" usual:"0,1" help:"Rise in those log odds directly after any wrong response."`

	IntrusionFirst          float64 `json:"intrusion_first" default:"0" range:"0,1" fit:"1e-6,0.99" usual:"0.005,0.05" help:"Probability that an item given at the first position is from outside the list, if memory is certain."`
	IntrusionMiddle         float64 `json:"intrusion_middle" default:"0" range:"0,1" fit:"1e-6,0.99" usual:"0.005,0.08" help:"The same in the middle of the list, after a trial that is correct so far."`
	IntrusionLast           float64 `json:"intrusion_last" default:"0" range:"0,1" fit:"1e-6,0.99" usual:"0.005,0.08" help:"The same at the last position."`
	IntrusionUncertainty    float64 `json:"intrusion_uncertainty" default:"0" range:"-20,20" fit:"-5,10" usual:"0,2" help:"Rise in the log odds of an intrusion from a certain memory to a wholly uncertain one."`
	IntrusionAfterOmission  float64 `json:"intrusion_after_omission" default:"0" range:"-20,20" fit:"-5,10" usual:"0,1" help:"Rise in those log odds directly after an omission."`
	IntrusionAfterIntrusion float64 `json:"intrusion_after_intrusion" default:"0" range:"-20,20" fit:"-5,10" usual:"0,1" help:"Rise in those log odds directly after an intrusion."`
	IntrusionAfterAny       float64 `json:"intrusion_after_any" default:"0" range:"-20,20" fit:"-5,10" usual:"0,1" help:"Rise in those log odds once the trial has had any intrusion."`
	IntrusionAfterError     float64 `json:"intrusion_after_error" default:"0" range:"-20,20" fit:"-5,10" usual:"0,1" help:"Rise in those log odds directly after any wrong response."`

	LateRecall float64 `json:"late_recall" default:"0" range:"0,1" fit:"1e-6,0.999" usual:"0.03,0.2" help:"Probability that a response from the list is an item that was skipped earlier, while there is one."`
	Lapse      float64 `json:"lapse" default:"0" range:"0,1" fit:"1e-6,1" usual:"0.005,0.08" help:"Probability that any other response from the list is a guess among all its items."`
}

// The places of the contaminants' parameters, in the order of their declaration. Omissions
// have a weight for each predictor, of which the first three are the positions, and then intrusions do.
const (
	uncertainty = iota + 3
	afterOmission
	afterIntrusion
	afterAny
	afterError
	predictors

	ofOmissions  = 0
	ofIntrusions = predictors
	lateRecall   = 2 * predictors
	lapse        = lateRecall + 1
	contaminants = lapse + 1
)

// predicted returns the kind of response whose log odds a parameter changes from those at its position. With no such response it cannot be estimated.
func predicted(key string) (response int, isPredictor bool) {
	place := slices.Index(contaminantKeys, key)
	if place >= ofIntrusions {
		return intruded, place < lateRecall && place%predictors >= uncertainty
	}
	return omitted, place >= uncertainty
}

var contaminantKeys = param.Keys(Contaminants{})

// A situation is all that the contaminants know of a trial so far.
type situation struct {
	length, items, position                   int
	afterOmission, afterIntrusion, afterError bool
	anyOmission, anyIntrusion                 bool
	skipped                                   int // how many items wait to be recalled late
}

// A progress follows the responses to one list.
type progress struct {
	situation
	list *List
	// history is what the model is told. An item that it retrieved for an omission or an intrusion waits to be recalled late.
	history, waiting, said []int
}

func (p *progress) start(l *List) {
	p.situation, p.list = situation{length: l.Length(), items: l.Items}, l
	p.history, p.waiting, p.said = p.history[:0], p.waiting[:0], p.said[:0]
}

func (p *progress) advance(response int) {
	due := p.list.Shown.Items[p.position]
	p.afterOmission, p.afterIntrusion, p.afterError = response == omitted, response == intruded, response != due
	p.anyOmission, p.anyIntrusion = p.anyOmission || p.afterOmission, p.anyIntrusion || p.afterIntrusion
	p.history = append(p.history, p.list.retrieved(p.position, response))
	if response < 0 {
		if !slices.Contains(p.waiting, due) && count(p.said, due) < count(p.list.Shown.Items[:p.position+1], due) {
			p.waiting = append(p.waiting, due)
		}
	} else {
		p.said = append(p.said, response)
		p.waiting = slices.DeleteFunc(p.waiting, func(item int) bool { return item == response })
	}
	p.position, p.skipped = p.position+1, len(p.waiting)
}

func count(items []int, item int) (times int) {
	for _, other := range items {
		if other == item {
			times++
		}
	}
	return times
}

// predictorValues has the predictors of an omission and of an intrusion.
type predictorValues struct{ ofOmission, ofIntrusion [predictors]float64 }

func (v *predictorValues) set(s *situation, uncertain float64) {
	x := float64(s.position) / float64(max(s.length-1, 1))
	for _, of := range [...]*[predictors]float64{&v.ofOmission, &v.ofIntrusion} {
		of[0], of[1], of[2] = (1-x)*(1-2*x), 4*x*(1-x), x*(2*x-1)
		of[uncertainty] = uncertain
		of[afterOmission], of[afterIntrusion] = exact.OneIf(s.afterOmission), exact.OneIf(s.afterIntrusion)
		of[afterError] = exact.OneIf(s.afterError)
	}
	v.ofOmission[afterAny], v.ofIntrusion[afterAny] = exact.OneIf(s.anyOmission), exact.OneIf(s.anyIntrusion)
}

// uncertaintyOf is the chance that two responses drawn from a forecast differ. Every model has it, on the same scale.
func uncertaintyOf(forecast []float64) float64 {
	alike := 0.0
	for _, p := range forecast {
		alike += p * p
	}
	return 1 - alike
}

// weights holds the contaminants' parameters, with the probabilities at the three positions as log odds.
type weights [contaminants]float64

// slopes has the derivative of each weight with respect to its parameter.
func weigh(values *[contaminants]float64) (w, slopes weights) {
	for i, value := range values {
		w[i], slopes[i] = value, 1
		if i < lateRecall && i%predictors < uncertainty {
			p := min(max(value, impossible*impossible), 1-1e-15)
			w[i], slopes[i] = math.Log(p/(1-p)), 1/(p*(1-p))
		}
	}
	// A rate that is 0 at any of the three positions would swing the parabola to 1 elsewhere.
	for _, first := range []int{ofOmissions, ofIntrusions} {
		for i := first; i < first+uncertainty && slices.Max(values[first:first+uncertainty]) > 0; i++ {
			w[i] = max(w[i], leastLogOdds)
		}
	}
	return w, slopes
}

const leastLogOdds = -30

// A mixture has the probability of each source of a response, given that it came from none of the sources before.
type mixture struct{ omission, intrusion, late, lapse float64 }

func (w *weights) mixture(x *predictorValues, skipped int) mixture {
	var omission, intrusion float64 // as log odds
	for k := range predictors {
		omission += w[ofOmissions+k] * x.ofOmission[k]
		intrusion += w[ofIntrusions+k] * x.ofIntrusion[k]
	}
	return mixture{logistic(omission), logistic(intrusion), w[lateRecall] * exact.OneIf(skipped > 0), w[lapse]}
}

func logistic(x float64) float64 { return 1 / (1 + math.Exp(-x)) }
