package leabra

import (
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/lashley/lashley"
	"github.com/lashley/lashley/exact"
	"github.com/lashley/lashley/internal/io/suggest"
	"github.com/lashley/lashley/internal/num/simd"
	"github.com/lashley/lashley/model/damage"
	"github.com/lashley/lashley/model/internal/inspect"
	"github.com/lashley/lashley/param"
)

// The limits of a network.
const (
	MaxLayers  = 256
	MaxWeights = 50_000_000
)

var layerName = regexp.MustCompile(`^[\pL\pN][\pL\pN_ -]*$`)

// New builds an untrained network for a task's senses and actions.
func New(params Params, space lashley.Space, seed lashley.Seed) (*Network, error) {
	if err := param.Check(params); err != nil {
		return nil, err
	}
	path, err := simd.Choose()
	if err != nil {
		return nil, err
	}
	b := builder{
		Network: &Network{
			params: params, kernels: simd.KernelsOf(path, vectorKernels, scalarKernels), seed: seed, rng: seed.Stream("leabra chance"),
			xcal:     params.Rule == "xcal",
			percepts: make([]*layer, len(space.Senses)),
		},
		space: space, path: path, neuron: newNeuron(params),
		named: map[string][]*layer{},
	}
	if err := b.addLayers(); err != nil {
		return nil, err
	}
	if err := b.addProjections(); err != nil {
		return nil, err
	}
	b.allocateWeights()
	b.schedule()
	b.damage = damage.For(b)
	b.damage.Changed = b.applyDamage
	b.Controls = b.damage
	return b.Network, nil
}

type builder struct {
	*Network
	space  lashley.Space
	path   simd.Path
	neuron neuron
	// named gives the layers that a name stands for: none if it is omitted.
	named map[string][]*layer
}

func complain(field, format string, args ...any) error {
	return &lashley.InputError{Field: field, Problem: fmt.Sprintf(format, args...)}
}

func (b *builder) addLayers() error {
	if len(b.params.Layers) > MaxLayers {
		return complain("layers", "more than the limit of %d", MaxLayers)
	}
	for _, spec := range b.params.Layers {
		if err := b.addSpec(spec); err != nil {
			return err
		}
	}
	if b.action == nil {
		return complain("layers", "there must be a layer named %q", actionName)
	}
	if sense := slices.Index(b.percepts, nil); sense >= 0 {
		return complain("layers", "no layer takes the sense %q; add one of that name, or one named %q", b.space.Senses[sense].Name, perceptName)
	}
	return nil
}

func (b *builder) addSpec(spec Layer) error {
	field := "layers." + spec.Name
	if !layerName.MatchString(spec.Name) || strings.HasSuffix(spec.Name, contextSuffix) {
		return complain(field, "a name has only letters, digits, spaces, - and _, and does not end in %s", contextSuffix)
	}
	if spec.Omit {
		b.named[spec.Name], b.named[spec.Name+contextSuffix] = nil, nil
		return nil
	}
	senses := b.sensesOf(spec)
	isHidden := senses == nil && spec.Name != perceptName && spec.Name != actionName
	switch {
	case isHidden && spec.Units < 2:
		return complain(field+".units", "a hidden layer needs at least 2 units")
	case isHidden && spec.Winners >= spec.Units:
		return complain(field+".winners", "%d winners of %d units leave no competition", spec.Winners, spec.Units)
	case isHidden:
		_, err := b.addLayer(spec, spec.Name, lashley.Hidden, inspect.Numbered("", spec.Units), 0)
		return err
	case spec.Name == actionName:
		var err error
		b.action, err = b.addLayer(spec, spec.Name, lashley.Output, b.space.Actions, 1)
		return err
	}
	var layers, deeps []*layer
	for _, i := range senses {
		sense := b.space.Senses[i]
		l, err := b.addLayer(spec, sense.Name, lashley.Input, sense.Features, max(sense.Active, 1))
		if err != nil {
			return err
		}
		b.percepts[i], layers, deeps = l, append(layers, l), append(deeps, l.deep)
	}
	b.named[spec.Name], b.named[spec.Name+contextSuffix] = layers, deeps
	return nil
}

// sensesOf lists the senses that a layer's description stands for.
func (b *builder) sensesOf(spec Layer) (senses []int) {
	for i, sense := range b.space.Senses {
		hasOwn := slices.ContainsFunc(b.params.Layers, func(l Layer) bool { return l.Name == sense.Name })
		if spec.Name == sense.Name || spec.Name == perceptName && !hasOwn {
			senses = append(senses, i)
		}
	}
	return senses
}

