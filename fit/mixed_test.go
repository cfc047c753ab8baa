package fit

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lashley/lashley"
	"github.com/lashley/lashley/exact"
	"github.com/lashley/lashley/experiment/jobs"
	"github.com/lashley/lashley/fit/likelihood"
	"github.com/lashley/lashley/fit/optimize"
	"github.com/lashley/lashley/internal/testkit"
	"github.com/lashley/lashley/model/chaining"
	"github.com/lashley/lashley/model/equations"
	"github.com/lashley/lashley/trials"
)

func theory(text string) lashley.Model {
	return must(equations.Parse(lashley.File{Name: "m.yaml", Content: []byte(text)})).Model()
}

// With lists of two, this is a logistic regression of the first response, and the second is certain.
const logisticModel = `
name: logistic
parameters:
  strength: {default: 1, min: -8, max: 8}
state: {said: 0}
activation: strength * (position == output) - 1000 * said
after_response:
  said: max(said, chosen)
`

// pairStudy has 24 people in two groups, each in three conditions, with effects of everything.
func pairStudy() string {
	text, chance := "participant,condition,group,age,trial,presented,recalled,correct\n", lashley.Seed(1).Stream("pairs")
	for person := range 24 {
		ability, slopes := 0.8*chance.NormFloat64(), []float64{0, 0.6 * chance.NormFloat64(), 0.6 * chance.NormFloat64()}
		age := 20 + chance.IntN(50)
		for trial := range 120 {
			condition := trial % 3
			odds := 1.5 + ability + slopes[condition] - 0.4*float64(condition) + 0.5*float64(person%2) - 0.02*float64(age) + 0.003*float64(trial)
			recalled := "B A,0"
			if chance.Float64() < 1/(1+math.Exp(-odds)) {
				recalled = "A B,1"
			}
			text += fmt.Sprintf("p%02d,%s,%s,%d,%d,A B,%s\n", person, []string{"quiet", "steady", "changing"}[condition], []string{"old", "young"}[person%2], age, trial+1, recalled)
		}
	}
	return text
}

func prepareText(t *testing.T, text string, o Options, models ...lashley.Model) (*Plan, error) {
	t.Helper()
	covariates, err := o.Covariates()
	if err != nil {
		return nil, err
	}
	set, err := trials.ReadFiles([]lashley.File{{Name: "f.csv", Content: []byte(text)}}, nil, covariates...)
	if err != nil {
		return nil, err
	}
	return Prepare(t.Context(), set, models, o)
}

func withFormulas(formulas ...string) Options {
	o := withoutStrays()
	o.Formulas, o.Folds, o.Starts = formulas, 0, 1
	return o
}

const glmerScript = `
suppressMessages(library(lme4))
args <- commandArgs(TRUE)
d <- read.csv(args[1])
numbers <- function(x) paste0("[", paste(sprintf("%.10g", x), collapse = ","), "]")
for (terms in args[-1]) {
  # lme4's standard errors come from finite differences, which are off by 2% where predictors
  # are nearly collinear. So it fits orthogonal ones, and we transform its answers back.
  formula <- as.formula(paste("correct ~", terms))
  x <- model.matrix(nobars(formula), d)
  back <- solve(chol(crossprod(x) / nrow(x)))
  d$orthogonal <- x %*% back
  random <- paste0("(", findbars(formula), ")", collapse = " + ")
  control <- glmerControl(optimizer = "bobyqa", tolPwrss = 1e-12)
  m <- suppressWarnings(glmer(as.formula(paste("correct ~ 0 + orthogonal +", random)), d, binomial, control = control))
  se <- sqrt(diag(back %*% as.matrix(vcov(m)) %*% t(back)))
  cat(sprintf('{"names": ["%s"], "estimates": %s, "se": %s, "sd": %s, "loglik": %.10g, "people": %s}\n',
    paste(gsub('"', '\\\\"', colnames(x)), collapse = '","'), numbers(back %*% fixef(m)), numbers(se),
    numbers(unlist(lapply(VarCorr(m), attr, "stddev"))), logLik(m), numbers(unlist(ranef(m)))))
}`

