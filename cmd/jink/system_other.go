//go:build !unix

package main

import (
	"errors"
	"io/fs"
	"os"
	"runtime"
	"syscall"
)

func ignorePipeSignal() {}

func isClosedPipe(err error) bool {
	const errorBrokenPipe, errorNoData = syscall.Errno(109), syscall.Errno(232)
	return runtime.GOOS == "windows" && (errors.Is(err, errorBrokenPipe) || errors.Is(err, errorNoData))
}

func keepOwner(*os.File, fs.FileInfo) {}
