package decode

import (
	"encoding/json"
	"slices"

	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/codec/trail"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/wire"
)

// maxStaged is how many members of an object wait in decoder.members, so that
// its map can be made at the right size. Duplicates among them are found by a
// filter and a search.
const maxStaged = 64

type member struct {
	name  string
	value any
}

var (
	emptyList any = []any{}
	listWord      = mem.Unbox(emptyList).Type
)

func decodeAny(d *decoder, n *node, p mem.Ptr, i int) int {
	v := mem.At[any](p)
	if *v != nil {
		return decodeInterface(d, n, p, i)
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
		if end != stuck {
			return d.boxString(s), end
		}
		i = stuck
	case isNumberStart(c):
		if !d.flags.Has(option.UseNumber) {
			if f, end, ok := wire.ParseFloat64(d.buf, i); ok && end < len(d.buf) && f-f == 0 {
				return d.boxFloat(f, end), end
			}
		}
	case c == '{':
		if d.enter(i, trail.NoName) {
			return d.anyObject(i)
		}
	case c == '[':
		if d.enter(i, trail.Array) {
			return d.anyArray(i)
		}
	case d.word(i) == nullWord:
		return nil, i + len("null")
	case d.word(i) == trueWord:
		return true, i + len("true")
	case c == 'f' && d.word(i+1) == falseWord:
		return false, i + len("false")
	}
	return d.anySlow(i)
}

// anySlow handles a Number, a token at the end of the buffer, and errors.
func (d *decoder) anySlow(i int) (any, int) {
	if c := d.at(i); c != '{' && c != '[' {
		var end int
		switch i, end = d.value(i); {
		case end == stuck:
		case !isNumberStart(c):
			return d.any(i)
		case d.flags.Has(option.UseNumber):
			return json.Number(d.keep(d.buf[i:end], end)), end
		default:
			if f, _, _ := wire.ParseFloat64(d.buf[:end], i); f-f == 0 {
				return f, end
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
	base := len(d.elements)
	for ; more; i, more = d.next(i, ']') {
		var v any
		v, i = d.any(i)
		d.elements = append(d.elements, v)
		if i == failed {
			break
		}
		d.Top().Count++
	}
	staged := d.elements[base:]
	list := boxList(staged)
	clear(staged)
	d.elements = d.elements[:base]
	return list, i
}

// boxList is any(slices.Clone(s)). A short list shares one allocation with its header.
func boxList(s []any) any {
	var header *[]any
	switch n := len(s); {
	case n <= 2:
		box := new(struct {
			header []any
			items  [2]any
		})
		box.items[0], box.items[n-1] = s[0], s[n-1]
		box.header, header = box.items[:n:n], &box.header
	default:
		list := make([]any, n)
		copy(list, s)
		return list
	}
	return mem.Box(listWord, mem.Addr(header))
}

func (d *decoder) anyObject(i int) (any, int) {
	base := len(d.members)
	// v1 lets a later member replace an earlier one, which needs no search.
	replace := d.flags.Has(option.AllowDuplicateNames) && d.flags.Has(option.LegacyMerge)
	var filter [4]uint64
	i, more := d.first(i, '}')
	for ; more; i, more = d.next(i, '}') {
		name, end := d.keptName(i)
		if end == stuck {
			i = d.failName(reading(!d.flags.Has(option.AllowDuplicateNames)))
			break
		}
		if !replace {
			bit, word := trail.FilterBit(name), &filter[len(name)&3]
			staged := d.members[base:]
			if len(staged) == maxStaged || *word&bit != 0 && slices.ContainsFunc(staged, func(m member) bool { return m.name == name }) {
				return d.anyObjectRest(d.unstage(base), name, end)
			}
			*word |= bit
		}
		var v any
		v, i = d.any(d.colon(end))
		d.members = append(d.members, member{name, v})
		if i == failed {
			break
		}
	}
	return d.unstage(base), i
}

// keptName reads the name at i into a string of its own.
func (d *decoder) keptName(i int) (name string, end int) {
	if d.r != nil && i+64 > len(d.buf) || d.at(i) != '"' {
		text, end := d.name(i)
		return d.keep(text, end), end
	}
	base := d.base
	if name, end = d.string(i); end != stuck {
		d.Top().Name = i - int(d.base-base)
	}
	return name, end
}

// unstage moves the members from base on into a map.
func (d *decoder) unstage(base int) map[string]any {
	staged := d.members[base:]
	m := make(map[string]any, len(staged))
	for i := range staged {
		m[staged[i].name] = staged[i].value
	}
	clear(staged)
	d.members = d.members[:base]
	return m
}

// anyObjectRest goes on from the end of name, straight into m.
func (d *decoder) anyObjectRest(m map[string]any, name string, i int) (any, int) {
	for {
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
		if name, i = d.keptName(i); i == stuck {
			return m, d.failName(reading(!d.flags.Has(option.AllowDuplicateNames)))
		}
	}
}
