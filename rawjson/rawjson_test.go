package rawjson_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/jink-json/jink/internal/testkit"
	"github.com/jink-json/jink/rawjson"
)

// An entry is one way into the package, with what it makes of valid text.
type entry struct {
	name   string
	reader bool
	run    func(src []byte, opts ...rawjson.Option) ([]byte, error)
	want   func(src []byte) []byte
}

func nothing([]byte) []byte { return nil }

func compacted(src []byte) []byte {
	var b bytes.Buffer
	_ = json.Compact(&b, src)
	return b.Bytes()
}

func compactedJSONP(src []byte) []byte {
	return []byte(strings.NewReplacer("\u2028", `\u2028`, "\u2029", `\u2029`).Replace(string(compacted(src))))
}

func indented(src []byte) []byte {
	var b bytes.Buffer
	_ = json.Indent(&b, compacted(src), "\t", " ")
	return b.Bytes()
}

type appender func(dst, src []byte, opts ...rawjson.Option) ([]byte, error)

func appendIndent(dst, src []byte, opts ...rawjson.Option) ([]byte, error) {
	return rawjson.AppendIndent(dst, src, "\t", " ", opts...)
}

var errBrokenPromise = errors.New("dst or src was changed")

// The layouts of dst and src in memory.
const (
	separate = iota
	inPlace
	dstBefore
	dstInside
)

// run calls an append form with dst laid out against a copy of src.
func (f appender) run(layout int) func([]byte, ...rawjson.Option) ([]byte, error) {
	return func(src []byte, opts ...rawjson.Option) ([]byte, error) {
		buf := append(make([]byte, 3, len(src)+8), src...)
		dst, text := [...][]byte{[]byte("ab"), buf[3:3], buf[:1], buf[:3+len(src)/2]}[layout], buf[3:]
		kept := bytes.Clone(dst)
		out, err := f(dst, text, opts...)
		if !bytes.HasPrefix(out, kept) || err != nil && (len(out) != len(dst) || !bytes.Equal(text, src)) {
			return nil, errBrokenPromise
		}
		return out[len(dst):], err
	}
}

func entries() []entry {
	list := []entry{
		{"Validate", false, func(src []byte, opts ...rawjson.Option) ([]byte, error) {
			return nil, rawjson.Validate(string(src), opts...)
		}, nothing},
		{"Compact", false, func(src []byte, opts ...rawjson.Option) ([]byte, error) {
			out, err := rawjson.Compact(bytes.Clone(src), opts...)
			if err != nil && !bytes.Equal(out, src) {
				return nil, errBrokenPromise
			}
			return out, err
		}, compacted},
		{"ValidateReader", true, func(src []byte, opts ...rawjson.Option) ([]byte, error) {
			return nil, rawjson.ValidateReader(bytes.NewReader(src), opts...)
		}, nothing},
		{"CompactTo", true, func(src []byte, opts ...rawjson.Option) ([]byte, error) {
			var b bytes.Buffer
			err := rawjson.CompactTo(&b, testkit.Chunked(src, 1), opts...)
			return b.Bytes(), err
		}, compacted},
		{"IndentTo", true, func(src []byte, opts ...rawjson.Option) ([]byte, error) {
			var b bytes.Buffer
			err := rawjson.IndentTo(&b, testkit.Chunked(src, 7, 300, 2), "\t", " ", opts...)
			return b.Bytes(), err
		}, indented},
	}
	for layout, name := range []string{"separate", "in place", "dst before", "dst inside"} {
		list = append(list,
			entry{"AppendCompact, " + name, false, appender(rawjson.AppendCompact[[]byte]).run(layout), compacted},
			entry{"AppendCompactJSONP, " + name, false, appender(rawjson.AppendCompactJSONP[[]byte]).run(layout), compactedJSONP},
			entry{"AppendIndent, " + name, false, appender(appendIndent).run(layout), indented})
	}
	return list
}

