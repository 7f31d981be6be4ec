package terminal

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestHighlighter(t *testing.T) {
	const text = `{"a\"":["b\\",-1e3,{},"c"],"d":false}`
	const want = `{<name "a\"">:[<string "b\\">,<number -1e3>,{},<string "c">],<name "d">:<literal false>}`
	names := strings.NewReplacer(blue, "<name ", green, "<string ", yellow, "<number ", magenta, "<literal ", Reset, ">")
	for cut := range len(text) {
		var out strings.Builder
		h := NewHighlighter(&out)
		for _, piece := range []string{text[:cut], text[cut:]} {
			if _, err := h.Write([]byte(piece)); err != nil {
				t.Fatal(err)
			}
		}
		got := out.String()
		for _, color := range []string{blue, green, yellow, magenta} {
			got = strings.ReplaceAll(got, Reset+color, "")
		}
		if got = names.Replace(got); got != want {
			t.Errorf("cut at %d: got %s", cut, got)
		}
	}
}

func TestProgressWaitsASecond(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out strings.Builder
		p := NewProgress(&out)
		p.Start("big.json", 8e6)
		p.Add(1e6)
		p.Clear()
		time.Sleep(time.Second)
		p.Add(1e6)
		p.Add(1e6)
		p.Clear()
		if want := "\r\x1b[Kbig.json: 2.0 MB (25%)\r\x1b[K"; out.String() != want {
			t.Errorf("got %q, want %q", out.String(), want)
		}
	})
}
