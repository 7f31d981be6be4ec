package verify

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
)

// A repeat is one more run of a call, in which a record answers for the user's methods.
type repeat struct {
	record *record
	used   []bool             // by the number of an outcome
	next   map[methodCall]int // how many of a call's outcomes are known to be used

	asked      []methodCall
	unanswered *methodCall // the first call of a method that encodes and has no outcome left
	ending
}

var errUnanswered = errors.New("the method's outcome is not on record")

// repeat runs call with r in place of the user's methods.
func (r *record) repeat(call func() error) (run *repeat) {
	run = &repeat{record: r, used: make([]bool, len(r.outcomes)), ending: success}
	defer func() {
		if recover() != nil {
			run.ending = ending{kind: "a panic"}
		}
	}()
	var err error
	watching(run, func() { err = call() })
	if err != nil {
		run.ending = ending{fmt.Sprintf("%T", err), err.Error()}
	}
	return run
}

func (r *repeat) outcomeOf(call methodCall, receiver any, _ func() outcome) outcome {
	r.asked = append(r.asked, call)
	var o outcome
	found := false
	if byAddress, ok := call.at(receiver); ok {
		o, found = r.take(byAddress)
	}
	if !found {
		o, found = r.take(call)
	}
	switch {
	case o.decoded.IsValid():
		if target := reflect.ValueOf(receiver); target.Kind() == reflect.Pointer && !target.IsNil() {
			target.Elem().Set(o.decoded)
		}
	case !found && !call.decodes:
		if r.unanswered == nil {
			r.unanswered = new(call)
		}
		return outcome{err: errUnanswered}
	}
	// A method that decodes and is not on record does nothing. A repeat starts from
	// a blank target, so it can go another way than the program's call went.
	o.text, o.err = bytes.Clone(o.text), copyOfError(o.err)
	return o
}

// take uses up the first outcome that is left for call.
func (r *repeat) take(call methodCall) (outcome, bool) {
	numbers := r.record.numbers[call]
	for i := r.next[call]; i < len(numbers); i++ {
		if !r.used[numbers[i]] {
			if r.next == nil {
				r.next = map[methodCall]int{}
			}
			r.used[numbers[i]], r.next[call] = true, i+1
			return r.record.outcomes[numbers[i]], true
		}
	}
	return outcome{}, false
}

// firstDifference returns the first call that is not at the same place in both lists, or nil.
func firstDifference(want, got []methodCall) *methodCall {
	for i := range want {
		if i == len(got) || want[i] != got[i] {
			return &want[i]
		}
	}
	if len(got) > len(want) {
		return &got[len(want)]
	}
	return nil
}

// An ending is how a call ended.
type ending struct {
	kind    string
	message string // compared but never shown, since it can quote data
}

var success = ending{kind: "no error"}

func (want ending) contrast(got ending) string {
	if want.kind == got.kind {
		return "the message of the " + want.kind + " differs"
	}
	return "the standard library gives " + want.kind + " and jink gives " + got.kind
}
