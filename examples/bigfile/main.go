// Bigfile adds up the orders in a document of any size, on every core and in
// constant memory, and prints the large ones as NDJSON.
//
//	go run ./examples/bigfile < export.json
//
// The jink command does much the same at the shell:
//
//	jink convert --to ndjson --at /orders export.json | jink query --ndjson '$.cents'
package main

import (
	"context"
	"errors"
	"io"
	"log"
	"os"

	"github.com/jink-json/jink/stream"
)

type order struct {
	ID    string `json:"id"`
	Cents int64  `json:"cents"`
}

func main() {
	total, err := sift(context.Background(), os.Stdin)
	if err != nil {
		log.Fatal(err)
	}
	log.Printf("%d cents in all", total)
}

func sift(ctx context.Context, export io.Reader) (total int64, err error) {
	large := stream.NewWriter(os.Stdout, stream.NDJSON)
	for rec, err := range stream.Elements[order](export, "/orders", stream.Parallel(ctx, 0)) {
		if err == nil && rec.Value.Cents >= 10000 {
			err = large.Write(rec.Value)
		}
		if err != nil {
			return 0, errors.Join(err, large.Close())
		}
		total += rec.Value.Cents
	}
	return total, large.Close()
}
