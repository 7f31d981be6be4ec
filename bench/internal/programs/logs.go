package main

import (
	"bytes"
	"context"
	"encoding/json"
	"log/slog"
	"time"

	"github.com/jink-json/jink/bench/internal/data"
)

// logs writes structs through log/slog, and reads the lines back as maps.
func logs() func() any {
	rows := *must(data.Rows("logged", 100_000).Values())[0].(*[]data.Row)
	var file bytes.Buffer
	handler := slog.NewJSONHandler(&file, nil)
	return func() any {
		for i := range rows {
			record := slog.NewRecord(time.Unix(int64(i), 0).UTC(), slog.LevelInfo, "stored", 0)
			record.Add("row", &rows[i], "attempt", i%3)
			check(handler.Handle(context.Background(), record))
		}
		var entries []map[string]any
		for dec := json.NewDecoder(&file); dec.More(); {
			var entry map[string]any
			check(dec.Decode(&entry))
			entries = append(entries, entry)
		}
		return entries
	}
}
