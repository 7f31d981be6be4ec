package jsonptr_test

import (
	"strings"
	"testing"

	"github.com/jink-json/jink/internal/testkit"
	"github.com/jink-json/jink/jsonptr"
)

func BenchmarkRaw(b *testing.B) {
	run := func(name string, doc []byte, pointer string) {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(doc)))
			for b.Loop() {
				if _, err := jsonptr.Raw(doc, pointer); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
	run("small", []byte(`{"id":12345,"kind":"order","paid":true,"user":{"id":7,"name":"Ann","tags":["a","b"]},"total":19.5,"note":null}`), "/user/name")
	run("numbers", []byte("["+strings.Repeat("12345,", 10000)+"0]"), "/5000")
	for _, doc := range testkit.Documents(b) {
		if strings.Contains(doc.Name, "Twitter") {
			run(doc.Name, doc.Data, "/statuses/50/user/id")
		}
	}
}
