package decode

import (
	"math"
	"math/bits"
	"reflect"

	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/scan"
)

// v1 leaves the target alone if the text is invalid. To save the pass that would find
// that out, which costs a fifth of the time, jink starts unchecked and does only what it can
// undo: it writes to fields that are zero, and to memory that it has allocated. Before anything
// else, such as a used field or a user's method, it checks the text that it has not read yet.
//
// Fields that the text does not name are never read or written, since another
// goroutine may be using them.
type undoState struct {
	unchecked bool
	invalid   bool
	firstOnly bool // see UnmarshalFirst
	// The target's own memory, while fields in it have to be zero. Everything that a
	// zero field comes to point to is new.
	guardedAt, guardedSize uintptr
	budget                 int // see spend
	written                int // with invalid: the members whose names start before here are to be undone
}

func (u *undoState) reset() { *u = undoState{} }

// guards reports whether the fields of the struct at p have to be zero.
func (u *undoState) guards(p mem.Ptr) bool { return uintptr(p)-u.guardedAt < u.guardedSize }

// A text may be a download that was cut off, so there are limits to what is built on trust.
const (
	// minCutCheck is the size from which the end of a text is looked at first.
	minCutCheck = 16 << 10
	// maxUncheckedText is the size above which a text is checked first. It bounds the strings.
	maxUncheckedText = 4 << 20
	// maxUncheckedBytes bounds the rest, which can be far larger than its text.
	maxUncheckedBytes = 6 << 20
)

// nothingWritten stands for the position before the target is touched.
const nothingWritten = -1

// A guard says how to tell that a value can be written before the check.
type guard uint8

const (
	guardWord   guard = iota // its first word is zero
	guardBytes               // all of it is zero
	guardFields              // it is a struct, whose step asks the same of each field
	guardNever               // user code fills it, or it has parts that the text may not name
)

func (n *node) chooseGuard() guard {
	switch {
	case n.object != nil:
		return guardFields
	case n.pinned || n.kind == reflect.Array && n.elem != nil && n.elem.chooseGuard() >= guardFields:
		return guardNever
	case n.kind != reflect.Array && n.kind != reflect.Struct && (!n.plain || n.size == bits.UintSize/8):
		return guardWord
	}
	return guardBytes
}

// isUsed reports whether the n at p cannot be written before the check.
func (n *node) isUsed(p mem.Ptr) bool {
	if n.guard == guardWord {
		return *mem.At[uintptr](p) != 0
	}
	return n.isUsedSlow(p)
}

func (n *node) isUsedSlow(p mem.Ptr) bool {
	switch {
	case n.promoted != nil:
		return *n.promoted.firstHop(p) != nil
	case n.guard != guardBytes:
		return n.guard == guardNever
	}
	var seen byte
	for _, c := range mem.Span(p, int(n.size)) {
		seen |= c
	}
	return seen != 0
}

// startUnchecked begins a call of v1 on the target at p. It returns false if it had to
// check the text, and that is invalid.
func (d *decoder) startUnchecked(p mem.Ptr) bool {
	d.undo.unchecked = true
	n, size := d.call.target.node, len(d.in.Buf)
	mayBeCut := !d.undo.firstOnly && size >= minCutCheck && (size > maxUncheckedText || scan.LooksCut(d.in.Buf))
	if !d.call.plans.undoes || mayBeCut || n.isUsed(p) {
		return d.checkAll(nothingWritten)
	}
	d.undo.budget = maxUncheckedBytes
	if n.guard == guardFields {
		d.undo.guardedAt, d.undo.guardedSize = uintptr(p), n.size
	}
	return true
}

// spend reports whether so many bytes may be allocated for the value at i.
func (d *decoder) spend(bytes uintptr, i int) bool {
	d.undo.budget -= int(bytes)
	return d.undo.budget >= 0 || d.overspend(i)
}

//go:noinline
func (d *decoder) overspend(i int) bool {
	d.undo.budget = math.MaxInt
	return d.checkFrom(i)
}

// charge counts bytes that have been allocated where no value is due. The next spend sees them.
func (d *decoder) charge(bytes uintptr) { d.undo.budget -= int(bytes) }

