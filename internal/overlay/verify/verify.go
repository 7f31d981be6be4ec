// Package verify is JINK_MODE=verify: it compares jink with the standard library
// on a program's own calls, and reports on standard error.
//
// The standard code answers each call, and meanwhile a record is kept of the
// user's methods that it runs: what each was given, and what came back. Then the
// call is repeated on the standard code and on jink, away from the caller's
// writer and target. In a repeat the record answers in place of the methods, so
// they run only once. [Watch] is where their calls are caught.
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
	"reflect"
	"sync/atomic"

	"github.com/jink-json/jink/internal/overlay"
)

var started atomic.Bool

// Due reports whether this call is one to compare. The first is, so that a program
// shows at once that it is being verified.
func Due() bool {
	return overlay.VerifyEvery > 0 && !started.Load() && !started.Swap(true) || Sampled()
}

// Sampled is true at random, at the rate that JINK_MODE gives. A count could fall
// in step with a program's own cycle of calls.
func Sampled() bool { return overlay.VerifyEvery > 0 && rand.IntN(overlay.VerifyEvery) == 0 }

type (
	// An EncodeFunc repeats a call that encodes, and returns its output.
	EncodeFunc = func(v any) ([]byte, error)
	// A DecodeFunc repeats a call that decodes, into another target.
	DecodeFunc = func(target any) error
)

// Encode runs answer, the program's call that encodes v, and compares two repeats of it.
func Encode(call string, v any, answer func(), standard, jink EncodeFunc) {
	about := subject{call, reflect.TypeOf(v)}
	// Once the output is written, another goroutine may be free to change v.
	// So the comparison comes first unless it needs the answers of methods.
	if compareEncoding(about, v, new(record), standard, jink) {
		answer()
		return
	}
	r := new(record)
	r.compare = func() {
		if !compareEncoding(about, v, r, standard, jink) {
			about.skipped("a repeat on the standard code needs a method that the call did not run")
		}
	}
	r.keepDuring(about, answer)
}

// compareEncoding counts the call, or returns false if r lacks a method's answer.
func compareEncoding(about subject, v any, r *record, standard, jink EncodeFunc) bool {
	var want, got []byte
	wantRun := r.repeat(func() (err error) { want, err = standard(v); return err })
	if wantRun.unanswered != nil {
		return false
	}
	gotRun := r.repeat(func() (err error) { got, err = jink(v); return err })
	switch {
	case gotRun.unanswered != nil:
		about.differs(func() string { return "jink calls " + gotRun.unanswered.String() + " where the standard code does not" })
	case wantRun.ending != gotRun.ending:
		about.differs(func() string { return wantRun.contrast(gotRun.ending) })
	case !bytes.Equal(want, got):
		about.differs(func() string {
			return fmt.Sprintf("the output differs at %q", textPlace(want, got, fieldNamesIn(reflect.ValueOf(v))))
		})
	case wantRun.ending == success && len(wantRun.asked) != len(gotRun.asked): // a failure can come at any key of a map
		about.differs(func() string { return "jink runs another number of methods than the standard code" })
	default:
		countCompared()
	}
	return true
}

// Writer returns w for an encoder that writes once for each value. A comparison
// that is due is made before that write, while the value is still the caller's.
func Writer(w io.Writer) io.Writer { return comparingWriter{w} }

type comparingWriter struct{ w io.Writer }

func (c comparingWriter) Write(p []byte) (int, error) {
	if r, ok := currentWatcher().(*record); ok && !r.inMethod {
		r.finish()
	}
	return c.w.Write(p)
}

// Text compares two ways to write text that comes from no Go value.
func Text(call string, standard, jink func(*bytes.Buffer) error) {
	by := func(write func(*bytes.Buffer) error) EncodeFunc {
		return func(any) ([]byte, error) {
			var out bytes.Buffer
			err := write(&out)
			return out.Bytes(), err
		}
	}
	compareEncoding(subject{call, reflect.TypeFor[[]byte]()}, nil, new(record), by(standard), by(jink))
}

