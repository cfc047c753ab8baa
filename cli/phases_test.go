package cli_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/lashley/lashley/experiment/results"
	"github.com/lashley/lashley/internal/testkit"
	"github.com/lashley/lashley/lab"
)

const phases = `format: 2
models: [srn, leabra-ti]
task: routine
data: examples/posting.csv
seeds: 3
set: {epochs: 15}
conditions:
  - name: intact
  - {name: lesioned, of: intact, lesion: {hidden: 0.5}}
  - {name: later, of: lesioned}
  - {name: healed, of: lesioned, lesion: {hidden: 0}}
  - {name: retrained, of: lesioned, train: true}
  - {name: silent, of: lesioned, train: true, lesion: {hidden: 1}, models: [srn]}
  - {name: other, of: intact, train: true, data: other.csv}
  - {name: back, of: other, data: examples/posting.csv}
`

const otherRoutine = "sequence,step,heard,action\ncall,1,ring,lift\ncall,2,voice,talk\ncall,3,ring,take\n"

func rowsOf(t *testing.T, dir, condition string) (rows []string) {
	t.Helper()
	for _, line := range lines(t, dir+"/results.csv") {
		if line[1] == condition {
			rows = append(rows, line[0]+strings.Join(line[2:], ","))
		}
	}
	return rows
}

func TestPhasesCarryLearningAndDamageOn(t *testing.T) {
	inScratch(t)
	write(t, "phases.yaml", phases)
	write(t, "other.csv", otherRoutine)
	succeed(t, "run phases.yaml --save --out all")
	wrong := func(condition string) []float64 { return values(t, "all", condition, "normalized_error") }
	if !slices.Equal(wrong("later"), wrong("lesioned")) || !slices.Equal(wrong("healed"), wrong("intact")) {
		t.Errorf("damage should stay until it is set to 0: %v", [][]float64{wrong("intact"), wrong("lesioned"), wrong("later"), wrong("healed")})
	}
	for seed := range 3 { // of srn
		if !(wrong("intact")[seed] < wrong("lesioned")[seed] && wrong("retrained")[seed] < wrong("lesioned")[seed]) {
			t.Errorf("the errors are %v, %v and %v", wrong("intact"), wrong("lesioned"), wrong("retrained"))
		}
		if wrong("other")[seed] != 0 || !(wrong("back")[seed] < 0.3) { // an untrained network gets over 0.8 wrong
			t.Errorf("a new routine has the errors %v, and the old one then %v", wrong("other"), wrong("back"))
		}
	}
	// With no hidden units, only the biases can learn, and the commonest action is a sixth of all.
	if late := values(t, "all", "silent", "train_correct")[14]; !testkit.Between(late, 0, 0.3) {
		t.Errorf("a network with no hidden units learned to get %v right", late)
	}
	for _, condition := range []string{"intact", "retrained", "back"} {
		succeed(t, "run phases.yaml --condition "+condition+" --out "+condition)
		if alone := rowsOf(t, condition, condition); alone == nil || !slices.Equal(alone, rowsOf(t, "all", condition)) {
			t.Errorf("%s depends on which other conditions are run", condition)
		}
	}
	manifest := read(t, "all/manifest.json")
	if !strings.Contains(manifest, "networks/srn.other.1.json") || strings.Contains(manifest, "networks/srn.retrained") {
		t.Error("a later phase's networks should be saved unless they are damaged")
	}
}

func TestDamageToAFirstConditionStaysOnlyFromFormat2(t *testing.T) {
	inScratch(t)
	const file = "models: [srn]\ntask: coffee-tea\nseeds: 1\nset: {epochs: 20}\nconditions:\n- {name: a, lesion: {hidden: 1}}\n- {name: b, of: a}\n"
	for format, stays := range map[string]bool{"1": false, "2": true} {
		write(t, "e.yaml", "format: "+format+"\n"+file)
		succeed(t, "run e.yaml --out "+format)
		if slices.Equal(values(t, format, "a", "normalized_error"), values(t, format, "b", "normalized_error")) != stays {
			t.Errorf("in format %s the lesion should stay: %v", format, stays)
		}
	}
}

const contrasted = `format: 2
models: [srn, elman]
task: routine
data: examples/posting.csv
seeds: 4
set: {epochs: 6}
conditions:
  - name: intact
  - {name: lesioned, of: intact, sweep: {lesion.hidden: [0.25, 0.5]}}
contrasts:
`

