package cli_test

import (
	"encoding/json"
	"encoding/xml"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/lashley/lashley/internal/io/files"
	"github.com/lashley/lashley/internal/num/simd"
	"github.com/lashley/lashley/internal/testkit"
)

func TestTheMainJob(t *testing.T) {
	if testing.Short() {
		t.Skip("trains whole networks")
	}
	inScratch(t)
	o := succeed(t, "run coffee-tea --seeds 6")
	_, page, _ := strings.Cut(strings.TrimSpace(o.out), "Report: ")
	dir, last := filepath.Dir(page), 0.0
	for _, condition := range []string{"normal", "hid2-lesion", "weak-context", "non-ti"} {
		mean := stat.Mean(values(t, dir, condition, "normalized_error"), nil)
		if mean <= last || condition == "normal" && mean > 0.05 {
			t.Errorf("%s errs on %v, after %v", condition, mean, last)
		}
		last = mean
	}
	if legal := stat.Mean(values(t, dir, "normal", "legal_sequences"), nil); legal < 0.75 {
		t.Errorf("legal sequences: %v", legal)
	}
	if n := len(values(t, dir, "single-hidden", "train_mse")); n != 6*200 {
		t.Errorf("%d epochs in all", n)
	}
	if html := read(t, page); strings.Count(html, "<img") != 5 || !strings.Contains(html, "0.413 (0.042)") || !strings.Contains(html, "lesion-order") {
		t.Error("the report lacks a figure, a published value or a claim")
	}
}

func TestBytesAreTheSameHoweverTheyAreMade(t *testing.T) {
	// A change here changes every user's results, so it belongs in the changelog.
	// The one value for all processors is what shows that they agree.
	const pinned = "d743a4bf00ec17d46febc37f7aced65d06672d241faf013d61c0d25ceae179f1"
	inScratch(t)
	for i, path := range simd.Available() {
		t.Setenv(simd.Variable, string(path))
		succeed(t, "run coffee-tea --seeds 1 --seed 7 --set epochs=8 --set noise=0.002 --condition normal,hid2-lesion,weak-context,non-ti,single-hidden --out "+string(path)+" --jobs "+strconv.Itoa(3-i))
		if got := files.Hash([]byte(read(t, string(path)+"/results.csv"))); got != pinned {
			t.Errorf("%s gives %s", path, got)
		}
	}
}

func TestAResultDependsOnlyOnItsOwnSeedAndCondition(t *testing.T) {
	inScratch(t)
	const settings = " --set noise=0.01 --set clear_context=false"
	succeed(t, "run coffee-tea --out all"+settings+brief)
	succeed(t, "run coffee-tea --out one --seed 2 --seeds 1 --set epochs=2 --condition weak-context --record hidden1 --save"+settings)
	_, rows, _ := strings.Cut(read(t, "one/results.csv"), "\n")
	if !strings.HasPrefix(rows, "leabra-ti,weak-context,2,") || !strings.Contains(read(t, "all/results.csv"), rows) {
		t.Error("the rows differ when run alone")
	}
}

func TestAShownExperimentRunsAsTheBuiltInOne(t *testing.T) {
	inScratch(t)
	write(t, "copy.yaml", succeed(t, "show coffee-tea").out)
	succeed(t, "run copy.yaml --out copy"+brief)
	succeed(t, "run coffee-tea --out original"+brief)
	if read(t, "copy/results.csv") != read(t, "original/results.csv") {
		t.Error("the results differ")
	}
	if header := lines(t, "copy/results.csv")[0]; strings.Join(header[:6], ",") != "model,condition,seed,measure,x,value" {
		t.Errorf("the header is %v", header)
	}
}

func TestSummaryAgreesWithTheRows(t *testing.T) {
	inScratch(t)
	succeed(t, "run examples/own-architecture.yaml --out r --seeds 4 --set epochs=3")
	mean, sd := stat.MeanStdDev(values(t, "r", "half-sight", "normalized_error"), nil)
	summary := lines(t, "r/summary.csv")
	line := summary[slices.IndexFunc(summary, func(l []string) bool { return l[1] == "half-sight" && l[2] == "normalized_error" })]
	for i, want := range []float64{4, mean, sd} {
		if got, _ := strconv.ParseFloat(line[4+i], 64); !testkit.Near(got, want, 1e-9) || want == 0 {
			t.Errorf("%s is %v, want %v", summary[0][4+i], got, want)
		}
	}
}

