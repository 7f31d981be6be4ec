package kernel

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/jink-json/jink/internal/testkit"
)

// The Validator, Strip and Skip are tested through package scan, which has
// their twins and their oracles.

func eachKernel(t *testing.T, test func(*testing.T)) {
	defer Use(Name())
	for _, name := range []string{portable, "avx2", avx512, "neon"} {
		t.Run(name, func(t *testing.T) {
			if !slices.Contains(Available(), name) {
				t.Skipf("this build or processor has no %s kernel", name)
			}
			Use(name)
			test(t)
		})
	}
}

// stride thins a test out for emulators and the race detector.
func stride(n int) int {
	if testing.Short() {
		return 11 * n
	}
	return n
}

func TestSelection(t *testing.T) {
	defer Use(Name())
	all := Available()
	for _, name := range []string{"", portable, "avx2", "avx512", "neon", "no such kernel"} {
		want := all[min(len(all)-1, 1)]
		if slices.Contains(all, avx512) {
			want = avx512
		}
		if testkit.Race {
			want = portable
		}
		if slices.Contains(all, name) {
			want = name
		}
		if Use(name); Name() != want {
			t.Errorf("%q selects %s, want %s", name, Name(), want)
		}
	}
}

func TestMistypedNameWarnsAndIsPortable(t *testing.T) {
	for name, want := range map[string]string{"": "", "neon": "neon", "avx2": "avx2", "off": portable, "Portable": portable, "AVX2": portable} {
		var warning bytes.Buffer
		if got := checkName(name, &warning); got != want || (warning.Len() > 0) != (name != want) {
			t.Errorf("%q selects %q, with the warning %q", name, got, &warning)
		}
	}
}

// slowRun states PlainRun's contract with package utf8.
func slowRun(src []byte, stop Stop) (n int) {
	for n < len(src) {
		r, size := utf8.DecodeRune(src[n:])
		if r < ' ' || r == '"' || r == '\\' ||
			stop&StopHTML != 0 && (r == '<' || r == '>' || r == '&') ||
			stop&StopJS != 0 && (r == '\u2028' || r == '\u2029') ||
			stop&StopBadUTF8 != 0 && r == utf8.RuneError && size == 1 {
			break
		}
		n += size
	}
	return n
}

func checkRun(t *testing.T, dst, src []byte, stop Stop) {
	want := slowRun(src, stop)
	if got := PlainRun(src, stop); got != want {
		t.Fatalf("%s: PlainRun(%.300q, %d) = %d, want %d", Name(), src, stop, got, want)
	}
	clear(dst)
	if got := CopyPlain(dst, src, stop); got != want || !bytes.Equal(dst[:got], src[:got]) {
		t.Fatalf("%s: CopyPlain(%.300q, %d) = %d, want %d; copied %.300q", Name(), src, stop, got, want, dst)
	}
}

// tail copies data to the end of a guarded buffer.
func tail(buffer, data []byte) []byte {
	return append(buffer[len(buffer)-len(data):][:0], data...)
}

