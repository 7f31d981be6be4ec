package main

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/jink-json/jink/cmd/jink/internal/yamljson"
	"github.com/jink-json/jink/jsonptr"
	"github.com/jink-json/jink/rawjson"
	"github.com/jink-json/jink/stream"
	"github.com/jink-json/jink/tree"
)

// A converter holds the flags of convert.
type converter struct {
	*app
	from, to  format
	pointer   string
	layout    layout
	wroteYAML bool
}

func (a *app) convertCommand() *cobra.Command {
	c := &converter{app: a, to: formatJSON}
	cmd := a.withInputFlags(&cobra.Command{
		Use:   "convert [FILE...]",
		Short: "Convert between JSON, NDJSON and YAML",
		Long: `Convert between JSON, NDJSON and YAML, keeping the order of members and the
digits of numbers.

The records of NDJSON are the elements of an array, and so are the documents of
a YAML file that has several. Any other value makes one record. Conversions from
NDJSON, and from a JSON array to NDJSON, run in constant memory.`,
		Example: `  jink convert compose.yaml
  jink convert --to yaml config.json
  jink convert --to ndjson --at /data/items export.json`,
		RunE: func(_ *cobra.Command, paths []string) error {
			if _, err := jsonptr.Split(c.pointer); err != nil {
				return err
			}
			if c.pointer != "" && c.to != formatNDJSON {
				return errors.New("--at needs --to ndjson")
			}
			if c.to != formatYAML {
				a.colorJSON()
			}
			return a.eachFile(paths, c.convert)
		},
	})
	cmd.Flags().VarP(&c.from, "from", "f", "json, ndjson or yaml (default: by extension, or json)")
	cmd.Flags().VarP(&c.to, "to", "t", "json, ndjson or yaml")
	cmd.Flags().StringVar(&c.pointer, "at", "", "JSON `pointer` to the array that becomes NDJSON")
	cmd.MarkFlagsMutuallyExclusive("from", "ndjson")
	for _, flag := range []string{"from", "to"} {
		formats := cobra.FixedCompletions([]string{"json", "ndjson", "yaml"}, cobra.ShellCompDirectiveNoFileComp)
		cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, formats))
	}
	c.layout.addFlags(cmd)
	return cmd
}

func (c *converter) convert(in *input, out *output) error {
	if c.from != "" {
		in.format = c.from
	} else if formatOf(in.path) == formatYAML && !c.ndjsonSet {
		in.format = formatYAML
	}
	switch in.format {
	case formatNDJSON:
		return c.fromRecords(in, out)
	case formatYAML:
		text, err := in.readAll()
		if err == nil {
			text, err = yamljson.ToJSON(text)
		}
		if err != nil {
			return err
		}
		in.Reader = bytes.NewReader(text)
	}
	switch c.to {
	case formatNDJSON:
		return c.toRecords(in, out)
	case formatYAML:
		text, err := in.readAll()
		if err != nil {
			return err
		}
		doc, err := tree.Parse(text, rawjson.Strict()) // YAML cannot hold what this refuses
		if err != nil {
			return err
		}
		return c.printYAML(out, doc, true)
	}
	return c.printJSON(out, in, &c.layout)
}

// printYAML prints a value, which begins a new document if first is set.
func (c *converter) printYAML(out *output, value tree.Node, first bool) error {
	var text []byte
	if first && c.wroteYAML {
		text = []byte("---\n")
	}
	text, err := yamljson.AppendYAML(text, value)
	if err == nil {
		_, err = out.Write(text)
		c.wroteYAML = true
	}
	return err
}

// toRecords prints the elements of an array, or any other document, as NDJSON.
func (c *converter) toRecords(in *input, out *output) error {
	if c.pointer == "" {
		if first, err := in.peek(); err != nil {
			return err
		} else if first != '[' {
			return c.printJSON(out, in, &layout{compact: true})
		}
	}
	var line []byte
	return eachRecord(c.app, in, stream.Elements[stream.Raw](in, c.pointer, c.streamOptions()...), func(text stream.Raw) (err error) {
		if line, err = rawjson.AppendCompact(line[:0], text); err == nil {
			err = out.writeLine(line)
		}
		return err
	})
}

// peek returns the first byte that is not white space, or zero, and consumes nothing.
func (in *input) peek() (byte, error) {
	var seen bytes.Buffer
	r := bufio.NewReader(io.TeeReader(in.Reader, &seen))
	for {
		c, err := r.ReadByte()
		if err == io.EOF {
			in.Reader = &seen
			return 0, nil
		}
		if err != nil || strings.IndexByte(" \t\r\n", c) < 0 {
			in.Reader = io.MultiReader(&seen, in.Reader)
			return c, err
		}
	}
}

func (c *converter) fromRecords(in *input, out *output) error {
	switch {
	case c.pointer != "":
		return trouble{errors.New("--at needs one document, not NDJSON")}
	case c.to == formatNDJSON:
		return c.compact(in, out)
	case c.to == formatJSON:
		return c.toArray(in, out)
	}
	first := true
	opts := append(c.streamOptions(), stream.Strict())
	err := eachRecord(c.app, in, stream.Lines[tree.Node](in, opts...), func(record tree.Node) error {
		// Sequences of one element each join into one sequence.
		defer func() { first = false }()
		return c.printYAML(out, tree.NewArray(record), first)
	})
	if err == nil && first {
		err = c.printYAML(out, tree.NewArray(), true)
	}
	return err
}

// toArray prints the records of NDJSON as one array.
func (c *converter) toArray(in *input, out *output) error {
	indent := c.layout.indent()
	before, between, end := "[\n"+indent, ",\n"+indent, "\n]\n"
	if c.layout.compact {
		before, between, end = "[", ",", "]\n"
	}
	var record bytes.Reader
	err := eachRecord(c.app, in, c.readRaw(in), func(text stream.Raw) error {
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