// checkEntries wants one verdict from every entry point, encoding/json's output,
// and the same position for a fault.
func checkEntries(t *testing.T, src []byte, valid bool, opts ...rawjson.Option) {
	t.Helper()
	var first *rawjson.Error
	for _, e := range entries() {
		out, err := e.run(src, opts...)
		if valid {
			if want := e.want(src); err != nil || !bytes.Equal(out, want) {
				t.Fatalf("%s(%.200q) = %.200q, %v, want %.200q", e.name, src, out, err, want)
			}
			continue
		}
		got, ok := err.(*rawjson.Error)
		if !ok {
			t.Fatalf("%s(%.200q): error %v, want an *Error", e.name, src, err)
		}
		if first == nil {
			first = got
			checkPosition(t, got, src)
		}
		if got.Offset != first.Offset || got.Line != first.Line || got.Expected != first.Expected || got.Err != first.Err ||
			got.Column != first.Column && got.Err != rawjson.ErrDuplicateName || !e.reader && *got != *first || e.reader && got.Pointer != "" {
			t.Fatalf("%s(%.200q):\n got %#v\nwant %#v", e.name, src, got, first)
		}
	}
}

func checkPosition(t *testing.T, e *rawjson.Error, src []byte) {
	t.Helper()
	lines := bytes.Split(src[:e.Offset], []byte("\n"))
	if last := lines[len(lines)-1]; e.Line != len(lines) || utf8.Valid(last) && e.Column != 1+utf8.RuneCount(last) {
		t.Fatalf("%.200q: offset %d is not line %d, column %d", src, e.Offset, e.Line, e.Column)
	}
	shown := e.Error() + e.Excerpt()
	if len(shown) > 1000 || strings.Count(shown, "\n") != 1 || !utf8.ValidString(shown) ||
		strings.ContainsFunc(shown, func(r rune) bool { return r < ' ' && r != '\n' || r == 0x7f }) {
		t.Fatalf("%.200q: not fit to print: %q", src, shown)
	}
}

// checkText compares every entry point, in every mode, with the standard library.
func checkText(t *testing.T, src []byte) {
	t.Helper()
	lax := json.Valid(src)
	valid := lax && utf8.Valid(src)
	if rawjson.Valid(src) != valid || rawjson.Valid(json.RawMessage(src)) != valid {
		t.Fatalf("Valid(%.200q) = %t", src, !valid)
	}
	checkEntries(t, src, valid)
	checkEntries(t, src, lax, rawjson.AllowInvalidUTF8())
	checkEntries(t, src, valid && strictlyValid(src), rawjson.Strict())
	checkStrings(t, src)

	var value json.RawMessage
	if err := json.Unmarshal(src, &value); err != nil {
		got, want := rawjson.Explain(err, src), rawjson.Validate(src, rawjson.AllowInvalidUTF8()).(*rawjson.Error)
		if got == nil || got.Error() != want.Error() || !errors.Is(got, err) {
			t.Fatalf("Explain(%v, %.200q) = %v, want %v", err, src, got, want)
		}
	}
	// Errors that belong to other text must do no harm.
	for _, err := range []error{
		&json.UnmarshalTypeError{Value: "number", Offset: int64(len(src) / 2)}, errors.New(`json: unknown field "a"`), io.ErrUnexpectedEOF,
	} {
		if e := rawjson.Explain(err, src); e != nil {
			checkPosition(t, e, src)
		}
	}
}

