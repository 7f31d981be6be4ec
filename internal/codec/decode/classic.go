package decode

import (
	"reflect"
	"sync/atomic"

	"github.com/jink-json/jink/internal/codec/gotype"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/wire"
)

// adaptToClassic gives n the steps in this file, where the classic rules differ. They do so most under ",string".
func (c *compiler) adaptToClassic(n *node) {
	n.wrapper = new(atomic.Pointer[gotype.Type])
	switch methods := c.methodsOf(n); {
	case n.filled != nil:
		n.filled = decodeClassicInterface
	case n.kind == reflect.Interface:
		n.step = decodeClassicInterface
	case n.use&quoted == 0:
	case n.typ.Type == gotype.Number:
		n.step, n.strictQuotes = decodeClassicQuotedNumberType, false
	case methods.Has(gotype.UnmarshalJSON):
		n.step = decodeQuotedByJSONMethod
	case methods.Has(gotype.UnmarshalText):
		n.step = decodeQuotedByTextMethod
	case n.kind == reflect.String:
		n.step = decodeClassicQuotedString
	case n.kind == reflect.Pointer && n.elem.kind != reflect.Pointer:
		n.step = decodeClassicQuotedPointer
	}
}

// decodeQuotedByJSONMethod gives the method what is inside the quotes.
func decodeQuotedByJSONMethod(d *decoder, n *node, p mem.Ptr, i int) int {
	i, end, ok := d.userValue(n, p, i)
	if !ok {
		return end
	}
	data := d.lend(i, end)
	if data[0] != 'n' {
		if data, _, _ = wire.AppendUnquote(nil, data); len(data) == 0 {
			return d.mismatch(n, p, i)
		}
	}
	return d.callJSONMethod(n, p, data, i, end)
}

// decodeQuotedByTextMethod wants a string inside the string.
func decodeQuotedByTextMethod(d *decoder, n *node, p mem.Ptr, i int) int {
	if !d.checkFrom(i) {
		return failed
	}
	if d.in.At(i) != '"' {
		return decodeNull(d, n, p, i)
	}
	text, i, end := d.in.Unquote(i)
	if !isQuoted(text) {
		return d.quotedNull(n, p, text, i, end)
	}
	text, _, _ = wire.AppendUnquote([]byte{}, text)
	return d.callTextMethod(n, p, text, i, end)
}

// decodeClassicQuotedString mends flawed text inside the inner quotes.
func decodeClassicQuotedString(d *decoder, n *node, p mem.Ptr, i int) int {
	return d.quotedString(n, p, i, wire.Malformed|wire.Truncated)
}

// isQuoted reports whether text is a string token.
func isQuoted(text []byte) bool {
	_, size, flaws := wire.AppendUnquote(nil, text)
	return flaws&(wire.Malformed|wire.Truncated) == 0 && size == len(text)
}

// decodeClassicQuotedPointer leaves the pointer nil for text that its target will refuse.
func decodeClassicQuotedPointer(d *decoder, n *node, p mem.Ptr, i int) int {
	if c := d.in.At(i); c == '"' {
		text, _, end := d.in.Unquote(i)
		if string(text) == "null" {
			return d.quotedNull(n, p, text, i, end)
		}
		wantsText := gotype.PointerMethodsOf(n.elem.typ.Type)&(gotype.UnmarshalJSON|gotype.UnmarshalText) == gotype.UnmarshalText
		if len(text) == 0 || text[0] == 'n' || wantsText && !isQuoted(text) {
			return d.mismatch(n, p, i)
		}
	} else if c != 'n' {
		return d.mismatch(n, p, i)
	}
	return decodePointer(d, n, p, i)
}

// decodeClassicQuotedNumberType takes a Number in one or two pairs of quotes, and checks little.
func decodeClassicQuotedNumberType(d *decoder, n *node, p mem.Ptr, i int) int {
	if d.in.At(i) != '"' {
		return decodeNull(d, n, p, i)
	}
	text, i, end := d.in.Unquote(i)
	if inner, _, _ := wire.AppendUnquote(nil, text); isQuoted(text) && isNumber(inner) {
		text = inner
	}
	if len(text) == 0 || !wire.IsNumberStart(text[0]) {
		return d.quotedNull(n, p, text, i, end)
	}
	*mem.At[string](p) = d.alloc.String(text)
	return end
}

// decodeClassicInterface replaces what an interface holds, unless that is a pointer.
// A value that cannot be stored leaves it as it was.
func decodeClassicInterface(d *decoder, n *node, p mem.Ptr, i int) int {
	switch held := heldPointer(n.typ.Value(p), p); {
	case held.IsValid():
		return d.intoHeld(n, p, held, i)
	case d.in.At(i) == 'n':
		return decodeNull(d, n, p, i)
	case n.typ.Type.NumMethod() > 0:
		return d.mismatch(n, p, i)
	}
	v, end := d.any(i)
	if v != nil {
		*mem.At[any](p) = v
	}
	return end
}

// classicEntry reads the key last, and stores nothing after a fatal error.
func (d *decoder) classicEntry(n *node, p mem.Ptr, e *entry, name []byte, i int) int {
	start, key := d.in.Top().Name, ""
	if n.table.stringKeys {
		key = d.alloc.Key(name)
	}
	i = d.entryValue(n, e.value, i)
	if i == failed {
		return failed
	}
	if n.table.stringKeys {
		*mem.At[string](e.key) = key
		n.table.store(p, e.key, e.value)
	} else if ok, fatal := d.typedKey(n.key, e.key, start); ok {
		n.table.store(p, e.key, e.value)
	} else if fatal {
		return failed
	}
	return i
}
