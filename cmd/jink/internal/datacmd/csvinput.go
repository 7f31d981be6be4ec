package datacmd

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/jink-json/jink/cmd/jink/internal/csvjson"
)

// tableFlags say how CSV and TSV are read.
type tableFlags struct {
	separator separatorFlag
	skipLines uint16
}

func (t *tableFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().Var(&t.separator, "separator", "character between the cells of CSV input, such as ';' or '\\t'")
	cmd.Flags().Uint16Var(&t.skipLines, "skip-lines", 0, "`number` of lines above the header of CSV input")
}

// checkTableFlags refuses flags that no file would heed, such as a --separator meant for the output.
func (a *app) checkTableFlags(args []string) error {
	isTable := func(path string) bool { return a.formatFor(path).isTable() }
	if a.table == (tableFlags{}) || isTable(stdinPath) || slices.ContainsFunc(args, isTable) {
		return nil
	}
	return errors.New("--separator and --skip-lines are for reading a table: a .csv or .tsv file, or any with --from csv; CSV is always written with commas")
}

// readTable makes the input read as the NDJSON of its rows.
func (a *app) readTable(in *input) {
	opts := csvjson.Options{Separator: ',', SkipLines: int(a.table.skipLines), MaxRowBytes: min(int(a.maxRecord), math.MaxInt/2)}
	if a.table.separator != 0 {
		opts.Separator, opts.Certain = rune(a.table.separator), true
	} else if in.format == formatTSV {
		opts.Separator = '\t'
	}
	in.Reader, in.format = csvjson.NewReader(in.Reader, opts), formatNDJSON
}

// A separatorFlag is the value of --separator, or zero.
type separatorFlag rune

func (*separatorFlag) Type() string { return "character" }

func (s *separatorFlag) String() string {
	if *s == 0 {
		return ""
	}
	return strconv.QuoteRune(rune(*s))
}

func (s *separatorFlag) Set(text string) error {
	if text == `\t` {
		text = "\t"
	}
	c, size := utf8.DecodeRuneInString(text)
	if size != len(text) || c == utf8.RuneError || c == '"' || c == '\r' || c == '\n' {
		return errors.New(`use one character other than a quote or a line end, or \t for a tab`)
	}
	*s = separatorFlag(c)
	return nil
}
