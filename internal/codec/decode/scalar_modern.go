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

// readSimple decodes the usual forms of a string, a number, a bool, null or [] from c.Buf[i:], which is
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
		if n.op == opSlice && bytes.HasPrefix(b[i:], []byte("[]")) && c.Depth() < scan.MaxDepth && !c.Quoted() {
			*mem.At[mem.Slice](p) = alloc.Empty()
			return i + len("[]")
		}
	case opFloat64:
		if f, end, ok := wire.ParseFloat64(b, i); ok && (end < len(b) || c.Reader == nil) && wire.IsFinite(f) {
			*mem.At[float64](p) = f
			return end
		}
	}
	return 0
}
