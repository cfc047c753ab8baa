package experiment

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lashley/lashley"
	"github.com/lashley/lashley/param"
)

// An effect says whether a setting acts anywhere in a run.
type effect struct {
	param.Setting
	// required says that the run would mislead if the setting did nothing: a flag
	// or a condition gave it. A file's shared settings may be meant for other runs.
	required bool
	// whyNone is empty once the setting acts on some network.
	whyNone string
}

// effects has one entry for each place where a key is given, in the order met.
type effects struct {
	all     []*effect
	byPlace map[origin]*effect
}

type origin struct {
	key   string
	place param.Place
}

// add records that a setting acts on one network, or why it does not.
func (e *effects) add(setting param.Setting, required bool, whyNone string) {
	at := origin{setting.Key, setting.Place}
	if known := e.byPlace[at]; known != nil {
		if whyNone == "" {
			known.whyNone = ""
		}
		return
	}
	if e.byPlace == nil {
		e.byPlace = map[origin]*effect{}
	}
	e.byPlace[at] = &effect{setting, required, whyNone}
	e.all = append(e.all, e.byPlace[at])
}

// traceEffects records which of the settings that reach a condition can act in it.
func (p *planner) traceEffects(s *setup) {
	a, conditions := s.arm, s.history
	shared := len(p.settings.inOrder(nil))
	all := p.settings.inOrder(conditions)
	now := p.circumstances(a, s)
	for _, t := range p.targets(a.model, s.params, s.taskParams) {
		keys := make([]string, len(all)) // empty where the target has no such parameter
		for i, setting := range all {
			if key, ok := t.key(setting); ok {
				keys[i] = key
			}
		}
		for i, key := range keys {
			// To restate the default of a part that is switched off misleads nobody.
			if key == "" || param.NoEffect(t.params, key, param.Always) != "" && param.IsDefault(t.params, key) {
				continue
			}
			whyNone := param.NoEffect(t.params, key, now)
			if a.start != nil && s.Of == "" && a.wasSavedWith(t.params, key) {
				whyNone = "" // it acted when the network was made
			}
			if isFlag(all[i]) {
				whyNone = cmp.Or(p.whyReplaced(conditions[len(conditions)-1], all[i:], keys[i:]), whyNone)
			}
			p.effects.add(all[i], i >= shared || isFlag(all[i]), whyNone)
		}
	}
}

// traceLesions records which of a condition's lesions are too small to silence a unit.
func (p *planner) traceLesions(c Condition, network any) {
	for _, lesion := range c.Lesion {
		share, _ := lesion.Number(0, 1) // the damage has been planned
		layers := network.(lashley.Inspectable).Layers()
		for i, names := range layerNames(layers) {
			if share == 0 || placeAmong(names, lesion.Key) < 0 {
				continue
			}
			whyNone, size := "", len(layers[i].Units)
			if unitsLesioned(share, size) == 0 {
				whyNone = fmt.Sprintf("a lesion of %g of its %d units rounds to none", share, size)
			}
			p.effects.add(lesion, true, whyNone)
		}
	}
}

// whyReplaced says what later setting takes the place of the first, if any does.
func (p *planner) whyReplaced(c Condition, settings param.Settings, keys []string) string {
	for i := 1; i < len(keys); i++ {
		replaces := keys[i] != "" && strings.HasPrefix(keys[0]+".", keys[i]+".")
		changesPart := strings.HasPrefix(keys[i], keys[0]+".")
		isConditions := !slices.Contains(p.overrides, settings[i])
		if (replaces || changesPart) && slices.Contains(c.Set, settings[i]) {
			p.note("the condition %q keeps its own %s", c.Name, keys[i])
		}
		switch {
		case replaces && isConditions:
			return "every condition sets or sweeps its own " + keys[i]
		case replaces:
			return "a later setting of " + settings[i].Key + " replaces it"
		}
	}
	return ""
}

// circumstances describes one condition of one model to the `only` tags of parameters.
func (p *planner) circumstances(a *arm, s *setup) param.Circumstances {
	untrained := fmt.Sprintf("it acts only in training, and the condition %q trains nothing: it tests the finished networks of %q. "+
		"To train them further, with any damage in place, add train: true", s.Name, s.Of)
	design := s.protocol.Design()
	return func(name string) string {
		var holds bool
		whyNot := untrained
		switch name {
		case param.Training:
			holds = s.trains()
		case param.Learning:
			holds = s.trains() || design.LearnsInTest || design.OwnNetworks
		case param.NewWeights:
			holds = s.Of == "" && a.start == nil || design.OwnNetworks
			if s.Of == "" {
				whyNot = "it shapes only a new network, and this run loads trained ones"
			} else if s.Train {
				whyNot = fmt.Sprintf("it shapes only a new network, and the condition %q goes on from those of %q", s.Name, s.Of)
			}
		case param.NoData:
			holds = p.dataOf(s.history) == ""
			whyNot = "the data file takes its place"
		default:
			holds = name == p.task.Needs.Name()
			whyNot = fmt.Sprintf("the task %s does not use the model as a %s", p.Task, strings.ToLower(name))
		}
		if holds {
			return ""
		}
		return whyNot
	}
}

// checkEffects refuses a setting that would be ignored throughout the run.
func (p *planner) checkEffects() error {
	for _, e := range slices.Concat(p.sweeps.all, p.effects.all) {
		switch {
		case e.whyNone == "":
		case e.required:
			return e.Place.Errorf(e.Key, "would have no effect, since %s", e.whyNone)
		default:
			p.note("%s has no effect, since %s", e.Key, e.whyNone)
		}
	}
	return nil
}

// checkFlags refuses a flag that only qualifies something which the run does not do.
func (p *planner) checkFlags() error {
	isGiven := func(key string) bool { return isFromFlag(p.places.Of(key)) }
	switch {
	case isGiven("record_every") && len(p.Record) == 0:
		return p.errorf("record_every", "would have no effect, since nothing is recorded; name a layer with --record")
	case isGiven("sample.method") && p.Sample.Points == 0:
		return p.errorf("sample.method", "would have no effect, since nothing is sampled; give the number of points with --sample")
	}
	return nil
}
