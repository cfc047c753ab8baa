package experiment

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"

	"github.com/lashley/lashley"
	"github.com/lashley/lashley/experiment/results"
	"github.com/lashley/lashley/param"
)

// A setup is a condition, resolved for one model at one point of any sweep.
type setup struct {
	results.Condition
	arm *arm
	// history has the conditions that its networks go through, with itself last.
	history []Condition
	// trainer is the setup that trained the networks last before this one, or nil.
	trainer *setup
	// isContinued says that it is the trainer of some other setup.
	isContinued bool

	params, taskParams any
	protocol           lashley.Protocol[any]
	space              lashley.Space
	damage             damage
	recordings         []recording
}

func (s *setup) trains() bool { return s.history[len(s.history)-1].trains() }

// trainsDamaged reports whether the networks learn with damage in place.
func (s *setup) trainsDamaged() bool { return s.Train && len(s.damage) > 0 }

// trainingsBefore counts the conditions that have trained its networks already.
func (s *setup) trainingsBefore() int {
	if s.trainer == nil {
		return 0
	}
	return 1 + s.trainer.trainingsBefore()
}

// addSetups resolves a condition at each of its points, unless that has been done. The condition that it goes on from has been resolved.
func (p *planner) addSetups(model lashley.Model, c Condition, setups map[string][]*setup) error {
	if setups[c.Name] != nil {
		return nil
	}
	points, err := p.points(model, p.history(c))
	if err != nil {
		return err
	}
	if c.Of == "" {
		setups[c.Name], err = p.newArms(model, c, points)
		return err
	}
	if err := p.checkSize(c, 0, len(points)*len(setups[c.Of])); err != nil {
		return err
	}
	for _, before := range setups[c.Of] {
		for _, at := range points {
			s, err := p.newSetup(before.arm, before, at)
			if err != nil {
				return err
			}
			setups[c.Name] = append(setups[c.Name], s)
		}
	}
	return nil
}

// newArms adds an arm for each point of a condition that starts with new networks, and returns their first setups.
func (p *planner) newArms(model lashley.Model, c Condition, points []point) (first []*setup, err error) {
	if err := p.checkSize(c, len(points), 0); err != nil {
		return nil, err
	}
	for _, at := range points {
		a := &arm{model: model}
		if p.Load != "" {
			a.start, err = p.library.findStart(p.Load, results.Condition{Model: model.Name, Name: c.Name, Swept: at.swept}, p.Seed)
			if err != nil {
				return nil, err
			}
		}
		a.vocabulary, err = p.vocabularyOf(a, at.Condition)
		if err != nil {
			return nil, err
		}
		a.training, err = p.newSetup(a, nil, at)
		if err != nil {
			return nil, err
		}
		if a.start != nil {
			input, err := a.checkStarts(p.Seed, p.Seeds)
			if err != nil {
				return nil, err
			}
			p.Manifest.Inputs = append(p.Manifest.Inputs, input)
		}
		p.arms = append(p.arms, a)
		first = append(first, a.training)
	}
	return first, nil
}

// newSetup resolves a point of a condition, which goes on from an earlier setup unless that is nil.
func (p *planner) newSetup(a *arm, before *setup, at point) (*setup, error) {
	c := at.Condition
	s := &setup{arm: a, history: []Condition{c}}
	s.Condition = results.Condition{Model: a.model.Name, Name: c.Name, Swept: at.swept, About: c.About, Of: c.Of, Train: c.Train}
	if before != nil {
		s.history, s.Swept = append(slices.Clip(before.history), c), slices.Concat(before.Swept, at.swept)
		s.trainer = before.trainer
		if before.trains() {
			s.trainer = before
		}
		s.trainer.isContinued = true
	}
	places, err := p.resolve(s, a.vocabulary)
	if err != nil {
		return nil, err
	}
	design := s.protocol.Design()
	if err := p.gather(c, design); err != nil {
		return nil, err
	}
	if c.Data != "" {
		s.Data, s.Material = filepath.Base(c.Data), design.Material
	}
	if design.OwnNetworks {
		if err := p.checkUntouched(c); err != nil {
			return nil, err
		}
	}
	s.space, err = a.start.space(design.Space)
	if err != nil {
		return nil, err
	}
	network, err := a.model.New(s.params, s.space, lashley.Seed(p.Seed))
	if err != nil {
		return nil, places.Locate(err)
	}
	if design.Admit != nil {
		if err := design.Admit(network); err != nil {
			return nil, places.Locate(err)
		}
	}
	if before != nil && (len(c.Set) > 0 || c.Data != "") {
		if err := s.checkTransfer(network); err != nil {
			key := "conditions." + c.Name + ".set"
			if c.Data != "" {
				key = "conditions." + c.Name + ".data"
			}
			return nil, p.errorf(key, "cannot test the networks of %q with these settings: %v", c.Of, err)
		}
	}
	for _, published := range c.Published {
		if published.Model == "" || published.Model == a.model.Name {
			s.Published = append(s.Published, published)
		}
	}
	s.Fields = fieldsOf(network, design)
	p.traceEffects(s)
	s.recordings = p.recorded.find(network)
	if err := s.planDamage(p.damaging(s.history), network); err != nil {
		return nil, err
	}
	// Damage that came after such a training would be too late for the trials that are measured.
	s.Train = s.Train || design.TestsInTraining && s.trains() && len(s.damage) > 0
	p.traceLesions(c, network)
	if p.Save && s.trainsDamaged() {
		p.note("the networks of %q are not saved, since a saved network cannot hold damage", c.Name)
	}
	return s, nil
}

