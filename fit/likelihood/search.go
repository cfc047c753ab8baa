package likelihood

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/lashley/lashley"
	"github.com/lashley/lashley/fit/optimize"
)

// The starts look for the highest hills, for which a sample of the trials, the pilot, is enough. Those hills
// are then climbed with all. For estimates that are reported, the first start has all the trials from the outset.
const pilotTrials, leastPilotOfBlock = 200, 100

// A Hill is a local maximum, with the number of starts that led to it.
type Hill struct {
	Solution
	Starts int
	// Finished is the top of the same hill with all the trials, if it was found with a pilot and that is known.
	Finished *Solution `json:",omitempty"`
	// predictions has the log probability of each event of the pilot, times the root of its count.
	predictions []float64
}

// sample returns the pilot of some trials, or nil if a sample would save little. The trials are
// in the order of their responses, so that every so-many-th makes a stratified sample.
func (m *Model) sample(s *Study, trials []int) (sample []int) {
	conditionOf, counts, seen := m.conditionOf(s), map[int]int{}, map[int]int{}
	for _, trial := range trials {
		counts[conditionOf(trial)]++
	}
	for _, trial := range trials {
		condition := conditionOf(trial)
		stride := max(counts[condition]/max(pilotTrials/len(counts), leastPilotOfBlock), 1)
		if seen[condition]%stride == stride/2 {
			sample = append(sample, trial)
		}
		seen[condition]++
	}
	if 2*len(sample) > len(trials) || !m.Exact || m.ToCurves { // a simulation costs the same for any number of trials
		return nil
	}
	return sample
}

// findPilot takes the problem itself if a sample would save little.
func (p *Problem) findPilot(ctx context.Context) (err error) {
	if p.pilot != nil {
		return nil
	}
	p.pilot = p
	if p.model.ToCurves { // whose cost lies in the simulation
		pilot := *p
		pilot.recalls, p.pilot = pilotRecalls, &pilot
	} else if sample := p.model.sample(p.study, p.all); sample != nil {
		p.pilot, err = newPilot(ctx, p.model, p.study, sample, p.seed)
	}
	return err
}

func newPilot(ctx context.Context, m *Model, s *Study, sample []int, seed lashley.Seed) (*Problem, error) {
	pilot, err := NewProblem(ctx, m, s, sample, nil, seed)
	if err != nil {
		return nil, err
	}
	pilot.Tolerance, pilot.isCoarse, pilot.softness = optimize.Rough, true, m.softnessFor(optimize.Rough)
	return pilot, nil
}

// SearchTrials is [Problem.Search] for one start alone. It makes no problem of all the trials if their pilot is enough.
func (m *Model) SearchTrials(ctx context.Context, s *Study, trials []int, n, starts int, seed, ofStarts lashley.Seed) (Hill, error) {
	sample := m.sample(s, trials)
	if sample == nil || n == 0 && !m.IsCrowded(s) {
		p, err := NewProblem(ctx, m, s, trials, nil, seed)
		if err != nil {
			return Hill{}, err
		}
		return p.Search(ctx, n, starts, ofStarts)
	}
	pilot, err := newPilot(ctx, m, s, sample, seed)
	if err != nil {
		return Hill{}, err
	}
	return pilot.searchFrom(ctx, pilot.Start(n, starts, ofStarts), m.IsCrowded(s))
}

// Search searches from one of some starts.
func (p *Problem) Search(ctx context.Context, n, starts int, seed lashley.Seed) (Hill, error) {
	isCrowded := p.model.IsCrowded(p.study)
	if n == 0 && p.Tolerance == optimize.Fine && !isCrowded {
		return p.searchFirst(ctx, starts > 1)
	}
	if err := p.findPilot(ctx); err != nil {
		return Hill{}, err
	}
	return p.pilot.searchFrom(ctx, p.pilot.Start(n, starts, seed), p.pilot == p || isCrowded)
}

func (p *Problem) searchFrom(ctx context.Context, point []float64, isLast bool) (Hill, error) {
	solution, err := p.Maximise(ctx, point)
	hill := Hill{Solution: solution, Starts: 1}
	if isLast {
		hill.Finished = &solution
	}
	return hill, err
}

// searchFirst also finds the same hill in the pilot, if it is to be compared with others.
func (p *Problem) searchFirst(ctx context.Context, hasRivals bool) (Hill, error) {
	solution, err := p.Maximise(ctx, p.Start(0, 1, 0))
	hill := Hill{Solution: solution, Starts: 1, Finished: &solution}
	if err != nil || !hasRivals {
		return hill, err
	}
	err = p.findPilot(ctx)
	if err == nil && p.pilot != p {
		hill.Solution, err = p.pilot.Maximise(ctx, p.pilot.StartAt(&solution))
	}
	return hill, err
}

