package decode

import (
	"reflect"

	"github.com/jink-json/jink/internal/codec/fields"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/mem"
)

// A fault is one thing wrong with the input. The trail has its path.
type fault struct {
	kind       FaultKind
	start, end int          // of the value or the name; end is not always known
	typ        reflect.Type // what was to take the value, or the struct that lacks the name
	err        error        // from user code

	node   *node // with value, what was being decoded
	value  mem.Ptr
	read   reading // for Syntax and BadName
	method string  // for UserError
	hop    *fields.Hop
}

// FaultKind says which rule the input broke.
type FaultKind uint8

const (
	Syntax        FaultKind = iota // a value that was to be passed over is invalid
	BadName                        // there is no valid name where one has to be
	Trailing                       // something follows the top-level value
	Mismatch                       // the value does not fit its type, or is invalid
	UserError                      // a method has refused the value
	DuplicateName                  // the object has had this name, or this field
	UnknownName                    // no field has the name, and that is forbidden
	AmbiguousName                  // two fields have it, in other cases
	TooFew                         // for an array's length
	TooMany
	NilEmbedded // the field lies behind a nil pointer that cannot be set
	NotObject   // the raw value that takes unknown members holds no object
	Cycle       // the target's pointers lead to no value

	// These are faults only under option.Lossless.
	Missing   // a required member is absent, or null stands where a value would have to be made up
	WrongCase // the name is a tag's in another case
	Rounded   // an integer is too long for its float
	NotFinite // a float in quotes is NaN or an infinity
)

// isSyntactic reports whether the text is to blame, whatever the target.
func (k FaultKind) isSyntactic() bool { return k <= Trailing }

// reading is how the standard library reads what is invalid. Its message depends on that.
type reading uint8

const (
	asToken reading = iota
	asValue
	asSkipped
)

// raise reports f. If decoding goes on, as v1's does after most faults, it returns
// the end of the value or name. Otherwise it returns failed.
func (d *decoder) raise(f *fault) int {
	if d.undo.unchecked && !d.checkBefore(f) || d.undo.invalid {
		return failed
	}
	if d.call.inspection != nil {
		return d.call.inspection.raise(d, *f)
	}
	if f.kind == Mismatch && d.call.err != nil && d.has(option.Legacy) && !d.coder.isCallers() && d.isMereRepeat(f) {
		if _, end := d.in.Value(f.start); end != failed {
			d.call.faults++
			return end
		}
	}
	return d.setError(f)
}

// setError turns f into the error of the library that the plans follow.
func (d *decoder) setError(f *fault) int { return d.call.plans.setError(d, *f) }

// mismatch deals with the value at i, which the step of n does not take.
//
//go:noinline
func (d *decoder) mismatch(n *node, p mem.Ptr, i int) int {
	return d.raise(&fault{kind: Mismatch, start: i, typ: n.typ.Type, node: n, value: p})
}

func (d *decoder) failValue(i int, how reading) int {
	return d.raise(&fault{kind: Syntax, start: i, read: how})
}

func (d *decoder) failName(how reading) int {
	return d.raise(&fault{kind: BadName, start: failed, read: how})
}

// refuseName raises a fault about the name just read, which ends at end, in a value of n.
func (d *decoder) refuseName(kind FaultKind, n *node, end int) int {
	start := d.in.Top().Name
	end = d.raise(&fault{kind: kind, start: start, end: end, typ: n.typ.Type})
	d.in.Top().Name = start // a coder may have taken it over
	return end
}

// failDuplicate reports the name just read.
func (d *decoder) failDuplicate() int {
	start := d.in.Top().Name
	_, _, end := d.in.Unquote(start)
	return d.raise(&fault{kind: DuplicateName, start: start, end: end})
}

// fail ends the call with err.
func (d *decoder) fail(err error) int {
	d.call.err = err
	return failed
}

// note records an error after which v1 goes on. The first one is returned.
func (d *decoder) note(err error) {
	d.call.faults++
	if d.call.err == nil {
		d.call.err = err
	}
}
