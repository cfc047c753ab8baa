format: 2
name: grammar-learning
about: >-
  Sequence learning after Cleeremans and McClelland (1991). Six stimuli follow an endless grammar, but 15% are replaced at random,
  and the network anticipates each. The grammar is ours. Each letter occurs in two places, so the last letter alone does not say what may follow.
models: [elman, srn, leabra-ti]
task: trial-list
seeds: 20
quick_seeds: 10

set:
  predict: true
  each_trial: false
  by: [block, kind]
  frozen: [test]
  blocks:
    - name: session
      repeats: 20
      trials: 3000
      substitution: 0.15
      transitions: &grammar
        - {from: 1, symbol: T, to: 2}
        - {from: 1, symbol: P, to: 3}
        - {from: 2, symbol: S, to: 2}
        - {from: 2, symbol: X, to: 4}
        - {from: 3, symbol: Q, to: 3}
        - {from: 3, symbol: V, to: 5}
        - {from: 4, symbol: S, to: 6}
        - {from: 4, symbol: Q, to: 5}
        - {from: 5, symbol: X, to: 6}
        - {from: 5, symbol: T, to: 1}
        - {from: 6, symbol: P, to: 2}
        - {from: 6, symbol: V, to: 1}
    - {name: test, trials: 1000, transitions: *grammar}    # with no substitutions

conditions:
  - name: normal
  # For the claims: conditions from above, each with one mechanism switched off.
  - {name: normal-without-learning, about: "As normal, without learning.", models: [elman, srn, leabra-ti], set: {learning_rate: 0}}
  - {name: normal-without-context, about: "As normal, without the context layer.", models: [elman, srn], set: {recurrent: false}}
  - {name: normal-without-deep-context, about: "As normal, without the deep layers' input to the hidden layers.", models: [leabra-ti], set: {projections.hidden1-context-to-hidden1.strength: 0, projections.hidden2-context-to-hidden1.strength: 0, projections.percept-context-to-hidden1.strength: 0, projections.action-context-to-hidden1.strength: 0, projections.hidden1-context-to-hidden2.strength: 0, projections.hidden2-context-to-hidden2.strength: 0}}

table: [mean_latency_stand_in, mean_legal]

contrasts:
  - name: growth
    measures: [latency_stand_in_by_block]
    first: {kind: ungrammatical}
    second: {kind: grammatical}
    where: {condition: normal, x: {from: 16, to: 20}}
    baseline: {x: 1}

figures:
  - {name: sessions, title: Grammatical and ungrammatical trials in each session, caption: "Block 21 is the test, which has no substitutions.", measures: [latency_stand_in_by_block], conditions: [normal]}
