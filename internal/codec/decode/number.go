package decode

import (
	"math/bits"
	"strconv"

	"github.com/jink-json/jink/internal/codec/gotype"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/wire"
)

// Literals as they are loaded from the input. "false" lacks its first letter.
const (
	trueWord  = 't' | 'r'<<8 | 'u'<<16 | 'e'<<24
	falseWord = 'a' | 'l'<<8 | 's'<<16 | 'e'<<24
)

func decodeBool(d *decoder, n *node, p mem.Ptr, i int) int {
	if c := d.in.At(i); d.in.Streaming() && i+5 > len(d.in.Buf) && (c == 't' || c == 'f') {
		i, _ = d.in.Value(i)
	}
	switch {
	case d.in.Four(i) == trueWord:
		*mem.At[bool](p) = true
		return i + len("true")
	case d.in.Four(i+1) == falseWord && d.in.At(i) == 'f':
		*mem.At[bool](p) = false
		return i + len("false")
	}
	return decodeNull(d, n, p, i)
}

// decodeQuotedBool reads "true" or "false": v1's ",string".
func decodeQuotedBool(d *decoder, n *node, p mem.Ptr, i int) int {
	if d.in.At(i) != '"' {
		return decodeNull(d, n, p, i)
	}
	text, i, end := d.in.Unquote(i)
	if string(text) != "true" && string(text) != "false" {
		return d.quotedNull(n, p, text, i, end)
	}
	*mem.At[bool](p) = text[0] == 't'
	return end
}

// decodeInteger serves every width, signed or not.
func decodeInteger(d *decoder, n *node, p mem.Ptr, i int) int {
	if i < d.in.Safe {
		if v, end := n.integer(d.in.Buf, i); end != 0 && (wire.EndsNumber[mem.Load8(d.in.Buf, end)] || end == len(d.in.Buf) && !d.in.Streaming()) {
			n.storeInteger(p, v)
			return end
		}
	}
	return decodeNumber(d, n, p, i)
}

// integer reads the digits at b[i:], which has a margin. end is 0 unless they are usual and fit n.
func (n *node) integer(b []byte, i int) (v uint64, end int) {
	if mem.Load8(b, i) == '-' {
		if v, size := wire.ParseDigits(b, i+1); v != 0 && v <= n.maxNegative {
			return -v, i + 1 + size
		}
	} else if v, size := wire.ParseDigits(b, i); size != 0 && v <= n.max {
		return v, i + size
	}
	return 0, 0
}

func (n *node) storeInteger(p mem.Ptr, v uint64) {
	switch {
	case n.size >= 8:
		*mem.At[uint64](p) = v
	case n.size >= 4:
		*mem.At[uint32](p) = uint32(v)
	case n.size >= 2:
		*mem.At[uint16](p) = uint16(v)
	default:
		*mem.At[uint8](p) = uint8(v)
	}
}

func decodeFloat(d *decoder, n *node, p mem.Ptr, i int) int {
	if i < len(d.in.Buf) {
		if end := d.float(n, p, i); end != 0 {
			return end
		}
	}
	return decodeNumber(d, n, p, i)
}

// float stores the number at i and returns its end, or 0 if it is invalid, too large or may go on.
func (d *decoder) float(n *node, p mem.Ptr, i int) (end int) {
	if n.size == 4 {
		if f, end, ok := wire.ParseFloat32(d.in.Buf, i); ok && d.in.IsFinal(end) && wire.IsFinite(f) {
			*mem.At[float32](p) = f
			return end
		}
	} else if f, end, ok := wire.ParseFloat64(d.in.Buf, i); ok && d.in.IsFinal(end) && wire.IsFinite(f) {
		*mem.At[float64](p) = f
		return end
	}
	return 0
}

// decodeNumber is the general step for a number, wherever in the input it lies.
func decodeNumber(d *decoder, n *node, p mem.Ptr, i int) int {
	if !wire.IsNumberStart(d.in.At(i)) {
		return decodeNull(d, n, p, i)
	}
	i, end := d.in.Value(i)
	if end == failed || !d.storeNumber(n, p, d.in.Buf[i:end]) {
		return d.mismatch(n, p, i)
	}
	return end
}

// decodeQuotedNumber reads a number inside a string.
func decodeQuotedNumber(d *decoder, n *node, p mem.Ptr, i int) int {
	if d.in.At(i) != '"' {
		return decodeNull(d, n, p, i)
	}
	if i < d.in.Safe && n.max != 0 { // mostly an id or a map key
		if v, end := n.integer(d.in.Buf, i+1); end != 0 && mem.Load8(d.in.Buf, end) == '"' {
			n.storeInteger(p, v)
			return end + 1
		}
	}
	text, i, end := d.in.Unquote(i)
	// v1 takes whatever strconv does, such as "007".
	lenient := !n.strictQuotes && len(text) > 0 && (wire.IsNumberStart(text[0]) || n.anyStart)
	if !isNumber(text) && !lenient || !d.storeNumber(n, p, text) {
		return d.quotedNull(n, p, text, i, end)
	}
	return end
}

func isNumber(text []byte) bool {
	size, ok := wire.NumberLen(text)
	return ok && size == len(text)
}

// decodeNumberType fills a Number, which takes its text with or without quotes.
func decodeNumberType(d *decoder, n *node, p mem.Ptr, i int) int {
	if d.in.At(i) == '"' {
		return decodeQuotedNumber(d, n, p, i)
	}
	return decodeNumber(d, n, p, i)
}

// wholeInteger is integer for all of text, in any form that strconv takes. It needs no margin.
func (n *node) wholeInteger(text []byte) (v uint64, ok bool) {
	isNegative := false
	if isSigned := n.maxNegative != 0; isSigned && len(text) > 0 && (text[0] == '-' || text[0] == '+') {
		isNegative, text = text[0] == '-', text[1:]
	}
	for _, c := range text {
		high, low := bits.Mul64(v, 10)
		v = low + uint64(c-'0')
		if c-'0' > 9 || high != 0 || v < low {
			return 0, false
		}
	}
	if isNegative {
		return -v, len(text) > 0 && v <= n.maxNegative
	}
	return v, len(text) > 0 && v <= n.max
}

// storeNumber converts text, if it fits n's type.
func (d *decoder) storeNumber(n *node, p mem.Ptr, text []byte) bool {
	switch {
	case n.max != 0:
		v, ok := n.wholeInteger(text)
		if ok {
			n.storeInteger(p, v)
		}
		return ok
	case gotype.IsFloat(n.kind):
		f, err := strconv.ParseFloat(mem.String(text), 8*int(n.size))
		if err != nil {
			return false
		}
		if n.size == 4 {
			*mem.At[float32](p) = float32(f)
		} else {
			*mem.At[float64](p) = f
		}
	default:
		*mem.At[string](p) = d.alloc.String(text)
	}
	return true
}