// Decode runs answer, the program's call that decodes into target, and compares
// two repeats of it on new values of the target's type.
func Decode(call string, target any, answer func(), standard, jink DecodeFunc) {
	about := subject{call, reflect.TypeOf(target)}
	// As in Encode, target is looked at only while it is surely the caller's.
	want, got := blankLike(target), blankLike(target)
	r := new(record)
	r.compare = func() { compareDecoding(about, want, got, r, standard, jink) }
	r.keepDuring(about, answer)
}

// Decoding is [Decode] for standard code that calls methods without [Watch]. The
// caller makes the program's own call. A type that has a user's method is skipped.
func Decoding(call string, target any, standard, jink DecodeFunc) {
	about, want, got := subject{call, reflect.TypeOf(target)}, blankLike(target), blankLike(target)
	for v := reflect.ValueOf(want); v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface; v = v.Elem() {
		if contentsOf(v.Type()).decodesItself {
			about.skipped("it holds a type that decodes itself, whose method would run again")
			return
		}
	}
	compareDecoding(about, want, got, new(record), standard, jink)
}

func compareDecoding(about subject, want, got any, r *record, standard, jink DecodeFunc) {
	wantRun := r.repeat(func() error { return standard(want) })
	gotRun := r.repeat(func() error { return jink(got) })
	if wantRun.ending != gotRun.ending {
		about.differs(func() string { return wantRun.contrast(gotRun.ending) })
	} else if call := firstDifference(wantRun.asked, gotRun.asked); call != nil {
		about.differs(func() string { return "the calls of " + call.String() + " differ" })
	} else if place, differs := valuePlace(reflect.ValueOf(want), reflect.ValueOf(got)); differs {
		about.differs(func() string { return fmt.Sprintf("the value differs at %q", place) })
	} else {
		countCompared()
	}
}

// blankLike returns a new target of the same type. Where target points to an
// interface that holds a pointer, decoding goes through to that, and so it does here.
func blankLike(target any) any {
	const mostLinks = 8 // they can form a cycle
	v := reflect.ValueOf(target)
	if v.Kind() != reflect.Pointer || v.IsNil() {
		return target // decoding refuses it untouched
	}
	first := reflect.New(v.Type().Elem()).Convert(v.Type())
	blank := first
	for range mostLinks {
		if v.Elem().Kind() != reflect.Interface {
			break
		}
		v = v.Elem().Elem()
		if v.Kind() != reflect.Pointer || v.IsNil() {
			break
		}
		next := reflect.New(v.Type().Elem()).Convert(v.Type())
		blank.Elem().Set(next)
		blank = next
	}
	return first.Interface()
}

// Result compares what a call has returned with what jink returns, for a call
// that runs no methods. It reports whether they agree.
func Result(call string, about reflect.Type, want any, wantErr error, jink func() (any, error)) bool {
	var got any
	wantRun := new(record).repeat(func() error { return wantErr })
	gotRun := new(record).repeat(func() (err error) { got, err = jink(); return err })
	if wantRun.ending != gotRun.ending {
		subject{call, about}.differs(func() string { return wantRun.contrast(gotRun.ending) })
		return false
	}
	if _, differs := valuePlace(reflect.ValueOf(want), reflect.ValueOf(got)); differs {
		subject{call, about}.differs(func() string { return "the result differs" })
		return false
	}
	countCompared()
	return true
}

// Succeeds runs jink's code outside a comparison, and keeps its panic from the program.
func Succeeds(jink func() error) bool { return new(record).repeat(jink).ending == success }

// Skip counts a call on a value of type about that was due but cannot be compared.
func Skip(call string, about reflect.Type, reason string) { subject{call, about}.skipped(reason) }

// TrimDelimiter returns text from its first value on, for text taken from inside a container.
func TrimDelimiter(text []byte) []byte { return bytes.TrimLeft(text, " \t\r\n,:") }
