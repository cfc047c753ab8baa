package lashley

// A Space is what a task tells a model before they meet: what can be perceived
// and what can be done.
type Space struct {
	Senses  []Sense  `json:"senses"`
	Actions []string `json:"actions"`
	// Items and Cues are set by tasks for a [Sequencer]; see [SequenceSpace].
	Items []Item `json:"items,omitempty"`
	Cues  int    `json:"cues,omitempty"`
	// Longest is the most items in any sequence, if the task knows. It is for sizing a network, not for ending a recall.
	Longest int `json:"longest,omitempty"`
	// Codes is set by tasks for a [Responder]; see [ResponseSpace].
	Codes []Code `json:"codes,omitempty"`
	// Examples is the valid ways of doing a routine, for a model that is told
	// its task rather than taught it. A model that learns must not read them.
	Examples []Example `json:"-"`
}

// A Sense is one group of features, such as those of the object in view.
type Sense struct {
	Name     string   `json:"name"`
	Features []string `json:"features"`
	// Active is how many features are present at once, on average.
	Active float64 `json:"active"`
}

// InstructionSense names the sense, if there is one, that says at an episode's
// first step which task is wanted.
const InstructionSense = "instruction"

// An Example is one way of doing a routine, from start to end.
type Example struct {
	Name  string
	Steps []Step
}

// A Step is what is perceived, and the action that should follow.
type Step struct {
	Subtask string
	// Features lists, for each sense, the features that are present.
	Features [][]string
	Action   string
}
