package stream_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/jink-json/jink/stream"
)

func ExampleLines() {
	type Event struct{ Level string }
	input := strings.NewReader(`{"level":"info"}
{"level":
{"level":"warn"}`)

	for rec, err := range stream.Lines[Event](input) {
		if bad, ok := errors.AsType[*stream.RecordError](err); ok {
			fmt.Printf("%d: skipped %s\n", bad.Line, bad.Text)
			continue
		} else if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%d: %s\n", rec.Line, rec.Value.Level)
	}
	// Output:
	// 1: info
	// 2: skipped {"level":
	// 3: warn
}

func ExampleLinesInRange() {
	file := strings.NewReader("100\n200\n300\n")
	for start := int64(0); start < file.Size(); start += 6 {
		for rec, err := range stream.LinesInRange[int](file, start, start+6) {
			fmt.Println("range from", start, "has", rec.Value, err)
		}
	}
	// Output:
	// range from 0 has 100 <nil>
	// range from 0 has 200 <nil>
	// range from 6 has 300 <nil>
}

func ExampleValues() {
	for rec, err := range stream.Values[stream.Raw](strings.NewReader(`{"a": 1}[2] "three"`)) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s at %d\n", rec.Value, rec.Offset)
	}
	// Output:
	// {"a": 1} at 0
	// [2] at 8
	// "three" at 12
}

func ExampleElements() {
	type User struct{ Name string }
	input := strings.NewReader(`{"page": 1, "data": {"users": [{"name": "Ada"}, {"name": "Lin"}]}}`)
	for rec, err := range stream.Elements[User](input, "/data/users") {
		fmt.Println(rec.Value.Name, err)
	}
	// Output:
	// Ada <nil>
	// Lin <nil>
}

func ExampleResumeAt() {
	const file = "1\n2\n3\n"
	var checkpoint stream.Position
	for rec, err := range stream.Lines[int](strings.NewReader(file)) {
		if err != nil {
			log.Fatal(err)
		}
		checkpoint = rec.End
		break
	}

	rest := strings.NewReader(file[checkpoint.Offset:])
	for rec, err := range stream.Lines[int](rest, stream.ResumeAt(checkpoint)) {
		fmt.Println(rec.Value, "on line", rec.Line, err)
	}
	// Output:
	// 2 on line 2 <nil>
	// 3 on line 3 <nil>
}

func ExampleParallel() {
	input := strings.NewReader(strings.Repeat("[1,2]\n", 10000))
	sum := 0
	for rec, err := range stream.Lines[[2]int](input, stream.Parallel(context.Background(), 4)) {
		if err != nil {
			log.Fatal(err)
		}
		sum += rec.Value[1]
	}
	fmt.Println(sum)
	// Output: 20000
}

func ExampleWriter() {
	w := stream.NewWriter(os.Stdout, stream.Array)
	err := errors.Join(
		w.Write(map[string]int{"id": 1}),
		w.WriteRaw([]byte(`{ "id": 2 }`)),
		w.Close(),
	)
	if err != nil {
		log.Fatal(err)
	}
	// Output: [{"id":1},{"id":2}]
}

func ExampleBatcher() {
	b := stream.NewBatcher(stream.Array, stream.BatchLimits{Bytes: 1 << 20, Records: 2},
		func(batch []byte, records int) error {
			fmt.Printf("sending %d: %s\n", records, batch)
			return nil
		})
	for _, record := range []string{`{ "n": 1 }`, `{"n": 2}, {"admin": true}`, `{"n": 3}`, `{"n": 4}`} {
		if err := b.Add([]byte(record)); err != nil {
			fmt.Println("refused", record)
		}
	}
	if err := b.Flush(); err != nil {
		log.Fatal(err)
	}
	// Output:
	// refused {"n": 2}, {"admin": true}
	// sending 2: [{"n":1},{"n":3}]
	// sending 1: [{"n":4}]
}
