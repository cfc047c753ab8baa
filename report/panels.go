package report

import (
	"github.com/lashley/lashley"
	"github.com/lashley/lashley/experiment/results"
)

// mostPanels bounds the panels of one measure.
const mostPanels = 12

// addPanels draws a curve in a panel for each level of its first factor. The
// panels share their legend, so a series has one colour throughout.
func (f *figure) addPanels(measure lashley.Measure) {
	var titles []string
	panels := map[string][]series{}
	for _, c := range f.conditions {
		for _, levels := range levelsOf(f.Summary, []results.Condition{c}, measure) {
			title := levels[0]
			if panels[title] == nil && len(titles) == mostPanels || len(panels[title]) == mostSeries {
				f.explain(tooManySeries)
				continue
			} else if panels[title] == nil {
				titles = append(titles, title)
			}
			panels[title] = append(panels[title], series{f.label(c, levels[1:]...), c, withLevels(f.Cells(c, measure.Name), levels)})
		}
	}
	for _, title := range titles {
		f.addCurvesOf(measure, panels[title])
		f.panels[len(f.panels)-1].Title.Text = short(title)
	}
}
