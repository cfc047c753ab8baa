package lab

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lashley/lashley/report"
)

// A Digest has what a result's Text says, in parts that a page can lay out.
type Digest struct {
	// Lead says what was done, and Verdict what follows from it, if anything does.
	Lead    string               `json:"lead"`
	Verdict string               `json:"verdict"`
	Tables  []report.TitledTable `json:"tables"`
	Notes   []string             `json:"notes"`
	Figures []report.Caption     `json:"figures"`
}

// DigestOf has only the figures of a result that is not a run, a fit or scores, and is nil for one that has no folder.
// Our own messages, which may name flags, pass through reword. A user's labels, titles and formulas do not.
func DigestOf(result Result, reword func(string) string) (*Digest, error) {
	stored, page, err := reportOf(result)
	if page == nil {
		return nil, err
	}
	d := &Digest{Figures: page.Captions()}
	for _, note := range stored.notes() {
		d.Notes = append(d.Notes, reword(note))
	}
	switch r := result.(type) {
	case *RunResult:
		d.addRun(r, reword)
	case *FitResult:
		d.addFit(r, reword)
	case *ScoreResult:
		d.Lead = fmt.Sprintf("Trials: %d. Participants: %d. %s", r.Trials, len(r.Participants), r.layoutUsed())
		d.add("Scores", report.ScoresTable(r.Scores, false))
	}
	failures := slices.Clone(stored.folder().Failures)
	if len(failures) > 0 {
		failures[0].Reason = reword(failures[0].Reason)
		d.Notes = append(d.Notes, FirstFailure(failures).Error())
	}
	return d, nil
}

func (d *Digest) add(title string, table report.Table) {
	if len(table) > 1+mostRows {
		title, table = fmt.Sprintf("%s (the first %d rows of %d)", title, mostRows, len(table)-1), table[:1+mostRows]
	}
	if len(table) > 0 {
		d.Tables = append(d.Tables, report.TitledTable{Title: title, Table: table})
	}
}

func (d *Digest) addRun(r *RunResult, reword func(string) string) {
	e := &r.Summary.Experiment
	d.Lead = materials(e)
	d.add(fmt.Sprintf("Mean (SD) over seeds %d to %d", e.Seed, e.Seed+uint64(e.Seeds)-1), report.Headline(r.Summary))
	for _, m := range report.Matrices(r.Summary) {
		passes, _, legend := m.Tables()
		d.add(strings.TrimSpace(m.Label+". "+reword(m.Key)), passes)
		d.add("Key", legend)
	}
	d.add("Correlations", report.Correlations(r.Summary))
	for _, contrast := range report.Contrasts(e, r.Contrasts) {
		d.add(strings.TrimSpace(contrast.Heading+" "+contrast.Note), contrast.Table)
	}
	d.add("Claims", r.verdictsTable())
}

func (d *Digest) addFit(r *FitResult, reword func(string) string) {
	d.Lead = fmt.Sprintf("Trials: %d. Participants: %d. %s", r.Trials, r.Participants, r.layoutUsed())
	d.Verdict = r.Verdict
	d.add(report.Question(r.Result), report.ComparisonTable(r.Result))
	for _, m := range r.Fits {
		for _, formula := range m.Formulas {
			d.Notes = append(d.Notes, fmt.Sprintf("%s: %s", m.Model, formula))
		}
		for _, t := range report.InferenceTables(m) {
			d.add(m.Model+": "+t.Title, t.Table)
		}
		for _, warning := range m.Warnings {
			d.Notes = append(d.Notes, m.Model+": "+reword(warning))
		}
	}
}
