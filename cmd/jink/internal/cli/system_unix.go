//go:build unix

package cli

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// ignorePipeSignal makes a closed pipe an error of Write, so that the exit status stays ours.
func ignorePipeSignal() { signal.Ignore(syscall.SIGPIPE) }

// IsClosedPipe reports whether a write failed because its reader has gone.
func IsClosedPipe(err error) bool { return errors.Is(err, syscall.EPIPE) }

// FatalSignals end a Go program, which ignores the others that can be caught.
var FatalSignals = func() (signals []os.Signal) {
	for _, name := range []string{"HUP", "INT", "TERM", "QUIT", "ABRT", "ILL", "TRAP", "BUS", "FPE", "SEGV", "SYS", "STKFLT", "EMT"} {
		if s := unix.SignalNum("SIG" + name); s != 0 {
			signals = append(signals, s)
		}
	}
	return signals
}()

// DieBy ends the process by a signal. A shell stops its loop only for a command
// that died so, and not for one that exited.
func DieBy(s os.Signal) {
	number := s.(syscall.Signal)
	status := 128 + int(number)
	if number == syscall.SIGHUP || number == syscall.SIGINT || number == syscall.SIGTERM {
		signal.Reset(s)
		_ = syscall.Kill(os.Getpid(), number)
		time.Sleep(time.Second) // another thread may be the one to get it
	} else {
		// For these, Go would print its stacks and exit. Only a new program gets their default action back.
		_ = syscall.Exec("/bin/sh", []string{"sh", "-c", fmt.Sprintf("ulimit -c 0; kill -%d $$; exit %d", number, status)}, nil)
	}
	os.Exit(status)
}