func TestALogisticMixedModelIsThatOfLme4(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow for the race detector")
	}
	if exec.Command("Rscript", "-e", "library(lme4)").Run() != nil {
		testkit.Skip(t, "R's package lme4 is not installed")
	}
	all := []string{
		"condition + (1 + condition | participant)",
		"group * condition + scale(age) + (1 | participant)",
		`relevel(factor(condition), ref = "steady") + scale(trial) + (1 + scale(trial) || participant)`,
		"0 + group + group:log(age) + (1 | participant)",
	}
	data := filepath.Join(t.TempDir(), "pairs.csv")
	script := filepath.Join(t.TempDir(), "glmer.R")
	must(0, os.WriteFile(data, []byte(pairStudy()), 0o600))
	must(0, os.WriteFile(script, []byte(glmerScript), 0o600))
	answers := json.NewDecoder(strings.NewReader(string(must(exec.Command("Rscript", append([]string{script, data}, all...)...).Output()))))
	for _, terms := range all {
		var want struct {
			Names                     []string
			Estimates, SE, SD, People []float64
			Loglik                    float64
		}
		must(0, answers.Decode(&want))
		f := must(must(prepareText(t, pairStudy(), withFormulas("strength ~ "+terms), theory(logisticModel))).Solve(t.Context())).Fits[0]
		testkit.ExpectNear(t, terms+": loglik", f.Loglik, want.Loglik, 2e-3)
		sds := slices.DeleteFunc(slices.Clone(f.Spreads), func(s Spread) bool { return s.With != "" })
		if len(f.Effects) != len(want.Names) || len(sds) != len(want.SD) || len(f.People) != len(want.People) {
			t.Fatalf("%s: %+v", terms, f.Inference)
		}
		for i, e := range f.Effects {
			if e.Term != want.Names[i] {
				t.Errorf("%s is called %s in R", e.Term, want.Names[i])
			}
			testkit.ExpectNear(t, terms+": "+e.Term, e.Estimate, want.Estimates[i], 0.02*want.SE[i])
			testkit.ExpectNear(t, terms+": SE of "+e.Term, e.SE, want.SE[i], 0.01*want.SE[i])
		}
		for i, s := range sds {
			testkit.ExpectNear(t, terms+": SD of "+s.Term, s.Value, want.SD[i], 5e-3)
		}
		for i, e := range f.People {
			testkit.ExpectNear(t, terms+": "+e.Participant, e.Deviation, want.People[i], 0.01)
		}
	}
}

// With six people, maximum likelihood is too high in only 31% of studies, which is the chance that a chi-square of 5 exceeds 6.
func TestTheCorrectedSpreadIsAsOftenTooHighAsTooLow(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow for the race detector")
	}
	const studies, people, sd = 400, 6, 0.7
	var plain, corrected float64
	chance, model := lashley.Seed(1).Stream("spreads"), theory(logisticModel)
	for range studies {
		wrong := make([]int, people)
		for person := range wrong {
			p := 1 / (1 + math.Exp(0.5+sd*chance.NormFloat64()))
			for range 50 {
				wrong[person] += int(exact.OneIf(chance.Float64() < p))
			}
		}
		plan := must(Prepare(t.Context(), read(tosses("c", wrong...)), []lashley.Model{model}, withFormulas("strength ~ 1")))
		spread := must(plan.Solve(t.Context())).Fits[0].Spreads[0]
		plain += exact.OneIf(spread.Value > sd) / studies
		corrected += exact.OneIf(spread.Corrected > sd) / studies
	}
	t.Log(plain, corrected)
	testkit.ExpectNear(t, "the share of plain estimates that are too high", plain, 0.31, 0.075) // three standard errors
	testkit.ExpectNear(t, "that of corrected ones", corrected, 0.5, 0.075)
}

func TestWithoutRandomEffectsAFormulaGivesLogOddsRatios(t *testing.T) {
	o := withFormulas("strength ~ condition")
	o.Pooled = true
	f := fitTo(t, tosses("a", 5, 15)+tosses("b", 25, 15), o, theory(logisticModel)).Fits[0]
	se := math.Sqrt(1/20.0 + 1/80.0 + 1/40.0 + 1/60.0)
	testkit.ExpectNear(t, "the intercept", f.Effects[0].Estimate, math.Log(80.0/20), 5e-3)
	testkit.ExpectNear(t, "the effect", f.Effects[1].Estimate, math.Log(60.0/40/4), 5e-3)
	testkit.ExpectNear(t, "its standard error", f.Effects[1].SE, se, 2e-3)
	testkit.ExpectNear(t, "its upper bound", f.Effects[1].Upper, math.Log(60.0/40/4)+1.96*se, 8e-3)
	testkit.ExpectNear(t, "the contrast", f.Contrasts[0].Estimate, f.Effects[1].Estimate, 1e-9)
}

