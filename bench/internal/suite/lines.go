package suite

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"

	"github.com/jink-json/jink/bench/internal/data"
	"github.com/jink-json/jink/bench/internal/library"
)

// decodeLines reads NDJSON into structs and keeps none of them, as a log shipper would.
func decodeLines(size int) Op {
	return Op{
		Name:     "ndjson",
		Supports: func(l library.Library) bool { return l.Rows != nil },
		prepare: func(l library.Library, _ data.Source) (Task, error) {
			lines, err := data.RowLines(size)
			return Task{
				Run: func(int) error { return l.Rows(&plainReader{lines, len(lines)}, func(*data.Row) {}) },
				Check: func() (int, error) {
					var got, want []data.Row
					if err := l.Rows(&plainReader{lines, len(lines)}, func(row *data.Row) { got = append(got, *row) }); err != nil {
						return 0, err
					}
					for line := range bytes.Lines(lines) {
						want = append(want, data.Row{})
						if err := json.Unmarshal(line, &want[len(want)-1]); err != nil {
							return 0, err
						}
					}
					if !slices.Equal(got, want) {
						return 0, errors.New("the rows differ from the standard library's")
					}
					return len(lines), nil
				},
			}, err
		},
	}
}
