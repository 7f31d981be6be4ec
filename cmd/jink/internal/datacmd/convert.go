package datacmd

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/jink-json/jink/cmd/jink/internal/yamljson"
	"github.com/jink-json/jink/rawjson"
	"github.com/jink-json/jink/stream"
)

// A converter holds the flags of convert.
type converter struct {
	*app
	to        format
	at        pointerFlag
	documents bool
	columns   []string
	noGuard   bool
	layout    layout
	wroteYAML bool
}

func (a *app) convertCommand() *cobra.Command {
	c := &converter{app: a, to: formatJSON}
	cmd := a.withAnyInput(&cobra.Command{
		Use:   "convert [FILE...]",
		Short: "Convert between JSON, NDJSON, YAML and CSV",
		Long: `Convert between JSON, NDJSON, YAML and CSV, keeping the order of members
and the digits of numbers.

The records of NDJSON are the elements of an array, and so are the documents of
a YAML file that has several. Any other value makes one record. Only YAML and
JSON with comments are read whole; everything else streams.

CSV has a row for each record, which must be an object, and a column for each
name that any record has. Nested values become compact JSON, and null an empty
cell. A string that a spreadsheet would run as a formula gets an apostrophe
before it. When CSV is read, every cell is a string.`,
		Example: `  jink convert compose.yaml
  jink convert --to yaml --documents resources.ndjson
  jink convert --to ndjson --at /data/items export.json
  jink convert --to csv --columns id,/user/email users.ndjson
  jink convert --to ndjson --separator ';' export.csv`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			switch {
			case c.documents && c.to != formatYAML:
				return errors.New("--documents needs --to yaml")
			case cmd.Flags().Changed("columns") && (c.to != formatCSV || len(c.columns) == 0):
				return errors.New("--columns needs --to csv and at least one name")
			case c.noGuard && c.to != formatCSV:
				return errors.New("--no-formula-guard needs --to csv")
			case c.at != "" && c.to != formatNDJSON && c.to != formatCSV && !c.documents:
				return errors.New("--at needs --to ndjson, --to csv or --documents")
			case c.to == formatJSON || c.to == formatNDJSON:
				a.colorJSON()
			}
			a.dropsComments = true
			if c.to == formatCSV {
				return c.toCSV(paths)
			}
			return a.eachFile(paths, c.convert)
		},
	})
	addFormatFlag(cmd, &c.to, "to", "", formatCSV, formatJSON, formatNDJSON, formatYAML)
	cmd.Flags().BoolVar(&c.documents, "documents", false, "write each record as a YAML document of its own")
	cmd.Flags().StringSliceVar(&c.columns, "columns", nil, "`names` or JSON Pointers of the CSV columns, with commas between (default: every member)")
	cmd.Flags().BoolVar(&c.noGuard, "no-formula-guard", false, "write strings to CSV unchanged, for a program or a database")
	c.at.addTo(cmd)
	c.layout.addFlags(cmd)
	return cmd
}

func (c *converter) convert(in *input, out *output) error {
	switch {
	case c.to == formatNDJSON:
		return c.toLines(in, out)
	case c.to == formatYAML:
		return c.toYAML(in, out)
	case in.format.hasRecords():
		return c.toArray(in, out)
	}
	return c.printDocument(in, out, &c.layout)
}

func (c *converter) toLines(in *input, out *output) error {
	if isArray, err := in.holdsArray(string(c.at)); err != nil {
		return err
	} else if !isArray && in.format == formatJSON {
		return c.printDocument(in, out, &layout{compact: true}) // without holding it
	}
	var line []byte
	return eachElement(c.app, in, string(c.at), func(text []byte) (_ []byte, err error) {
		line, err = rawjson.AppendCompact(line[:0], text)
		return line, err
	}, out.writeLine)
}

func (c *converter) toYAML(in *input, out *output) error {
	strict := func(text []byte) ([]byte, error) { return text, rawjson.Validate(text, rawjson.Strict()) }
	switch {
	case c.documents:
		return eachElement(c.app, in, string(c.at), strict, func(record []byte) error {
			return c.printYAML(out, bytes.NewReader(record), true)
		})
	case !in.format.hasRecords():
		return c.printYAML(out, in, true)
	}
	first := true
	err := eachValue(c.app, in, strict, func(record []byte) error {
		// Sequences of one element each join into one sequence.
		defer func() { first = false }()
		return c.printYAML(out, bytes.NewReader(slices.Concat([]byte("["), record, []byte("]"))), first)
	})
	if err == nil && first {
		err = c.printYAML(out, strings.NewReader("[]"), true)
	}
	return err
}

// printYAML prints the JSON in r, which begins a new document if first is set.
func (c *converter) printYAML(out *output, r io.Reader, first bool) error {
	separate := first && c.wroteYAML
	return yamljson.FromJSON(writerFunc(func(text []byte) (int, error) {
		if separate { // only now, as a document that is refused prints nothing
			_ = out.writeLine([]byte("---")) // the next write returns the error
		}
		separate, c.wroteYAML = false, true
		return out.Write(text)
	}), r)
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

// toArray prints the records as one array.
func (c *converter) toArray(in *input, out *output) error {
	indent := c.layout.indent()
	before, between, end := "[\n"+indent, ",\n"+indent, "\n]\n"
	if c.layout.compact {
		before, between, end = "[", ",", "]\n"
	}
	var record bytes.Reader
	err := c.eachRaw(in, func(text stream.Raw) error {
		if _, err := io.WriteString(out, before); err != nil {
			return err
		}
		before = between
		if record.Reset(text); c.layout.compact {
			return rawjson.CompactTo(out, &record)
		}
		return rawjson.IndentTo(out, &record, indent, indent)
	})
	if err != nil {
		return err
	}
	if before != between {
		end = "[]\n"
	}
	_, err = io.WriteString(out, end)
	return err
}
