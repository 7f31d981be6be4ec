package stream_test

import (
	"bytes"
	"fmt"
	"iter"
	"testing"

	"github.com/jink-json/jink/json"
	"github.com/jink-json/jink/stream"
)

type logEvent struct {
	Time    string   `json:"time"`
	Level   string   `json:"level"`
	Message string   `json:"message"`
	Status  int      `json:"status"`
	Seconds float64  `json:"seconds"`
	Tags    []string `json:"tags"`
}

func drain[T any](b *testing.B, seq iter.Seq2[stream.Record[T], error]) {
	for _, err := range seq {
		if err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkRead(b *testing.B) {
	var text []byte
	for i := range 40000 {
		text = fmt.Appendf(text, `{"time":"2026-03-01T10:%02d:00Z","level":"info","message":"served /items/%d to a client",`+
			`"status":200,"seconds":0.%03d,"tags":["web","eu"]}`+"\n", i%60, i, i%1000)
	}
	run := func(name string, pass func(*testing.B, *bytes.Reader)) {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			b.ReportAllocs()
			for b.Loop() {
				pass(b, bytes.NewReader(text))
			}
		})
	}
	// The floor for Lines: decoding with nothing around it.
	run("Unmarshal", func(b *testing.B, _ *bytes.Reader) {
		var e logEvent
		for line := range bytes.Lines(text) {
			e = logEvent{}
			if err := json.Unmarshal(line, &e); err != nil {
				b.Fatal(err)
			}
		}
	})
	run("Lines", func(b *testing.B, r *bytes.Reader) { drain(b, stream.Lines[logEvent](r)) })
	run("Parallel", func(b *testing.B, r *bytes.Reader) { drain(b, stream.Lines[logEvent](r, twoWorkers())) })
	run("Arena", func(b *testing.B, r *bytes.Reader) { drain(b, stream.Lines[logEvent](r, stream.UseArena())) })
	run("ParallelArena", func(b *testing.B, r *bytes.Reader) {
		drain(b, stream.Lines[logEvent](r, twoWorkers(), stream.UseArena()))
	})
	run("Values", func(b *testing.B, r *bytes.Reader) { drain(b, stream.Values[logEvent](r)) })
	run("RawLines", func(b *testing.B, r *bytes.Reader) { drain(b, lines(r)) })
}