// checkStrings takes src both as a string token and as a string's content.
func checkStrings(t *testing.T, src []byte) {
	t.Helper()
	var value any
	_ = json.Unmarshal(src, &value)
	want, isString := value.(string)
	for layout := range dstInside + 1 {
		for _, mode := range []struct {
			opt   rawjson.Option
			valid bool
		}{
			{rawjson.AllowInvalidUTF8(), isString},
			{rawjson.Option{}, isString && utf8.Valid(src)},
			{rawjson.Strict(), isString && strictlyValid(src)},
		} {
			got, err := appender(rawjson.AppendUnquote[[]byte]).run(layout)(src, mode.opt)
			if _, refused := err.(*rawjson.Error); refused == mode.valid || mode.valid && (err != nil || string(got) != want) {
				t.Fatalf("AppendUnquote(%.200q) = %q, %v", src, got, err)
			}
		}
		content := string([]rune(string(src)))
		quoted, _ := json.Marshal(content)
		got, _ := appender(func(dst, src []byte, _ ...rawjson.Option) ([]byte, error) {
			return rawjson.AppendQuote(dst, src, rawjson.EscapeHTML, rawjson.EscapeJSONP), nil
		}).run(layout)(src)
		bare, _ := appender(func(dst, src []byte, _ ...rawjson.Option) ([]byte, error) {
			return rawjson.AppendEscape(dst, src, rawjson.EscapeHTML|rawjson.EscapeJSONP), nil
		}).run(layout)(src)
		if !bytes.Equal(got, quoted) || `"`+string(bare)+`"` != string(quoted) {
			t.Fatalf("%.200q quotes as %s and escapes as %s, want %s", src, got, bare, quoted)
		}
	}
}

func TestJSONTestSuite(t *testing.T) {
	for _, file := range testkit.ParsingSuite(t) {
		t.Run(file.Name, func(t *testing.T) {
			if file.Name[0] != 'i' {
				checkEntries(t, file.Data, file.Name[0] == 'y')
			}
			checkText(t, testkit.Guarded(t, file.Data))
		})
	}
}

func TestRandomText(t *testing.T) {
	rounds := 1200
	if testing.Short() {
		rounds = 200
	}
	r := testkit.NewRand(1)
	for i := range rounds {
		r.Flawed = i%2 == 0
		src := r.JSON(i % 5)
		checkText(t, src)
		checkText(t, r.Damage(src))
	}
}

func TestDocuments(t *testing.T) {
	if testing.Short() {
		t.Skip("large inputs")
	}
	for _, doc := range testkit.Documents(t) {
		if len(doc.Data) < 1<<20 {
			checkEntries(t, doc.Data, true)
			checkEntries(t, doc.Data[:len(doc.Data)*2/3], false)
		}
	}
}

func TestLimits(t *testing.T) {
	for _, c := range []struct {
		src  []byte
		opts []rawjson.Option
		want error
	}{
		{testkit.Nested(10001, false), nil, rawjson.ErrTooDeep},
		{testkit.Nested(10001, true), []rawjson.Option{rawjson.MaxDepth(20000)}, rawjson.ErrTooDeep},
		{[]byte(`[[1]]`), []rawjson.Option{rawjson.MaxDepth(1), rawjson.MaxDepth(2)}, nil},
		{[]byte(`[[1]]`), []rawjson.Option{rawjson.MaxDepth(1)}, rawjson.ErrTooDeep},
		{[]byte(`1`), []rawjson.Option{rawjson.MaxDepth(-1)}, nil},
		{[]byte(`{}`), []rawjson.Option{rawjson.MaxDepth(0)}, rawjson.ErrTooDeep},
		{[]byte(`[1] `), []rawjson.Option{rawjson.MaxBytes(4)}, nil},
		{[]byte(`[1] `), []rawjson.Option{rawjson.MaxBytes(3)}, rawjson.ErrTooLarge},
		{[]byte(`1234`), []rawjson.Option{rawjson.MaxBytes(3)}, rawjson.ErrTooLarge},
		{[]byte(`1`), []rawjson.Option{rawjson.MaxBytes(-1)}, rawjson.ErrTooLarge},
		{[]byte(`{"a":1,"\u0061":2}`), []rawjson.Option{rawjson.Strict()}, rawjson.ErrDuplicateName},
		{[]byte("\"\xff\""), []rawjson.Option{rawjson.AllowInvalidUTF8(), rawjson.Strict()}, nil},
		{[]byte(`{"a":[1`), nil, io.ErrUnexpectedEOF},
	} {
		checkEntries(t, c.src, c.want == nil, c.opts...)
		if err := rawjson.Validate(c.src, c.opts...); !errors.Is(err, c.want) {
			t.Errorf("Validate(%.20q) = %v, want %v", c.src, err, c.want)
		}
	}
	// Indenting this depth makes too much text to compare.
	for _, e := range entries() {
		if src := testkit.Nested(10000, true); !strings.Contains(e.name, "Indent") {
			if out, err := e.run(src); err != nil || !bytes.Equal(out, e.want(src)) {
				t.Errorf("%s at depth 10000: %v", e.name, err)
			}
		}
	}
	if _, err := rawjson.AppendUnquote(nil, `"abc"`, rawjson.MaxBytes(4)); !errors.Is(err, rawjson.ErrTooLarge) {
		t.Errorf("AppendUnquote past MaxBytes: %v", err)
	}
}

