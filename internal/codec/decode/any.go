package decode

import (
	"maps"
	"math"
	"math/bits"

	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/codec/stdjson"
	"github.com/jink-json/jink/internal/codec/trail"
	"github.com/jink-json/jink/internal/kernel"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/nameset"
	"github.com/jink-json/jink/internal/wire"
)

// Items wait until their container ends, so that it can be made at the right size.
const (
	// fewItems wait on the stack, where storing them needs no write barrier.
	fewItems = 8
	// maxStaged bounds the members among which a filter and a search find duplicates.
	maxStaged = 64
	// maxReplaceable bounds the members that wait where later ones may replace them.
	maxReplaceable = 4 << 10
)

type member struct {
	name  string
	value any
}

var (
	emptyList any = []any{}
	listWord      = mem.Unbox(emptyList).Type
	anyNumber     = &node{op: opFloat64, size: 8}
)

func decodeAny(d *decoder, n *node, p mem.Ptr, i int) int {
	v := mem.At[any](p)
	if *v != nil {
		return n.filled(d, n, p, i)
	}
	*v, i = d.any(i)
	return i
}

// any decodes the value at i into the default types. After a failure it returns
// what had been decoded.
func (d *decoder) any(i int) (any, int) {
	switch c := d.at(i); {
	case c == '"':
		s, end := d.string(i)
		if end != failed {
			return d.boxString(s, end), end
		}
		i = failed
	case isNumberStart(c):
		if !d.flags.Has(option.UseNumber) {
			if f, end, ok := wire.ParseFloat64(d.buf, i); ok && (end < len(d.buf) || !d.more) && wire.IsFinite(f) {
				return d.boxFloat(f, end), end
			}
		}
	case c == '{':
		if d.maps++; d.maps == maxUncheckedMaps && !d.checkFrom(i) {
			return nil, failed
		}
		if d.enter(trail.NoName) {
			return d.anyObject(i)
		}
	case c == '[':
		if i < d.safe && !d.flags.Has(option.UseNumber) && isNumberStart(mem.Load8(d.buf, d.gap(i+1))) {
			if count, end, closed := d.stageNumbers(anyNumber, i); closed {
				return d.anyFloats(d.words[:count], end), end + 1
			}
		}
		if d.enter(trail.Array) {
			return d.anyArray(i)
		}
	case d.four(i) == nullWord:
		return nil, i + len("null")
	case d.four(i) == trueWord:
		return true, i + len("true")
	case c == 'f' && d.four(i+1) == falseWord:
		return false, i + len("false")
	}
	return d.anySlow(i)
}

// anySlow handles a Number, a token at the end of the buffer, and errors.
func (d *decoder) anySlow(i int) (any, int) {
	if c := d.at(i); c != '{' && c != '[' {
		end, whole := 0, d.src&Checked != 0
		switch i, end = d.value(i); {
		case end == failed:
		case whole && !isNumberStart(c): // a method has edited the text since its check
		case !isNumberStart(c):
			return d.any(i)
		case d.flags.Has(option.UseNumber):
			return stdjson.Number(d.keep(d.buf[i:end], end)), end
		default:
			if f, _, _ := wire.ParseFloat64(d.buf[:end], i); wire.IsFinite(f) {
				return d.boxFloat(f, end), end
			}
		}
	}
	v := new(any)
	i = d.explain(d.plans.any, mem.Addr(v), i)
	return *v, i
}

func (d *decoder) anyArray(i int) (any, int) {
	i, more := d.first(i, ']')
	if !more {
		return emptyList, i
	}
	var few [fewItems]any
	var rows rows
	base, count := len(d.elements), 0
	for ; more; i, more = d.next(i, ']') {
		if count >= fewItems && d.at(i) == '[' && !d.flags.Has(option.UseNumber) && rows.stage(d, anyNumber, kernel.MaxLists, i) > 0 {
			from := 0
			for _, total := range d.lists.Totals[:d.lists.Count] {
				d.elements, from = append(d.elements, d.anyFloats(d.words[from:total], i)), total
			}
			count, i = count+d.lists.Count, d.lists.End+1
			d.Top().Count = count
			continue
		}
		var v any
		if v, i = d.any(i); count < fewItems {
			few[count] = v
		} else {
			d.elements = append(d.elements, v)
		}
		if count++; i == failed {
			break
		}
		d.Top().Count = count
	}
	boxed, list := d.newList(count)
	if count <= 2 {
		list[0], list[count-1] = few[0], few[count-1]
		return boxed, i
	}
	rest := d.elements[base:]
	copy(list[copy(list, few[:]):], rest)
	clear(rest)
	d.elements = d.elements[:base]
	return boxed, i
}

// anyFloats returns a list of the floats with the given bits, which end near position i.
func (d *decoder) anyFloats(words []uint64, i int) any {
	boxed, list := d.newList(len(words))
	for k, w := range words {
		list[k] = d.boxFloat(math.Float64frombits(w), i-8*(len(words)-k)) // the slab must allow for the rest
	}
	return boxed
}

