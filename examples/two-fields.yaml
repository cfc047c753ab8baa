# An architecture with its protocol:  lashley fields examples/two-fields.yaml
# A colour is shown with a place, and the colour alone then brings the place back, through a memory trace.
format: 1
dt: 2

dimensions:
  - {name: hue, sites: 36, ring: true}
  - {name: place, sites: 50}

fields:
  - {name: colour, over: hue, tau: 20, noise: 0.3}
  - {name: binding, over: [hue, place], tau: 20, noise: 0.3}

stimuli:
  - {name: seen-colour, to: colour, amplitude: 7, position: 12, width: 2}
  - {name: seen-place, to: binding, over: place, amplitude: 3.5, position: 35, width: 3}

traces:
  - {name: habit, of: binding, build: 100, decay: 5000}

connections:
  - {name: colour-lateral, from: colour, to: colour, strength: 5, width: 2, global: -0.3}
  - {name: ridge, from: colour, to: binding, strength: 3.5, width: 1}
  - {name: binding-lateral, from: binding, to: binding, strength: 5, width: 2, global: -0.05}
  - {name: preshape, from: habit, to: binding, strength: 3, width: 1}

duration: 1000
events:
  - {at: 400, set: stimuli.seen-colour.amplitude, to: 0}
  - {at: 400, set: stimuli.seen-place.amplitude, to: 0}
  - {name: cue, at: 700, set: stimuli.seen-colour.amplitude, to: 7}
