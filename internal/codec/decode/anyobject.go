package decode

import (
	"maps"

	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/nameset"
)

// Members wait until their object ends, so that its map can be made at the right size.
const (
	// maxUnique bounds the members among which a filter and a search find duplicates.
	maxUnique = 64
	// maxReplaceable bounds the members that wait where later ones may replace them.
	maxReplaceable = 4 << 10
)

type anyMember struct {
	name  string
	value any
}

// memberStack has the waiting members of all open objects, except the first few of each.
type memberStack struct{ members []anyMember }

func (s *memberStack) reset() {
	if cap(s.members) > maxReplaceable/2 || len(s.members) > 0 { // a method may have recovered from a panic
		s.members = nil
	}
}

func (s *memberStack) shrink() {
	if cap(s.members) > 32 {
		s.members = nil
	}
}

// A pendingObject is the members of one object so far.
type pendingObject struct {
	few    [fewItems]anyMember
	count  int
	base   int       // where the others start in the memberStack
	filter [4]uint64 // of the names, where duplicates matter
}

// hasName reports whether name has come before, and notes it.
func (o *pendingObject) hasName(name string, stack *memberStack) bool {
	bit, word := nameset.FilterBit(name), &o.filter[len(name)&3]
	mayHave := *word&bit != 0
	*word |= bit
	return mayHave && (hasName(o.few[:min(o.count, fewItems)], name) || hasName(stack.members[o.base:], name))
}

func hasName(members []anyMember, name string) bool {
	for k := range members {
		if members[k].name == name {
			return true
		}
	}
	return false
}

// anyObject decodes the object at i, for which the trail has room. The standard library reads its names as how says.
func (d *decoder) anyObject(i int, how reading) (map[string]any, int) {
	in := &d.in
	in.EnterObject()
	o := pendingObject{base: len(d.members.members)}
	// v1 lets a later member replace an earlier one, which needs no search.
	replaces := d.has(option.AllowDuplicateNames) && d.has(option.LegacyMerge)
	i, more := in.First(i, '}')
	under, guess := d.keys.under, d.keys.first()
	for more {
		name, end, next := d.guessedKey(guess, i)
		guess = next
		if end == failed {
			i = d.failName(how)
			break
		}
		if o.count == maxReplaceable || !replaces && (o.count == maxUnique || o.hasName(name, &d.members)) {
			d.keys.under = under
			return d.anyObjectRest(d.makeMap(&o), name, end, how)
		}
		if end < in.Safe && mem.Load8(in.Buf, end) == ':' && mem.Load8(in.Buf, end+1) > ' ' {
			i = end + 1
		} else if end < in.Safe && mem.Load16(in.Buf, end) == ':'|' '<<8 && mem.Load8(in.Buf, end+2) > ' ' {
			i = end + 2
		} else {
			i = in.Colon(end)
		}
		var value any
		value, i = d.any(i)
		if o.count < fewItems {
			o.few[o.count] = anyMember{name, value}
		} else {
			if len(d.members.members) == cap(d.members.members) { // nested objects can pile up members before any map is made
				d.charge(uintptr(len(d.members.members)) * memberBytes)
			}
			d.members.members = append(d.members.members, anyMember{name, value})
		}
		o.count++
		if i == failed {
			break
		}
		if i < in.Safe && mem.Load16(in.Buf, i) == ','|'"'<<8 {
			i++
		} else {
			i, more = in.Next(i, '}')
		}
	}
	d.keys.under = under
	return d.makeMap(&o), i
}

// anyNameReading returns how the standard library reads the names of a value of type any.
func (d *decoder) anyNameReading() reading {
	if d.has(option.AllowDuplicateNames) {
		return asValue
	}
	return asToken
}

// key reads the name at i into a string for a map.
func (d *decoder) key(i int) (name string, end int) {
	text, end := d.in.Name(i)
	return d.alloc.Key(text), end
}

// makeMap moves the members of o into a map.
func (d *decoder) makeMap(o *pendingObject) map[string]any {
	if o.count <= fewItems {
		m := map[string]any{} // the runtime has a shorter way for this
		for k := range o.count {
			m[o.few[k].name] = o.few[k].value
		}
		return m
	}
	d.charge(uintptr(o.count) * memberBytes)
	m, rest := make(map[string]any, o.count), d.members.members[o.base:]
	for k := range o.few {
		m[o.few[k].name] = o.few[k].value
	}
	for k := range rest {
		m[rest[k].name] = rest[k].value
	}
	clear(rest)
	d.members.members = d.members.members[:o.base]
	if len(m) > o.count/2 {
		return m
	}
	fitted := make(map[string]any, len(m)) // names were repeated
	maps.Copy(fitted, m)
	return fitted
}

// anyObjectRest goes on from the end of name, straight into m.
func (d *decoder) anyObjectRest(m map[string]any, name string, i int, how reading) (map[string]any, int) {
	for {
		i = d.anyMemberInto(m, name, i)
		if i == failed {
			return m, failed
		}
		var more bool
		if i, more = d.in.Next(i, '}'); !more {
			return m, i
		}
		if name, i = d.key(i); i == failed {
			return m, d.failName(how)
		}
	}
}

// anyMemberInto decodes into m the member whose name ends at i.
func (d *decoder) anyMemberInto(m map[string]any, name string, i int) int {
	old, repeated := m[name]
	if repeated && !d.has(option.AllowDuplicateNames) {
		return d.failDuplicate()
	}
	i = d.in.Colon(i)
	if !d.spend(2*memberBytes, i) {
		return failed
	}
	if !repeated || d.has(option.LegacyMerge) {
		m[name], i = d.any(i)
		return i
	}
	merged := new(old)
	i = decodeAny(d, d.call.plans.any, mem.Addr(merged), i)
	m[name] = *merged
	return i
}
