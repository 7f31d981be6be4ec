//go:build unix

package testkit

import (
	"syscall"
	"time"
)

const hasCPUTime = true

func cpuTime() time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		panic(err) // only a bad argument can cause one
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
