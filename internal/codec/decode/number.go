package decode

import (
	"strconv"

	"github.com/jink-json/jink/internal/codec/gotype"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/wire"
)

func decodeBool(d *decoder, n *node, p mem.Ptr, i int) int {
	if c := d.at(i); d.r != nil && i+5 > len(d.buf) && (c == 't' || c == 'f') {
		i, _ = d.value(i)
	}
	switch {
	case d.word(i) == trueWord:
		*mem.At[bool](p) = true
		return i + len("true")
	case d.word(i+1) == falseWord && d.at(i) == 'f':
		*mem.At[bool](p) = false
		return i + len("false")
	}
	return d.other(n, p, i)
}

// decodeQuotedBool reads "true" or "false": v1's ",string".
func decodeQuotedBool(d *decoder, n *node, p mem.Ptr, i int) int {
	if d.at(i) != '"' {
		return d.other(n, p, i)
	}
	text, i, end := d.text(i)
	if string(text) != "true" && string(text) != "false" {
		return d.otherQuoted(n, p, text, i, end)
	}
	*mem.At[bool](p) = text[0] == 't'
	return end
}

// decodeInteger serves every width, signed or not.
func decodeInteger(d *decoder, n *node, p mem.Ptr, i int) int {
	if i < d.safe {
		j, limit := i, n.max
		if mem.Load8(d.buf, i) == '-' {
			j, limit = i+1, n.maxNegative
		}
		if v, size := wire.ParseDigits(d.buf, j); size != 0 && v <= limit && wire.EndsNumber[mem.Load8(d.buf, j+size)] && (j == i || v != 0) {
			if j != i {
				v = -v
			}
			n.storeInteger(p, v)
			return j + size
		}
	}
	return decodeNumber(d, n, p, i)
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

func decodeFloat64(d *decoder, n *node, p mem.Ptr, i int) int {
	if i < len(d.buf) {
		if f, end, ok := wire.ParseFloat64(d.buf, i); ok && end < len(d.buf) && f-f == 0 {
			*mem.At[float64](p) = f
			return end
		}
	}
	return decodeNumber(d, n, p, i)
}

func decodeFloat32(d *decoder, n *node, p mem.Ptr, i int) int {
	if i < len(d.buf) {
		if f, end, ok := wire.ParseFloat32(d.buf, i); ok && end < len(d.buf) && f-f == 0 {
			*mem.At[float32](p) = f
			return end
		}
	}
	return decodeNumber(d, n, p, i)
}

// decodeNumber is the general step for a number, wherever in the input it lies.
func decodeNumber(d *decoder, n *node, p mem.Ptr, i int) int {
	if !isNumberStart(d.at(i)) {
		return d.other(n, p, i)
	}
	i, end := d.value(i)
	if end == stuck || !d.storeNumber(n, p, d.buf[i:end], end) {
		return d.explain(n, p, i)
	}
	return end
}

// decodeQuotedNumber reads a number inside a string.
func decodeQuotedNumber(d *decoder, n *node, p mem.Ptr, i int) int {
	if d.at(i) != '"' {
		return d.other(n, p, i)
	}
	if i < d.safe && n.max != 0 { // mostly an id or a map key
		v, size := wire.ParseDigits(d.buf, i+1)
		if end := i + 1 + size; size != 0 && mem.Load8(d.buf, end) == '"' && v <= n.max {
			n.storeInteger(p, v)
			return end + 1
		}
	}
	text, i, end := d.text(i)
	if option.Classic && n.typ.Type == gotype.Number && n.use&quoted != 0 && isQuoted(text) {
		if inner, _, _ := wire.AppendUnquote(nil, text); isNumber(inner) {
			text = inner
		}
	}
	// v1 takes whatever strconv does, such as "007".
	lenient := d.flags.Has(option.Legacy) && len(text) > 0 && (isNumberStart(text[0]) || !option.Classic) && (n.typ.Type != gotype.Number || option.Classic && n.use&quoted != 0)
	if !isNumber(text) && !lenient || !d.storeNumber(n, p, text, end) {
		return d.otherQuoted(n, p, text, i, end)
	}
	return end
}

func isNumber(text []byte) bool {
	size, ok := wire.NumberLen(text)
	return ok && size == len(text)
}

// decodeNumberType fills a Number, which takes its text with or without quotes.
func decodeNumberType(d *decoder, n *node, p mem.Ptr, i int) int {
	if d.at(i) == '"' {
		return decodeQuotedNumber(d, n, p, i)
	}
	return decodeNumber(d, n, p, i)
}

// storeNumber converts text, which ends at position end, if it fits n's type.
func (d *decoder) storeNumber(n *node, p mem.Ptr, text []byte, end int) bool {
	s, bits := mem.String(text), 8*int(n.size)
	switch kind := n.kind; {
	case gotype.IsInt(kind):
		v, err := strconv.ParseInt(s, 10, bits)
		if err != nil {
			return false
		}
		n.storeInteger(p, uint64(v))
	case gotype.IsUint(kind):
		v, err := strconv.ParseUint(s, 10, bits)
		if err != nil {
			return false
		}
		n.storeInteger(p, v)
	case gotype.IsFloat(kind):
		f, err := strconv.ParseFloat(s, bits)
		if err != nil {
			return false
		}
		n.typ.Value(p).SetFloat(f)
	default:
		*mem.At[string](p) = d.keep(text, end)
	}
	return true
}
