package scan

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/jink-json/jink/internal/kernel"
	"github.com/jink-json/jink/internal/testkit"
	"github.com/jink-json/jink/internal/wire"
)

var modes = []Mode{0, CheckUTF8, CheckSurrogates, CheckNames, Strict}

// rounds scales a test down for emulators and the race detector.
func rounds(n int) int {
	if testing.Short() {
		return n / 10
	}
	return n
}

// A verdict is the portable machine's answer, which everything must agree with.
type verdict struct {
	fault Fault
	valid bool
	end   int // of the first value, or -1
}

func judge(src []byte, mode Mode, depth int) verdict {
	defer kernel.Use(kernel.Use("portable"))
	fault, bad := Find(src, mode, depth)
	v := verdict{fault, !bad, -1}
	if n, ok := Skip(src, mode, depth); ok {
		v.end = n
	}
	return v
}

// check runs every entry point on every kernel. The scanner's chunks end at cuts.
func check(t *testing.T, src []byte, mode Mode, depth int, cuts ...int) verdict {
	t.Helper()
	want := judge(src, mode, depth)
	fail := func(what string, got ...any) {
		t.Helper()
		t.Fatalf("%s, kernel %s, mode %d, depth %d, cuts %v: got %.2000q, want %+v\n%.2000q",
			what, kernel.Name(), mode, depth, cuts, fmt.Sprint(got...), want, src)
	}
	if depth == MaxDepth && mode <= CheckUTF8 && want.valid != (json.Valid(src) && (mode == 0 || utf8.Valid(src))) {
		fail("encoding/json disagrees")
	}
	if ok, known := jsontextValid(src, mode); known && depth == MaxDepth && ok != want.valid {
		fail("jsontext disagrees")
	}
	var compact, escaped bytes.Buffer
	if want.valid {
		if err := json.Compact(&compact, src); err != nil {
			fail("encoding/json", err)
		}
		json.HTMLEscape(&escaped, compact.Bytes())
	}
	defer kernel.Use(kernel.Name())
	for _, name := range kernel.Available() {
		kernel.Use(name)
		if Valid(src, mode, depth) != want.valid {
			fail("Valid")
		}
		if n, ok := Skip(src, mode, depth); ok != (want.end >= 0) || ok && n != want.end {
			fail("Skip", n, ok)
		}
		start := skipSpace(src, 0)
		if n := start + SkipValid(src[start:]); n > len(src) || want.valid && n != want.end {
			fail("SkipValid", n)
		}
		for esc, text := range map[wire.Escape]string{0: compact.String(), wire.EscapeHTML | wire.EscapeJS: escaped.String()} {
			if out, ok := AppendCompact([]byte("<"), src, mode, depth, esc); ok != want.valid || string(out) != "<"+text {
				fail("AppendCompact", string(out), ok)
			}
		}
		own := bytes.Clone(src)
		if n := CompactValid(own, own); want.valid && !bytes.Equal(own[:n], compact.Bytes()) {
			fail("CompactValid", string(own[:n]))
		}
		if end, fault := feed(src, mode, depth, cuts); end != want.end || end < 0 && fault != want.fault {
			fail("Scanner", end, fault)
		}
		if out := format(src, false, cuts); want.valid && !bytes.Equal(out, compact.Bytes()) {
			fail("Formatter", string(out))
		}
	}
	return want
}

// chunks yields copies of the pieces of src, and spoils each one after use.
func chunks(src []byte, cuts []int) func(func([]byte) bool) {
	return func(yield func([]byte) bool) {
		from := 0
		for _, to := range append(slices.Clip(cuts), len(src)) {
			to = min(max(to, from), len(src))
			chunk := bytes.Clone(src[from:to])
			if !yield(chunk) {
				return
			}
			clear(chunk)
			from = to
		}
	}
}

func feed(src []byte, mode Mode, depth int, cuts []int) (end int, fault Fault) {
	var s Scanner
	s.Reset(mode, depth)
	for chunk := range chunks(src, cuts) {
		n, st := s.Feed(chunk)
		if end += n; st != More {
			break
		}
	}
	if s.Finish() == Bad {
		return -1, s.Fault()
	}
	return end, Fault{}
}

func format(src []byte, indenting bool, cuts []int) (out []byte) {
	var f Formatter
	f.Reset(indenting, "> ", " \t ")
	for chunk := range chunks(src, cuts) {
		out = f.Append(out, chunk)
	}
	return out
}

