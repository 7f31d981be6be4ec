package decode

import (
	"math/bits"
	"reflect"

	"github.com/jink-json/jink/internal/codec/fields"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/codec/trail"
	"github.com/jink-json/jink/internal/kernel"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/nameset"
	"github.com/jink-json/jink/internal/wire"
)

// field is the plan for one member. What the hot loop reads comes first.
type field struct {
	kernel.Member // first, so that Next leads to a field
	// head and tail are the first and the last word of key, which overlap if it is
	// short. mask has the bytes of a key shorter than a word.
	head, tail, mask uint64
	tailAt           int
	key              []byte // `"name":`
	node             *node
	op               op
	startsRun        bool   // see planRuns
	alike            *field // the next one in the same slot of object.byHead

	object *object // whose key this is
	fields.Field
	index int
	hash  uint32
	owner reflect.Type
}

// Bits of the set of members seen, for structs that have too many for one word.
const (
	wideBit    = 1 << 63 // always set: sends all later fields to the slow check
	guardBit   = 1 << 62 // not a member: set while the fields have to be zero, see check
	narrowSize = 62
)

// decodeStruct guesses each member from the one before, and checks the guess by
// comparing words: documents mostly repeat one order, so few names are hashed.
// The usual form of each scalar is read here, since a call would cost as much again.
func decodeStruct(d *decoder, n *node, p mem.Ptr, i int) int {
	if d.at(i) != '{' {
		return d.other(n, p, i)
	}
	if d.hasLevel() {
		d.push(trail.NoName)
	} else if !d.enter(trail.NoName) {
		return d.explain(n, p, i)
	}
	var extra extras
	seen := uint64(wideBit) // fields have no bit where duplicates are allowed
	last := &n.object.start
	if d.guards(p) {
		seen |= guardBit
	}
	var more bool
	if c := d.at(i + 1); c == '"' {
		i++
	} else if j := d.indent(i + 2); c == '\n' && d.at(j) == '"' {
		i = j
	} else if i, more = d.first(i, '}'); !more {
		return i
	}
	for {
		f := last.next()
		if i < d.safe && f.ends(d.buf, i) == 0 && (f.tailAt <= 8 || f.hasMiddle(d.buf, i)) && seen&f.Bit == 0 {
			d.noteName(i)
			if i += len(f.key); mem.Load8(d.buf, i) == ' ' {
				i++
			}
			if f.startsRun && i < d.safe {
				if seen&guardBit != 0 && f.isUsed(p) { // the kernel would stop at once
					if seen &^= guardBit; !d.checkUsed(i) {
						return failed
					}
				}
				var read bool
				if f, seen, i, read = d.run(f, p, i, seen|f.Bit); read {
					last = f
					goto separator
				}
			}
		} else if f, i = d.member(n, p, last, seen, &extra, i); f == nil {
			if i == failed {
				return failed
			}
			goto separator
		}
		seen |= f.Bit
		last = f
		d.noteField(f)
		if seen&guardBit != 0 && f.isUsed(p) {
			if seen &^= guardBit; !d.checkUsed(i) {
				return failed
			}
		}

		if i < d.safe {
			switch c, item := mem.Load8(d.buf, i), mem.Add(p, last.At); last.op {
			case opString:
				if c != '"' {
					break
				}
				if d.slab == nil {
					d.renew(0, i)
				}
				k := 0
				for limit := min(len(d.slab)-d.used-7, maxShort); k < limit; k += 8 {
					w := mem.Load64(d.buf, i+1+k)
					mem.Store64(d.slab, d.used+k, w)
					if marks := wire.Special(w); marks != 0 {
						if k += bits.TrailingZeros64(marks) >> 3; mem.Load8(d.buf, i+1+k) != '"' {
							break
						}
						if i += k + 2; k == 0 {
							*mem.At[string](item) = ""
						} else {
							*mem.At[string](item) = d.cut(k)
						}
						goto separator
					}
				}
				s, end := d.longString(i, k)
				if i = end; end != failed {
					*mem.At[string](mem.Add(p, last.At)) = s
					goto separator
				}
			case opInteger: // node.integer in its place loses 4 to 7% on documents
				var v uint64
				var size int
				w := mem.Load64(d.buf, i)
				if stop := wire.NonDigits(w); stop != 0 {
					v, size = wire.FewDigits(w, stop)
				} else if rest := mem.Load64(d.buf, i+8); wire.NonDigits(rest) != 0 {
					v, size = wire.FewDigits(rest, wire.NonDigits(rest))
					v, size = wire.JoinDigits(wire.EightDigits(w), v, size), 8+size
				}
				if wire.EndsNumber[mem.Load8(d.buf, i+size)] && (byte(w)-'1' <= 8 || size == 1) && v <= last.node.max {
					last.node.storeInteger(item, v)
					i += size
					goto separator
				}
			case opFloat64:
				if v, end, ok := wire.ParseFloat64(d.buf[:d.safe+margin], i); ok && end < len(d.buf) && wire.IsFinite(v) {
					*mem.At[float64](mem.Add(p, last.At)), i = v, end
					goto separator
				}
			case opBool:
				if v, size := wire.ParseBool(mem.Load64(d.buf, i)); size != 0 {
					*mem.At[bool](item) = v
					i += size
					goto separator
				}
			case opSlice:
				if mem.Load16(d.buf, i) == '['|']'<<8 && d.Depth < d.maxDepth {
					*mem.At[mem.Slice](item) = mem.Slice{Data: noElements}
					i += len("[]")
					goto separator
				}
				fallthrough
			case opNullable:
				if mem.Load32(d.buf, i) == nullWord && *mem.At[mem.Ptr](item) == nil {
					i += len("null")
					goto separator
				}
			}
		}
		if d.at(i) <= ' ' {
			i = d.space(i)
		}
		if i = last.node.run(d, last.node, mem.Add(p, last.At), i); i == failed {
			return failed
		}

	separator:
		if i < d.safe {
			pair := mem.Load16(d.buf, i)
			if pair == ','|'"'<<8 {
				i++
				continue
			}
			if byte(pair) == '}' {
				d.Depth--
				i++
				break
			}
			if pair == ','|'\n'<<8 || pair == ','|' '<<8 {
				i = d.indent(i + 2) // member passes any other white space
				continue
			}
			if j := d.indent(i + 1); byte(pair) == '\n' && mem.Load8(d.buf, j) == '}' {
				d.Depth--
				i = j + 1
				break
			}
			if pair == ','|'\r'<<8 {
				i = d.gap(i + 1)
				continue
			}
		}
		if i, more = d.next(i, '}'); !more {
			break
		}
	}
	if d.collector != nil {
		d.collector.seen, d.collector.extra = seen, extra
	}
	if extra.names != nil {
		d.nameSets.Return(extra.names)
	}
	return i
}

