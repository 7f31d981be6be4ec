package datacmd

import (
	"errors"
	"fmt"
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
	quoting   csvjson.Quoting
	repeats   csvjson.Repeats
}

func (t *tableFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().Var(&t.separator, "separator", "character between the cells of CSV input, such as ';' or '\\t'")
	cmd.Flags().Uint16Var(&t.skipLines, "skip-lines", 0, "`number` of lines above the header of CSV input")
	addEitherFlag(cmd, &t.quoting, "quoting", csvjson.QuotingCSV, csvjson.QuotingNone, "whether quotes in a table enclose cells, or are text")
	addEitherFlag(cmd, &t.repeats, "repeated-header", csvjson.SkipRepeats, csvjson.KeepRepeats, "what to do with a row that repeats the header")
}

// checkTableFlags refuses flags that no file would heed, such as a --separator meant for the output.
func (a *app) checkTableFlags(args []string) error {
	if a.table.repeats == csvjson.SkipRepeats && a.table.skipLines > 0 {
		return errors.New("--repeated-header skip does not go with --skip-lines, as the title of each later part would become a record; read each file by itself")
	}
	isTable := func(path string) bool { return a.formatFor(path).isTable() }
	if a.table == (tableFlags{}) || isTable(stdinPath) || slices.ContainsFunc(args, isTable) {
		return nil
	}
	return errors.New("--separator, --skip-lines, --quoting and --repeated-header are for reading a table: a .csv or .tsv file, or any with --from csv; CSV is always written with commas")
}

// readTable makes the input read as the NDJSON of its rows.
func (a *app) readTable(in *input) {
	opts := csvjson.Options{Separator: ',', SkipLines: int(a.table.skipLines), MaxRowBytes: min(int(a.maxRecord), math.MaxInt/2)}
	opts.Quoting = a.table.quoting
	opts.Repeats = a.table.repeats
	if a.table.separator != 0 {
		opts.Separator, opts.Certain = rune(a.table.separator), true
	} else if in.format == formatTSV {
		opts.Separator = '\t'
	}
	in.table = csvjson.NewReader(in.Reader, opts)
	in.Reader, in.format = in.table, formatNDJSON
}

// warnOfDoubt tells of another way to read a table that has been read to its end.
func (a *app) warnOfDoubt(in *input) {
	if doubt := in.table.Doubt(); doubt != nil {
		a.warn(in.path, fmt.Sprintf("from line %d on, %s", doubt.Line, doubt.Cause))
	}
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