func TestContrastsAreThoseOfTheRows(t *testing.T) {
	inScratch(t)
	write(t, "e.yaml", contrasted+`
  - {name: harm, measures: normalized_error, first: {condition: lesioned}, second: {condition: intact}}
  - {name: models, measures: normalized_error, first: {model: srn}, second: {model: elman}, where: {lesion.hidden: 0.50, condition: lesioned}}
  - {name: early, measures: train_correct, first: {x: {from: 5, to: 6}}, second: {x: 1}, where: {model: elman}}
  - {name: dose, measures: normalized_error, first: {model: srn}, second: {model: elman}, where: {lesion.hidden: 0.5}, baseline: {lesion.hidden: 0.25}}
`)
	succeed(t, "run e.yaml --out r")
	// By model and then by seed: the three errors, and the six epochs.
	intact, lesioned, epochs := values(t, "r", "intact", "normalized_error"), values(t, "r", "lesioned", "normalized_error"), values(t, "r", "intact", "train_correct")
	mean := func(of func(seed int) float64) (s results.Sample) {
		for seed := range 4 {
			s.Add(of(seed))
		}
		return s
	}
	harm := mean(func(i int) float64 { return lesioned[8+2*i+1] - intact[4+i] })
	want := map[string]float64{
		"harm paired elman 0.5": harm.Mean,
		"models welch":          mean(func(i int) float64 { return lesioned[2*i+1] - lesioned[8+2*i+1] }).Mean,
		"early paired intact":   mean(func(i int) float64 { return (epochs[24+6*i+4]+epochs[24+6*i+5])/2 - epochs[24+6*i] }).Mean,
		"dose welch lesioned":   mean(func(i int) float64 { return lesioned[2*i+1] - lesioned[2*i] - lesioned[8+2*i+1] + lesioned[8+2*i] }).Mean,
	}
	table := lines(t, "r/contrasts.csv")
	got := map[string][]string{}
	for _, line := range table[1:] {
		got[strings.Join(strings.Fields(line[0]+" "+line[2]+" "+strings.Join(line[14:], " ")), " ")] = line
	}
	if len(got) != 4+3 {
		t.Errorf("got %v", table)
	}
	for key, difference := range want {
		if got[key] == nil {
			t.Fatalf("no %s in %v", key, table)
		}
		testkit.ExpectNear(t, key, number(t, got[key][7]), difference, 1e-9)
	}
	testkit.ExpectNear(t, "dz", number(t, got["harm paired elman 0.5"][10]), harm.Mean/harm.SD(), 1e-7)

	if again := succeed(t, "report r"); !strings.Contains(again.out, "paired t(3)") || !strings.Contains(read(t, "r/report.html"), "Welch t(") {
		t.Errorf("the contrasts are not reported: %s", again.out)
	}
	if !strings.Contains(succeed(t, "export r --format parquet").out, "contrasts.parquet") {
		t.Error("the contrasts are not exported")
	}
	if o := succeed(t, "run e.yaml --model elman --seeds 1 --out one"); !strings.Contains(o.errors, `the contrast "models" is left out`) || !strings.Contains(o.out, "too few seeds") {
		t.Errorf("got %+v", o)
	}
	var answer struct {
		Contrasts []struct {
			Difference float64
			Levels     map[string]string
		}
	}
	if err := json.Unmarshal([]byte(succeed(t, "report r --json").out), &answer); err != nil || len(answer.Contrasts) != 7 {
		t.Fatalf("got %v, %v", answer, err)
	}
	if fourth := answer.Contrasts[3]; fourth.Levels["model"] != "elman" || !testkit.Near(fourth.Difference, harm.Mean, 1e-9) {
		t.Errorf("the JSON has %v", fourth)
	}
	frame, err := lab.Lab{}.Do(t.Context(), lab.Request{Table: &lab.Table{Dir: "r", Name: "contrasts"}}, nil)
	if err != nil || !strings.Contains(frame.Text(), `{"name":"test","type":"text","values":["paired"`) {
		t.Errorf("as a data frame: %v, %v", frame, err)
	}
}

func TestABadContrastIsRefusedBeforeTheRun(t *testing.T) {
	inScratch(t)
	for fields, want := range map[string]string{
		"measures: normalised_error, first: {model: srn}, second: {model: elman}":                `did you mean "normalized_error"`,
		"measures: train_mse, first: {condition: lesiond}, second: {condition: intact}":          `did you mean "lesioned"`,
		"measures: train_mse, first: {conditions: lesioned}, second: {condition: intact}":        `did you mean "condition"`,
		"measures: train_mse, first: {model: jordan}, second: {model: srn}":                      `no model "jordan"`,
		"measures: train_mse, first: {lesion.hidden: 0.3}, second: {condition: intact}":          `no lesion.hidden "0.3", but only 0.25, 0.5`,
		"measures: train_mse, first: {x: {from: 3}}, second: {x: 1}":                             "needs both from and to",
		"measures: train_mse, first: {model: srn}, second: {model: srn}":                         "must choose different rows",
		"measures: train_mse, first: {x: 2}, second: {x: 3}, baseline: {x: 1}":                   "would change nothing",
		"measures: train_mse, first: {condition: intact, lesion.hidden: 0.5}, second: {x: 1}":    "no condition of this run has",
		"measures: normalized_error, first: {model: srn}, second: {model: elman}, by: [subtask]": `unknown column "subtask"`,
	} {
		write(t, "e.yaml", contrasted+"  - {name: c, "+fields+"}\n")
		refuse(t, "run e.yaml", want)
	}
}
