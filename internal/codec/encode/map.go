package encode

import (
	"reflect"

	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/codec/trail"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/wire"
)

func encodeMap(e *encoder, n *node, p mem.Ptr, b []byte) []byte {
	if *mem.At[mem.Ptr](p) == nil {
		if e.flags.Has(option.NilMapAsNull) {
			return append(b, "null"...)
		}
		return e.empty(n, p, b, "{}")
	}
	if n.table.shortcut != nil {
		if out, ok := n.table.shortcut(e, n, p, b); ok {
			return out
		}
	}
	m := n.typ.Value(p)
	switch {
	case m.Len() == 0:
		return e.empty(n, p, b, "{}")
	case e.descend():
		return e.watch(n, p, b, func(e *encoder, n *node, p mem.Ptr, b []byte) []byte { return e.object(n, p, n.typ.Value(p), b) })
	}
	b = e.object(n, p, m, b)
	e.ascend()
	return b
}

// object writes m, the map at p, which is not empty.
func (e *encoder) object(n *node, p mem.Ptr, m reflect.Value, b []byte) []byte {
	b = e.enter(n, p, b, trail.NoName)
	if b == nil {
		return nil
	}
	b = e.members(n, p, m, append(b, '{'), 0)
	if b == nil {
		return nil
	}
	return e.leave(b, '}')
}

// members writes the entries of m, the map at p, into an object that has written members already.
func (e *encoder) members(n *node, p mem.Ptr, m reflect.Value, b []byte, written int) []byte {
	w := e.beginWalk(n, m.Len(), written)
	if n.table.eachNative != nil {
		b = n.table.eachNative(e, w, p, b)
	} else {
		b = eachByReflect(e, w, m, b)
	}
	if names := w.list.names; b != nil && len(names) > 0 {
		o := sortNames(w.list.order[:2*len(names)], names)
		for k := 0; k < len(names) && b != nil; k++ {
			b = e.member(w, b, names[o.index(k)], o.index(k))
		}
	}
	e.endWalk(w)
	return b
}

// keyName encodes the key in w.keys where its member would start, so that an
// error has the right place, and moves the name to the list's text.
func (e *encoder) keyName(w *walk, b []byte) (string, []byte) {
	end := len(b)
	b = e.reserve(b, itemRoom)
	if e.layout.spaced {
		b = e.space(b)
	}
	start, key := len(b), w.n.table.key
	e.trail.Top().Count = w.written
	e.inName = true
	b = key.run(e, key, w.keys.data(), b)
	e.inName = false
	if b == nil {
		e.err = keyError(w.n.typ.Type, e.err)
		return "", nil
	}
	l := w.list
	from := len(l.text)
	switch {
	case key.inner != nil: // a number has nothing to unescape
		l.text = append(l.text, b[start+1:len(b)-1]...)
	case option.Classic: // see encodeClassicTextKey
		l.text = append(l.text, e.work.tmp...)
	default:
		l.text, _, _ = wire.AppendUnquote(l.text, b[start:])
	}
	return mem.String(l.text[from:]), b[:end]
}

// member writes name and the value at the given index of w.values.
func (e *encoder) member(w *walk, b []byte, name string, index int) []byte {
	if len(b) > e.limit {
		b = e.room(b)
		if b == nil {
			return nil
		}
	}
	level, end := e.trail.Top(), 0
	level.Count = w.written
	if !e.layout.spaced && !w.n.table.checkNames && len(name)+len(`"":`) <= maxShortKey {
		end = wire.PutPlain(b, len(b), name, e.escape)
	}
	if end > 0 {
		level.Name = len(b)
		mem.Store8(b, end, ':')
		b = b[:end+1]
	} else {
		b = e.unusualName(w, b, name)
	}
	if b == nil {
		return nil
	}
	w.written++
	elem := w.n.elem
	b = elem.run(e, elem, w.value(index), b)
	if b == nil {
		return nil
	}
	return append(b, ',')
}

// unusualName writes name and its colon, with any white space, escapes and check for duplicates.
func (e *encoder) unusualName(w *walk, b []byte, name string) []byte {
	if e.layout.spaced {
		b = e.space(b)
	}
	out := e.quote(b, name)
	if out == nil {
		return e.failName(b, name)
	}
	level := e.trail.Top()
	previous := level.Name
	level.Name = len(b)
	if w.n.table.checkNames && !e.isNewName(w, out[len(b):]) {
		return e.failDuplicate(w, out, previous)
	}
	return e.colon(out)
}

// isNewName notes a quoted name, and reports whether the object has not had it yet.
func (e *encoder) isNewName(w *walk, quoted []byte) bool {
	if w.seen == nil {
		w.seen = e.work.nameSets.Take()
	}
	e.work.tmp, _, _ = wire.AppendUnquote(e.work.tmp[:0], quoted)
	return w.seen.Add(e.work.tmp)
}
