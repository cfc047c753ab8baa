format: 2
name: coffee-tea-literal
about: LeabraTI as Kachergis et al. (2014) describe it, with a context that holds the last step and is never cleared, and one learning rate.
models: [leabra-ti]
task: coffee-tea
seeds: 100
seed: 1

# The free values were searched for the intact network's error alone, on other seeds.
set:
  epochs: 200
  epoch_steps: 50
  predict_cycles: 0
  context_rate: 1
  slow_factor: 1
  clear_context: false
  minus_cycles: 14
  plus_cycles: 7
  activity_rate: 0.4
  gain: 2000
  smoothing: 0.02
  leak: 0.011
  learning_rate: 0.019
  contrast: 3
  weight_spread: 0.49
  layers:
    - {name: percept, units: 25}
    - {name: hidden1, units: 24, winners: 6, placement: 0.9, hebbian: 0.0035}
    - {name: hidden2, units: 24, winners: 2, placement: 0.73, hebbian: 0.00034}
    - {name: action, units: 25, winners: 1, inhibition: basic, placement: 0.6}
  projections:
    - {from: percept, to: hidden1, strength: 1}
    - {from: action, to: hidden1, strength: 0.019}
    - {from: hidden2, to: hidden1, strength: 0.032}
    - {from: hidden1-context, to: hidden1, strength: 9.4}
    - {from: hidden2-context, to: hidden1, strength: 0.0058}
    - {from: percept-context, to: hidden1, strength: 3.5}
    - {from: action-context, to: hidden1, strength: 0.12}
    - {from: hidden1, to: hidden2, strength: 1}
    - {from: hidden2-context, to: hidden2, strength: 1.4}
    - {from: hidden1-context, to: hidden2, strength: 0.39}
    - {from: percept-context, to: hidden2, strength: 2.2}
    - {from: action-context, to: hidden2, strength: 0.0056}
    - {from: hidden1, to: action, strength: 1}
    - {from: hidden1-context, to: action, strength: 2.1}
    - {from: hidden2-context, to: action, strength: 0.7}
    - {from: action-context, to: action, strength: 0.43}
    - {from: percept-context, to: action, strength: 1.1}
    - {from: hidden1, to: percept, strength: 0}
    - {from: percept-context, to: percept, strength: 0}
    - {from: action-context, to: percept, strength: 0}

conditions:
  - name: literal
    about: The intact network.
    published: [{measure: normalized_error, mean: 0.035, sd: 0.003}]
  - name: literal-hid2-lesion
    about: The second hidden layer is silenced.
    of: literal
    lesion: {hidden2: 1}
    published: [{measure: normalized_error, mean: 0.087, sd: 0.028}]
  - name: literal-weak-context
    about: The context projections have a third of their strength.
    of: literal
    scale: {context: 1/3}
    published: [{measure: normalized_error, mean: 0.413, sd: 0.042}]
  - name: literal-non-ti
    about: The context projections are cut.
    of: literal
    scale: {context: 0}
    published: [{measure: normalized_error, mean: 0.623, sd: 0.021}]
  - name: literal-single-hidden
    about: One hidden layer of 48 units, with the same share of winners.
    set: {layers.hidden1.units: 48, layers.hidden1.winners: 12, layers.hidden2.omit: true}
  - name: minus-only
    about: The context acts in the minus phase only, as the paper's text has it.
    set: {context_in_plus: false}
  - name: no-context-to-action
    about: No deep layer projects to the action layer.
    set:
      projections.hidden1-context-to-action.strength: 0
      projections.hidden2-context-to-action.strength: 0
      projections.percept-context-to-action.strength: 0
      projections.action-context-to-action.strength: 0
  - name: midway-threshold
    about: The first hidden layer's threshold lies midway between its winners and its losers.
    set: {layers.hidden1.placement: 0.5}
  - name: cleared
    about: The context is cleared between sequences.
    set: {clear_context: true}
  - name: counting
    about: Searched again with clearing and more than one learning rate. The second hidden layer comes to count the steps.
    set:
      smoothing: 0.014
      leak: 0
      learning_rate: 0.00047
      context_rate: 19
      slow_factor: 0.2
      contrast: 7
      weight_spread: 0.28
      clear_context: true
      layers.hidden1.winners: 2
      layers.hidden1.placement: 0.74
      layers.hidden1.hebbian: 0.0007
      layers.hidden2.winners: 2
      layers.hidden2.placement: 0.9
      layers.hidden2.hebbian: 0.66
      layers.action.placement: 0.63
      projections.action-to-hidden1.strength: 0.063
      projections.hidden2-to-hidden1.strength: 0.0065
      projections.hidden1-context-to-hidden1.strength: 0.051
      projections.hidden2-context-to-hidden1.strength: 0.01
      projections.percept-context-to-hidden1.strength: 1.5
      projections.action-context-to-hidden1.strength: 0.085
      projections.hidden2-context-to-hidden2.strength: 34
      projections.hidden1-context-to-hidden2.strength: 1.6
      projections.percept-context-to-hidden2.strength: 0.21
      projections.action-context-to-hidden2.strength: 0.35
      projections.hidden1-context-to-action.strength: 1
      projections.hidden2-context-to-action.strength: 0.94
      projections.action-context-to-action.strength: 0.5
      projections.percept-context-to-action.strength: 0.37
  # For the claims: conditions from above, each with one mechanism switched off.
  - {name: literal-without-training, about: "As literal, without training.", models: [leabra-ti], set: {epochs: 0}}
  - {name: literal-hid2-lesion-without-training, about: "As literal-hid2-lesion, without training.", models: [leabra-ti], of: literal-without-training, lesion: {hidden2: 1}}
  - {name: literal-weak-context-without-training, about: "As literal-weak-context, without training.", models: [leabra-ti], of: literal-without-training, scale: {context: 0.3333333333333333}}
  - {name: literal-non-ti-without-training, about: "As literal-non-ti, without training.", models: [leabra-ti], of: literal-without-training, scale: {context: 0}}
  - {name: literal-single-hidden-without-training, about: "As literal-single-hidden, without training.", models: [leabra-ti], set: {layers.hidden1.units: 48, layers.hidden1.winners: 12, layers.hidden2.omit: true, epochs: 0}}

table: [normalized_error, threshold_error, legal_sequences, shared_nearest]

figures:
  - name: learning
    title: Learning (Figure 3)
    measures: [train_mse, train_correct]
    conditions: [literal, literal-single-hidden]
  - name: lesions
    title: Test manipulations (Table 1), by wrong actions and by units
    measures: [normalized_error, threshold_error]
    conditions: [literal, literal-hid2-lesion, literal-weak-context, literal-non-ti]
  - name: hidden-states
    title: The second hidden layer while adding sugar from the packet (Figure 4)
    measures: [hidden_distance]
    conditions: [literal]
