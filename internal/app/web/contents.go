package web

import (
	"mime"
	"net/http"
	"os"
	"path/filepath"

	"github.com/lashley/lashley/internal/io/option"
	"github.com/lashley/lashley/lab"
)

// This file serves the tables and figures of a finished folder.

// largestTable is the size of the largest file that is shown as a table. A larger one can be downloaded.
const largestTable = 1 << 20

// ask makes a request about the folder that a path names.
func (s *Server) ask(r *http.Request, about func(dir string) lab.Request) (lab.Result, error) {
	dir, err := s.folder.results(r.PathValue("name"))
	if err != nil {
		return nil, err
	}
	return s.lab.Do(r.Context(), about(dir), nil)
}

// A digest also names the folder's other tables that can be shown.
type digest struct {
	lab.Digest
	More []string `json:"more"`
}

func (s *Server) digest(r *http.Request) (any, error) {
	result, err := s.ask(r, func(dir string) lab.Request { return lab.Request{Open: &lab.Open{Dir: dir}} })
	if err != nil {
		return nil, err
	}
	main, err := lab.DigestOf(result, option.AsControls)
	if main == nil {
		return digest{}, err
	}
	d := digest{Digest: *main}
	contents, err := lab.ContentsOf(result)
	if err != nil {
		return nil, err
	}
	for _, name := range contents.Tables[:min(len(contents.Tables), mostListed)] {
		if isSmallTable(contents.Dir, name) {
			d.More = append(d.More, name)
		}
	}
	return d, nil
}

func isSmallTable(dir, name string) bool {
	info, err := os.Stat(filepath.Join(dir, name+".csv"))
	return err == nil && info.Size() <= largestTable
}

func (s *Server) table(r *http.Request) (any, error) {
	name := r.URL.Query().Get("name")
	if !filepath.IsLocal(name) || !isSmallTable(filepath.Join(s.folder.dir, filepath.Base(r.PathValue("name"))), name) {
		return nil, refuse(http.StatusNotFound, "there is no such table of up to %d MiB", largestTable>>20)
	}
	return s.ask(r, func(dir string) lab.Request { return lab.Request{Table: &lab.Table{Dir: dir, Name: name}} })
}

func (s *Server) figure(w http.ResponseWriter, r *http.Request) {
	name, format := r.URL.Query().Get("name"), r.URL.Query().Get("format")
	picture, err := s.ask(r, func(dir string) lab.Request {
		return lab.Request{Figure: &lab.Figure{Dir: dir, Name: name, Format: format}}
	})
	if err != nil {
		complain(w, err)
		return
	}
	w.Header().Set("Content-Type", mime.TypeByExtension("."+format))
	w.Header().Set("Content-Security-Policy", inertPolicy)
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name + "." + format}))
	_, _ = w.Write(picture.(lab.Picture)) // a browser that has gone needs no answer
}

func (s *Server) export(r *http.Request) (any, error) {
	_, err := s.ask(r, func(dir string) lab.Request {
		return lab.Request{Export: &lab.Export{Dir: dir, Format: r.URL.Query().Get("format")}}
	})
	return true, err
}
