package decode

import (
	"reflect"
	"slices"
	"strings"

	"github.com/jink-json/jink/internal/codec/trail"
	"github.com/jink-json/jink/internal/mem"
)

// Required members are checked by steps put in front of the usual ones, so no other
// plan pays for them. Each open struct has a flag in collector.given for each of its
// required fields, the innermost struct's last.

// planRequired adds those steps to nodes that are otherwise finished.
func planRequired(nodes []*node) {
	for _, n := range nodes {
		if required := n.requiredFields(); required != nil {
			n.run = checkGiven(required)
			for k, f := range required {
				f.node, f.op = f.node.withStep(noteGiven(f.node, f.Quoted, len(required)-k)), opCall
			}
		}
	}
	// As an element, null would make a struct that lacks its required members.
	for _, n := range nodes {
		if n.kind != reflect.Pointer && n.elem != nil && n.elem.requiredFields() != nil {
			n.elem = n.elem.withStep(refuseNull(n.elem))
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
		base := len(c.given)
		c.given = append(c.given, make([]bool, len(required))...)
		end := decodeStruct(d, n, p, start)
		for k, f := range required {
			if end != failed && !c.given[base+k] {
				d.collectAbsent(f, start)
				end = c.unlessFull(end)
			}
		}
		c.given = c.given[:base]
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

// noteGiven returns the step of a required field, whose flag is fromEnd before the end of collector.given.
func noteGiven(plain *node, isQuoted bool, fromEnd int) step {
	return func(d *decoder, _ *node, p mem.Ptr, i int) int {
		given := d.collector.given
		given[len(given)-fromEnd] = true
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

func refuseNull(plain *node) step {
	return func(d *decoder, _ *node, p mem.Ptr, i int) int {
		if d.at(i) == 'n' {
			return d.raise(&Fault{Kind: Missing, start: i, Type: plain.typ.Type})
		}
		return plain.run(d, plain, p, i)
	}
}