func (f *field) next() *field { return fieldOf(f.Next.Load()) }

// isUsed is node.isUsed for f in the struct at p.
func (f *field) isUsed(p mem.Ptr) bool {
	if p = mem.Add(p, f.At); f.node.guard == guardWord {
		return *mem.At[uintptr](p) != 0
	}
	return f.node.isUsed(p)
}

func fieldOf(m *kernel.Member) *field { return mem.At[field](mem.Addr(m)) }

// ends returns 0 if the text at i starts and ends like f's key.
func (f *field) ends(b []byte, i int) uint64 {
	return (mem.Load64(b, i) ^ f.head | (mem.Load64(b, i+f.tailAt) ^ f.tail)) & f.mask
}

// hasMiddle compares what lies between the ends of the key.
func (f *field) hasMiddle(b []byte, i int) bool {
	k := 8
	for k < f.tailAt && mem.Load64(b, i+k) == mem.Load64(f.key, k) {
		k += 8
	}
	return k >= f.tailAt
}

// extras is what few objects need to find duplicates.
type extras struct {
	names *nameset.Set // of unknown members
	wide  [4]uint64    // fields past narrowSize
	wider []uint64     // and past those
}

// addWide reports whether f has not been seen before.
func (x *extras) addWide(f *field) bool {
	words, k := x.wide[:], f.index-narrowSize
	if k >= 64*len(words) {
		for k -= 64 * len(words); k>>6 >= len(x.wider); {
			x.wider = append(x.wider, 0)
		}
		words = x.wider
	}
	was := words[k>>6]
	words[k>>6] |= 1 << (k & 63)
	return was != words[k>>6]
}

