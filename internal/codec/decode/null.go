package decode

import (
	"reflect"

	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/wire"
)

// onNull is what null does to a value.
type onNull uint8

const (
	keepValue onNull = iota
	clearPointer
	clearSlice
	clearString
	clearValue
)

func (c *compiler) nullFor(t reflect.Type) onNull {
	switch kind := t.Kind(); {
	case kind == reflect.Pointer || kind == reflect.Map:
		return clearPointer
	case kind == reflect.Slice:
		return clearSlice
	case kind == reflect.Interface:
		return clearValue
	case c.has(option.LegacyMerge):
		return keepValue
	case kind == reflect.String:
		return clearString
	}
	return clearValue
}

// decodeNull is the step of a type that takes nothing but null. Other steps
// call it for any value that is not of their kind.
func decodeNull(d *decoder, n *node, p mem.Ptr, i int) int {
	if d.in.Four(i) != wire.Null {
		if d.in.At(i) != 'n' {
			return d.mismatch(n, p, i)
		}
		if i, _ = d.in.Value(i); i == failed {
			return d.mismatch(n, p, i)
		}
	}
	n.storeNull(p)
	return i + len("null")
}

func (n *node) storeNull(p mem.Ptr) {
	switch n.null {
	case clearPointer:
		*mem.At[mem.Ptr](p) = nil
	case clearSlice:
		*mem.At[mem.Slice](p) = mem.Slice{}
	case clearString:
		*mem.At[string](p) = ""
	case clearValue:
		n.zero(p)
	}
}

// decodeNothing is the step of a type that is an error whatever the input.
func decodeNothing(d *decoder, n *node, p mem.Ptr, i int) int { return d.mismatch(n, p, i) }

// quotedNull handles the string text, from i to end, that a ",string" field or a
// key does not otherwise take. v1 reads "null" as null.
func (d *decoder) quotedNull(n *node, p mem.Ptr, text []byte, i, end int) int {
	if string(text) != "null" || !d.has(option.Legacy) || n.use&quoted == 0 || n.strictQuotes {
		return d.mismatch(n, p, i)
	}
	n.storeNull(p)
	return end
}
