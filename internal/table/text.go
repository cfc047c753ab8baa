package table

import (
	"encoding/csv"
	"errors"
	"io"
	"strings"

	"github.com/lashley/lashley"
	"github.com/lashley/lashley/internal/files"
)

// separators is in the order tried: a line that has tabs and commas is more likely split by the tabs.
const separators = "\t;,|"

func (t *Table) openText(content []byte, q Query) error {
	text, err := files.Text(lashley.File{Name: t.file, Content: content})
	if err != nil {
		return err
	}
	if strings.TrimSpace(text) == "" {
		return t.Errorf(0, "", "the file is empty")
	}
	if len(q.Headers) == 0 {
		return t.findFirstRow(text, q)
	}
	// Spaces come last, and give no hint, since a title may hold the columns' names as words.
	s := &search{headers: q.Headers}
	if t.findHeader(text, s, separators) || t.findHeader(text, &search{headers: q.Headers}, " ") {
		return nil
	}
	return s.failure(t)
}

func (t *Table) findHeader(text string, s *search, separators string) bool {
	t.Titles = 0
	for number := 1; number <= headerLines && text != ""; number++ {
		line, rest, _ := strings.Cut(text, "\n")
		for _, separator := range separators {
			if cells := split(line, separator); s.isHeader(number, cells) {
				t.setHeader(number, cells)
				t.readText(rest, separator, number)
				return true
			}
		}
		if text = rest; !isBlank(line) {
			t.Titles++
		}
	}
	return false
}

func (t *Table) findFirstRow(text string, q Query) error {
	for number := 1; text != ""; number++ {
		line, rest, _ := strings.Cut(text, "\n")
		if number <= q.Skip || isBlank(line) {
			text = rest
			continue
		}
		for _, separator := range separators + " " {
			if cells := split(line, separator); len(cells) >= q.Width && (len(cells) > 1 || separator == '|' && q.Width == 1) {
				t.numberColumns(len(cells))
				t.readText(text, separator, number-1)
				return nil
			}
		}
		return t.Errorf(number, "", "expected a row of at least %d cells", q.Width)
	}
	return t.Errorf(0, "", "the file has no rows")
}

func isBlank(line string) bool { return strings.Trim(line, separators+` "`) == "" }

// split gives nothing for a line that cannot be read.
func split(line string, separator rune) []string {
	cells, err := newReader(line, separator).Read()
	if err != nil {
		return nil
	}
	return withoutPadding(cells, separator)
}

// withoutPadding drops the empty cell that spaces at the end of a line leave.
func withoutPadding(cells []string, separator rune) []string {
	if separator == ' ' {
		return cells[:filled(cells)]
	}
	return cells
}

func newReader(text string, separator rune) *csv.Reader {
	if separator == ' ' {
		text = strings.ReplaceAll(text, "\t", " ")
	}
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.ReuseRecord = separator, -1, true
	reader.TrimLeadingSpace = separator != '\t' // it would swallow empty cells
	return reader
}

// readText reads the rows from text, which follows some lines of the file.
func (t *Table) readText(text string, separator rune, linesAbove int) {
	reader := newReader(text, separator)
	t.read = func() (Row, error) {
		cells, err := reader.Read()
		if bad, ok := errors.AsType[*csv.ParseError](err); ok {
			return Row{}, t.Errorf(linesAbove+bad.StartLine, "", "%v", bad.Err)
		} else if err != nil {
			return Row{}, io.EOF // a string has no other fault
		}
		line, _ := reader.FieldPos(0)
		return Row{linesAbove + line, withoutPadding(cells, separator)}, nil
	}
}