// member reads a name that was not guessed. It returns its field and the
// position of its value; or, having dealt with the value too, nil and its end.
func (d *decoder) member(n *node, p mem.Ptr, last *field, seen uint64, extra *extras, i int) (*field, int) {
	if d.at(i) <= ' ' {
		i = d.space(i)
	}
	var f *field
	if i < d.safe {
		f = last.object.byHead[headSlot(mem.Load64(d.buf, i))>>(last.object.headShift&63)]
		for f != nil && (f.ends(d.buf, i) != 0 || !f.hasMiddle(d.buf, i)) {
			f = f.alike
		}
	}
	if f != nil {
		d.noteName(i)
		i += len(f.key) - 1
	} else {
		name, end := d.name(i)
		if i = end; end == failed {
			return nil, d.failName(asValue)
		}
		hash, ambiguous := hashName(name), false
		if f = n.object.ignoredField(name, hash); f == nil {
			switch f, ambiguous = n.object.find(name, hash, d.flags); {
			case ambiguous && !d.flags.Has(option.Legacy):
				return nil, d.refuseName(AmbiguousName, n, end)
			case f == nil:
				if n.object.skips && d.at(i) == ':' && d.sample() {
					n.object.ignore(name, hash)
				}
				return nil, d.unknown(n, p, extra, name, end)
			case d.at(i) == ' ' && d.at(i+1) == ':':
				f = n.object.spaced().fields[f.index]
			}
		}
	}
	if seen&f.Bit != 0 && (f.Bit != wideBit || !extra.addWide(f)) {
		return nil, d.failDuplicate()
	}
	if d.sample() && last.next() != f {
		last.Next.Store(&f.Member)
	}
	return f, d.colon(i)
}

// sample is true for one wrong guess in sixteen. Learning from only those settles on what is
// usual, and spares other cores most writes when the order keeps changing.
func (d *decoder) sample() bool {
	d.misses = d.misses*1664525 + 1013904223
	return d.misses>>16&15 == 0
}

// unknown deals with a member that has no field. Its name ends at i.
func (d *decoder) unknown(n *node, p mem.Ptr, extra *extras, name []byte, i int) int {
	fallback := n.object.fallback
	d.noteField(nil)
	if fallback == nil && d.flags.Has(option.RejectUnknownMembers) && d.refuseName(UnknownName, n, i) == failed {
		return failed
	}
	if d.repeats(&extra.names, name) {
		return d.failDuplicate()
	}
	if fallback != nil {
		if d.guards(p) && !d.checkAll(d.Top().Name) {
			return failed
		}
		return d.intoFallback(n, p, name, i)
	}
	return d.skip(d.colon(i))
}

// reach returns the address of f in the struct at p, allocating embedded
// structs on the way. It returns nil and the hop that stops it if one is unexported.
func (f *field) reach(p mem.Ptr, a *Arena) (mem.Ptr, *fields.Hop) {
	for k := range f.Hops {
		hop := &f.Hops[k]
		ptr := mem.At[mem.Ptr](mem.Add(p, hop.Offset))
		if *ptr == nil {
			if hop.Unexported {
				return nil, hop
			}
			if a != nil {
				*ptr = a.poolOfType(hop.Elem).take(1)
			} else {
				*ptr = reflect.New(hop.Elem).UnsafePointer()
			}
		}
		p = *ptr
	}
	return mem.Add(p, f.Offset), nil
}

// decodePromoted gets the address of the struct, not of the field.
func decodePromoted(d *decoder, n *node, p mem.Ptr, i int) int {
	p, blocked := n.field.reach(p, d.arena)
	if blocked == nil {
		return n.elem.run(d, n.elem, p, i)
	}
	return d.skipBlocked(n.field, blocked, i)
}

// skipBlocked deals with the value at i, whose field lies behind a pointer that cannot be set.
func (d *decoder) skipBlocked(f *field, blocked *fields.Hop, i int) int {
	if d.raise(&Fault{Kind: NilEmbedded, start: i, Type: f.owner, hop: blocked}) == failed {
		return failed
	}
	return d.skip(i)
}
