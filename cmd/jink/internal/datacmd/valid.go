package datacmd

import (
	"github.com/spf13/cobra"

	"github.com/jink-json/jink/rawjson"
	"github.com/jink-json/jink/stream"
)

func (a *app) validCommand() *cobra.Command {
	return a.withAnyInput(&cobra.Command{
		Use:        "valid [FILE...]",
		SuggestFor: []string{"check", "lint", "validate"},
		Short:      "Check that files are valid JSON, YAML or CSV",
		Long: `Check that files are valid JSON (RFC 8259), in constant memory, or YAML or CSV
that has a JSON form. Only a .jsonc file or --jsonc allows comments.

It prints nothing for a valid file. Otherwise it shows the first fault of a
document, or every bad line of NDJSON.`,
		Example: `  jink valid config.json events.ndjson
  jink valid --strict events.ndjson.gz compose.yaml`,
		RunE: func(_ *cobra.Command, paths []string) error {
			a.validates = true
			return a.eachFile(paths, func(in *input, _ *output) error {
				if in.format.hasRecords() {
					return a.eachRaw(in, func(stream.Raw) error { return nil })
				}
				return rawjson.ValidateReader(in, a.readerOptions()...)
			})
		},
	})
}
