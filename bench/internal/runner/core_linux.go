package runner

import (
	"os"
	"strconv"
	"sync"

	"golang.org/x/sys/unix"
)

// The cores of a shared machine differ in speed for seconds at a time, and a process tends to stay on
// one. Keeping every worker on the same core takes about a third off the scatter of a ratio.

var allowedCores = sync.OnceValues(func() (set unix.CPUSet, err error) {
	err = unix.SchedGetaffinity(0, &set)
	return set, err
})

// useOneCore confines the process to the first core that it may use, or else lets it use them all again.
func useOneCore(one bool) error {
	set, err := allowedCores()
	if err != nil {
		return err
	}
	if one {
		first := 0
		for !set.IsSet(first) {
			first++
		}
		set.Zero()
		set.Set(first)
	}
	threads, err := os.ReadDir("/proc/self/task")
	for _, thread := range threads {
		if id, err := strconv.Atoi(thread.Name()); err == nil {
			_ = unix.SchedSetaffinity(id, &set) // the thread may have ended
		}
	}
	return err
}
