package scan

import (
	"testing"

	"github.com/jink-json/jink/internal/testkit"
	"github.com/jink-json/jink/internal/wire"
)

func BenchmarkDocuments(b *testing.B) {
	var out []byte
	var s Scanner
	var f Formatter
	for _, work := range []struct {
		name string
		run  func(src []byte)
	}{
		{"Valid", func(src []byte) { Valid(src, 0, MaxDepth) }},
		{"ValidUTF8", func(src []byte) { Valid(src, CheckUTF8, MaxDepth) }},
		{"ValidStrict", func(src []byte) { Valid(src, Strict, MaxDepth) }},
		{"SkipValid", func(src []byte) { SkipValid(src) }},
		{"Compact", func(src []byte) { out, _ = AppendCompact(out[:0], src, 0, MaxDepth, 0) }},
		{"CompactEscaping", func(src []byte) { out, _ = AppendCompact(out[:0], src, 0, MaxDepth, wire.EscapeHTML|wire.EscapeJS) }},
		{"Scanner", func(src []byte) { s.Reset(CheckUTF8, MaxDepth); s.Feed(src) }},
		{"Indent", func(src []byte) { f.Reset(true, "", "\t"); out = f.Append(out[:0], src) }},
	} {
		for _, doc := range testkit.Documents(b) {
			b.Run(work.name+"/"+doc.Name, func(b *testing.B) {
				b.SetBytes(int64(len(doc.Data)))
				for b.Loop() {
					work.run(doc.Data)
				}
			})
		}
	}
}
