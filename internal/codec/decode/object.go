package decode

import (
	"math"
	"math/bits"
	"sync"
	"sync/atomic"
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
	folds     bool     // some field matches without regard to case
	// foldAll is set where names can match although their hashes differ: outside
	// ASCII, or where dashes and underscores are ignored.
	foldAll bool
	byFold  func() map[string][]*field // by fields.AppendFolded
	// spaced returns the same plan for text with a space before each colon, as Jackson prints
	// it. Its fields guess each other, so neither layout pays for the other.
	spaced  func() *object
	skips   bool // unknown members are passed over with no further check
	ignored atomic.Pointer[ignoredNames]
}

// noField is a guess that is always wrong: no word equals both its head and its tail.
var noField = &field{Member: kernel.Member{KeyMask: math.MaxUint64}, tail: 1, mask: 1}

const (
	// maxGuessed is the longest key that is compared in place. It leaves the fast
	// paths within the margin.
	maxGuessed = 64
	// maxAlike bounds the lists of byHead, for structs with many similar names.
	maxAlike = 6
)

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
	all := make([]field, len(s.Fields))
	n.run, n.object = decodeStruct, new(object)
	for k := range all {
		all[k].Field, all[k].index = s.Fields[k], k
		c.field(n, &all[k])
	}
	o, flags := n.object, c.flags
	o.index(all, ":", flags)
	o.skips = s.Fallback == nil && flags.Has(option.AllowDuplicateNames) && !flags.Has(option.RejectUnknownMembers)
	o.byFold = sync.OnceValue(o.foldNames)
	o.spaced = sync.OnceValue(func() *object { return o.withSpacedKeys(flags) })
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
		promoted := &node{run: decodePromoted, typ: f.node.typ, kind: f.node.kind, elem: f.node, field: f, guard: guardBytes}
		c.graph.Link(&promoted.reach, &f.node.reach)
		f.At, f.node = 0, promoted
	}
	if f.op = f.node.op; !c.flags.Has(option.AllowDuplicateNames) {
		if f.Bit = wideBit; f.index < narrowSize {
			f.Bit = 1 << f.index
		}
	}
}

// index makes all the fields of o, with keys that end in colon.
func (o *object) index(all []field, colon string, flags option.Flags) {
	slotBits := 2 + bits.Len(uint(len(all)))
	slots := make([]*field, 2<<slotBits)
	o.fields, o.table, o.byHead, o.headShift = make([]*field, len(all)), slots[:1<<slotBits], slots[1<<slotBits:], uint(64-slotBits)
	last := &o.start
	for k := range all {
		f := &all[k]
		f.setKey(colon)
		o.add(f, flags)
		last.Next.Store(&f.Member)
		last.object, last = o, f
	}
	last.object = o
	last.Next.Store(&noField.Member)
}

func (o *object) withSpacedKeys(flags option.Flags) *object {
	all := make([]field, len(o.fields))
	for k, f := range o.fields {
		twin := &all[k]
		twin.Field, twin.index, twin.owner, twin.node, twin.op, twin.At, twin.Bit = f.Field, k, f.owner, f.node, f.op, f.At, f.Bit
	}
	spaced := new(object)
	spaced.index(all, " :", flags)
	spaced.planRuns(flags)
	return spaced
}

func (f *field) setKey(colon string) {
	f.key = make([]byte, 0, max(len(f.Name)+4, 16))
	f.key, _ = wire.AppendQuote(f.key, f.Name, 0)
	f.key = append(f.key, colon...)
	f.KeyLen, f.KeyMask = uint8(copy(f.Key[:], f.key)), 1<<len(f.key)-1
	f.tailAt, f.mask = max(len(f.key)-8, 0), 1<<(8*min(len(f.key), 8))-1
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
	first, alike := &o.byHead[headSlot(mem.Load64(f.key, 0))>>o.headShift], 0
	for other := *first; other != nil; other = other.alike {
		alike++
	}
	if alike < maxAlike {
		f.alike, *first = *first, f
	}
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

// hashName gives the same hash to names that differ only in ASCII case. The
// table is fixed by the type, so no input can make it slow.
func hashName(name []byte) uint32 {
	const lower = 0x20 * ones
	var head, tail uint64
	switch n := len(name); {
	case n >= 8:
		head, tail = mem.Load64(name, 0)|lower, mem.Load64(name, n-8)
		for i := 8; i < n-8; i += 8 {
			head = bits.RotateLeft64(head*0x9E3779B97F4A7C15, 29) ^ (mem.Load64(name, i) | lower)
		}
	case n >= 4:
		head, tail = uint64(mem.Load32(name, 0))|lower, uint64(mem.Load32(name, n-4))
	case n > 0:
		head, tail = uint64(name[0])|uint64(name[n>>1])<<8|lower, uint64(name[n-1])
	}
	hi, lo := bits.Mul64(head+uint64(len(name))^0x9E3779B97F4A7C15, tail|lower^0xD6E8FEB86659FD93)
	return uint32((hi ^ lo) >> 16)
}

// find returns the field for name, whose hashName is given, and whether more than one matched loosely.
func (o *object) find(name []byte, hash uint32, flags option.Flags) (found *field, ambiguous bool) {
	var few [4]*field
	similar := few[:0]
	for slot := hash; ; slot++ {
		f := o.table[slot&uint32(len(o.table)-1)]
		if f == nil {
			break
		}
		if f.hash == hash {
			if f.Name == string(name) {
				return f, false
			}
			similar = append(similar, f)
		}
	}
	if o.folds && (o.foldAll || !isASCII(name)) {
		var folded [64]byte
		similar = o.byFold()[string(fields.AppendFolded(folded[:0], name))]
	}
	for _, f := range similar {
		if f.Matches(mem.String(name), flags) {
			if ambiguous = found != nil; !ambiguous || f.Rank < found.Rank {
				found = f
			}
		}
	}
	return found, ambiguous
}

func (o *object) foldNames() map[string][]*field {
	byFold := make(map[string][]*field, len(o.fields))
	for _, f := range o.fields {
		folded := string(fields.AppendFolded(nil, mem.Bytes(f.Name)))
		byFold[folded] = append(byFold[folded], f)
	}
	return byFold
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
