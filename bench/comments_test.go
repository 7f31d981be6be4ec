package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"testing"

	"github.com/tailscale/hujson"
	"github.com/tidwall/jsonc"

	"github.com/jink-json/jink/bench/internal/data"
	"github.com/jink-json/jink/rawjson"
)

// blankers turn JSON with comments into JSON, and may overwrite their argument.
// Only hujson also validates.
var blankers = []struct {
	name  string
	blank func([]byte) ([]byte, error)
}{
	{"jink", func(b []byte) ([]byte, error) { return b, rawjson.BlankComments(b) }},
	{"hujson", hujson.Standardize},
	{"jsonc", func(b []byte) ([]byte, error) { return jsonc.ToJSONInPlace(b), nil }},
}

// editorSettings is an editor's configuration: half comments, with trailing commas.
func editorSettings() []byte {
	text := []byte("{\n")
	for i := range 500 {
		text = fmt.Appendf(text, `  // Controls how files of kind %d are built. See https://example.com/docs/%[1]d.
  "build.kind%[1]d": {
    "target": "es2022", /* the oldest that is supported */
    "include": ["src/**/*", "test/**/*",],
    // "sourceMap": true,
    "timeout": %[1]d,
  },
`, i)
	}
	return append(text, "}\n"...)
}

// commented indents a document, and gives it a comment on every tenth line.
func commented(tb testing.TB, source data.Source) []byte {
	texts, err := source.Texts()
	if err != nil {
		tb.Fatal(err)
	}
	var indented bytes.Buffer
	if err := json.Indent(&indented, texts[0], "", "  "); err != nil {
		tb.Fatal(err)
	}
	var text []byte
	n := 0
	for line := range bytes.Lines(indented.Bytes()) {
		if n++; n%10 == 0 {
			text = append(text, "// What the next line is for.\n"...)
		}
		text = append(text, line...)
	}
	return text
}

func TestBlankersAgree(t *testing.T) {
	var want []byte
	for _, l := range blankers {
		got, err := l.blank(editorSettings())
		if err == nil {
			got, err = rawjson.Compact(got)
		}
		if want == nil {
			want = got
		}
		if err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s: %.80s, %v", l.name, got, err)
		}
	}
}

// BenchmarkBlankComments includes the time to copy the input, for every library.
func BenchmarkBlankComments(b *testing.B) {
	measure := func(b *testing.B, text []byte) {
		for _, l := range blankers {
			b.Run(l.name, func(b *testing.B) {
				work := make([]byte, len(text))
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					copy(work, text)
					if _, err := l.blank(work); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
	b.Run("settings", func(b *testing.B) { measure(b, editorSettings()) })
	for _, source := range data.Documents {
		b.Run(source.Name, func(b *testing.B) { measure(b, commented(b, source)) })
	}
}
