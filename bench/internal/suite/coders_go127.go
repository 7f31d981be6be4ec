//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package suite

import (
	"encoding/json/jsontext"
	"io"

	"github.com/jink-json/jink/bench/internal/coders"
	"github.com/jink-json/jink/bench/internal/data"
	"github.com/jink-json/jink/bench/internal/library"
)

// coderCases runs types with coder methods through v2's six calls, and through the four that v1 has.
func coderCases() []Case {
	var cases []Case
	for _, input := range coders.Inputs {
		add := func(name string, op Op, onCoder bool) {
			cases = append(cases, Case{Op: coderOp(name, op, input, onCoder), Set: "coders", Input: input.Name, source: input.Source})
		}
		for _, op := range []Op{decode(asStruct), read(asStruct), encode(asStruct), write(asStruct)} {
			add(op.Name, op, false)
		}
		add("read-coder", read(asStruct), true)
		add("write-coder", write(asStruct), true)
	}
	return cases
}

func coderOp(name string, op Op, input coders.Input, onCoder bool) Op {
	return Op{
		Name: name,
		Supports: func(l library.Library) bool {
			return isJinkOrStandard(l) && (l.Family == library.V2 || !onCoder && input.Options == nil)
		},
		prepare: func(l library.Library, s data.Source) (Task, error) {
			standard := callingBack(l.Reference(), input, false)
			l = callingBack(l, input, onCoder)
			l.Standard = &standard
			return op.prepare(l, s.WrittenBy(standard.Marshal))
		},
	}
}

// callingBack returns l with calls that take the input's options and have its methods call l.
// With onCoder, Read and Write go through a coder of the caller's own, which is reused.
func callingBack(l library.Library, input coders.Input, onCoder bool) library.Library {
	calls, inner := l.V2, l
	if opts := input.Options; l.Family == library.V2 {
		inner.Marshal = func(v any) ([]byte, error) { return calls.Marshal(v, opts...) }
		inner.Unmarshal = func(text []byte, v any) error { return calls.Unmarshal(text, v, opts...) }
		inner.Write = func(w io.Writer, v any) error { return calls.MarshalWrite(w, v, opts...) }
		inner.Read = func(r io.Reader, v any) error { return calls.UnmarshalRead(r, v, opts...) }
	}
	if onCoder {
		enc, dec := new(jsontext.Encoder), new(jsontext.Decoder)
		inner.Write = func(w io.Writer, v any) error {
			enc.Reset(w)
			return calls.MarshalEncode(enc, v, input.Options...)
		}
		inner.Read = func(r io.Reader, v any) error {
			dec.Reset(r)
			return calls.UnmarshalDecode(dec, v, input.Options...)
		}
	}
	l.Marshal = func(v any) ([]byte, error) { coders.Calls = calls; return inner.Marshal(v) }
	l.Unmarshal = func(text []byte, v any) error { coders.Calls = calls; return inner.Unmarshal(text, v) }
	l.Write = func(w io.Writer, v any) error { coders.Calls = calls; return inner.Write(w, v) }
	l.Read = func(r io.Reader, v any) error { coders.Calls = calls; return inner.Read(r, v) }
	return l
}
