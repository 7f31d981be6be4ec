package decode

import (
	"errors"
	"math/bits"
	"reflect"

	"github.com/jink-json/jink/internal/codec/gotype"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/mem"
)

func (c *compiler) pointer(n *node) {
	t := n.typ.Type
	u := n.use&(quoted|asKey) | c.plans.through(t)
	if t.Elem().Kind() == reflect.Pointer && c.has(option.Legacy) {
		u &^= quoted
	}
	n.elem = c.child(n, t.Elem(), u)
	n.toScalar = n.elem.op.isScalar() && u&quoted == 0
	switch {
	case t.Elem().Kind() == reflect.Pointer:
		n.step = decodePointerChain
	case u&quoted != 0 && c.has(option.Legacy):
		n.step = decodeQuotedPointer
	default:
		n.step = decodePointer
	}
}

func decodePointer(d *decoder, n *node, p mem.Ptr, i int) int {
	if d.in.At(i) == 'n' {
		return decodeNull(d, n, p, i)
	}
	ptr, elem := mem.At[mem.Ptr](p), n.elem
	if *ptr == nil {
		if !d.spend(elem.size, i) {
			return failed
		}
		*ptr = d.alloc.New(elem.memory)
	}
	return elem.step(d, elem, *ptr, i)
}

// scalarTarget returns what the pointer at p points to, a value of n, which it allocates if need be.
func (d *decoder) scalarTarget(n *node, p mem.Ptr) mem.Ptr {
	ptr := mem.At[mem.Ptr](p)
	if *ptr == nil {
		d.charge(n.size)
		*ptr = d.alloc.New(n.memory)
	}
	return *ptr
}

func decodePointerChain(d *decoder, n *node, p mem.Ptr, i int) int {
	if !d.pointers.follow(d.offsetOf(i)) {
		return d.raise(&fault{kind: Cycle, start: i})
	}
	return decodePointer(d, n, p, i)
}

// decodeQuotedPointer is decodePointer under v1's ",string", where "null" means null.
func decodeQuotedPointer(d *decoder, n *node, p mem.Ptr, i int) int {
	if d.in.At(i) == '"' {
		if text, _, end := d.in.Unquote(i); string(text) == "null" {
			if end-i == len(`"null"`) && n.elem.takesQuotedNull() {
				return d.quotedNull(n, p, text, i, end)
			}
			return d.mismatch(n, p, i)
		}
	}
	return decodePointer(d, n, p, i)
}

func (n *node) takesQuotedNull() bool {
	kind := n.kind
	return !n.pinned && n.typ.Type != gotype.Number && (kind == reflect.Bool || kind == reflect.String || gotype.IsNumber(kind))
}

// offsetOf returns the offset in the whole text of position i, which may be failed.
func (d *decoder) offsetOf(i int) int64 { return d.in.Offset(d.in.Position(i)) }

// maxChain stops a chain of pointers for one value well before the stack ends.
const maxChain = bits.UintSize << 12

var errPointerCycle = errors.New("json: cannot unmarshal into a cycle of pointers")

// pointerWalk finds cycles among the pointers and interfaces that lead to the value at one offset. It
// also knows what the open interfaces hold, which no plan foresees.
type pointerWalk struct {
	offset int64
	count  int
	mark   uintptr // an interface on the way. It moves up at each power of two, which finds any cycle (Brent).
	held   []heldValue
}

// heldValue is the plan for what an interface holds, whose value stands in so many containers.
type heldValue struct {
	depth int
	node  *node
}

func (w *pointerWalk) reset() {
	w.count = 0
	if cap(w.held) > 16 {
		w.held = nil
	}
}

// follow counts one more pointer for the value at offset, and reports whether they are still few enough.
func (w *pointerWalk) follow(offset int64) bool {
	if offset != w.offset || w.count == 0 {
		w.offset, w.count, w.mark = offset, 0, 0
	}
	w.count++
	return w.count <= maxChain
}

// followInterface is follow for the interface at p. It also reports false if that has come before.
func (w *pointerWalk) followInterface(offset int64, p mem.Ptr) bool {
	if !w.follow(offset) || w.mark == uintptr(p) {
		return false
	}
	if w.mark == 0 || bits.OnesCount(uint(w.count)) == 1 {
		w.mark = uintptr(p)
	}
	return true
}

func (w *pointerWalk) enterHeld(depth int, n *node) { w.held = append(w.held, heldValue{depth, n}) }
func (w *pointerWalk) leaveHeld()                   { w.held = w.held[:len(w.held)-1] }
