package json_test

import (
	"bytes"
	std "encoding/json"
	"strings"
	"testing"

	"github.com/jink-json/jink/json"
)

// BenchmarkReformat covers the calls that the module bench does not compare.
func BenchmarkReformat(b *testing.B) {
	const record = `{"id":48213,"name":"Ada Lovelace","active":true,"tags":["a","b"],"link":"https://example.com/?a=1&b=2"}`
	text := []byte("[" + strings.Repeat(record+",", 99) + record + "]")
	for _, call := range []struct {
		name string
		run  func(*bytes.Buffer, []byte)
	}{
		{"HTMLEscape/jink", json.HTMLEscape},
		{"HTMLEscape/std", std.HTMLEscape},
		{"Indent/jink", func(dst *bytes.Buffer, src []byte) { _ = json.Indent(dst, src, "", "  ") }},
		{"Indent/std", func(dst *bytes.Buffer, src []byte) { _ = std.Indent(dst, src, "", "  ") }},
	} {
		b.Run(call.name, func(b *testing.B) {
			var out bytes.Buffer
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				out.Reset()
				call.run(&out, text)
			}
		})
	}
}
