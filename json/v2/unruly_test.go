//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package json_test

import (
	"bytes"
	jsonv1 "encoding/json"
	"encoding/json/jsontext"
	std "encoding/json/v2"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/jink-json/jink/internal/codec/bridge"
	jinkv1 "github.com/jink-json/jink/json"
	jink "github.com/jink-json/jink/json/v2"
)

// These tests cover what random cases do not reach: methods that keep or reset their
// coder, readers that fail once, and what a call leaves behind for later ones.

// side is the functions of one library.
type side struct {
	marshal         func(any, ...std.Options) ([]byte, error)
	marshalEncode   func(*jsontext.Encoder, any, ...std.Options) error
	unmarshal       func([]byte, any, ...std.Options) error
	unmarshalRead   func(io.Reader, any, ...std.Options) error
	unmarshalDecode func(*jsontext.Decoder, any, ...std.Options) error
	decodeV1        func(io.Reader) func(any) error
}

var (
	stdSide = side{std.Marshal, std.MarshalEncode, std.Unmarshal, std.UnmarshalRead, std.UnmarshalDecode,
		func(r io.Reader) func(any) error { return jsonv1.NewDecoder(r).Decode }}
	jinkSide = side{jink.Marshal, jink.MarshalEncode, jink.Unmarshal, jink.UnmarshalRead, jink.UnmarshalDecode,
		func(r io.Reader) func(any) error { return jinkv1.NewDecoder(r).Decode }}
)

// bothSides requires that run reports the same with each library.
func bothSides(t *testing.T, name string, run func(side) string) {
	t.Helper()
	if want, got := run(stdSide), run(jinkSide); got != want {
		t.Errorf("%s:\n got %.300s\nwant %.300s", name, got, want)
	}
}

// outcomeOf returns the text of what call returns or panics with.
func outcomeOf(call func() error) (text string) {
	defer func() {
		if p := recover(); p != nil {
			text = fmt.Sprint("panic: ", p)
		}
	}()
	return fmt.Sprint(call())
}

// Each of these types has one method, which calls the value.
type (
	decoding   func(*jsontext.Decoder) error
	encoding   func(*jsontext.Encoder) error
	marshaling func() ([]byte, error)
)

func (f *decoding) UnmarshalJSONFrom(dec *jsontext.Decoder) error { return (*f)(dec) }
func (f encoding) MarshalJSONTo(enc *jsontext.Encoder) error      { return f(enc) }
func (f marshaling) MarshalJSON() ([]byte, error)                 { return f() }

type skipped struct{}

func (*skipped) UnmarshalJSONFrom(dec *jsontext.Decoder) error { return dec.SkipValue() }

// laterCalls reports on calls that take over the pooled state of an earlier one.
func laterCalls(s side) (report string) {
	for _, text := range []string{`{"A":1,"B":[2]}`, `{"A":1,"B":[2`, `{"A":1,"B":[]} 3`, `{"A":`} {
		var v struct {
			A skipped
			B []int
		}
		data := append(make([]byte, 0, 64), text...)
		report += fmt.Sprintln(outcomeOf(func() error { return s.unmarshal(data, &v) }), v, string(data))
	}
	return report
}

type countedInt int

func (c *countedInt) UnmarshalJSONFrom(dec *jsontext.Decoder) error { *c++; return dec.SkipValue() }

func TestNamedPointerReachesMethod(t *testing.T) {
	type pointer *countedInt
	bothSides(t, "UnmarshalDecode", func(s side) string {
		var c countedInt
		dec := jsontext.NewDecoder(strings.NewReader("7"))
		return fmt.Sprint(outcomeOf(func() error { return s.unmarshalDecode(dec, pointer(&c)) }), c)
	})
}