func TestAFormulaGetsTheSafeRandomEffects(t *testing.T) {
	for terms, want := range map[string]string{
		"group":             "(1 | participant)",
		"group * condition": "(1 + condition | participant)",
		"age + trial":       "(1 + trial | participant)",
	} {
		p := must(prepareText(t, pairStudy(), withFormulas("strength ~ "+terms), theory(logisticModel)))
		if !strings.Contains(strings.Join(p.Notes, ""), want) {
			t.Errorf("%s: %v", terms, p.Notes)
		}
	}
}

func TestAFaultyFormulaIsRefusedWithItsCause(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow for the race detector")
	}
	for formula, want := range map[string]string{
		"strength":                                     "expected a parameter, a ~",
		"strenth ~ group":                              `did you mean "strength"`,
		"strength ~ gruop":                             `did you mean "group"`,
		"strength ~ group +":                           "expected the name of a column",
		"strength ~ group + 1 | participant":           "in brackets",
		"strength ~ group + (1 | condition)":           "only participants",
		"strength ~ group + (1 + group | participant)": "never varies within",
		"strength ~ group + participant":               "cannot be estimated",
		"strength ~ length":                            "in every trial",
		"strength ~ scale(group)":                      "needs numbers",
		`strength ~ relevel(group, "olde")`:            `did you mean "old"`,
		"strength ~ poly(age, 2)":                      "unknown function",
	} {
		if _, err := prepareText(t, pairStudy(), withFormulas(formula), theory(logisticModel)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", formula, err)
		}
	}
}

func TestTheMarginalGradientIsThatOfCentralDifferences(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow for the race detector")
	}
	var lines []string
	for person := range 5 {
		lines = slices.Concat(lines, noisy(fmt.Sprint("p", person), "x", 1+person%3), noisy(fmt.Sprint("p", person), "y", 3))
	}
	o := DefaultOptions()
	o.Formulas = []string{"noise ~ condition", "omission_middle ~ 1", "suppression ~ trial + (1 | participant)"}
	p := must(Prepare(t.Context(), read(strings.Join(lines, "")), []lashley.Model{modelNamed("start-end")}, o))
	pooled := must(likelihood.NewProblem(t.Context(), p.models[0], p.study, p.study.All(), nil, 1))
	pooled.Tolerance.Promised = math.Inf(1) // so that it stays at its start, where the gradient is large
	mixed := must(pooled.Mixed(t.Context(), &likelihood.MixedSolution{}, nil))
	point, objective := slices.Clone(mixed.Solution().Point), mixed.Objective()
	for i := range point {
		point[i] += 0.01 * math.Sin(float64(i))
	}
	for i, slope := range must(objective.Approximate(t.Context(), point, func(int) bool { return true })).GradientAfter(make([]float64, len(point))) {
		const h = 3e-4
		above, below := slices.Clone(point), slices.Clone(point)
		above[i] += h
		below[i] -= h
		valueAt := func(at []float64) float64 {
			must(objective.Value(t.Context(), at))
			at[0] += 1e-12 // a second search for the modes starts from the first's
			return must(objective.Value(t.Context(), at))
		}
		want := (valueAt(above) - valueAt(below)) / (2 * h)
		testkit.ExpectNear(t, fmt.Sprint("along ", i), slope, want, 0.05+0.003*math.Abs(want))
	}
}

// staircases has people of widely different ability, each in a span test.
func staircases(t *testing.T, model lashley.Model, fade float64) string {
	generator := must(likelihood.NewModel(model, 100, false))
	var text strings.Builder
	chance := lashley.Seed(1).Stream("span")
	for person := range 60 {
		noise, length := 0.25*math.Exp(0.5*chance.NormFloat64()), 3
		for range 14 {
			list := strings.Join(strings.Split("ABCDEFGHIJKLMNOPQRST"[:length], ""), " ")
			study := likelihood.NewStudy(read("p,c," + list + "," + list + "\n"))
			must(0, generator.Meet(study))
			values := append([]float64{noise, fade}, make([]float64, len(generator.Free)-2)...)
			made := must(generator.NewEvaluator(1).Simulator(t.Context(), values, study.Lists[0])).Repeat(study.Trials[0], 1, chance)[0]
			var said []string
			for _, item := range made.Recalled {
				said = append(said, study.Items[item])
			}
			fmt.Fprintf(&text, "p%d,span,%s,%s\n", person, list, strings.Join(said, " "))
			if length--; slices.Equal(made.Recalled, made.Presented) {
				length += 2
			}
			length = min(max(length, 2), 20)
		}
	}
	return text.String()
}