func TestSettingsLayer(t *testing.T) {
	inScratch(t)
	o := succeed(t, "run coffee-tea --out r --set leabra-ti.layers.hidden1.units=30"+brief)
	var manifest struct {
		Experiment struct {
			Conditions []struct {
				Params struct{ Layers []struct{ Units int } }
			}
		}
	}
	if err := json.Unmarshal([]byte(read(t, "r/manifest.json")), &manifest); err != nil {
		t.Fatal(err)
	}
	for i, want := range []int{30, 30, 30, 30, 48} {
		if got := manifest.Experiment.Conditions[i].Params.Layers[1].Units; got != want {
			t.Errorf("condition %d has %d units, want %d", i, got, want)
		}
	}
	if !strings.Contains(o.errors, `"single-hidden" keeps its own layers.hidden1.units`) || strings.Contains(o.out, "verdict") {
		t.Errorf("got %+v", o)
	}
}

func TestRecordingShowsTheChoicesThatWereScored(t *testing.T) {
	inScratch(t)
	succeed(t, "run routine --data examples/posting.csv --out r --seeds 1 --set epochs=6 --condition normal --record Action --record hidden1.potential")
	recorded, steps := lines(t, "r/recordings/action/leabra-ti.normal.1.csv"), lines(t, "examples/posting.csv")
	wrong := 0.0
	for i, step := range steps[1:] {
		line, best, most := recorded[1+i], 0, -1.0
		for column := 7; column < len(line); column++ {
			if y, _ := strconv.ParseFloat(line[column], 64); y > most {
				best, most = column, y
			}
		}
		if line[3] != step[0] || line[4] != step[1] {
			t.Fatalf("recorded %v for %v", line[:7], step)
		}
		if recorded[0][best] != "action:"+step[5] {
			wrong++
		}
	}
	if got, want := wrong/float64(len(steps)-1), values(t, "r", "normal", "normalized_error")[0]; got != want || want == 0 {
		t.Errorf("the recording errs on %v, and the score on %v", got, want)
	}
	if n := len(lines(t, "r/recordings/hidden1.potential/leabra-ti.normal.1.csv")); n != len(recorded) {
		t.Errorf("%d lines of potentials, and %d of actions", n, len(recorded))
	}
}

func TestUsersTextStaysText(t *testing.T) {
	inScratch(t)
	write(t, "steps.csv", strings.NewReplacer("letter,", "=cmd(),", "parcel,", "<b>&thé 茶,", "held", "<i>").Replace(read(t, "examples/posting.csv")))
	succeed(t, "run routine --data steps.csv --out r --record <i>"+brief)
	tables, _ := filepath.Glob("r/recordings/*/*.csv")
	for _, table := range append(tables, "r/results.csv", "r/summary.csv") {
		if text := read(t, table); strings.Contains(text, ",=") || !strings.Contains(text, ",'=cmd()") {
			t.Errorf("%s holds a formula, or lacks the name", table)
		}
	}
	if html := read(t, "r/report.html"); strings.Contains(html, "<i>") || !strings.Contains(html, "&lt;i&gt;") {
		t.Error("the page takes a name for markup")
	}
	var picture struct {
		Texts []string `xml:"g>text"`
	}
	if err := xml.Unmarshal([]byte(read(t, "r/figures/hidden-states.svg")), &picture); err != nil || !slices.Contains(picture.Texts, "<b>&thé 茶") || !slices.Contains(picture.Texts, "=cmd()") {
		t.Errorf("the figure has %q, %v", picture.Texts, err)
	}
}

func TestTheSmallestRoutine(t *testing.T) {
	inScratch(t)
	write(t, "steps.csv", "sequence,step,see,action\na,1,x,go\n")
	succeed(t, "run routine --data steps.csv --out r --seeds 1 --set epochs=1")
	if legal := values(t, "r", "normal", "legal_sequences"); legal[0] != 1 {
		t.Errorf("legal sequences: %v", legal)
	}
}

func TestListsAreJSON(t *testing.T) {
	for kind, want := range map[string]string{"models": "leabra-ti", "tasks": "routine", "experiments": "coffee-tea"} {
		var entries []map[string]string
		err := json.Unmarshal([]byte(succeed(t, "list --json "+kind).out), &entries)
		if err != nil || !slices.ContainsFunc(entries, func(e map[string]string) bool { return e["name"] == want }) {
			t.Errorf("%s: %v, %v", kind, entries, err)
		}
	}
}

// Jobs share their task. With the race detector, this also shows any that writes to it.
func TestJobsAtOnceShareNoStageOfTraining(t *testing.T) {
	t.Chdir(t.TempDir())
	const command = "run action-net --condition normal --seeds 3 --set budget=6 --set tests=1 --set cell_trials=0 --set traces=false"
	succeed(t, command+" --jobs 1 --out one")
	succeed(t, command+" --jobs 3 --out three")
	if read(t, "one/results.csv") != read(t, "three/results.csv") {
		t.Error("the rows depend on --jobs")
	}
}