// MaximiseFrom searches from some starts in turn, until enough of them have reached the highest hill, and then finishes.
func (p *Problem) MaximiseFrom(ctx context.Context, starts, enough int, seed lashley.Seed) ([]Hill, error) {
	var hills []Hill
	for reached := 0; len(hills) < starts && reached < enough; {
		hill, err := p.Search(ctx, len(hills), starts, seed)
		if err != nil {
			return nil, err
		}
		hills = append(hills, hill)
		merged, err := p.distinguish(ctx, hills)
		if err != nil {
			return nil, err
		}
		reached = merged[0].Starts
	}
	return p.Finish(ctx, hills)
}

// isLevel reports whether two hills are as good as equally high.
func (p *Problem) isLevel(a, b *Hill) bool {
	gap := math.Abs(a.Value - b.Value)
	return gap < 0.1 || !p.IsExact() && gap < 0.5 || !p.model.Exact && gap < 2
}

// merge puts the highest hill first, and joins each to a higher one that is the same.
func merge(hills []Hill, isSame func(a, b *Hill) bool) (merged []Hill) {
	highestFirst := func(a, b Hill) int { return cmp.Compare(b.Value, a.Value) }
	for _, hill := range slices.SortedStableFunc(slices.Values(hills), highestFirst) {
		i := slices.IndexFunc(merged, func(higher Hill) bool { return isSame(&higher, &hill) })
		if i < 0 {
			merged = append(merged, hill)
			continue
		}
		merged[i].Starts += hill.Starts
		merged[i].Finished = cmp.Or(merged[i].Finished, hill.Finished)
		merged[i].Converged = merged[i].Converged || hill.Converged
	}
	return merged
}

// distinguish merges the hills that make the same predictions. Two may be equally high by
// chance, and two points on one ridge may be far apart, so neither height nor place would tell.
func (p *Problem) distinguish(ctx context.Context, hills []Hill) ([]Hill, error) {
	if len(hills) == 1 {
		return hills, nil
	}
	if err := p.findPilot(ctx); err != nil {
		return nil, err
	}
	judge := p.pilot
	if judge == p || !p.IsExact() { // with few trials or simulated ones, the heights must do
		return merge(hills, p.isLevel), nil
	}
	for i := range hills {
		if hills[i].predictions != nil {
			continue
		}
		if _, err := judge.Value(ctx, judge.StartAt(&hills[i].Solution)); err != nil {
			return nil, err
		}
		for _, b := range judge.blocks {
			for event, count := range b.counts {
				hills[i].predictions = append(hills[i].predictions, math.Sqrt(count)*math.Log(b.last.probabilities[event]))
			}
		}
	}
	const farthest = 2 // standard errors
	return merge(hills, func(a, b *Hill) bool { return floats.Distance(a.predictions, b.predictions, 2) < farthest }), nil
}

// Finish climbs, with all the trials, each hill that came near the highest among some of them. It returns the highest first.
func (p *Problem) Finish(ctx context.Context, found []Hill) (hills []Hill, err error) {
	const near, mostHills = 5, 4
	found, err = p.distinguish(ctx, slices.Clone(found))
	if err != nil {
		return nil, err
	}
	for rank, hill := range found {
		top := Hill{Starts: hill.Starts}
		switch {
		case hill.Finished != nil:
			top.Solution = *hill.Finished
		case rank >= mostHills || hill.Value < found[0].Value-near:
			continue
		default:
			top.Solution, err = p.Maximise(ctx, p.StartAt(&hill.Solution))
		}
		if err != nil {
			return nil, err
		}
		hills = append(hills, top)
	}
	return merge(hills, p.isLevel), nil
}

// IsCrowded reports whether a fit without the formulas only gives a start to one with them, of so many participants that a pilot is enough for that.
func (m *Model) IsCrowded(s *Study) bool {
	return m.Regressions != nil && len(s.Participants) >= 2*pilotParticipants
}

// IsEnoughToSearch reports whether some of the trials can stand in for all, in a search for hills.
func (m *Model) IsEnoughToSearch(s *Study, some, all []int) bool {
	conditionOf, counts := m.conditionOf(s), map[int]int{}
	for _, trial := range some {
		counts[conditionOf(trial)]++
	}
	isScarce := func(trial int) bool { return counts[conditionOf(trial)] < leastPilotOfBlock }
	return len(some) >= pilotTrials && !slices.ContainsFunc(all, isScarce)
}
