package encode

import (
	"reflect"

	"github.com/jink-json/jink/internal/codec/gotype"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/codec/stdjson"
	"github.com/jink-json/jink/internal/codec/trail"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/nameset"
	"github.com/jink-json/jink/internal/wire"
)

// table is the plan for a map's keys.
type table struct {
	key          *node
	keys, values gotype.BufferType
	stringKeys   bool // a key is its own name
	checkNames   bool // different keys can have the same name
	sorted       bool
	keyInTmp     bool // see encodeClassicTextKey
	// shortcut, if set, writes the map at p unless it is unusual.
	shortcut func(e *encoder, n *node, p mem.Ptr, b []byte) (_ []byte, ok bool)
	// each stores the entries of the map at p, one at a time, where next says.
	each func(e *encoder, w *walk, p mem.Ptr, b []byte) []byte
}

// walk is the state of one map being written.
type walk struct {
	n            *node
	keys, values *gotype.Buffer
	count, size  int
	written      int // members of the object so far
	names        *nameset.Set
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
	n.table = &table{
		key: key, keys: gotype.NewBufferType(t.Key()), values: gotype.NewBufferType(t.Elem()),
		stringKeys: key.op == opString && (option.Classic || !gotype.PointerMethodsOf(t.Key()).Has(gotype.Marshalers|gotype.Unmarshalers)),
		sorted:     c.flags.Has(option.Deterministic),
		checkNames: !c.flags.Has(option.AllowDuplicateNames) &&
			(key.custom || kind == reflect.Pointer || gotype.IsFloat(kind) || kind == reflect.String && c.flags.Has(option.AllowInvalidUTF8)),
		each: eachByReflect, keyInTmp: option.Classic,
	}
	if t.Key() == reflect.TypeFor[string]() && n.table.stringKeys {
		switch t.Elem() {
		case reflect.TypeFor[any]():
			n.table.each = eachNative[any]
		case reflect.TypeFor[string]():
			n.table.each = eachNative[string]
		case reflect.TypeFor[int]():
			n.table.each = eachNative[int]
		case reflect.TypeFor[float64]():
			n.table.each = eachNative[float64]
		case reflect.TypeFor[bool]():
			n.table.each = eachNative[bool]
		case reflect.TypeFor[struct{}]():
			n.table.each = eachNative[struct{}]
		case reflect.TypeFor[[]string]():
			n.table.each = eachNative[[]string]
		case gotype.Raw:
			n.table.each = eachNative[stdjson.RawMessage]
		}
		if !n.table.checkNames {
			n.table.shortcut = shortcutFor(n.elem)
		}
	}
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

func encodeMap(e *encoder, n *node, p mem.Ptr, b []byte) []byte {
	if n.table.shortcut != nil {
		if out, ok := n.table.shortcut(e, n, p, b); ok {
			return out
		}
	}
	switch {
	case *mem.At[mem.Ptr](p) == nil && e.flags.Has(option.NilMapAsNull):
		return append(b, "null"...)
	case n.mapLen(p) == 0:
		return e.empty(n, p, b, "{}")
	case e.descend():
		return e.watch(n, p, b, encodeObject)
	}
	b = encodeObject(e, n, p, b)
	e.ascend()
	return b
}

func (n *node) mapLen(p mem.Ptr) int {
	return n.typ.Value(p).Len()
}

func encodeObject(e *encoder, n *node, p mem.Ptr, b []byte) []byte {
	if b = e.enter(n, p, b, trail.NoName); b == nil {
		return nil
	}
	if b = e.members(n, p, append(b, '{'), 0); b == nil {
		return nil
	}
	return e.leave(b, '}')
}

// members writes the entries of the map at p into an object that has written members already.
func (e *encoder) members(n *node, p mem.Ptr, b []byte, written int) []byte {
	t := n.table
	w := e.pushWalk()
	*w = walk{n: n, size: 1, written: written}
	if t.sorted {
		w.size = n.mapLen(p)
	}
	// v2 calls methods on the copies, and one may keep its receiver.
	shared := !n.elem.exposed && !t.key.exposed || e.flags.Has(option.Legacy)
	if shared {
		w.keys, w.values = e.scratch.Take(t.keys, 1), e.scratch.Take(t.values, w.size)
	} else {
		w.keys, w.values = t.keys.New(1), t.values.New(w.size)
	}
	first, textLen := len(e.names), len(e.text)
	if b = t.each(e, w, p, b); b == nil {
		return nil
	}
	if t.sorted {
		names, at := e.names[first:], len(e.words)
		e.words = append(e.words, make([]uint64, 2*len(names))...)
		o := sortNames(e.words[at:], names)
		for k := range names {
			if b = e.member(w, b, names[o.index(k)], o.index(k)); b == nil {
				return nil
			}
		}
		clear(e.names[first:])
		e.names, e.words, e.text = e.names[:first], e.words[:at], e.text[:textLen]
	}
	if shared {
		e.scratch.Return(t.keys, w.keys, 1)
		e.scratch.Return(t.values, w.values, w.size)
	}
	e.nameSets.Return(w.names)
	*w = walk{}
	e.walkDepth--
	return b
}

func (e *encoder) pushWalk() *walk {
	if e.walkDepth == len(e.walks) {
		e.walks = append(e.walks, new(walk))
	}
	e.walkDepth++
	return e.walks[e.walkDepth-1]
}

// slot returns the index in w.values for the next entry.
func (w *walk) slot() int { return min(w.count, w.size-1) }

func eachNative[V any](e *encoder, w *walk, p mem.Ptr, b []byte) []byte {
	for name, value := range *mem.At[map[string]V](p) {
		*mem.At[V](mem.Add(w.values.Data, uintptr(w.slot())*w.n.elem.size)) = value
		if b = e.found(w, b, name); b == nil {
			break
		}
	}
	return b
}

func eachByReflect(e *encoder, w *walk, p mem.Ptr, b []byte) []byte {
	t := w.n.table
	key, values := w.keys.Prefix(1).Index(0), w.values.Prefix(w.size)
	var iter reflect.MapIter
	for iter.Reset(w.n.typ.Value(p)); b != nil && iter.Next(); {
		key.SetIterKey(&iter)
		values.Index(w.slot()).SetIterValue(&iter)
		var name string
		if t.stringKeys {
			name = *mem.At[string](w.keys.Data)
		} else if name, b = e.keyName(w, b); b == nil {
			break
		}
		b = e.found(w, b, name)
	}
	return b
}

// found takes the entry whose value is in w.slot().
func (e *encoder) found(w *walk, b []byte, name string) []byte {
	if !w.n.table.sorted {
		b = e.member(w, b, name, 0)
		if !w.n.table.stringKeys {
			e.text = e.text[:len(e.text)-len(name)]
		}
		return b
	}
	if w.count < w.size { // a method may have added entries
		e.names = append(e.names, name)
		w.count++
	}
	return b
}

// keyName encodes the key in w.keys where its member would start, so that an
// error has the right place, and moves the name to e.text.
func (e *encoder) keyName(w *walk, b []byte) (string, []byte) {
	end := len(b)
	if b = e.reserve(b, itemRoom); e.spaced {
		b = e.space(b)
	}
	start, key := len(b), w.n.table.key
	e.Top().Count, e.inName = w.written, true
	b = key.run(e, key, w.keys.Data, b)
	if e.inName = false; b == nil {
		e.err = keyError(w.n.typ.Type, e.err)
		return "", nil
	}
	from := len(e.text)
	if key.inner != nil { // a number has nothing to unescape
		e.text = append(e.text, b[start+1:len(b)-1]...)
	} else if w.n.table.keyInTmp {
		e.text = append(e.text, e.tmp...)
	} else {
		e.text, _, _ = wire.AppendUnquote(e.text, b[start:])
	}
	return mem.String(e.text[from:]), b[:end]
}

// member writes name and the value at the given index of w.values.
func (e *encoder) member(w *walk, b []byte, name string, index int) []byte {
	if len(b) > e.limit {
		if b = e.room(b); b == nil {
			return nil
		}
	}
	if e.spaced {
		b = e.space(b)
	}
	level := e.Top()
	level.Count = w.written
	out := e.quote(b, name)
	if out == nil {
		return e.failName(b, name)
	}
	previous := level.Name
	level.Name = len(b)
	w.written++
	if w.n.table.checkNames {
		if w.names == nil {
			w.names = e.nameSets.Take()
		}
		if e.tmp, _, _ = wire.AppendUnquote(e.tmp[:0], out[len(b):]); !w.names.Add(e.tmp) {
			return e.failDuplicate(w, out, previous)
		}
	}
	elem := w.n.elem
	value := mem.Add(w.values.Data, uintptr(index)*elem.size)
	if b = elem.run(e, elem, value, e.colon(out)); b == nil {
		return nil
	}
	return append(b, ',')
}
