format: 1
name: bifurcation
about: The fixed points of one loop of the ACTION net, from its own equations and by simulation.
models: [action-net]
task: bifurcation
seeds: 1
set: {channels: 4}

conditions:
  - name: normal
    about: The paper's three strengths from cortex to striatum.
    sweep: {loop.strength: [1, 0.5, 0.3]}
  - name: as-built
    about: The strength that the network has.
  - name: no-long-loop
    set: {loop.strength: 0}
  - name: short-loop-alone
    about: With neither the long loop nor the indirect route.
    set: {loop.strength: 0, modifications: no-indirect-route}

table: [stable, unstable, upper, confirmed, fold, fold_simulated, past_fold]

figures:
  - name: return
    title: F(c), as in the paper's Figure 5
    caption: A fixed point is stable where F falls through 0.
    measures: [return]
    conditions: [normal, no-long-loop, short-loop-alone]
  - name: saddle-node
    title: The lower two fixed points meet as the input rises
    measures: [branches]
    conditions: [as-built]
