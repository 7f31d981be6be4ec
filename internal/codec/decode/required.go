package decode

import (
	"reflect"
	"slices"
	"strings"

	"github.com/jink-json/jink/internal/codec/trail"
	"github.com/jink-json/jink/internal/mem"
)

// Required members are checked by steps put in front of the usual ones, so no other
// plan pays for them. They read the set of fields seen that decodeStruct keeps to
// find duplicates, so RequireTagged needs AllowDuplicateNames to be off.

// planRequired adds those steps to nodes that are otherwise finished.
func planRequired(nodes []*node) {
	for _, n := range nodes {
		if required := n.requiredFields(); required != nil {
			n.run = checkGiven(required)
			for _, f := range required {
				if f.node = f.node.withStep(refuseNull(f.node, f.Quoted)); f.op == opNullable || f.op == opSlice {
					f.op = opCall // those two pass null without the step
				}
			}
		}
	}
	// As an element, null would make a struct that lacks its required members.
	for _, n := range nodes {
		if n.kind != reflect.Pointer && n.elem != nil && n.elem.requiredFields() != nil {
			n.elem = n.elem.withStep(refuseNull(n.elem, false))
		}
	}
}

func (n *node) requiredFields() (required []*field) {
	if n.object == nil {
		return nil
	}
	for _, f := range n.object.fields {
		if slices.Contains(strings.Split(f.Declaration(f.owner).Tag.Get("web"), ","), "required") {
			required = append(required, f)
		}
	}
	return required
}

// withStep returns a copy of n for one place, since n itself serves every use of its type.
func (n *node) withStep(run step) *node {
	twin := *n
	twin.run = run
	return &twin
}

// checkGiven returns the step of a struct that has required fields.
func checkGiven(required []*field) step {
	return func(d *decoder, n *node, p mem.Ptr, start int) int {
		if d.at(start) != '{' {
			return d.other(n, p, start)
		}
		c := d.collector
		c.seen, c.extra = 0, extras{} // an empty object does not set them
		end := decodeStruct(d, n, p, start)
		for _, f := range required {
			if end != failed && (c.seen&f.Bit == 0 || f.Bit == wideBit && c.extra.addWide(f)) {
				d.collectAbsent(f, start)
				end = c.unlessFull(end)
			}
		}
		return end
	}
}

// collectAbsent reports that the object at start, which has just ended, lacks f.
func (d *decoder) collectAbsent(f *field, start int) {
	c := d.collector
	found := Finding{Kind: Missing, Offset: start, Type: f.Type}
	found.Pointer, found.Cut = d.pointerWithin(c.Pointer)
	if !found.Cut {
		found.Pointer = string(trail.AppendToken([]byte(found.Pointer), mem.Bytes(f.Name)))
	}
	c.findings = append(c.findings, found)
}

// refuseNull returns the step of plain for a place where null will not do.
func refuseNull(plain *node, isQuoted bool) step {
	return func(d *decoder, _ *node, p mem.Ptr, i int) int {
		isNull := d.at(i) == 'n'
		if isQuoted && d.at(i) == '"' {
			text, _, _ := d.text(i)
			isNull = string(text) == "null"
		}
		if isNull {
			return d.raise(&Fault{Kind: Missing, start: i, Type: plain.typ.Type})
		}
		return plain.run(d, plain, p, i)
	}
}
