package encode

import (
	"cmp"
	"reflect"
	"time"
	"unicode/utf8"

	"github.com/jink-json/jink/internal/codec/gotype"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/kernel"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/wire"
)

// scalar plans a bool or a number.
func (c *compiler) scalar(n *node, inQuotes bool) {
	if inQuotes {
		inner := *n
		n.run, n.inner = encodeInQuotes, &inner
		n = &inner
	}
	switch kind := n.typ.Kind(); {
	case kind == reflect.Bool:
		n.run, n.op = encodeBool, opBool
	case kind == reflect.Float64:
		n.run, n.op = encodeFloat64, opFloat64
	case kind == reflect.Float32:
		n.run = encodeFloat32
	case gotype.IsInt(kind):
		n.run, n.op = encodeInt, opInteger
	default:
		n.run, n.op = encodeUint, opInteger
	}
}

// encodeNothing is the step of a type that is an error whatever its value.
func encodeNothing(e *encoder, n *node, p mem.Ptr, b []byte) []byte { return e.explain(n, p, b) }

func encodeBool(_ *encoder, _ *node, p mem.Ptr, b []byte) []byte {
	return b[:wire.PutBool(b, len(b), p)]
}

func encodeInt(_ *encoder, n *node, p mem.Ptr, b []byte) []byte {
	return b[:wire.PutInt(b, len(b), int64(loadInteger(p, n.size)))]
}

func encodeUint(_ *encoder, n *node, p mem.Ptr, b []byte) []byte {
	return b[:wire.PutUint(b, len(b), loadInteger(p, n.size)&maskOf(n.size))]
}

func encodeFloat64(e *encoder, n *node, p mem.Ptr, b []byte) []byte {
	if f := *mem.At[float64](p); wire.IsFinite(f) {
		return b[:wire.PutFloat64(b, len(b), f)]
	}
	return e.failNotFinite(n, p, b)
}

func encodeFloat32(e *encoder, n *node, p mem.Ptr, b []byte) []byte {
	if f := *mem.At[float32](p); wire.IsFinite(f) {
		return b[:wire.PutFloat32(b, len(b), f)]
	}
	return e.failNotFinite(n, p, b)
}

// spellNotFinite returns f as errors show it.
func spellNotFinite(f float64) string {
	switch {
	case f > 0:
		return "+Inf"
	case f < 0:
		return "-Inf"
	}
	return "NaN"
}

func encodeInQuotes(e *encoder, n *node, p mem.Ptr, b []byte) []byte {
	if v := n.typ; gotype.IsFloat(v.Kind()) {
		if f := v.Value(p).Float(); !wire.IsFinite(f) {
			return e.explain(n, p, b)
		}
	}
	return append(n.inner.run(e, n.inner, p, append(b, '"')), '"')
}

// quote appends s as a JSON string, or returns nil if the options refuse it.
func (e *encoder) quote(b []byte, s string) []byte {
	b = e.reserve(b, len(s)+stepRoom)
	end := wire.PutPlain(b, len(b), s, e.escape)
	if end > 0 {
		return b[:end]
	}
	// A short string is in b by now. With the room after it, it is long enough for the kernel.
	if len(s) < kernel.MinPlainRun && !wire.IsASCII(mem.Bytes(s)) && kernel.PlainRun(b[len(b)+1:len(b)+stepRoom], e.escape.Stops()) == len(s) {
		return b[:len(b)+len(s)+2]
	}
	escaped, valid := wire.PutEscaped(b, len(b)+1-end, s[-end:], e.escape)
	out := b[:escaped]
	if escaped == 0 {
		out, valid = e.finishQuote(b[:len(b)+1-end], s[-end:])
	}
	if !valid && !e.flags.Has(option.AllowInvalidUTF8) {
		return nil
	}
	return out
}

