package main

import (
	"bytes"
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/jink-json/jink/rawjson"
	"github.com/jink-json/jink/stream"
)

func (a *app) compactCommand() *cobra.Command {
	cmd := a.withInputFlags(&cobra.Command{
		Use:        "compact [FILE...]",
		SuggestFor: []string{"minify"},
		Short:      "Remove white space",
		Long: `Print each document or record on one line, in constant memory. Numbers,
strings and the order of members stay as they are.`,
		Example: `  jink compact big.json > small.json
  jink compact -w events.ndjson`,
		RunE: func(_ *cobra.Command, paths []string) error {
			a.colorJSON()
			return a.eachFile(paths, a.compact)
		},
	})
	a.addWriteFlag(cmd)
	return cmd
}

func (a *app) compact(in *input, out *output) error {
	if in.format != formatNDJSON {
		return a.printJSON(out, in, &layout{compact: true})
	}
	var line []byte
	return eachValue(a, in, func(text []byte) (_ []byte, err error) {
		line, err = rawjson.AppendCompact(line[:0], text)
		return line, err
	}, out.writeLine)
}

func (a *app) fmtCommand() *cobra.Command {
	var l layout
	cmd := a.withInputFlags(&cobra.Command{
		Use:        "fmt [FILE...]",
		SuggestFor: []string{"format", "pretty", "indent"},
		Short:      "Indent for reading",
		Long: `Print each document or record indented, in constant memory. Numbers, strings
and the order of members stay as they are.`,
		Example: `  jink fmt response.json
  jink fmt -w --indent 4 *.json
  tail -f events.ndjson | jink fmt --ndjson`,
		RunE: func(_ *cobra.Command, paths []string) error {
			a.colorJSON()
			indent := l.indent()
			return a.eachFile(paths, func(in *input, out *output) error {
				if in.format != formatNDJSON {
					return a.printJSON(out, in, &l)
				}
				if a.inPlace {
					return trouble{errors.New("indented records would not be NDJSON; use 'jink compact -w'")}
				}
				var record bytes.Reader
				return eachRecord(a, in, a.readRaw(in), func(text stream.Raw) error {
					record.Reset(text)
					if err := rawjson.IndentTo(out, &record, "", indent); err != nil {
						return err
					}
					return out.endLine()
				})
			})
		},
	})
	l.addIndentFlags(cmd)
	a.addWriteFlag(cmd)
	return cmd
}

// printJSON validates the document in r, and prints it with a line feed after it.
func (a *app) printJSON(out *output, r io.Reader, l *layout) error {
	return out.whole(func() error {
		if l.compact {
			return rawjson.CompactTo(out, r, a.rawOptions()...)
		}
		return rawjson.IndentTo(out, r, "", l.indent(), a.rawOptions()...)
	})
}
