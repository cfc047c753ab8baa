format: 1
name: instruction-decay
about: k_CTRL from gain to decay, for the recall of instructions and for store/recognize as a whole.
models: [gated]
task: store-recognize
seeds: 50
quick_seeds: 20
set: {streams: 5}
sweep: {controller.decay: [-0.4, -0.3, -0.2, -0.1, -0.05, 0, 0.05, 0.1, 0.2, 0.3, 0.4]}

conditions:
  - name: linked
    about: A cue comes with a pattern that is linked to its first step.
  - name: alone
    about: A cue comes alone, and its deepest attractor is recalled first.
    set: {controller.start: alone}
  - name: linked-reversed
    about: As linked, with the cues' sequences taught in the opposite order.
    set: {controller.order: reversed}
  - name: alone-reversed
    about: As alone, in that order.
    set: {controller.start: alone, controller.order: reversed}

table: [recited, accuracy, timed_out]

figures:
  - name: k-ctrl
    title: Gain and decay in the instruction memory
    caption: Below 0, earlier steps are stronger than later ones.
    measures: [recited, accuracy]
