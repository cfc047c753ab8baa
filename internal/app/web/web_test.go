package web

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"gonum.org/v1/gonum/floats"

	"github.com/lashley/lashley"
	"github.com/lashley/lashley/catalog"
	"github.com/lashley/lashley/experiment"
	"github.com/lashley/lashley/experiment/results"
	"github.com/lashley/lashley/internal/app/live"
	"github.com/lashley/lashley/lab"
)

const token = "THETOKEN"

type bench struct {
	*Server
	t       *testing.T
	address string
}

// open gives a workbench beside a file that it must never read.
func open(t *testing.T) bench {
	t.Helper()
	parent := t.TempDir()
	if err := os.WriteFile(filepath.Join(parent, "private.csv"), []byte("private"), 0o666); err != nil {
		t.Fatal(err)
	}
	s, err := New(t.Context(), lab.Lab{Catalog: catalog.Standard(), Parent: filepath.Join(parent, "results")}, Access{Token: token})
	if err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(s)
	t.Cleanup(server.Close)
	t.Cleanup(s.Wait) // the context ends first
	return bench{s, t, server.URL}
}

// ask takes further headers as names and values in turn.
func (b bench) ask(method, path, body string, headers ...string) (status int, answer string) {
	b.t.Helper()
	request, _ := http.NewRequestWithContext(b.t.Context(), method, b.address+path, strings.NewReader(body))
	request.Header.Set("Cookie", "lashley="+token)
	for pair := range slices.Chunk(headers, 2) {
		if request.Header.Set(pair[0], pair[1]); pair[0] == "Host" {
			request.Host = pair[1]
		}
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		b.t.Fatal(err)
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(text)
}

func asJSON(v any) string {
	text, _ := json.Marshal(v)
	return string(text)
}

func TestOnlyItsOwnPagesAreAnswered(t *testing.T) {
	b := open(t)
	for _, headers := range [][]string{
		{"Host", "example.org"}, {"Host", "127.0.0.1.example.org:80"}, {"Origin", "http://example.org"}, {"Origin", "null"},
		{"Origin", "http://127.0.0.1:1"}, {"Host", "example.org", "Origin", "http://example.org"},
	} {
		for _, path := range []string{"/", "/api/catalog", "/api/live", "/results/a/report.html"} {
			if status, _ := b.ask("GET", path, "", headers...); status != http.StatusForbidden {
				t.Errorf("%s with %v: %d", path, headers, status)
			}
		}
	}
	for path, want := range map[string]int{"/": 200, "/api/catalog": 403} { // a link may lead here, but nothing be fetched
		if status, _ := b.ask("GET", path, "", "Sec-Fetch-Site", "cross-site"); status != want {
			t.Errorf("%s from another site: %d", path, status)
		}
	}
	if status, _ := b.ask("GET", "/api/catalog", "", "Host", "localhost:9", "Origin", "http://localhost:9"); status != http.StatusOK {
		t.Errorf("through a tunnel: %d", status)
	}
}

func TestNoPathLeadsOutOfTheFolder(t *testing.T) {
	b := open(t)
	private := filepath.Join(filepath.Dir(b.folder.dir), "private.csv")
	if _, name := b.ask("POST", "/api/inputs?name=../../private.csv", "uploaded"); name != `"private.csv"` {
		t.Fatalf("it was kept as %s", name)
	}
	ways := []string{"../../private.csv"}
	if os.Symlink(private, b.folder.input("link.csv")) == nil { // which Windows may not allow
		ways = append(ways, "link.csv")
	}
	for _, way := range append(ways, private) {
		forms := []form{{Do: "score", Data: way}, {Do: "fit", Data: "private.csv", Layout: way, Models: []string{"chain"}}}
		for _, key := range []string{"data", "load", "include", "pictures"} {
			forms = append(forms, form{Do: "run", Experiment: fmt.Sprintf("{models: [srn], task: routine, %s: %q}", key, way)})
		}
		forms = append(forms, form{Do: "run", Experiment: fmt.Sprintf("{models: [srn], task: routine, conditions: [{name: a, data: %q}]}", way)})
		for _, o := range forms {
			if status, answer := b.ask("POST", "/api/jobs", asJSON(o)); status != http.StatusBadRequest || !strings.Contains(answer, "the only folder") {
				t.Errorf("%+v: %d %s", o, status, answer)
			}
		}
		for _, part := range []string{"", "/digest", "/form", "/figure", "/table?name=" + way} {
			if status, answer := b.ask("GET", "/api/results/"+url.PathEscape("inputs/"+way)+part, ""); status != http.StatusNotFound {
				t.Errorf("%s%s: %d %s", way, part, status, answer)
			}
		}
		if _, answer := b.ask("GET", "/results/inputs/"+strings.ReplaceAll(way, "/", "%2f"), ""); answer == "private" {
			t.Errorf("%s was sent", way)
		}
	}
	if _, answer := b.ask("GET", "/results/inputs/private.csv", ""); answer != "uploaded" {
		t.Errorf("the upload is %q", answer)
	}
	if content, _ := os.ReadFile(private); string(content) != "private" {
		t.Errorf("the file outside is now %q", content)
	}
}

func TestSeveralFilesKeepTheirNamesAndStayInTheFolder(t *testing.T) {
	b := open(t)
	upload := func(names ...string) (int, string) {
		var body strings.Builder
		for _, name := range names {
			fmt.Fprintf(&body, "--x\r\nContent-Disposition: form-data; name=file; filename=%q\r\n\r\npresented,recalled\nA B,A B\n\r\n", name)
		}
		return b.ask("POST", "/api/inputs/several", body.String()+"--x--\r\n", "Content-Type", "multipart/form-data; boundary=x")
	}
	if status, answer := upload("a.csv", "A.csv"); status != http.StatusBadRequest {
		t.Errorf("two of one name: %d %s", status, answer)
	}
	for _, want := range []string{`"p_1-and-1-more"`, `"p_1-and-1-more-2"`} {
		if _, name := upload("p 1.csv", "../../.p2.csv"); name != want {
			t.Errorf("they were kept as %s", name)
		}
	}
	form := asJSON(layoutForm{Data: "p_1-and-1-more"})
	if _, answer := b.ask("POST", "/api/inspections", form); !strings.Contains(answer, `"files":["_p2.csv","p 1.csv"]`) {
		t.Error(answer)
	}
}

func TestEveryFileOfTrialsIsRefusedInTheLibrarysWords(t *testing.T) {
	b := open(t)
	trials := b.uploadExample("simulated-recall.csv")
	expect := func(address string, sent any, refused string) {
		t.Helper()
		status, answer := b.ask("POST", address, asJSON(sent))
		if status != http.StatusBadRequest || strings.TrimSpace(answer) != b.lab.Admit(b.folder.input(refused)).Error() {
			t.Errorf("%s, %+v: %d %s", address, sent, status, answer)
		}
	}
	const outside = "../../private.csv"
	expect("/api/layouts", layoutForm{Data: outside}, outside)
	expect("/api/jobs", form{Do: "score", Data: trials, Layout: outside}, outside)

	refusedOf := map[string]string{outside: outside, "../..": "../..", "absent.csv": "absent.csv"}
	if err := os.Mkdir(b.folder.input("several"), 0o700); err != nil {
		t.Fatal(err)
	}
	if os.Symlink(b.folder.input(outside), b.folder.input("several/link.csv")) == nil { // which Windows may not allow
		refusedOf["several"] = "several/link.csv"
	}
	for data, refused := range refusedOf {
		expect("/api/inspections", layoutForm{Data: data}, refused)
		expect("/api/jobs", form{Do: "score", Data: data}, refused)
		expect("/api/jobs", form{Do: "fit", Data: data, Models: []string{"chain"}}, refused)
	}
}

func TestAnUploadNeverReplacesAnother(t *testing.T) {
	b := open(t)
	for _, c := range [][3]string{{"a b.csv", "1", "a_b.csv"}, {"a b.csv", "2", "a_b-2.csv"}, {"a b.csv", "1", "a_b.csv"}, {"--$(x).csv", "3", "_x_.csv"}, {"..", "4", "file"}} {
		if _, name := b.ask("POST", "/api/inputs?name="+strings.ReplaceAll(c[0], " ", "+"), c[1]); name != asJSON(c[2]) {
			t.Errorf("%s with %s is kept as %s", c[0], c[1], name)
		}
	}
	recorder, request := httptest.NewRecorder(), httptest.NewRequestWithContext(t.Context(), "POST", b.access.Address(b.address+"/api/inputs"), nil)
	request.ContentLength = MaxUpload + 1
	if b.ServeHTTP(recorder, request); recorder.Code != http.StatusRequestEntityTooLarge {
		t.Errorf("past the limit: %d", recorder.Code)
	}
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("never: %s", what)
		}
	}
}

