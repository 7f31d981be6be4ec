// Command bench compares jink with the other JSON libraries for Go.
// See docs/benchmarks.md for the method.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"

	"github.com/jink-json/jink/bench/internal/library"
	"github.com/jink-json/jink/bench/internal/runner"
)

const usage = `Usage: go -C bench run . COMMAND [flags]

  quick    print ratios for the main groups of cases, or for those named, as in "quick calls coders"
  ratios   print only json ÷ the faster of goccy/go-json and sonic, or ÷ the standard library in patterns
  run      time the cases and libraries that the filters choose, in detail
  programs compare whole programs built by go and by "jink go", with their peak memory
  report   run everything and write docs/performance.md with its charts
  render   write that page again from saved results
  list     print the names of the cases, groups and libraries

Add -h to a command for its flags. Example:

  go -C bench run . run -cases decode-struct/docs -libs 'jink|goccy|sonic'
`

var commands = map[string]func(ctx context.Context, args []string) error{
	"quick": quick, "ratios": ratios, "run": run, "report": fullReport, "render": render, "list": list, "programs": programs,
}

func main() {
	runner.ServeIfWorker(library.All())
	if len(os.Args) < 2 || commands[os.Args[1]] == nil {
		fmt.Fprint(os.Stderr, usage)
		os.Exit(2)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := commands[os.Args[1]](ctx, os.Args[2:])
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}
