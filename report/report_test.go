package report

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lashley/lashley/experiment/results"
	"github.com/lashley/lashley/fit"
)

func written(t *testing.T, r *Report) string {
	t.Helper()
	dir := t.TempDir()
	if err := r.Write(dir); err != nil {
		t.Fatal(err)
	}
	page, err := os.ReadFile(filepath.Join(dir, results.ReportFile))
	if err != nil {
		t.Fatal(err)
	}
	return string(page)
}

func TestTheCorrectedSDIsExplainedWhereItIsShown(t *testing.T) {
	for _, spreads := range [][]fit.Spread{nil, {{Parameter: "noise", Term: "(Intercept)", Value: 0.3, Corrected: 0.33}}} {
		m := &fit.Fit{Model: "chain"}
		m.Tests, m.Spreads = []fit.TermTest{{Parameter: "noise", Term: "condition"}}, spreads
		page := written(t, OfFit(&fit.Result{Fits: []*fit.Fit{m}}))
		isShown, isExplained := strings.Contains(page, ">corrected SD</th>"), strings.Contains(page, "The corrected SD allows")
		if isShown != (spreads != nil) || isExplained != isShown {
			t.Errorf("with %v, shown: %t; explained: %t", spreads, isShown, isExplained)
		}
	}
}

func TestALongLabelMayWrapSoThatItsTableFits(t *testing.T) {
	cells := []*MatrixCell{{}}
	matrix := &Matrix{Columns: []MatrixColumn{{}}, Rows: []MatrixRow{{"chain", cells}, {"houghton, normal-without-suppression", cells}}}
	matrix.Factors = []string{"probe"}
	page := written(t, &Report{page: "run.html", data: map[string]any{
		"Run": &results.Run{}, "Experiment": results.Experiment{}, "Matrices": []*Matrix{matrix},
		"All": Table{{"at"}, {"lesion.hidden=0.25"}},
	}})
	for _, want := range []string{`"name">chain<`, `"name wraps">houghton,`, `"wraps">lesion.<wbr>hidden=0.25<`} {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %s", want)
		}
	}
}
