package likelihood

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/lashley/lashley"
	"github.com/lashley/lashley/model/choice"
)

// An Evaluator gives the log likelihood of blocks, at values of a model's free parameters. It is for one goroutine.
type Evaluator struct {
	model  *Model
	params *boundParams
	// seed decides the random numbers of a simulated likelihood. They are the
	// same at every point, so that a search is not misled by chance.
	seed lashley.Seed
	// followers has one for each set of parameters along which the model's equations have been differentiated.
	followers map[followerKey]*follower
	shortcuts

	slopes, beside          forecasts
	next, weights, weighted []float64
	scores                  [][]float64
	race                    race
}

// shortcuts are what a search may take. What is reported has none.
type shortcuts struct {
	// isForSearch lets a predictor drop more of the improbable ways in which repeated items may have been recalled.
	isForSearch bool
	// isCoarse lets it integrate on a coarser grid, and a mixed model extrapolate its determinant.
	isCoarse bool
	// softness is that of the model's equations.
	softness float64
}

// NewEvaluator returns one. Call [Model.Meet] first.
func (m *Model) NewEvaluator(seed lashley.Seed) *Evaluator {
	return &Evaluator{model: m, params: m.bind(), seed: seed, followers: map[followerKey]*follower{}}
}

// Value returns a block's log likelihood. It does only the work that the change of values calls for.
func (e *Evaluator) Value(ctx context.Context, b *Block, values []float64) (float64, error) {
	if e.knows(b) && slices.Equal(values, b.last.values) {
		return b.last.loglik, nil
	}
	if err := e.renewForecasts(ctx, b, values); err != nil {
		return 0, err
	}
	e.mix(b, values, nil)
	return b.last.loglik, nil
}

// knows reports whether what was last worked out of a block still holds, at the values that it had.
func (e *Evaluator) knows(b *Block) bool {
	return b.last.values != nil && b.last.shortcuts == e.shortcuts
}

func (e *Evaluator) renewForecasts(ctx context.Context, b *Block, values []float64) error {
	own := e.model.firstContaminant()
	if e.knows(b) && slices.Equal(values[:own], b.last.values[:own]) {
		return nil
	}
	b.last.values = nil
	return e.forecast(ctx, b, values, nil, &b.last.ofModel)
}

func (e *Evaluator) mix(b *Block, values []float64, scores [][]float64) {
	last := &b.last
	last.shortcuts = e.shortcuts
	last.values, last.probabilities = append(make([]float64, 0, len(values)), values...), zeroed(last.probabilities, len(b.events))
	b.mix(e.params.contaminants(values), &last.ofModel, &e.slopes, last.probabilities, scores)
	last.loglik = 0
	for i, count := range b.counts {
		last.loglik += count * math.Log(last.probabilities[i])
	}
}

// score returns, for each of some free parameters in rising order, the derivative
// of each event's log probability. They hold until the next call.
func (e *Evaluator) score(ctx context.Context, b *Block, values []float64, along []int) (scores [][]float64, err error) {
	own, _ := slices.BinarySearch(along, e.model.firstContaminant())
	switch {
	case own > 0 && e.model.theory != nil:
		b.last.values = nil
		err = e.forecast(ctx, b, values, along[:own], &b.last.ofModel)
	default:
		err = e.renewForecasts(ctx, b, values)
		if err == nil {
			err = e.difference(ctx, b, values, along[:own])
		}
	}
	if err != nil {
		return nil, err
	}
	e.scores = slices.Grow(e.scores[:0], own+contaminants)[:own+contaminants]
	for k := range e.scores {
		e.scores[k] = slices.Grow(e.scores[k][:0], len(b.events))[:len(b.events)]
	}
	e.mix(b, values, e.scores)
	scores = slices.Clone(e.scores[:own])
	for _, parameter := range along[own:] {
		scores = append(scores, e.scores[own+e.params.placeOf[parameter]])
	}
	return scores, nil
}

// roughStep is far enough along a coordinate for many simulated recalls to change.
const roughStep = 0.02

// difference finds the derivatives of the forecasts of a model that has no equations, by forward differences.
func (e *Evaluator) difference(ctx context.Context, b *Block, values []float64, along []int) error {
	e.slopes.resize(b, len(along), e.model.IsTimed)
	step := 1e-7
	if !e.model.Exact {
		step = roughStep
	}
	for k, parameter := range along {
		f, moved := &e.model.Free[parameter], slices.Clone(values)
		change := step * f.slope(values[parameter])
		if values[parameter]+change > f.Max {
			change = -change
		}
		moved[parameter] += change
		if err := e.forecast(ctx, b, moved, nil, &e.beside); err != nil {
			return err
		}
		take := func(slopes, here, there []float64) {
			for i := range here {
				slopes[i*len(along)+k] = (there[i] - here[i]) / change
			}
		}
		take(e.slopes.uncertainties, b.last.ofModel.uncertainties, e.beside.uncertainties)
		take(e.slopes.strayTimes, b.last.ofModel.strayTimes, e.beside.strayTimes)
		take(e.slopes.ofEvents, b.last.ofModel.ofEvents, e.beside.ofEvents)
	}
	return nil
}

// An Expansion describes a log likelihood near some values, along some of the free parameters.
type Expansion struct {
	Value    float64
	Gradient []float64
	// Information is the sum of the outer products of the events' gradients. It stands in for the
	// negative of the Hessian, and needs no second derivatives (Berndt, Hall, Hall and Hausman 1974).
	Information *mat.SymDense
}