// run gives the scalars of a setup's experiment file, in its last condition.
func (b bench) run(setup live.Setup) (scores []live.Score) {
	text, _ := setup.YAML()
	spec, err := experiment.Parse(lashley.File{Content: text})
	if err != nil {
		b.t.Fatal(err)
	}
	plan, err := b.lab.Plan(spec)
	if err != nil {
		b.t.Fatal(err)
	}
	plan.Observe = func(r results.Record) {
		if m, _ := plan.Manifest.Experiment.Measure(r.Measure); m.Shape == lashley.Scalar && r.Condition == spec.Conditions[len(spec.Conditions)-1].Name {
			scores = append(scores, live.Score{Measure: r.Measure, Levels: strings.Join(r.Levels, ", "), X: r.X, Value: r.Value})
		}
	}
	if _, err := plan.Run(b.t.Context(), b.t.TempDir(), experiment.Options{}); err != nil {
		b.t.Fatal(err)
	}
	return scores
}

func TestEveryDemonstrationGivesWhatItsSavedExperimentDoes(t *testing.T) {
	if testing.Short() {
		t.Skip("it trains every model twice")
	}
	b := open(t)
	setups := []live.Setup{b.content.Lessons[1].After, b.content.Lessons[4].After}
	for name, d := range b.content.Demonstrations {
		if setups = append(setups, d.Setup); d.Equations == "" {
			t.Errorf("%s has no entry in the gallery", name)
		}
	}
	for _, setup := range setups {
		s, err := b.simulate(t.Context(), setup)
		if err != nil {
			t.Fatalf("%s: %v", setup.Model, err)
		}
		d := b.content.Demonstrations[setup.Model]
		for _, name := range slices.Concat([]string{d.Traced}, d.Readouts, d.Loops) {
			if !slices.ContainsFunc(s.Layers, func(l lashley.Layer) bool { return l.Name == name }) {
				t.Errorf("%s has no layer %s", setup.Model, name)
			}
		}
		for err == nil && s.Tests < 2 {
			_, err = s.Advance()
		}
		if err != nil {
			t.Fatalf("%s: %v", setup.Model, err)
		}
		watched, ran := s.TakeResults().Finished[0].Scores, b.run(setup) // which starts with any scalars of training
		if s.Close(); len(watched) == 0 || len(ran) < len(watched) || !slices.Equal(watched, ran[len(ran)-len(watched):]) {
			t.Errorf("%s: watched %v, but ran %v", setup.Model, watched, ran)
		}
	}
}

