//go:build !unix

package main

import (
	"errors"
	"os"
	"runtime"
	"syscall"
)

func ignorePipeSignal() {}

func isClosedPipe(err error) bool {
	const errorBrokenPipe, errorNoData = syscall.Errno(109), syscall.Errno(232)
	return runtime.GOOS == "windows" && (errors.Is(err, errorBrokenPipe) || errors.Is(err, errorNoData))
}

var fatalSignals = []os.Signal{os.Interrupt, syscall.SIGTERM}

// dieBy exits with the status of a Windows program that Ctrl-C has ended.
func dieBy(os.Signal) {
	const statusControlCExit = 0xC000013A - 1<<32
	os.Exit(statusControlCExit)
}
