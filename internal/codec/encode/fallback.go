package encode

import (
	"bytes"
	"reflect"
	"unicode/utf8"

	"github.com/jink-json/jink/internal/codec/fields"
	"github.com/jink-json/jink/internal/codec/gotype"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/scan"
	"github.com/jink-json/jink/internal/wire"
)

// fallback is the plan for an embedded map or raw value, whose members follow a struct's own.
type fallback struct {
	fields.Field
	node *node // of a map
}

func (c *compiler) fallback(owner *node, f *fields.Field) {
	owner.run, owner.fallback, owner.reach = encodeOpenStruct, &fallback{Field: *f}, gotype.Coder
	if t := fields.Indirect(f.Type); t != gotype.Raw {
		// The map's own methods and functions do not count, nor do those of its keys.
		n := &node{typ: gotype.Of(t)}
		c.entries(n, &node{op: opString, typ: gotype.Of(t.Key())})
		c.graph.Link(&owner.reach, &n.reach)
		owner.fallback.node = n
	}
}

// locate returns the address of the map or raw value in the struct at p, or nil.
func (f *fallback) locate(p mem.Ptr) mem.Ptr {
	p = f.Locate(p)
	if p != nil && f.Type.Kind() == reflect.Pointer {
		return *mem.At[mem.Ptr](p)
	}
	return p
}

// encodeOpenStruct is the step of a struct with a fallback. One that is invalid,
// or has a name that could clash with a field's, is left to the standard library.
func encodeOpenStruct(e *encoder, n *node, p mem.Ptr, b []byte) []byte {
	if at := n.fallback.locate(p); at != nil && !n.fallback.fits(e, n, at) {
		return e.explain(n, p, b)
	}
	return encodeStruct(e, n, p, b)
}

func (f *fallback) fits(e *encoder, owner *node, p mem.Ptr) bool {
	clashes := func(name string) bool {
		for k := 0; k < len(owner.fields) && !e.flags.Has(option.AllowDuplicateNames); k++ {
			if owner.fields[k].Matches(name, e.flags) {
				return true
			}
		}
		return false
	}
	if f.node != nil {
		key := reflect.New(f.node.typ.Type.Key()).Elem()
		for iter := f.node.typ.Value(p).MapRange(); iter.Next(); {
			key.SetIterKey(iter)
			if !utf8.ValidString(key.String()) || clashes(key.String()) {
				return false
			}
		}
		return true
	}
	text := *mem.At[[]byte](p)
	if len(text) == 0 {
		return true
	}
	text, ok := scan.AppendCompact(nil, text, e.plans.mode|scan.CheckUTF8|scan.CheckSurrogates, scan.MaxDepth-e.trail.Depth, 0)
	if !ok || text[0] != '{' || e.flags.Has(option.RewriteRaw) {
		return false
	}
	for i := 1; i < len(text)-1; i++ {
		var size int
		e.work.tmp, size, _ = wire.AppendUnquote(e.work.tmp[:0], text[i:])
		if clashes(mem.String(e.work.tmp)) {
			return false
		}
		i += size + len(":")
		i += scan.SkipValid(text[i:])
	}
	return true
}

// encode appends the members of the fallback of the struct at p, which has written others.
func (f *fallback) encode(e *encoder, p mem.Ptr, b []byte, written int) []byte {
	p = f.locate(p)
	if p == nil {
		return b
	}
	if f.node != nil {
		if m := f.node.typ.Value(p); m.Len() > 0 {
			return e.members(f.node, p, m, b, written)
		}
		return b
	}
	// Write the object as if it were the struct's own, then take its brackets off.
	e.trail.Depth--
	object := e.raw(make([]byte, 0, len(*mem.At[[]byte](p))+itemRoom), *mem.At[[]byte](p))
	e.trail.Depth++
	if len(object) <= len("{}") {
		return b
	}
	if written > 0 && e.cfg.Flags.Has(option.SpaceAfterComma) {
		b = append(b, ' ')
	}
	return append(append(b, bytes.TrimRight(object[1:len(object)-1], " \t\n")...), ',')
}
