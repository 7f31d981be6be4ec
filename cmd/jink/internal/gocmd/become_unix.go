//go:build unix

package gocmd

import (
	"os"
	"os/exec"
	"os/signal"
	"syscall"
)

// become replaces this process with cmd, so streams, signals and the exit status are go's own.
func become(cmd *exec.Cmd) error {
	if cmd.Err != nil {
		return cmd.Err
	}
	// jink ignores this signal, which go would inherit. A handled one goes back to its default.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	return &os.PathError{Op: "exec", Path: cmd.Path, Err: syscall.Exec(cmd.Path, cmd.Args, cmd.Environ())}
}