// checkUsed is checkFrom for the value of a field that is not zero.
func (d *decoder) checkUsed(i int) bool {
	if d.checkFrom(i) {
		return true
	}
	d.undo.written = min(d.undo.written, d.in.Top().Name)
	return false
}

// checkFrom reports whether v1 may go on to something that cannot be undone. A
// value is due at position i.
func (d *decoder) checkFrom(i int) bool {
	return !d.undo.unchecked && !d.undo.invalid || d.checkRest(i)
}

func (d *decoder) checkRest(i int) bool {
	switch {
	case d.undo.invalid || i == failed || !d.mayCheck():
		d.setInvalid(d.in.Position(i))
		return false
	case d.call.inName:
		return d.checkAll(i)
	}
	end, ok := d.in.CheckRest(i)
	return d.endCheck(i, end, ok)
}

// checkAll is checkFrom for any position, or for nothingWritten.
func (d *decoder) checkAll(i int) bool {
	if !d.undo.unchecked {
		return !d.undo.invalid
	}
	if !d.mayCheck() {
		return d.endCheck(i, 0, false)
	}
	end, ok := d.in.CheckAll()
	return d.endCheck(i, end, ok)
}

// mayCheck is false where UnmarshalFirst gives up instead. Without its guards it could meet an
// interface that holds a value with methods.
func (d *decoder) mayCheck() bool { return !d.undo.firstOnly || !d.call.target.callsOut }

// checkBefore reports whether f is a fault in valid text. v1 reports invalid text before anything else, wherever it lies.
func (d *decoder) checkBefore(f *fault) bool {
	at := d.in.Position(f.start)
	switch {
	case f.kind.isSyntactic() || f.start == failed:
		d.setInvalid(at)
		return false
	case f.kind == Mismatch:
		return d.checkFrom(at)
	}
	return d.checkAll(at)
}

// endCheck takes the result of a check that was due at i, and found the value to end at end.
func (d *decoder) endCheck(i, end int, ok bool) bool {
	if !ok || !d.undo.firstOnly && d.in.SpaceInBuffer(end) < len(d.in.Buf) {
		d.setInvalid(i)
		return false
	}
	if d.undo.firstOnly {
		d.in.Truncate(end)
	}
	d.undo.unchecked, d.undo.guardedSize = false, 0
	d.in.Trusted = true
	return true
}

// setInvalid ends a call of v1 that has come to position i. Its caller makes the error.
func (d *decoder) setInvalid(i int) {
	if !d.undo.invalid {
		d.undo.invalid, d.undo.unchecked, d.undo.written = true, false, i
	}
}

// restore zeroes what was written to the target at p before the text proved invalid.
func (d *decoder) restore(p mem.Ptr) {
	switch n := d.call.target.node; {
	case d.undo.written == nothingWritten:
	case n.guard == guardFields:
		d.restoreFields(n, p, d.in.SpaceInBuffer(0))
	default:
		n.zero(p)
	}
}

// restoreFields reads the object at i again, to learn which fields of the struct at p it names.
func (d *decoder) restoreFields(n *node, p mem.Ptr, i int) {
	for separator := byte('{'); d.in.At(i) == separator; separator = ',' {
		i = d.in.SpaceInBuffer(i + 1)
		if i >= d.undo.written || d.in.At(i) != '"' {
			return
		}
		name, _, end := d.in.Unquote(i)
		if end == failed {
			return
		}
		i = d.in.SpaceInBuffer(end)
		if d.in.At(i) == ':' {
			i = d.in.SpaceInBuffer(i + 1)
		}
		if m := memberOf(n.object.names.Find(name)); m != nil {
			d.restoreField(m.field, p, i)
		}
		i = d.in.SpaceInBuffer(d.valueEnd(i))
	}
}

// restoreField zeroes f in the struct at p. Its value is at i.
func (d *decoder) restoreField(f *field, p mem.Ptr, i int) {
	switch {
	case f.node.promoted != nil:
		*f.firstHop(p) = nil
	case f.node.guard == guardFields:
		d.restoreFields(f.node, mem.Add(p, f.Offset), i)
	default:
		f.node.zero(mem.Add(p, f.Offset))
	}
}
