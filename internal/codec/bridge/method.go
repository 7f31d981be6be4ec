//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package bridge

import (
	"encoding/json/jsontext"
	"errors"
	"io"
	"reflect"
	"sync"

	"github.com/jink-json/jink/internal/codec/stdjson"
	"github.com/jink-json/jink/internal/mem"
)

// Methods are called directly. If one fails or misbehaves, the coder is set back, and an
// entry calls a function that repeats the outcome. Entries treat functions just as the
// standard library treats methods, so that gives its error.

// MarshalTo calls the method of v, a pointer, with the results of Call.
func (e *Encoder) MarshalTo(v stdjson.MarshalerTo) error {
	outer, last := e.outer, e.last
	e.setWithinMethod(true)
	err := v.MarshalJSONTo(e.Std())
	if e.setWithinMethod(false); err == nil && len(e.outer) == len(outer) && e.last&^broken == last+1 {
		return nil
	}
	if err == errors.ErrUnsupported && len(e.outer) == len(outer) && e.last == last {
		return err
	}
	err = e.Call(repeatEncoding(), e.rewind(outer, last, err))
	if typ, cause := stdjson.AsMarshalerError(err); typ != nil && *typ == reflect.TypeFor[*outcome]() {
		// Its text names the kind of function, in a private field.
		_, err = stdjson.Marshal(failure{*cause})
		if typ, _ := stdjson.AsMarshalerError(err); typ != nil {
			*typ = reflect.TypeOf(v)
		}
	}
	return blame(err, v)
}

// UnmarshalFrom calls the method of v, a pointer, with the results of Call.
func (d *Decoder) UnmarshalFrom(v stdjson.UnmarshalerFrom) error {
	outer, last := d.outer, d.last
	if len(outer) == 0 && d.atEnd() {
		return io.EOF
	}
	d.setWithinMethod(true)
	err := v.UnmarshalJSONFrom(d.Std())
	if d.setWithinMethod(false); err == nil && len(d.outer) == len(outer) && d.last&^broken == last+1 {
		return nil
	}
	if err == errors.ErrUnsupported && len(d.outer) == len(outer) && d.last == last {
		return err
	}
	repeat := d.rewind(outer, last, err)
	if len(outer) == 0 { // there the entry looks for the end of the text first
		o := repeat.Addr().Interface().(*outcome)
		o.text, o.lastEnd = d.Buf, d.lastEnd
		d.Buf, d.lastEnd = []byte("0"), 0
	}
	return blame(d.Call(repeatDecoding(), repeat), v)
}

// atEnd reports whether only white space is left.
func (d *Decoder) atEnd() bool {
	if d.lastEnd < len(d.Buf) && d.Buf[d.lastEnd] > ' ' {
		return false
	}
	return mem.Box(decoderWord, mem.Addr(d)).(endFinder).AtEOF()
}

// outcome is how a method has left the coder, and what it has returned.
type outcome struct {
	outer   []entry
	last    entry
	err     error
	text    []byte // with lastEnd, set for a Decoder at the top level
	lastEnd int
}

// anyOutcome holds an *outcome. Functions that take an empty interface share their generic code
// with those of [Bypass], which makes programs smaller.
type anyOutcome any

// rewind sets the counts back to those before a method, and returns its outcome.
func (s *stack) rewind(outer []entry, last entry, err error) reflect.Value {
	o := &outcome{outer: s.outer, last: s.last, err: err}
	s.outer, s.last = outer, last
	return reflect.ValueOf(o).Elem()
}

var (
	repeatEncoding = sync.OnceValue(func() *Func[Encoder] {
		list := stdjson.MarshalToFunc(func(enc *jsontext.Encoder, v anyOutcome) error {
			e, o := EncoderOf(enc), v.(*outcome)
			e.outer, e.last = o.outer, o.last
			return o.err
		})
		return &entries[Encoder](mem.Addr(list))[0]
	})
	repeatDecoding = sync.OnceValue(func() *Func[Decoder] {
		list := stdjson.UnmarshalFromFunc(func(dec *jsontext.Decoder, v anyOutcome) error {
			d, o := DecoderOf(dec), v.(*outcome)
			if len(d.outer) == 0 {
				d.Buf, d.lastEnd = o.text, o.lastEnd
			}
			d.outer, d.last = o.outer, o.last
			return o.err
		})
		return &entries[Decoder](mem.Addr(list))[0]
	})
)

type failure struct{ err error }

func (f failure) MarshalJSONTo(*jsontext.Encoder) error { return f.err }

// blame puts the type that receiver points to in the place of outcome.
func blame(err error, receiver any) error {
	if e, ok := err.(*stdjson.SemanticError); ok && e != nil && e.GoType == reflect.TypeFor[anyOutcome]() {
		e.GoType = reflect.TypeOf(receiver).Elem()
	}
	return err
}
