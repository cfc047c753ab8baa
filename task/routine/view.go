package routine

import (
	"slices"
	"strings"

	"github.com/lashley/lashley"
	"github.com/lashley/lashley/scene"
)

// A view shows one episode to a viewer. A nil one shows nothing.
type view struct {
	viewer  scene.Viewer
	actions []string
	world   world // nil if there is none
	episode scene.Scene
	// led is how far a teacher has come through the valid sequences, or nil outside them.
	led *move
}

func (p *protocol) newView(viewer scene.Viewer, caption string, in world) *view {
	if viewer == nil {
		return nil
	}
	v := &view{viewer: viewer, actions: p.design.Space.Actions, world: in, episode: scene.Scene{Caption: caption}}
	v.show()
	return v
}

// newLedView shows a sequence in which the teacher's actions are the ones carried out.
func (p *protocol) newLedView(viewer scene.Viewer, caption string, sequence int) *view {
	if viewer == nil {
		return nil
	}
	example := p.routine.Sequences[sequence]
	v := p.newView(viewer, caption+" "+example.Name, p.replay(p, example))
	v.led = p.tree
	return v
}

// lead carries out the teacher's action, and shows the one that the agent chose. Any that is valid there is no slip.
func (v *view) lead(step trial, chosen int) {
	if v == nil {
		return
	}
	if v.world != nil {
		v.world.do(step.action)
	}
	at := v.led.showing(step.observation)
	v.led = at.doing(step.action)
	v.add(chosen, chosen != step.action && at.doing(chosen) == nil)
}

func (v *view) add(action int, slip bool) {
	if v != nil {
		v.episode.Done = append(v.episode.Done, scene.Action{Name: v.actions[action], Slip: slip})
		v.show()
	}
}

func (v *view) addGoal(goal string) {
	if v != nil && goal != "" {
		v.episode.Caption += ": " + goal
	}
}

func (v *view) end() {
	if v != nil {
		v.episode.Ended = true
		v.show()
	}
}

func (v *view) show() {
	shown := v.episode
	if kitchen, ok := v.world.(*kitchenWorld); ok {
		kitchen.picture(&shown)
	}
	v.viewer.Show(shown)
}

func kitchenFor(p *protocol, sequence lashley.Example) world {
	findsBowl := slices.ContainsFunc(sequence.Steps, func(s lashley.Step) bool { return s.Action == "scoop" })
	return &kitchenWorld{Kitchen: NewKitchen(findsBowl), space: p.design.Space, known: &p.observations}
}

func placed(name string, form scene.Form, colour string, x, y float64) scene.Thing {
	return scene.Thing{Name: name, Form: form, Colour: colour, At: scene.Point{X: x, Y: y}, Radius: 6}
}

// tableau says how each object is drawn, and where it stands. Nothing stands in the hand.
var tableau = [objects]scene.Thing{
	nothing:      placed("hand", "hand", "#f3dcc6", 85, 42),
	coffeePacket: placed("coffee", "packet", "#b9c0c8", 11, 12),
	teabag:       placed("teabag", "teabag", "#e3d3ac", 30, 12),
	sugarPacket:  placed("sugar", "packet", "#ffffff", 49, 12),
	sugarBowl:    placed("sugar bowl", "bowl", "#ffffff", 70, 12),
	lid:          placed("lid", "lid", "#ffffff", 90, 12),
	carton:       placed("cream", "carton", "#dcebf7", 11, 42),
	cup:          placed("cup", "cup", "", 35, 42),
	spoon:        placed("spoon", "spoon", "#d5dae0", 60, 42),
}

func (k *Kitchen) picture(shown *scene.Scene) {
	things, hand := tableau, tableau[nothing]
	things[k.held].At, things[cup].Colour = hand.At, k.drinkColour()
	hand.Radius, hand.Label = 9, either(k.held == nothing, "hand", "")
	shown.Width, shown.Height, shown.Things = 100, 62, []scene.Thing{hand}
	for o := cup; o < objects; o++ {
		things[o].Label = strings.TrimSpace(things[o].Name + "\n" + k.state(o))
		if o != lid || k.open[sugarBowl] {
			shown.Things = append(shown.Things, things[o])
		}
	}
	shown.Things = append(shown.Things, scene.Thing{Name: "gaze", Form: scene.Ring, Colour: "#0072b2", At: things[k.fixated].At, Radius: 8})
	shown.Caption += ". Fixated: " + things[k.fixated].Name + ". Held: " + either(k.held == nothing, "nothing", things[k.held].Name) + "."
}

func (k *Kitchen) state(o object) string {
	switch o {
	case cup:
		return either(k.sipsLeft == 0, "empty", either(k.unstirred, "unstirred", ""))
	case spoon:
		return either(k.holds[spoon] == sugar, "with sugar", "")
	case coffeePacket, sugarPacket:
		return either(k.holds[o] == none, "empty", either(k.open[o], "open", ""))
	}
	return either(k.open[o], "open", "")
}

func (k *Kitchen) drinkColour() string {
	switch {
	case k.sipsLeft == 0:
		return "#ffffff"
	case k.added[grounds]+k.added[tea] == 0:
		return either(k.added[cream] > 0, "#f7f1e1", "#cfe8f7")
	}
	return either(k.added[cream] > 0, "#c9a27a", "#7a4e2d")
}
