package likelihood

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"github.com/lashley/lashley/exact"
	"github.com/lashley/lashley/model/choice"
)

// Timing turns a model's competition into a race in time. A model that is a race of diffusions keeps its own.
// In any other, each unit finishes after a lognormal time that falls with its strength, which is its activation in units of the noise:
//
//	log time = log decision_time - time_spread (strength + Gaussian noise - baseline)
//
// The baseline is the leading strength at the first response, or as far as time_inhibition says, that at the present one.
// It does not change who wins, so the responses of an arg-max model stay as they were.
type Timing struct {
	DecisionTime    float64 `json:"decision_time" default:"0.5" range:"0.001,100" fit:"0.01,30" usual:"0.3,0.8" unit:"seconds" help:"Typical time that the race takes for an item as strong as the first."`
	NondecisionTime float64 `json:"nondecision_time" default:"0.05" range:"0,10" fit:"0,1" usual:"0.02,0.1" unit:"seconds" help:"Time that every response takes besides."`
	FirstTime       float64 `json:"first_time" default:"0.2" range:"0,30" fit:"0,3" usual:"0.05,0.3" unit:"seconds" help:"Further time that the first response takes."`
	FirstSlowing    float64 `json:"first_slowing" default:"2" range:"0.01,100" fit:"0.1,30" usual:"1.2,3" help:"Factor by which the race for the first response is slower."`
	TimeSpread      float64 `json:"time_spread" default:"0.6" range:"0.001,10" fit:"0.02,5" usual:"0.5,0.9" help:"Standard deviation of a unit's log finishing time. A race of diffusions has its own."`
	TimeInhibition  float64 `json:"time_inhibition" default:"0.9" range:"0,1" fit:"0,1" usual:"0.8,1" help:"How far a time depends on the differences between activations, and not on their level. A race of diffusions has none."`
	StrayTime       float64 `json:"stray_time" default:"0.8" range:"0.001,100" fit:"0.02,30" usual:"0.5,1.2" unit:"seconds" help:"Median latency of omissions, intrusions, late recalls and guesses, which first_slowing also multiplies."`
	StraySpread     float64 `json:"stray_spread" default:"0.9" range:"0.001,10" fit:"0.05,5" usual:"0.7,1.1" help:"Standard deviation of their log latency."`
	Outliers        float64 `json:"outliers" default:"0.005" range:"0,1" fit:"1e-5,0.2" usual:"0.002,0.02" help:"Share of the latencies that are uniform from 0 to 300 seconds."`
}

// The places of the timing's parameters, in the order of their declaration.
const (
	decisionTime = iota
	nondecisionTime
	firstTime
	firstSlowing
	timeSpread
	timeInhibition
	strayTime
	straySpread
	outliers
	timings
)

// LongestLatency is the end of the outliers' range, in seconds. A longer latency counts as unknown.
const LongestLatency = 300

// secondsAt returns one of a trial's latencies, which are in milliseconds, or NaN if it is not known.
func secondsAt(latencies []float64, position int) float64 {
	if position >= len(latencies) || latencies[position] <= 0 || latencies[position] > 1000*LongestLatency {
		return math.NaN()
	}
	return latencies[position] / 1000
}

// A density has derivatives along the model's own parameters, and along all of the timing's.
type density struct {
	value    float64
	ofModel  []float64
	ofTiming [timings]float64
}

func (d *density) reset(value float64, along int) {
	*d = density{value: value, ofModel: zeroed(d.ofModel, along)}
}

// A race gives the joint densities of responses and their latencies, for one list.
type race struct {
	predictor *choice.Predictor
	timing    *[timings]float64
	along     int
	// first is the leading strength in the first contest.
	first        density
	joint, stray density
	// ofWin is the log of one winner's density, and lead the leading strength in its contest.
	ofWin, lead density
}

func (r *race) start(p *choice.Predictor, timing *[timings]float64, along int) {
	r.predictor, r.timing, r.along = p, timing, along
	r.leadOf(p.FirstContest(), &r.first)
}

// leadOf writes the smooth maximum of a contest's strengths, log Σ exp(strength).
func (r *race) leadOf(c choice.Contest, lead *density) {
	lead.reset(0, r.along)
	if len(c.Strengths) == 0 || math.IsInf(floats.Max(c.Strengths), -1) {
		lead.value = 1
		return
	}
	lead.value = floats.LogSumExp(c.Strengths)
	for unit := 0; r.along > 0 && unit < len(c.Strengths); unit++ {
		addScaled(lead.ofModel, math.Exp(c.Strengths[unit]-lead.value), r.row(c, unit))
	}
}

