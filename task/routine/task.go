package routine

import (
	"slices"
	"strings"
	"sync"

	"github.com/lashley/lashley"
	"github.com/lashley/lashley/internal/io/suggest"
	"github.com/lashley/lashley/internal/io/table"
	"github.com/lashley/lashley/param"
)

// Params sets how a routine is taught and tested.
type Params struct {
	Epochs      int `json:"epochs" default:"200" range:"0,100000" only:"training" help:"Epochs of training."`
	EpochSteps  int `json:"epoch_steps" default:"50" range:"1,1000000" unit:"steps" only:"training" help:"Steps in an epoch. Sequences run on from one epoch into the next."`
	TestRepeats int `json:"test_repeats" default:"1" range:"1,10000" retrain:"false" help:"How many times each test is run. The repeats differ only through noise and random ties."`
	Teaching
	lashley.Vocabulary
	CompareSubtask string `json:"compare_subtask" retrain:"false" help:"The subtask whose hidden states are compared between two sequences; if empty, the first subtask that two sequences share."`
}

// Teaching says what the stream of training holds.
type Teaching struct {
	Instructions  bool    `json:"instructions" default:"false" help:"Whether an extra input tells the agent its goal, such as coffee or tea, at the first step."`
	Background    float64 `json:"background" default:"0" range:"0,0.999" only:"training" help:"Proportion of the training episodes that are single steps, which show what can be done with an object."`
	Favoured      string  `json:"favoured" only:"training" help:"A goal, such as coffee, that is trained more or less often than the others; if empty, all sequences are equally likely."`
	FavouredShare float64 `json:"favoured_share" default:"0.75" range:"0,1" only:"training,favoured!=" help:"Proportion of the training sequences that have the favoured goal."`
}

// DefaultParams returns the training of Kachergis et al. (2014).
func DefaultParams() Params { return param.Defaults[Params]() }

// CoffeeTea is the task of making coffee and tea in a [Kitchen].
func CoffeeTea() lashley.Task {
	about := lashley.About{
		Name:    "coffee-tea",
		Summary: "Make coffee or tea in a kitchen where every action has its consequence",
		Source:  "After Botvinick and Plaut (2004), Psychological Review 111, 395-429",
	}
	defaults := func() Params {
		p := DefaultParams()
		p.CompareSubtask = "sugar-pack"
		return p
	}
	return lashley.NewTask(about, defaults, func(p Params, data *lashley.File) (lashley.Protocol[lashley.Agent], error) {
		return inKitchen(p, about.Name, data)
	})
}

func inKitchen(p Params, task string, data *lashley.File) (*protocol, error) {
	if data != nil {
		return nil, lashley.TakesNoData(task, "for a routine of your own, run routine")
	}
	return newProtocol(p, CoffeeAndTea(), kitchenSetting)
}

// FromSteps is the task of learning the routine in a user's steps file.
func FromSteps() lashley.Task {
	about := lashley.About{Name: "routine", Summary: "Learn a routine of your own, from a steps file"}
	return lashley.NewTask(about, DefaultParams, func(p Params, data *lashley.File) (lashley.Protocol[lashley.Agent], error) {
		if data == nil {
			return nil, &lashley.InputError{Field: "data", Problem: "the task routine needs a steps file", Hint: "give it with --data FILE"}
		}
		routine, err := ReadSteps(*data)
		if err != nil {
			return nil, err
		}
		return newProtocol(p, routine, treeSetting)
	})
}

// A setting is the world in which a routine is done.
type setting struct {
	space    func(Routine) lashley.Space
	newWorld func(*protocol, chooser) world
	// afforded lists what can be done outside any routine.
	afforded func(Routine) []lashley.Step
	// replay returns a world, if there is one to look at, in which a sequence can be done.
	replay   func(*protocol, lashley.Example) world
	measures []lashley.Measure
}

var (
	kitchenSetting = setting{kitchenSpace, newKitchenWorld, kitchenAffordances, kitchenFor, kitchenMeasures}
	treeSetting    = setting{Routine.Space, newTreeWorld, Routine.steps, func(*protocol, lashley.Example) world { return nil }, nil}
)

type protocol struct {
	setting
	params       Params
	design       lashley.Design
	routine      Routine
	sequences    [][]trial
	background   []trial
	tree         *move
	stepLimit    int      // of a closed-loop run
	observations sync.Map // of the kitchen, as its runs have met them
	shared       *sharedSubtask
}

func newProtocol(params Params, routine Routine, in setting) (*protocol, error) {
	if err := param.Check(params); err != nil {
		return nil, err
	}
	slices.SortFunc(routine.Sequences, func(a, b lashley.Example) int { return strings.Compare(a.Name, b.Name) })
	params.Favoured = table.Fold(params.Favoured)
	if params.Favoured != "" && !slices.Contains(routine.goals(), params.Favoured) {
		return nil, &lashley.InputError{Field: "favoured", Problem: suggest.Unknown("task", params.Favoured, routine.goals())}
	}
	if len(routine.goals()) == 1 {
		params.Favoured = ""
	}
	if params.Instructions {
		routine = routine.instructed()
	}
	own := in.space(routine)
	material, space := describe(routine, own), params.SpaceFor(own)
	routine = routine.withSenses(space.Senses)
	space.Examples = routine.Sequences
	p := &protocol{setting: in, params: params, routine: routine}
	for _, sequence := range routine.Sequences {
		p.sequences = append(p.sequences, newTrials(space, sequence.Steps))
		p.stepLimit = max(p.stepLimit, 2*len(sequence.Steps))
	}
	if params.Background > 0 {
		p.background = newBackground(space, in.afforded(routine))
	}
	p.tree = newTree(p.sequences)
	p.design = lashley.Design{Space: space, Material: material}
	p.design.Measures = p.describeMeasures()
	var err error
	p.shared, err = p.findShared()
	return p, err
}

func (p *protocol) Design() lashley.Design { return p.design }
