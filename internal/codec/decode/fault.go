package decode

import (
	"math"
	"reflect"

	"github.com/jink-json/jink/internal/codec/fields"
	"github.com/jink-json/jink/internal/mem"
)

// failed is the one result that is not a position. From a step, it means that
// the call has ended. From a function that only reads, it means that the text is
// wrong or ends at decoder.faultAt. It fails every bounds check, so the step that
// is given it takes its slow path and raises the fault. That is the step in which
// the standard library would have met it, with the same effects on the target.
const failed = math.MaxInt - 1<<10

// A Fault is one thing wrong with the input. The decoder's trail has its path.
type Fault struct {
	Kind       FaultKind
	start, end int          // of the value or the name; end is not always known
	Type       reflect.Type // what was to take the value, or the struct that lacks the name
	Err        error        // from user code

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
	Missing     // a required member is absent or null; see required.go
)

// reading is how the standard library reads what is invalid. Its words depend on that.
type reading uint8

const (
	asToken reading = iota
	asValue
	asSkipped
)

// raise reports f. If decoding goes on, as v1's does after most faults, it returns
// the end of the value or name. Otherwise it returns failed.
func (d *decoder) raise(f *Fault) int {
	if d.unchecked {
		// v1 reports invalid text before anything else, wherever it lies.
		switch at := d.position(f.start); {
		case f.Kind <= Trailing || f.start == failed:
			return d.setInvalid(at)
		case f.Kind == Mismatch && !d.checkFrom(at), f.Kind != Mismatch && !d.checkAll(at):
			return failed
		}
	}
	if d.invalid {
		return failed
	}
	if d.collector != nil {
		return d.collect(f)
	}
	return d.word(f)
}

// explain deals with the value at i, which the step of n does not take.
//
//go:noinline
func (d *decoder) explain(n *node, p mem.Ptr, i int) int {
	return d.raise(&Fault{Kind: Mismatch, start: i, Type: n.typ.Type, node: n, value: p})
}

func (d *decoder) failValue(i int, how reading) int {
	return d.raise(&Fault{Kind: Syntax, start: i, read: how})
}

func (d *decoder) failName(how reading) int {
	return d.raise(&Fault{Kind: BadName, start: failed, read: how})
}

// refuseName raises a fault about the name just read, which ends at end, in a value of n.
func (d *decoder) refuseName(kind FaultKind, n *node, end int) int {
	start := d.Top().Name
	end = d.raise(&Fault{Kind: kind, start: start, end: end, Type: n.typ.Type})
	d.Top().Name = start // a coder may have taken it over
	return end
}

// failDuplicate reports the name just read.
func (d *decoder) failDuplicate() int {
	start := d.Top().Name
	_, _, end := d.text(start)
	return d.raise(&Fault{Kind: DuplicateName, start: start, end: end})
}

// fail ends the call with err.
func (d *decoder) fail(err error) int {
	d.err = err
	return failed
}

// note records an error after which v1 goes on. The first one is returned.
func (d *decoder) note(err error) {
	d.faults++
	if d.err == nil {
		d.err = err
	}
}

// stop remembers i as the place of a fault.
func (d *decoder) stop(i int) int {
	if i != failed {
		d.faultAt = i
	}
	return failed
}

// position undoes stop.
func (d *decoder) position(i int) int {
	if i == failed {
		return d.faultAt
	}
	return i
}
