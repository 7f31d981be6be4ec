//go:build !unix

package gocmd

import (
	"os"
	"os/exec"
	"os/signal"
)

// become runs cmd and exits as it does.
func become(cmd *exec.Cmd) error {
	// The console interrupts go as well, which decides what that means.
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	err := cmd.Run()
	if cmd.ProcessState != nil {
		os.Exit(cmd.ProcessState.ExitCode())
	}
	return err
}
