// Package option words a message for a page. Messages are written once, with the flags of the command line.
// The workbench has controls in their place, and a report may be read by someone who has used either, or Python or R.
package option

import (
	"regexp"
	"strings"
)

// labels has each flag that a message may name, with the label of its control if the workbench has one.
var labels = map[string]string{
	"condition": "Conditions", "length": "List lengths", "set": "Fixed parameters", "free": "Free parameters",
	"by-condition": "Differ by condition", "by-participant": "Fit each participant alone", "formula": "Formulas",
	"pooled": "Add no random effects", "to": "Fit to", "rt": "Fit the latencies too", "folds": "Folds", "starts": "Starts",
	"bootstrap": "Bootstrap resamples", "simulations": "Simulated recalls", "simulate": "Simulated trials", "seed": "Seed",
	"earlier": "Earlier lists", "model": "Models", "layout": "Layout", "seeds": "Seeds", "save": "Keep the networks",

	"data": "", "picture": "", "include": "", "sweep": "", "sample": "", "sample-method": "", "load": "", "record": "", "record-every": "",
	"claim": "", "cosivina": "", "steps": "", "csv": "", "out": "", "jobs": "", "slurm": "", "tasks": "", "clusters": "", "time": "", "memory": "",
}

// Label returns that of a flag's control in the workbench, or "" if it has none.
func Label(flag string) string { return labels[flag] }

// AsControls names the workbench's controls in the place of flags.
func AsControls(message string) string {
	return reword(needless.ReplaceAllString(message, ""), func(name, label string) string {
		if label == "" {
			return "“" + name + "”" // as an experiment's file has it
		}
		return "“" + label + "”"
	})
}

// ForAnyReader gives each flag by the name that it has in every language, and by its label if that is another.
func ForAnyReader(text string) string {
	return reword(text, func(name, label string) string {
		if label == "" || strings.EqualFold(label, name) {
			return "the option “" + name + "”"
		}
		return "the option “" + name + "” (“" + label + "” in the workbench)"
	})
}

var (
	// needless is advice that the workbench has no use for: it chooses the folders, and shows the columns.
	needless = regexp.MustCompile(`[.;] [Cc]hoose another( folder)? with --out|: lashley inspect shows[^)]*| \(lashley inspect lists[^)]*\)`)
	// mention matches a whole command, a quotation, or else a flag with what stands before it, and any setting or placeholder that follows.
	mention = regexp.MustCompile("\\blashley (?:run|try|fields|reproduce|score|fit|power|export|serve) [^;`\n]*" +
		`|"(?:[^"\\\n]|\\.)*"` +
		`|(^|\. | )--([a-z][a-z-]*)( [\w.-]+=| FILE\b)?`)
)

// reword leaves a whole command as it can be typed, what a message quotes of a user's text, and anything that only looks like a flag.
func reword(text string, phrase func(name, label string) string) string {
	if !strings.Contains(text, "--") {
		return text
	}
	return mention.ReplaceAllStringFunc(text, func(found string) string {
		parts := mention.FindStringSubmatch(found)
		before, flag, after := parts[1], parts[2], strings.TrimSuffix(parts[3], " FILE")
		label, isFlag := labels[flag]
		if !isFlag {
			return found
		}
		words := phrase(strings.ReplaceAll(flag, "-", "_"), label)
		if flag == "set" && after != "" {
			words = "the setting"
		}
		if rest, hasArticle := strings.CutPrefix(words, "the "); hasArticle && before == ". " {
			words = "The " + rest
		}
		return before + words + after
	})
}
