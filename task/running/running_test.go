package running

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lashley/lashley"
	"github.com/lashley/lashley/param"
)

// A window keeps the last three items, and every list that it is shown.
type window struct{ lists [][]int }

func (w *window) Present(p lashley.Presentation, _ *rand.Rand) { w.lists = append(w.lists, p.Items) }

func (w *window) Produce(lashley.Request, *rand.Rand) (responses []lashley.Response) {
	list := w.lists[len(w.lists)-1]
	for _, item := range list[len(list)-3:] {
		responses = append(responses, lashley.Response{Item: item})
	}
	return responses
}

func TestListsAreScoredFromTheirEnds(t *testing.T) {
	p, w := param.Defaults[Params](), new(window)
	accuracy, err := p.Run(t.Context(), w, lashley.Job{Seed: 1, Mark: func(string, int) {}})
	if err != nil || !slices.Equal(accuracy, []float64{0, 0, 0, 1, 1, 1}) {
		t.Errorf("%v, %v", accuracy, err)
	}
	for _, list := range w.lists {
		for i, item := range list {
			if slices.Contains(list[max(0, i-p.Window+1):i], item) || len(list) < p.Shortest || len(list) > p.Longest {
				t.Fatalf("the list %v", list)
			}
		}
	}
}