func TestEveryTestOfAViewIsTheFirstAgain(t *testing.T) {
	b := open(t)
	// It learns from each list that it is tested on, and so would differ if the network were kept.
	s, err := b.simulate(t.Context(), live.Setup{Model: "burgess-hitch", Task: "serial-recall", Set: map[string]string{"serial-recall.lists": "20"}})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	for err == nil && s.Tests < 4 {
		_, err = s.Advance()
		if s.Tests == 2 && err == nil {
			err = s.Harm(experiment.Damage{Lesion: map[string]float64{"plan": 0.5}})
		} else if s.Tests == 3 && err == nil {
			err = s.Harm(experiment.Damage{})
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	tests := s.TakeResults().Finished
	if slices.Equal(tests[0].Scores, tests[1].Scores) || !slices.Equal(tests[0].Scores, tests[2].Scores) {
		t.Errorf("%+v", tests)
	}
}

// activity runs a simulation for some moments, and returns all that its layers did.
func activity(t *testing.T, s *live.Simulation, moments int) (values []float64) {
	t.Helper()
	for range moments {
		if _, err := s.Advance(); err != nil {
			t.Fatal(err)
		}
		for layer := range s.Layers {
			all := s.Read(nil, layer, 0)
			values = append(values, floats.Norm(all, 1))
		}
	}
	return values
}

func TestEveryModelTakesDamageAtAnyMomentAndIsChangedByIt(t *testing.T) {
	if testing.Short() {
		t.Skip("it trains every model twice")
	}
	b := open(t)
	for name, d := range b.content.Demonstrations {
		t.Run(name, func(t *testing.T) {
			trained := func() *live.Simulation {
				s, err := b.simulate(t.Context(), d.Setup)
				for err == nil && s.Tests == 0 {
					_, err = s.Advance()
				}
				if err != nil {
					t.Fatal(err)
				}
				t.Cleanup(s.Close)
				return s
			}
			harm := func(s *live.Simulation, d experiment.Damage) {
				if err := s.Harm(d); err != nil {
					t.Fatal(err)
				}
			}
			intact, s := trained(), trained()
			if !slices.Equal(activity(t, s, 3), activity(t, intact, 3)) {
				t.Fatal("two views of one setup differ before any damage")
			}
			everyLayer := map[string]float64{}
			for _, layer := range s.Layers {
				everyLayer[layer.Name] = 1
			}
			harm(s, experiment.Damage{Lesion: everyLayer})
			if slices.Equal(activity(t, s, 100), activity(t, intact, 100)) {
				t.Error("a lesion of every layer changes nothing")
			}

			chance := lashley.Seed(1).Stream(name)
			for turn := range 60 {
				layer, projection := s.Layers[turn%len(s.Layers)].Name, s.Projections[turn%len(s.Projections)].Name
				harm(s, []experiment.Damage{
					{Lesion: map[string]float64{layer: 1}}, {Lesion: map[string]float64{layer: 0.5}}, {Noise: map[string]float64{layer: 1}},
					{Scale: map[string]float64{projection: 0}}, {Scale: map[string]float64{projection: 2}}, {},
				}[chance.IntN(6)])
				activity(t, s, chance.IntN(20))
				s.Fans(turn%len(s.Layers), 0)
			}
		})
	}
}

func TestEachLessonComesOutAsItExplains(t *testing.T) {
	if testing.Short() {
		t.Skip("it trains ten networks")
	}
	b := open(t)
	for _, l := range b.content.Lessons {
		var o outcome
		_, answer := b.ask("GET", "/api/lessons/"+l.ID, "")
		if json.Unmarshal([]byte(answer), &o) != nil || o.Answer != l.Expected || o.Before == 0 {
			t.Errorf("%s: %s", l.ID, answer)
		}
	}
}

// A tab is a page's end of a live view.
type tab struct {
	*websocket.Conn
	t *testing.T
}

func (b bench) tab(setup live.Setup, requests ...request) tab {
	b.t.Helper()
	socket, _, err := websocket.Dial(b.t.Context(), b.access.Address(b.address+"/api/live"), nil)
	if err != nil {
		b.t.Fatal(err)
	}
	socket.SetReadLimit(-1)
	b.t.Cleanup(func() { _ = socket.CloseNow() })
	_ = wsjson.Write(b.t.Context(), socket, setup) // the next read says what went wrong
	page := tab{socket, b.t}
	for _, r := range requests {
		page.send(r)
	}
	return page
}

func (p tab) send(r request) { _ = wsjson.Write(p.t.Context(), p.Conn, r) }

// next returns the next frame, or else what the server complains of.
func (p tab) next() (f frame, err error) {
	ctx, cancel := context.WithTimeout(p.t.Context(), time.Minute)
	defer cancel()
	for {
		kind, message, err := p.Read(ctx)
		if err != nil {
			p.t.Fatal(err)
		} else if kind == websocket.MessageBinary {
			return f, json.Unmarshal(message[4:][:binary.LittleEndian.Uint32(message)], &f)
		}
		var said struct{ Failure, Problem string }
		if _ = json.Unmarshal(message, &said); said.Failure+said.Problem != "" {
			return f, errors.New(said.Failure + said.Problem)
		}
	}
}

func (p tab) until(holds func(frame) bool) (f frame, err error) {
	for f, err = p.next(); err == nil; f, err = p.next() {
		if p.send(request{Do: "seen"}); holds(f) {
			break
		}
	}
	return f, err
}

var chain = live.Setup{Model: "chain", Task: "words"}

func TestWhatGoesWrongIsToldToItsTabAlone(t *testing.T) {
	b := open(t)
	field := map[string]string{"fields": "[{name: u, tau: 0.1}]", "connections": "[{name: self, from: u, to: u, strength: 1}]", "duration": "100000"}
	for want, page := range map[string]tab{
		"out of range":          b.tab(live.Setup{Model: "chain", Task: "words", Set: map[string]string{"noise": "-1"}}),
		"noise: not valid YAML": b.tab(live.Setup{Model: "chain", Task: "words", Set: map[string]string{"noise": "[1"}}),
		"Untick":                b.tab(live.Setup{Model: "srn", Task: "slips", Tested: map[string]string{"slips.epochs": "3"}}),
		"not watched":           b.tab(live.Setup{Model: "chain", Task: "gauntlet"}),
		"diverge":               b.tab(live.Setup{Model: "field", Task: "timed", Set: field}, request{Do: "step", Grain: live.Epoch}),
		"unknown layer":         b.tab(chain, request{Do: "damage", Damage: experiment.Damage{Lesion: map[string]float64{"liver": 1}}}),
		"or out of range":       b.tab(chain, request{Do: "select", Layer: 1, Unit: 99}),
	} {
		if _, err := page.until(func(frame) bool { return false }); !strings.Contains(err.Error(), want) {
			t.Errorf("%v, where %q was expected", err, want)
		}
	}
}

func TestViewsAreLimitedAndAClosedTabFreesItsOwn(t *testing.T) {
	b := open(t)
	var pages []tab
	for range MaxViews {
		pages = append(pages, b.tab(chain, request{Do: "pace", Speed: 100}, request{Do: "run"}))
		if _, err := pages[len(pages)-1].next(); err != nil {
			t.Fatal(err)
		}
	}
	if _, err := b.tab(chain).next(); err == nil || !strings.Contains(err.Error(), "limit") {
		t.Errorf("one more: %v", err)
	}
	for _, page := range pages {
		_ = page.CloseNow()
	}
	eventually(t, "all are freed", func() bool { return len(b.views) == 0 })
}

func TestASlowTabLosesFramesAndNotResults(t *testing.T) {
	const epochs = 150
	b := open(t)
	simulation, err := b.simulate(t.Context(), live.Setup{Model: "srn", Task: "coffee-tea", Set: map[string]string{"epochs": fmt.Sprint(epochs), "epoch_steps": "10"}})
	if err != nil {
		t.Fatal(err)
	}
	defer simulation.Close()
	// It has no socket, so sending it a frame would panic.
	v := &view{Player: live.Player{Simulation: simulation, Speed: 1000, WatchTraining: true, Running: true}, selected: request{Unit: -1, Projection: -1}, unseen: mostUnseen}
	for err == nil && v.Tests == 0 {
		err = v.advance(t.Context(), frameEvery)
	}
	if points := len(v.TakeResults().Learning); err != nil || points != 2*epochs {
		t.Errorf("%d points are waiting: %v", points, err)
	}
}

func TestEachGrainEndsWhereItShould(t *testing.T) {
	b := open(t)
	simulation, err := b.simulate(t.Context(), live.Setup{Model: "leabra-ti", Task: "coffee-tea", Set: map[string]string{"epochs": "2", "epoch_steps": "100"}})
	if err != nil {
		t.Fatal(err)
	}
	defer simulation.Close()
	player := live.Player{Simulation: simulation, Speed: 100}
	step := func(g live.Grain) (cycles int) {
		before := player.Cycles
		for player.StepBy(g); player.Busy(); {
			if _, err := player.Play(frameEvery, time.Second); err != nil {
				t.Fatal(err)
			}
		}
		return player.Cycles - before
	}
	const cyclesInStep = 40
	if cycle, _, whole := step(live.Cycle), step(live.Step), step(live.Step); cycle != 1 || whole != cyclesInStep {
		t.Errorf("a cycle took %d cycles, and a step %d", cycle, whole)
	}
	if step(live.Trial); !player.Scene.Ended || player.Cycles != cyclesInStep*len(player.Scene.Done) {
		t.Errorf("the trial ended at cycle %d, with %+v", player.Cycles, player.Scene.Done)
	}
	if _, whole := step(live.Epoch), step(live.Epoch); whole != 100*cyclesInStep {
		t.Errorf("an epoch took %d cycles", whole)
	}
	if step(live.Epoch); len(player.TakeResults().Finished) != 1 {
		t.Error("the epoch after training is not one whole test")
	}
}
