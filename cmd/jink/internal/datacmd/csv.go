package datacmd

import (
	"encoding/csv"
	"errors"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/jink-json/jink/cmd/jink/internal/cli"
	"github.com/jink-json/jink/rawjson"
)

// A table is the CSV that the records of all files make together.
type table interface {
	// add takes a record that is an object. An error from it spoils the whole table.
	add(record rawjson.Span) error
	// finish prints what is left to print.
	finish() error
}

// toCSV prints the records of all files as one table.
func (c *converter) toCSV(paths []string) error {
	w := &rowWriter{out: c.stdout, csv: csv.NewWriter(c.stdout), guard: !c.noGuard}
	var t table = &fullTable{w: w, position: map[string]int{}}
	if c.columns != nil {
		chosen, err := newChosenTable(w, c.columns)
		if err != nil {
			return err
		}
		t = chosen
	}
	readObject := func(text []byte) (rawjson.Span, error) {
		record, err := rawjson.Index(text, c.rawOptions()...)
		if err == nil && record.Text()[0] != '{' {
			err = errors.New("a row of CSV needs a record that is an object")
		}
		return record, err
	}
	usage := c.eachFile(paths, func(in *input, _ *output) error {
		return eachElement(c.app, in, string(c.at), readObject, t.add)
	})
	if err := t.finish(); err != nil && c.flush() {
		status := cli.BadInput
		if _, ok := err.(trouble); ok {
			status = cli.Trouble
		}
		c.fail(status, "jink", err.Error(), "")
	}
	return usage
}

// A rowWriter makes cells, and prints rows of them.
type rowWriter struct {
	out   *output
	csv   *csv.Writer
	guard bool // against formulas
}

func (w *rowWriter) cell(value rawjson.Span) string {
	text := value.Text() // which is valid
	switch text[0] {
	case 'n':
		return ""
	case '"':
		text, _ = rawjson.AppendUnquote(make([]byte, 0, 64), text)
		return w.asText(string(text))
	case '[', '{':
		text, _ = rawjson.AppendCompact(nil, text)
	}
	return string(text)
}

var signedNumber = regexp.MustCompile(`^[-+]([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?$`)

// asText keeps a spreadsheet from running a string as a formula. Some trim a
// cell first, and some take the full-width signs too.
func (w *rowWriter) asText(s string) string {
	first, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(s, func(c rune) bool { return unicode.IsSpace(c) || !unicode.IsGraphic(c) }))
	isFormula := strings.ContainsRune("=+-@＝＋－＠", first) || strings.HasPrefix(s, "\t") || strings.HasPrefix(s, "\r")
	if w.guard && isFormula && !signedNumber.MatchString(s) {
		return "'" + s
	}
	return s
}

func (w *rowWriter) printHeader(names []string) error {
	row := make([]string, len(names))
	for i, name := range names {
		row[i] = w.asText(name)
	}
	return w.print(row)
}

func (w *rowWriter) print(row []string) error {
	if len(row) > 0 && !slices.ContainsFunc(row, func(cell string) bool { return cell != "" }) {
		return w.out.writeLine([]byte(`""` + strings.Repeat(",", len(row)-1))) // without the quotes, readers take it for padding
	}
	return w.csv.WriteAll([][]string{row})
}