// Expand differentiates a block's log likelihood along one or more free parameters, in rising
// order. Each derivative is multiplied by a scale, which is that of the value along a caller's own coordinate.
func (e *Evaluator) Expand(ctx context.Context, b *Block, values []float64, along []int, scales []float64, withInformation bool) (Expansion, error) {
	scores, err := e.score(ctx, b, values, along)
	if err != nil {
		return Expansion{}, err
	}
	x := Expansion{Value: b.last.loglik, Gradient: make([]float64, len(along))}
	for i, score := range scores {
		x.Gradient[i] = scales[i] * floats.Dot(score, b.counts)
	}
	if !withInformation {
		return x, nil
	}
	x.Information, e.weighted = mat.NewSymDense(len(along), nil), zeroed(e.weighted, len(b.counts))
	for i, score := range scores {
		floats.MulTo(e.weighted, score, b.counts)
		for j, other := range scores[:i+1] {
			x.Information.SetSym(j, i, scales[i]*scales[j]*floats.Dot(e.weighted, other))
		}
	}
	return x, nil
}

// forecast writes what the model says of a block. Given some of its own parameters, it also writes the derivatives into e.slopes.
func (e *Evaluator) forecast(ctx context.Context, b *Block, values []float64, along []int, into *forecasts) error {
	into.resize(b, 1, e.model.IsTimed)
	all, own := len(along), 0 // of which the rest are the timing's
	if along != nil {
		e.slopes.resize(b, all, e.model.IsTimed)
		own, _ = slices.BinarySearch(along, e.model.ownFree)
	}
	for i := range b.trees {
		t := &b.trees[i]
		p, err := e.predictor(ctx, values, along[:own], t.List)
		if err != nil {
			return err
		}
		differentiable, _ := p.(*choice.Predictor)
		e.next, e.weights = zeroed(e.next, len(t.Space.Items)+1), zeroed(e.weights, len(t.Space.Items)+1)
		if e.model.IsTimed {
			e.race.start(differentiable, e.params.timing(values), own)
		}
		for at := t.first; at < t.end; at++ {
			n := &b.nodes[at]
			p.Next(n.before, e.next)
			if err := checkForecast(n.before, e.next); err != nil {
				return err
			}
			into.uncertainties[at] = uncertaintyOf(e.next)
			if own > 0 {
				ofUncertainty := e.slopes.uncertainties[at*all:][:own]
				differentiable.Differentiate(e.next, ofUncertainty)
				for k := range ofUncertainty {
					ofUncertainty[k] *= -2
				}
			}
			for index := n.firstEvent; index != absent; index = b.events[index].next {
				event := &b.events[index]
				into.ofEvents[index] = e.probabilityOf(t.List, event)
				if own > 0 {
					differentiable.Differentiate(e.weights, e.slopes.ofEvents[int(index)*all:][:own])
				}
				if e.model.IsTimed {
					e.timeEvent(event, int(index), len(n.before) == 0, along, own, into)
				}
			}
		}
	}
	return nil
}

// probabilityOf returns an event's probability in the latest forecast. It leaves in e.weights how much each response counts towards that.
func (e *Evaluator) probabilityOf(l *List, event *event) float64 {
	clear(e.weights)
	if event.response == intruded {
		l.weighIntrusion(event.intruder, e.weights)
		return floats.Dot(e.weights, e.next)
	}
	response := e.responseOf(event)
	e.weights[response] = 1
	return e.next[response]
}

// responseOf gives an event's index in a forecast, where an omission comes last.
func (e *Evaluator) responseOf(event *event) int {
	if event.response < 0 {
		return len(e.next) - 1
	}
	return event.response
}

// timeEvent turns an event's probability into its density in the race, unless it is an intrusion.
func (e *Evaluator) timeEvent(event *event, index int, isFirst bool, along []int, own int, into *forecasts) {
	var ofEvent []float64
	if along != nil {
		ofEvent = e.slopes.ofEvents[index*len(along):][:len(along)]
	}
	joint, stray := e.race.densities(e.responseOf(event), into.ofEvents[index], ofEvent[:own], event.seconds, isFirst)
	into.strayTimes[index] = stray.value
	for k := own; k < len(along); k++ {
		e.slopes.strayTimes[index*len(along)+k] = stray.ofTiming[e.params.placeOf[along[k]]]
	}
	if event.response == intruded {
		return
	}
	into.ofEvents[index] = joint.value
	copy(ofEvent, joint.ofModel)
	for k := own; k < len(along); k++ {
		ofEvent[k] = joint.ofTiming[e.params.placeOf[along[k]]]
	}
}

func addScaled(sum []float64, factor float64, values []float64) {
	sum = sum[:len(values)]
	for i, x := range values {
		sum[i] += factor * x
	}
}

// checkForecast holds a model, which may be a user's, to its promise.
func checkForecast(before []int, next []float64) error {
	sum, negative := 0.0, false
	for _, p := range next {
		sum, negative = sum+p, negative || p < 0
	}
	if math.Abs(sum-1) < 1e-6 && !negative {
		return nil
	}
	return fmt.Errorf("after the responses %v its forecast is %.4g, which are not probabilities that sum to 1", before, next)
}

// A TrialScore is a trial's log likelihood, which is NaN if the trial is impossible.
type TrialScore struct {
	Trial  int
	Loglik float64
}

// TrialScores gives the log likelihood of each of a block's trials.
func (e *Evaluator) TrialScores(ctx context.Context, s *Study, b *Block, values []float64) (scores []TrialScore, err error) {
	if _, err := e.Value(ctx, b, values); err != nil {
		return nil, err
	}
	paths := b.paths
	for _, trial := range b.Trials {
		length, sum := len(s.Recalls[trial].Responses), 0.0
		for _, event := range paths[:length] {
			probability := b.last.probabilities[event]
			if probability < impossible {
				probability = math.NaN()
			}
			sum += math.Log(probability)
		}
		scores = append(scores, TrialScore{trial, sum})
		paths = paths[length:]
	}
	return scores, nil
}