func TestNoAllocation(t *testing.T) {
	if testkit.Race {
		t.Skip("the race detector empties pools")
	}
	for _, text := range []string{
		`{"a": [1, 2.5e3, "é\n\u2028"], "b": null}`,
		"[" + strings.Repeat(`{"name": "日本語", "n": -1.5}, `, 3000) + "0]",
		string(testkit.Nested(200, true)),
	} {
		src, scratch := []byte(text), []byte(text)
		quoted := rawjson.AppendQuote(nil, text)
		dst := make([]byte, 0, 1<<20)
		r := new(strings.Reader)
		fresh := func() []byte { return append(scratch[:0], src...) }
		rewound := func() io.Reader { r.Reset(text); return r }
		second := func(_ []byte, err error) error { return err }
		for name, call := range map[string]func() error{
			"Valid": func() error {
				if !rawjson.Valid(text) || !rawjson.Valid(src) {
					return errors.New("not valid")
				}
				return nil
			},
			"Validate":           func() error { return rawjson.Validate(text, rawjson.MaxDepth(500), rawjson.MaxBytes(1<<20)) },
			"ValidateReader":     func() error { return rawjson.ValidateReader(rewound(), rawjson.AllowInvalidUTF8()) },
			"AppendCompact":      func() error { return second(rawjson.AppendCompact(dst, text)) },
			"AppendCompact over": func() error { return second(rawjson.AppendCompact(scratch[:0], fresh())) },
			"AppendCompactJSONP": func() error { return second(rawjson.AppendCompactJSONP(dst, text)) },
			"Compact":            func() error { return second(rawjson.Compact(fresh())) },
			"AppendIndent":       func() error { return second(rawjson.AppendIndent(dst, text, "", "  ")) },
			"CompactTo":          func() error { return rawjson.CompactTo(io.Discard, rewound()) },
			"IndentTo":           func() error { return rawjson.IndentTo(io.Discard, rewound(), "", "  ") },
			"AppendQuote":        func() error { rawjson.AppendQuote(dst, text, rawjson.EscapeHTML); return nil },
			"AppendEscape":       func() error { rawjson.AppendEscape(dst, src); return nil },
			"AppendUnquote":      func() error { return second(rawjson.AppendUnquote(dst, quoted)) },
			"on the stack": func() error {
				var in, out [64]byte
				return second(rawjson.AppendCompact(out[:0], append(in[:0], "[1, 2]"...)))
			},
		} {
			var err error
			if n := testing.AllocsPerRun(10, func() { err = call() }); n > 0 || err != nil {
				t.Errorf("%s on %d bytes: %v allocations, error %v", name, len(text), n, err)
			}
		}
	}
}

func FuzzText(f *testing.F) {
	r := testkit.NewRand(2)
	r.Flawed = true
	for i := range 40 {
		f.Add(r.JSON(i % 4))
	}
	for _, c := range faults {
		f.Add([]byte(c.src))
	}
	f.Fuzz(func(t *testing.T, src []byte) {
		// Indented output grows with the square of the depth.
		if len(src) <= 2048 {
			checkText(t, src)
		}
	})
}