func (r *race) row(c choice.Contest, unit int) []float64 {
	return c.Derivatives[unit*r.along:][:r.along]
}

// clock returns the time that passes outside the race, and the factor by which the race is slowed.
func (r *race) clock(isFirst bool) (delay, slowing float64) {
	if isFirst {
		return r.timing[nondecisionTime] + r.timing[firstTime], r.timing[firstSlowing]
	}
	return r.timing[nondecisionTime], 1
}

// densities returns that of the model's giving a response after some seconds, and that of so long a latency for a
// response from elsewhere. The response's probability, p, serves for outliers and where the latency is not known.
func (r *race) densities(response int, p float64, ofP []float64, seconds float64, isFirst bool) (joint, stray *density) {
	joint, stray = &r.joint, &r.stray
	joint.reset(0, r.along)
	stray.reset(1, 0)
	if math.IsNaN(seconds) {
		joint.value = p
		copy(joint.ofModel, ofP)
		return joint, stray
	}
	r.timeStray(seconds, isFirst)
	r.predictor.Ways(response, func(way *choice.Way) {
		wins := r.winDensity(way, seconds, isFirst)
		joint.value += way.Probability * wins
		if wins > 0 {
			addScaled(joint.ofModel, wins, way.ProbabilityDerivatives)
			addScaled(joint.ofModel, way.Probability*wins, r.ofWin.ofModel)
			addScaled(joint.ofTiming[:], way.Probability*wins, r.ofWin.ofTiming[:])
		}
	})
	r.addOutliers(joint, p, ofP)
	r.addOutliers(stray, 1, nil)
	return joint, stray
}

func (r *race) addOutliers(d *density, p float64, ofP []float64) {
	share := r.timing[outliers]
	floats.Scale(1-share, d.ofModel)
	floats.Scale(1-share, d.ofTiming[:])
	addScaled(d.ofModel, share/LongestLatency, ofP)
	d.ofTiming[outliers] = p/LongestLatency - d.value
	d.value += share*d.ofTiming[outliers] + math.SmallestNonzeroFloat32
}

// timeStray works out the lognormal density of a stray response's latency.
func (r *race) timeStray(seconds float64, isFirst bool) {
	_, slowing := r.clock(isFirst)
	spread, d := r.timing[straySpread], &r.stray
	z := math.Log(seconds/(r.timing[strayTime]*slowing)) / spread
	d.value = normalDensity(z) / (spread * seconds)
	d.ofTiming[strayTime] = d.value * z / (spread * r.timing[strayTime])
	d.ofTiming[straySpread] = d.value * (z*z - 1) / spread
	if isFirst {
		d.ofTiming[firstSlowing] = d.value * z / (spread * slowing)
	}
}

// winDensity is the winner's density of finishing at a time, times the probability
// that each other unit has not yet finished. It leaves the derivatives of its log in r.ofWin.
func (r *race) winDensity(way *choice.Way, seconds float64, isFirst bool) float64 {
	of := &r.ofWin
	of.reset(0, r.along)
	if way.Winner == choice.None { // nothing competes, so the omission takes as long as any other
		if r.stray.value > 0 {
			floats.ScaleTo(of.ofTiming[:], 1/r.stray.value, r.stray.ofTiming[:])
		}
		return r.stray.value
	}
	delay, slowing := r.clock(isFirst)
	if seconds <= delay || math.IsInf(way.Strengths[way.Winner], -1) {
		return 0
	}
	// The race is worked out in units of its typical time.
	typical := r.timing[decisionTime] * slowing
	time := (seconds - delay) / typical
	finish := r.finishLognormal
	if r.predictor.IsDiffusion() {
		finish = r.finishDiffusion
	}
	ofLogTime, byLogTime := finish(way, time)
	of.ofTiming[decisionTime] = -byLogTime / r.timing[decisionTime]
	of.ofTiming[nondecisionTime] = (1 - byLogTime) / (seconds - delay)
	if isFirst {
		of.ofTiming[firstTime], of.ofTiming[firstSlowing] = of.ofTiming[nondecisionTime], -byLogTime/slowing
	}
	return ofLogTime / (seconds - delay)
}

