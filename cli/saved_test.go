package cli_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lashley/lashley/internal/io/files"
	"github.com/lashley/lashley/internal/testkit"

	"gonum.org/v1/gonum/stat"
)

func TestSavedNetworksTestAlikeAndLearnOn(t *testing.T) {
	inScratch(t)
	const command = "run routine --data examples/posting.csv --seeds 2 "
	succeed(t, command+"--set epochs=4 --set gain=120 --save --out first")
	succeed(t, command+"--set epochs=0 --load first --out tested")
	untaught := slices.DeleteFunc(lines(t, "first/results.csv"), func(line []string) bool { return strings.HasPrefix(line[3], "train_") })
	if !slices.EqualFunc(lines(t, "tested/results.csv"), untaught, slices.Equal) {
		t.Error("loaded networks test differently")
	}

	const one = "first/networks/leabra-ti.normal.1.json"
	succeed(t, command+"--set epochs=20 --condition normal --out further --load "+one)
	errs := func(dir string) float64 { return stat.Mean(values(t, dir, "normal", "normalized_error"), nil) }
	if start := values(t, "further", "normal", "train_correct")[0]; start <= values(t, "first", "normal", "train_correct")[0] || errs("further") >= errs("first") {
		t.Errorf("further training began at %v, and took the error from %v to %v", start, errs("first"), errs("further"))
	}

	refuse(t, strings.Replace(command, "--seeds 2", "--seeds 3", 1)+"--load first", "leabra-ti.normal.3.json: cannot be read")
	refuse(t, command+"--load "+one, `in the condition "single-hidden"`)
	refuse(t, "run coffee-tea --load first", "built for other features or actions")
	refuse(t, command+"--load first/manifest.json", "not a saved network")
	saved := read(t, one)
	// An edit gets past the seal only with a new one, and must then meet every other check.
	resealed := func(old, replacement string) string {
		text := strings.Replace(saved[:strings.LastIndex(saved, `,"sha256"`)], old, replacement, 1)
		return text + `,"sha256":"` + files.Hash([]byte(text)) + `"}`
	}
	for want, text := range map[string]string{
		"not a whole saved network": saved[:len(saved)/2],
		"needs a newer lashley":     strings.Replace(saved, `"format":1`, `"format":2`, 1),
		"gain: -1 is out of range":  resealed(`"gain":120`, `"gain":-1`),
		`network of "other"`:        resealed("leabra-ti", "other"),
	} {
		write(t, "bad.json", text)
		refuse(t, command+"--condition normal --load bad.json", want)
	}
}

// Each folder under testdata/stored holds an experiment file, and the results
// and networks that some release made of it, and likewise for some trials. None may ever be edited.
func TestWhatReleasesStoredStillOpens(t *testing.T) {
	samples, _ := filepath.Glob(filepath.Join(repository, "cli/testdata/stored/*"))
	if len(samples) == 0 {
		t.Fatal("there are no samples")
	}
	for _, sample := range samples {
		t.Chdir(t.TempDir())
		if err := os.CopyFS(".", os.DirFS(sample)); err != nil {
			t.Fatal(err)
		}
		summary := read(t, "run/summary.csv")
		if succeed(t, "report run"); read(t, "run/summary.csv") != summary {
			t.Errorf("%s: the summary has changed", sample)
		}
		for _, folder := range []string{"scores", "fit"} {
			if out := succeed(t, "report "+folder).out; !strings.Contains(out, read(t, folder+".txt")) {
				t.Errorf("%s: the %s folder now gives\n%s", sample, folder, out)
			}
			succeed(t, "export "+folder+" --format parquet")
		}
		if out := succeed(t, "status fit").out + succeed(t, "score trials.csv --layout layout.yaml").out; !strings.Contains(out, "finished") || !strings.Contains(out, read(t, "scores.txt")) {
			t.Errorf("%s: its list of jobs and its layout now give\n%s", sample, out)
		}
		if out := succeed(t, "fields fields.yaml --csv").out; out != read(t, "fields.csv") {
			t.Errorf("%s: its fields now give\n%s", sample, out)
		}
		if succeed(t, "run program --data program.txt --seeds 1 --out programmed"); !slices.Equal(values(t, "programmed", "normal", "all_right"), []float64{1}) {
			t.Errorf("%s: its program is no longer carried out", sample)
		}
		succeed(t, "run experiment.yaml --load run --set epochs=0 --out tested")
		for _, condition := range []string{"intact", "damaged"} {
			got, want := values(t, "tested", condition, "right_activity"), values(t, "run", condition, "right_activity")
			if !testkit.AllNear(got, want, 2e-6) { // releases may round otherwise
				t.Errorf("%s: the saved networks behave differently when %s", sample, condition)
			}
		}
	}
}

func TestAnAlteredNetworkOrManifestIsRefused(t *testing.T) {
	sample := os.DirFS(filepath.Join(repository, "cli/testdata/stored/format-1"))
	t.Chdir(t.TempDir())
	if err := os.CopyFS(".", sample); err != nil {
		t.Fatal(err)
	}
	const network, manifest = "run/networks/leabra-ti.intact.5.json", "run/manifest.json"
	write(t, manifest, strings.ReplaceAll(read(t, manifest), "\n", "\r\n")) // as git may do
	succeed(t, "report run")
	write(t, network, strings.Replace(read(t, network), "0.", "0.0", 1))
	refuse(t, "run experiment.yaml --load run", network+": changed since it was written")
	write(t, manifest, strings.Replace(read(t, manifest), `"seeds": 2`, `"seeds": 3`, 1))
	refuse(t, "report run", "changed since it was written")
}

func TestANetworkOfFormat1WithAnEmptyListOpens(t *testing.T) {
	t.Chdir(t.TempDir())
	const command = "run schema-slowing --condition normal --seeds 1 "
	succeed(t, command+"--out new")
	succeed(t, command+"--out loaded --load "+filepath.Join(repository, "cli/testdata/stored/format-1/schemas"))
	if read(t, "loaded/results.csv") != read(t, "new/results.csv") {
		t.Error("the loaded network behaves differently")
	}
}

func TestAStoredPowerAnalysisStillOpensAndItsFilesStillRun(t *testing.T) {
	sample := os.DirFS(filepath.Join(repository, "cli/testdata/stored/format-2"))
	t.Chdir(t.TempDir())
	if err := os.CopyFS(".", sample); err != nil {
		t.Fatal(err)
	}
	if out := succeed(t, "report power").out; !strings.Contains(out, strings.TrimSpace(read(t, "power.txt"))) {
		t.Errorf("the folder now gives\n%s", out)
	}
	if out := succeed(t, "power design.yaml --out again").out; !strings.Contains(out, "The effect on falloff is 0.3") {
		t.Errorf("the design now gives\n%s", out)
	}
}
