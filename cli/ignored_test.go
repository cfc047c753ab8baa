package cli_test

import (
	"math"
	"strings"
	"testing"
)

func TestASettingThatWouldBeIgnoredIsRefused(t *testing.T) {
	inScratch(t)
	const tested = "models: [srn]\ntask: coffee-tea\nconditions:\n  - name: normal\n  - {name: later, of: normal, lesion: {hidden: 0.4}, "
	write(t, "epochs.yaml", tested+"set: {epochs: 50}}")
	write(t, "swept.yaml", tested+"sweep: {epoch_steps: [10, 20]}}")
	write(t, "rate.yaml", tested+"set: {learning_rate: 0.1}}")
	write(t, "slight.yaml", strings.Replace(tested, "0.4", "0.001", 1)+"}")
	write(t, "other.yaml", "models: [srn, elman]\ntask: coffee-tea\nconditions:\n  - {name: a, models: srn}\n  - {name: b, of: a, models: elman}")
	write(t, "own.yaml", "models: [chain]\ntask: words\nconditions: [{name: a, set: {noise: 0.1}}]")
	const program = "on see: look\non ask: tell\ncue look\ninput\nsay seen\ncue tell\nsay told\n"
	write(t, "unknown.txt", program+"trial see A: sean\n")
	write(t, "unreachable.txt", program+"trial see A: told\n")
	for command, want := range map[string]string{
		"run epochs.yaml": "epochs.yaml:5: epochs: would have no effect, since it acts only in training",
		"run swept.yaml":  "epoch_steps: would have no effect",
		"run rate.yaml":   "learning_rate: would have no effect",
		"run slight.yaml": "rounds to none",
		"try --model jordan --set orthogonal=1 A":                       "since the context is a trace of outputs",
		"run serial-recall --model primacy --set inhibition=0.3":        "since filter is argmax",
		"fit" + exampleTrials + " --model primacy --set inhibition=0.3": "since filter is argmax",
		"fit" + exampleTrials + " --model chain --simulations 500":      "every likelihood in this fit is exact",
		"run other.yaml":                                                      `"a" trains no networks of elman`,
		"run own.yaml --set noise=0.5":                                        "every condition sets or sweeps its own noise",
		"run own.yaml --sweep noise=0.2,0.3":                                  "sets its own value",
		"run own.yaml --set remote=0.1 --sweep remote=0.2,0.3":                "every condition sets or sweeps its own remote",
		"run own.yaml --set remote=0.1 --set remote=0.2":                      "is given twice",
		"run own.yaml --set remote=0.1 --set chain.remote=0.2":                "a later setting of chain.remote replaces it",
		"run own.yaml --sweep remote=0,1 --sweep remote=0.2,0.3":              "is given twice",
		"run own.yaml --record-every cycle":                                   "nothing is recorded",
		"run own.yaml --sample-method random":                                 "nothing is sampled",
		"run own.yaml --seeds 2 --seeds 3":                                    "takes one value",
		"run routine --data a.csv --data b.csv --data examples/posting.csv":   "takes one value",
		"score examples/simulated-recall.csv --layout a.yaml --layout b.yaml": "takes one value",
		"try --model chain --model primacy A":                                 "takes one value",
		"run serial-recall --model chain --sweep primacy.decay=0,1":           "primacy.decay",
		"run serial-recall --model chain --set group_pause=1":                 "since groups is not given",
		"run search --set length=3 --set sequence=[red,green]":                "since sequence is [red, green]",
		"run program --data examples/in-or-out.txt --set program=n-back":      "the data file takes its place",
		"run program --data unknown.txt":                                      `unknown.txt:8: unknown answer "sean"; did you mean "seen"?`,
		"run program --data unreachable.txt":                                  "could never be right",
		"fields examples/two-fields.yaml --steps 5 --set duration=9":          "since steps is 5",
		"fields examples/two-fields.yaml --cosivina two.json --csv":           "csv",
	} {
		refuse(t, command, want)
	}
}

func TestASettingThatActsAnywhereIsTaken(t *testing.T) {
	inScratch(t)
	write(t, "e.yaml", "models: [chain]\ntask: serial-recall\nseeds: 1\nset: {lists: 5, hebb_showings: 4}\nconditions: [{name: plain}, {name: grouped, set: {groups: [3, 3], noise: 1}}]")
	succeed(t, "fit"+exampleTrials+" --model gradient --set threshold=2 --folds 0 --starts 1") // which shapes its latencies
	notes := succeed(t, "run e.yaml --set group_pause=1 --set noise=0.3 --set noise=0.3").errors
	for _, want := range []string{`the condition "grouped" keeps its own noise`, "hebb_showings has no effect, since hebb_every is 0"} {
		if !strings.Contains(notes, want) {
			t.Errorf("the notes lack %q:\n%s", want, notes)
		}
	}
}

func TestPlacesOnARingAreAveragedAroundIt(t *testing.T) {
	inScratch(t)
	write(t, "ring.yaml", `
dimensions: [{name: hue, sites: 180, ring: true}, {name: row, sites: 9}]
fields:
  - {name: u, over: [hue], noise: 0.5}
  - {name: v, over: [row, hue], noise: 0.5}
stimuli:
  - {name: a, to: u, position: [1], width: [5], amplitude: 4}
  - {name: b, to: v, position: [7, 180], width: [1, 5], amplitude: 4}
`)
	succeed(t, "fields ring.yaml --seeds 40 --steps 50 --set pictures=false --out r")
	if places := values(t, "r", "normal", "place"); !strings.Contains(read(t, "r/results.csv"), ",place,,180,u") {
		t.Fatalf("no peak lies across the seam: %v", places)
	}
	want := map[string]float64{"u": 1, "v (row)": 7, "v (hue)": 180}
	for _, line := range lines(t, "r/summary.csv") {
		if line[2] != "place" {
			continue
		}
		layer, mean, sd := line[11], number(t, line[5]), number(t, line[6])
		if !(math.Abs(math.Remainder(mean-want[layer], 180)) < 1 && sd < 3 && 0.5 <= mean && mean < 180.5) {
			t.Errorf("%s: mean %v, SD %v", layer, mean, sd)
		}
		delete(want, layer)
	}
	if len(want) > 0 {
		t.Errorf("the summary lacks %v", want)
	}
}

func TestALoadedNetworkTakesOnlyTheStartingWeightsThatItWasMadeWith(t *testing.T) {
	t.Chdir(t.TempDir())
	const command = "run routine-rivals --model srn --condition normal --seeds 1 --set srn.epochs=1 --set input_spread="
	succeed(t, command+"0.2 --save --out first")
	succeed(t, command+"0.2 --load first --out second")
	refuse(t, command+"0.3 --load first", "this run loads trained ones")
}
