format: 2
name: routine-lapses
about: Capture by the commoner task, and the harm that a distraction does by its timing.
models: [leabra-ti, srn]
task: slips
seeds: 100
quick_seeds: 30
seed: 1

set:
  test_repeats: 10
  favoured_share: 0.75
  srn.instructions: true
  srn.background: 0.8
  srn.epochs: 600

sweep:
  favoured: [coffee, tea]

conditions:
  - name: normal
    about: Undamaged, with one drink taught three times as often as the other.
  - name: context-noise
    about: Slight noise on the context of the first hidden layer.
    models: [leabra-ti]
    of: normal
    noise: {hidden1-context: 0.01}
  - name: hidden-noise
    about: Slight noise on the hidden layer.
    models: [srn]
    of: normal
    noise: {hidden: 0.25}
  - name: distracted
    about: One noisy step, in the middle of a subtask or at its end.
    of: normal
    set: {test_repeats: 2, leabra-ti.distraction: 0.2, srn.distraction: 0.6}
  # For the claims: conditions from above, each with one mechanism switched off.
  - {name: normal-without-bias, about: "As normal, without a commoner task.", models: [srn, leabra-ti], set: {favoured_share: 0.5}}
  - {name: hidden-noise-without-bias, about: "As hidden-noise, without a commoner task.", models: [srn], of: normal-without-bias, noise: {hidden: 0.25}}
  - {name: normal-without-training, about: "As normal, without training.", models: [srn, leabra-ti], set: {epochs: 0}}
  - {name: distracted-without-training, about: "As distracted, without training.", models: [srn, leabra-ti], of: normal-without-training, set: {test_repeats: 2, leabra-ti.distraction: 0.2, srn.distraction: 0.6}}
  - {name: context-noise-without-bias, about: "As context-noise, without a commoner task.", models: [leabra-ti], of: normal-without-bias, noise: {hidden1-context: 0.01}}

table: [legal_sequences, lapses, distracted_middle, distracted_end]

figures:
  - name: capture
    title: Lapses into the other task
    measures: [lapses]
    conditions: [context-noise, hidden-noise]
  - name: distraction
    title: Errors at the next boundary, by the timing of a distraction
    measures: [distracted_middle, distracted_end]
    conditions: [distracted]