var oddPieces = []string{
	"", `"`, `\`, "\x1f", "<", ">", "&", "\u2028", "\u2029", "\u2027", "😀", "\U0010ffff",
	"\x80", "\xc3", "\xe2\x80", "\xf0\x9f\x98", "\xed\xa0\x80", "\xf4\x90\x80\x80", "\xe2\xe2\x80\xa8",
}

func TestPlainRunAtEveryPlace(t *testing.T) {
	eachKernel(t, func(t *testing.T) {
		in, out := testkit.GuardedBuffer(t, 256), testkit.GuardedBuffer(t, 256)
		stop, step := Stop(0), stride(3)
		for _, filler := range []string{"x", "é", "世", "😀"} {
			for before := range 104 {
				head := strings.Repeat("x", before%len(filler)) + strings.Repeat(filler, before/len(filler))
				for after := before % step; after < 72; after += step {
					for _, piece := range oddPieces {
						src := tail(in, []byte(head+piece+strings.Repeat("y", after)))
						checkRun(t, out[len(out)-len(src):], src, stop%8)
						stop++
					}
				}
			}
		}
	})
}

func TestPlainRunOnEveryPairOfBytes(t *testing.T) {
	eachKernel(t, func(t *testing.T) {
		src, dst := make([]byte, 80), make([]byte, 80)
		for pair := 0; pair < 1<<16; pair += stride(1) {
			for _, rest := range []string{"", "\x80", "\xa8\xbf"} {
				for i := range src {
					src[i] = 'x'
				}
				at := pair % 67
				src[at], src[at+1] = byte(pair), byte(pair>>8)
				copy(src[at+2:], rest)
				checkRun(t, dst, src, StopHTML|StopJS|StopBadUTF8)
			}
		}
	})
}

// The portable code takes several characters of one length at once.
func TestPlainRunAmongLongCharacters(t *testing.T) {
	eachKernel(t, func(t *testing.T) {
		for _, letter := range []string{"é", "世"} {
			for n := 0; n < 1<<14; n += stride(1) {
				src := []byte(strings.Repeat(letter, 20))
				at := n % 5 * len(letter)
				copy(src[at:], []byte{0x80 | byte(n>>7), 0x80 | byte(n), 0xa8}[:len(letter)])
				checkRun(t, make([]byte, len(src)), src, StopJS|StopBadUTF8)
			}
		}
	})
}

func TestPlainRunAcrossCalls(t *testing.T) {
	eachKernel(t, func(t *testing.T) {
		for _, size := range []int{maxCall - 3, maxCall - 2, maxCall - 1, maxCall, maxCall + 20, 2*maxCall - 4} {
			for i, piece := range oddPieces {
				head := strings.Repeat([]string{"xx", "é"}[i%2], size/2) + "x"[:size%2]
				src := testkit.GuardedStart(t, []byte(head+piece+strings.Repeat("y", i%3*30)))
				for _, stop := range []Stop{0, StopJS, StopHTML | StopBadUTF8} {
					checkRun(t, make([]byte, len(src)), src, stop)
				}
			}
		}
	})
}

// brackets spells each ASCII character in brackets, with lengths from three to six.
var brackets = func() (table Spellings) {
	for c := range table {
		text := append(append([]byte{'('}, bytes.Repeat([]byte{byte(c)}, 1+c%4)...), ')', 0, 0, 0, 0, 0)
		table[c] = binary.LittleEndian.Uint64(text) | uint64(3+c%4)<<56
	}
	return table
}()

// checkEscape gives Escape the last room bytes of buffer, and reports whether it did all of src.
func checkEscape(t *testing.T, buffer, src []byte, room int, stop Stop) bool {
	dst := buffer[len(buffer)-room:]
	clear(dst)
	read, written := Escape(dst, src, stop, &brackets)
	var want []byte
	for rest := src[:read]; len(rest) > 0; {
		n := slowRun(rest, stop)
		if want, rest = append(want, rest[:n]...), rest[n:]; len(rest) > 0 {
			if rest[0] >= utf8.RuneSelf {
				t.Fatalf("%s: Escape(%q, %d) took %q", Name(), src, stop, rest)
			}
			text := brackets[rest[0]]
			want, rest = append(want, binary.LittleEndian.AppendUint64(nil, text)[:text>>56]...), rest[1:]
		}
	}
	end := written + len(src) - read
	if !bytes.Equal(dst[:written], want) || end > room || len(bytes.Trim(dst[end:], "\x00")) > 0 {
		t.Fatalf("%s: Escape(%q, %d) read %d and left %q, want %q", Name(), src, stop, read, dst, want)
	}
	return read == len(src)
}

func TestEscape(t *testing.T) {
	eachKernel(t, func(t *testing.T) {
		r := testkit.NewRand(1)
		in, out := testkit.GuardedBuffer(t, 300), testkit.GuardedBuffer(t, 6*300)
		whole, rounds := 0, 30000/stride(1)
		for range rounds {
			var text []byte
			for size, pieces := r.IntN(290), oddPieces[:testkit.Pick(r, 3, 7, 12, len(oddPieces))]; len(text) < size; {
				text = append(text, testkit.Pick(r, "x", "word", "é", "世", testkit.Pick(r, pieces...))...)
			}
			room := testkit.Pick(r, len(text), len(text)+r.IntN(400), len(out))
			if checkEscape(t, out, tail(in, text), room, StopBadUTF8|Stop(r.IntN(4))) {
				whole++
			}
		}
		if Vector() && whole < rounds/4 {
			t.Errorf("it finished only %d texts of %d", whole, rounds)
		}
	})
}

func checkDecode(t *testing.T, dst, text []byte) {
	want, err := base64.StdEncoding.AppendDecode(nil, text)
	n, ok := DecodeBase64(dst, text)
	if ok != (err == nil && !bytes.ContainsAny(text, "\r\n")) || ok && !bytes.Equal(dst[:n], want) {
		t.Fatalf("%s: DecodeBase64(%.300q) = %.300q, %v", Name(), text, dst[:n], ok)
	}
}

func TestBase64(t *testing.T) {
	eachKernel(t, func(t *testing.T) {
		r := testkit.NewRand(1)
		for size := range 200 {
			if size == 199 {
				size = 2*maxCall + 1
			}
			data := make([]byte, size)
			for i := range data {
				data[i] = byte(r.Uint32())
			}
			want := base64.StdEncoding.AppendEncode(nil, data)
			text := testkit.GuardedBuffer(t, len(want))
			if EncodeBase64(text, testkit.Guarded(t, data)); !bytes.Equal(text, want) {
				t.Fatalf("EncodeBase64(%.300q) = %.300q", data, text)
			}
			dst := testkit.GuardedBuffer(t, len(text)/4*3)
			checkDecode(t, dst, testkit.Guarded(t, text))
			for c := 0; c < 256 && size > 0 && size < 200; c += stride(1) {
				copy(text, want)
				text[r.IntN(len(text))] = byte(c)
				checkDecode(t, dst, text)
			}
		}
	})
}

func FuzzKernels(f *testing.F) {
	for i, piece := range oddPieces {
		f.Add([]byte(strings.Repeat("QUJD", 3*i)+piece+"QUJDQQ=="), uint8(i))
	}
	f.Fuzz(func(t *testing.T, src []byte, stop uint8) {
		defer Use(Name())
		for _, name := range Available() {
			Use(name)
			checkRun(t, make([]byte, len(src)), src, Stop(stop%8))
			checkEscape(t, make([]byte, 2*len(src)), src, 2*len(src), Stop(stop%4)|StopBadUTF8)
			checkDecode(t, make([]byte, len(src)/4*3), src)
			text := make([]byte, base64.StdEncoding.EncodedLen(len(src)))
			if EncodeBase64(text, src); string(text) != base64.StdEncoding.EncodeToString(src) {
				t.Fatalf("%s: EncodeBase64(%q) = %q", name, src, text)
			}
		}
	})
}

// slowUnescape returns what Unescape may write for src, or false if it has to stop within that.
func slowUnescape(src []byte) (out []byte, ok bool) {
	for {
		n := slowRun(src, StopBadUTF8)
		if out, src = append(out, src[:n]...), src[n:]; len(src) < 2 || src[0] != '\\' {
			return out, len(src) == 0
		}
		k := strings.IndexByte(`"\/bfnrt`, src[1])
		if k < 0 {
			return out, false
		}
		out, src = append(out, "\"\\/\b\f\n\r\t"[k]), src[2:]
	}
}