// putEscaped stores at b[i:] a string that the kernel has left, and so probably needs escapes. That saves
// quote's two tries, or 6% on short markup. It returns the index after it, where there is room for a comma, or else 0.
func (e *encoder) putEscaped(b []byte, i int, s string) (end int) {
	if len(s) > kernel.MaxString || e.layout.spaced {
		return 0
	}
	mem.Store8(b, i, '"')
	end, valid := wire.PutEscaped(b[:i+1], i+1, s, e.escape)
	if !valid && !e.flags.Has(option.AllowInvalidUTF8) {
		return 0
	}
	return end
}

// escapePiece is how much of a long string is escaped at a time.
const escapePiece = 8 << 10

// finishQuote appends the rest of a string and its closing quote. It makes room for
// each piece first, so that the buffer grows through the pool and not by append.
func (e *encoder) finishQuote(b []byte, rest string) (_ []byte, valid bool) {
	valid = true
	for len(rest) > 0 {
		size := min(len(rest), escapePiece)
		for limit := size + utf8.UTFMax - 1; size < min(len(rest), limit) && !utf8.RuneStart(rest[size]); {
			size++
		}
		var pieceIsValid bool
		b, pieceIsValid = wire.AppendEscape(e.reserve(b, size*len(`\u0000`)+stepRoom), rest[:size], e.escape)
		valid = valid && pieceIsValid
		rest = rest[size:]
	}
	return append(b, '"'), valid
}

func encodeString(e *encoder, n *node, p mem.Ptr, b []byte) []byte {
	if out := e.quote(b, *mem.At[string](p)); out != nil {
		return out
	}
	return e.explain(n, p, b)
}

// encodeQuotedString writes a string inside a string: v1's ",string".
func encodeQuotedString(e *encoder, n *node, p mem.Ptr, b []byte) []byte {
	inner, valid := wire.AppendQuote(e.work.tmp[:0], *mem.At[string](p), e.escape)
	e.work.tmp = inner
	if !valid && !e.flags.Has(option.AllowInvalidUTF8) {
		return e.explain(n, p, b)
	}
	return e.quote(b, mem.String(inner))
}

func encodeNumber(e *encoder, n *node, p mem.Ptr, b []byte) []byte {
	s := cmp.Or(*mem.At[string](p), "0")
	if size, ok := wire.NumberLen(mem.Bytes(s)); !ok || size != len(s) || e.flags.Has(option.RewriteRaw) {
		return e.explain(n, p, b)
	}
	if n.use&(quoted|asKey) != 0 || e.flags.Has(option.StringifyNumbers) {
		return e.quote(b, s)
	}
	return append(b, s...)
}

// encodeTime tries a printer of its own first, which makes records with times about 1.5 times as fast.
func encodeTime(e *encoder, n *node, p mem.Ptr, b []byte) []byte {
	if end := wire.PutTime(b, len(b)+1, mem.At[time.Time](p)); end != 0 {
		mem.Store8(b, len(b), '"')
		return append(b[:end], '"')
	}
	if out, err := mem.At[time.Time](p).AppendText(append(b, '"')); err == nil {
		return append(out, '"')
	}
	return e.explain(n, p, b)
}

// encodeEmbeddedTime saves a struct that embeds a time the call of its method, which allocates.
// Records with such times are 2.5 times as fast.
func encodeEmbeddedTime(e *encoder, n *node, p mem.Ptr, b []byte) []byte {
	end := wire.PutTime(b, len(b)+1, mem.At[time.Time](p))
	if end == 0 {
		return encodeByJSONMethod(e, n, p, b)
	}
	mem.Store8(b, len(b), '"')
	return append(b[:end], '"')
}

func encodeBytes(e *encoder, n *node, p mem.Ptr, b []byte) []byte {
	var src []byte
	if n.typ.Kind() == reflect.Array {
		src = mem.Span(p, n.length)
	} else {
		src = *mem.At[[]byte](p)
	}
	if src == nil && e.flags.Has(option.NilSliceAsNull) {
		return append(b, "null"...)
	}
	size := (len(src) + 2) / 3 * 4
	b = append(e.reserve(b, size+stepRoom), '"')
	kernel.EncodeBase64(b[len(b):len(b)+size], src)
	return append(b[:len(b)+size], '"')
}
