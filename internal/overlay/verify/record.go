package verify

import (
	"bytes"
	"reflect"

	"github.com/jink-json/jink/internal/mem"
)

// A methodCall says which of a user's methods is called, and on what.
type methodCall struct {
	typ     reflect.Type
	method  string
	decodes bool
	text    string // what a method that decodes is given

	// The receiver of a method that encodes is known by its address, or else by a hash
	// of its bytes: each library copies some receivers, to addresses of its own.
	address any
	state   uint64
}

// at returns call as known by its receiver's address, or false if there is none to go by.
func (c methodCall) at(receiver any) (methodCall, bool) {
	c.address, c.state = receiver, 0
	return c, !c.decodes && reflect.TypeOf(receiver).Kind() == reflect.Pointer
}

// String leaves out the data.
func (c methodCall) String() string { return c.typ.String() + "." + c.method }

// An outcome is what a method has done.
type outcome struct {
	text    []byte
	isZero  bool
	decoded reflect.Value // a copy of the receiver, if there is one to give to a repeat
	err     error
	number  int // its place in the record
}

// A record holds the outcomes of the methods that the program's own call has run.
// Maps are walked in a random order, so they are found by the call and not by their order.
type record struct {
	outcomes []outcome
	numbers  map[methodCall][]int // indexes of outcomes
	inMethod bool                 // calls that a method makes itself are no part of the record
	compare  func()               // nil once it has run
}

// keepDuring records answer, and then makes the comparison if it is still to be made.
func (r *record) keepDuring(about subject, answer func()) {
	defer func() {
		if r.compare != nil {
			about.skipped("the program's own call panicked")
		}
	}()
	watching(r, answer)
	r.finish()
}

func (r *record) finish() {
	if compare := r.compare; compare != nil {
		r.compare = nil
		compare()
	}
}

func (r *record) outcomeOf(call methodCall, receiver any, run func() outcome) outcome {
	r.inMethod = true
	o := run()
	r.inMethod = false

	kept := o
	kept.text, kept.err, kept.number = bytes.Clone(o.text), copyOfError(o.err), len(r.outcomes)
	r.outcomes = append(r.outcomes, kept)
	if r.numbers == nil {
		r.numbers = map[methodCall][]int{}
	}
	r.numbers[call] = append(r.numbers[call], kept.number)
	if call, ok := call.at(receiver); ok {
		r.numbers[call] = append(r.numbers[call], kept.number)
	}
	return o
}

// stateOf hashes the bytes of receiver, or of what it points to, and follows no pointer in them.
func stateOf(receiver any) uint64 {
	v := reflect.ValueOf(receiver)
	if v.Kind() != reflect.Pointer {
		boxed := reflect.New(v.Type())
		boxed.Elem().Set(v)
		v = boxed
	}
	if v.IsNil() {
		return 0
	}
	return hashUnlocked(mem.Span(v.UnsafePointer(), int(v.Type().Elem().Size())))
}

// hashUnlocked is FNV-1a. The bytes may be under a lock that only their own method
// takes. A torn read does no harm, since such a receiver is found by its address.
//
//go:norace
func hashUnlocked(data []byte) uint64 {
	hash := uint64(0xcbf29ce484222325)
	for _, c := range data {
		hash = (hash ^ uint64(c)) * 0x100000001b3
	}
	return hash
}

// copyOfDecoded returns a shallow copy of what receiver points to. With it, the repeats
// show that the result lands in the right place, and that keys of a map stay distinct.
// A value that has a lock may be in use elsewhere, and is left out.
func copyOfDecoded(receiver any) reflect.Value {
	v := reflect.ValueOf(receiver)
	if v.Kind() != reflect.Pointer || v.IsNil() || contentsOf(v.Type().Elem()).hasLock {
		return reflect.Value{}
	}
	copied := reflect.New(v.Type().Elem()).Elem()
	copied.Set(v.Elem())
	return copied
}

// copyOfError copies an error of the JSON packages, since both libraries write the
// path into those that a method returns. It returns any other error as it is.
func copyOfError(err error) error {
	v := reflect.ValueOf(err)
	if v.Kind() != reflect.Pointer || v.Elem().Kind() != reflect.Struct || !isJSONError(v.Type().Elem()) {
		return err
	}
	copied := reflect.New(v.Type().Elem())
	copied.Elem().Set(v.Elem())
	for i := range copied.Elem().NumField() {
		if field := copied.Elem().Field(i); field.CanSet() {
			if cause, ok := field.Addr().Interface().(*error); ok {
				*cause = copyOfError(*cause)
			}
		}
	}
	return copied.Interface().(error)
}

// isJSONError leaves out the packages' private errors, which may be compared by their address.
func isJSONError(t reflect.Type) bool {
	switch t.Name() {
	case "UnmarshalTypeError", "SyntaxError", "MarshalerError", "SemanticError", "SyntacticError":
		return isBuiltIn(t)
	}
	return false
}