func TestAnAdaptiveProcedureIsFittedWithoutBias(t *testing.T) {
	model := theory(`
name: fading
parameters:
  noise: {default: 0.3, min: 0.01, max: 5}
  fade: {default: 0.9, min: 0.5, max: 1}
activation: -(fade ^ length) * abs(position - output)
`)
	lines, o := staircases(t, model, 0.9), withoutStrays()
	o.Folds, o.Starts = 0, 1
	set := read(lines)
	set.Conditions[0].Adaptive = true
	solve := func() *Result {
		return must(must(Prepare(t.Context(), set, []lashley.Model{model}, o)).Solve(t.Context()))
	}
	r := solve()
	testkit.ExpectNear(t, "fade", r.Fits[0].Params["fade"].(float64), 0.9, 0.015)
	testkit.ExpectNear(t, "the spread", r.Fits[0].Spreads[0].Value, 0.5, 0.1)
	if strings.Contains(strings.Join(r.Notes, ""), "bias") {
		t.Error(r.Notes)
	}
	o.Pooled = true
	if pooled := solve().Fits[0].Params["fade"].(float64); pooled < 0.95 {
		t.Errorf("pooled, fade is %g, so these data have no bias to remove", pooled)
	}
}

func TestWhoeverIsAloneInAGroupIsNotPredictedByAFormula(t *testing.T) {
	o := withFormulas("strength ~ condition")
	o.Folds = 3
	lines := tosses("control", 3, 5, 8, 9, 12) + strings.ReplaceAll(tosses("lesion", 30), "p0", "patient")
	r := fitTo(t, lines, o, theory(logisticModel))
	if r.Fits[0].CVLoglik.Exists() || !strings.Contains(strings.Join(r.Notes, ""), `"patient" in "lesion"`) {
		t.Error(r.Notes)
	}
}

func TestParametersThatTradeOffAreNamed(t *testing.T) {
	model := theory(strings.NewReplacer("parameters:", "parameters:\n  gain: {default: 1, min: 0.1, max: 8}", "strength *", "gain * strength *").Replace(logisticModel))
	o := withoutStrays()
	o.Folds = 0
	dir := must(must(Prepare(t.Context(), read(tosses("c", 5, 15)), []lashley.Model{model, exactly}, o)).Run(t.Context(), t.TempDir(), jobs.Options{})).Dir
	if fits := must(Open(dir)).Fits; fmt.Sprint(fits[0].Confounded, fits[1].Confounded) != "[[gain strength]] []" {
		t.Error(fits[0].Confounded, fits[1].Confounded)
	}
}

// Searches extrapolate the determinant, and folds inherit their first step. Neither may keep them from the maximum.
func TestASearchOfManyPeopleEndsAtTheTrueMaximum(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow for the race detector")
	}
	var lines []string
	for person := range 100 {
		lines = append(lines, noisy(fmt.Sprint("p", person), "c", 1+person%4)...)
	}
	o := DefaultOptions()
	o.Formulas = []string{"noise ~ 1"}
	p := must(Prepare(t.Context(), read(strings.Join(lines, "")), []lashley.Model{chaining.ChainModel()}, o))
	problemOf := func(leftOut ...int) *likelihood.Problem {
		trials := slices.DeleteFunc(p.study.All(), func(trial int) bool { return slices.Contains(leftOut, p.foldOf[trial]) })
		return must(p.problem(t.Context(), p.parts[0], trials, nil))
	}
	half := problemOf(0, 2, 4)
	pooled := must(half.Maximise(t.Context(), half.Start(0, 1, 1)))
	ofHalf := must(half.Mixed(t.Context(), &likelihood.MixedSolution{Solution: pooled}, nil))
	everyone := must(ofHalf.Extend(t.Context(), p.study.All()))
	for _, fit := range []*likelihood.MixedProblem{ofHalf, must(problemOf(0).Mixed(t.Context(), ofHalf.Solution(), everyone))} {
		point, objective := fit.Solution().Point, fit.Objective()
		reached := must(objective.Value(t.Context(), point))
		testkit.ExpectNear(t, "the log likelihood", reached, must(optimize.Maximise(t.Context(), objective, point, optimize.Fine)).Value, 0.02)
	}
}
