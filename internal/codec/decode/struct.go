package decode

import (
	"github.com/jink-json/jink/internal/alloc"
	"github.com/jink-json/jink/internal/codec/input"
	"github.com/jink-json/jink/internal/codec/names"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/nameset"
	"github.com/jink-json/jink/internal/scan"
	"github.com/jink-json/jink/internal/wire"
)

// decodeStruct is the hottest loop. It guesses each member from the one before (see package names), and
// reads the usual form of each scalar and separator itself, since a call would cost as much again.
func decodeStruct(d *decoder, n *node, p mem.Ptr, i int) int {
	in := &d.in
	if in.At(i) != '{' {
		return decodeNull(d, n, p, i)
	}
	if !in.CanEnter() {
		return d.mismatch(n, p, i)
	}
	in.EnterObject()
	more := true
	if c := in.At(i + 1); c == '"' {
		i++
	} else if j := in.Indent(i + 2); c == '\n' && in.At(j) == '"' {
		i = j
	} else {
		i, more = in.First(i, '}')
	}

	var extra moreSeen
	seen, last := uint64(wideBit), &n.object.names.Start
	if d.undo.guards(p) {
		seen |= guardBit
	}
	for more {
		m := guess(last)
		if i < in.Safe && m.name.SameEnds(in.Buf, i) && m.name.SameMiddle(in.Buf, i) && seen&m.bit == 0 {
			in.NoteName(i)
			i += m.name.KeyLen()
			if mem.Load8(in.Buf, i) == ' ' {
				i++
			}
		} else if m, i = d.unguessed(n, p, last, seen, &extra, i); m == nil {
			if i == failed {
				return failed
			}
			i, more = in.Next(i, '}')
			continue
		}
		last = &m.name
		seen |= m.bit
		if seen&guardBit != 0 && m.node.isUsed(mem.Add(p, m.offset)) {
			seen &^= guardBit
			if !d.checkUsed(i) {
				return failed
			}
		}

		end, item, plan := 0, mem.Add(p, m.offset), m.node // end stays 0 unless the value is read here
		if i < in.Safe {
			w, op := mem.Load64(in.Buf, i), m.op
			if m.toScalar && byte(w) > ' ' && byte(w) != 'n' {
				plan, op = plan.elem, plan.elem.op
				item = d.scalarTarget(plan, item)
			}
			switch op {
			case opString:
				if byte(w) == '"' {
					end = d.stringInto(mem.At[string](item), i)
				}
			case opInteger: // node.integer in its place loses 4 to 7% on documents
				var v uint64
				var size int
				if stop := wire.NonDigits(w); stop != 0 {
					v, size = wire.FewDigits(w, stop)
				} else if rest := mem.Load64(in.Buf, i+8); wire.NonDigits(rest) != 0 {
					v, size = wire.FewDigits(rest, wire.NonDigits(rest))
					v, size = wire.JoinDigits(wire.EightDigits(w), v, size), 8+size
				}
				if wire.EndsNumber[mem.Load8(in.Buf, i+size)] && (byte(w)-'1' <= 8 || size == 1) && v <= plan.max {
					plan.storeInteger(item, v)
					end = i + size
				}
			case opFloat64:
				if v, after, ok := wire.ParseFloat64(in.Buf[:in.Safe+input.Margin], i); ok && after < len(in.Buf) && wire.IsFinite(v) {
					*mem.At[float64](item) = v
					end = after
				}
			case opBool:
				if v, size := wire.ParseBool(w); size != 0 {
					*mem.At[bool](item) = v
					end = i + size
				}
			case opSkip:
				end = scan.SmallScalar(in.Buf, i)
			case opSlice, opNullable:
				if uint32(w) == wire.Null && *mem.At[mem.Ptr](item) == nil {
					end = i + len("null")
				} else if uint16(w) == '['|']'<<8 && op == opSlice && in.MayNest() {
					*mem.At[mem.Slice](item) = alloc.Empty()
					end = i + len("[]")
				}
			}
		}
		if end == 0 {
			if in.At(i) <= ' ' {
				i = in.Space(i)
			}
			end = plan.step(d, plan, item, i)
		}
		i = end

		if i >= in.Safe {
			if i == failed {
				return failed
			}
			i, more = in.Next(i, '}')
			continue
		}
		switch pair := mem.Load16(in.Buf, i); {
		case pair == ','|'"'<<8:
			i++
		case byte(pair) == '}':
			in.Leave()
			i, more = i+1, false
		case pair == ','|'\n'<<8 || pair == ','|' '<<8:
			i = in.Indent(i + 2) // unguessed passes any other white space
		case pair == ','|'\r'<<8:
			i = in.Gap(i + 1)
		default:
			i, more = in.Next(i, '}')
		}
	}
	if d.call.inspection != nil {
		d.call.inspection.seen, d.call.inspection.moreSeen = seen, extra
	}
	if extra.names != nil {
		d.nameSets.Return(extra.names)
	}
	return i
}

