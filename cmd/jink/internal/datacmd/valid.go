package datacmd

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/jink-json/jink/rawjson"
	"github.com/jink-json/jink/stream"
)

func (a *app) validCommand() *cobra.Command {
	return a.withYAMLInput(&cobra.Command{
		Use:        "valid [FILE...]",
		SuggestFor: []string{"check", "lint", "validate"},
		Short:      "Check that files are valid JSON or YAML",
		Long: `Check that files are valid JSON (RFC 8259), in constant memory, or YAML that
has a JSON form.

It prints nothing for a valid file. Otherwise it shows the first fault of a
document, or every bad line of NDJSON.`,
		Example: `  jink valid config.json events.ndjson
  jink valid --strict events.ndjson.gz compose.yaml`,
		RunE: func(_ *cobra.Command, paths []string) error {
			return a.eachFile(paths, func(in *input, _ *output) error {
				if in.format.hasRecords() {
					return a.eachRaw(in, func(stream.Raw) error { return nil })
				}
				return in.streamed(func(r io.Reader) error { return rawjson.ValidateReader(r, a.rawOptions()...) })
			})
		},
	})
}
