// Package report turns a run, a file's scores or a fit into tables, figures and one page.
package report

import (
	"cmp"
	"embed"
	"encoding/base64"
	"encoding/json"
	"html/template"
	"io"
	"path/filepath"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/lashley/lashley/experiment/results"
	"github.com/lashley/lashley/internal/io/files"
	"github.com/lashley/lashley/internal/io/option"
)

const figuresFolder = "figures"

// longestWord is the most letters that a table keeps on one line.
const longestWord = 16

// endOfPart is where a long name such as lesion.hidden may wrap. A decimal point is no such place.
var endOfPart = regexp.MustCompile(`_|\pL\.`)

//go:embed pages
var pageFiles embed.FS

var pages = template.Must(template.New("").Funcs(template.FuncMap{
	"json": func(v any) (string, error) {
		text, err := json.Marshal(v)
		return string(text), err
	},
	// Only our own messages pass through reword, since a user's label may look like a flag.
	"reword": option.ForAnyReader,
	// A table fits the window if it can, so a cell may wrap unless it is a number or a short name.
	"mayWrap": func(cell string) bool {
		return strings.Contains(cell, " ") || utf8.RuneCountInString(cell) > longestWord
	},
	"breakable": func(cell string) template.HTML {
		return template.HTML(endOfPart.ReplaceAllString(template.HTMLEscapeString(cell), "$0<wbr>"))
	},
}).ParseFS(pageFiles, "pages/*.html"))

// A Report is a page and its figures, ready to be written.
type Report struct {
	page     string
	data     map[string]any
	pictures []picture
	// leading is how many of the pictures come before the page's tables.
	leading int
}

type picture struct {
	Name, Title, Caption string
	Key                  string // how to read the marks
	Image                template.URL
	sheet                *sheet
}

func (r *Report) add(name, title, caption string, s *sheet) {
	if len(s.panels) > 0 {
		r.pictures = append(r.pictures, picture{Name: filepath.Base(name), Title: cmp.Or(title, name), Caption: caption, Key: s.key(), sheet: s})
	}
}

// save writes a picture in a folder, and returns its path and content.
func (p *picture) save(dir, format string) (path string, content []byte, err error) {
	content, err = p.sheet.render(format)
	if err != nil {
		return "", nil, err
	}
	path = filepath.Join(dir, p.Name+"."+format)
	return path, content, files.WriteBytes(path, content)
}

// Write saves figures/*.svg and report.html in a folder.
func (r *Report) Write(dir string) error {
	for i := range r.pictures {
		_, svg, err := r.pictures[i].save(filepath.Join(dir, figuresFolder), "svg")
		if err != nil {
			return err
		}
		r.pictures[i].Image = template.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(svg))
	}
	r.data["Leading"], r.data["Pictures"] = r.pictures[:r.leading], r.pictures[r.leading:]
	return files.Write(filepath.Join(dir, results.ReportFile), func(w io.Writer) error {
		return pages.ExecuteTemplate(w, r.page, r.data)
	})
}

// WriteFigures saves each figure in a folder as svg, png or pdf, and returns their paths.
func (r *Report) WriteFigures(dir, format string) (paths []string, err error) {
	for _, p := range r.pictures {
		path, _, err := p.save(dir, format)
		if err != nil {
			return nil, err
		}
		paths = append(paths, path)
	}
	return paths, nil
}

// FigureNames lists the figures in the order of the page.
func (r *Report) FigureNames() []string {
	names := make([]string, len(r.pictures))
	for i, p := range r.pictures {
		names[i] = p.Name
	}
	return names
}

// A Caption has the words that go with a figure.
type Caption struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	Text  string `json:"text"`
}

// Captions has one for each figure, in the order of the page.
func (r *Report) Captions() (captions []Caption) {
	for _, p := range r.pictures {
		captions = append(captions, Caption{p.Name, p.Title, strings.TrimSpace(p.Caption + " " + p.Key)})
	}
	return captions
}

// WithLayout adds a sentence that says how the trials were read, to the report of scores or of a fit.
func (r *Report) WithLayout(sentence string) *Report {
	r.data["Layout"] = sentence
	return r
}

// Figure draws one of those as svg, png or pdf.
func (r *Report) Figure(i int, format string) ([]byte, error) {
	return r.pictures[i].sheet.render(format)
}
