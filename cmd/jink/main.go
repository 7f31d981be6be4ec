// Jink validates, formats, queries, edits, compares and converts JSON and
// NDJSON files. Run "jink help" for its commands.
package main

import (
	"fmt"
	"os"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/jink-json/jink/rawjson"
)

// The exit statuses. When several apply, the highest counts.
const (
	exitOK        = 0
	exitBadInput  = 1
	exitDifferent = 1 // with diff --exit-code
	exitTrouble   = 2 // wrong usage, or a failure to read or write
)

func main() { os.Exit(run(os.Args[1:])) }

func run(args []string) int {
	ignorePipeSignal()
	a := newApp()
	root := a.rootCommand()
	refuseUnknownTopics(root)
	root.SetArgs(args)
	// Commands report their own failures, and return only wrong usage.
	if cmd, err := root.ExecuteC(); err != nil {
		a.fail(exitTrouble, "jink", fmt.Sprintf("%v\nRun '%s --help' for usage.", err, cmd.CommandPath()), "")
	}
	a.flush()
	return a.status
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "jink",
		Short: "Validate, format, query, edit and convert JSON",
		Long: `Validate, format, query, edit, compare and convert JSON and NDJSON.

Commands read the files named last, or standard input if there are none or one
is "-". Files ending in .ndjson, .jsonl or .ldjson are read as NDJSON, and those
in .jsonc may have comments. A further .gz or .zst means that they are compressed.

Exit status: 0 fine, 1 bad input, 2 wrong usage or a failure to read or write.`,
		Example: `  jink valid events.ndjson
  jink fmt -w config.json
  jink query '$.items[?@.price < 10].name' shop.json`,
		SilenceErrors: true,
		SilenceUsage:  true,
		Version:       version(),
	}
	root.SetVersionTemplate("{{.Version}}")
	root.SetOut(a.stdout)
	root.AddCommand(a.validCommand(), a.compactCommand(), a.fmtCommand(), a.queryCommand(), a.filterCommand(),
		a.setCommand(), a.deleteCommand(), a.patchCommand(), a.diffCommand(), a.convertCommand(), &cobra.Command{
			Use:               "version",
			Short:             "Print the version and the kernel in use",
			Long:              "Print the version and the kernel in use. JINK_KERNEL selects another kernel.",
			Example:           "  JINK_KERNEL=portable jink version",
			Args:              cobra.NoArgs,
			ValidArgsFunction: cobra.NoFileCompletions,
			Run:               func(cmd *cobra.Command, _ []string) { cmd.Print(version()) },
		})
	return root
}

func version() string {
	v := "(devel)"
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		v = info.Main.Version
	}
	return fmt.Sprintf("jink %s %s %s/%s\nkernel: %s\n", v, runtime.Version(), runtime.GOOS, runtime.GOARCH, rawjson.Kernel())
}
