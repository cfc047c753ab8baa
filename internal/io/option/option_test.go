package option

import (
	"go/scanner"
	"go/token"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestAFlagIsWordedForItsReader(t *testing.T) {
	for _, c := range []struct{ message, inWorkbench, inReport string }{
		{"more, with --starts, may", "more, with “Starts”, may", "more, with the option “starts”, may"},
		{"--by-condition does", "“Differ by condition” does", "the option “by_condition” (“Differ by condition” in the workbench) does"},
		{"added. --jobs does", "added. “jobs” does", "added. The option “jobs” does"},
		{"give it with --data FILE", "give it with “data”", "give it with the option “data”"},
		{`only "a \" --set b", so --rt fails`, `only "a \" --set b", so “Fit the latencies too” fails`,
			`only "a \" --set b", so the option “rt” (“Fit the latencies too” in the workbench) fails`},
		{"ran out; --set budget=0 lifts it", "ran out; the setting budget=0 lifts it", "ran out; the setting budget=0 lifts it"},
	} {
		if got := AsControls(c.message); got != c.inWorkbench {
			t.Errorf("in the workbench: %s", got)
		}
		if got := ForAnyReader(c.message); got != c.inReport {
			t.Errorf("in a report: %s", got)
		}
	}
	for _, text := range []string{"made with lashley run a.yaml --seeds 4", "recalled A --x B", `found "--seed"`, "the condition (--set) keeps its own"} {
		if AsControls(text) != text || ForAnyReader(text) != text {
			t.Errorf("%s was changed", text)
		}
	}
}

// literalsOf lists the strings in some Go code.
func literalsOf(code []byte) (texts []string) {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(code)), code, nil, 0)
	for _, kind, literal := s.Scan(); kind != token.EOF; _, kind, literal = s.Scan() {
		if kind == token.STRING {
			text, _ := strconv.Unquote(literal)
			texts = append(texts, text)
		}
	}
	return texts
}

func TestNoTextThatCanReachAPageKeepsAFlag(t *testing.T) {
	// These speak only to a terminal, to Slurm or to the manual.
	elsewhere := []string{"cli", "cmd", "bench", "clients", "examples", "internal/cluster", "internal/io/option", "claim/ablate.go", "internal/app/web/ui", "internal/app/web/static"}
	flag, command := regexp.MustCompile(`(^|[ (>])--[a-z]`), regexp.MustCompile(`lashley (run|serve|reproduce) .*`)
	module, reworded := os.DirFS("../../.."), 0
	err := fs.WalkDir(module, ".", func(file string, entry fs.DirEntry, err error) error {
		isElsewhere := slices.Contains(elsewhere, file)
		if isElsewhere && entry.IsDir() {
			return fs.SkipDir
		}
		if err != nil || isElsewhere || strings.HasSuffix(file, "_test.go") || !slices.Contains([]string{".go", ".html", ".yaml"}, path.Ext(file)) {
			return err
		}
		content, err := fs.ReadFile(module, file)
		texts := strings.Split(string(content), "\n")
		if path.Ext(file) == ".go" {
			texts = literalsOf(content)
		}
		for _, text := range texts {
			text = command.ReplaceAllString(text, "")
			if !flag.MatchString(text) {
				continue
			}
			reworded++
			isShownAsWritten := path.Ext(file) != ".go" || strings.Contains(text, `help:"`)
			if isShownAsWritten || flag.MatchString(AsControls(text)) || flag.MatchString(ForAnyReader(text)) {
				t.Errorf("%s: %s", file, text)
			}
		}
		return err
	})
	if err != nil || reworded < 30 {
		t.Errorf("%d texts had flags: %v", reworded, err)
	}
}
