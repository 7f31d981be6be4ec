package scan

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/jink-json/jink/internal/kernel"
	"github.com/jink-json/jink/internal/testkit"
)

// The tests in this file aim at the edges of the kernels' blocks and of memory.

var edgePieces = []string{
	`true`, `false`, `null`, `falsey`, `true1`, `nul`, `-0.10e-05`, `12E+3`, `-`, `1-`, `--1`, `01`, `-01`, `1.`, `1.2.3`,
	`1e`, `1e+`, `1e5e5`, `1e-5.5`, `1 2`, `1,`, `{"a":[{}],"b":0}`, `{"a":0,"a":0}`, `{"a":0,"\u0061":0}`, `{"a",0}`,
	`{"a":0,1}`, `{"a":0]`, `"a":0`, `{"a"}`, `"\\\\\""`, `"\\\"`, `"\x"`, `"\u123"`, `"\ud83d\ude00"`, `"\\ud83d\ude00"`,
	`"\ud83d"`, `"\ud83dx"`, `"\ud83d\n"`, `"\ud83d\\"`, `"\ud83d\u0041"`, `"\ud83d\ud83d"`, `"\ude00"`, "\"\t\"",
	`"é世😀"`, "\"\xf0\x9f\x98\"", "\"\xe4\"", "\"\x80\"", "\"<\u2028&\u2029>\"", `0]]`, `0] "\`,
}

func TestBlockEdges(t *testing.T) {
	for _, piece := range edgePieces {
		for pad := 40; pad <= 130; pad++ {
			if pad == 66 {
				pad = 105
			}
			head := "[" + strings.Repeat(" ", pad) + piece
			for _, mode := range []Mode{0, Strict} {
				check(t, []byte(head+"]"), mode, MaxDepth)
				// The kernel hands back to the machine 128 bytes after the bracket.
				check(t, []byte(head+strings.Repeat(" ", 170)+"]"), mode, MaxDepth, 160)
			}
		}
	}
}

func TestLongTokens(t *testing.T) {
	for _, size := range []int{61, 64, 200, 4100, 70000} {
		for _, text := range []string{
			`[1#.#e-#]`, `[1#.#.#]`, `[1e#.0]`, `{"#":0,"#":0}`, `{"#"_:_"\\",_"#\n"_:_0_}`, `[1_1]`, `[1,_]`, `"#\""`, `["/"]`, `["/\"]`,
		} {
			src := strings.NewReplacer("#", strings.Repeat("0", size), "_", strings.Repeat(" ", size), "/", strings.Repeat(`\\`, size)).Replace(text)
			check(t, []byte(src), Strict, MaxDepth, size/2, 2*size)
		}
	}
}

func TestEveryByte(t *testing.T) {
	for _, text := range []string{`#`, `#1`, `1#`, `1#1`, `1e#1`, `#rue`, `null#`, `"#"`, `"\#"`, `"\u00#0"`, `"\ud#00"`, `"\ud800\ud#00"`, `{"a"#0}`} {
		for c := range 256 {
			check(t, []byte("["+strings.Replace(text, "#", string([]byte{byte(c)}), 1)+strings.Repeat(" ", 80)+"]"), CheckUTF8|CheckSurrogates, MaxDepth)
		}
	}
}

// TestEverySequence tries all short sequences of the pieces of numbers, and of tokens.
func TestEverySequence(t *testing.T) {
	length := 6
	if testing.Short() {
		length = 4
	}
	for _, alphabet := range [][]string{{"0", "1", "-", "+", ".", "e", ",", " "}, {"[", "]", "{", "}", ",", ":", `""`, `"":0`, "0"}} {
		var extend func(src []byte, left int)
		extend = func(src []byte, left int) {
			if text := append(src, ']'); Valid(text, 0, MaxDepth) != json.Valid(text) {
				t.Fatalf("%s is wrong about %s", kernel.Name(), text)
			}
			for i := 0; left > 0 && i < len(alphabet); i++ {
				extend(append(src, alphabet[i]...), left-1)
			}
		}
		extend([]byte("["+strings.Repeat(" ", 61)), length)
	}
}

func TestEverySplit(t *testing.T) {
	src := []byte(strings.Repeat(`{"né\u0041": [-12.5e+3, true, "\ud83d\ude00😀\\", {}], "x" :`, 6) + "null}}}}}}")
	for cut := range src {
		if !check(t, src, Strict, MaxDepth, cut).valid || check(t, src[:cut], Strict, MaxDepth, cut/2).fault.Kind != Truncated {
			t.Fatalf("wrong at %d", cut)
		}
	}
}

func TestGuardPages(t *testing.T) {
	defer kernel.Use(kernel.Name())
	for size := range 280 {
		body := strings.Repeat("x", size)
		for _, text := range []string{`["` + body + `",true]`, `{"` + body + `":0,"a":0}`, `"` + body + `"`, `["` + body + `",t`} {
			for _, src := range [][]byte{testkit.Guarded(t, []byte(text)), testkit.GuardedStart(t, []byte(text))} {
				want := check(t, src, Strict, MaxDepth)
				dst := testkit.GuardedBuffer(t, len(src))
				for _, name := range kernel.Available() {
					kernel.Use(name)
					var s Scanner
					s.Reset(Strict, MaxDepth)
					_, st := s.Feed(src)
					out, ok := AppendCompact(dst[:0], src, Strict, MaxDepth, 3)
					if ok != want.valid || ok != (st == Done) || ok && (!bytes.Equal(out, src) || &out[0] != &dst[0]) || CompactValid(dst, src) != len(src) {
						t.Fatalf("%s: %s gives %s, %v", name, src, out, ok)
					}
				}
			}
		}
	}
}
