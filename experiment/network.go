package experiment

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"net/url"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/lashley/lashley"
	"github.com/lashley/lashley/experiment/results"
	"github.com/lashley/lashley/internal/io/files"
	"github.com/lashley/lashley/param"
)

// NetworkFormat is the version of saved networks.
const NetworkFormat = 1

// MaxNetworkBytes is the largest saved network that is read.
const MaxNetworkBytes = 1 << 30

// NetworksFolder holds the networks that a run saves.
const NetworksFolder = "networks"

// A SavedNetwork is all that is needed to rebuild a trained network.
type SavedNetwork struct {
	Format  int             `json:"format"`
	Version string          `json:"version"`
	Model   string          `json:"model"`
	Seed    lashley.Seed    `json:"seed"`
	Params  json.RawMessage `json:"params"`
	Space   lashley.Space   `json:"space"`
	State   json.RawMessage `json:"state"`

	file, hash string
}

// longestName leaves room within the 255 bytes that file systems allow.
const longestName = 180

// jobFile names the file of one network in one condition.
func jobFile(c results.Condition, seed lashley.Seed, extension string) string {
	parts := []string{c.Name}
	for _, level := range c.Swept {
		parts = append(parts, url.QueryEscape(level.Key)+"="+url.QueryEscape(level.Value))
	}
	name := strings.Join(parts, ",")
	if len(name) > longestName && c.Swept != nil {
		name = c.Name + "," + files.Hash([]byte(name))[:16]
	}
	return fmt.Sprintf("%s.%s.%d.%s", c.Model, name, seed, extension)
}

func (n *SavedNetwork) encode(w io.Writer) error { return files.WriteSealed(w, n) }

// ReadNetwork reads a file that run --save wrote.
func ReadNetwork(path string) (*SavedNetwork, error) { return Library{}.readNetwork(path) }

// readNetwork keeps to the disk, since a run may load more networks than memory could hold.
func (l Library) readNetwork(path string) (*SavedNetwork, error) {
	file, err := l.readFromDisk(path, MaxNetworkBytes)
	if err != nil {
		return nil, err
	}
	n := &SavedNetwork{file: path, hash: files.Hash(file.Content)}
	err = files.DecodeSealed(file, "saved network", NetworkFormat, n)
	if err != nil && json.Unmarshal(file.Content, n) != nil { // otherwise it may be whole, and of another kind
		return nil, err
	}
	if n.Model == "" || n.Params == nil || n.State == nil {
		return nil, n.errorf("", "not a saved network: it lacks a model, its params or its state")
	}
	if err != nil {
		return nil, err
	}
	return n, nil
}

func (n *SavedNetwork) errorf(field, format string, args ...any) error {
	return param.Place{File: n.file}.Errorf(field, format, args...)
}

// Build returns the network, as it was saved.
func (n *SavedNetwork) Build(model lashley.Model) (any, error) {
	params, err := n.params(model)
	if err != nil {
		return nil, err
	}
	return n.build(model, params, n.Space)
}

func (n *SavedNetwork) params(model lashley.Model) (any, error) {
	if n.Model != model.Name || !isPersistent(model) {
		return nil, n.errorf("model", "this is a network of %.80q, not of %s", n.Model, model.Name)
	}
	params := model.Params()
	return params, param.Restore(params, lashley.File{Name: n.file, Content: n.Params})
}

func (n *SavedNetwork) build(model lashley.Model, params any, space lashley.Space) (any, error) {
	network, err := model.New(params, space, n.Seed)
	if err != nil {
		return nil, param.Places{"": {File: n.file}}.Locate(err)
	}
	if err := network.(lashley.Persistent).UnmarshalState(n.State); err != nil {
		return nil, n.errorf("state", "does not fit the network: %v", err)
	}
	return network, nil
}

// A startingPoint is where an arm's networks come from: one file for every seed,
// or a file for each. On a nil one, params and space give those of a new network.
type startingPoint struct {
	library Library
	path    func(lashley.Seed) string
	first   *SavedNetwork
}

