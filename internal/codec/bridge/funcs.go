//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package bridge

import (
	"encoding/json/jsontext"
	"errors"
	"reflect"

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