// Reset panics inside a method, but no longer once a nested one has returned.
func TestMethodResetsDecoder(t *testing.T) {
	readers := map[string]func(string) io.Reader{
		"reader": func(text string) io.Reader { return strings.NewReader(text) },
		"buffer": func(text string) io.Reader { return bytes.NewBuffer(append(make([]byte, 0, 512), text...)) },
	}
	calls := map[string]func(side, any) error{
		"Unmarshal":     func(s side, v any) error { return s.unmarshal([]byte(`[1]`), v) },
		"UnmarshalRead": func(s side, v any) error { return s.unmarshalRead(strings.NewReader(`[1]`), v) },
		"Decode": func(s side, v any) error {
			decode := s.decodeV1(strings.NewReader(`          0 [1] [2]`))
			var before, after any
			_, _ = decode(&before), decode(v) // only the standard library looks for the end of the new text
			err := decode(&after)
			return fmt.Errorf("between %v and %v: %w", before, after, err)
		},
	}
	for kind, reader := range readers {
		for name, call := range calls {
			for _, text := range []string{`5`, `5 6`, `[5]`, ``} {
				bothSides(t, fmt.Sprint(name, " with a ", kind, " of ", text), func(s side) string {
					method := decoding(func(dec *jsontext.Decoder) error {
						_ = s.unmarshalDecode(dec, new(skipped))
						dec.Reset(reader(text))
						return dec.SkipValue()
					})
					return fmt.Sprintln(outcomeOf(func() error { return call(s, &method) })) + laterCalls(s)
				})
			}
		}
	}
}

// wanderer declines its value, after it has read on to the start of the next array.
type wanderer struct{ N int }

func (*wanderer) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	for range 3 {
		_, _ = dec.ReadToken()
	}
	return errors.ErrUnsupported
}

func TestDeclinedValueIsWhereTheDecoderStands(t *testing.T) {
	for _, next := range []string{`{"N":1}`, `null`, `x`, ``} {
		for _, size := range []int{1, 100 << 10} {
			text := `[["` + strings.Repeat("a", size) + `"],` + strings.Repeat(" ", size) + `[` + strings.Repeat(" ", size) + next + `]]`
			bothSides(t, fmt.Sprint(next, " after ", size), func(s side) string {
				var whole, read [][1]wanderer
				wholeErr, readErr := s.unmarshal([]byte(text), &whole), s.unmarshalRead(strings.NewReader(text), &read)
				return fmt.Sprint(whole, wholeErr == nil, read, readErr == nil) // the paths in errors count the engine's elements
			})
		}
	}
}

// v1 checks the text before the first method runs, so the engine no longer expects faults.
func TestMethodEditsCheckedText(t *testing.T) {
	text := `{"A":1,"B":[true],"C":"` + strings.Repeat("long enough not to be copied", 200) + `"}`
	bothSides(t, "Unmarshal", func(s side) string {
		v := struct {
			A decoding
			B any
		}{A: func(dec *jsontext.Decoder) error {
			rest := dec.UnreadBuffer()
			rest[bytes.IndexByte(rest, 'u')] = 'x'
			return dec.SkipValue()
		}}
		return fmt.Sprint(s.unmarshal([]byte(text), &v, jsonv1.DefaultOptionsV1()))
	})
}

func TestKeptDecoderIsResetAfterTheCall(t *testing.T) {
	bothSides(t, "later calls", func(s side) string {
		var kept *jsontext.Decoder
		method := decoding(func(dec *jsontext.Decoder) error { kept = dec; return dec.SkipValue() })
		err := s.unmarshal([]byte("1"), &method)
		kept.Reset(strings.NewReader("]} and more"))
		return fmt.Sprintln(err) + laterCalls(s)
	})
}

func TestResetEncoderDoesNotKeepTheNewBuffer(t *testing.T) {
	for _, size := range []int{32 << 10, 256 << 10} {
		out := bytes.NewBuffer(make([]byte, 0, size))
		_, err := jink.Marshal(encoding(func(enc *jsontext.Encoder) error {
			_ = jink.MarshalEncode(enc, encoding(func(enc *jsontext.Encoder) error { return enc.WriteToken(jsontext.Null) }))
			enc.Reset(out)
			return enc.WriteToken(jsontext.True)
		}))
		if err != nil || out.String() != "true\n" {
			t.Fatalf("wrote %q, error %v", out, err)
		}
		if !bridge.On() {
			return // the standard library's pool does keep it
		}
		out.WriteString(strings.Repeat("-", size/2))
		want := out.String()
		if _, err := jink.Marshal(make([]int, size/4)); err != nil || out.String() != want {
			t.Errorf("a later call has written to a buffer of %d bytes; error %v", size, err)
		}
	}
}

