package library

import (
	"bytes"
	"io"

	jsoniter "github.com/json-iterator/go"

	"github.com/jink-json/jink/bench/internal/data"
)

// These functions adapt the API that most libraries copy from encoding/json.

type encoder interface{ Encode(v any) error }

type decoder interface{ Decode(v any) error }

type optionDecoder interface {
	decoder
	UseNumber()
	DisallowUnknownFields()
}

func v1Calls[D Decoder, E Encoder](newDecoder func(io.Reader) D, newEncoder func(io.Writer) E) *V1Calls {
	return &V1Calls{
		NewDecoder: func(r io.Reader) Decoder { return newDecoder(r) },
		NewEncoder: func(w io.Writer) Encoder { return newEncoder(w) },
	}
}

func writeWith[E encoder](newEncoder func(io.Writer) E) func(io.Writer, any) error {
	return func(w io.Writer, v any) error { return newEncoder(w).Encode(v) }
}

func readWith[D decoder](newDecoder func(io.Reader) D) func(io.Reader, any) error {
	return func(r io.Reader, v any) error { return newDecoder(r).Decode(v) }
}

func readNumberWith[D optionDecoder](newDecoder func(io.Reader) D) func(io.Reader, any) error {
	return func(r io.Reader, v any) error {
		dec := newDecoder(r)
		dec.UseNumber()
		return dec.Decode(v)
	}
}

func readStrictWith[D optionDecoder](newDecoder func(io.Reader) D) func(io.Reader, any) error {
	return func(r io.Reader, v any) error {
		dec := newDecoder(r)
		dec.DisallowUnknownFields()
		return dec.Decode(v)
	}
}

// slicesOf puts the slice forms of l in the same interleaved run as its reader and writer forms.
func slicesOf(l Library) Library {
	return Library{
		Name: l.Name + "-slices", About: "Unmarshal and Marshal, in the cases for readers and writers", Import: l.Import, Family: l.Family,
		Unchecked: "does not stream",
		Read:      func(r io.Reader, v any) error { return l.Unmarshal(r.(interface{ Unread() []byte }).Unread(), v) },
		Write: func(w io.Writer, v any) error {
			text, err := l.Marshal(v)
			if err == nil {
				_, err = w.Write(text)
			}
			return err
		},
	}
}

func rowsWith[D decoder](newDecoder func(io.Reader) D) func(io.Reader, func(*data.Row)) error {
	return func(r io.Reader, each func(*data.Row)) error {
		dec := newDecoder(r)
		var row data.Row
		for {
			row = data.Row{}
			if err := dec.Decode(&row); err == io.EOF {
				return nil
			} else if err != nil {
				return err
			}
			each(&row)
		}
	}
}

// jsoniterLines ends with io.EOF, which jsoniter's Decoder does not do after a last newline.
type jsoniterLines struct{ *jsoniter.Decoder }

func newJsoniterLines(r io.Reader) jsoniterLines { return jsoniterLines{iterator.NewDecoder(r)} }

func (d jsoniterLines) Decode(v any) error {
	if !d.More() {
		return io.EOF
	}
	return d.Decoder.Decode(v)
}

// compactWith reuses one Buffer, which would otherwise be an allocation that
// the append forms are spared. The result must not be called concurrently.
// Once inlined, it would allocate after all.
//
//go:noinline
func compactWith(compact func(*bytes.Buffer, []byte) error) func(dst, text []byte) ([]byte, error) {
	var buf bytes.Buffer
	return func(dst, text []byte) ([]byte, error) {
		buf = *bytes.NewBuffer(dst)
		err := compact(&buf, text)
		out := buf.Bytes()
		buf = bytes.Buffer{}
		return out, err
	}
}