// addLayer makes a layer and its deep layer. The task says how many units of
// its layers are active at once; for a hidden layer, active is 0.
func (b *builder) addLayer(spec Layer, name string, role lashley.Role, labels []string, active float64) (*layer, error) {
	for _, taken := range []string{name, name + contextSuffix} {
		if _, ok := b.named[taken]; ok {
			return nil, complain("layers."+spec.Name, "two layers are named %q", taken)
		}
	}
	if len(labels) == 0 {
		return nil, complain("layers."+spec.Name, "the task gives %s no units", name)
	}
	if spec.Units != 0 && spec.Units < len(labels) {
		return nil, complain("layers."+spec.Name+".units", "the task needs %s to have at least %d units; leave units out, or rename the layer if it is meant to be hidden", name, len(labels))
	}
	used := len(labels)
	labels = slices.Concat(labels, inspect.Numbered("spare ", max(spec.Units-used, 0)))
	winners := spec.Winners
	switch {
	case winners == 0 && role == lashley.Hidden:
		winners = max(len(labels)/8, 1)
	case winners == 0:
		winners = int(math.Round(active))
	}
	if role == lashley.Hidden {
		active = float64(winners)
	}
	l := newLayer(name, role, labels)
	l.deep = newLayer(name+contextSuffix, lashley.Context, labels)
	l.used = used
	l.expectedActive, l.deep.expectedActive = active, active
	l.neuron, l.memory, l.hebbian = b.neuron, float32(spec.Memory), spec.Hebbian
	l.setLimits()
	l.history = newHistory(l.size, b.params.PredictCycles+b.params.MinusCycles+b.params.PlusCycles, b.path)
	l.setInhibition(spec, min(winners, l.size))
	if spec.Inhibition == "pooled" {
		b.pooled = append(b.pooled, l)
	}
	b.layers = append(b.layers, l)
	b.named[name], b.named[l.deep.name] = []*layer{l}, []*layer{l.deep}
	return l, nil
}

func (b *builder) addProjections() error {
	weights := 0
	for _, spec := range b.params.Projections {
		field := "projections." + spec.Key()
		for _, end := range [][2]string{{".from", spec.From}, {".to", spec.To}} {
			if _, ok := b.named[end[1]]; !ok {
				return complain(field+end[0], "%s", suggest.Unknown("layer", end[1], slices.Sorted(maps.Keys(b.named))))
			}
		}
		if strings.HasSuffix(spec.To, contextSuffix) {
			return complain(field+".to", "a deep layer gets input only from its own superficial layer")
		}
		if spec.Strength == 0 {
			continue
		}
		for _, to := range b.named[spec.To] {
			for _, from := range b.named[spec.From] {
				p := &projection{
					name: Projection{From: from.name, To: to.name}.Key(), from: from, to: to, activity: from.activity, senders: from.senders,
					fromDeep: from.role == lashley.Context, stride: b.path.Padded(to.size), share: spec.Strength / float64(len(b.named[spec.From])),
				}
				if slices.ContainsFunc(to.incoming, func(q *projection) bool { return q.from == from }) {
					return complain(field, "%s is described twice", p.name)
				}
				weights += from.size * to.size
				if weights > MaxWeights {
					return complain(field, "the network has more than the limit of %d weights", MaxWeights)
				}
				to.incoming, b.projections = append(to.incoming, p), append(b.projections, p)
			}
		}
	}
	if len(b.action.incoming) == 0 {
		return complain("projections", "nothing projects to %q", actionName)
	}
	for _, l := range b.layers {
		l.normaliseInput(b.params.ExciteRate)
	}
	return nil
}

// normaliseInput turns the strengths of a layer's projections into shares.
func (l *layer) normaliseInput(exciteRate float64) {
	var total float64
	for _, p := range l.incoming {
		total += p.share
	}
	for _, p := range l.incoming {
		p.share *= exciteRate / (total * p.from.expectedActive)
		p.scale = float32(p.share)
	}
}

func (b *builder) allocateWeights() {
	for _, p := range b.projections {
		p.contrast = b.params.Contrast
		p.linear = make([]float32, p.from.size*p.stride)
		if !p.fromDeep {
			p.effective = make([]float32, len(p.linear))
		}
	}
}

// drawWeights gives a network its first weights, unless it has some. This waits until
// they are needed, because it is slow, and most networks in a study load trained weights.
//
// Each pair of layers has a random stream of its own. So the two directions start equal,
// and adding a projection changes no other.
func (n *Network) drawWeights() {
	if n.hasWeights {
		return
	}
	n.hasWeights = true
	for _, p := range n.projections {
		first, second := p.from, p.to
		transposed := first.name > second.name
		if transposed {
			first, second = second, first
		}
		rng := n.seed.Stream("weights " + first.name + "/" + second.name)
		for a := range first.size {
			for c := range second.size {
				i, j := a, c
				if transposed {
					i, j = c, a
				}
				effective := 0.5 + float64(n.params.WeightSpread*exact.Uniform(rng))
				p.setWeight(i, j, p.linearFor(effective))
			}
		}
	}
}
