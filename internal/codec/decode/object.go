package decode

import (
	"math"
	"math/bits"
	"unicode/utf8"

	"github.com/jink-json/jink/internal/codec/fields"
	"github.com/jink-json/jink/internal/codec/gotype"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/kernel"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/wire"
)

// object is the plan for a struct's members.
type object struct {
	start     field // its next is the first member
	fields    []*field
	fallback  *field
	byHead    []*field // by headSlot, each the first of a list
	headShift uint
	table     []*field // open addressing by hashName
	// foldAll is set where names can match although their hashes differ: outside
	// ASCII, or where dashes and underscores are ignored.
	foldAll bool
	folds   bool // some field matches without regard to case
}

// noField is a guess that is always wrong: no word equals both its head and its tail.
var noField = &field{Member: kernel.Member{KeyMask: math.MaxUint64}, tail: 1, mask: 1}

// maxGuessed is the longest key that is compared in place. It leaves the fast
// paths within the margin.
const maxGuessed = 64

func (c *compiler) structure(n *node) {
	s := fields.Of(n.typ.Type)
	n.typ = gotype.Fast(n.typ.Type)
	if s.Format || s.Invalid && !c.flags.Has(option.Legacy) {
		// v1 goes on in the middle of an object after this error, so it gets the whole call.
		if n.run = decodeNull; c.flags.Has(option.Legacy) {
			n.reach = gotype.Format
		}
		return
	}
	slotBits := 2 + bits.Len(uint(len(s.Fields)))
	slots := make([]*field, 2<<slotBits)
	o := &object{fields: make([]*field, len(s.Fields)), table: slots[:1<<slotBits], byHead: slots[1<<slotBits:], headShift: uint(64 - slotBits)}
	n.run, n.object = decodeStruct, o
	last, all := &o.start, make([]field, len(s.Fields))
	for k := range all {
		f := &all[k]
		f.Field, f.index = s.Fields[k], k
		c.field(n, f)
		o.add(f, c.flags)
		last.Next.Store(&f.Member)
		last = f
	}
	last.Next.Store(&noField.Member)
	if s.Fallback != nil {
		o.fallback = &field{Field: *s.Fallback, owner: n.typ.Type}
		if t := fields.Indirect(s.Fallback.Type); t != gotype.Raw {
			o.fallback.node = c.child(n, t.Elem(), 0)
		}
	}
}

func (c *compiler) field(owner *node, f *field) {
	var u use
	if f.Quoted {
		u = quoted
	}
	f.owner, f.At, f.node = owner.typ.Type, f.Offset, c.child(owner, f.Type, u)
	if len(f.Hops) > 0 {
		promoted := &node{run: decodePromoted, typ: f.node.typ, kind: f.node.kind, elem: f.node, field: f}
		c.graph.Link(&promoted.reach, &f.node.reach)
		f.At, f.node = 0, promoted
	}
	if !c.flags.Has(option.AllowDuplicateNames) {
		f.Bit = 1 << min(f.index, narrowSize)
	}
	f.key = make([]byte, 0, max(len(f.Name)+3, 16))
	f.key, _ = wire.AppendQuote(f.key, f.Name, 0)
	f.key = append(f.key, ':')
	f.op, f.tailAt, f.mask = f.node.op, max(len(f.key)-8, 0), 1<<(8*min(len(f.key), 8))-1
	f.head, f.tail = mem.Load64(f.key, 0), mem.Load64(f.key, f.tailAt)
	if len(f.key) > maxGuessed {
		f.head, f.tail, f.mask, f.tailAt = noField.head, noField.tail, noField.mask, 0
	}
}

// headSlot hashes the first word of a key, up to the end of the name. Its top bits are the best.
func headSlot(w uint64) uint64 {
	marks := wire.Special(w >> 8)
	return w >> 8 & (marks ^ (marks - 1)) * 0x9E3779B97F4A7C15
}

func (o *object) add(f *field, flags option.Flags) {
	o.fields[f.index], f.hash = f, hashName(mem.Bytes(f.Name))
	first := &o.byHead[headSlot(mem.Load64(f.key, 0))>>o.headShift]
	f.alike, *first = *first, f
	slot := f.hash
	for o.table[slot&uint32(len(o.table)-1)] != nil {
		slot++
	}
	o.table[slot&uint32(len(o.table)-1)] = f
	if f.Folds(flags) {
		o.folds = true
		o.foldAll = o.foldAll || !isASCII(mem.Bytes(f.Name)) || !flags.Has(option.CaseSensitiveDelimiter)
	}
}

// callForeign keeps the struct loop from writing to fields that the standard library decodes.
// v1 does not restore those after a syntax error, so they have to wait for its check.
func (o *object) callForeign() {
	for _, f := range o.fields {
		if f.node.foreign {
			f.op = opCall
		}
	}
}

// hashName gives the same hash to names that differ only in ASCII case. The
// table is fixed by the type, so no input can make it slow.
func hashName(name []byte) uint32 {
	var head, tail uint64
	switch n := len(name); {
	case n >= 8:
		head, tail = mem.Load64(name, 0), mem.Load64(name, n-8)
	case n >= 4:
		head, tail = uint64(mem.Load32(name, 0)), uint64(mem.Load32(name, n-4))
	case n > 0:
		head, tail = uint64(name[0])|uint64(name[n>>1])<<8, uint64(name[n-1])
	}
	hi, lo := bits.Mul64((head|0x20*ones)+uint64(len(name))^0x9E3779B97F4A7C15, tail|0x20*ones^0xD6E8FEB86659FD93)
	return uint32((hi ^ lo) >> 16)
}

// find returns the field for name, and whether more than one matched loosely.
func (o *object) find(name []byte, flags option.Flags) (found *field, ambiguous bool) {
	hash, similar := hashName(name), false
	for slot := hash; ; slot++ {
		f := o.table[slot&uint32(len(o.table)-1)]
		if f == nil {
			break
		}
		if f.hash == hash {
			if f.Name == string(name) {
				return f, false
			}
			similar = true
		}
	}
	byHash := !o.folds || !o.foldAll && isASCII(name)
	if byHash && (!similar || !o.folds) {
		return nil, false
	}
	for _, f := range o.fields {
		if (!byHash || f.hash == hash) && f.Matches(mem.String(name), flags) {
			if ambiguous = found != nil; !ambiguous || f.Rank < found.Rank {
				found = f
			}
		}
	}
	return found, ambiguous
}

func isASCII(b []byte) bool {
	var all uint64
	for ; len(b) >= 8; b = b[8:] {
		all |= mem.Load64(b, 0)
	}
	for _, c := range b {
		all |= uint64(c)
	}
	return all&(utf8.RuneSelf*ones) == 0
}
