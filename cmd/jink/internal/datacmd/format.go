package datacmd

import (
	"bytes"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/jink-json/jink/rawjson"
	"github.com/jink-json/jink/stream"
)

func (a *app) compactCommand() *cobra.Command {
	l := layout{compact: true}
	cmd := a.withInputFlags(&cobra.Command{
		Use:        "compact [FILE...]",
		SuggestFor: []string{"minify"},
		Short:      "Remove white space",
		Long: `Print each document or record on one line. Numbers and strings stay as they
are. Without --sort-keys, so does the order of members, and memory is constant.`,
		Example: `  jink compact big.json > small.json
  jink compact -w events.ndjson`,
		RunE: func(_ *cobra.Command, paths []string) error {
			a.dropsComments = true
			a.colorJSON()
			return a.eachFile(paths, func(in *input, out *output) error { return a.reformat(in, out, &l) })
		},
	})
	l.addSortFlag(cmd)
	a.addWriteFlag(cmd)
	return cmd
}

func (a *app) fmtCommand() *cobra.Command {
	var l layout
	cmd := a.withInputFlags(&cobra.Command{
		Use:        "fmt [FILE...]",
		SuggestFor: []string{"format", "pretty", "indent"},
		Short:      "Indent for reading",
		Long: `Print each document or record indented. Numbers and strings stay as they are.
Without --sort-keys, so does the order of members, and memory is constant.`,
		Example: `  jink fmt response.json
  jink fmt -w --indent 4 *.json
  tail -f events.ndjson | jink fmt --ndjson`,
		RunE: func(_ *cobra.Command, paths []string) error {
			a.dropsComments = true
			a.colorJSON()
			return a.eachFile(paths, func(in *input, out *output) error {
				if a.inPlace && (in.format == formatNDJSON || in.format == formatSequence && formatOf(in.path) == formatNDJSON) {
					return trouble{errors.New("indented records would not be NDJSON; use 'jink compact -w'")}
				}
				return a.reformat(in, out, &l)
			})
		},
	})
	l.addIndentFlags(cmd)
	l.addSortFlag(cmd)
	a.addWriteFlag(cmd)
	return cmd
}

// reformat prints a document, or each record, in a layout.
func (a *app) reformat(in *input, out *output, l *layout) error {
	var (
		line   []byte
		reader bytes.Reader
	)
	indent := l.indent()
	printIndented := func(text []byte) error {
		reader.Reset(text)
		if err := rawjson.IndentTo(out, &reader, "", indent); err != nil {
			return err
		}
		return out.endLine()
	}
	switch {
	case l.sortKeys:
		show := printIndented
		if l.compact {
			show = out.writeLine
		}
		return eachValue(a, in, func(text []byte) ([]byte, error) {
			root, err := rawjson.Index(text, a.rawOptions()...)
			if err != nil {
				return nil, err
			}
			line = appendSorted(slices.Grow(line[:0], len(text)), text, root)
			return line, nil
		}, show)
	case !in.format.hasRecords():
		return a.printDocument(in, out, l)
	case l.compact:
		return eachValue(a, in, func(text []byte) (_ []byte, err error) {
			line, err = rawjson.AppendCompact(line[:0], text)
			return line, err
		}, out.writeLine)
	}
	return a.eachRaw(in, func(text stream.Raw) error { return printIndented(text) })
}

// printDocument validates a document, and prints it with a line feed after it.
func (a *app) printDocument(in *input, out *output, l *layout) error {
	return out.whole(func() error {
		if l.compact {
			return rawjson.CompactTo(out, in, a.readerOptions()...)
		}
		return rawjson.IndentTo(out, in, "", l.indent(), a.readerOptions()...)
	})
}
