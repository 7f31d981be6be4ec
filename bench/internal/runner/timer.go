package runner

import (
	"errors"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"time"

	"github.com/jink-json/jink/bench/internal/suite"
)

// A sample is one library's turn in one round.
type sample struct {
	Calls         int
	Elapsed       time.Duration
	Bytes, Allocs uint64
}

// A timer takes samples of a task. Each starts from a collected heap, and pays for the collections that it causes.
type timer struct {
	task    suite.Task
	threads int
	single  bool // a sample is one call
	next    int  // the next input
}

func (t *timer) sample(d time.Duration) (s sample, err error) {
	if t.single {
		d = 0
	}
	runtime.GC() // one cycle, which leaves the pools their contents
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	start := time.Now()
	if t.threads > 1 {
		s.Calls, err = t.loopOnEveryThread(start, d)
	} else {
		s.Calls, err = t.loop(t.next, start, d)
	}
	// Turning the collector off waits for a cycle that is under way,
	// which would otherwise run free of charge during another library's turn.
	percent := debug.SetGCPercent(-1)
	s.Elapsed = time.Since(start)
	debug.SetGCPercent(percent)
	runtime.ReadMemStats(&after)
	t.next += s.Calls
	s.Bytes, s.Allocs = after.TotalAlloc-before.TotalAlloc, after.Mallocs-before.Mallocs
	return s, err
}

// loop calls the task at least once, until d has passed. It reads the clock after batches of calls.
func (t *timer) loop(first int, start time.Time, d time.Duration) (calls int, err error) {
	run := t.task.Run
	for batch := 1; ; {
		for range batch {
			if err := run(first + calls); err != nil {
				return calls, err
			}
			calls++
		}
		elapsed := time.Since(start)
		if elapsed >= d {
			return calls, nil
		}
		if elapsed < d/32 {
			batch *= 2
		}
	}
}

func (t *timer) loopOnEveryThread(start time.Time, d time.Duration) (total int, err error) {
	var group sync.WaitGroup
	calls, errs := make([]int, t.threads), make([]error, t.threads)
	for i := range t.threads {
		group.Go(func() { calls[i], errs[i] = t.loop(t.next+i*61, start, d) })
	}
	group.Wait()
	for _, n := range calls {
		total += n
	}
	return total, errors.Join(errs...)
}

// collect empties the heap of garbage. It takes two cycles to empty the pools.
func collect() {
	runtime.GC()
	runtime.GC()
}

// peakHeap returns by how much one call raises the heap, starting with empty pools.
func peakHeap(task suite.Task) (uint64, error) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(max(runtime.GOMAXPROCS(0), 2))) // one more for the watcher
	collect()
	heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	inUse := func() uint64 {
		metrics.Read(heap)
		return heap[0].Value.Uint64()
	}
	base := inUse()
	peak := base
	done := make(chan error)
	go func() { done <- task.Run(0) }()
	for tick := time.Tick(200 * time.Microsecond); ; {
		select {
		case <-tick:
			peak = max(peak, inUse())
		case err := <-done:
			return max(peak, inUse()) - base, err
		}
	}
}
