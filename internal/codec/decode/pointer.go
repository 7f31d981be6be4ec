package decode

import (
	"errors"
	"reflect"

	"github.com/jink-json/jink/internal/codec/gotype"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/codec/stdjson"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/wire"
)

// maxHops bounds the pointers and interfaces followed for one value. Only a
// cycle gets there, on which the standard library overflows its stack.
const maxHops = 1000

var errPointerCycle = errors.New("json: cannot unmarshal into a cycle of pointers")

func (c *compiler) pointer(n *node) {
	t := n.typ.Type
	u := n.use&(quoted|asKey) | through(t)
	if t.Elem().Kind() == reflect.Pointer && c.flags.Has(option.Legacy) {
		u &^= quoted
	}
	n.run, n.elem = decodePointer, c.child(n, t.Elem(), u)
	if u&quoted != 0 && c.flags.Has(option.Legacy) || t.Elem().Kind() == reflect.Pointer {
		n.run = decodeOddPointer
	}
}

func decodePointer(d *decoder, n *node, p mem.Ptr, i int) int {
	if d.at(i) == 'n' {
		return d.other(n, p, i)
	}
	ptr, elem := mem.At[mem.Ptr](p), n.elem
	if *ptr == nil {
		*ptr = elem.allocate()
	}
	d.noteOuter(n.typ.Type, i)
	return elem.run(d, elem, *ptr, i)
}

// decodeOddPointer is decodePointer for a chain of pointers, or under v1's
// ",string", where "null" means null.
func decodeOddPointer(d *decoder, n *node, p mem.Ptr, i int) int {
	if !d.hop(i) {
		return d.failCycle()
	}
	if n.elem.use&quoted != 0 && d.flags.Has(option.Legacy) {
		c := d.at(i)
		if c == '"' {
			text, _, end := d.text(i)
			if string(text) == "null" && (option.Classic || end-i == len(`"null"`) && n.elem.takesQuotedNull()) {
				return d.otherQuoted(n, p, text, i, end)
			}
			if option.Classic && n.elem.wantsText() && !isQuoted(text) {
				return d.explain(n, p, i) // the error names the pointer
			}
			if option.Classic && len(text) == 0 || len(text) > 0 && text[0] == 'n' && (option.Classic || string(text) == "null") {
				return d.explain(n, p, i)
			}
		} else if option.Classic && c != 'n' {
			return d.explain(n, p, i)
		}
	}
	return decodePointer(d, n, p, i)
}

func (n *node) wantsText() bool {
	return gotype.PointerMethodsOf(n.typ.Type)&gotype.Unmarshalers == gotype.UnmarshalText
}

// isQuoted reports whether text is a string token, as Go 1.26 wants it inside a ",string".
func isQuoted(text []byte) bool {
	_, size, flaws := wire.AppendUnquote(nil, text)
	return flaws&(wire.Malformed|wire.Truncated) == 0 && size == len(text)
}

func (n *node) takesQuotedNull() bool {
	kind := n.kind
	return !n.pinned && n.typ.Type != gotype.Number && (kind == reflect.Bool || kind == reflect.String || gotype.IsNumber(kind))
}

// hop counts a pointer followed without moving on from position i.
func (d *decoder) hop(i int) bool {
	if at := d.base + int64(d.position(i)); at != d.hopAt {
		d.hopAt, d.hops = at, 0
	}
	d.hops++
	return d.hops <= maxHops
}

func (d *decoder) failCycle() int {
	d.verify()
	return d.fail(errPointerCycle)
}

// allocate returns a new zero value. Common layouts bypass reflect.
func (n *node) allocate() mem.Ptr {
	switch {
	case n.plain && n.size == 8:
		return mem.Addr(new(uint64))
	case n.size == 1:
		return mem.Addr(new(uint8))
	case n.kind == reflect.String:
		return mem.Addr(new(string))
	case n.kind == reflect.Slice:
		return mem.Addr(new(mem.Slice))
	case n.kind == reflect.Map || n.kind == reflect.Pointer:
		return mem.Addr(new(mem.Ptr))
	}
	return reflect.New(n.typ.Type).UnsafePointer()
}

func (c *compiler) iface(n *node) {
	t := n.typ.Type
	n.run, n.typ, n.reach = decodeInterface, gotype.Fast(t), gotype.Interface|gotype.Bulk
	// v2 lets StringifyNumbers reach into an interface unless it takes its own short cut.
	stringified := c.flags.Has(option.StringifyNumbers) && c.flags.Has(option.AllowDuplicateNames)
	if (t == gotype.Any || option.Classic && t.NumMethod() == 0) && !stringified && !c.funcs.TouchAny() {
		n.run, n.untyped = decodeAny, true
	}
}

// decodeInterface decodes into what an interface holds, or into a new value of
// the default type for the input.
func decodeInterface(d *decoder, n *node, p mem.Ptr, i int) int {
	iface := n.typ.Value(p)
	held, c := iface.Elem(), d.at(i)
	if d.flags.Has(option.LegacyMerge) && held.IsValid() {
		isPointer := held.Kind() == reflect.Pointer && !held.IsNil()
		switch {
		case isPointer && c == 'n' && held.Elem().Kind() == reflect.Pointer:
			return d.other(d.plans.heldBy(held.Interface(), d.cfg), held.UnsafePointer(), i)
		case !isPointer || held.UnsafePointer() == p && held.Elem().Kind() == reflect.Interface:
			if held = (reflect.Value{}); !option.Classic {
				iface.SetZero()
			}
		}
	}
	switch {
	case c == 'n':
		return d.other(n, p, i)
	case held.IsValid():
	case n.typ.NumMethod() > 0:
		return d.explain(n, p, i)
	case option.Classic:
		v, end := d.any(i)
		if v != nil {
			*mem.At[any](p) = v
		}
		return end
	case n.untyped:
		return decodeAny(d, n, p, i)
	default:
		if held = reflect.ValueOf(d.defaultFor(c)); !held.IsValid() {
			return d.explain(n, p, i)
		}
	}
	if !d.hop(i) {
		return d.failCycle()
	}
	plan := d.plans.heldBy(held.Interface(), d.cfg)
	value := reflect.New(held.Type())
	value.Elem().Set(held)
	d.noteOuter(n.typ.Type, i)
	i = plan.run(d, plan, value.UnsafePointer(), i)
	iface.Set(value.Elem())
	return i
}

// defaultFor returns the zero of the type that an empty interface gives to a
// value that starts with c.
func (d *decoder) defaultFor(c byte) any {
	switch {
	case c == '"':
		return ""
	case c == 't' || c == 'f':
		return false
	case c == '{':
		return map[string]any(nil)
	case c == '[':
		return []any(nil)
	case !isNumberStart(c):
		return nil
	case d.flags.Has(option.UseNumber):
		return stdjson.Number("")
	}
	return 0.0
}
