package decode

import (
	"github.com/jink-json/jink/internal/alloc"
	"github.com/jink-json/jink/internal/codec/input"
	"github.com/jink-json/jink/internal/kernel"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/wire"
)

func decodeString(d *decoder, n *node, p mem.Ptr, i int) int {
	if d.in.At(i) != '"' {
		return decodeNull(d, n, p, i)
	}
	s, end := d.string(i)
	if end == failed {
		return d.mismatch(n, p, failed)
	}
	*mem.At[string](p) = s
	return end
}

// string returns a copy of the string whose opening quote is at i, and its end.
func (d *decoder) string(i int) (s string, end int) {
	size := 0
	if i < d.in.Safe {
		size = d.in.PlainLen(i)
		if size <= alloc.MaxShort && mem.Load8(d.in.Buf, i+1+size) == '"' {
			if size == 0 {
				return "", i + 2
			}
			return d.alloc.ShortString(d.in.Buf, i+1, size), i + size + 2
		}
	}
	text, _, end := d.in.UnquoteFrom(i, size)
	return d.alloc.String(text), end
}

// stringInto stores the string whose opening quote is at i < Safe, and returns its end. If the
// string is not plain or not whole, it may return 0 instead, and has then read nothing.
func (d *decoder) stringInto(s *string, i int) (end int) {
	size := d.in.PlainLen(i)
	if mem.Load8(d.in.Buf, i+1+size) != '"' {
		return d.longStringInto(s, i, size)
	}
	switch {
	case size == 0:
		*s = ""
	case size <= alloc.MaxShort:
		*s = d.alloc.ShortString(d.in.Buf, i+1, size)
	default:
		*s = d.alloc.LongString(mem.Range(d.in.Buf, i+1, i+1+size))
	}
	return i + size + 2
}

// longStringInto is stringInto after so many plain bytes. Finishing a plain string here gains 3 to 5% on records of URLs.
func (d *decoder) longStringInto(s *string, i, plain int) (end int) {
	if d.in.Streaming() { // reading on would move i
		return 0
	}
	if b := d.in.Buf; plain == input.MaxPlain && i+1+plain < len(b) {
		plain += kernel.PlainRun(b[i+1+plain:], kernel.StopBadUTF8)
		if d.in.At(i+1+plain) == '"' {
			*s = d.alloc.LongString(mem.Range(b, i+1, i+1+plain))
			return i + plain + 2
		}
	}
	text, _, end := d.in.UnquoteFrom(i, plain)
	if end == failed {
		return 0
	}
	*s = d.alloc.String(text)
	return end
}

// decodeQuotedString reads a string inside a string: v1's ",string".
func decodeQuotedString(d *decoder, n *node, p mem.Ptr, i int) int {
	return d.quotedString(n, p, i, ^wire.Flaw(0))
}

func (d *decoder) quotedString(n *node, p mem.Ptr, i int, refused wire.Flaw) int {
	if d.in.At(i) != '"' {
		return decodeNull(d, n, p, i)
	}
	text, i, end := d.in.Unquote(i)
	inner, size, flaws := wire.AppendUnquote(d.in.Scratch(len(text))[:0], text)
	if flaws&refused != 0 || size != len(text) {
		return d.quotedNull(n, p, text, i, end)
	}
	*mem.At[string](p) = d.alloc.String(inner)
	return end
}
