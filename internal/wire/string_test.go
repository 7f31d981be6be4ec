package wire

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/jink-json/jink/internal/kernel"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/testkit"
)

// wantEscaped builds the expected text one character at a time, from
// encoding/json's own escapes.
func wantEscaped(s string, esc Escape) string {
	var want strings.Builder
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		switch {
		case r == utf8.RuneError && size == 1 && esc&EscapeReplacement != 0:
			want.WriteString(`\ufffd`)
		case r < ' ' || r == '"' || r == '\\',
			esc&EscapeHTML != 0 && strings.ContainsRune("<>&", r),
			esc&EscapeJS != 0 && (r == '\u2028' || r == '\u2029'):
			quoted, _ := json.Marshal(string(r))
			want.Write(quoted[1 : len(quoted)-1])
		default:
			want.WriteRune(r)
		}
		s = s[size:]
	}
	return want.String()
}

// checkAppend runs an append function with several amounts of room around the
// size of want. It must keep to the capacity, and use it if it is enough.
func checkAppend(t *testing.T, input, want string, mayScribble bool, appendTo func([]byte) []byte) {
	for _, room := range []int{0, len(want) / 2, max(len(want)-1, 0), len(want), len(want) + 5, len(want) + 70} {
		buf := bytes.Repeat([]byte{'?'}, 1+room+8)
		got := appendTo(buf[: 1 : 1+room])
		if string(got) != "?"+want {
			t.Fatalf("%q with room %d: got %q, want %q", input, room, got[1:], want)
		}
		if room >= len(want) && &got[0] != &buf[0] {
			t.Fatalf("%q with room %d: grew, needing only %d", input, room, len(want))
		}
		if !mayScribble {
			room = min(room, len(want))
		}
		if len(bytes.Trim(buf[1+room:], "?")) > 0 {
			t.Fatalf("%q: wrote past %d bytes: %q", input, room, buf)
		}
	}
}

func checkQuote(t *testing.T, s string, esc Escape) {
	want := wantEscaped(s, esc)
	for want, write := range map[string]func([]byte, string, Escape) ([]byte, bool){want: AppendEscape, `"` + want + `"`: AppendQuote} {
		checkAppend(t, s, want, false, func(dst []byte) []byte {
			out, valid := write(dst, s, esc)
			if valid != utf8.ValidString(s) {
				t.Fatalf("%q: valid UTF-8 = %t", s, valid)
			}
			return out
		})
	}
	dst := make([]byte, 1, kernel.EscapeRoom(len(s))+2)
	end, valid := PutEscaped(dst, 1, s, esc)
	if kernel.Vector() && (string(dst[1:end]) != want+`"` || valid != utf8.ValidString(s)) {
		t.Fatalf("PutEscaped(%q) = %q, %t, want %q", s, dst[1:end], valid, want)
	}
}

var (
	// stringStart matches the longest text that could begin a string token. Its
	// group is the closing quote or an unfinished escape.
	stringStart = regexp.MustCompile(`^"(?:[^"\\\x00-\x1f]|\\["\\/bfnrt]|\\u[[:xdigit:]]{4})*("|\\u[[:xdigit:]]{0,3}|\\)?`)
	// escapeUnit matches each escape or surrogate pair. Its group is a lone surrogate.
	escapeUnit = regexp.MustCompile(`(?i)\\ud[89ab]..\\ud[c-f]..|(\\ud[89a-f]..)|\\.`)
)

func checkUnquote(t *testing.T, src []byte) {
	match := stringStart.FindSubmatch(src)
	if match == nil || string(match[1]) != `"` {
		at, want := len(stringStart.Find(src)), Malformed
		if at == len(src) {
			want = Truncated
		}
		for _, room := range []int{0, len(src) + 8} {
			out, n, flaws := AppendUnquote(make([]byte, 1, 1+room), src)
			if len(out) != 1 || n != at || flaws&(Malformed|Truncated) != want {
				t.Fatalf("AppendUnquote(%q) = %q, %d, %04b, want a fault at %d", src, out, n, flaws, at)
			}
		}
		return
	}
	token := match[0]
	var want string
	if err := json.Unmarshal(token, &want); err != nil {
		t.Fatal(err)
	}
	var wantFlaws Flaw
	if !utf8.Valid(token) {
		wantFlaws |= BadUTF8
	}
	for _, unit := range escapeUnit.FindAllSubmatch(token, -1) {
		if unit[1] != nil {
			wantFlaws |= LoneSurrogate
		}
	}
	checkAppend(t, string(src), want, true, func(dst []byte) []byte {
		out, n, flaws := AppendUnquote(dst, src)
		if n != len(token) || flaws != wantFlaws {
			t.Fatalf("AppendUnquote(%q): length %d, flaws %04b, want %d, %04b", src, n, flaws, len(token), wantFlaws)
		}
		return out
	})
}

