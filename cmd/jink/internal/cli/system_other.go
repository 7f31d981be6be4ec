//go:build !unix

package cli

import (
	"errors"
	"os"
	"runtime"
	"syscall"
)

func ignorePipeSignal() {}

// IsClosedPipe reports whether a write failed because its reader has gone.
func IsClosedPipe(err error) bool {
	const errorBrokenPipe, errorNoData = syscall.Errno(109), syscall.Errno(232)
	return runtime.GOOS == "windows" && (errors.Is(err, errorBrokenPipe) || errors.Is(err, errorNoData))
}

// FatalSignals end a Go program.
var FatalSignals = []os.Signal{os.Interrupt, syscall.SIGTERM}

// DieBy exits with the status of a Windows program that Ctrl-C has ended.
func DieBy(os.Signal) {
	const statusControlCExit = 0xC000013A - 1<<32
	os.Exit(statusControlCExit)
}
