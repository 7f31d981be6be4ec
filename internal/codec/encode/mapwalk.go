package encode

import (
	"reflect"
	"slices"
	"sync"

	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/nameset"
)

// walk is the state of one map being written.
type walk struct {
	n            *node
	name         string  // a copy of the latest key, if that is a string
	keys, values *buffer // copies of the entries: one key of any other kind, and size values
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
		w.values = t.values.newBuffer(w.size)
		if !t.stringKeys {
			w.keys = t.keys.newBuffer(1)
		}
		return w
	}
	w.values = work.scratch.take(t.values, w.size)
	if !t.stringKeys {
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
	w.name, w.keys, w.values, w.seen = "", nil, nil, nil
	work.walkDepth--
}

// slot returns the index in w.values for the next entry.
func (w *walk) slot() int { return min(len(w.list.names), w.size-1) }

// value returns the address of the copy at an index of w.values.
func (w *walk) value(index int) mem.Ptr {
	return mem.Add(w.values.data(), uintptr(index)*w.n.elem.size)
}

func eachNative[V any](e *encoder, w *walk, p mem.Ptr, b []byte) []byte {
	for name, value := range *mem.At[map[string]V](p) {
		*mem.At[V](w.value(w.slot())) = value
		b = e.found(w, b, name)
		if b == nil {
			break
		}
	}
	return b
}

// key returns the place for the copy of a key.
func (w *walk) key() reflect.Value {
	if t := w.n.table; t.stringKeys {
		return t.keyType.Value(mem.Addr(&w.name))
	}
	return w.keys.prefix(1).Index(0)
}

// eachByReflect copies each entry of m to w.slot(), and calls found.
func eachByReflect(e *encoder, w *walk, m reflect.Value, b []byte) []byte {
	key, values := w.key(), w.values.prefix(w.size)
	var iter reflect.MapIter
	iter.Reset(m)
	// Where entries are only listed, no user code can add any, so the iterator need not look for the end.
	isFixed := w.n.table.sorted && w.n.table.stringKeys
	for k := 0; b != nil && (k < w.size || !isFixed) && iter.Next(); k++ {
		key.SetIterKey(&iter)
		if w.n.elem.op == opPointer { // this spares reflect's checks, and allocates nothing
			*mem.At[mem.Ptr](w.value(w.slot())) = iter.Value().UnsafePointer()
		} else {
			values.Index(w.slot()).SetIterValue(&iter)
		}
		if w.n.table.stringKeys {
			b = e.found(w, b, w.name)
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
