package decode

import (
	"math/bits"

	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/kernel"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/wire"
)

// maxShort is the length from which the kernel copies a string faster than Go.
const maxShort = 64

func decodeString(d *decoder, n *node, p mem.Ptr, i int) int {
	if d.at(i) != '"' {
		return d.other(n, p, i)
	}
	s, end := d.string(i)
	if end == failed {
		return d.explain(n, p, failed)
	}
	*mem.At[string](p) = s
	return end
}

// string returns a copy of the string whose opening quote is at i, and its end.
// A plain one is copied to the slab while it is being scanned.
func (d *decoder) string(i int) (s string, end int) {
	k := 0
	if i < d.safe {
		for limit := min(len(d.slab)-d.used-7, maxShort); k < limit; k += 8 {
			w := mem.Load64(d.buf, i+1+k)
			mem.Store64(d.slab, d.used+k, w)
			if marks := wire.Special(w); marks != 0 {
				if k += bits.TrailingZeros64(marks) >> 3; mem.Load8(d.buf, i+1+k) != '"' {
					break
				}
				if k == 0 {
					return "", i + 2
				}
				return d.cut(k), i + k + 2
			}
		}
	}
	return d.longString(i, k)
}

// longString is string, after the first k bytes have been found plain and copied.
func (d *decoder) longString(i, k int) (s string, end int) {
	if d.slab == nil && i < d.safe && mem.Load8(d.buf, i+1) != '"' {
		d.renew(0, i)
		return d.string(i)
	}
	b, room := d.buf[i+1:], d.slab[d.used:]
	room = room[:min(len(room), len(b), maxCarve)]
	if k < len(room) && b[k] != '\\' {
		k += kernel.CopyPlain(room[k:], b[k:len(room)], kernel.StopBadUTF8)
		if 0 < k && k < len(room) && b[k] == '"' {
			return d.cut(k), i + k + 2
		}
	}
	if k < len(room) && b[k] == '\\' && len(room) > 4*maxShort {
		// The result is in the slab, or has outgrown it into an array of its own.
		if text, n, flaws := wire.AppendUnquoteFrom(room[:k:len(room)], d.buf[i:], k+1); flaws == 0 {
			if cap(text) == len(room) {
				d.used += len(text)
			}
			return mem.String(text), i + n
		}
	}
	text, _, end := d.textFrom(i, k)
	return d.keep(text, end), end
}

// text returns the content of the string whose opening quote is at i, and where
// its token now starts and ends. The content is valid until the next read.
func (d *decoder) text(i int) (text []byte, start, end int) { return d.textFrom(i, 0) }

// textFrom is text for a string whose first k bytes are known to be plain.
func (d *decoder) textFrom(i, k int) (text []byte, start, end int) {
	b := d.buf
	if j := i + 1 + k + kernel.PlainRun(b[i+1+k:], kernel.StopBadUTF8); j < len(b) && b[j] == '"' {
		return b[i+1 : j : j], i, j + 1
	}
	text, n, flaws := wire.AppendUnquote(d.tmp[:0], b[i:])
	if flaws&wire.Truncated != 0 && d.more {
		if i, _ = d.streamValue(i); i == failed {
			return nil, failed, failed
		}
		text, n, flaws = wire.AppendUnquote(d.tmp[:0], d.buf[i:])
	}
	if flaws&(wire.Truncated|wire.Malformed) != 0 || flaws != 0 && !d.flags.Has(option.AllowInvalidUTF8) {
		return nil, d.stop(i), failed
	}
	d.tmp = text
	return text, i, i + n
}

// name reads the member name at i, as text does, and records it in the trail.
func (d *decoder) name(i int) (name []byte, end int) {
	if d.at(i) != '"' {
		return nil, d.stop(i)
	}
	b := d.buf
	for j := i + 1; i < d.safe && j <= i+32; j += 8 {
		if marks := wire.Special(mem.Load64(b, j)); marks != 0 {
			if j += bits.TrailingZeros64(marks) >> 3; mem.Load8(b, j) != '"' {
				break
			}
			d.noteName(i)
			return mem.Range(b, i+1, j), j + 1
		}
	}
	if name, i, end = d.text(i); end != failed {
		d.noteName(i)
	}
	return name, end
}

// decodeQuotedString reads a string inside a string: v1's ",string".
func decodeQuotedString(d *decoder, n *node, p mem.Ptr, i int) int {
	return d.quotedString(n, p, i, ^wire.Flaw(0))
}

func (d *decoder) quotedString(n *node, p mem.Ptr, i int, refused wire.Flaw) int {
	if d.at(i) != '"' {
		return d.other(n, p, i)
	}
	text, i, end := d.text(i)
	s, size, flaws := wire.AppendUnquote(nil, text)
	if flaws&refused != 0 || size != len(text) {
		return d.otherQuoted(n, p, text, i, end)
	}
	*mem.At[string](p) = mem.String(s)
	return end
}
