package main

import (
	"github.com/spf13/cobra"

	"github.com/jink-json/jink/rawjson"
	"github.com/jink-json/jink/stream"
)

func (a *app) validCommand() *cobra.Command {
	return a.withInputFlags(&cobra.Command{
		Use:        "valid [FILE...]",
		SuggestFor: []string{"check", "lint", "validate"},
		Short:      "Check that files are valid JSON",
		Long: `Check that files are valid JSON (RFC 8259), in constant memory.

It prints nothing for a valid file. Otherwise it shows the first fault of a
document, or every bad line of NDJSON.`,
		Example: `  jink valid config.json events.ndjson
  zcat events.gz | jink valid --ndjson --strict`,
		RunE: func(_ *cobra.Command, paths []string) error {
			return a.eachFile(paths, func(in *input, _ *output) error {
				if in.format == formatNDJSON {
					return eachRecord(a, in, a.readRaw(in), func(stream.Raw) error { return nil })
				}
				return rawjson.ValidateReader(in, a.rawOptions()...)
			})
		},
	})
}
