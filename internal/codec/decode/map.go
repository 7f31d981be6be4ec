package decode

import (
	"reflect"

	"github.com/jink-json/jink/internal/codec/gotype"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/nameset"
)

func (c *compiler) mapping(n *node) {
	t := n.typ.Type
	kind := t.Key().Kind()
	if c.plans.classic && kind != reflect.String && !gotype.IsInt(kind) && !gotype.IsUint(kind) &&
		!gotype.PointerMethodsOf(t.Key()).Has(gotype.UnmarshalText) {
		n.step = decodeNull
		return
	}
	n.step, n.takes = decodeMap, kindObject
	n.key, n.elem = c.child(n, t.Key(), asKey), c.child(n, t.Elem(), 0)
	n.table = tableFor(t)
	n.table.stringKeys = kind == reflect.String && !n.key.reach.Has(gotype.UserCode|gotype.Coder) && t.Key() != gotype.Number
	n.table.integerKeys = n.key.max != 0
	n.table.keyLast = c.plans.classic && c.has(option.AllowDuplicateNames)
	if n.table.stringKeys && t.Key() == reflect.TypeFor[string]() {
		n.table.allStrings = n.elem.op == opString && t.Elem() == t.Key()
		n.table.allAny = n.elem.filled != nil && t.Elem() == gotype.Any
	}
	// A function could make a key that cannot be hashed. One that takes the coder would
	// have to meet duplicate names there.
	takesCoder := n.key.declined != nil && (n.key.funcs == nil || c.funcs[n.key.funcs[0]].TakesCoder)
	if kind == reflect.Interface && c.funcs != nil || takesCoder || kind == reflect.Pointer && n.key.elem != nil && n.key.elem.declined != nil {
		n.step, n.reach = decodeNothing, gotype.Coder
	}
}

// entry is the state of a map being decoded.
type entry struct {
	key, value mem.Ptr
	names      *nameset.Set // where different names can give the same key, or one name different keys
	seen       *mem.Ptr     // the keys read so far, where the map had others before
	fresh      bool         // the map has only the keys of this object
	filter     [4]uint64    // of those, if they are strings or integers
}

// isNew notes a string key, and reports whether the map is sure not to have it.
func (e *entry) isNew(name []byte) bool {
	return e.note(len(name), nameset.FilterBit(name))
}

// isNewInteger is isNew for an integer.
func (e *entry) isNewInteger(key uint64) bool {
	hash := key * 0x9E3779B97F4A7C15 >> 56
	return e.note(int(hash>>6), 1<<(hash&63))
}

func (e *entry) note(word int, bit uint64) (isNew bool) {
	was := e.filter[word&3]
	e.filter[word&3] |= bit
	return e.fresh && was&bit == 0
}

func decodeMap(d *decoder, n *node, p mem.Ptr, i int) int {
	if d.in.At(i) != '{' {
		return decodeNull(d, n, p, i)
	}
	if !d.in.CanEnter() {
		return d.mismatch(n, p, i)
	}
	size := n.key.size + n.elem.size
	if !d.spend(mapBytes+max(8*min(size, 128), 2*size), i) { // the first group, or the scratch space of a large entry
		return failed
	}
	m := mem.At[mem.Ptr](p)
	if *m == nil && n.table.allAny {
		*mem.At[map[string]any](p), i = d.anyObject(i, asValue)
		return i
	}
	d.in.EnterObject()
	i, more := d.in.First(i, '}')
	var e entry
	switch {
	case *m == nil && more && !n.table.allStrings && d.mayStageEntries(n):
		i, more = d.stageEntries(n, p, i)
	case *m == nil:
		*m, e.fresh = n.table.make(0), !n.elem.callsOut
	case !d.has(option.AllowDuplicateNames):
		e.seen = new(n.table.make(0))
	}
	if more && n.table.allStrings && (e.fresh || d.has(option.AllowDuplicateNames)) && !d.in.Streaming() {
		i, more = d.stringEntries(*mem.At[map[string]string](p), &e, i)
		e.fresh = e.fresh && !d.has(option.AllowDuplicateNames) // its filter has then missed names
	}
	if more {
		i = d.entries(n, p, &e, i)
	}
	return i
}

