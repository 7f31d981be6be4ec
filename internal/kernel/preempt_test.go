package kernel

import (
	"bytes"
	"runtime"
	"sync/atomic"
	"testing"
)

// stopsAtPreemptionPoint stops the world n times while work runs again and again, and counts the
// stops that find it in preemptionPoint. The others had to wait for the loop to end, or came by luck.
func stopsAtPreemptionPoint(n int, work func()) (count int) {
	var done atomic.Bool
	started, finished := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(finished)
		for close(started); !done.Load(); {
			work()
		}
	}()
	<-started
	stacks := make([]byte, 1<<16)
	for range n {
		runtime.Gosched()
		if bytes.Contains(stacks[:runtime.Stack(stacks, true)], []byte("kernel.preemptionPoint(")) {
			count++
		}
	}
	done.Store(true)
	<-finished
	return count
}

func TestLongInputsCanBePreempted(t *testing.T) {
	// With one processor, the worker stands wherever the scheduler was able to take it off.
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	const size, stops = 64 * maxCall, 12
	letters, dst := bytes.Repeat([]byte("a"), size), make([]byte, size/3*4+4)
	text, list := append([]byte(`"`), letters...), append([]byte("["), letters...)
	eachKernel(t, func(t *testing.T) {
		if !Vector() {
			t.Skip("Go code can be preempted anywhere")
		}
		for name, work := range map[string]func(){
			"EncodeBase64":     func() { EncodeBase64(dst, letters) },
			"DecodeBase64":     func() { DecodeBase64(dst, letters) },
			"PlainRun":         func() { PlainRun(letters, StopBadUTF8) },
			"CopyPlain":        func() { CopyPlain(dst, letters, StopBadUTF8) },
			"Strip":            func() { new(Quoting).Strip(dst, letters) },
			"Skip of a string": func() { Skip(text) },
			"Skip of an array": func() { Skip(list) },
		} {
			if n := stopsAtPreemptionPoint(stops, work); n < stops/4 {
				t.Errorf("%s: %d of %d stops were inside the loop", name, n, stops)
			}
		}
	})
}