func randomCuts(r *testkit.Rand, size int) (cuts []int) {
	step := testkit.Pick(r, 3, 40, 700, 20000)
	for at := r.IntN(step); at < size; at += r.IntN(step) {
		cuts = append(cuts, at)
	}
	return cuts
}

func TestRandomText(t *testing.T) {
	r := testkit.NewRand(1)
	for range rounds(6000) {
		src := []byte("[")
		for n := r.IntN(12); n > 0; n-- {
			src = append(r.AppendValue(r.AppendSpace(src), 3), ',')
		}
		if src = append(src, "0]"...); r.OneIn(4) {
			src = r.JSON(4)
		}
		if !r.OneIn(3) {
			src = r.Damage(src)
		}
		check(t, src, testkit.Pick(r, modes...), testkit.Pick(r, MaxDepth, MaxDepth, r.IntN(5)), randomCuts(r, len(src))...)
	}
}

func TestParsingSuite(t *testing.T) {
	for _, file := range testkit.ParsingSuite(t) {
		v := check(t, file.Data, CheckUTF8, MaxDepth)
		if file.Name[0] != 'i' && v.valid != (file.Name[0] == 'y') {
			t.Errorf("%s: valid = %v", file.Name, v.valid)
		}
		// Inside an array, scalars reach the vector kernel too.
		for _, mode := range modes {
			check(t, fmt.Appendf(nil, "[%55s%s%300s]", "", file.Data, ""), mode, MaxDepth)
		}
	}
}

func TestDocuments(t *testing.T) {
	r := testkit.NewRand(2)
	for _, doc := range testkit.Documents(t) {
		src := doc.Data
		if testing.Short() && len(src) > 300<<10 {
			continue
		}
		if !check(t, src, Strict, MaxDepth, 1000, 70000, 70001, 200000).valid {
			t.Errorf("%s is not valid", doc.Name)
		}
		check(t, r.Damage(src), CheckUTF8, MaxDepth, randomCuts(r, len(src))...)
	}
}

func TestFaults(t *testing.T) {
	for src, want := range map[string]Fault{
		``:                    {0, Truncated, WantValue},
		`[1,]`:                {3, Syntax, WantValue},
		`[}`:                  {1, Syntax, WantValueOrArrayEnd},
		`{1`:                  {1, Syntax, WantNameOrObjectEnd},
		`{"a":1,}`:            {7, Syntax, WantName},
		`{"a" 1}`:             {5, Syntax, WantColon},
		`[1}`:                 {2, Syntax, WantCommaOrArrayEnd},
		`{"a":1`:              {6, Truncated, WantCommaOrObjectEnd},
		`01`:                  {1, Syntax, WantEnd},
		`-`:                   {1, Truncated, WantDigit},
		`1.e`:                 {2, Syntax, WantDigit},
		`1ex`:                 {2, Syntax, WantExponent},
		`trux`:                {3, Syntax, WantTrue},
		`fals`:                {4, Truncated, WantFalse},
		`[nul]`:               {4, Syntax, WantNull},
		"\"a\n":               {2, Syntax, WantStringByte},
		`"\x"`:                {2, Syntax, WantEscape},
		`"\u12g4"`:            {5, Syntax, WantHexDigit},
		"\"é\xe2\x82\"":       {3, BadUTF8, 0},
		`"a\ud800\u0041"`:     {2, LoneSurrogate, 0},
		`"\udc00"`:            {1, LoneSurrogate, 0},
		`{"ab":0,"a\u0062":`:  {8, DuplicateName, 0},
		`[[[[]]]]`:            {3, TooDeep, 0},
		`{"a":{"a":0},"a":0}`: {13, DuplicateName, 0},
	} {
		for cut := range len(src) + 1 {
			if got := check(t, []byte(src), Strict, 3, cut, cut+1).fault; got != want {
				t.Errorf("%q: got %+v, want %+v", src, got, want)
			}
		}
	}
}

func TestDepth(t *testing.T) {
	r := testkit.NewRand(3)
	for _, limit := range []int{0, 1, 2, 61, 62, 63, 64, 123, 124, 125, 186, MaxDepth - 1, MaxDepth} {
		for _, depth := range []int{limit, limit + 1} {
			var head, tail []byte
			for range depth {
				pad := strings.Repeat(" ", r.IntN(1+2000/(depth+1)))
				if r.OneIn(2) {
					head, tail = append(head, "[0,"+pad...), append(tail, "]0,"+pad...)
				} else {
					head, tail = append(head, `{"a":`+pad...), append(tail, "}"+pad...)
				}
			}
			slices.Reverse(tail)
			src := slices.Concat(head, []byte("1"), tail)
			for _, mode := range []Mode{0, Strict} {
				v := check(t, src, mode, limit, randomCuts(r, len(src))...)
				if v.valid != (depth == limit) || !v.valid && v.fault.Kind != TooDeep {
					t.Errorf("depth %d, limit %d: %+v", depth, limit, v)
				}
			}
		}
	}
}

