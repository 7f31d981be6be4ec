package main

import (
	"bytes"
	"compress/gzip"
	"encoding/json"

	"github.com/jink-json/jink/bench/internal/data"
)

// archive writes events as compressed lines, so that most of its time goes to gzip.
func archive() func() any {
	events := data.List(data.NewRand("archive"), 500, data.NewEvent)
	var file bytes.Buffer
	compressor := gzip.NewWriter(&file)
	return func() any {
		file.Reset()
		compressor.Reset(&file)
		enc := json.NewEncoder(compressor)
		for i := range events {
			check(enc.Encode(&events[i]))
		}
		check(compressor.Close())
		return file.Bytes()
	}
}
