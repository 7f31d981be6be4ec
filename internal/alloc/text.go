package alloc

import (
	"bytes"
	"math"

	"github.com/jink-json/jink/internal/mem"
)

const (
	// BlockSize bounds what a kept string or boxed scalar holds on to besides itself.
	BlockSize = 64
	// MaxShort is the length up to which a string is worth a new block.
	MaxShort = BlockSize / 2
	// maxInline is the length up to which a boxed string's header and bytes are one allocation.
	// That has to be zeroed first, which a long string would notice.
	maxInline = 256
)

// A Block is the memory from which short strings and boxed scalars are being cut. The
// bytes before used never change, except in an arena. The zero value is ready to use.
type Block struct {
	buf  []byte
	used int
}

func (b *Block) room() int { return len(b.buf) - b.used }

func (b *Block) renew() {
	b.buf = new([BlockSize]byte)[:]
	b.used = 0
}

// Unshare gives up b's room if a copy of b has used it, since boxes there must not change. It
// is for a Block that only boxes: its room is zero, and no box starts with a zero word.
func (b *Block) Unshare() {
	if at := (b.used + 7) &^ 7; at+8 <= len(b.buf) && mem.Load64(b.buf, at) != 0 {
		b.used = len(b.buf)
	}
}

// cut makes a string of the next n > 0 bytes, which have been written.
func (b *Block) cut(n int) string {
	b.used += n
	return mem.StringAt(b.buf, b.used-n, n)
}

// String returns string(text).
func (b *Block) String(text []byte) string {
	if len(text) == 0 || len(text) > max(b.room(), MaxShort) {
		return string(text)
	}
	if len(text) > b.room() {
		b.renew()
	}
	return b.cut(copy(b.buf[b.used:], text))
}

// String returns string(text).
func (a *Allocator) String(text []byte) string {
	if a.arena != nil && len(text) > a.text.room() {
		a.arena.renewText(&a.text, len(text))
	}
	return a.text.String(text)
}

// LongString is String for a text over MaxShort, which then needs fewer calls.
func (a *Allocator) LongString(text []byte) string {
	if a.arena != nil {
		return a.String(text)
	}
	return string(text)
}

// ShortString returns string(src[i:i+n]), for 0 < n <= MaxShort. src has eight bytes of capacity from i on.
func (a *Allocator) ShortString(src []byte, i, n int) string {
	b := &a.text
	if max(n, 8) > b.room() {
		if a.arena != nil {
			a.arena.renewText(b, MaxShort)
		} else {
			b.renew()
		}
	}
	copyShort(b.buf, b.used, src, i, n)
	return b.cut(n)
}

// copyShort copies n <= 32 bytes, or eight if n is less. Two moves that may overlap cost less than a call of copy.
func copyShort(dst []byte, at int, src []byte, i, n int) {
	if n > 16 {
		*mem.Block16(dst, at) = *mem.Block16(src, i)
		*mem.Block16(dst, at+n-16) = *mem.Block16(src, i+n-16)
		return
	}
	last := max(n-8, 0)
	mem.Store64(dst, at, mem.Load64(src, i))
	mem.Store64(dst, at+last, mem.Load64(src, i+last))
}

// Key returns string(text) for a map. It is never in an arena, as nothing says what a map does when its keys change.
func (a *Allocator) Key(text []byte) string {
	if a.arena != nil {
		return a.heapText.String(text)
	}
	return a.text.String(text)
}

// Lend returns a copy of text for a user's method, which may change or keep it.
func (a *Allocator) Lend(text []byte) []byte {
	switch {
	case len(text) == 0:
		return bytes.Clone(text)
	case a.arena != nil:
		return a.CopyBytes(nil, text)
	case len(text) <= MaxShort:
		return mem.Bytes(a.text.String(text))
	}
	return bytes.Clone(text)
}

// The type words of the interfaces that hold these.
var (
	StringTag = mem.Unbox("").Type
	floatTag  = mem.Unbox(0.0).Type
	intTag    = mem.Unbox(int64(0)).Type
	listTag   = mem.Unbox([]any(nil)).Type
)

