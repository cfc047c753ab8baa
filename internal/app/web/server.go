// Package web is the workbench: a server on the user's own machine, and the page that it embeds.
// The page's source is in ui, and what is built from it in static.
package web

import (
	"cmp"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"sync"

	"github.com/lashley/lashley"
	"github.com/lashley/lashley/experiment/jobs"
	"github.com/lashley/lashley/internal/app/live"
	"github.com/lashley/lashley/internal/io/files"
	"github.com/lashley/lashley/internal/io/option"
	"github.com/lashley/lashley/lab"
	"github.com/lashley/lashley/param"
)

//go:embed static
var static embed.FS

// The limits of the workbench.
const (
	MaxViews   = 32
	MaxRunning = 2
	// MaxUpload bounds one file, or the files that are sent together, and MaxUploads all that one server takes.
	MaxUpload  = 256 << 20
	MaxUploads = 4 << 30
	maxRequest = 2 * param.MaxBytes
)

// A Server is the workbench's [http.Handler]. Its work ends with the context that it was made with.
type Server struct {
	access  Access
	lab     lab.Lab
	content content
	folder  *folder
	jobs    *jobList
	routes  http.ServeMux
	views   chan struct{}
	// readings has a *reading for the name of each results folder.
	readings sync.Map
}

// New returns a workbench that does its jobs in a lab, and reads and writes only that lab's parent folder.
func New(ctx context.Context, l lab.Lab, access Access) (*Server, error) {
	own := &folder{dir: l.Parent}
	l.Admit = func(file string) error { return own.admit("", file) }
	s := &Server{access: access, lab: l, folder: own, jobs: &jobList{ctx: ctx, lab: l}, views: make(chan struct{}, MaxViews)}
	if err := s.readContent(); err != nil {
		return nil, err
	}
	assets, _ := fs.Sub(static, "static") // it is embedded
	s.routes.Handle("GET /", http.FileServerFS(assets))
	s.routes.HandleFunc("GET /results/{path...}", s.folder.serve)
	s.routes.HandleFunc("GET /api/live", s.watch)
	s.routes.HandleFunc("GET /api/results/{name}/figure", s.figure)
	for pattern, answer := range map[string]func(*http.Request) (any, error){
		"GET /api/catalog":                s.describeCatalog,
		"GET /api/portraits/{model}":      s.portraits(ctx),
		"GET /api/lessons/{id}":           s.scoreLesson,
		"GET /api/setups":                 s.resolveLink,
		"GET /api/choices":                s.listChoices,
		"GET /api/models":                 s.listModels,
		"POST /api/models":                s.saveModel,
		"POST /api/setups":                s.saveSetup,
		"GET /api/inputs":                 s.folder.listInputs,
		"POST /api/inputs":                s.folder.upload,
		"POST /api/inputs/several":        s.folder.uploadSeveral,
		"POST /api/inspections":           s.inspect,
		"GET /api/layouts":                s.latestLayout,
		"POST /api/layouts":               s.saveLayout,
		"GET /api/experiments":            s.listExperiments,
		"GET /api/schemas/{kind}":         s.schema,
		"POST /api/checks/{kind}":         s.check,
		"POST /api/jobs":                  s.startJob,
		"GET /api/results":                s.listResults,
		"GET /api/results/{name}":         s.describeFolder,
		"GET /api/results/{name}/files":   s.folder.listFiles,
		"GET /api/results/{name}/digest":  s.digest,
		"GET /api/results/{name}/table":   s.table,
		"GET /api/results/{name}/form":    s.editForm,
		"POST /api/results/{name}/resume": s.resume,
		"POST /api/results/{name}/cancel": s.cancel,
		"POST /api/results/{name}/export": s.export,
	} {
		s.routes.HandleFunc(pattern, answering(answer))
	}
	return s, nil
}

// Wait returns once the jobs have stopped.
func (s *Server) Wait() { s.jobs.running.Wait() }

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	r = s.access.withoutPrefix(r)
	if !s.access.admit(w, r) {
		return
	}
	w.Header().Set("Content-Security-Policy", "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Cache-Control", "private, no-cache")
	w.Header().Set("Referrer-Policy", "same-origin")
	s.routes.ServeHTTP(w, r)
}

// A refusal is an error with a status of its own.
type refusal struct {
	status int
	reason string
}

func (r refusal) Error() string { return r.reason }

func refuse(status int, format string, args ...any) error {
	return refusal{status, fmt.Sprintf(format, args...)}
}

// answering sends a function's result as JSON, and its error as plain text.
func answering(answer func(*http.Request) (any, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var body []byte
		err := jobs.Guard(func() error {
			result, err := answer(r)
			if err == nil {
				body, err = json.Marshal(result)
			}
			return err
		})
		if err == nil {
			w.Header().Set("Content-Type", "application/json")
			_, _ = w.Write(body) // a browser that has gone needs no answer
			return
		}
		complain(w, err)
	}
}

func complain(w http.ResponseWriter, err error) {
	refused, _ := errors.AsType[refusal](err)
	if errors.As(err, new(*lashley.InputError)) {
		refused.status = http.StatusBadRequest
	}
	http.Error(w, option.AsControls(files.Explain(err).Error()), cmp.Or(refused.status, http.StatusInternalServerError))
}

func decode(r *http.Request, into any) error {
	if err := json.NewDecoder(http.MaxBytesReader(nil, r.Body, maxRequest)).Decode(into); err != nil {
		return refuse(http.StatusBadRequest, "expected JSON of at most %d MiB: %v", maxRequest>>20, err)
	}
	return nil
}

// portraits works out each model's picture once, when it is first asked for.
func (s *Server) portraits(ctx context.Context) func(*http.Request) (any, error) {
	pictures := map[string]func() (*live.Portrait, error){}
	for name, d := range s.content.Demonstrations {
		pictures[name] = sync.OnceValues(func() (*live.Portrait, error) {
			simulation, err := s.simulate(ctx, d.Setup)
			if err != nil {
				return nil, err
			}
			defer simulation.Close()
			return simulation.Portrait(d.Traced, d.Cycles)
		})
	}
	return func(r *http.Request) (any, error) {
		if picture, ok := pictures[r.PathValue("model")]; ok {
			return picture()
		}
		return nil, refuse(http.StatusNotFound, "there is no such model")
	}
}
