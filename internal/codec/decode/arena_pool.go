package decode

import (
	"reflect"

	"github.com/jink-json/jink/internal/codec/gotype"
	"github.com/jink-json/jink/internal/mem"
)

// Sizes in bytes of an arena's slab, and of the chunk of each of its pools.
const (
	firstArenaChunk = 512
	maxArenaStep    = 1 << 20 // what it grows by at most, unless one value needs more
	alwaysKept      = 1 << 20
)

// demand follows how many bytes a slab or a pool gives out in a round, from one Reset to the
// next. A round that outgrows its chunk adds others, and Reset replaces them all with one.
type demand struct {
	retired int // in this round's earlier chunks
	peak    int // of earlier rounds; it fades
}

// next retires a chunk of which used bytes are taken, and returns the size of one with room for n.
func (m *demand) next(used, n int) int {
	m.retired += used
	return max(n, min(m.retired, maxArenaStep), firstArenaChunk)
}

// limit is the most that may be kept after this round. Only earlier rounds raise it,
// so the memory of one huge message goes at once.
func (m *demand) limit() int { return max(alwaysKept, 4*m.peak) }

// settle ends a round whose last chunk has size bytes, and returns the size for the next.
func (m *demand) settle(used, size int) int {
	if used += m.retired; m.retired > 0 {
		size = max(size, used+used/4)
	}
	if size > m.limit() {
		size = 2 * m.peak
	}
	m.retired, m.peak = 0, max(used, m.peak-m.peak/8)
	return size
}

// A pool gives out values of one type, in order, from an array of that type.
// Those not yet given out are zero, unless they are poisoned.
type pool struct {
	chunk     mem.Ptr
	used, cap int
	size      int // of a value
	plain     bool
	demand    demand
	retired   []mem.Slice // the used parts of earlier chunks, if they are to be poisoned
	from, to  sliceView
}

// A sliceView shows reflect an array of a pool's type, without allocating.
type sliceView struct {
	value  reflect.Value
	header *mem.Slice
}

func newSliceView(elem reflect.Type) sliceView {
	ptr := reflect.New(reflect.SliceOf(elem))
	return sliceView{ptr.Elem(), mem.At[mem.Slice](ptr.UnsafePointer())}
}

func (v sliceView) of(data mem.Ptr, n int) reflect.Value {
	*v.header = mem.Slice{Data: data, Len: n, Cap: n}
	return v.value
}

// forget keeps the view from holding on to an array.
func (v sliceView) forget() { *v.header = mem.Slice{} }

func newPool(t reflect.Type) *pool {
	return &pool{size: int(t.Size()), plain: !gotype.HasPointers(t), from: newSliceView(t), to: newSliceView(t)}
}

// take returns n > 0 zero values in a row.
func (p *pool) take(n int) mem.Ptr {
	if p.size == 0 {
		return noElements
	}
	if n > p.cap-p.used {
		if poisons {
			p.retired = append(p.retired, mem.Slice{Data: p.chunk, Len: p.used})
		}
		p.newChunk(p.demand.next(p.used*p.size, n*p.size))
	}
	first := mem.Add(p.chunk, uintptr(p.used*p.size))
	if p.used += n; poisons {
		p.to.of(first, n).Clear()
	}
	return first
}

func (p *pool) newChunk(bytes int) {
	p.from.forget()
	p.to.forget()
	p.to.value.Grow(bytes / p.size)
	p.chunk, p.used, p.cap = p.to.header.Data, 0, p.to.header.Cap
}

// grow adds capacity to s, which is full. The slice that was taken last grows where it is,
// so most lists are never copied.
func (p *pool) grow(s *mem.Slice) {
	switch old := *s; {
	case s.Cap == 0:
		s.Data, s.Cap = p.take(1), 1
	case s.Cap <= p.used && p.used < p.cap && s.Data == mem.Add(p.chunk, uintptr((p.used-s.Cap)*p.size)):
		if p.take(1); poisons { // take has then cleared the value, in which a stale s may lie
			*s = old
		}
		s.Cap++
	default:
		data := p.take(2 * old.Cap)
		reflect.Copy(p.to.of(data, old.Cap), p.from.of(old.Data, old.Cap))
		p.from.forget()
		*s = mem.Slice{Data: data, Len: old.Len, Cap: 2 * old.Cap}
	}
}

// reset ends a round. Unless reuse is set, it leaves what has been given out as it is.
func (p *pool) reset(reuse bool) {
	size := p.demand.settle(p.used*p.size, p.cap*p.size)
	if poisons && reuse {
		for _, part := range append(p.retired, mem.Slice{Data: p.chunk, Len: p.used}) {
			values := p.to.of(part.Data, part.Len)
			values.Clear()
			poison(values)
		}
	}
	switch p.retired = nil; {
	case size != p.cap*p.size:
		p.newChunk(size)
	case p.used == 0:
	case !reuse:
		p.newChunk(p.used*p.size + p.used*p.size/8)
	case !poisons:
		p.to.of(p.chunk, p.used).Clear() // now, so that it keeps nothing alive
	}
	p.used = 0
}
