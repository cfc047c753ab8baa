// Package field simulates dynamic neural fields (Amari 1977; Schöner, Spencer
// and the DFT Research Group 2016):
//
//	tau du/dt = -u + h + inputs + noise        f(u) = 1 / (1 + exp(-beta u))
//
// A [Network] runs a [Circuit]: a list of elements, each updated once in a step,
// in order and in place. That is how the toolbox cosivina works, so its files are
// circuits as they stand. An [Architecture] says the same more briefly, as fields
// over named dimensions with connections between them, and compiles to a circuit.
package field
