package encode

import (
	"reflect"
	"runtime"
	"sync"

	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/mem"
)

const (
	// watchDepth is where the standard library starts to look for cycles. Its error
	// names the first value that repeats, so jink starts at the same place.
	watchDepth = 1000
	// watchHops catches cycles of only pointers and interfaces, which never get deeper.
	watchHops = 8 * watchDepth
	// stackLevels is how many references one goroutine follows, far from the end of its stack.
	stackLevels = 1 << 16
)

// cycles remembers the references on the way to a deep value.
type cycles struct {
	refs int // Go 1.26 measures depth in pointers, slices and maps
	hops int
	seen map[reference]struct{}
}

type reference struct {
	typ reflect.Type
	ptr mem.Ptr
	len int
}

// descend is called on following a reference, and reports whether to visit it.
func (e *encoder) descend() bool {
	if option.Classic {
		e.refs++
		return e.refs > watchDepth
	}
	return e.Depth >= watchDepth
}

// deep reports whether descend would.
func (e *encoder) deep() bool {
	if option.Classic {
		return e.refs >= watchDepth || e.Depth >= watchDepth
	}
	return e.Depth >= watchDepth
}

// ascend undoes descend.
func (e *encoder) ascend() {
	if option.Classic {
		e.refs--
	}
}

func (n *node) reference(p mem.Ptr) reference {
	ref := reference{typ: n.typ.Type, ptr: *mem.At[mem.Ptr](p)}
	switch n.typ.Kind() {
	case reflect.Slice:
		ref.len = mem.At[mem.Slice](p).Len
		fallthrough
	case reflect.Map:
		if option.Classic {
			ref.typ = nil
		}
	}
	return ref
}

// watch runs body on the reference at p, unless that is already being done.
func (e *encoder) watch(n *node, p mem.Ptr, b []byte, body step) []byte {
	ref := n.reference(p)
	if _, ok := e.seen[ref]; ok {
		return e.failCycle(n, p, b)
	}
	if e.seen == nil {
		e.seen = map[reference]struct{}{}
	}
	e.seen[ref] = struct{}{}
	if len(e.seen)%stackLevels != 0 {
		b = body(e, n, p, b)
	} else {
		b = e.onNewStack(n, p, b, body)
	}
	delete(e.seen, ref)
	e.ascend()
	return b
}

// onNewStack runs body on a goroutine of its own, and waits for it.
func (e *encoder) onNewStack(n *node, p mem.Ptr, b []byte, body step) (out []byte) {
	var wait sync.WaitGroup
	var panicked any
	returned := false
	wait.Go(func() {
		defer func() { panicked = recover() }()
		out, returned = body(e, n, p, b), true
	})
	if wait.Wait(); panicked != nil {
		panic(panicked)
	} else if !returned {
		runtime.Goexit()
	}
	return out
}