func TestDuplicateNames(t *testing.T) {
	r := testkit.NewRand(4)
	// The third shape defeats the cheap hash; the fourth needs decoding.
	for _, shape := range []string{`%d`, `name_%d`, `the same %05d and the same`, `\t%d`, `é%0100d`} {
		for _, size := range []int{1, 9, 70, 255, 258, rounds(3000)} {
			src := []byte("{")
			for i := range size {
				src = fmt.Appendf(src, `"`+shape+`":%s,`, i, testkit.Pick(r, `0`, `{"0":{},"\n":[{"0":0}]}`))
			}
			for _, last := range []int{0, r.IntN(size), size - 1, size} {
				name := fmt.Sprintf(shape, last)
				if r.OneIn(2) {
					name = strings.Replace(name, "0", `\u0030`, 1)
				}
				text := fmt.Appendf(slices.Clip(src), `"%s":0}`, name)
				v := check(t, text, testkit.Pick(r, Strict, CheckNames), MaxDepth, randomCuts(r, len(text))...)
				if v.valid != (last == size) || !v.valid && v.fault != (Fault{int64(len(src)), DuplicateName, 0}) {
					t.Errorf("%s, %d names, then %s: %+v", shape, size, name, v)
				}
			}
		}
	}
}

func TestIndent(t *testing.T) {
	r := testkit.NewRand(5)
	for i := range rounds(3000) {
		src := r.JSON(4)
		if i < 40 {
			src = testkit.Nested(i+1, i%2 == 0)
		}
		var want bytes.Buffer
		if err := json.Indent(&want, bytes.TrimSpace(src), "> ", " \t "); err != nil {
			t.Fatal(err)
		}
		if got := format(src, true, randomCuts(r, len(src))); !bytes.Equal(got, want.Bytes()) {
			t.Fatalf("%q:\n got %q\nwant %q", src, got, want.Bytes())
		}
		format(r.Damage(src), true, nil) // must not panic
	}
}

func TestSingleEscapes(t *testing.T) {
	defer kernel.Use(kernel.Name())
	for _, name := range kernel.Available() {
		kernel.Use(name)
		for pad := range 140 {
			text := `["` + strings.Repeat("x", pad)
			for esc, want := range map[wire.Escape]string{wire.EscapeHTML: "\u2029\\u0026\"]", wire.EscapeJS: `\u2029&"]`} {
				if got, _ := AppendCompact(nil, []byte(text+"\u2029&\" ]"), 0, 1, esc); string(got) != text+want {
					t.Fatalf("%s, escape %d: got %q", name, esc, got)
				}
			}
		}
	}
}

func TestNoAllocation(t *testing.T) {
	const text = `{"name": "é\n<", "list": [1.5e3, true, {"name": null}], "more": "to fill one block"}`
	deep := testkit.Nested(200, true)
	if n := testing.AllocsPerRun(100, func() {
		var src [len(text)]byte
		var dst [2 * len(text)]byte
		copy(src[:], text)
		_, ok := AppendCompact(dst[:0], src[:], CheckUTF8, MaxDepth, wire.EscapeHTML)
		if !ok || !Valid(src[:], CheckUTF8, MaxDepth) || !Valid(deep, 0, MaxDepth) || SkipValid(src[:]) != len(src) {
			t.Error("not valid")
		}
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func FuzzScan(f *testing.F) {
	r := testkit.NewRand(6)
	for range 40 {
		f.Add(r.JSON(3), uint16(r.Uint32()), uint8(r.Uint32()))
	}
	f.Fuzz(func(t *testing.T, src []byte, cut uint16, shift uint8) {
		mode := Mode(cut>>13) & Strict
		check(t, src, mode, MaxDepth, int(cut)%(len(src)+1))
		padded := fmt.Appendf(nil, "[%*s%s%300s]", int(shift), "", src, "")
		check(t, padded, mode, MaxDepth, int(cut)%len(padded))
		checkSmall(t, src)
		checkExtend(t, padded, mode, 1+int(cut)%len(padded))
	})
}
