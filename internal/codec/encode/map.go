package encode

import (
	"reflect"
	"slices"
	"sync"

	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/codec/trail"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/nameset"
	"github.com/jink-json/jink/internal/wire"
)

// walk is the state of one map being written.
type walk struct {
	n            *node
	keys, values *buffer // copies of the entries: one key, and size values
	isShared     bool    // those are from the workspace
	size         int
	written      int          // members of the object so far
	seen         *nameset.Set // see table.checkNames
	list         *nameList    // ownList, or one from largeNameLists
	ownList      nameList
}

// nameList is the names of the entries that wait to be sorted.
type nameList struct {
	names []string
	order []uint64 // space for sortNames
	text  []byte   // the bytes of names whose keys are not strings
}

// maxOwnNames is the size of map up to which a walk keeps the list.
const maxOwnNames = 256

var largeNameLists sync.Pool // of *nameList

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

// beginWalk sets aside the space for a map of n that has count entries.
func (e *encoder) beginWalk(n *node, count, written int) *walk {
	work, t := &e.work, n.table
	if work.walkDepth == len(work.walks) {
		w := new(walk)
		w.list = &w.ownList
		work.walks = append(work.walks, w)
	}
	w := work.walks[work.walkDepth]
	work.walkDepth++
	w.n, w.size, w.written = n, 1, written
	if t.sorted {
		w.size = count
		w.reserveNames()
	}
	// v2 calls methods on the copies, and one may keep its receiver.
	w.isShared = !n.elem.exposed && !t.key.exposed || e.flags.Has(option.Legacy)
	if !w.isShared {
		w.keys, w.values = t.keys.newBuffer(1), t.values.newBuffer(w.size)
		return w
	}
	w.values = work.scratch.take(t.values, w.size)
	if t.eachNative == nil {
		w.keys = work.scratch.take(t.keys, 1)
	}
	return w
}

func (w *walk) reserveNames() {
	if w.size > maxOwnNames {
		// A huge list must not live on for the sake of maps that use little of it.
		w.list, _ = largeNameLists.Get().(*nameList)
		if w.list == nil || cap(w.list.names)/4 > w.size {
			w.list = new(nameList)
		}
	}
	if l := w.list; cap(l.names) < w.size {
		l.names = slices.Grow(l.names, max(w.size, 2*cap(l.names)))
		l.order = make([]uint64, 2*cap(l.names))
	}
}

// endWalk gives back the space of w, with nothing of the map left in it.
func (e *encoder) endWalk(w *walk) {
	work, t := &e.work, w.n.table
	if w.isShared {
		work.scratch.giveBack(t.values, w.values, w.size)
		if w.keys != nil {
			work.scratch.giveBack(t.keys, w.keys, 1)
		}
	}
	const perName, maxCounted = 32, 128 << 10 // scratch and nameSets keep nothing larger
	kept := min(w.size*(int(w.n.elem.size)+perName), maxCounted)
	if w.seen != nil {
		kept = min(kept+w.written*perName, maxCounted)
		work.nameSets.Return(w.seen)
	}
	work.mapBytes = max(work.mapBytes, kept+cap(w.ownList.text))

	l := w.list
	clear(l.names)
	l.names, l.text = l.names[:0], l.text[:0]
	if l != &w.ownList {
		largeNameLists.Put(l)
		w.list = &w.ownList
	}
	w.keys, w.values, w.seen = nil, nil, nil
	work.walkDepth--
}

// slot returns the index in w.values for the next entry.
func (w *walk) slot() int { return min(len(w.list.names), w.size-1) }

func eachNative[V any](e *encoder, w *walk, p mem.Ptr, b []byte) []byte {
	for name, value := range *mem.At[map[string]V](p) {
		*mem.At[V](mem.Add(w.values.data(), uintptr(w.slot())*w.n.elem.size)) = value
		b = e.found(w, b, name)
		if b == nil {
			break
		}
	}
	return b
}

// eachByReflect copies each entry of m to w.slot(), and calls found.
func eachByReflect(e *encoder, w *walk, m reflect.Value, b []byte) []byte {
	key, values := w.keys.prefix(1).Index(0), w.values.prefix(w.size)
	var iter reflect.MapIter
	iter.Reset(m)
	// Where entries are only listed, no user code can add any, so the iterator need not look for the end.
	isFixed := w.n.table.sorted && w.n.table.stringKeys
	for k := 0; b != nil && (k < w.size || !isFixed) && iter.Next(); k++ {
		key.SetIterKey(&iter)
		if w.n.elem.op == opPointer { // this spares reflect's checks, and allocates nothing
			*mem.At[mem.Ptr](mem.Add(w.values.data(), uintptr(w.slot())*w.n.elem.size)) = iter.Value().UnsafePointer()
		} else {
			values.Index(w.slot()).SetIterValue(&iter)
		}
		if w.n.table.stringKeys {
			b = e.found(w, b, *mem.At[string](w.keys.data()))
			continue
		}
		name, out := e.keyName(w, b)
		if out == nil {
			return nil
		}
		b = e.found(w, out, name)
	}
	return b
}

// found takes the entry whose value is in w.slot().
func (e *encoder) found(w *walk, b []byte, name string) []byte {
	l := w.list
	if !w.n.table.sorted {
		l.text = l.text[:0] // name stays as it is until the next key
		return e.member(w, b, name, 0)
	}
	if len(l.names) < w.size { // a method may have added entries
		l.names = append(l.names, name)
	}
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
	b = elem.run(e, elem, mem.Add(w.values.data(), uintptr(index)*elem.size), b)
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
