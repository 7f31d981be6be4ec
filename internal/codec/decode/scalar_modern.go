//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package decode

import (
	"github.com/jink-json/jink/internal/codec/bridge"
	"github.com/jink-json/jink/internal/kernel"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/wire"
)

// readScalar decodes the usual forms of a string, a number, a bool or a nil pointer from c.Buf[i:], which
// is most of what methods ask for, without starting the engine. It returns the end of the
// value, or 0. Strings come from the slab of owner, if there is one.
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
			*mem.At[string](p) = owner.keep(b[i+1:end], end)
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
		if len(b)-i >= len("null") && mem.Load32(b, i) == nullWord && *mem.At[mem.Ptr](p) == nil {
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
