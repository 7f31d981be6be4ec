// Jink validates, formats, queries, edits, compares and converts JSON and
// NDJSON files. Run "jink help" for its commands.
package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/jink-json/jink/cmd/jink/internal/cli"
	"github.com/jink-json/jink/cmd/jink/internal/datacmd"
	"github.com/jink-json/jink/cmd/jink/internal/estimate"
	"github.com/jink-json/jink/cmd/jink/internal/gocmd"
)

func main() { os.Exit(int(cli.Run(rootCommand(), os.Args[1:]))) }

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "jink",
		Short: "Validate, format, query, edit and convert JSON",
		Long: `Validate, format, query, edit, compare and convert JSON and NDJSON.

Commands read the files named last, or standard input if there are none or one
is "-". Files ending in .ndjson, .jsonl or .ldjson are read as NDJSON, and several
commands read .yaml, .csv and .tsv. A further .gz or .zst means that a file is
compressed. A document may have comments, except with valid and --strict.

Exit status: 0 fine, 1 bad input, 2 wrong usage or a failure to read or write.`,
		Example: `  jink valid events.ndjson
  jink fmt -w config.json
  jink query '$.items[?@.price < 10].name' shop.json`,
		Version: gocmd.Version(),
	}
	root.SetVersionTemplate("{{.Version}}")
	root.AddCommand(datacmd.Commands()...)
	root.AddCommand(estimate.Command())
	root.AddCommand(gocmd.Command())
	root.AddCommand(gocmd.VersionCommand())
	return root
}
