package main

import (
	"log"
	"strings"

	"github.com/jink-json/jink/stream"
)

func Example() {
	logs := strings.NewReader(`{"level": "info"}
{"level": "wa
{"level": "warn"}
{"level": "error"}`)
	if err := ship(logs, stream.BatchLimits{Records: 2}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// skipping line 2
	// shipping 2: [{"level":"info"},{"level":"warn"}]
	// shipping 1: [{"level":"error"}]
}
