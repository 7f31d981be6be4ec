package encode

import (
	"reflect"
	"sync"
	"sync/atomic"

	"github.com/jink-json/jink/internal/mem"
)

const (
	// maxScratch bounds the bytes that an idle scratch keeps.
	maxScratch = 512 << 10
	// Buffers over maxKept wait in a pool that only large maps touch, so the collector frees them.
	maxKept = maxScratch / 4
	// These bound the buffers in scratch.written, which a long call holds on to.
	maxWritten, maxWrittenBytes = 64, 4 << 10
)

// A bufferType identifies the buffers for the keys, or for the values, of one Go type.
type bufferType struct {
	elem  reflect.Type
	index int       // in scratch.idle
	large sync.Pool // of *buffer
}

type bufferUse struct {
	elem   reflect.Type
	isKeys bool
}

var (
	// bufferTypes lets all plans share scratch space, so that plans may come and go without adding to it.
	bufferTypes     sync.Map // bufferUse to *bufferType
	bufferTypeCount atomic.Int32
)

func bufferTypeFor(elem reflect.Type, isKeys bool) *bufferType {
	t, ok := bufferTypes.Load(bufferUse{elem, isKeys})
	if !ok {
		t, _ = bufferTypes.LoadOrStore(bufferUse{elem, isKeys}, &bufferType{elem: elem, index: int(bufferTypeCount.Add(1))})
	}
	return t.(*bufferType)
}

// A buffer is an array for copies of a map's entries, typed so that the collector sees them.
type buffer struct {
	header *mem.Slice
	view   reflect.Value // the settable slice that header belongs to
	bytes  int
	used   int     // elements that may not be zero, if it is in scratch.written
	next   *buffer // among the idle ones
}

// newBuffer returns a buffer of at least n elements.
func (t *bufferType) newBuffer(n int) *buffer {
	const overhead = 128
	slice := reflect.New(reflect.SliceOf(t.elem))
	b := &buffer{view: slice.Elem(), header: mem.At[mem.Slice](slice.UnsafePointer())}
	b.view.Grow(n)
	b.bytes = b.header.Cap*int(t.elem.Size()) + overhead
	return b
}

func (b *buffer) data() mem.Ptr { return b.header.Data }

// prefix returns the first n elements. The result is valid until the next call.
func (b *buffer) prefix(n int) reflect.Value {
	b.header.Len = n
	return b.view
}

// A scratch lends buffers to one call at a time, and keeps some for the next.
type scratch struct {
	idle []*buffer // a list for each bufferType
	held int       // bytes
	// written are small buffers that this call has used. Clearing each once, and
	// not after every map, makes documents of many small maps a twentieth faster.
	written []*buffer
	// isNested is set once a method has made a call of its own. A stream of such calls may
	// never end, and each one's values are garbage after it, so clearing cannot wait.
	isNested bool
}

// take returns a buffer of at least n elements.
func (s *scratch) take(t *bufferType, n int) *buffer {
	if t.index < len(s.idle) && s.idle[t.index] != nil {
		b := s.idle[t.index]
		s.idle[t.index] = b.next
		s.held -= b.bytes
		b.next = nil
		if b.header.Cap >= n {
			return b
		}
	}
	if n*int(t.elem.Size()) > maxKept {
		// A huge buffer must not live on for the sake of maps that use little of it.
		if b, _ := t.large.Get().(*buffer); b != nil && n <= b.header.Cap && n > b.header.Cap/4 {
			return b
		}
	}
	return t.newBuffer(n)
}

// forget takes the caller's values out of the buffers, all of which have been given back.
func (s *scratch) forget() {
	for k, b := range s.written {
		b.prefix(b.used).Clear()
		b.used = 0
		s.written[k] = nil
	}
	s.written = s.written[:0]
}

// giveBack takes back a buffer whose first used elements may have been written.
func (s *scratch) giveBack(t *bufferType, b *buffer, used int) {
	switch {
	case s.isNested:
		b.prefix(used).Clear()
	case b.used > 0:
		b.used = max(b.used, used)
	case b.bytes <= maxWrittenBytes && len(s.written) < maxWritten:
		b.used = used
		s.written = append(s.written, b)
	default:
		b.prefix(used).Clear()
	}
	if b.bytes > maxKept {
		t.large.Put(b)
		return
	}
	if s.held+b.bytes > maxScratch {
		clear(s.idle) // so that types no longer in use cannot crowd out the others
		s.held = 0
	}
	if t.index >= len(s.idle) {
		s.idle = append(s.idle, make([]*buffer, t.index+1-len(s.idle))...)
	}
	b.next = s.idle[t.index]
	s.idle[t.index] = b
	s.held += b.bytes
}
