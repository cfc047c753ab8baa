package measure

import "github.com/lashley/lashley"

// The standard measures.
const (
	Accuracy            = "accuracy"
	ListCorrect         = "list_correct"
	Transposition       = "transposition"
	Omissions           = "omission"
	Intrusions          = "intrusion"
	Repetitions         = "repetition"
	FillInRatio         = "fill_in_ratio"
	Latency             = "latency"
	LatencyDisplacement = "latency_displacement"
)

// The further measures.
const (
	MeanAccuracy      = "mean_accuracy"
	Misplacement      = "misplacement"
	FillIns           = "fill_ins"
	Infills           = "infills"
	ExchangeShare     = "exchange_share"
	RepetitionLag     = "repetition_lag"
	FromPrevious      = "from_previous"
	Protrusion        = "protrusion"
	ProtrusionChance  = "protrusion_chance"
	AnticipationSlope = "anticipation_slope"
	PostponementSlope = "postponement_slope"
)

func curve(name, label, x, meaning string) lashley.Measure {
	return lashley.Measure{Name: name, Label: label, Meaning: meaning, Shape: lashley.Curve, X: x}
}

// Standard describes what [Tally.Standard] gives.
func Standard() []lashley.Measure {
	const position, displacement = "position", "displacement (below 0 is too early)"
	return []lashley.Measure{
		curve(Accuracy, "Accuracy", position, "Share of trials with the right item at a position."),
		lashley.ScalarMeasure(ListCorrect, "Lists correct", "Share of trials with every item in its place, and no further item."),
		curve(Transposition, "Share of list responses", displacement, "Share of the responses from the list that came so many positions late."),
		curve(Omissions, "Omissions", position, "Share of trials with no response at a position."),
		curve(Intrusions, "Intrusions", position, "Share of trials with an item from outside the list at a position."),
		curve(Repetitions, "Repetitions", position, "Share of trials with a list item that has by then been said more often than it was shown."),
		lashley.ScalarMeasure(FillInRatio, "Fill-in ratio", "Fill-ins over infills; absent without an infill."),
		curve(Latency, "Latency (ms)", position, "Mean latency of correct responses."),
		curve(LatencyDisplacement, "Latency (ms)", displacement, "Mean latency of responses from the list, the first of a trial aside."),
	}
}

// Further describes what [Tally.Further] gives.
func Further() []lashley.Measure {
	return []lashley.Measure{
		lashley.ScalarMeasure(MeanAccuracy, "Mean accuracy", "Accuracy over all positions."),
		curve(Misplacement, "Share of misplaced responses", "distance", "Share of the misplaced list responses that lie so far from their place."),
		lashley.ScalarMeasure(FillIns, "Fill-ins", "Share of trials whose first error is the next item, followed by the item that was skipped."),
		lashley.ScalarMeasure(Infills, "Infills", "Share of trials whose first error is the next item, followed by the one after it."),
		lashley.ScalarMeasure(ExchangeShare, "Exchanges", "Share of the wrong lists whose first error is an exchange of two neighbours."),
		lashley.ScalarMeasure(RepetitionLag, "Repetition lag", "Mean distance from a repetition to the item's last report."),
		lashley.ScalarMeasure(FromPrevious, "Intrusions from the last list", "Share of intrusions that were in the previous list."),
		lashley.ScalarMeasure(Protrusion, "Protrusions", "Share of the intrusions from the previous list that keep their position."),
		lashley.ScalarMeasure(ProtrusionChance, "Protrusions by chance", "The same, if where an intrusion is made had nothing to do with where it stood."),
		lashley.ScalarMeasure(AnticipationSlope, "Anticipation slope (ms)", "Slope of latency on displacements up to 0, less each output position's mean."),
		lashley.ScalarMeasure(PostponementSlope, "Postponement slope (ms)", "Slope of latency on displacements from 0, less each output position's mean."),
	}
}
