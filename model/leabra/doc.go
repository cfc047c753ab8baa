// Package leabra is LeabraTI, after Kachergis, Wyatte, O'Reilly, de Kleijn and
// Hommel (2014): point neurons that settle under k-winners-take-all inhibition,
// learn locally from the difference between two phases, and carry context from
// step to step in a deep layer beneath each superficial one.
//
// Read it in this order:
//
//	network.go     one step: predict, minus and plus phases, then the context
//	settling.go    the cycles of a phase
//	neuron.go      input, conductances and firing rate
//	potential.go   the record of conductances, and the membrane potential
//	inhibition.go  k-winners-take-all, or pooled inhibition
//	learning.go    error-driven plus Hebbian learning
//	xcal.go        the XCAL rule, which can take its place
//	params.go      every parameter, and the default architecture
//
// The paper describes the algorithm in words ("Learning sequential actions with Leabra"), and has no
// equation. The point neuron and its constants follow emer/leabra v1.2.10. So do XCAL and pooled
// inhibition, which bench/leabra compares with it. The default inhibition and learning are those
// of classic Leabra, and have not been checked against a printed source.
//
// The manual's page, docs/models/leabra-ti.md, says what is published and what we chose.
package leabra

import "github.com/lashley/lashley"

// Model describes leabra-ti for a catalog.
func Model() lashley.Model {
	return lashley.NewModel(lashley.About{
		Name:    "leabra-ti",
		Summary: "Settling point neurons with local learning and deep context layers",
		Source:  "After Kachergis, Wyatte, O'Reilly, de Kleijn and Hommel (2014), A continuous time neural model for sequential action",
	}, DefaultParams, New)
}
