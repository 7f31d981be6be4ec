package decode

import (
	"reflect"

	"github.com/jink-json/jink/internal/codec/gotype"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/codec/stdjson"
	"github.com/jink-json/jink/internal/codec/trail"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/nameset"
)

// table reads and writes the entries of one map type. m is the address of the map.
type table struct {
	make func() mem.Ptr
	// load reports whether key is present and copies its value, unless value is nil.
	load       func(m, key, value mem.Ptr) bool
	store      func(m, key, value mem.Ptr)
	keyLast    bool // see classicEntry
	keys       gotype.BufferType
	stringKeys bool // a key is its own name
	allStrings bool // and it is a map[string]string without functions
}

// nativeTable serves the most common maps without reflect.
func nativeTable[V any]() table {
	return table{
		make: func() mem.Ptr { return mem.Unbox(map[string]V{}).Data },
		load: func(m, key, value mem.Ptr) bool {
			v, ok := (*mem.At[map[string]V](m))[*mem.At[string](key)]
			if ok && value != nil {
				*mem.At[V](value) = v
			}
			return ok
		},
		store: func(m, key, value mem.Ptr) {
			(*mem.At[map[string]V](m))[*mem.At[string](key)] = *mem.At[V](value)
		},
	}
}

func tableFor(t reflect.Type) table {
	if t.Key() == reflect.TypeFor[string]() {
		switch t.Elem() {
		case reflect.TypeFor[string]():
			return nativeTable[string]()
		case reflect.TypeFor[any]():
			return nativeTable[any]()
		case reflect.TypeFor[int]():
			return nativeTable[int]()
		case reflect.TypeFor[float64]():
			return nativeTable[float64]()
		case reflect.TypeFor[bool]():
			return nativeTable[bool]()
		case reflect.TypeFor[struct{}]():
			return nativeTable[struct{}]()
		case reflect.TypeFor[[]string]():
			return nativeTable[[]string]()
		case gotype.Raw:
			return nativeTable[stdjson.RawMessage]()
		}
	}
	mapType, keyType, valueType := gotype.Fast(t), gotype.Fast(t.Key()), gotype.Fast(t.Elem())
	return table{
		make: func() mem.Ptr { return reflect.MakeMap(t).UnsafePointer() },
		load: func(m, key, value mem.Ptr) bool {
			v := mapType.Value(m).MapIndex(keyType.Value(key))
			if v.IsValid() && value != nil {
				valueType.Value(value).Set(v)
			}
			return v.IsValid()
		},
		store: func(m, key, value mem.Ptr) {
			mapType.Value(m).SetMapIndex(keyType.Value(key), valueType.Value(value))
		},
	}
}

func (c *compiler) mapping(n *node) {
	t := n.typ.Type
	kind := t.Key().Kind()
	if option.Classic && kind != reflect.String && !gotype.IsInt(kind) && !gotype.IsUint(kind) &&
		!gotype.PointerMethodsOf(t.Key()).Has(gotype.UnmarshalText) {
		n.run = decodeNull
		return
	}
	n.run = decodeMap
	n.key, n.elem = c.child(n, t.Key(), asKey), c.child(n, t.Elem(), 0)
	n.table, n.buffers = new(tableFor(t)), gotype.NewBufferType(t.Elem())
	n.table.keys = gotype.NewBufferType(t.Key())
	n.table.stringKeys = kind == reflect.String && !n.key.reach.Has(gotype.UserCode|gotype.Coder) && t.Key() != gotype.Number
	n.table.allStrings = n.table.stringKeys && n.elem.op == opString && t.Key() == reflect.TypeFor[string]() && t.Elem() == t.Key()
	n.table.keyLast = option.Classic && c.flags.Has(option.AllowDuplicateNames)
	// A function could make a key that cannot be hashed. One that takes the coder would
	// have to meet duplicate names there.
	takesCoder := n.key.next != nil && (n.key.funcs == nil || c.funcs[n.key.funcs[0]].TakesCoder)
	if kind == reflect.Interface && c.funcs != nil || takesCoder || kind == reflect.Pointer && n.key.elem != nil && n.key.elem.next != nil {
		n.run, n.reach = decodeNothing, gotype.Coder
	}
}

// entry is the state of a map being decoded.
type entry struct {
	key, value mem.Ptr
	names      *nameset.Set // where different names can give the same key, or one name different keys
	seen       *mem.Ptr     // the keys read so far, where the map had others before
	fresh      bool         // the map has only the keys of this object
	filter     [4]uint64    // of those, if they are strings
}