func (l Library) findStart(load string, condition results.Condition, firstSeed uint64) (*startingPoint, error) {
	s := &startingPoint{library: l, path: func(lashley.Seed) string { return load }}
	if l.IsFolder(load) {
		folder := filepath.Join(load, NetworksFolder)
		if filepath.Base(load) == NetworksFolder {
			folder = load
		}
		if !l.IsFolder(folder) {
			return nil, &lashley.InputError{File: load, Problem: "holds no saved networks; a run keeps them only with --save"}
		}
		s.path = func(seed lashley.Seed) string {
			return filepath.Join(folder, jobFile(condition, seed, "json"))
		}
	}
	var err error
	s.first, err = l.readNetwork(s.path(lashley.Seed(firstSeed)))
	return s, err
}

func (s *startingPoint) params(model lashley.Model) (any, error) {
	if s == nil {
		return model.Params(), nil
	}
	return s.first.params(model)
}

// wasSavedWith reports whether the networks that an arm loads had the same value of a parameter.
func (a *arm) wasSavedWith(params any, key string) bool {
	saved, _ := a.start.params(a.model) // planning has read them before
	_, was, found := param.Find(saved, key)
	_, is, _ := param.Find(params, key)
	return found && reflect.TypeOf(saved) == reflect.TypeOf(params) && reflect.DeepEqual(was.Interface(), is.Interface())
}

// space keeps the saved one, since the weights were learned for its levels of activity.
func (s *startingPoint) space(ofTask lashley.Space) (lashley.Space, error) {
	if s == nil {
		return ofTask, nil
	}
	if err := sameVocabulary(s.first.Space, ofTask); err != nil {
		return ofTask, s.first.errorf("space", "%v", err)
	}
	saved := s.first.Space
	saved.Examples = ofTask.Examples
	return saved, nil
}

func sameVocabulary(learned, presented lashley.Space) error {
	words := func(space lashley.Space) (all []string) {
		for _, sense := range space.Senses {
			for _, feature := range sense.Features {
				all = append(all, fmt.Sprintf("the %s feature %q", sense.Name, feature))
			}
		}
		for _, action := range space.Actions {
			all = append(all, fmt.Sprintf("the action %q", action))
		}
		return append(all, "nothing more")
	}
	has, needs := words(learned), words(presented)
	if slices.Equal(has, needs) {
		return nil
	}
	i := 0
	for has[i] == needs[i] {
		i++
	}
	return fmt.Errorf("the network was built for other features or actions: it has %s where the task has %s", has[i], needs[i])
}

// load builds one seed's network, with the arm's parameters.
func (a *arm) load(seed lashley.Seed) (network any, hash string, err error) {
	saved, err := a.start.library.readNetwork(a.start.path(seed))
	if err != nil {
		return nil, "", err
	}
	if first := a.start.first; saved.Model != first.Model || !bytes.Equal(saved.Params, first.Params) || !reflect.DeepEqual(saved.Space, first.Space) {
		return nil, "", saved.errorf("params", "differ from those of %s", first.file)
	}
	network, err = saved.build(a.model, a.training.params, a.training.space)
	if err != nil {
		return nil, "", fmt.Errorf("%w (in the condition %q; --condition chooses which to run)", err, a.training.Name)
	}
	return network, saved.hash, nil
}

// checkStarts loads every network that the arm will start from, and describes them as one input.
func (a *arm) checkStarts(first uint64, seeds int) (results.Input, error) {
	if a.start.path(0) == a.start.path(1) {
		seeds = 1
	}
	all := sha256.New()
	for i := range uint64(seeds) {
		_, hash, err := a.load(lashley.Seed(first + i))
		if err != nil {
			return results.Input{}, err
		}
		all.Write([]byte(hash))
	}
	return results.Input{Role: "networks", Name: a.model.Name + " " + a.training.Name, SHA256: hex.EncodeToString(all.Sum(nil))}, nil
}
