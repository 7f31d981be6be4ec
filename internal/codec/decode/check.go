package decode

import (
	"math/bits"
	"reflect"

	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/codec/trail"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/scan"
	"github.com/jink-json/jink/internal/wire"
)

// v1 leaves the target alone if the text is invalid. To save the pass that would find
// that out, jink starts unchecked and does only what it can undo: it writes to
// fields that are zero, and to memory that it has allocated. Before anything else, such
// as a used field or a user's method, it checks the text that it has not read yet.
//
// Fields that the text does not name are never read or written, since another
// goroutine may be using them.
type check struct {
	unchecked bool
	invalid   bool
	// The target's own memory, while fields in it have to be zero. Everything that a
	// zero field comes to point to is new.
	guardedAt, guardedSize uintptr
	maps                   int // made for values of type any
	written                int // with invalid: the members whose names start before here are to be undone
}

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
	switch {
	case n.field != nil: // promoted through a pointer
		return *mem.At[mem.Ptr](mem.Add(p, n.field.Hops[0].Offset)) != nil
	case n.guard == guardWord:
		return *mem.At[uintptr](p) != 0
	case n.guard != guardBytes:
		return n.guard == guardNever
	}
	var seen byte
	for _, c := range mem.Span(p, int(n.size)) {
		seen |= c
	}
	return seen != 0
}

// guards reports whether the fields of the struct at p have to be zero.
func (d *decoder) guards(p mem.Ptr) bool { return uintptr(p)-d.guardedAt < d.guardedSize }

// A text may be a download that was cut off, so there are limits to what is built on trust.
const (
	// minCutCheck is the size from which the end of a text in memory is looked at first.
	minCutCheck = 16 << 10
	// maxUncheckedText is how much a Decoder reads before it waits for the rest.
	maxUncheckedText = 4 << 20
	// maxUncheckedMaps bounds the values that are largest beside their text.
	maxUncheckedMaps = 16 << 10
)

// startUnchecked begins a call of v1 on the target at p. It returns false if it had to
// check the text, and that is invalid.
func (d *decoder) startUnchecked(p mem.Ptr) bool {
	d.unchecked = true
	n := d.target.node
	if !d.plans.undoes || n.isUsed(p) || !d.more && len(d.buf) >= minCutCheck && scan.LooksCut(d.buf) {
		return d.checkAll(-1)
	}
	if n.guard == guardFields {
		d.guardedAt, d.guardedSize = uintptr(p), n.size
	}
	return true
}

func canUndo(flags option.Flags) bool { return flags.Has(option.LegacyMerge) && flags.ScanMode() == 0 }

// checkUsed is checkFrom for the value of a field that is not zero.
func (d *decoder) checkUsed(i int) bool {
	if d.checkFrom(i) {
		return true
	}
	d.written = min(d.written, d.Top().Name)
	return false
}

// checkFrom reports whether v1 may go on to something that cannot be undone. A
// value is due at position i.
func (d *decoder) checkFrom(i int) bool {
	return !d.unchecked && !d.invalid || d.checkRest(i)
}

func (d *decoder) checkRest(i int) bool {
	switch {
	case d.invalid:
		return false
	case i == failed:
		d.setInvalid(d.faultAt)
		return false
	case d.Depth == 0 || d.Depth > scan.MaxNesting || d.inName:
		return d.checkAll(i)
	}
	open := scan.TopLevel
	for _, level := range d.Levels[1 : d.Depth+1] {
		open = open.Inside(level.Name != trail.Array)
	}
	n, ok := 0, false
	if !d.more || d.mayHaveArrived() {
		n, ok = scan.SkipRest(d.buf[i:], open, d.maxDepth, d.safe == len(d.buf))
	}
	if !ok && d.more {
		d.newScanner().ResetRest(open, d.maxDepth)
		_, n = d.scanOn(i)
		n, ok = n-i, n != failed
	}
	return d.endCheck(i, i+n, ok)
}

// checkAll is checkFrom for any position, or for -1 before anything is written.
func (d *decoder) checkAll(i int) bool {
	if !d.unchecked {
		return !d.invalid
	}
	start := len(d.buf) - len(trimSpace(d.buf))
	n, ok := 0, false
	if !d.more || d.mayHaveArrived() {
		n, ok = scan.Skip(d.buf[start:], d.mode, d.maxDepth)
	}
	if !ok && d.more {
		d.newScanner().Reset(d.mode, d.maxDepth)
		_, n = d.scanOn(start)
		n, ok = n-start, n != failed
	}
	return d.endCheck(i, start+n, ok)
}

// endCheck takes the result of a check that was due at i, and found the value to end at end.
func (d *decoder) endCheck(i, end int, ok bool) bool {
	if !ok || !d.more && len(trimSpace(d.buf[end:])) > 0 {
		d.setInvalid(i)
		return false
	}
	if d.more { // the rest is a Decoder's next value
		d.buf, d.safe, d.more = d.buf[:end], min(d.safe, end), false
	}
	d.unchecked, d.guardedSize, d.src = false, 0, d.src|Checked
	return true
}

// setInvalid ends a call of v1 that has come to position i. Its caller words the error.
func (d *decoder) setInvalid(i int) int {
	if !d.invalid {
		d.invalid, d.unchecked, d.written = true, false, i
	}
	return failed
}

func trimSpace(b []byte) []byte {
	for len(b) > 0 && isSpace(b[0]) {
		b = b[1:]
	}
	return b
}

// undo zeroes what was written to the target at p before the text proved invalid.
func (d *decoder) undo(p mem.Ptr) {
	if n := d.target.node; d.written >= 0 && n.guard != guardFields {
		n.zero(p)
	} else if d.written > 0 {
		d.undoFields(n, p, trimSpace(d.buf), len(d.buf)-d.written)
	}
}

// undoFields reads the object that starts text again, to learn which fields of the struct
// at p it names. It stops at a name that starts within the last unread bytes.
func (d *decoder) undoFields(n *node, p mem.Ptr, text []byte, unread int) {
	for separator := byte('{'); len(text) > 0 && text[0] == separator; separator = ',' {
		if text = trimSpace(text[1:]); len(text) <= max(unread, 0) || text[0] != '"' {
			return
		}
		name, size, flaws := wire.AppendUnquote(d.tmp[:0], text)
		if d.tmp = name; flaws&(wire.Malformed|wire.Truncated) != 0 {
			return
		}
		if text = trimSpace(text[size:]); len(text) > 0 && text[0] == ':' {
			text = trimSpace(text[1:])
		}
		switch f, _ := n.object.find(name, hashName(name), d.flags); {
		case f == nil:
		case f.node.field != nil:
			*mem.At[mem.Ptr](mem.Add(p, f.Hops[0].Offset)) = nil
		case f.node.guard == guardFields:
			d.undoFields(f.node, mem.Add(p, f.At), text, unread)
		default:
			f.node.zero(mem.Add(p, f.At))
		}
		text = trimSpace(text[scan.SkipValid(text):])
	}
}
