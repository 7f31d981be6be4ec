package testkit

import (
	"fmt"
	"runtime"
	"testing"
	"time"
)

// One input of a size is compared with many that add up to it. Linear work costs the same either
// way, and quadratic work up to growthParts times as much. The limit leaves room for caches and
// page faults, which favour small inputs, and the slack for a coarse clock.
const (
	growthParts = 64
	growthLimit = 12
	growthSlack = 20 * time.Millisecond
	growthTries = 4
)

// CheckLinear fails the test if the time of some work grows much faster than its input. prepare
// returns the work on an input of the given size. It is the process's CPU time that counts, so
// other processes do not matter, but no other goroutine may be at work.
func CheckLinear(tb testing.TB, name string, size int, prepare func(size int) (work func())) {
	tb.Helper()
	if !hasCPUTime {
		tb.Skip("the CPU time of a process is not known here")
	}
	if err := superlinearity(size, prepare); err != nil {
		tb.Errorf("%s: %v", name, err)
	}
}

func superlinearity(size int, prepare func(size int) func()) error {
	small, large := prepare(size/growthParts), prepare(size)
	small() // pays for whatever is done only once
	var inParts, whole time.Duration
	// A disturbance only adds time, so one good try is proof.
	for range growthTries {
		inParts, whole = cpuTimeOf(small, growthParts), cpuTimeOf(large, 1)
		if whole <= growthLimit*inParts+growthSlack {
			return nil
		}
	}
	return fmt.Errorf("a size of %d takes %v of CPU time, but %d inputs that add up to it take %v", size, whole, growthParts, inParts)
}

func cpuTimeOf(work func(), times int) time.Duration {
	runtime.GC()
	start := cpuTime()
	for range times {
		work()
	}
	return cpuTime() - start
}
