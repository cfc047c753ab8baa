package web

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"mime"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/lashley/lashley"
	"github.com/lashley/lashley/experiment"
	"github.com/lashley/lashley/experiment/results"
)

// inputsFolder holds what is uploaded, and the experiment files that are made in the page.
const inputsFolder = "inputs"

// unsavedFile names an experiment that is only in the page.
const unsavedFile = "experiment.yaml"

// mostListed bounds a list of files.
const mostListed = 1000

// A folder is the one place that the workbench reads and writes. It is always entered as an
// [os.Root], which refuses any path or link that leads out. It is made only once there is something to keep.
type folder struct {
	dir string

	storing  sync.Mutex
	uploaded int64
}

// read does nothing if there is no folder yet.
func (f *folder) read(use func(fs.FS) error) error {
	root, err := os.OpenRoot(f.dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer root.Close()
	return use(root.FS())
}

// input is where a command finds a file that is named as in an experiment file among the inputs.
func (f *folder) input(name string) string { return filepath.Join(f.dir, inputsFolder, name) }

// holds reports whether a path leads to something within the folder.
func (f *folder) holds(file string) (found bool) {
	if within, err := filepath.Rel(f.dir, file); err == nil && file == filepath.Clean(file) {
		_ = f.read(func(root fs.FS) error {
			_, err := fs.Stat(root, filepath.ToSlash(within))
			found = err == nil
			return nil
		})
	}
	return found
}

// admit refuses a file unless the folder holds it. The field, if any, is the one that named it.
func (f *folder) admit(field, file string) error {
	if f.holds(file) {
		return nil
	}
	return &lashley.InputError{Field: field, Problem: fmt.Sprintf("%.200q is not in %s, the only folder that the workbench reads; "+
		"upload the file and give its name, or do this work on the command line", file, f.dir)}
}

// admitInputs refuses an experiment that would read a file outside the folder.
func (f *folder) admitInputs(spec *experiment.Spec) (err error) {
	for _, path := range spec.ModelPaths() {
		err = cmp.Or(err, f.admit("models", *path))
	}
	var data []string
	for _, path := range spec.DataPaths() {
		data = append(data, *path)
	}
	for field, paths := range map[string][]string{"data": data, "load": {spec.Load}, "include": spec.Include} {
		for _, file := range paths {
			if file != "" {
				err = cmp.Or(err, f.admit(field, file))
			}
		}
	}
	return err
}

var oddInName = regexp.MustCompile(`[^\pL\pM\pN._-]+`)

// openInputs makes the folder of inputs, for more bytes to be kept there. The caller holds f.storing.
func (f *folder) openInputs(more int) (*os.Root, error) {
	if f.uploaded+int64(more) > MaxUploads {
		return nil, refuse(http.StatusRequestEntityTooLarge, "the workbench has taken its limit of %d GiB; start it again to take more", MaxUploads>>30)
	}
	if err := os.MkdirAll(f.dir, 0o700); err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(f.dir)
	if err != nil {
		return nil, err
	}
	if err := root.MkdirAll(inputsFolder, 0o700); err != nil {
		root.Close()
		return nil, f.located(err)
	}
	_ = root.Chmod(inputsFolder, 0o700) // it may be older; some disks have no such permissions
	return root, nil
}

// plainName splits a name that a browser gave into a stem and an extension that any disk can hold.
func plainName(given string) (stem, extension string) {
	plain := strings.TrimLeft(oddInName.ReplaceAllString(path.Base(given), "_"), ".-")
	return fmt.Sprintf("%.40s", cmp.Or(strings.TrimSuffix(plain, path.Ext(plain)), "file")), fmt.Sprintf("%.10s", path.Ext(plain))
}

// store keeps an input, in a folder among the inputs if one is named, under a name like the one given. It never writes over another file.
func (f *folder) store(within, given string, content []byte) (name string, err error) {
	f.storing.Lock()
	defer f.storing.Unlock()
	root, err := f.openInputs(len(content))
	if err != nil {
		return "", err
	}
	defer root.Close()
	if err := root.MkdirAll(path.Join(inputsFolder, within), 0o700); err != nil {
		return "", f.located(err)
	}
	stem, extension := plainName(given)
	for copies := 1; ; copies++ {
		name = stem + extension
		if copies > 1 {
			name = fmt.Sprint(stem, "-", copies, extension)
		}
		name = path.Join(within, name)
		target := path.Join(inputsFolder, name)
		_, err := root.Lstat(target)
		if errors.Is(err, fs.ErrNotExist) {
			return name, f.create(root, target, content)
		}
		if err != nil {
			return "", f.located(err)
		}
		if there, err := root.ReadFile(target); err == nil && bytes.Equal(there, content) {
			_ = root.Chtimes(target, time.Now(), time.Now()) // which only marks it as the latest
			return name, nil
		}
	}
}

// create writes a file whole or not at all, for its owner's eyes alone.
func (f *folder) create(root *os.Root, target string, content []byte) error {
	partial := path.Join(inputsFolder, "."+rand.Text()+".partial") // another workbench may share the folder
	err := root.WriteFile(partial, content, 0o600)
	if err == nil {
		err = root.Rename(partial, target)
	}
	if err != nil {
		_ = root.Remove(partial) // it may never have been made
		return f.located(err)
	}
	f.uploaded += int64(len(content))
	return nil
}

// located names the folder of inputs in a failure to write there, since a root gives only paths within itself.
func (f *folder) located(err error) error {
	return &fs.PathError{Op: "write", Path: f.input(""), Err: cmp.Or(errors.Unwrap(err), err)}
}

func (f *folder) upload(r *http.Request) (any, error) {
	tooLarge := refuse(http.StatusRequestEntityTooLarge, "the file is larger than the limit of %d MiB; give it to the command line instead", MaxUpload>>20)
	if r.ContentLength > MaxUpload {
		return nil, tooLarge
	}
	content, err := io.ReadAll(http.MaxBytesReader(nil, r.Body, MaxUpload))
	if errors.As(err, new(*http.MaxBytesError)) {
		return nil, tooLarge
	} else if err != nil {
		return nil, err
	}
	return f.store("", r.URL.Query().Get("name"), content)
}

// listInputs names the uploads, and the networks that runs have saved, as an experiment file would.
func (f *folder) listInputs(*http.Request) (any, error) {
	names := []string{}
	err := f.read(func(root fs.FS) error {
		uploads, _ := fs.Glob(root, inputsFolder+"/[^.]*") // the patterns are sound
		uploads = slices.DeleteFunc(uploads, func(name string) bool { return strings.HasSuffix(name, layoutsEnding) })
		networks, _ := fs.Glob(root, "*/"+experiment.NetworksFolder+"/*.json")
		for _, name := range slices.Concat(uploads, networks) {
			names = append(names, strings.TrimPrefix("../"+name, "../"+inputsFolder+"/"))
		}
		return nil
	})
	return names[:min(len(names), mostListed)], err
}

// inertPolicy tells the browser to run nothing in a file, since anyone may have written it.
const inertPolicy = "sandbox; default-src 'none'; img-src data:; style-src 'unsafe-inline'; frame-ancestors 'self'"

// serve sends a file.
func (f *folder) serve(w http.ResponseWriter, r *http.Request) {
	name, sent := r.PathValue("path"), false
	_ = f.read(func(root fs.FS) error {
		if info, err := fs.Stat(root, name); err == nil && info.Mode().IsRegular() {
			w.Header().Set("Content-Security-Policy", inertPolicy)
			if path.Base(name) != results.ReportFile || r.URL.Query().Has("download") {
				w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": path.Base(name)}))
			}
			http.ServeFileFS(w, r, root, name)
			sent = true
		}
		return nil
	})
	if !sent {
		http.NotFound(w, r)
	}
}
