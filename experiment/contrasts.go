package experiment

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/lashley/lashley"
	"github.com/lashley/lashley/experiment/results"
	"github.com/lashley/lashley/internal/io/suggest"
	"github.com/lashley/lashley/param"
)

// A Contrast is a difference to test, as an experiment file describes it.
type Contrast struct {
	Name     string         `json:"name" required:"true" help:"The contrast's name in the results."`
	Measures []string       `json:"measures" required:"true" help:"The measures to compare."`
	First    param.Settings `json:"first" required:"true" help:"Chooses rows of results.csv by their columns, as COLUMN: VALUE, COLUMN: [VALUES] or COLUMN: {from: A, to: B}."`
	Second   param.Settings `json:"second" required:"true" help:"Chooses the rows whose mean is subtracted from that of the first."`
	Where    param.Settings `json:"where" help:"Choices that hold for both sides."`
	Baseline param.Settings `json:"baseline" help:"Chooses rows to subtract from each side beforehand, which makes the contrast a test of an interaction."`
	By       []string       `json:"by" help:"Columns to keep apart that would otherwise be averaged over, such as x or a label of single trials."`
}

// Key returns the contrast's name.
func (c Contrast) Key() string { return c.Name }

// planContrasts checks the contrasts against the rows that the run will have.
func (p *planner) planContrasts() error {
	for _, c := range p.Contrasts {
		planned, err := p.planContrast(c)
		if err != nil {
			return err
		}
		if why := p.whyNoRows(planned); why == "" {
			p.Manifest.Experiment.Contrasts = append(p.Manifest.Experiment.Contrasts, planned)
		} else if p.isNarrowed() {
			p.note("the contrast %q is left out, since %s", c.Name, why)
		} else {
			return p.errorf("contrasts."+c.Name, "cannot be computed, since %s", why)
		}
	}
	return nil
}

// isNarrowed reports whether flags have changed which conditions, models, values or trials the file's run has.
func (p *planner) isNarrowed() bool {
	return p.only != nil || p.replaced != nil || p.overrides != nil || p.isReswept || isFromFlag(p.places.Of("data"))
}

func (p *planner) planContrast(c Contrast) (planned results.Contrast, err error) {
	key := "contrasts." + c.Name
	for _, name := range c.Measures {
		if measure, _ := p.Manifest.Experiment.Measure(name); measure.Site {
			return planned, p.errorf(key+".measures", "%s is a place, which may lie on a ring, and so cannot be subtracted; try displacement", name)
		}
	}
	if err := p.checkKnown(key+".measures", "measure of numbers", c.Measures, p.comparable()); err != nil {
		return planned, err
	}
	var selections [4]results.Selection
	for i, settings := range []param.Settings{c.First, c.Second, c.Where, c.Baseline} {
		selections[i], err = p.readSelection(settings)
		if err != nil {
			return planned, err
		}
	}
	where := selections[2]
	planned = results.Contrast{
		Name: c.Name, Measures: c.Measures, By: c.By,
		First: where.With(selections[0]), Second: where.With(selections[1]), Baseline: selections[3],
	}
	if planned.First.With(planned.Baseline).String() == planned.Second.With(planned.Baseline).String() && len(c.Baseline) > 0 {
		return planned, p.errorf(key+".baseline", "is the same for both sides, and so would change nothing")
	}
	if len(c.First) == 0 || len(c.Second) == 0 || planned.First.String() == planned.Second.String() {
		return planned, p.errorf(key, "first and second must choose different rows")
	}
	return planned, nil
}

// comparable lists the measures whose values can be averaged and subtracted.
func (p *planner) comparable() (names []string) {
	for _, m := range p.Manifest.Experiment.Measures {
		if !m.Shape.IsShown() && !m.Site {
			names = append(names, m.Name)
		}
	}
	return names
}