// stringEntries adds the members from i on to m, such as labels, with no scratch space. It
// stops before one that is not a string, or may be a duplicate that matters.
func (d *decoder) stringEntries(m map[string]string, e *entry, i int) (_ int, more bool) {
	replaces := d.has(option.AllowDuplicateNames)
	for more = true; more && d.in.At(i) == '"'; {
		name, _, end := d.in.Unquote(i)
		if end == failed || !replaces && !e.isNew(name) {
			break
		}
		key := d.alloc.Key(name)
		end = d.in.Colon(end)
		if d.in.At(end) != '"' || d.undo.unchecked && d.undo.budget < 0 {
			break
		}
		value, end := d.string(end)
		if end == failed {
			break
		}
		m[key] = value
		d.charge(2 * memberBytes)
		d.in.NoteName(i)
		i, more = d.in.Next(end, '}')
	}
	return i, more
}

// entries decodes the members from i on into the map at p. Each key and value is decoded in scratch space,
// unless a method may keep its address.
func (d *decoder) entries(n *node, p mem.Ptr, e *entry, i int) int {
	staging := &d.alloc.Staging
	keys, values := staging.TakeOne(n.key.memory), staging.TakeOne(n.elem.memory)
	e.key, e.value = keys.Data, values.Data
	if n.elem.pinned {
		e.value = n.elem.memory.New()
	}
	for {
		if n.key.pinned {
			e.key = n.key.memory.New()
		}
		switch name, end := d.in.Name(i); {
		case end == failed:
			d.call.inName = true
			i = n.key.step(d, n.key, e.key, failed)
		case n.table.keyLast:
			i = d.classicEntry(n, p, e, name, end)
		default:
			i = d.entry(n, p, e, name, end)
		}
		more := false
		if i != failed {
			i, more = d.in.Next(i, '}')
		}
		if !more {
			break
		}
		if !n.table.stringKeys {
			staging.ClearOne(keys)
		}
		if n.elem.pinned { // but not after the last one, where a method that has kept it would notice
			n.elem.zero(e.value)
		} else {
			staging.ClearOne(values)
		}
	}
	staging.ReturnOne(keys)
	staging.ReturnOne(values)
	d.nameSets.Return(e.names)
	return i
}

// entry decodes the member whose name has been read into the map at p.
func (d *decoder) entry(n *node, p mem.Ptr, e *entry, name []byte, end int) int {
	start, isNew := d.in.Top().Name, false
	if n.table.stringKeys {
		*mem.At[string](e.key) = d.alloc.Key(name)
		isNew = e.isNew(name)
	} else if key, ok := d.integerKey(n, start, end); ok {
		n.key.storeInteger(e.key, key)
		isNew = e.isNewInteger(key)
	} else {
		e.fresh = false // the filter misses this key
		if !n.table.integerKeys && d.repeats(&e.names, name) {
			return d.failDuplicate()
		}
		ok, fatal := d.typedKey(n.key, e.key, start)
		if fatal {
			return failed
		}
		if !ok {
			return d.skip(d.in.Colon(end))
		}
	}
	if !isNew && (!d.has(option.LegacyMerge) || !d.has(option.AllowDuplicateNames)) {
		old := e.value
		if d.has(option.LegacyMerge) {
			old = nil
		}
		if n.table.load(p, e.key, old) && !d.has(option.AllowDuplicateNames) &&
			(e.seen == nil || n.table.load(mem.Addr(e.seen), e.key, nil)) {
			return d.failDuplicate()
		}
	}
	i := d.entryValue(n, e.value, end)
	n.table.store(p, e.key, e.value)
	if e.seen != nil {
		n.table.store(mem.Addr(e.seen), e.key, e.value)
	}
	return i
}

// entryValue decodes the value of the member whose name ends at i.
func (d *decoder) entryValue(n *node, value mem.Ptr, i int) int {
	i = d.in.Colon(i)
	if !d.spend(memberBytes+2*(n.key.size+n.elem.size), i) {
		return failed
	}
	return n.elem.step(d, n.elem, value, i)
}

// typedKey decodes the name at i, which is whole and valid, into a map key that is not simply that string.
func (d *decoder) typedKey(n *node, p mem.Ptr, i int) (ok, fatal bool) {
	faults := d.call.faults
	d.call.inName = true
	arena := d.alloc.Suspend() // keys must not change
	fatal = n.step(d, n, p, i) == failed
	d.alloc.Resume(arena)
	d.call.inName = false
	if !fatal {
		d.in.Top().Name = i // a coder may have taken it over
	}
	return !fatal && d.call.faults == faults, fatal
}

// integerKey returns the name from start to end as a key of the map n, if that has integers and the name is
// a usual one. With the filter, that gains v2 a quarter on such maps.
func (d *decoder) integerKey(n *node, start, end int) (key uint64, ok bool) {
	if !n.table.integerKeys || start >= d.in.Safe {
		return 0, false
	}
	key, stop := n.key.integer(d.in.Buf, start+1)
	return key, stop == end-1
}
