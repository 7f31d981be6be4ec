//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package differential

import (
	"bytes"
	"encoding/json/jsontext"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/jink-json/jink/internal/testkit"
	"github.com/jink-json/jink/internal/testkit/difftest"
)

func TestTextDecoderAgrees(t *testing.T) { difftest.Run(t, 5000, checkTextDecoder) }
func TestTextEncoderAgrees(t *testing.T) { difftest.Run(t, 5000, checkTextEncoder) }
func TestValueAgrees(t *testing.T)       { difftest.Run(t, 5000, checkValue) }

func textOptions(c *difftest.Case) (opts []jsontext.Options, description string) {
	for _, option := range []struct {
		name string
		set  func(bool) jsontext.Options
		rate int
	}{
		{"AllowDuplicateNames", jsontext.AllowDuplicateNames, 2},
		{"AllowInvalidUTF8", jsontext.AllowInvalidUTF8, 2},
		{"PreserveRawStrings", jsontext.PreserveRawStrings, 3},
		{"EscapeForHTML", jsontext.EscapeForHTML, 3},
		{"EscapeForJS", jsontext.EscapeForJS, 3},
		{"Multiline", jsontext.Multiline, 4},
		{"SpaceAfterColon", jsontext.SpaceAfterColon, 5},
		{"SpaceAfterComma", jsontext.SpaceAfterComma, 5},
		{"CanonicalizeRawFloats", jsontext.CanonicalizeRawFloats, 20},
		{"ReorderRawObjects", jsontext.ReorderRawObjects, 10},
		{"WithIndent", func(bool) jsontext.Options { return jsontext.WithIndent("   ") }, 10},
		{"WithIndentPrefix", func(bool) jsontext.Options { return jsontext.WithIndentPrefix("\t ") }, 10},
	} {
		if c.OneIn(option.rate) {
			on := !c.OneIn(5)
			opts = append(opts, option.set(on))
			description += fmt.Sprintf(" %s(%v)", option.name, on)
		}
	}
	return opts, description
}

// recordingReader notes how much each Read is offered, which shows any change to a decoder's buffer.
type recordingReader struct {
	io.Reader
	sizes []int
}

func (r *recordingReader) Read(p []byte) (int, error) {
	r.sizes = append(r.sizes, len(p))
	return r.Reader.Read(p)
}

func checkTextDecoder(c *difftest.Case) {
	input := testkit.Pick(c.Rand, c.Stream, c.Document)()
	open, reader := c.Reader(input)
	if c.OneIn(4) {
		open, reader = func() io.Reader { return bytes.NewBuffer(bytes.Clone(input)) }, "a bytes.Buffer"
	}
	compareTextDecoder(c, input, open, reader, script(c, testkit.Pick(c.Rand, "V", "S", "TVS", "TTPVS")))
}

func compareTextDecoder(c *difftest.Case, input []byte, open func() io.Reader, reader, steps string) {
	opts, description := textOptions(c)
	call := fmt.Sprintf("Decoder on %s, with steps %s and%s", reader, steps, description)
	c.Compare(trial(call, input, nil, func(o *difftest.Outcome) {
		r := open()
		recorder := &recordingReader{Reader: r}
		if _, isBuffer := r.(*bytes.Buffer); !isBuffer {
			r = recorder
		}
		dec := jsontext.NewDecoder(r, opts...)
		failed := false
		for i, letter := range steps {
			var result any
			var err error
			switch letter {
			case 'V':
				result, err = dec.ReadValue()
				// The standard code can take this pointer from a buffer that a read has since overwritten.
				if syntactic, ok := errors.AsType[*jsontext.SyntacticError](err); ok && r == recorder {
					syntactic.JSONPointer = ""
				}
			case 'S':
				err = dec.SkipValue()
			case 'T':
				result, err = dec.ReadToken()
			case 'P':
				result = dec.PeekKind()
			}
			name := fmt.Sprintf("step %d (%c)", i, letter)
			if err == io.EOF {
				result = err
			} else {
				o.Error(name, err)
			}
			o.Fact(name, fmt.Sprint(result, dec.InputOffset(), dec.StackDepth(), dec.StackPointer()))
			failed = failed || err != nil
			if !failed {
				o.Fact(name+" reads", recorder.sizes)
			}
		}
	}))
}

func checkTextEncoder(c *difftest.Case) {
	opts, description := textOptions(c)
	before := testkit.Pick(c.Rand, nil, []jsontext.Token{jsontext.BeginArray}, []jsontext.Token{jsontext.BeginObject},
		[]jsontext.Token{jsontext.BeginArray, jsontext.Null, jsontext.BeginObject, jsontext.String("name")})
	compareTextEncoder(c, testkit.Pick(c.Rand, c.Input, c.Document)(), before, opts, description)
}

