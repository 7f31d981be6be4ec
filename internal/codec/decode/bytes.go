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
	if c := d.at(i); c == '[' && d.flags.Has(option.LegacyBytes) {
		return n.asList(d, n, p, i)
	} else if c != '"' {
		return d.other(n, p, i)
	}
	text, i, end := d.text(i)
	if end == failed {
		return d.explain(n, p, i)
	}
	needed := len(bytes.TrimRight(text, "=")) * 3 / 4 // the room with which Go 1.27 keeps the old array
	if d.flags.Has(option.LooseBase64) && end-i-2 != len(text) {
		text = slices.DeleteFunc(text, func(c byte) bool { return c == '\r' || c == '\n' }) // escapes put text in d.tmp
	}
	var out []byte
	if n.reusesBytes {
		out = *mem.At[[]byte](p)
	}
	room, direct := len(text)/4*3, false
	if n.kind == reflect.Slice && cap(out) < max(needed, 1) {
		// Its capacity is Go 1.27's, which can show if the name comes again.
		if d.arena != nil && room > 0 {
			out = d.arenaBase64(room, needed)
		} else {
			out = slices.Grow([]byte{}, needed)
		}
		direct = cap(out) >= room
	}
	dst := out
	if !direct { // text may be at the start of d.tmp
		d.tmp = slices.Grow(d.tmp, room)
		dst = d.tmp[len(d.tmp):]
	}
	size, ok := kernel.DecodeBase64(dst[:room], text)
	switch {
	case !ok || n.kind == reflect.Array && size != n.length:
		return d.explain(n, p, i)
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
	i, end := d.value(i)
	if end == failed {
		return d.explain(n, p, i)
	}
	d.wholeEnd = d.in.Base + int64(end)
	raw := mem.At[[]byte](p)
	if d.arena != nil && cap(*raw) < end-i {
		*raw = d.arenaBytes(end - i)
	}
	*raw = append((*raw)[:0], d.buf[i:end]...)
	return end
}
