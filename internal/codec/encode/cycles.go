package encode

import (
	"math/bits"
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

// cycles measures how deep a value is, and remembers the references on the way to a deep one.
type cycles struct {
	refs int // Go 1.26 measures depth in pointers, slices and maps
	hops int
	deep *deepState // nil until a value is deep
}

// deepState is what only deep values need. The references form a stack, with a hash
// table on top of it: they leave in the order opposite to that in which they came, so
// each needs only a link to the one before it in its bucket.
type deepState struct {
	open    []openReference
	buckets []int32 // the latest reference in each, as its index in open plus one
}

type reference struct {
	ptr mem.Ptr
	len int
	typ reflect.Type
}

type openReference struct {
	reference
	earlier int32 // what its bucket held before
}

var deepStates = sync.Pool{New: func() any { return new(deepState) }}

func (c *cycles) deepState() *deepState {
	if c.deep == nil {
		c.deep = deepStates.Get().(*deepState)
	}
	return c.deep
}

func (e *encoder) returnDeepState() {
	const maxKept = 16 << 10 // more levels than Go 1.27 allows
	d := e.cycles.deep
	e.cycles.deep = nil
	if len(d.buckets) <= maxKept {
		deepStates.Put(d)
	}
}

func (d *deepState) bucket(ref reference) *int32 {
	hash := (uint64(uintptr(ref.ptr)) + uint64(ref.len)) * 0x9E3779B97F4A7C15
	return &d.buckets[hash>>(65-bits.Len(uint(len(d.buckets))))]
}

// push adds ref, unless it is open already.
func (d *deepState) push(ref reference) (isNew bool) {
	if len(d.open) == len(d.buckets) {
		d.rehash()
	}
	bucket := d.bucket(ref)
	for k := *bucket; k != 0; k = d.open[k-1].earlier {
		if d.open[k-1].reference == ref {
			return false
		}
	}
	d.open = append(d.open, openReference{ref, *bucket})
	*bucket = int32(len(d.open))
	return true
}

func (d *deepState) pop() {
	last := &d.open[len(d.open)-1]
	*d.bucket(last.reference) = last.earlier
	*last = openReference{}
	d.open = d.open[:len(d.open)-1]
}

func (d *deepState) rehash() {
	old := d.open
	d.buckets = make([]int32, max(4*len(old), 64))
	d.open = make([]openReference, 0, len(d.buckets))
	for _, o := range old {
		d.push(o.reference)
	}
}

// descend is called on following a reference, and reports whether to watch it.
func (e *encoder) descend() bool {
	if option.Classic {
		e.cycles.refs++
		return e.cycles.refs > watchDepth
	}
	return e.trail.Depth >= watchDepth
}

// deep reports whether descend would.
func (e *encoder) deep() bool {
	if option.Classic {
		return e.cycles.refs >= watchDepth || e.trail.Depth >= watchDepth
	}
	return e.trail.Depth >= watchDepth
}

// ascend undoes descend.
func (e *encoder) ascend() {
	if option.Classic {
		e.cycles.refs--
	}
}

func (n *node) reference(p mem.Ptr) reference {
	ref := reference{typ: n.typ.Type, ptr: *mem.At[mem.Ptr](p)}
	kind := n.typ.Kind()
	if kind == reflect.Slice {
		ref.len = mem.At[mem.Slice](p).Len
	}
	if option.Classic && kind != reflect.Pointer {
		ref.typ = nil
	}
	return ref
}

// needNewStack reports whether the next reference to be watched is one too many for this goroutine.
func (c *cycles) needNewStack() bool { return (len(c.deepState().open)+1)%stackLevels == 0 }

// watch runs body on the reference at p, unless that is already being done.
func (e *encoder) watch(n *node, p mem.Ptr, b []byte, body step) []byte {
	d, needsNewStack := e.cycles.deepState(), e.cycles.needNewStack()
	if !d.push(n.reference(p)) {
		return e.failCycle(n, p, b)
	}
	if needsNewStack {
		b = e.onNewStack(n, p, b, body)
	} else {
		b = body(e, n, p, b)
	}
	d.pop()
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
		out = body(e, n, p, b)
		returned = true
	})
	wait.Wait()
	if panicked != nil {
		panic(panicked)
	}
	if !returned {
		runtime.Goexit()
	}
	return out
}