func TestUnescape(t *testing.T) {
	eachKernel(t, func(t *testing.T) {
		r := testkit.NewRand(1)
		in, out := testkit.GuardedBuffer(t, 300), testkit.GuardedBuffer(t, 300)
		replaced := 0
		for round := range 20000 / stride(1) {
			var text []byte
			for size := 4 + r.IntN(280); len(text) < size; {
				piece := testkit.Pick(r, "x", "a few words", "é", "世", "😀", `\n`, `\\`, `\"`, `\/`)
				if r.OneIn(30) {
					piece = testkit.Pick(r, `\u00e9`, testkit.Pick(r, oddPieces...))
				}
				text = append(text, piece...)
			}
			src, i, dst := tail(in, text), r.IntN(5), out[r.IntN(len(out)):]
			if round%100 == 0 {
				src = testkit.GuardedStart(t, text)
			}
			read, written := Unescape(dst, src, i)
			if want, ok := slowUnescape(src[i : i+read]); !ok || !bytes.Equal(dst[:written], want) {
				t.Fatalf("Unescape(%q, %d) read %d and wrote %q, want %q", src, i, read, dst[:written], want)
			}
			replaced += read - written
		}
		if Vector() && replaced == 0 {
			t.Error("no escape was replaced")
		}
	})
}
