package decode

import (
	"reflect"
	"sync/atomic"

	"github.com/jink-json/jink/internal/codec/fields"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/codec/trail"
	"github.com/jink-json/jink/internal/mem"
)

// field is the plan for one member. What the hot loop reads comes first.
type field struct {
	// next is the member that followed this one lately. It is only a guess,
	// shared by all calls, and checked against the input before it is used.
	next        atomic.Pointer[field]
	words, mask [2]uint64 // the first 16 bytes of key
	window      int       // how many bytes comparing key reads
	key         []byte    // `"name":`
	bit         uint64    // see decodeStruct
	offset      uintptr
	node        *node

	fields.Field
	index int
	hash  uint32
	owner reflect.Type
}

// Bits of the set of members seen, for structs that have too many for one word.
const (
	wideBit    = 1 << 63 // always set: sends all later fields to the slow check
	narrowSize = 63
)

// decodeStruct guesses each member from the one before, and checks the guess by
// comparing words: documents mostly repeat one order, so few names are hashed.
func decodeStruct(d *decoder, n *node, p mem.Ptr, i int) int {
	if d.at(i) != '{' {
		return d.other(n, p, i)
	}
	if !d.enter(i, trail.NoName) {
		return d.explain(n, p, i)
	}
	var extra extras
	seen := uint64(wideBit) // fields have no bit where duplicates are allowed
	last := &n.object.start
	i, more := d.first(i, '}')
	for more {
		f, b := last.next.Load(), d.buf
		if len(b)-i >= f.window && (mem.Load64(b, i)^f.words[0])&f.mask[0]|(mem.Load64(b, i+8)^f.words[1])&f.mask[1] == 0 &&
			(len(f.key) <= 16 || f.matchesRest(b, i)) && (seen&f.bit == 0 || f.bit == wideBit && extra.addWide(f)) {
			d.Top().Name = i
			if i += len(f.key); mem.Load8(b, i) <= ' ' {
				if mem.Load8(b, i) == ' ' && mem.Load8(b, i+1) > ' ' {
					i++
				} else {
					i = d.space(i)
				}
			}
		} else if f, i = d.member(n, p, last, seen, &extra, i); f == nil {
			if i == failed {
				return failed
			}
			i, more = d.next(i, '}')
			continue
		}
		seen |= f.bit
		last = f
		d.noteField(f)
		if i = f.node.run(d, f.node, mem.Add(p, f.offset), i); i == failed {
			return failed
		}
		if d.at(i) == ',' && d.at(i+1) == '"' {
			i++
		} else {
			i, more = d.next(i, '}')
		}
	}
	if extra.names != nil {
		d.nameSets.Return(extra.names)
	}
	return i
}

// matchesRest compares what follows the first 16 bytes of the key.
func (f *field) matchesRest(b []byte, i int) bool {
	last := len(f.key) - 8
	for k := 16; k < last; k += 8 {
		if mem.Load64(b, i+k) != mem.Load64(f.key, k) {
			return false
		}
	}
	return mem.Load64(b, i+last) == mem.Load64(f.key, last)
}

// extras is what few objects need to find duplicates.
type extras struct {
	names *trail.Names // of unknown members
	wide  [4]uint64    // fields past narrowSize
	wider map[int]bool
}

// addWide reports whether f has not been seen before.
func (x *extras) addWide(f *field) bool {
	k := f.index - narrowSize
	if k < 64*len(x.wide) {
		was := x.wide[k>>6]
		x.wide[k>>6] |= 1 << (k & 63)
		return was != x.wide[k>>6]
	}
	if x.wider == nil {
		x.wider = map[int]bool{}
	}
	was := x.wider[k]
	x.wider[k] = true
	return !was
}

// member reads a name that was not guessed. It returns its field and the
// position of its value; or, having dealt with the value too, nil and its end.
func (d *decoder) member(n *node, p mem.Ptr, last *field, seen uint64, extra *extras, i int) (*field, int) {
	name, end := d.name(i)
	if end == stuck {
		return nil, d.failName(asValue)
	}
	f, ambiguous := n.object.find(name, d.flags)
	switch {
	case ambiguous && !d.flags.Has(option.Legacy):
		return nil, d.ambiguousName(n, end)
	case f == nil:
		return nil, d.unknown(n, p, extra, name, end)
	case seen&f.bit != 0 && (f.bit != wideBit || !extra.addWide(f)):
		return nil, d.failDuplicate()
	}
	// Learning from only some misses settles on the usual successor, and spares
	// other cores most writes when the order keeps changing.
	if d.misses = d.misses*1664525 + 1013904223; d.misses>>16&15 == 0 && last.next.Load() != f {
		last.next.Store(f)
	}
	return f, d.colon(end)
}

// unknown deals with a member that has no field. Its name ends at i.
func (d *decoder) unknown(n *node, p mem.Ptr, extra *extras, name []byte, i int) int {
	fallback := n.object.fallback
	d.noteField(nil)
	if fallback == nil && d.flags.Has(option.RejectUnknownMembers) && d.unknownName(n, name, i) == failed {
		return failed
	}
	if d.repeats(&extra.names, name) {
		return d.failDuplicate()
	}
	if fallback != nil {
		return d.intoFallback(n, p, name, i)
	}
	return d.skip(d.colon(i))
}

// reach returns the address of f in the struct at p, allocating embedded
// structs on the way. It returns nil and the hop that stops it if one is unexported.
func (f *field) reach(p mem.Ptr) (mem.Ptr, *fields.Hop) {
	for k := range f.Hops {
		hop := &f.Hops[k]
		ptr := mem.At[mem.Ptr](mem.Add(p, hop.Offset))
		if *ptr == nil {
			if hop.Unexported {
				return nil, hop
			}
			*ptr = reflect.New(hop.Elem).UnsafePointer()
		}
		p = *ptr
	}
	return mem.Add(p, f.Offset), nil
}

// decodePromoted gets the address of the struct, not of the field.
func decodePromoted(d *decoder, n *node, p mem.Ptr, i int) int {
	p, blocked := n.field.reach(p)
	if blocked == nil {
		return n.elem.run(d, n.elem, p, i)
	}
	if d.nilEmbedded(n.field.owner, blocked, i) == failed {
		return failed
	}
	return d.skip(i)
}
