package alloc

import "github.com/jink-json/jink/internal/mem"

// Sizes in bytes of an arena's block of text, and of the chunk of each of its pools.
const (
	firstArenaChunk = 512
	maxArenaStep    = 1 << 20 // what it grows by at most, unless one value needs more
	alwaysKept      = 1 << 20
)

// demand follows how many bytes a block or a pool gives out in a round, from one Reset to the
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
	used += m.retired
	if m.retired > 0 {
		size = max(size, used+used/4)
	}
	if size > m.limit() {
		size = 2 * m.peak
	}
	m.retired, m.peak = 0, max(used, m.peak-m.peak/8)
	return size
}

// A pool gives out values of one type, in order, from an array of that type.
type pool struct {
	typ       *Type
	chunk     mem.Ptr
	used, cap int
	demand    demand
	retired   []mem.Slice // the used parts of earlier chunks, if they are to be poisoned
	mover     *mover
}

// take returns n > 0 zero values in a row. Someone may have written to them through a stale pointer since Reset.
func (p *pool) take(n int) mem.Ptr {
	first := p.takeUncleared(n)
	if p.typ.plain {
		clear(mem.Span(first, n*int(p.typ.Size)))
	} else if !isZero(first, n*int(p.typ.Size)) {
		p.mover.clear(p.typ, first, n)
	}
	return first
}

// isZero reports whether the size bytes at p, which are whole words, are zero.
func isZero(p mem.Ptr, size int) bool {
	var seen uintptr
	for at := 0; at < size; at += mem.StringHeaderSize / 2 {
		seen |= *mem.At[uintptr](mem.Add(p, uintptr(at)))
	}
	return seen == 0
}

// takeUncleared is take for a caller that overwrites the values.
func (p *pool) takeUncleared(n int) mem.Ptr {
	size := int(p.typ.Size)
	if size == 0 {
		return noElements
	}
	if n > p.cap-p.used {
		if poisons {
			p.retired = append(p.retired, mem.Slice{Data: p.chunk, Len: p.used})
		}
		p.newChunk(p.demand.next(p.used*size, n*size))
	}
	p.used += n
	return mem.Add(p.chunk, uintptr((p.used-n)*size))
}

func (p *pool) newChunk(bytes int) {
	p.chunk, p.used, p.cap = nil, 0, bytes/int(p.typ.Size)
	if p.cap > 0 {
		p.typ.makeArray(&p.mover.to, p.cap)
		p.chunk = p.mover.to.Data
		p.mover.to.Data = nil
	}
}

// grow adds capacity to s, which is full. The slice that was taken last grows where it is,
// so most lists are never copied. A stale s may itself lie in what is taken, so it is written last.
func (p *pool) grow(s *mem.Slice) {
	grown := *s
	switch {
	case grown.Cap == 0:
		grown.Data, grown.Cap = p.take(1), 1
	case grown.Cap <= p.used && p.used < p.cap && grown.Data == mem.Add(p.chunk, uintptr(p.used-grown.Cap)*p.typ.Size):
		p.take(1)
		grown.Cap++
	default:
		data := p.take(2 * grown.Cap)
		p.mover.copy(p.typ, data, grown.Data, grown.Cap)
		grown.Data, grown.Cap = data, 2*grown.Cap
	}
	*s = grown
}

// reset ends a round. Unless reuse is set, it leaves what has been given out as it is.
func (p *pool) reset(reuse bool) {
	used, held := p.used*int(p.typ.Size), p.cap*int(p.typ.Size)
	size := p.demand.settle(used, held)
	if poisons && reuse {
		for _, part := range append(p.retired, mem.Slice{Data: p.chunk, Len: p.used}) {
			values := p.typ.view(new(mem.Slice), part.Data, part.Len)
			values.Clear()
			poison(values)
		}
	}
	p.retired = nil
	switch {
	case size != held:
		p.newChunk(size)
	case used == 0:
	case !reuse:
		p.newChunk(used + used/8)
	case !poisons && !p.typ.plain:
		p.mover.clear(p.typ, p.chunk, p.used) // so that it keeps nothing alive
	}
	p.used = 0
}