// moreSeen is what few objects need to find duplicates, besides a bit for each of the first fields.
type moreSeen struct {
	names *nameset.Set // of unknown members
	wide  [4]uint64    // fields past narrowFields
	wider []uint64     // and past those
}

// addWide reports whether f has not been seen before.
func (s *moreSeen) addWide(f *field) bool {
	words, k := s.wide[:], f.index-narrowFields
	if k >= 64*len(words) {
		k -= 64 * len(words)
		for k>>6 >= len(s.wider) {
			s.wider = append(s.wider, 0)
		}
		words = s.wider
	}
	was := words[k>>6]
	words[k>>6] |= 1 << (k & 63)
	return was != words[k>>6]
}

// unguessed reads a name that did not follow last before. It returns its member and the
// position of its value; or, having dealt with the value too, nil and its end.
func (d *decoder) unguessed(n *node, p mem.Ptr, last *names.Name, seen uint64, extra *moreSeen, i int) (*member, int) {
	if d.in.At(i) <= ' ' {
		i = d.in.Space(i)
	}
	name, end := d.in.Name(i)
	if end == failed {
		return nil, d.failName(asValue)
	}
	table, hash := n.object.names, names.Hash(name)
	found := table.Exact(name, hash)
	if found == nil {
		found = table.Ignored(name, hash)
	}
	isLoose := found == nil
	if isLoose {
		var ambiguous bool
		found, ambiguous = table.Loose(name, hash)
		if found == nil {
			return nil, d.unknown(n, p, extra, name, hash, end)
		}
		if ambiguous && !d.has(option.Legacy) {
			return nil, d.refuseName(AmbiguousName, n, end)
		}
	}
	m := memberOf(found)
	if seen&m.bit != 0 && (m.bit != wideBit || !extra.addWide(m.field)) {
		return nil, d.failDuplicate()
	}
	if isLoose && d.has(option.Lossless) && !d.refuseWrongCase(m.field, end) {
		return nil, failed
	}
	if d.in.At(end) == ' ' && d.in.At(end+1) == ':' && m.field != nil {
		m = memberOf(table.Spaced(found))
	}
	if d.sampler.Due() {
		last.Learn(&m.name)
	}
	return m, d.in.Colon(end)
}

// unknown deals with a member that has no field. Its name ends at i.
func (d *decoder) unknown(n *node, p mem.Ptr, extra *moreSeen, name []byte, hash uint32, i int) int {
	o := n.object
	if o.skips && d.in.At(i) == ':' {
		o.names.Ignore(name, hash, &d.sampler)
	}
	if o.fallback == nil && d.has(option.RejectUnknownMembers) && d.refuseName(UnknownName, n, i) == failed {
		return failed
	}
	if d.repeats(&extra.names, name) {
		return d.failDuplicate()
	}
	if o.fallback == nil {
		return d.skip(d.in.Colon(i))
	}
	if !d.checkAll(d.in.Top().Name) {
		return failed
	}
	return d.intoFallback(o.fallback, p, name, i)
}
