// Package cli holds what all of jink's commands share: how one is run, how it
// reports a failure, and its exit status.
package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/jink-json/jink/cmd/jink/internal/terminal"
)

// A Status is an exit status. When several apply, the highest counts.
type Status int

// The exit statuses.
const (
	OK        Status = 0
	BadInput  Status = 1
	Different Status = 1 // with diff --exit-code
	Trouble   Status = 2 // wrong usage, or a failure to read or write
)

// Err returns what a command's RunE returns to exit with s, once it has told
// the user why. Any other error from RunE is taken for wrong usage.
func (s Status) Err() error {
	if s == OK {
		return nil
	}
	return exitError{s}
}

type exitError struct{ status Status }

func (e exitError) Error() string { return fmt.Sprintf("exit status %d", e.status) }

// Run runs the command that args name, and returns its exit status.
func Run(root *cobra.Command, args []string) Status {
	ignorePipeSignal()
	stdout := &checkedWriter{w: os.Stdout}
	root.SetOut(stdout)
	root.SetArgs(args)
	root.SilenceErrors, root.SilenceUsage = true, true
	refuseUnknownTopics(root)

	cmd, err := root.ExecuteC()
	if stdout.err != nil && !IsClosedPipe(stdout.err) {
		Tell("jink", stdout.err.Error(), "")
		return Trouble
	}
	if exit, ok := errors.AsType[exitError](err); ok {
		return exit.status
	}
	if err != nil && stdout.err == nil {
		Tell("jink", fmt.Sprintf("%v\nRun '%s --help' for usage.", err, cmd.CommandPath()), "")
		return Trouble
	}
	return OK
}

// A checkedWriter keeps the first error, which cobra's Print methods drop.
type checkedWriter struct {
	w   io.Writer
	err error
}

func (c *checkedWriter) Write(p []byte) (n int, _ error) {
	if c.err == nil {
		n, c.err = c.w.Write(p)
	}
	return n, c.err
}

// Fail tells the user of an error that is not wrong usage, and returns what RunE then returns.
func Fail(err error) error {
	Tell("jink", err.Error(), "")
	return Trouble.Err()
}

// Tell prints "where: message" on standard error, and then the excerpt, which
// is empty or ends in a caret. It reports whether anyone is still reading.
func Tell(where, message, excerpt string) (heard bool) {
	if terminal.WantsColor(os.Stderr) {
		where = terminal.Bold + where + terminal.Reset
		if rest, ok := strings.CutSuffix(excerpt, "^"); ok {
			excerpt = rest + terminal.Red + "^" + terminal.Reset
		}
	}
	if excerpt != "" {
		excerpt += "\n"
	}
	_, err := fmt.Fprintf(os.Stderr, "%s: %s\n%s", where, message, excerpt)
	return !IsClosedPipe(err)
}
