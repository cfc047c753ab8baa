package web

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/lashley/lashley"
	"github.com/lashley/lashley/internal/io/option"
	"github.com/lashley/lashley/lab"
)

// This file serves the page for people's trials.

// layoutsEnding follows the name of an input, for the folder of the layouts with which it has been read.
const layoutsEnding = ".layouts"

// trials names an input, which may be a folder, and any layout among the inputs. The lab asks Admit about each file as it reads it.
func (s *Server) trials(data, layout string) (lab.Trials, error) {
	trials := lab.Trials{Files: []string{s.folder.input(data)}}
	if data == "" {
		return trials, refuse(http.StatusBadRequest, "expected the name of a file of trials")
	}
	if layout != "" {
		trials.Layout = s.folder.input(layout)
	}
	return trials, nil
}

// A layoutForm has the text of a layout for an input.
type layoutForm struct {
	Data string `json:"data"`
	Text string `json:"text"`
}

// inspect answers with any complaint about the layout inside the inspection, so that the form can still show the columns.
func (s *Server) inspect(r *http.Request) (any, error) {
	var f layoutForm
	if err := decode(r, &f); err != nil {
		return nil, err
	}
	trials, err := s.trials(f.Data, "")
	if err != nil {
		return nil, err
	}
	var notes []string
	listen := func(e lab.Event) {
		notes = append(notes, strings.TrimSuffix(strings.TrimPrefix(e.Text, "Note: "), "."))
	}
	result, err := s.lab.Do(r.Context(), lab.Request{Inspect: &lab.Inspect{Trials: trials, LayoutText: f.Text}}, listen)
	inspection, isShown := result.(*lab.InspectResult)
	if !isShown {
		return nil, err
	}
	inspection.Notes = append(inspection.Notes, notes...)
	inspection.Problem = option.AsControls(inspection.Problem)
	for i, note := range inspection.Notes {
		inspection.Notes[i] = option.AsControls(note)
	}
	return inspection, nil
}

// saveLayout keeps a layout beside its input, and returns its name.
func (s *Server) saveLayout(r *http.Request) (any, error) {
	var f layoutForm
	if err := decode(r, &f); err != nil {
		return nil, err
	}
	trials, err := s.trials(f.Data, "")
	if err != nil {
		return nil, err
	}
	if err := s.lab.Admit(trials.Files[0]); err != nil { // since nothing is read here
		return nil, err
	}
	stem, _ := plainName(f.Data)
	return s.folder.store(path.Base(f.Data)+layoutsEnding, fmt.Sprintf("%.32s-layout.yaml", stem), []byte(f.Text))
}

// latestLayout gives the text of the layout with which an input was last read, or nothing.
func (s *Server) latestLayout(r *http.Request) (any, error) {
	var text []byte
	err := s.folder.read(func(root fs.FS) error {
		dir := path.Join(inputsFolder, path.Base(r.URL.Query().Get("data"))+layoutsEnding)
		entries, _ := fs.ReadDir(root, dir) // most inputs have none
		var latest time.Time
		for _, entry := range entries {
			info, err := entry.Info()
			if err == nil && info.Mode().IsRegular() && !info.ModTime().Before(latest) && info.Size() <= maxRequest {
				latest = info.ModTime()
				text, err = fs.ReadFile(root, path.Join(dir, entry.Name()))
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
	return string(text), err
}

// unfitForName is what some disk cannot hold. The rest of a name is kept, since it may name a participant.
var unfitForName = regexp.MustCompile(`[\\/:*?"<>|\pC]|^[.~]`)

// uploadSeveral keeps the files of a form in a new folder, and returns its name.
func (f *folder) uploadSeveral(r *http.Request) (any, error) {
	r.Body = http.MaxBytesReader(nil, r.Body, MaxUpload)
	files, err := readParts(r)
	switch {
	case errors.As(err, new(*http.MaxBytesError)):
		return nil, refuse(http.StatusRequestEntityTooLarge, "together the files are larger than the limit of %d MiB; give them to the command line instead", MaxUpload>>20)
	case err != nil || files == nil || len(files) > lab.MaxTrialFiles:
		return nil, refuse(http.StatusBadRequest, "expected a whole form of 1 to %d files", lab.MaxTrialFiles)
	}
	return f.storeSeveral(files)
}

// readParts stops at one file more than the limit.
func readParts(r *http.Request) (files []lashley.File, err error) {
	parts, err := r.MultipartReader()
	if err != nil {
		return nil, err
	}
	for len(files) <= lab.MaxTrialFiles {
		part, err := parts.NextPart()
		if err == io.EOF { //nolint:errorlint // a form that was cut short wraps it
			break
		}
		if err != nil {
			return nil, err
		}
		content, err := io.ReadAll(part)
		if err != nil {
			return nil, err
		}
		files = append(files, lashley.File{Name: unfitForName.ReplaceAllString(part.FileName(), "_"), Content: content})
	}
	return files, nil
}

// storeSeveral makes a folder whole or not at all.
func (f *folder) storeSeveral(files []lashley.File) (name string, err error) {
	f.storing.Lock()
	defer f.storing.Unlock()
	size, isTaken := 0, map[string]bool{}
	for _, file := range files {
		if file.Name == "" || isTaken[strings.ToLower(file.Name)] {
			return "", refuse(http.StatusBadRequest, "each file needs a name of its own, and %.80q is not", file.Name)
		}
		size, isTaken[strings.ToLower(file.Name)] = size+len(file.Content), true
	}
	root, err := f.openInputs(size)
	if err != nil {
		return "", err
	}
	defer root.Close()
	partial := path.Join(inputsFolder, "."+rand.Text()+".partial")
	err = root.Mkdir(partial, 0o700)
	for _, file := range files {
		err = cmp.Or(err, root.WriteFile(path.Join(partial, file.Name), file.Content, 0o600))
	}
	name = freeName(root, files)
	if err == nil {
		err = root.Rename(partial, path.Join(inputsFolder, name))
	}
	if err != nil {
		_ = root.RemoveAll(partial) // it may never have been made
		return "", f.located(err)
	}
	f.uploaded += int64(size)
	return name, nil
}

// freeName names a folder after the first of its files.
func freeName(root *os.Root, files []lashley.File) string {
	stem, _ := plainName(files[0].Name)
	first := fmt.Sprintf("%s-and-%d-more", stem, len(files)-1)
	name := first
	for copies := 2; ; copies++ {
		if _, err := root.Lstat(filepath.Join(inputsFolder, name)); err != nil {
			return name
		}
		name = fmt.Sprint(first, "-", copies)
	}
}
