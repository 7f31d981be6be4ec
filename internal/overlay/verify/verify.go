// Package verify is JINK_MODE=verify: it runs a call on both the standard
// library and jink, away from the caller's own values, and reports differences.
//
// A report names the call, the Go type and the place, and never holds data. Map
// keys can be data, so a place shows only the names of struct fields, and "*"
// for any other name.
package verify

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"reflect"
	"sync"

	"github.com/jink-json/jink/internal/overlay"
)

// Due reports whether this call is one to compare. The choice is random, since a
// count could fall in step with a program's own cycle of calls.
func Due() bool { return overlay.VerifyEvery > 0 && rand.IntN(overlay.VerifyEvery) == 0 }

// Encoding compares two ways to encode v, unless they could run a user's method.
func Encoding(call string, v any, standard, jink func(any) ([]byte, error)) {
	value := reflect.ValueOf(v)
	if !everyType(value, func(c *contents) bool { return !c.encodesItself }) {
		return
	}
	var want, got []byte
	wantEnd := attempt(func() (err error) { want, err = standard(v); return err })
	gotEnd := attempt(func() (err error) { got, err = jink(v); return err })
	switch {
	case wantEnd != gotEnd:
		report(call, reflect.TypeOf(v), wantEnd.contrast(gotEnd))
	case !bytes.Equal(want, got):
		isField := func(name string) bool {
			return !everyType(value, func(c *contents) bool { return !c.fieldNames[name] })
		}
		report(call, reflect.TypeOf(v), fmt.Sprintf("the output differs at %q", textPlace(want, got, isField)))
	}
}

// Text compares two ways to write text that comes from no Go value.
func Text(call string, standard, jink func(*bytes.Buffer) error) {
	by := func(write func(*bytes.Buffer) error) func(any) ([]byte, error) {
		return func(any) ([]byte, error) {
			var out bytes.Buffer
			err := write(&out)
			return out.Bytes(), err
		}
	}
	Encoding(call, []byte(nil), by(standard), by(jink))
}

// Decoding compares two ways to decode into a new value of the type that target
// points to, unless they could run a user's method.
func Decoding(call string, target any, standard, jink func(any) error) {
	t := reflect.TypeOf(target)
	if t == nil || t.Kind() != reflect.Pointer || contentsOf(t).decodesItself {
		return
	}
	want, got := reflect.New(t.Elem()), reflect.New(t.Elem())
	wantEnd := attempt(func() error { return standard(want.Interface()) })
	gotEnd := attempt(func() error { return jink(got.Interface()) })
	if wantEnd != gotEnd {
		report(call, t, wantEnd.contrast(gotEnd))
	} else if place, differs := valuePlace(want, got); differs {
		report(call, t, fmt.Sprintf("the value differs at %q", place))
	}
}

// TrimDelimiter returns text from its first value on, for text taken from inside a container.
func TrimDelimiter(text []byte) []byte { return bytes.TrimLeft(text, " \t\r\n,:") }

// An ending is how a call ended.
type ending struct {
	kind    string
	message string // compared but never shown, since it can quote data
}

func attempt(call func() error) (end ending) {
	defer func() {
		if recover() != nil {
			end = ending{kind: "a panic"}
		}
	}()
	if err := call(); err != nil {
		return ending{fmt.Sprintf("%T", err), err.Error()}
	}
	return ending{kind: "no error"}
}

func (want ending) contrast(got ending) string {
	if want.kind == got.kind {
		return "the message of the " + want.kind + " differs"
	}
	return "the standard library gives " + want.kind + " and jink gives " + got.kind
}

var (
	output   io.Writer = os.Stderr
	reported sync.Map  // of subject
)

// Each subject is reported once, so that a busy server does not flood its log.
type subject struct {
	call string
	typ  reflect.Type
}

func report(call string, t reflect.Type, difference string) {
	if _, again := reported.LoadOrStore(subject{call, t}, true); !again {
		fmt.Fprintf(output, "jink %s: verify: %s of %v: %s\n", overlay.Version(), call, t, difference)
	}
}
