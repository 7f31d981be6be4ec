//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package encode

import (
	"slices"

	"github.com/jink-json/jink/internal/codec/bridge"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/wire"
)

// Most of what methods pass to MarshalEncode is a scalar or next to nothing. Such a value
// goes straight into the coder's buffer, since starting an encoder would take longer.

// writeSimple writes the value at p on a coder without white space, if it is simple.
func (ps *Plans) writeSimple(c *bridge.Encoder, n *node, p mem.Ptr) (ok bool) {
	var b []byte
	switch {
	case n.op == opString:
		s := *mem.At[string](p)
		b, ok = wire.AppendQuote(delimited(c, c.Buf), s, ps.escape)
	case n.op == opInteger || n.op == opBool || n.op == opFloat64 && wire.IsFinite(*mem.At[float64](p)):
		b, ok = n.run(nil, n, p, delimited(c, slices.Grow(c.Buf, stepRoom))), true // these steps use the encoder only to fail
	case n.custom || c.Quoted() || c.Depth() >= maxDepth:
	default:
		b, ok = ps.appendSmall(c, n, p)
	}
	if ok {
		c.Wrote(b)
	}
	return ok
}

// appendSmall appends the value at p to c's buffer if it is nil, empty, or a few numbers.
func (ps *Plans) appendSmall(c *bridge.Encoder, n *node, p mem.Ptr) (_ []byte, ok bool) {
	var text string
	switch {
	case n.record && len(n.fields) == 0:
		text = "{}"
	case n.op == opSlice && mem.At[mem.Slice](p).Len == 0:
		text = "[]"
		if mem.At[mem.Slice](p).Data == nil && ps.flags.Has(option.NilSliceAsNull) {
			text = "null"
		}
	case n.table != nil && n.typ.Value(p).Len() == 0:
		text = "{}"
		if *mem.At[mem.Ptr](p) == nil && ps.flags.Has(option.NilMapAsNull) {
			text = "null"
		}
	case (n.op == opPointer || n.op == opNullable || n.op == opAny) && *mem.At[mem.Ptr](p) == nil:
		text = "null"
	case n.isNumbers:
		const room = 4 * stepRoom
		b := delimited(c, slices.Grow(c.Buf, room+stepRoom))
		done, end := n.putNumberLists(p, 1, b, len(b), len(b)+room)
		return b[:max(end-len(","), 0)], done == 1
	default:
		return nil, false
	}
	return append(delimited(c, c.Buf), text...), true
}

// delimited appends to b the comma or colon that c's next value needs.
func delimited(c *bridge.Encoder, b []byte) []byte {
	if delimiter := c.Delimiter(); delimiter != 0 {
		return append(b, delimiter)
	}
	return b
}

// endValue lets c flush after a value that it has not written itself.
func (ps *Plans) endValue(c *bridge.Encoder) error {
	if err := c.EndValue(); err != nil {
		c.Fail()
		return inVersion(ps.flags, err)
	}
	return nil
}
