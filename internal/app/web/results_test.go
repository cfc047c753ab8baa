package web

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/lashley/lashley/catalog"
	"github.com/lashley/lashley/experiment/jobs"
	"github.com/lashley/lashley/internal/io/option"
	"github.com/lashley/lashley/lab"
)

// endless is an experiment that no test lets finish.
func endless(seed int) string {
	return fmt.Sprintf("{models: [srn], task: coffee-tea, seeds: 100000, seed: %d, set: {epochs: 5}}", seed)
}

func (b bench) get(path string, into any) {
	b.t.Helper()
	if _, answer := b.ask("GET", path, ""); json.Unmarshal([]byte(answer), into) != nil {
		b.t.Fatalf("%s: %s", path, answer)
	}
}

// uploadExample returns its name among the inputs.
func (b bench) uploadExample(name string) string {
	b.t.Helper()
	content, err := os.ReadFile("../../../examples/" + name)
	if err != nil {
		b.t.Fatal(err)
	}
	_, kept := b.ask("POST", "/api/inputs?name="+name, string(content))
	return strings.Trim(kept, `"`)
}

func TestRunningJobsAreLimitedAndNoneIsStartedTwice(t *testing.T) {
	b := open(t)
	start := func(seed int) (int, string) {
		status, folder := b.ask("POST", "/api/jobs", asJSON(form{Do: "run", Experiment: endless(seed)}))
		return status, strings.Trim(folder, `"`)
	}
	_, first := start(1)
	_, again := start(1)
	second, _ := start(2)
	third, _ := start(3)
	if first != again || second != http.StatusOK || third != http.StatusTooManyRequests {
		t.Errorf("%s, %s, %d, %d", first, again, second, third)
	}
	b.ask("POST", "/api/results/"+first+"/cancel", "")
	eventually(t, "a cancelled job makes room", func() bool {
		status, _ := start(3)
		return status == http.StatusOK
	})
}

// begin does some work as a command would, outside the workbench, and interrupts it. It returns the folder's name.
func (b bench) begin(request lab.Request) (folder string) {
	b.t.Helper()
	ctx, interrupt := context.WithCancel(b.t.Context())
	defer interrupt()
	_, err := lab.Lab{Catalog: catalog.Standard(), Parent: b.folder.dir}.Do(ctx, request, func(e lab.Event) {
		if e.Kind == lab.Stage {
			folder = filepath.Base(e.Dir)
			interrupt()
		}
	})
	if !errors.Is(err, context.Canceled) {
		b.t.Fatalf("%s: %v", request.CommandLine(), err)
	}
	return folder
}

