format: 1
name: six-steps
about: The talk's example of store/recognize, in which A and B are loaded, and A, X, Y and X are asked after.
models: [gated]
task: program
seeds: 100
quick_seeds: 20
conditions:
  - name: normal
  - {name: erased, of: normal, about: The instruction memory's weights deliver nothing., scale: {instructions: 0}}
table: [all_right, accuracy, timed_out]
