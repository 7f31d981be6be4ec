package main

import (
	"reflect"
	"runtime"
	"slices"
	"testing"

	"github.com/jink-json/jink/arena"
	"github.com/jink-json/jink/bench/internal/data"
	"github.com/jink-json/jink/json"
)

// BenchmarkArena compares an arena that is reset after each document with json.Unmarshal,
// and with a new arena for each document, which is never reset.
func BenchmarkArena(b *testing.B) {
	for _, source := range slices.Concat(data.Documents, data.Tuning, data.Web) {
		b.Run(source.Name+"/json", func(b *testing.B) { decodeEach(b, source, json.Unmarshal, func() {}) })
		b.Run(source.Name+"/arena", func(b *testing.B) {
			var a arena.Arena
			decodeEach(b, source, a.Unmarshal, a.Reset)
		})
		b.Run(source.Name+"/new-arena", func(b *testing.B) {
			decodeEach(b, source, func(text []byte, v any) error { return new(arena.Arena).Unmarshal(text, v) }, func() {})
		})
	}
}

func decodeEach(b *testing.B, source data.Source, unmarshal func([]byte, any) error, reset func()) {
	texts, err := source.Texts()
	if err != nil {
		b.Fatal(err)
	}
	want, err := source.Values()
	if err != nil {
		b.Fatal(err)
	}
	v := source.New()
	round := func() {
		reset()
		reflect.ValueOf(v).Elem().SetZero()
		if err := unmarshal(texts[0], v); err != nil {
			b.Fatal(err)
		}
	}
	for range 3 { // an arena has then grown to fit
		round()
	}
	if !reflect.DeepEqual(v, want[0]) {
		b.Fatal("the result is not encoding/json's")
	}
	b.SetBytes(int64(len(texts[0])))
	b.ReportAllocs()
	runtime.GC()
	for b.Loop() {
		round()
	}
}