func TestWorkFromElsewhereIsResumedFromItsFoldersCopies(t *testing.T) {
	b, outside := open(t), t.TempDir()
	at := func(name string) string { return filepath.Join(outside, name) }
	const trials = "presented,said\nA B C,A C B\nB C A,B C A\n"
	steps, err := os.ReadFile("../../../examples/posting.csv")
	if err != nil {
		t.Fatal(err)
	}
	err = os.CopyFS(outside, fstest.MapFS{
		"mine.yaml":     {Data: []byte("{models: [srn], task: routine, data: steps.csv, include: [short.yaml], seeds: 2}")},
		"short.yaml":    {Data: []byte("epochs: 1")},
		"small.yaml":    {Data: []byte("units: 5")},
		"steps.csv":     {Data: steps},
		"model.yaml":    {Data: []byte("{name: first, activation: -position, choice: softmax}")},
		"layout.yaml":   {Data: []byte("recalled: said")},
		"study/ann.csv": {Data: []byte(trials)},
		"study/bo.csv":  {Data: []byte(trials)},
	})
	if err != nil {
		t.Fatal(err)
	}
	fit, ofFrame := lab.NewFit(at("study"), at("model.yaml")), lab.NewFit("frame.csv", "chain")
	fit.Layout, fit.Folds, ofFrame.Folds = at("layout.yaml"), 0, 0
	canEdit := map[string]bool{
		b.begin(lab.Request{Run: &lab.Run{Experiment: at("mine.yaml")}}):                                                              true,
		b.begin(lab.Request{Run: &lab.Run{Experiment: at("mine.yaml"), Settings: lab.Settings{Include: []string{at("small.yaml")}}}}): false,
		b.begin(lab.Request{Fit: fit}): false,
		b.begin(lab.Request{Fit: ofFrame, Contents: map[string][]byte{"frame.csv": []byte(strings.Replace(trials, "said", "recalled", 1))}}): false,
	}
	if err := os.RemoveAll(outside); err != nil {
		t.Fatal(err)
	}
	for folder := range canEdit {
		var before, after standing
		b.get("/api/results/"+folder, &before)
		if !before.CanResume || before.CanEdit != canEdit[folder] || before.State != jobs.Stopped {
			t.Errorf("%+v", before)
		}
		_, answer := b.ask("POST", "/api/results/"+folder+"/resume", "")
		b.Wait()
		b.get("/api/results/"+folder, &after)
		if answer != asJSON(folder) || after.State != jobs.Finished || !after.HasReport || after.Error != "" {
			t.Errorf("%s: %+v", answer, after)
		}
		if jobs.InputsOf(filepath.Join(b.folder.dir, folder)) != nil {
			t.Errorf("%s is finished, and still has a copy of its data", folder)
		}
	}
}

func TestAKeptRequestReadsNothingOutsideTheFolder(t *testing.T) {
	b := open(t)
	folder := b.begin(lab.Request{Run: &lab.Run{Experiment: "six-steps"}})
	outside := filepath.Dir(b.folder.dir)
	private := filepath.Join(outside, "private.csv")
	withLayout := lab.NewFit("given.csv", "chain")
	withLayout.Layout = private
	for _, request := range []lab.Request{
		{Run: &lab.Run{Experiment: private}},
		{Run: &lab.Run{Experiment: "routine", Data: private}},
		{Run: &lab.Run{Experiment: "search", Pictures: []string{private}}},
		{Run: &lab.Run{Experiment: "coffee-tea", Load: private}},
		{Run: &lab.Run{Experiment: "coffee-tea", Load: outside}},
		{Run: &lab.Run{Experiment: "six-steps", Models: []string{private}}},
		{Run: &lab.Run{Experiment: "six-steps", Models: []string{"cosivina"}, Data: private}},
		{Run: &lab.Run{Experiment: "six-steps", Settings: lab.Settings{Include: []string{private}}}},
		{Run: &lab.Run{Experiment: "a.yaml"}, Contents: map[string][]byte{"a.yaml": fmt.Appendf(nil, "{models: [srn], task: routine, include: [%q]}", private)}},
		{Fit: lab.NewFit(private, "chain")},
		{Fit: lab.NewFit(outside, "chain")},
		{Fit: withLayout},
		{Power: &lab.Power{Design: private}},
	} {
		if err := os.WriteFile(filepath.Join(b.folder.dir, folder, ".lashley-jobs", "request.json"), []byte(asJSON(request)), 0o666); err != nil {
			t.Fatal(err)
		}
		status, answer := b.ask("POST", "/api/results/"+folder+"/resume", "")
		isListed := request.Fit != nil && request.Fit.Files[0] == outside && strings.Contains(answer, "private.csv")
		if status != http.StatusBadRequest || !strings.Contains(answer, "the only folder") || isListed {
			t.Errorf("%s: %d %s", request.CommandLine(), status, answer)
		}
	}
}