// newList returns a list of count > 0 nils, both as an any and as it is.
func (d *decoder) newList(count int) (boxed any, list []any) {
	switch {
	case d.arena != nil:
		return d.arenaList(count)
	case count <= 2 && !d.flags.Has(option.NoSlabs): // it shares one allocation with its header
		box := new(struct {
			header []any
			items  [2]any
		})
		box.header = box.items[:count:count]
		return mem.Box(listWord, mem.Addr(&box.header)), box.header
	}
	list = make([]any, count)
	return list, list
}

func (d *decoder) anyObject(i int) (any, int) {
	var few [fewItems]member
	base, count := len(d.members), 0
	// v1 lets a later member replace an earlier one, which needs no search.
	replace := d.flags.Has(option.AllowDuplicateNames) && d.flags.Has(option.LegacyMerge)
	var filter [4]uint64
	i, more := d.first(i, '}')
	if d.slab == nil && more && i < d.safe {
		d.renew(0, i)
	}
	for more {
		var name string
		var end int
		// A name of up to 16 bytes is read here, since two calls would cost as much again.
		if i < d.safe && d.used+16 <= len(d.slab) && mem.Load8(d.buf, i) == '"' {
			head, tail := mem.Load64(d.buf, i+1), mem.Load64(d.buf, i+9)
			size := bits.TrailingZeros64(wire.Special(head)) >> 3
			if mem.Store64(d.slab, d.used, head); size == 8 {
				mem.Store64(d.slab, d.used+8, tail)
				size += bits.TrailingZeros64(wire.Special(tail)) >> 3
			}
			if size > 0 && mem.Load8(d.buf, i+1+size) == '"' {
				name, end = d.cut(size), i+size+2
				d.noteName(i)
			}
		}
		if end == 0 {
			if name, end = d.keptName(i); end == failed {
				i = d.failName(d.anyNameReading())
				break
			}
		}
		if !replace {
			bit, word := nameset.FilterBit(name), &filter[len(name)&3]
			if count == maxStaged || *word&bit != 0 && (hasName(few[:min(count, fewItems)], name) || hasName(d.members[base:], name)) {
				return d.anyObjectRest(d.unstage(&few, count, base), name, end)
			}
			*word |= bit
		} else if count == maxReplaceable {
			return d.anyObjectRest(d.unstage(&few, count, base), name, end)
		}
		if end < d.safe && mem.Load8(d.buf, end) == ':' && mem.Load8(d.buf, end+1) > ' ' {
			i = end + 1
		} else {
			i = d.colon(end)
		}
		var v any
		if v, i = d.any(i); count < fewItems {
			few[count] = member{name, v}
		} else {
			d.members = append(d.members, member{name, v})
		}
		if count++; i == failed {
			break
		}
		if i < d.safe && mem.Load16(d.buf, i) == ','|'"'<<8 {
			i++
		} else {
			i, more = d.next(i, '}')
		}
	}
	return d.unstage(&few, count, base), i
}

// anyNameReading returns how the standard library reads the names of a value of type any.
func (d *decoder) anyNameReading() reading {
	if d.flags.Has(option.AllowDuplicateNames) {
		return asValue
	}
	return asToken
}

func hasName(members []member, name string) bool {
	for k := range members {
		if members[k].name == name {
			return true
		}
	}
	return false
}

// keptName reads the name at i into a string of its own.
func (d *decoder) keptName(i int) (name string, end int) {
	if d.more && i+64 > len(d.buf) || d.at(i) != '"' {
		text, end := d.name(i)
		return d.keep(text, end), end
	}
	base := d.in.Base
	if name, end = d.string(i); end != failed {
		d.noteName(i - int(d.in.Base-base))
	}
	return name, end
}

// unstage moves count members into a map: the first few, and those from base on.
func (d *decoder) unstage(few *[fewItems]member, count, base int) map[string]any {
	var m map[string]any
	if count <= fewItems {
		m = map[string]any{} // the runtime has a shorter way for this
	} else {
		m = make(map[string]any, count)
	}
	for k := range min(count, fewItems) {
		m[d.mapKey(few[k].name, 0)] = few[k].value
	}
	if rest := d.members[base:]; len(rest) > 0 {
		for k := range rest {
			m[d.mapKey(rest[k].name, 0)] = rest[k].value
		}
		clear(rest)
		if d.members = d.members[:base]; len(m) <= count/2 { // names were repeated
			fitted := make(map[string]any, len(m))
			maps.Copy(fitted, m)
			m = fitted
		}
	}
	return m
}

// anyObjectRest goes on from the end of name, straight into m.
func (d *decoder) anyObjectRest(m map[string]any, name string, i int) (any, int) {
	for {
		name = d.mapKey(name, i)
		old, repeated := m[name]
		switch {
		case !repeated:
			m[name], i = d.any(d.colon(i))
		case d.flags.Has(option.AllowDuplicateNames):
			merged := new(old)
			i = decodeAny(d, d.plans.any, mem.Addr(merged), d.colon(i))
			m[name] = *merged
		default:
			i = d.failDuplicate()
		}
		var more bool
		if i != failed {
			i, more = d.next(i, '}')
		}
		if !more {
			return m, i
		}
		if name, i = d.keptName(i); i == failed {
			return m, d.failName(d.anyNameReading())
		}
	}
}