// resolve gives a setup the parameters that its history leads to, and opens its protocol.
func (p *planner) resolve(s *setup, vocabulary *lashley.Space) (places param.Places, err error) {
	s.params, err = s.arm.start.params(s.arm.model)
	if err != nil {
		return nil, err
	}
	s.taskParams = p.task.Params()
	places, err = p.settings.apply(p.targets(s.arm.model, s.params, s.taskParams), s.history)
	if err != nil {
		return nil, err
	}
	s.Params, err = json.Marshal(s.params)
	if err != nil {
		return nil, err
	}
	s.TaskParams, err = json.Marshal(s.taskParams)
	if err != nil {
		return nil, err
	}
	if vocabulary != nil {
		s.taskParams.(widening).Widen(*vocabulary)
	}
	path := p.dataOf(s.history)
	key, err := json.Marshal([]any{s.TaskParams, path, vocabulary})
	if err != nil {
		return nil, err
	}
	s.protocol = p.protocols[string(key)]
	if s.protocol == nil {
		s.protocol, err = p.task.Open(s.taskParams, p.files[path])
		if err != nil {
			return nil, places.Locate(err)
		}
		p.protocols[string(key)] = s.protocol
		p.gatherLevels(s.protocol.Design())
	}
	return places, nil
}

// gather adds a design's measures and notes to the experiment's.
func (p *planner) gather(c Condition, design lashley.Design) error {
	experiment := &p.Manifest.Experiment
	experiment.Material = cmp.Or(experiment.Material, design.Material)
	for _, note := range design.Notes {
		p.note("%s", note)
	}
	for _, measure := range design.Measures {
		earlier, known := experiment.Measure(measure.Name)
		if !known {
			experiment.Measures = append(experiment.Measures, measure)
		} else if !slices.Equal(earlier.Factors, measure.Factors) {
			return p.errorf("conditions."+c.Name, "gives %s the columns %v, where an earlier condition gives it %v; all need the same",
				measure.Name, measure.Factors, earlier.Factors)
		}
	}
	return nil
}

// fieldsOf gives the geometry by which measures of sites are summarised, if the design has any.
func fieldsOf(network any, design lashley.Design) map[string][]results.Dimension {
	inspectable, ok := network.(lashley.Inspectable)
	if !ok || !slices.ContainsFunc(design.Measures, func(m lashley.Measure) bool { return m.Site }) {
		return nil
	}
	fields := map[string][]results.Dimension{}
	for _, layer := range inspectable.Layers() {
		for i, axis := range layer.Axes {
			dimension := results.Dimension{Name: axis.Name, Sites: layer.Shape[i], Ring: axis.Ring}
			fields[layer.Name] = append(fields[layer.Name], dimension)
			fields[layer.Along(i)] = []results.Dimension{dimension}
		}
	}
	return fields
}

// checkUntouched refuses what would act on a job's network, for a task that leaves it idle.
func (p *planner) checkUntouched(c Condition) error {
	problem := "the task " + p.Task + " builds networks of its own, which cannot be damaged, recorded, saved or loaded"
	switch damage := slices.Concat(c.Lesion, c.Scale, c.Noise); {
	case len(damage) > 0:
		return damage[0].Place.Errorf(damage[0].Key, "%s", problem)
	case c.Train:
		return p.errorf("conditions."+c.Name+".train", "the task %s builds networks of its own, which cannot be trained further", p.Task)
	case len(p.Record) > 0:
		return p.errorf("record", "%s", problem)
	case p.Save:
		return p.errorf("save", "%s", problem)
	case p.Load != "":
		return p.errorf("load", "%s", problem)
	}
	return nil
}

// checkTransfer checks that the setup's network can take what the arm's networks learn.
func (s *setup) checkTransfer(network any) error {
	model, first := s.arm.model, s.arm.training
	if !isPersistent(model) {
		// Such a network is trained afresh for each later phase, and so keeps its first parameters.
		if reflect.DeepEqual(first.params, s.params) && reflect.DeepEqual(first.space, s.space) {
			return nil
		}
		return fmt.Errorf("%s cannot pass on what it has learned", model.Name)
	}
	if err := sameVocabulary(first.space, s.space); err != nil {
		return err
	}
	untrained, err := model.New(first.params, first.space, 0)
	if err != nil {
		return err
	}
	state, err := untrained.(lashley.Persistent).MarshalState()
	if err != nil {
		return err
	}
	return network.(lashley.Persistent).UnmarshalState(state)
}
