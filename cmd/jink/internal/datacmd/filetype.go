package datacmd

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/jink-json/jink/cmd/jink/internal/compression"
)

// A format is a kind of file.
type format string

const (
	formatJSON     format = "json"
	formatJSONC    format = "jsonc"
	formatNDJSON   format = "ndjson"
	formatSequence format = "seq"
	formatYAML     format = "yaml"
	formatCSV      format = "csv"
	formatTSV      format = "tsv"
)

var formatNames = map[string]format{
	"json": formatJSON, "jsonc": formatJSONC, "yaml": formatYAML, "yml": formatYAML, "csv": formatCSV, "tsv": formatTSV,
	"ndjson": formatNDJSON, "jsonl": formatNDJSON, "ldjson": formatNDJSON,
}

// formatOf returns the format that a file's extension names, or "". In a
// compressed file, that is the inner extension.
func formatOf(path string) format {
	_, path = compression.Of(path)
	return formatNames[strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))]
}

func (f format) hasRecords() bool { return f == formatNDJSON || f == formatSequence }

func (f format) isTable() bool { return f == formatCSV || f == formatTSV }

// isConverted reports whether input of this format is turned into JSON before a command sees it.
func (f format) isConverted() bool { return f == formatYAML || f.isTable() }

// A formatFlag is the value of a flag that names one of some formats.
type formatFlag struct {
	value   *format
	allowed []string
}

func addFormatFlag(cmd *cobra.Command, value *format, name, note string, allowed ...format) {
	f := &formatFlag{value: value}
	for _, format := range allowed {
		f.allowed = append(f.allowed, string(format))
	}
	cmd.Flags().VarP(f, name, name[:1], f.choices()+note)
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(f.allowed, cobra.ShellCompDirectiveNoFileComp)))
}

func (f *formatFlag) choices() string {
	last := len(f.allowed) - 1
	return strings.Join(f.allowed[:last], ", ") + " or " + f.allowed[last]
}

func (f *formatFlag) String() string { return string(*f.value) }
func (*formatFlag) Type() string     { return "format" }

func (f *formatFlag) Set(name string) error {
	if *f.value = formatNames[strings.ToLower(name)]; !slices.Contains(f.allowed, f.String()) {
		return errors.New("use " + f.choices())
	}
	return nil
}
