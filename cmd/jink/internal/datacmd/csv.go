package datacmd

import (
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/jink-json/jink/cmd/jink/internal/outline"
	"github.com/jink-json/jink/rawjson"
)

// A table is the CSV that the records of all files make together.
type table struct {
	columns  []string
	position map[string]int // of each name in columns; nil until the columns are known
	chosen   bool           // by --columns, so that other members are left out
	csv      *csv.Writer    // nil until the header is printed
}

func (c *converter) toCSV(in *input, out *output) error {
	t := &c.table
	if t.position == nil && t.columns != nil {
		t.chosen = true
		t.setColumns(t.columns)
	}
	if err := t.print(out, nil); err != nil {
		return err
	}
	return eachElement(c.app, in, string(c.at), func(record []byte) ([]string, error) {
		record, err := rawjson.AppendCompact(nil, record, c.rawOptions()...)
		if err != nil {
			return nil, err
		}
		return t.row(outline.New(record))
	}, func(row []string) error { return t.print(out, row) })
}

func (t *table) setColumns(names []string) {
	t.columns, t.position = nil, map[string]int{}
	for _, name := range names {
		if _, twice := t.position[name]; !twice {
			t.position[name], t.columns = len(t.columns), append(t.columns, name)
		}
	}
}

// row returns the cells of a record. The first record may set the columns.
func (t *table) row(record *outline.Outline) ([]string, error) {
	if record.Text[0] != '{' {
		return nil, errors.New("a row of CSV needs a record that is an object")
	}
	if t.position == nil {
		var names []string
		for member := range record.Children(0) {
			names = append(names, record.Name(member))
		}
		if names == nil {
			return nil, errors.New("the first record has no members to make columns of; name them with --columns")
		}
		t.setColumns(names)
	}
	row := make([]string, len(t.columns))
	for member := range record.Children(0) {
		name := record.Name(member)
		if i, ok := t.position[name]; ok {
			row[i] = cell(record.Text[member.Value:member.End])
		} else if !t.chosen {
			return nil, fmt.Errorf("the member %.40q has no column, as the first record lacks it; name the columns with --columns", name)
		}
	}
	return row, nil
}

func cell(value []byte) string {
	switch value[0] {
	case 'n':
		return ""
	case '"':
		return asText(outline.Unquote(value))
	}
	return string(value)
}

// asText keeps a spreadsheet from running a string as a formula. Some trim a
// cell first, and some take the full-width signs too.
func asText(s string) string {
	first, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(s, func(c rune) bool { return unicode.IsSpace(c) || !unicode.IsGraphic(c) }))
	if strings.ContainsRune("=+-@＝＋－＠", first) || strings.IndexAny(s, "\t\r") == 0 {
		return "'" + s
	}
	return s
}

// print prints the header once the columns are known, and then row unless it is nil.
func (t *table) print(out *output, row []string) error {
	if t.csv == nil && t.position != nil {
		t.csv = csv.NewWriter(out)
		header := slices.Clone(t.columns)
		for i, name := range header {
			header[i] = asText(name)
		}
		if err := t.print(out, header); err != nil {
			return err
		}
	}
	switch {
	case row == nil:
		return nil
	case len(row) == 1 && row[0] == "":
		return out.writeLine([]byte(`""`)) // readers skip an empty line
	}
	return t.csv.WriteAll([][]string{row})
}
