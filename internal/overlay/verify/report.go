package verify

import (
	"fmt"
	"io"
	"os"
	"reflect"
	"sync"

	"github.com/jink-json/jink/internal/overlay"
)

// A subject is a kind of call on a type.
type subject struct {
	call string
	typ  reflect.Type
}

// A topic is told once, so that a busy server does not flood its log.
type topic struct {
	subject
	skipReason string // empty for a difference
}

var (
	output io.Writer = os.Stderr
	told   sync.Map  // of topic

	countsLock sync.Mutex
	counts     struct{ compared, skipped, differing uint64 } // differing calls are among the compared
)

func tell(format string, args ...any) {
	fmt.Fprintf(output, "jink %s: verify: %s\n", overlay.Version(), fmt.Sprintf(format, args...))
}

func countCompared() { count(1, 0, 0) }

// differs counts a differing call. Only a subject's first difference is described.
func (s subject) differs(describe func() string) {
	if _, again := told.LoadOrStore(topic{subject: s}, true); !again {
		tell("%s of %v: %s", s.call, s.typ, describe())
	}
	count(1, 0, 1)
}

func (s subject) skipped(reason string) {
	if _, again := told.LoadOrStore(topic{s, reason}, true); !again {
		tell("%s of %v is skipped: %s", s.call, s.typ, reason)
	}
	count(0, 1, 0)
}

// count adds one call, and tells the totals whenever their sum has doubled.
func count(compared, skipped, differing uint64) {
	countsLock.Lock()
	counts.compared += compared
	counts.skipped += skipped
	counts.differing += differing
	now := counts
	countsLock.Unlock()
	if calls := now.compared + now.skipped; calls&(calls-1) == 0 {
		tell("calls so far: %d compared, %d skipped, %d differing", now.compared, now.skipped, now.differing)
	}
}
