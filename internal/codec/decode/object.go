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
	names    *names.Table
	declared []fields.Field
	fields   []*field // one for each of those
	fallback *field   // the embedded map or raw value that takes the other members
	skips    bool     // unknown members are passed over with no further check
}

// field is one member of a struct.
type field struct {
	*fields.Field
	node  *node
	index int
	bit   uint64 // see member
	owner reflect.Type
	hops  []*alloc.Type // of Hops
}

// member is a name with what the struct loop needs for its value.
type member struct {
	name     names.Name // first; see memberOf
	node     *node
	offset   uintptr
	bit      uint64 // in the set of fields seen; zero where duplicates are allowed
	op       op
	toScalar bool   // as in node
	field    *field // nil for a member that is skipped
}

// memberOf returns the member that starts with name, which may be nil.
func memberOf(name *names.Name) *member {
	if name == nil {
		return nil
	}
	return mem.At[member](mem.Addr(name))
}

// guess returns the member that has lately followed last.
func guess(last *names.Name) *member { return mem.At[member](mem.Addr(last.Next())) }

// Bits of the set of fields seen, besides those of the first fields.
const (
	narrowFields = 62
	guardBit     = 1 << 62 // set while the fields have to be zero; see undoState
	wideBit      = 1 << 63 // always set: sends all later fields to the slow check
)

func (c *compiler) structure(n *node) {
	s := c.plans.fieldsOf(n.typ.Type)
	n.typ = gotype.Fast(n.typ.Type)
	if s.Format || s.Invalid && !c.has(option.Legacy) {
		n.step = decodeNull
		if c.has(option.Legacy) { // v1 goes on in the middle of an object after this error, so it gets the whole call
			n.reach = gotype.Format
		}
		return
	}
	o := &object{declared: s.Fields, fields: make([]*field, len(s.Fields))}
	n.step, n.object, n.takes = decodeStruct, o, kindObject
	for k := range s.Fields {
		o.fields[k] = newField(&s.Fields[k], n, k)
		c.planField(n, o.fields[k])
	}
	o.skips = s.Fallback == nil && c.has(option.AllowDuplicateNames) && !c.has(option.RejectUnknownMembers)
	if s.Fallback != nil {
		o.fallback = newField(s.Fallback, n, 0)
		if t := fields.Indirect(s.Fallback.Type); t != gotype.Raw {
			o.fallback.node = c.child(n, t.Elem(), 0)
		}
	}
}

func newField(declared *fields.Field, owner *node, index int) *field {
	f := &field{Field: declared, index: index, owner: owner.typ.Type}
	for _, hop := range f.Hops {
		f.hops = append(f.hops, alloc.TypeOf(hop.Elem))
	}
	return f
}

func (c *compiler) planField(owner *node, f *field) {
	var u use
	if f.Quoted {
		u = quoted
	}
	f.node = c.child(owner, f.Type, u)
	if len(f.Hops) > 0 {
		promoted := &node{step: decodePromoted, typ: f.node.typ, kind: f.node.kind, elem: f.node, promoted: f, guard: guardBytes}
		c.graph.Link(&promoted.reach, &f.node.reach)
		f.node = promoted
	}
	switch {
	case c.has(option.AllowDuplicateNames):
	case f.index < narrowFields:
		f.bit = 1 << f.index
	default:
		f.bit = wideBit
	}
}

var skipNode = &node{guard: guardFields}

// Inside Go 1.26's encoding/json, naming the step in the declaration would make an initialization cycle.
func init() { skipNode.step = decodeSkipped }

// newMember allocates the member for the field with an index, or for a name that is ignored.
func (o *object) newMember(index int) *names.Name {
	m := &member{node: skipNode, op: opSkip}
	if index != names.NoField {
		f := o.fields[index]
		m.node, m.bit, m.op, m.field = f.node, f.bit, f.node.op, f
		m.toScalar = f.node.toScalar && f.node.op == opNullable
		if f.node.promoted == nil {
			m.offset = f.Offset
		}
	}
	return &m.name
}

// firstHop returns the first embedded pointer on the way to f in the struct at p.
func (f *field) firstHop(p mem.Ptr) *mem.Ptr { return mem.At[mem.Ptr](mem.Add(p, f.Hops[0].Offset)) }

// locate returns the address of f in the struct at p, allocating embedded
// structs on the way, for the value at i. It returns nil if it cannot, with the hop that stops it if one is unexported.
func (d *decoder) locate(f *field, p mem.Ptr, i int) (mem.Ptr, *fields.Hop) {
	for k := range f.Hops {
		hop := &f.Hops[k]
		ptr := mem.At[mem.Ptr](mem.Add(p, hop.Offset))
		if *ptr == nil {
			if hop.Unexported {
				return nil, hop
			}
			if !d.spend(f.hops[k].Size, i) {
				return nil, nil
			}
			*ptr = d.alloc.New(f.hops[k])
		}
		p = *ptr
	}
	return mem.Add(p, f.Offset), nil
}

// decodePromoted gets the address of the struct, not of the field.
func decodePromoted(d *decoder, n *node, p mem.Ptr, i int) int {
	p, blocked := d.locate(n.promoted, p, i)
	if blocked != nil {
		return d.skipBlocked(n.promoted, blocked, i)
	}
	if p == nil {
		return failed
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
