// Logshipper reads NDJSON from standard input, skips the lines that are bad,
// and ships the rest in batches. Here shipping is printing.
//
//	go run ./examples/logshipper < events.ndjson
package main

import (
	"errors"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/jink-json/jink/stream"
)

func main() {
	if err := ship(os.Stdin, stream.BatchLimits{Bytes: 1 << 20, Records: 500}); err != nil {
		log.Fatal(err)
	}
}

func ship(logs io.Reader, limits stream.BatchLimits) error {
	batcher := stream.NewBatcher(stream.Array, limits, func(batch []byte, records int) error {
		_, err := fmt.Printf("shipping %d: %s\n", records, batch)
		return err
	})
	for rec, err := range stream.Lines[stream.Raw](logs) {
		if err == nil {
			err = batcher.Add(rec.Value)
		}
		if _, ok := errors.AsType[*stream.RecordError](err); ok {
			fmt.Println("skipping line", rec.Line)
		} else if err != nil {
			return errors.Join(err, batcher.Flush())
		}
	}
	return batcher.Flush()
}
