//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package bridge

import (
	"encoding/json/jsontext"
	"errors"
	"reflect"
	"sync"

	"github.com/jink-json/jink/internal/codec/stdjson"
	"github.com/jink-json/jink/internal/mem"
)

// MarshalFuncs returns the entries of the Marshalers among o, in order of precedence.
func (o *Options) MarshalFuncs() []Func[Encoder] {
	list, _ := o.marshalers.(*stdjson.Marshalers)
	return entries[Encoder](mem.Addr(list))
}

// UnmarshalFuncs does the same for the Unmarshalers.
func (o *Options) UnmarshalFuncs() []Func[Decoder] {
	list, _ := o.unmarshalers.(*stdjson.Unmarshalers)
	return entries[Decoder](mem.Addr(list))
}

func entries[C Encoder | Decoder](list mem.Ptr) []Func[C] {
	if list == nil {
		return nil
	}
	return *mem.At[[]Func[C]](list)
}

// Call runs f on v, which is addressable. An entry checks what its function did to the
// coder, and words the error. That is in v2's form, or is a MarshalerError around it, or is
// errors.ErrUnsupported if the function has left the value to the next one.
func (e *Encoder) Call(f *Func[Encoder], v reflect.Value) error {
	return f.call(e, argument{value: v}, &e.Options)
}

// Call is as for an Encoder. With v1's errors, it reads what a failed function has left of its value.
func (d *Decoder) Call(f *Func[Decoder], v reflect.Value) error {
	return f.call(d, argument{value: v}, &d.Options)
}

// A Method calls a user's method by way of an entry, which treats a function
// just as the standard library treats a method. Its zero value is ready.
type Method struct {
	to   stdjson.MarshalerTo
	from stdjson.UnmarshalerFrom
	self reflect.Value
}

var (
	marshalEntry = sync.OnceValue(func() *Func[Encoder] {
		list := stdjson.MarshalToFunc(func(enc *jsontext.Encoder, m *Method) error { return m.to.MarshalJSONTo(enc) })
		return &entries[Encoder](mem.Addr(list))[0]
	})
	unmarshalEntry = sync.OnceValue(func() *Func[Decoder] {
		list := stdjson.UnmarshalFromFunc(func(dec *jsontext.Decoder, m *Method) error { return m.from.UnmarshalJSONFrom(dec) })
		return &entries[Decoder](mem.Addr(list))[0]
	})
)

func (m *Method) value() reflect.Value {
	if !m.self.IsValid() {
		m.self = reflect.ValueOf(m).Elem()
	}
	return m.self
}

// Forget drops the last receiver.
func (m *Method) Forget() { m.to, m.from = nil, nil }

// MarshalTo calls the method of v, a pointer, with the results of Call.
func (m *Method) MarshalTo(e *Encoder, v stdjson.MarshalerTo) error {
	m.to = v
	err := e.Call(marshalEntry(), m.value())
	if err == nil {
		return nil
	}
	if typ, cause := stdjson.AsMarshalerError(err); typ != nil && *typ == reflect.TypeFor[*Method]() {
		// Its text names the kind of function, in a private field.
		_, err = stdjson.Marshal(failure{*cause})
		if typ, _ := stdjson.AsMarshalerError(err); typ != nil {
			*typ = reflect.TypeOf(v)
		}
	}
	return blame(err, v)
}

type failure struct{ err error }

func (f failure) MarshalJSONTo(*jsontext.Encoder) error { return f.err }

// UnmarshalFrom calls the method of v, a pointer, with the results of Call.
func (m *Method) UnmarshalFrom(d *Decoder, v stdjson.UnmarshalerFrom) error {
	m.from = v
	if err := d.Call(unmarshalEntry(), m.value()); err != nil {
		return blame(err, v)
	}
	return nil
}

// blame puts the type that receiver points to in the place of Method.
func blame(err error, receiver any) error {
	if e, ok := err.(*stdjson.SemanticError); ok && e != nil && e.GoType == reflect.TypeFor[*Method]() {
		e.GoType = reflect.TypeOf(receiver).Elem()
	}
	return err
}

// A Bypass keeps the caller's functions from one value, but not from those inside it. It stands
// in for their list with a function that puts the list back and declines. Its zero value is ready.
type Bypass struct {
	list                     any
	marshalers, unmarshalers stdjson.Options
}

// Encoding returns the option for one MarshalEncode on e.
func (b *Bypass) Encoding(e *Encoder) stdjson.Options {
	if b.list = e.marshalers; b.marshalers == nil {
		b.marshalers = stdjson.WithMarshalers(stdjson.MarshalToFunc(func(enc *jsontext.Encoder, _ any) error {
			EncoderOf(enc).marshalers, b.list = b.list, nil
			return errors.ErrUnsupported
		}))
	}
	return b.marshalers
}

// Decoding returns the option for one UnmarshalDecode on d.
func (b *Bypass) Decoding(d *Decoder) stdjson.Options {
	if b.list = d.unmarshalers; b.unmarshalers == nil {
		b.unmarshalers = stdjson.WithUnmarshalers(stdjson.UnmarshalFromFunc(func(dec *jsontext.Decoder, _ any) error {
			DecoderOf(dec).unmarshalers, b.list = b.list, nil
			return errors.ErrUnsupported
		}))
	}
	return b.unmarshalers
}
