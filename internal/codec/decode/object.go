package decode

import (
	"reflect"

	"github.com/jink-json/jink/internal/alloc"
	"github.com/jink-json/jink/internal/codec/fields"
	"github.com/jink-json/jink/internal/codec/gotype"
	"github.com/jink-json/jink/internal/codec/names"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/mem"
)

// object is the plan for a struct's members.
type object struct {
	names    *names.Table[memberPlan]
	fields   []*field
	fallback *field // the embedded map or raw value that takes the other members
	skips    bool   // unknown members are passed over with no further check
	skip     memberPlan
}

// field is one member of a struct.
type field struct {
	fields.Field
	node  *node
	index int
	owner reflect.Type
	hops  []*alloc.Type // of Hops
}

// memberPlan is what the struct loop needs of a field, and member is that with its name.
type (
	memberPlan struct {
		node   *node
		offset uintptr
		bit    uint64 // in the set of fields seen; zero where duplicates are allowed
		op     op
		field  *field // nil for a member that is skipped
	}
	member = names.Name[memberPlan]
)

// Bits of the set of fields seen, besides those of the first fields.
const (
	narrowFields = 62
	guardBit     = 1 << 62 // set while the fields have to be zero; see undoState
	wideBit      = 1 << 63 // always set: sends all later fields to the slow check
)

func (c *compiler) structure(n *node) {
	fieldsOf := fields.Of
	if c.plans.classic {
		fieldsOf = fields.OfClassic
	}
	s := fieldsOf(n.typ.Type)
	n.typ = gotype.Fast(n.typ.Type)
	if s.Format || s.Invalid && !c.has(option.Legacy) {
		n.step = decodeNull
		if c.has(option.Legacy) { // v1 goes on in the middle of an object after this error, so it gets the whole call
			n.reach = gotype.Format
		}
		return
	}
	o := &object{names: names.New[memberPlan](s.Fields, c.plans.flags), fields: make([]*field, len(s.Fields))}
	n.step, n.object, n.takes = decodeStruct, o, kindObject
	for k := range s.Fields {
		o.fields[k] = newField(&s.Fields[k], n, k)
		o.names.Names[k].Plan = c.member(n, o.fields[k])
	}
	o.skips = s.Fallback == nil && c.has(option.AllowDuplicateNames) && !c.has(option.RejectUnknownMembers)
	o.skip.node = &node{step: decodeSkipped, guard: guardFields}
	if s.Fallback != nil {
		o.fallback = newField(s.Fallback, n, 0)
		if t := fields.Indirect(s.Fallback.Type); t != gotype.Raw {
			o.fallback.node = c.child(n, t.Elem(), 0)
		}
	}
}

func newField(declared *fields.Field, owner *node, index int) *field {
	f := &field{Field: *declared, index: index, owner: owner.typ.Type}
	for _, hop := range f.Hops {
		f.hops = append(f.hops, alloc.TypeOf(hop.Elem))
	}
	return f
}

func (c *compiler) member(owner *node, f *field) memberPlan {
	var u use
	if f.Quoted {
		u = quoted
	}
	f.node = c.child(owner, f.Type, u)
	plan := memberPlan{offset: f.Offset, field: f}
	if len(f.Hops) > 0 {
		promoted := &node{step: decodePromoted, typ: f.node.typ, kind: f.node.kind, elem: f.node, promoted: f, guard: guardBytes}
		c.graph.Link(&promoted.reach, &f.node.reach)
		f.node, plan.offset = promoted, 0
	}
	plan.node, plan.op = f.node, f.node.op
	switch {
	case c.has(option.AllowDuplicateNames):
	case f.index < narrowFields:
		plan.bit = 1 << f.index
	default:
		plan.bit = wideBit
	}
	return plan
}

// firstHop returns the first embedded pointer on the way to f in the struct at p.
func (f *field) firstHop(p mem.Ptr) *mem.Ptr { return mem.At[mem.Ptr](mem.Add(p, f.Hops[0].Offset)) }

// locate returns the address of f in the struct at p, allocating embedded
// structs on the way. It returns nil and the hop that stops it if one is unexported.
func (d *decoder) locate(f *field, p mem.Ptr) (mem.Ptr, *fields.Hop) {
	for k := range f.Hops {
		hop := &f.Hops[k]
		ptr := mem.At[mem.Ptr](mem.Add(p, hop.Offset))
		if *ptr == nil {
			if hop.Unexported {
				return nil, hop
			}
			d.charge(f.hops[k].Size)
			*ptr = d.alloc.New(f.hops[k])
		}
		p = *ptr
	}
	return mem.Add(p, f.Offset), nil
}

// decodePromoted gets the address of the struct, not of the field.
func decodePromoted(d *decoder, n *node, p mem.Ptr, i int) int {
	p, blocked := d.locate(n.promoted, p)
	if blocked != nil {
		return d.skipBlocked(n.promoted, blocked, i)
	}
	return n.elem.step(d, n.elem, p, i)
}

// skipBlocked deals with the value at i, whose field lies behind a pointer that cannot be set.
func (d *decoder) skipBlocked(f *field, blocked *fields.Hop, i int) int {
	if d.raise(&fault{kind: NilEmbedded, start: i, typ: f.owner, hop: blocked}) == failed {
		return failed
	}
	return d.skip(i)
}