// BoxString returns string(text) in an interface with the type word tag, which is that of a string type.
func (b *Block) BoxString(tag mem.Ptr, text []byte) any {
	if len(text) == 0 {
		return mem.Box(tag, mem.Unbox("").Data)
	}
	if len(text) > maxInline {
		return mem.Box(tag, mem.Addr(new(string(text))))
	}
	size := mem.StringHeaderSize + len(text)
	buf, at := b.buf, (b.used+7)&^7
	switch {
	case at+size <= len(buf):
		b.used = at + size
	case len(text) <= MaxShort && b.buf == nil: // many Decoders return only one token
		b.buf = newAligned(size)
		buf, at = b.buf, 0
		b.used = size
	case len(text) <= MaxShort:
		b.renew()
		buf, at = b.buf, 0
		b.used = size
	default:
		buf, at = newAligned(size), 0
	}
	copy(buf[at+mem.StringHeaderSize:], text)
	return mem.Box(tag, mem.InlineString(buf, at, len(text)))
}

// newAligned returns n bytes on the heap, which aligns a size under 16 only if it is whole words.
//
//go:noinline
func newAligned(n int) []byte { return make([]byte, n, (n+7)&^7) }

// BoxString is Block.BoxString.
func (a *Allocator) BoxString(tag mem.Ptr, text []byte) any {
	if a.arena == nil {
		return a.text.BoxString(tag, text)
	}
	box := a.arena.poolOf(stringType()).takeUncleared(1)
	*mem.At[string](box) = a.String(text)
	return mem.Box(tag, box)
}

// number returns the address of eight new bytes that hold bits.
func (b *Block) number(bits uint64) mem.Ptr {
	at := (b.used + 7) &^ 7
	if at+8 > len(b.buf) {
		b.renew()
		at = 0
	}
	b.used = at + 8
	box := mem.Add(mem.Data(b.buf), uintptr(at))
	*mem.At[uint64](box) = bits
	return box
}

// BoxFloat returns any(f).
func (b *Block) BoxFloat(f float64) any {
	bits := math.Float64bits(f)
	if bits == 0 { // see Unshare
		return 0.0
	}
	return mem.Box(floatTag, b.number(bits))
}

// BoxFloat returns any(f).
func (a *Allocator) BoxFloat(f float64) any {
	if a.arena == nil {
		return mem.Box(floatTag, a.text.number(math.Float64bits(f)))
	}
	box := a.arena.poolOf(floatType()).takeUncleared(1)
	*mem.At[float64](box) = f
	return mem.Box(floatTag, box)
}

// BoxInt returns any(n).
func (a *Allocator) BoxInt(n int64) any {
	if a.arena != nil {
		return n
	}
	return mem.Box(intTag, a.text.number(uint64(n)))
}

// BoxList returns a new list of n > 0 nils, both in an interface and as it is.
func (a *Allocator) BoxList(n int) (boxed any, list []any) {
	var header mem.Ptr
	switch {
	case a.arena != nil:
		header = a.arena.poolOf(listType()).takeUncleared(1)
		a.Make(AnyType(), mem.At[mem.Slice](header), n)
	case n == 1:
		header = newShortList[[1]any](n)
	case n == 2:
		header = newShortList[[2]any](n)
	case n <= 4:
		header = newShortList[[4]any](n)
	default:
		header = mem.Addr(new(make([]any, n)))
	}
	return mem.Box(listTag, header), *mem.At[[]any](header)
}

// newShortList allocates the array of a list together with the slice header that an interface points to,
// and returns the header. The array comes first, and the collector does not see the header's pointer back
// to it, so a finalizer on the first element works as on any other slice.
//
//go:noinline
func newShortList[Array [1]any | [2]any | [4]any](n int) mem.Ptr {
	list := new(struct {
		items  Array
		header [3]uintptr
	})
	list.header = [3]uintptr{uintptr(mem.Addr(list)), uintptr(n), uintptr(n)}
	return mem.Addr(&list.header)
}
