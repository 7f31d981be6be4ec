package encode

import (
	"reflect"

	"github.com/jink-json/jink/internal/codec/gotype"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/codec/stdjson"
	"github.com/jink-json/jink/internal/mem"
)

// table is the plan for a map's keys.
type table struct {
	key          *node
	keyType      gotype.Type
	keys, values *bufferType
	stringKeys   bool // a key is its own name
	checkNames   bool // different keys can have the same name
	sorted       bool
	shortcut     shortcut // or nil
	// eachNative, if set, is eachByReflect for a type of map that Go code can range over.
	eachNative func(e *encoder, w *walk, p mem.Ptr, b []byte) []byte
}

func (c *compiler) mapping(n *node) {
	t := n.typ.Type
	if key := c.child(n, t.Key(), asKey|noAddress); c.givesName(key) {
		c.entries(n, key)
	} else {
		n.run, n.reach = encodeNothing, gotype.Coder
	}
}

// entries plans the map n, given the plan for its keys.
func (c *compiler) entries(n, key *node) {
	t, kind := n.typ.Type, key.typ.Kind()
	n.run, n.typ = encodeMap, gotype.Fast(t)
	n.elem = c.child(n, t.Elem(), noAddress)
	keysMayClash := key.custom || kind == reflect.Pointer || gotype.IsFloat(kind) || kind == reflect.String && c.flags.Has(option.AllowInvalidUTF8)
	n.table = &table{
		key:        key,
		keyType:    gotype.Fast(t.Key()),
		keys:       bufferTypeFor(t.Key(), true),
		values:     bufferTypeFor(t.Elem(), false),
		stringKeys: key.op == opString && (option.Classic || !gotype.PointerMethodsOf(t.Key()).Has(gotype.Marshalers|gotype.Unmarshalers)),
		sorted:     c.flags.Has(option.Deterministic),
		checkNames: keysMayClash && !c.flags.Has(option.AllowDuplicateNames),
	}
	if t.Key() == reflect.TypeFor[string]() && n.table.stringKeys {
		n.table.eachNative = nativeLoopFor(t.Elem())
		if !n.table.checkNames {
			n.table.shortcut = shortcutFor(n.elem)
		}
	}
}

// nativeLoopFor returns the table.eachNative for maps from strings to elem, or nil.
func nativeLoopFor(elem reflect.Type) func(*encoder, *walk, mem.Ptr, []byte) []byte {
	switch elem {
	case reflect.TypeFor[any]():
		return eachNative[any]
	case reflect.TypeFor[string]():
		return eachNative[string]
	case reflect.TypeFor[int]():
		return eachNative[int]
	case reflect.TypeFor[int64]():
		return eachNative[int64]
	case reflect.TypeFor[float64]():
		return eachNative[float64]
	case reflect.TypeFor[bool]():
		return eachNative[bool]
	case reflect.TypeFor[[]string]():
		return eachNative[[]string]
	case gotype.Raw:
		return eachNative[stdjson.RawMessage]
	}
	return nil
}

// givesName reports whether a key's plan is sure to write a string.
func (c *compiler) givesName(key *node) bool {
	kind, methods := key.typ.Kind(), c.methods(key)
	switch {
	case key.next != nil || key.reach.Has(gotype.Coder):
		return false
	case key.typ.Type == gotype.Time || key.typ.Type == gotype.Number:
		return true
	case methods != 0:
		return !methods.Has(gotype.MarshalJSON)
	case kind == reflect.Pointer:
		return c.flags.Has(option.Legacy) && key.elem != nil && key.elem.custom && key.elem.next == nil && c.methods(key.elem) != 0
	}
	return kind == reflect.String || gotype.IsNumber(kind) && (!option.Classic || !gotype.IsFloat(kind))
}
