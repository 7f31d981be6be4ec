// Package datacmd holds the commands that read and write data: all of jink's
// but those that deal with Go programs.
package datacmd

import (
	"cmp"
	"errors"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/jink-json/jink/cmd/jink/internal/cli"
	"github.com/jink-json/jink/cmd/jink/internal/terminal"
	"github.com/jink-json/jink/rawjson"
	"github.com/jink-json/jink/stream"
)

// Commands returns the data commands, of which one may be run.
func Commands() []*cobra.Command {
	a := newApp()
	commands := []*cobra.Command{
		a.validCommand(), a.compactCommand(), a.fmtCommand(), a.queryCommand(), a.filterCommand(),
		a.setCommand(), a.deleteCommand(), a.patchCommand(), a.diffCommand(), a.convertCommand(),
	}
	for _, cmd := range commands {
		// Each reports its own failures, and returns only wrong usage.
		run := cmd.RunE
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			if err := a.checkTableFlags(args); err != nil {
				return err
			}
			err := run(cmd, args)
			a.flush()
			return cmp.Or(err, a.status.Err())
		}
	}
	return commands
}

// An app is one run of the command.
type app struct {
	// Flags that several commands share.
	ndjson        bool
	ndjsonSet     bool // --ndjson was given, so extensions do not count
	seq           bool
	jsonc         bool
	jsoncSet      bool
	from          format // empty unless given
	converts      bool   // the command reads YAML and CSV too
	validates     bool   // the command is valid, which takes nothing for JSONC unasked
	dropsComments bool   // the command prints whole documents without their comments
	table         tableFlags
	strict        bool
	maxRecord     byteSize
	inPlace       bool

	stdout       *output
	progress     *terminal.Progress
	status       cli.Status
	failures     int
	gaveUp       bool // on a file, before its end
	stderrClosed bool // its reader has gone
}

func newApp() *app {
	a := &app{maxRecord: stream.DefaultMaxRecordBytes, stdout: newOutput(os.Stdout)}
	if terminal.Is(os.Stderr) {
		a.progress = terminal.NewProgress(os.Stderr)
	}
	if terminal.Is(os.Stdout) {
		// Once output is on the screen, it shows the progress, and must not be drawn over.
		a.stdout.beforeWrite = func() {
			a.progress.Clear()
			a.progress = nil
		}
	}
	return a
}

// withInputFlags adds the flags that say how files are read.
func (a *app) withInputFlags(cmd *cobra.Command) *cobra.Command {
	flags := cmd.Flags()
	flags.BoolVarP(&a.ndjson, "ndjson", "l", false, "read one value per line, whatever the file's extension")
	flags.BoolVar(&a.seq, "seq", false, "read several values in a row, in any layout, or an RFC 7464 sequence")
	flags.BoolVar(&a.jsonc, "jsonc", false, "allow comments and trailing commas in any input; with =false, in none")
	flags.BoolVar(&a.strict, "strict", false, "refuse duplicate names and lone surrogates (RFC 7493), and comments outside JSONC")
	flags.Var(&a.maxRecord, "max-record", "longest record, such as 512KiB or 1GiB")
	cmd.MarkFlagsMutuallyExclusive("ndjson", "seq")
	cmd.PreRun = func(*cobra.Command, []string) {
		a.ndjsonSet, a.jsoncSet = flags.Changed("ndjson"), flags.Changed("jsonc")
		a.converts = flags.Lookup("from") != nil
	}
	return cmd
}

// withAnyInput is withInputFlags for a command that also reads YAML and CSV.
func (a *app) withAnyInput(cmd *cobra.Command) *cobra.Command {
	a.withInputFlags(cmd)
	addFormatFlag(cmd, &a.from, "from", " (default: by extension, or json)", formatJSON, formatJSONC, formatNDJSON, formatYAML, formatCSV, formatTSV)
	a.table.addTo(cmd)
	cmd.MarkFlagsMutuallyExclusive("from", "ndjson")
	cmd.MarkFlagsMutuallyExclusive("from", "seq")
	return cmd
}

func (a *app) addWriteFlag(cmd *cobra.Command) {
	cmd.Flags().BoolVarP(&a.inPlace, "write", "w", false, "rewrite each file instead of printing it")
}

func (a *app) rawOptions() []rawjson.Option {
	if a.strict {
		return []rawjson.Option{rawjson.Strict()}
	}
	return nil
}

// readerOptions is rawOptions for a document that is streamed.
func (a *app) readerOptions() []rawjson.Option {
	return append(a.rawOptions(), rawjson.ReadPastFault())
}

func (a *app) streamOptions() []stream.Option {
	opts := []stream.Option{stream.MaxRecordBytes(int(a.maxRecord)), stream.ReadPastFault()}
	if a.strict {
		opts = append(opts, stream.Strict())
	}
	return opts
}

// colorJSON highlights standard output, if that is wanted there.
func (a *app) colorJSON() {
	if terminal.WantsColor(os.Stdout) {
		a.stdout.w = terminal.NewHighlighter(os.Stdout)
	}
}

// A task handles one input. It reports the faults that it can go on after, and
// returns the one that it cannot.
type task func(in *input, out *output) error

// eachFile runs a task on each file, or on standard input if there are none.
func (a *app) eachFile(paths []string, do task) error {
	if len(paths) == 0 {
		paths = []string{stdinPath}
	}
	if a.inPlace && slices.Contains(paths, stdinPath) {
		return errors.New("--write needs files, and cannot rewrite standard input")
	}
	if a.inPlace {
		paths = distinctFiles(paths)
	}
	for _, path := range paths {
		var err error
		if a.inPlace {
			err = a.rewrite(path, do)
		} else {
			err = a.print(path, do)
		}
		if err != nil {
			a.gaveUp = true
			a.stdout.abandonLine()
			a.report(path, err)
		}
		if !a.flush() || a.stderrClosed {
			break
		}
	}
	return nil
}

// print runs a task whose result goes to standard output.
func (a *app) print(path string, do task) error {
	return a.withInput(path, func(in *input) error {
		err := do(in, a.stdout)
		if err == nil && a.dropsComments && in.loses == errLosesComments {
			a.warn(path, "the output leaves out its comments")
		}
		return err
	})
}

// flush empties standard output, and reports whether it can take more.
func (a *app) flush() bool {
	a.progress.Clear()
	err := a.stdout.Flush()
	if err != nil && !cli.IsClosedPipe(err) && !a.stdout.reported {
		a.stdout.reported = true
		a.fail(cli.Trouble, "jink", err.Error(), "")
	}
	return err == nil
}
