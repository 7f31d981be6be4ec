package encode

import (
	"slices"

	"github.com/jink-json/jink/internal/codec/trail"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/wire"
)

// Maps that stand for records repeat a few sets of keys. A shape is one such set,
// quoted and in order. It is only a guess: a map has that shape if it is as large and
// has each key. Looking the keys up is cheaper than listing, sorting and quoting them.
type shape struct {
	text    []byte // each `"name":`, with maxShortKey bytes to spare
	members []shapeMember
	plans   *Plans // which decide the order and the escaping
	users   int    // open objects that are being written from it
}

type shapeMember struct {
	prefix   uint64 // see sortPrefix
	at, size uint16 // in text
	index    uint8  // where its value waits
}

const (
	// maxShortKey is the longest `"name":` that is written as whole blocks.
	maxShortKey = 48
	fewMembers  = 8
	maxShaped   = 64
	shapeBits   = 7
)

// shapes holds the latest shape for each size of map under each name.
type shapes struct {
	slots *[1 << shapeBits]shape
	size  int    // about how many bytes they hold
	under uint64 // the start of the name that the current value has
}

// slot returns the place for the shape of a map with count members under the current name.
func (all *shapes) slot(count int) *shape {
	const bytesPerShape = 64
	if all.slots == nil {
		all.slots = new([1 << shapeBits]shape)
		all.size = len(all.slots) * bytesPerShape
	}
	return &all.slots[(all.under+uint64(count))*0x9E3779B97F4A7C15>>(64-shapeBits)]
}

func (s *shape) size() int {
	const bytesPerMember = 16
	return cap(s.text) + cap(s.members)*bytesPerMember
}

func (s *shape) name(m *shapeMember) string {
	return mem.String(mem.Range(s.text, int(m.at)+1, int(m.at+m.size)-2))
}

// add appends a member, unless its name is long or needs an escape.
func (s *shape) add(name string) bool {
	if len(name) > maxShortKey-len(`"":`) {
		return false
	}
	at := len(s.text)
	if cap(s.text)-at < 2*maxShortKey {
		s.text = slices.Grow(s.text, 4*maxShortKey)
	}
	end := wire.PutPlain(s.text, at, name, s.plans.escape)
	if end <= 0 {
		quoted, valid := wire.AppendQuote(s.text, name, s.plans.escape)
		end = len(quoted)
		if !valid || end != at+len(name)+2 {
			return false
		}
	}
	s.text = append(s.text[:end], ':')
	s.members = append(s.members, shapeMember{sortPrefix(name), uint16(at), uint16(end + 1 - at), uint8(len(s.members))})
	return true
}

func (s *shape) sort() {
	all := s.members
	for i := 1; i < len(all); i++ {
		item, j := all[i], i
		for ; j > 0 && (item.prefix < all[j-1].prefix || item.prefix == all[j-1].prefix && s.name(&item) < s.name(&all[j-1])); j-- {
			all[j] = all[j-1]
		}
		all[j] = item
	}
}

func anyByShape(e *encoder, n *node, m map[string]any, b []byte) ([]byte, bool) {
	if len(m) <= fewMembers {
		var values [fewMembers]any
		return byShape(e, n, m, values[:], b)
	}
	var values [maxShaped]any
	return byShape(e, n, m, values[:], b)
}

// byShape writes m unless it is unusual. Its values wait in values, which is on the stack.
func byShape(e *encoder, n *node, m map[string]any, values []any, b []byte) (_ []byte, ok bool) {
	if len(m) == 0 || len(m) > len(values) || e.deep() || e.trail.Depth+1 >= len(e.trail.Levels) {
		return nil, false
	}
	under := e.shapes.under
	s := e.shapes.slot(len(m))
	ok = len(s.members) == len(m) && s.plans == e.plans
	for k := 0; ok && k < len(s.members); k++ {
		member := &s.members[k]
		values[member.index], ok = m[s.name(member)]
	}
	if !ok {
		if s.users > 0 {
			return nil, false
		}
		before := s.size()
		s.text, s.members, s.plans = s.text[:0], s.members[:0], e.plans
		for name, value := range m {
			values[len(s.members)] = value
			if !s.add(name) {
				s.members = s.members[:0]
				break
			}
		}
		e.shapes.size += s.size() - before
		if len(s.members) == 0 {
			return nil, false
		}
		if n.table.sorted {
			s.sort()
		}
	}

	e.descend()
	e.push(trail.NoName)
	s.users++
	b = append(b, '{')
	for k := range s.members {
		if len(b) > e.limit {
			b = e.room(b)
			if b == nil {
				s.users--
				return nil, true
			}
		}
		if e.layout.spaced {
			b = e.space(b)
		}
		member, level := &s.members[k], e.trail.Top()
		at, i := int(member.at), len(b)
		*mem.Block16(b, i) = *mem.Block16(s.text, at)
		if member.size > 16 {
			*mem.Block16(b, i+16), *mem.Block16(b, i+32) = *mem.Block16(s.text, at+16), *mem.Block16(s.text, at+32)
		}
		level.Name, level.Count, e.shapes.under = i, k, member.prefix>>32^member.prefix
		b = b[:i+int(member.size)]
		if e.layout.spaced {
			b = e.colon(b[:len(b)-1])
		}
		b = e.any(values[member.index], b)
		if b == nil {
			s.users--
			return nil, true
		}
		b = append(b, ',')
	}
	s.users--
	e.shapes.under = under
	e.ascend()
	return e.leave(b, '}'), true
}