func (p *planner) readSelection(settings param.Settings) (results.Selection, error) {
	chosen := results.Selection{}
	for _, setting := range settings {
		choice, err := readChoice(setting)
		if err != nil {
			return nil, err
		}
		known := map[string][]string{results.ModelColumn: keys(p.library.Models), results.ConditionColumn: keys(p.Conditions)}[setting.Key]
		for _, value := range choice.Values {
			if known != nil && !slices.Contains(known, value) {
				return nil, setting.Place.Errorf(setting.Key, "%s", suggest.Unknown(setting.Key, value, known))
			}
		}
		chosen[setting.Key] = choice
	}
	return chosen, nil
}

func readChoice(setting param.Setting) (choice results.Choice, err error) {
	if !setting.Value.IsMapping() {
		_, err = setting.Decode(&choice.Values)
		if err == nil && choice.Values == nil {
			err = setting.Place.Errorf(setting.Key, "the list is empty")
		}
		return choice, err
	}
	bounds := struct {
		From float64 `json:"from"`
		To   float64 `json:"to"`
	}{math.Inf(-1), math.Inf(1)}
	_, err = setting.Decode(&bounds)
	if err == nil && (math.IsInf(bounds.To-bounds.From, 0) || bounds.From > bounds.To) {
		err = setting.Place.Errorf(setting.Key, "a range needs both from and to, with from no greater than to")
	}
	return results.Choice{From: bounds.From, To: bounds.To}, err
}

// whyNoRows says why a side of a contrast would be empty, as far as can be told before the run.
func (p *planner) whyNoRows(c results.Contrast) string {
	e := &p.Manifest.Experiment
	for _, name := range c.Measures {
		measure, _ := e.Measure(name)
		for _, column := range slices.Concat(c.First.Columns(), c.Second.Columns(), c.Baseline.Columns(), c.By) {
			if !slices.Contains(e.ColumnsOf(measure), column) {
				return name + " has an " + suggest.Unknown("column", column, e.ColumnsOf(measure))
			}
		}
	}
	for _, chosen := range []results.Selection{c.First, c.Second, c.First.With(c.Baseline), c.Second.With(c.Baseline)} {
		for _, column := range chosen.Columns() {
			if why := p.whyUnmatched(column, chosen[column]); why != "" {
				return why
			}
		}
		if !slices.ContainsFunc(e.Conditions, func(c results.Condition) bool { return isChosen(c, chosen, e.Swept()) }) {
			return "no condition of this run has " + chosen.String()
		}
	}
	return ""
}

// whyUnmatched names a chosen value that a column will never have, if the column's values are known.
func (p *planner) whyUnmatched(column string, choice results.Choice) string {
	known := p.levels[column]
	for _, c := range p.Manifest.Experiment.Conditions {
		if cell := cellOf(c, column); cell != "" && !slices.Contains(known, cell) {
			known = append(slices.Clip(known), cell)
		}
	}
	for _, value := range choice.Values {
		if known == nil || slices.ContainsFunc(known, results.Choice{Values: []string{value}}.Admits) {
			continue
		}
		return fmt.Sprintf("this run has no %s %.80q, but only %.200s", column, value, strings.Join(known, ", "))
	}
	return ""
}

// cellOf returns what a condition's rows have in a column, if the condition alone decides that.
func cellOf(c results.Condition, column string) string {
	cell := map[string]string{results.ModelColumn: c.Model, results.ConditionColumn: c.Name}[column]
	for _, level := range c.Swept {
		if level.Key == column {
			cell = level.Value
		}
	}
	return cell
}

func isChosen(c results.Condition, chosen results.Selection, swept []string) bool {
	for _, column := range slices.Concat([]string{results.ModelColumn, results.ConditionColumn}, swept) {
		if choice, ok := chosen[column]; ok && !choice.Admits(cellOf(c, column)) {
			return false
		}
	}
	return true
}

// gatherLevels notes the values that a design says its factors can have.
func (p *planner) gatherLevels(design lashley.Design) {
	for factor, levels := range design.Levels {
		p.levels[factor] = slices.Compact(slices.Sorted(slices.Values(slices.Concat(p.levels[factor], levels))))
	}
}
