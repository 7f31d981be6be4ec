//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package patterns

import (
	"bytes"
	"encoding/json/jsontext"
	"strings"

	"github.com/jink-json/jink/bench/internal/data"
	"github.com/jink-json/jink/bench/internal/library"
)

// callsPerCoder is enough calls to hide the cost of resetting their coder.
const callsPerCoder = 100

// coderPatterns are short calls of json/v2 on the caller's coder.
func coderPatterns() []Pattern {
	return []Pattern{
		decodeEach[[]int]("DecodeEmptyList", "[]"),
		decodeEach[[]int]("DecodeOneElement", "[7]"),
		decodeEach[map[string]int]("DecodeEmptyObject", "{}"),
		decodeEach[reference]("DecodeOneMember", `{"$ref":"a"}`),
		{Name: "DecodeLines", About: "A new `jsontext.Decoder`, and `UnmarshalDecode` for each of many lines", Family: library.V2, Prepare: func() (Work, error) {
			lines, err := data.RowLines(100_000)
			return Work{1, len(lines), func(int) Outcome { return unmarshalLines(lines) }}, err
		}},
		encodeEach("EncodeNull", "null", (*int)(nil)),
		encodeEach("EncodeEmptyList", "[]", &[]int{}),
	}
}

func decodeEach[T any](name, value string) Pattern {
	var in bytes.Reader
	dec := new(jsontext.Decoder)
	return Pattern{
		Name: name, About: "100 calls of `UnmarshalDecode` on `" + value + "`", Family: library.V2,
		Prepare: onText(strings.Repeat(value+"\n", callsPerCoder), func(text []byte) Outcome {
			in.Reset(text)
			dec.Reset(&in)
			targets := new([callsPerCoder]T)
			for i := range targets {
				if err := lib.V2.UnmarshalDecode(dec, &targets[i]); err != nil {
					return Outcome{Err: err}
				}
			}
			return Outcome{Value: targets}
		}),
	}
}

func unmarshalLines(lines []byte) Outcome {
	dec, last := jsontext.NewDecoder(bytes.NewReader(lines)), new(data.Row)
	for dec.PeekKind() == '{' {
		last = new(data.Row)
		if err := lib.V2.UnmarshalDecode(dec, last); err != nil {
			return Outcome{Err: err}
		}
	}
	return Outcome{Value: last}
}

func encodeEach(name, text string, v any) Pattern {
	enc := new(jsontext.Encoder)
	return Pattern{
		Name: name, About: "100 calls of `MarshalEncode` that write `" + text + "`", Family: library.V2,
		Prepare: onText(strings.Repeat(text+"\n", callsPerCoder), func(want []byte) Outcome {
			out := bytes.NewBuffer(make([]byte, 0, 2*len(want)))
			enc.Reset(out)
			for range callsPerCoder {
				if err := lib.V2.MarshalEncode(enc, v); err != nil {
					return Outcome{Err: err}
				}
			}
			return Outcome{Text: out.Bytes()}
		}),
	}
}
