package likelihood

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/lashley/lashley"
	"github.com/lashley/lashley/measure"
	"github.com/lashley/lashley/trials"
)

// poolSize counts the items that are in any list.
func poolSize(set *trials.Set) (size int) {
	isShown := make([]bool, len(set.Items))
	for _, t := range set.Trials {
		for _, item := range t.Presented {
			if !isShown[item] {
				isShown[item] = true
				size++
			}
		}
	}
	return size
}

// addEarlier gives a list the participant's earlier ones, which are timed as it is.
// It returns the study's index of each item of the list's space.
func (l *List) addEarlier(set *trials.Set, t trials.Trial, pool int) []int {
	c, known, items := &set.Conditions[t.Condition], distinct(t.Presented), l.Space.Items
	for _, list := range t.Earlier {
		shown := lashley.Presentation{Onsets: c.Onsets(len(list)), Fresh: true, Heard: l.Shown.Heard}
		for _, item := range list {
			if !slices.Contains(known, item) {
				known = append(known, item)
				items = append(items, lashley.Item{Name: strconv.Itoa(len(known)), Duration: cmp.Or(c.ItemDuration, trials.DefaultItemDuration)})
			}
			shown.Items = append(shown.Items, slices.Index(known, item))
		}
		l.Earlier = append(l.Earlier, shown)
	}
	l.Space, l.Outside = lashley.SequenceSpace(items, 1), max(pool, len(known))-l.Items
	return known
}

func (r *Recall) identifyIntruders(t trials.Trial, known []int) {
	r.intruders = make([]int, len(r.Responses))
	for position, response := range r.Responses {
		switch {
		case response != intruded:
		case t.Recalled[position] == measure.Unknown:
			r.intruders[position] = unidentified
		default:
			r.intruders[position] = slices.Index(known, t.Recalled[position])
		}
	}
}

// weighIntrusion gives the responses such weights that a forecast's weighted sum is the model's probability of an intrusion.
// The contaminants' intrusions are spread evenly over the items outside the list, and that share is divided out of both.
// So a model with no memory of earlier lists keeps its likelihood.
func (l *List) weighIntrusion(intruder int, weights []float64) {
	switch {
	case l.Earlier == nil, intruder == absent:
	case intruder == unidentified:
		for item := l.Items; item < len(l.Space.Items); item++ {
			weights[item] = 1
		}
	default:
		weights[intruder] = float64(l.Outside)
	}
}
