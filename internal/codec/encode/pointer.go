package encode

import (
	"errors"
	"math/bits"
	"reflect"

	"github.com/jink-json/jink/internal/codec/gotype"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/wire"
)

func (c *compiler) pointer(n *node) {
	t := n.typ.Type
	u := n.use & (quoted | asKey)
	if t.Elem().Kind() == reflect.Pointer && c.flags.Has(option.Legacy) {
		u &^= quoted
	}
	if option.Classic && t.Name() == "" && gotype.MethodsOf(t).Has(gotype.Marshalers) {
		u |= viaPointer
	}
	n.run, n.op = encodePointer, opPointer
	if kind := t.Elem().Kind(); kind == reflect.Pointer || kind == reflect.Interface {
		n.run, n.op = encodeHop, opNullable
	}
	n.elem = c.child(n, t.Elem(), u)
}

func encodePointer(e *encoder, n *node, p mem.Ptr, b []byte) []byte {
	target := *mem.At[mem.Ptr](p)
	switch {
	case target == nil && n.use&asKey != 0:
		return append(b, `""`...)
	case target == nil:
		return append(b, "null"...)
	case e.descend():
		return e.watch(n, p, b, encodeTarget)
	}
	b = n.elem.run(e, n.elem, target, b)
	e.ascend()
	return b
}

func encodeTarget(e *encoder, n *node, p mem.Ptr, b []byte) []byte {
	return n.elem.run(e, n.elem, *mem.At[mem.Ptr](p), b)
}

// encodeHop is encodePointer where another pointer may follow at the same depth.
func encodeHop(e *encoder, n *node, p mem.Ptr, b []byte) []byte {
	e.cycles.hops++
	switch {
	case e.cycles.hops > maxHops:
		b = e.fail(b, errTooDeep)
	case !option.Classic && e.cycles.hops > watchHops && *mem.At[mem.Ptr](p) != nil:
		b = e.watch(n, p, b, encodeTarget)
	default:
		b = encodePointer(e, n, p, b)
	}
	e.cycles.hops--
	return b
}

// maxHops stops a chain of distinct pointers well before the stack ends.
const maxHops = bits.UintSize << 13

var errTooDeep = errors.New("json: value is nested too deeply")

func encodeAny(e *encoder, _ *node, p mem.Ptr, b []byte) []byte { return e.any(*mem.At[any](p), b) }

// any writes the types that decoding produces without looking up a plan.
func (e *encoder) any(value any, b []byte) []byte {
	switch v := value.(type) {
	case nil:
		return append(b, "null"...)
	case string:
		if out := e.quote(b, v); out != nil {
			return out
		}
	case float64:
		if wire.IsFinite(v) {
			return b[:wire.PutFloat64(b, len(b), v)]
		}
	case bool:
		return b[:wire.PutBool(b, len(b), mem.Unbox(value).Data)]
	case map[string]any:
		if n := e.plans.anyMap; n.table != nil && n.table.shortcut != nil {
			if out, ok := anyByShape(e, n, v, b); ok {
				return out
			}
		}
	case []any:
		return encodeSlice(e, e.plans.anyList, mem.Unbox(value).Data, b)
	}
	return e.hold(e.plans.heldBy(value, e.cfg), value, b)
}

func encodeInterface(e *encoder, n *node, p mem.Ptr, b []byte) []byte {
	v := n.typ.Value(p).Interface()
	if v == nil {
		return append(b, "null"...)
	}
	if n.callsNilReceiver(v) {
		return e.explain(n, p, b)
	}
	return e.hold(e.plans.heldBy(v, e.cfg), v, b)
}

// callsNilReceiver reports whether v, held by the interface n, is a nil pointer whose method v1 calls.
func (n *node) callsNilReceiver(v any) bool { return n.nilReceiver && gotype.IsNilPointer(v) }

// hold encodes v, whose plan is n.
func (e *encoder) hold(n *node, v any, b []byte) []byte {
	p := e.work.pushHeld(n, v)
	if n.exposed || n.reach.Has(gotype.Coder) { // boxed values are shared, or even read-only
		copied := reflect.New(n.typ.Type)
		copied.Elem().Set(n.typ.Value(p))
		p = copied.UnsafePointer()
	}
	b = n.run(e, n, p, b)
	e.work.popHeld()
	return b
}

// pushHeld returns the address of the value in v, whose plan is n. It is valid until popHeld.
func (w *workspace) pushHeld(n *node, v any) mem.Ptr {
	w.held = append(w.held, v)
	iface := mem.At[mem.Iface](mem.Addr(&w.held[len(w.held)-1]))
	if n.inDataWord {
		return mem.Addr(&iface.Data)
	}
	return iface.Data
}

func (w *workspace) popHeld() {
	last := len(w.held) - 1
	w.held[last] = nil
	w.held = w.held[:last]
}
