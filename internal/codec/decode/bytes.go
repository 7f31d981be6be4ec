package decode

import (
	"bytes"
	"reflect"
	"slices"

	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/kernel"
	"github.com/jink-json/jink/internal/mem"
)

func decodeBytes(d *decoder, n *node, p mem.Ptr, i int) int {
	if c := d.in.At(i); c == '[' && d.has(option.LegacyBytes) {
		return n.asList(d, n, p, i)
	} else if c != '"' {
		return decodeNull(d, n, p, i)
	}
	text, i, end := d.in.Unquote(i)
	if end == failed {
		return d.mismatch(n, p, i)
	}
	needed := len(bytes.TrimRight(text, "=")) * 3 / 4 // the room with which Go 1.27 keeps the old array
	if d.has(option.LooseBase64) && end-i-2 != len(text) {
		text = slices.DeleteFunc(text, func(c byte) bool { return c == '\r' || c == '\n' }) // escapes put text in scratch space
	}
	var out []byte
	if n.reusesBytes {
		out = *mem.At[[]byte](p)
	}
	room, direct := len(text)/4*3, false
	if n.kind == reflect.Slice && cap(out) < max(needed, 1) {
		// Its capacity is Go 1.27's, which can show if the name comes again.
		out = d.alloc.Bytes(needed)
		direct = cap(out) >= room
	}
	dst := out
	if !direct {
		dst = d.in.Scratch(room)
	}
	size, ok := kernel.DecodeBase64(dst[:room], text)
	switch {
	case !ok || n.kind == reflect.Array && size != n.length:
		return d.mismatch(n, p, i)
	case n.kind == reflect.Array:
		copy(mem.Span(p, size), dst[:size])
	case direct:
		*mem.At[[]byte](p) = out[:size]
	default:
		*mem.At[[]byte](p) = append(out[:0], dst[:size]...)
	}
	return end
}

func decodeRaw(d *decoder, n *node, p mem.Ptr, i int) int {
	i, end := d.in.Value(i)
	if end == failed {
		return d.mismatch(n, p, i)
	}
	d.coder.noteWhole(d.in.Offset(end))
	raw := mem.At[[]byte](p)
	*raw = d.alloc.CopyBytes(*raw, d.in.Buf[i:end])
	return end
}
