//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package encode

import (
	"slices"

	"github.com/jink-json/jink/internal/codec/bridge"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/wire"
)

// writeScalar writes a plain string, a finite number or a bool on a coder without white space.
// That is most of what methods ask for, and needs no encoder.
func (n *node) writeScalar(c *bridge.Encoder, p mem.Ptr, escape wire.Escape) (ok bool) {
	room := stepRoom
	if n.op == opString {
		room += len(*mem.At[string](p))
	}
	b := delimited(c, slices.Grow(c.Buf, room))
	switch n.op {
	case opString:
		s := *mem.At[string](p)
		if end := wire.PutPlain(b, len(b), s, escape); end > 0 {
			b = b[:end]
		} else if b, ok = wire.FinishQuote(b, s, -end, escape); !ok {
			return false
		}
	case opFloat64:
		if !wire.IsFinite(*mem.At[float64](p)) {
			return false
		}
		fallthrough
	default:
		b = n.run(nil, n, p, b) // these steps use the encoder only to fail
	}
	c.Wrote(b)
	return true
}

// delimited appends to b the comma or colon that c's next value needs.
func delimited(c *bridge.Encoder, b []byte) []byte {
	if delimiter := c.Delimiter(); delimiter != 0 {
		return append(b, delimiter)
	}
	return b
}

// endScalar lets c flush after a value that was written without an encoder.
func (ps *Plans) endScalar(c *bridge.Encoder) error {
	if err := c.EndValue(); err != nil {
		c.Fail()
		return inVersion(ps.flags, err)
	}
	return nil
}
