package stream_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/jink-json/jink/internal/testkit"
	"github.com/jink-json/jink/stream"
)

type tagged struct {
	Name string
	Tags []string
	Next *numbered
}

func taggedLines(n int, damaged bool) (text []byte) {
	for i := range n {
		number := fmt.Sprint(i)
		if damaged && i%97 == 0 {
			number = `"text"`
		}
		text = fmt.Appendf(text, `{"Name":"é%d","Tags":[%s"z"],"Next":{"N":%s}}`+"\n", i, strings.Repeat(`"tag",`, i%120), number)
	}
	return text
}

func TestArenaGivesTheSameRecords(t *testing.T) {
	text := taggedLines(3000, true)
	describe := func(opts ...stream.Option) string {
		var b strings.Builder
		for rec, err := range stream.Lines[tagged](bytes.NewReader(text), opts...) {
			fmt.Fprintln(&b, rec.Position, rec.Value.Name, rec.Value.Tags, rec.Value.Next, err)
		}
		return b.String()
	}
	want := describe()
	if describe(stream.UseArena()) != want {
		t.Error("the records differ")
	}
	if describe(stream.UseArena(), twoWorkers()) != want {
		t.Error("the records differ in parallel")
	}
}

func TestArenaAllocatesNothingPerRecord(t *testing.T) {
	if testkit.Race {
		t.Skip("the race detector makes sync.Pool drop items")
	}
	const records = 3000
	text := taggedLines(records, false)
	n := testing.AllocsPerRun(1, func() {
		for _, err := range stream.Values[tagged](bytes.NewReader(text), stream.UseArena()) {
			if err != nil {
				t.Fatal(err)
			}
		}
	})
	if n > records/30 {
		t.Errorf("%v allocations for %d records", n, records)
	}
}

// If a worker wrote to a header that the loop has kept, the loop could read half of it.
func TestParallelArenaLeavesPointersAlone(t *testing.T) {
	var kept []tagged
	for rec, err := range stream.Lines[tagged](bytes.NewReader(taggedLines(3000, false)), stream.UseArena(), twoWorkers()) {
		if err != nil {
			t.Fatal(err)
		}
		kept = append(kept, rec.Value)
	}
	for i, v := range kept {
		if v.Next.N != i || len(v.Tags[i%120]) != len("z") {
			t.Fatalf("record %d is now %d", i, v.Next.N)
		}
	}
}