func TestFoldersOfTheFirstReleaseAreListedAndRead(t *testing.T) {
	b := open(t)
	if err := os.CopyFS(b.folder.dir, os.DirFS("../../../cli/testdata/stored/format-1")); err != nil {
		t.Fatal(err)
	}
	var entries []entry
	b.get("/api/results", &entries)
	var kinds []string
	for _, e := range entries {
		var st standing
		var d digest
		b.get("/api/results/"+e.Name, &st)
		b.get("/api/results/"+e.Name+"/digest", &d)
		if st.State != jobs.Finished || st.CanResume || len(d.Tables) == 0 {
			t.Errorf("%+v has %d tables", st, len(d.Tables))
		}
		kinds = append(kinds, string(e.Kind))
	}
	if slices.Sort(kinds); !slices.Equal(slices.Compact(kinds), []string{"fit", "run", "scores"}) {
		t.Errorf("%v", kinds)
	}
}

func TestNothingThatIsShownOfAFolderNamesAFlag(t *testing.T) {
	b := open(t)
	trials := b.uploadExample("simulated-recall.csv")
	options := map[string][]string{"condition": {"plain"}, "by-condition": {"noise"}, "folds": {"0"}, "starts": {"1"}}
	flag := regexp.MustCompile(`[ (>"]--[a-z][a-z-]*`)
	for reworded, f := range map[string]form{
		"“Differ by condition”": {Do: "fit", Data: trials, Models: []string{"chain"}, Options: options},
		"the setting budget=0":  {Do: "run", Experiment: "{models: [chain], task: gauntlet, seeds: 1, set: {budget: 100}}"},
	} {
		_, answer := b.ask("POST", "/api/jobs", asJSON(f))
		b.Wait()
		folder := "/results/" + strings.Trim(answer, `"`)
		var st standing
		var d digest
		b.get("/api"+folder, &st)
		b.get("/api"+folder+"/digest", &d)
		st.Command = "" // which is there to be typed
		_, report := b.ask("GET", folder+"/report.html", "")
		pages := []string{report, asJSON(d), asJSON(st)}
		if !strings.Contains(pages[0], reworded) || !strings.Contains(pages[1], reworded) {
			t.Errorf("%s: the report or the digest lacks %s", answer, reworded)
		}
		for _, name := range d.More {
			_, table := b.ask("GET", "/api"+folder+"/table?name="+name, "")
			pages = append(pages, table)
		}
		if found := flag.FindAllString(strings.Join(pages, "\n"), -1); found != nil {
			t.Errorf("%s: %q", answer, found)
		}
	}
}

func TestAUsersLabelThatLooksLikeAFlagStaysAsItIs(t *testing.T) {
	const label = "with --set on"
	b := open(t)
	b.ask("POST", "/api/inputs?name=odd.csv", "condition,presented,recalled\n"+strings.Repeat(label+",A B C,A C B\n"+label+",A B C,A B C\n", 5))
	options := map[string][]string{"by-condition": {"noise"}, "folds": {"0"}, "starts": {"1"}}
	for _, f := range []form{
		{Do: "score", Data: "odd.csv"},
		{Do: "fit", Data: "odd.csv", Models: []string{"chain"}, Options: options}, // whose note quotes the label
		{Do: "run", Experiment: "{models: [chain], task: gauntlet, seeds: 1, set: {probes: [plain]}, table: [whole], conditions: [{name: " + label + "}]}"},
	} {
		status, answer := b.ask("POST", "/api/jobs", asJSON(f))
		if status != http.StatusOK {
			t.Fatal(answer)
		}
		b.Wait()
		folder := "/results/" + strings.Trim(answer, `"`)
		for _, address := range []string{folder + "/report.html", "/api" + folder + "/digest"} {
			_, page := b.ask("GET", address, "")
			if !strings.Contains(page, label) || strings.Contains(page, "Fixed parameters") {
				t.Errorf("%s does not keep the label", address)
			}
		}
	}
}

func TestEveryOptionOfAFitHasALabelForItsMessages(t *testing.T) {
	for _, control := range fitControls() {
		if got := option.AsControls("give --" + control.Key + " 2"); control.Label == "" || got != "give “"+control.Label+"” 2" {
			t.Errorf("%s: %s", control.Key, got)
		}
	}
}
