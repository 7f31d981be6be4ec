package probe

import (
	"io"
	"runtime"
	"strings"

	"github.com/jink-json/jink/bench/internal/library"
	"github.com/jink-json/jink/bench/internal/result"
)

// Both probes use an array of a million empty objects, 3 MB of text whose Go value takes no memory.
// A library that allocates under a tenth of that cannot have held the text.
const (
	elements   = 1_000_000
	fixedLimit = 3 * elements / 10
)

func streamsIn(l library.Library) (string, int64) {
	text := "[" + strings.Repeat("{},", elements-1) + "{}]"
	return inFixedMemory(func(small bool) (bool, error) {
		var v []struct{}
		if small {
			return true, l.Read(strings.NewReader("[{}]"), &v)
		}
		err := l.Read(struct{ io.Reader }{strings.NewReader(text)}, &v)
		return len(v) == elements, err
	})
}

func streamsOut(l library.Library) (string, int64) {
	return inFixedMemory(func(small bool) (bool, error) {
		var w countingWriter
		if small {
			return true, l.Write(&w, make([]struct{}, 1))
		}
		err := l.Write(&w, make([]struct{}, elements))
		return w > 3*elements, err
	})
}

type countingWriter int

func (w *countingWriter) Write(p []byte) (int, error) {
	*w += countingWriter(len(p))
	return len(p), nil
}

// inFixedMemory does the work on a small value, which pays for the type, and then measures it on the large one.
func inFixedMemory(work func(small bool) (complete bool, err error)) (answer string, allocated int64) {
	if _, err := work(true); err != nil {
		return "error: " + err.Error(), 0
	}
	runtime.GC() // twice, so that no pool holds a large buffer
	runtime.GC()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	complete, err := work(false)
	runtime.ReadMemStats(&after)
	allocated = int64(after.TotalAlloc - before.TotalAlloc)
	switch {
	case err != nil:
		return "error: " + err.Error(), 0
	case !complete:
		return "loses data", 0
	case allocated < fixedLimit:
		return Yes + " (" + result.Bytes(float64(allocated)) + ")", allocated
	}
	return "no (" + result.Bytes(float64(allocated)) + ")", allocated
}