// isNew notes a string key, and reports whether the map is sure not to have it.
func (e *entry) isNew(name []byte) bool {
	bit, word := nameset.FilterBit(name), &e.filter[len(name)&3]
	was := *word
	*word |= bit
	return e.fresh && was&bit == 0
}

func decodeMap(d *decoder, n *node, p mem.Ptr, i int) int {
	if d.at(i) != '{' {
		return d.other(n, p, i)
	}
	if !d.enter(trail.NoName) {
		return d.explain(n, p, i)
	}
	var e entry
	if m := mem.At[mem.Ptr](p); *m == nil {
		*m, e.fresh = n.table.make(), !n.elem.reach.Has(gotype.UserCode|gotype.Coder)
	} else if !d.flags.Has(option.AllowDuplicateNames) {
		e.seen = new(n.table.make())
	}
	i, more := d.first(i, '}')
	if more && (e.fresh || d.flags.Has(option.AllowDuplicateNames)) && n.table.allStrings && !d.drops {
		i, more = d.stringEntries(*mem.At[map[string]string](p), &e, i)
		e.fresh = e.fresh && !d.flags.Has(option.AllowDuplicateNames) // its filter has then missed names
	}
	if !more {
		return i
	}
	keys, values := d.scratch.Take(n.table.keys, 1), d.scratch.Take(n.buffers, 1)
	e.key, e.value = keys.Data, values.Data
	if n.elem.pinned {
		e.value = n.elem.allocate()
	}
	for first := true; more; i, more = d.next(i, '}') {
		if !first && n.elem.pinned { // not afterwards: a method may have kept its receiver
			n.elem.zero(e.value)
		}
		if first = false; n.key.pinned {
			e.key = n.key.allocate()
		}
		switch name, end := d.name(i); {
		case end == failed:
			d.inName = true
			i = n.key.run(d, n.key, e.key, failed)
		case n.table.keyLast:
			i = d.classicEntry(n, p, &e, end)
		default:
			i = d.entry(n, p, &e, name, end)
		}
		if i == failed {
			break
		}
		if !n.table.stringKeys {
			keys.Clear(1)
		}
		if !n.elem.pinned {
			values.Clear(1)
		}
	}
	d.scratch.Return(n.table.keys, keys, 1)
	d.scratch.Return(n.buffers, values, 1)
	d.nameSets.Return(e.names)
	return i
}

// entry decodes the member whose name has been read into the map at p.
func (d *decoder) entry(n *node, p mem.Ptr, e *entry, name []byte, end int) int {
	start, isNew := d.Top().Name, false
	if kind := n.key.kind; n.table.stringKeys {
		*mem.At[string](e.key) = d.mapKey(d.keep(name, end), end)
		isNew = e.isNew(name)
	} else if unique := !n.key.pinned && (gotype.IsInt(kind) || gotype.IsUint(kind)); !unique && d.repeats(&e.names, name) {
		return d.failDuplicate()
	} else if ok, fatal := d.key(n.key, e.key, start); fatal {
		return failed
	} else if !ok {
		return d.skip(d.colon(end))
	}
	if !isNew && (!d.flags.Has(option.LegacyMerge) || !d.flags.Has(option.AllowDuplicateNames)) {
		old := e.value
		if d.flags.Has(option.LegacyMerge) {
			old = nil
		}
		if n.table.load(p, e.key, old) && !d.flags.Has(option.AllowDuplicateNames) &&
			(e.seen == nil || n.table.load(mem.Addr(e.seen), e.key, nil)) {
			return d.failDuplicate()
		}
	}
	i := n.elem.run(d, n.elem, e.value, d.colon(end))
	n.table.store(p, e.key, e.value)
	if e.seen != nil {
		n.table.store(mem.Addr(e.seen), e.key, e.value)
	}
	return i
}

// key decodes the name at i, which is whole and valid, into a map key.
func (d *decoder) key(n *node, p mem.Ptr, i int) (ok, fatal bool) {
	faults := d.faults
	d.inName = true
	a := d.leaveArena()
	fatal = n.run(d, n, p, i) == failed
	d.enterArena(a)
	if d.inName = false; !fatal {
		d.Top().Name = i // a coder may have taken it over
	}
	return !fatal && d.faults == faults, fatal
}