var (
	soundPieces = []string{
		"a", " ", "!#%'=?[]", "\x7f", "<", ">", "&", "/", "word", "a longer run of plain text, fit for the vector kernel",
		"é", "привет", "€", "日本語のテキストです、かなり長い。", "😀", "\u2027", "\u2028", "\u2029", "\ufffd", "\u0080", "\u07ff", "\u0800", "\ud7ff",
		`\n`, `\"`, `\\`, `\/`, `\b\f\r\t`, `\u0000`, `\u007F`, `\u0080`, `\u07ff\u0800`, `\ud7ff`, `\uE000`, `\uffff`, `\ud83d\ude00`, `\uDBFF\uDFFF`,
	}
	flawedPieces = []string{
		"\x80", "\xff", "\xc3", "\xc0\x80", "\xc1\xbf", "\xe2\x80", "\xe0\x9f\xbf", "\xed\xa0\x80", "\xf0\x9f\x98", "\xf4\x90\x80\x80", `\ud800`, `\udc00`,
		"\"", "\\", "\n", "\x00", "\x1f", `\x`, `\u12`, `\u12g4`, `\ud800\u`, `\U0041`,
	}
)

func randomText(rng *rand.Rand) string {
	var text strings.Builder
	flawed, oneIn := rng.IntN(2) == 0, 1+rng.IntN(8)
	for range rng.IntN(1 << rng.IntN(6)) {
		pieces := soundPieces
		if flawed && rng.IntN(oneIn) == 0 {
			pieces = flawedPieces
		}
		text.WriteString(pieces[rng.IntN(len(pieces))])
	}
	return text.String()
}

func TestStringsRandom(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	for range rounds(20000) {
		s := randomText(rng)
		checkQuote(t, s, Escape(rng.IntN(8)))
		token := []byte(`"` + s + `"` + randomText(rng))
		checkUnquote(t, token)
		checkUnquote(t, token[:rng.IntN(len(token))])
	}
}

func TestEveryByteAtEveryPlace(t *testing.T) {
	for n := 1; n <= 66; n++ {
		for at := range n {
			for c := range 256 {
				// Every byte in strings of each size class, and a sample elsewhere.
				if (testing.Short() || n != 3 && n != 7 && n != 17) && c != (n*31+at*7)%256 && c != '"' {
					continue
				}
				text := bytes.Repeat([]byte{'x'}, n)
				text[at] = byte(c)
				checkQuote(t, string(text), 0)
				checkQuote(t, string(text), EscapeHTML)
				checkUnquote(t, []byte(`"`+string(text)+`"`))
			}
		}
	}
}

func TestQuoteMatchesMarshal(t *testing.T) {
	esc := EscapeHTML | EscapeJS
	if bad, _ := json.Marshal("\xff"); string(bad) == `"\ufffd"` {
		esc |= EscapeReplacement
	}
	s := strings.Join(soundPieces, "") + strings.Join(flawedPieces, "")
	want, _ := json.Marshal(s)
	if got, _ := AppendQuote(nil, s, esc); !bytes.Equal(got, want) {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestUnquoteGrowsByTheToken(t *testing.T) {
	src := []byte(`"a\nb", "` + strings.Repeat("x", 1<<16))
	if out, _, _ := AppendUnquote(nil, src); cap(out) > 16 {
		t.Errorf("capacity %d for %q", cap(out), out)
	}
}

func FuzzString(f *testing.F) {
	for i, piece := range append(flawedPieces, soundPieces...) {
		f.Add(strings.Repeat(piece, 1+i%4), uint8(i))
	}
	f.Fuzz(func(t *testing.T, s string, esc uint8) {
		checkQuote(t, s, Escape(esc%8))
		checkUnquote(t, []byte(s))
		checkUnquote(t, []byte(`"`+s+`"`))
	})
}

func TestStaysInsideItsBuffers(t *testing.T) {
	const text = `plain text "é€\😀` + "\n<" + `12345678901234567.5e3 and a good deal more of plain text`
	token, _ := AppendQuote(nil, text, EscapeHTML)
	for _, whole := range []string{text, strings.Repeat("x", 70), string(token), `"\ud83d\ude00\u00e9\ud83d\ude00"`, "-1234567890123.4567890123e-12"} {
		for n := range len(whole) + 1 {
			part := []byte(whole[:n])
			for _, src := range [][]byte{testkit.Guarded(t, part), testkit.GuardedStart(t, part)} {
				want := `"` + wantEscaped(whole[:n], EscapeHTML) + `"`
				if got, _ := AppendQuote(testkit.GuardedBuffer(t, len(want))[:0], mem.String(src), EscapeHTML); string(got) != want {
					t.Fatalf("AppendQuote(%q) = %q", src, got)
				}
				checkUnquote(t, src)
				checkNumber(t, src)
			}
		}
	}
}
