package json

import (
	"math"
	"math/bits"
	"reflect"

	"github.com/jink-json/jink/internal/alloc"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/scan"
	"github.com/jink-json/jink/internal/wire"
)

// usualToken reads a bracket, a plain or short string, a literal or a float that lies whole in the buffer
// and is right in its place. That is all the same on every toolchain. For anything else it reads nothing.
func (dec *Decoder) usualToken() (_ Token, ok bool) {
	b, i := dec.in.Buf, spaceEnd(dec.in.Buf, dec.pos)
	if i >= len(b) || !dec.inStep() {
		return nil, false
	}
	if c := b[i]; c == dec.place.closer() && c != 0 {
		dec.noteToken(0)
		return dec.bracket(c, i-dec.pos), true
	}
	if delimiter := dec.place.delimiter(); delimiter != 0 {
		if b[i] != delimiter {
			return nil, false
		}
		i = spaceEnd(b, i+1)
	}
	if i >= len(b) || dec.place.wantsName() && b[i] != '"' {
		return nil, false
	}
	if wire.IsOpener(b[i]) && len(dec.open) < scan.MaxDepth {
		dec.noteToken(0)
		return dec.bracket(b[i], i-dec.pos), true
	}
	token, end := dec.usualScalar(b, i)
	if end == 0 {
		return nil, false
	}
	dec.noteToken(end - i)
	dec.pos, dec.place = end, dec.place.next()
	return token, true
}

// spaceEnd returns the first index from i at which b has no white space.
func spaceEnd(b []byte, i int) int {
	for i < len(b) && b[i] <= ' ' && wire.IsSpace(b[i]) {
		i++
		for i+8 <= len(b) && mem.Load64(b, i) == ' '*0x0101010101010101 {
			i += 8
		}
	}
	return i
}

// plainEnd returns the first index from i at which b has a quote, a backslash, a control character or a byte outside ASCII.
func plainEnd(b []byte, i int) int {
	for ; i+8 <= len(b); i += 8 {
		if marks := wire.Special(mem.Load64(b, i)); marks != 0 {
			return i + bits.TrailingZeros64(marks)>>3
		}
	}
	for i < len(b) && byte(wire.Special(uint64(b[i]))) == 0 {
		i++
	}
	return i
}

// usualScalar converts the scalar at b[i:], and returns its end or 0. On Go 1.26 something must
// follow even a string, as its Decoder reads that far.
func (dec *Decoder) usualScalar(b []byte, i int) (_ Token, end int) {
	dec.tokens.Unshare() // callers copy a Decoder to look ahead
	switch c := b[i]; {
	case c == '"':
		end = plainEnd(b, i+1)
		if end < len(b) && b[end] == '"' && (end+1 < len(b) || !option.Classic) {
			return dec.tokens.BoxString(alloc.StringTag, b[i+1:end]), end + 1
		}
		return dec.shortString(b, i)
	case i+8 > len(b):
	case c == 't' || c == 'f':
		if v, size := wire.ParseBool(mem.Load64(b, i)); size != 0 {
			return v, i + size
		}
	case c == 'n':
		if mem.Load32(b, i) == wire.Null {
			return nil, i + len("null")
		}
	case dec.settings&useNumber != 0:
		if size, ok := wire.NumberLen(b[i:]); ok && i+size < len(b) {
			return dec.tokens.BoxString(mem.Unbox(Number("")).Type, b[i:i+size]), i + size
		}
	default:
		if f, end, ok := wire.ParseFloat64(b, i); ok && end < len(b) && wire.IsFinite(f) {
			return dec.tokens.BoxFloat(f), end
		}
	}
	return nil, 0
}

// shortString is usualScalar for a string with escapes or characters beyond ASCII.
func (dec *Decoder) shortString(b []byte, i int) (_ Token, end int) {
	var scratch [256]byte
	text, size, flaws := wire.AppendUnquote(scratch[:0], b[i:min(len(b)-1, i+len(scratch))])
	if flaws&(wire.Malformed|wire.Truncated) != 0 {
		return nil, 0
	}
	return dec.tokens.BoxString(alloc.StringTag, text), i + size
}

// bracket moves past the bracket c, which is allowed here, at index i from pos.
func (dec *Decoder) bracket(c byte, i int) Token {
	dec.pos += i + 1
	if !wire.IsOpener(c) {
		dec.place = dec.open[len(dec.open)-1]
		dec.open = dec.open[:len(dec.open)-1]
		return Delim(c)
	}
	dec.open = append(dec.open, dec.place.next())
	dec.place = afterOpenObject
	if c == '[' {
		dec.place = afterOpenArray
	}
	return Delim(c)
}

// scalar converts a valid token that is no bracket. A number may be out of range.
func (dec *Decoder) scalar(text []byte) (_ Token, ok bool) {
	switch c := text[0]; {
	case c == '"':
		return boxUnquoted(text), true
	case c == 'n':
		return nil, true
	case c == 't' || c == 'f':
		return c == 't', true
	case dec.settings&useNumber != 0:
		return Number(text), true
	}
	f, _, _ := wire.ParseFloat64(text, 0)
	return f, !math.IsInf(f, 0)
}

// boxUnquoted returns the content of a valid string token.
func boxUnquoted(quoted []byte) Token {
	text, _, _ := wire.AppendUnquote(make([]byte, 0, len(quoted)-2), quoted)
	if len(quoted)-len(text) > alloc.BlockSize { // escapes have left much room, which the string would keep
		return string(text)
	}
	return mem.String(text)
}

func rangeError(text []byte, offset int64) error {
	return &UnmarshalTypeError{Value: "number " + string(text), Type: reflect.TypeFor[float64](), Offset: offset}
}