// The text is garbled with either library. It must stay within its buffer.
func TestKeptEncoderIsUsedByAnotherMethod(t *testing.T) {
	var kept *jsontext.Encoder
	v := struct {
		A encoding
		B marshaling
		C []int
	}{
		func(enc *jsontext.Encoder) error { kept = enc; return enc.WriteToken(jsontext.Null) },
		func() ([]byte, error) {
			return []byte("1"), errors.Join(kept.WriteToken(jsontext.String("name")), jink.MarshalEncode(kept, make([]int, 1<<20)))
		},
		make([]int, 1<<19),
	}
	var out []byte
	outcome := outcomeOf(func() (err error) { out, err = jink.Marshal(v); return err })
	if strings.HasPrefix(outcome, "panic") || outcome == "<nil>" && !bytes.HasSuffix(out, []byte(strings.Repeat(",0", len(v.C)-1)+"]}")) {
		t.Errorf("%s, after %d bytes", outcome, len(out))
	}
}

// hiccups is a reader that fails once between each two parts.
type hiccups []string

var errHiccup = errors.New("hiccup")

func (h *hiccups) Read(p []byte) (int, error) {
	switch {
	case len(*h) == 0:
		return 0, io.EOF
	case (*h)[0] != "":
		n := copy(p, (*h)[0])
		(*h)[0] = (*h)[0][n:]
		return n, nil
	}
	*h = (*h)[1:]
	return 0, errHiccup
}

func TestUnmarshalDecodeReportsPassingReadErrors(t *testing.T) {
	targets := []func() any{
		func() any { return new(int) }, func() any { return new(*int) }, func() any { return new(any) },
		func() any { return new(string) }, func() any { return new([]int) }, func() any { return new(countedInt) },
	}
	for _, parts := range [][]string{{""}, {"", "1 "}, {"[", "1]"}, {"[0,", " 1]"}, {"[0 ", ",1]"}, {`{"a":`, "1}"}, {`{`, `"a":1}`}} {
		for _, target := range targets {
			for _, opts := range []std.Options{std.DefaultOptionsV2(), jsonv1.DefaultOptionsV1()} {
				for _, peek := range []bool{false, true} {
					name := fmt.Sprintf("%q into %T, v1 %t, peek %t", parts, target(), opts == jsonv1.DefaultOptionsV1(), peek)
					bothSides(t, name, func(s side) string {
						dec := jsontext.NewDecoder(new(append(hiccups{}, parts...)), opts)
						for range len(strings.Trim(strings.ReplaceAll(parts[0], `"a"`, "a"), ",: ")) {
							_, _ = dec.ReadToken()
						}
						if peek {
							dec.PeekKind()
						}
						return fmt.Sprint(s.unmarshalDecode(dec, target()))
					})
				}
			}
		}
	}
}

type panicReader struct{}

func (panicReader) Read([]byte) (int, error) { panic("aborted") }

// A server may reuse a Decoder after a panic, whatever size the engine's buffer had reached.
func TestDecoderOwnsItsBufferAfterPanic(t *testing.T) {
	for size := 16 << 10; size < 160<<10; size += 4 << 10 {
		dec := jsontext.NewDecoder(io.MultiReader(strings.NewReader(`["`+strings.Repeat("a", size)), panicReader{}))
		if outcome := outcomeOf(func() error { return jink.UnmarshalDecode(dec, new([]string)) }); outcome != "panic: aborted" {
			t.Fatal(outcome)
		}
		dec.Reset(strings.NewReader(`"mine"`))
		value, err := dec.ReadValue()
		// Nested calls hold several pooled buffers at once.
		depth := 0
		var other decoding
		other = func(dec *jsontext.Decoder) error {
			if depth++; depth < 8 {
				_ = jink.UnmarshalRead(strings.NewReader(`"somebody else's"`), &other)
			}
			return dec.SkipValue()
		}
		_ = jink.UnmarshalRead(strings.NewReader(`"somebody else's"`), &other)
		if err != nil || string(value) != `"mine"` {
			t.Fatalf("after %d bytes: read %s, error %v", size, value, err)
		}
	}
}