func compareTextEncoder(c *difftest.Case, input []byte, before []jsontext.Token, opts []jsontext.Options, description string) {
	call := fmt.Sprintf("WriteValue after %d tokens, with%s", len(before), description)
	c.Compare(trial(call, input, nil, func(o *difftest.Outcome) {
		var out bytes.Buffer
		enc := jsontext.NewEncoder(&out, opts...)
		for _, token := range before {
			o.Error("token", enc.WriteToken(token))
		}
		o.Lend(input, func(value []byte) { o.Error("error", enc.WriteValue(value)) })
		o.Fact("place", fmt.Sprint(enc.OutputOffset(), enc.StackPointer()))
		for enc.StackDepth() > 0 && enc.WriteToken(jsontext.EndArray) == nil || enc.WriteToken(jsontext.EndObject) == nil {
		}
		if enc.StackDepth() == 0 { // until then, how much is flushed is not promised
			o.Output("output", out.Bytes())
		}
	}))
}

func checkValue(c *difftest.Case) { compareValue(c, testkit.Pick(c.Rand, c.Input, c.Document)()) }

func compareValue(c *difftest.Case, input []byte) {
	opts, description := textOptions(c)
	c.Compare(trial("Value's methods with"+description, input, nil, func(o *difftest.Outcome) {
		o.Fact("IsValid", jsontext.Value(input).IsValid(opts...))
		for _, format := range []func(*jsontext.Value, ...jsontext.Options) error{
			(*jsontext.Value).Compact, (*jsontext.Value).Indent, (*jsontext.Value).Format,
		} {
			value := jsontext.Value(input).Clone()
			o.Error("error", format(&value, opts...))
			o.Output("output", value)
		}
	}))
}

func TestEveryEscapeIsSpeltAlike(t *testing.T) {
	text := `["\/\"\\\b\f\n\r\t\ud83d\uDE00\u2028\u2029\uFFFD<>&` + "\u2028"
	for r := range 0x900 {
		text += fmt.Sprintf(`\u%04X`, r)
	}
	difftest.Check(t, func(c *difftest.Case) {
		for range 100 {
			compareValue(c, []byte(text+`"]`))
		}
	})
}

func TestDepthLimitIsTheSame(t *testing.T) {
	difftest.Check(t, func(c *difftest.Case) {
		for _, depth := range []int{9999, 10000, 10001} {
			input := []byte(strings.Repeat("[", depth) + "1" + strings.Repeat("]", depth))
			for _, steps := range []string{"V", "S", "TV", "TS"} {
				compareTextDecoder(c, input, func() io.Reader { return bytes.NewReader(input) }, "a reader", steps)
				compareTextDecoder(c, input, func() io.Reader { return bytes.NewBuffer(input) }, "a bytes.Buffer", steps)
			}
			compareTextEncoder(c, input, nil, nil, "")
			compareTextEncoder(c, input, []jsontext.Token{jsontext.BeginArray}, nil, "")
		}
	})
}

// wholeValueCalls returns each call that has a hook, on this text.
func wholeValueCalls(text []byte) map[string]func() {
	reader, scratch := bytes.NewReader(text), jsontext.Value(nil)
	dec, enc := jsontext.NewDecoder(reader), jsontext.NewEncoder(io.Discard)
	rewound := func() *jsontext.Decoder {
		reader.Reset(text)
		dec.Reset(reader)
		return dec
	}
	copied := func() *jsontext.Value {
		scratch = append(scratch[:0], text...)
		return &scratch
	}
	return map[string]func(){
		"ReadValue":  func() { rewound().ReadValue() },
		"SkipValue":  func() { rewound().SkipValue() },
		"WriteValue": func() { enc.WriteValue(text) },
		"IsValid":    func() { jsontext.Value(text).IsValid() },
		"Compact":    func() { copied().Compact() },
		"Indent":     func() { copied().Indent() },
	}
}

func BenchmarkWholeValues(b *testing.B) {
	const record = `{"id":90125,"name":"A \"quoted\" name, in more words","tags":["a","b"],"where":{"lat":51.5072,"lon":-0.1276},"ok":true}`
	for _, text := range []string{`[1,2]`, `{"a":1}`, `{"id":90125,"name":"short","ok":true}`, record, "[" + strings.Repeat(record+",", 999) + record + "]"} {
		for _, name := range []string{"ReadValue", "SkipValue", "WriteValue", "IsValid", "Compact", "Indent"} {
			for _, on := range []bool{false, true} {
				b.Run(fmt.Sprintf("%s/bytes=%d/jink=%v", name, len(text), on), func(b *testing.B) {
					*jinkIsOn = on
					call := wholeValueCalls([]byte(text))[name]
					b.ReportAllocs()
					for b.Loop() {
						call()
					}
				})
			}
		}
	}
}
