//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package decode

import (
	"bytes"

	"github.com/jink-json/jink/internal/alloc"
	"github.com/jink-json/jink/internal/codec/bridge"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/kernel"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/scan"
	"github.com/jink-json/jink/internal/wire"
)

// readSimple decodes the usual forms of a string, a number, a bool, null, or a container of at most one of them from c.Buf[i:], which is
// most of what methods ask for, without starting the engine. It returns the end of the value,
// or 0. Short strings share the blocks of owner, if there is one.
func (ps *Plans) readSimple(n *node, c *bridge.Decoder, owner *decoder, p mem.Ptr, i int) (end int) {
	switch first := c.Buf[i]; {
	case n.toScalar && first != 'n':
		target := *mem.At[mem.Ptr](p)
		if target == nil {
			target = n.elem.memory.New()
		}
		if end = n.elem.readScalar(c, owner, target, i); end != 0 {
			*mem.At[mem.Ptr](p) = target
		}
		return end
	case first == '[' && n.op == opSlice:
		return n.readShortSlice(c, owner, mem.At[mem.Slice](p), i)
	case first == '{' && n.object != nil && !ps.flags.Has(option.Legacy): // v1 must not write before it has checked
		return n.object.readOneMember(c, owner, p, i)
	case n.filled == nil:
		return n.readScalar(c, owner, p, i)
	case *mem.At[any](p) != nil:
		return 0
	case first == '"':
		return readBoxed[string](opString, c, owner, p, i)
	case first == 't' || first == 'f':
		return readBoxed[bool](opBool, c, owner, p, i)
	case wire.IsNumberStart(first) && !ps.flags.Has(option.UseNumber):
		return readBoxed[float64](opFloat64, c, owner, p, i)
	}
	return scalarNodes[opNullable].readScalar(c, owner, p, i)
}

// readShortSlice is readSimple for the list at i, if that is empty or has one scalar.
func (n *node) readShortSlice(c *bridge.Decoder, owner *decoder, s *mem.Slice, i int) (end int) {
	switch {
	case i+1 == len(c.Buf) || c.Depth() >= scan.MaxDepth || c.Quoted():
		return 0
	case c.Buf[i+1] == ']':
		*s = alloc.Empty()
		return i + len("[]")
	case !n.elem.op.isScalar() || s.Cap > 0 || !hasOneItem(c.Buf[i:]):
		return 0
	}
	item := n.elem.memory.New()
	end = n.elem.readScalar(c, owner, item, i+1)
	if end == 0 || !bytes.HasPrefix(c.Buf[end:], []byte("]")) {
		return 0
	}
	*s = mem.Slice{Data: item, Len: 1, Cap: 1}
	return end + 1
}

// readOneMember is readSimple for the object at i, if that has one scalar for a field. If it fails
// after writing that field, the engine then writes the same.
func (o *object) readOneMember(c *bridge.Decoder, owner *decoder, p mem.Ptr, i int) (end int) {
	m := guess(&o.names.Start)
	start := i + 1 + m.name.KeyLen()
	if !m.op.isScalar() || start >= len(c.Buf) || c.Depth() >= scan.MaxDepth || c.Quoted() || !m.name.Starts(c.Buf[i+1:]) || !hasOneItem(c.Buf[i:]) {
		return 0
	}
	end = m.node.readScalar(c, owner, mem.Add(p, m.offset), start)
	if end == 0 || !bytes.HasPrefix(c.Buf[end:], []byte("}")) {
		return 0
	}
	return end + 1
}

// hasOneItem guesses whether the container that starts text is short and has no comma.
func hasOneItem(text []byte) bool {
	for _, c := range text[:min(len(text), 32)] {
		if c == ',' || wire.IsCloser(c) {
			return c != ','
		}
	}
	return false
}

// scalarNodes has as much of a plan as readScalar needs, by op.
var scalarNodes = [...]node{opString: {op: opString}, opBool: {op: opBool}, opFloat64: {op: opFloat64}, opNullable: {op: opNullable}}

// readBoxed is readScalar for a T that goes into the empty interface at p.
func readBoxed[T string | bool | float64](o op, c *bridge.Decoder, owner *decoder, p mem.Ptr, i int) (end int) {
	var v T
	if end = scalarNodes[o].readScalar(c, owner, mem.Addr(&v), i); end != 0 {
		*mem.At[any](p) = v
	}
	return end
}

// readScalar is readSimple for a value that is stored at p itself.
func (n *node) readScalar(c *bridge.Decoder, owner *decoder, p mem.Ptr, i int) (end int) {
	b := c.Buf
	switch n.op {
	case opString:
		if b[i] != '"' {
			return 0
		}
		if end = i + 1 + kernel.PlainRun(b[i+1:], kernel.StopBadUTF8); end == len(b) || b[end] != '"' {
			return 0
		}
		if owner != nil {
			*mem.At[string](p) = owner.alloc.String(b[i+1 : end])
		} else {
			*mem.At[string](p) = string(b[i+1 : end])
		}
		return end + 1
	case opInteger, opBool:
		var padded [32]byte
		size := copy(padded[:24], b[i:])
		if n.op == opBool {
			if v, end := wire.ParseBool(mem.Load64(padded[:], 0)); end != 0 {
				*mem.At[bool](p) = v
				return i + end
			}
		} else if v, end := n.integer(padded[:], 0); end != 0 && (wire.EndsNumber[padded[end]] || end == size && c.Reader == nil) {
			n.storeInteger(p, v)
			return i + end
		}
	case opNullable, opSlice:
		if len(b)-i >= len("null") && mem.Load32(b, i) == wire.Null && *mem.At[mem.Ptr](p) == nil {
			return i + len("null")
		}
	case opFloat64:
		if f, end, ok := wire.ParseFloat64(b, i); ok && (end < len(b) || c.Reader == nil) && wire.IsFinite(f) {
			*mem.At[float64](p) = f
			return end
		}
	}
	return 0
}