// finishLognormal returns the density of the log of a time, and the derivative of that density's log along it.
func (r *race) finishLognormal(way *choice.Way, time float64) (density, slope float64) {
	spread, inhibition, of := r.timing[timeSpread], r.timing[timeInhibition], &r.ofWin
	r.leadOf(way.Contest, &r.lead)
	// needed is the noisy strength with which a unit finishes at this time.
	needed := inhibition*r.lead.value + (1-inhibition)*r.first.value - math.Log(time)/spread
	density, byNeeded := 1/spread, 0.0
	for unit, strength := range way.Strengths {
		z, byZ := needed-strength, 0.0
		switch {
		case unit == way.Winner:
			density, byZ = density*normalDensity(z), -z
		case z < negligible:
			below := normalBelow(z)
			density, byZ = density*below, normalDensity(z)/below
		}
		if density == 0 {
			return 0, 0
		}
		byNeeded += byZ
		addScaled(of.ofModel, -byZ, r.row(way.Contest, unit))
	}
	addScaled(of.ofModel, byNeeded*inhibition, r.lead.ofModel)
	addScaled(of.ofModel, byNeeded*(1-inhibition), r.first.ofModel)
	of.ofTiming[timeInhibition] = byNeeded * (r.lead.value - r.first.value)
	of.ofTiming[timeSpread] = (byNeeded*math.Log(time)/spread - 1) / spread
	return density, -byNeeded / spread
}

// negligible is the number of standard deviations past which a normal distribution has nothing left.
const negligible = 8

// finishDiffusion is the same for diffusions with a noise and a boundary of 1, whose finishing times have Wald distributions.
func (r *race) finishDiffusion(way *choice.Way, time float64) (density, slope float64) {
	t, of := time/r.first.value, &r.ofWin // the first leader's mean time is 1 over its drift
	root := math.Sqrt(t)
	density = 1
	for unit, drift := range way.Strengths {
		short, byDrift := (1-drift*t)/root, 0.0
		switch {
		case unit == way.Winner:
			density *= normalDensity(short) / root
			byDrift, slope = 1-drift*t, slope+(1/t-drift*drift*t-1)/2
		case short < negligible:
			// Of the paths that are short of the boundary now, these have touched it before.
			touched := normalDensity(short) * mills((1+drift*t)/root)
			left := max(normalBelow(short)-touched, 0)
			density *= left
			byDrift, slope = -2*touched/left, slope-normalDensity(short)/root/left
		}
		if density == 0 {
			return 0, 0
		}
		addScaled(of.ofModel, byDrift, r.row(way.Contest, unit))
	}
	addScaled(of.ofModel, -slope/r.first.value, r.first.ofModel)
	return density, slope
}

func normalDensity(z float64) float64 { return math.Exp(-z*z/2) / (math.Sqrt2 * math.SqrtPi) }

func normalBelow(z float64) float64 { return math.Erfc(-z/math.Sqrt2) / 2 }

// mills is Φ(-z)/φ(z) for a positive z: far out, by Laplace's continued fraction.
func mills(z float64) float64 {
	if z < 20 {
		return normalBelow(-z) / normalDensity(z)
	}
	return 1 / (z + 1/(z+2/(z+3/(z+4/(z+5/z)))))
}

// draw samples the model's response and its latency, after the responses that the predictor was last given.
func (r *race) draw(isFirst bool, chance *rand.Rand) (response int, seconds float64) {
	soonest := math.Inf(1)
	response = r.predictor.Draw(chance, func(c choice.Contest) int {
		winner := choice.None
		r.leadOf(c, &r.lead)
		for unit, strength := range c.Strengths {
			if time := r.drawTime(strength, chance); time < soonest {
				winner, soonest = unit, time
			}
		}
		return winner
	})
	if math.IsInf(soonest, 1) {
		return response, r.drawStray(isFirst, chance)
	}
	delay, slowing := r.clock(isFirst)
	return response, delay + r.timing[decisionTime]*slowing*soonest
}

// drawTime samples one unit's finishing time, in units of the typical time.
func (r *race) drawTime(strength float64, chance *rand.Rand) float64 {
	switch {
	case math.IsInf(strength, -1):
		return math.Inf(1)
	case r.predictor.IsDiffusion():
		stream := exact.NewStream(chance)
		return r.first.value * (&choice.Race{Noise: 1, Boundary: 1}).FinishingTime(strength, &stream)
	}
	baseline := r.timing[timeInhibition]*r.lead.value + (1-r.timing[timeInhibition])*r.first.value
	return math.Exp(-r.timing[timeSpread] * (strength + chance.NormFloat64() - baseline))
}

func (r *race) drawStray(isFirst bool, chance *rand.Rand) float64 {
	_, slowing := r.clock(isFirst)
	return r.timing[strayTime] * slowing * math.Exp(r.timing[straySpread]*chance.NormFloat64())
}
