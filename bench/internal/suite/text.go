package suite

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"

	"github.com/jink-json/jink/bench/internal/data"
	"github.com/jink-json/jink/bench/internal/library"
)

var valid = Op{
	Name: "valid", Text: true,
	Supports: func(l library.Library) bool { return l.Valid != nil },
	prepare: func(l library.Library, s data.Source) (Task, error) {
		texts, err := s.Texts()
		return newTask(len(texts), func(i int) (bool, error) { return l.Valid(texts[i]), nil },
			func(i int, got bool) (int, error) {
				if got != json.Valid(texts[i]) {
					return 0, errors.New("the verdict differs from the standard library's")
				}
				if cut := texts[i][:len(texts[i])/2]; l.Valid(cut) != json.Valid(cut) {
					return 0, errors.New("accepts half of the text")
				}
				return len(texts[i]), nil
			}), err
	},
}

var compact = Op{
	Name: "compact", Text: true,
	Supports: func(l library.Library) bool { return l.Compact != nil },
	prepare:  func(l library.Library, s data.Source) (Task, error) { return compactTask(s, l.Compact) },
}

// compactInPlace times the copy that gives each call fresh input too. It is the same for all.
var compactInPlace = Op{
	Name: "compact-in-place", Text: true,
	Supports: func(l library.Library) bool { return l.CompactInPlace != nil },
	prepare: func(l library.Library, s data.Source) (Task, error) {
		return compactTask(s, func(buf, text []byte) ([]byte, error) { return l.CompactInPlace(append(buf, text...)) })
	},
}

func compactTask(s data.Source, compact func(dst, text []byte) ([]byte, error)) (Task, error) {
	texts, err := s.Texts()
	if err != nil {
		return Task{}, err
	}
	longest := slices.MaxFunc(texts, func(a, b []byte) int { return len(a) - len(b) })
	buf := make([]byte, 0, len(longest)+1024)
	return newTask(len(texts), func(i int) ([]byte, error) { return compact(buf, texts[i]) },
		func(i int, got []byte) (int, error) {
			var want bytes.Buffer
			if err := json.Compact(&want, texts[i]); err != nil {
				return 0, err
			}
			return len(texts[i]), sameBytes(got, want.Bytes())
		}), nil
}

func quote(phrases data.Phrases) Op {
	return Op{
		Name: "escape", Text: true,
		Supports: func(l library.Library) bool { return l.Quote != nil },
		prepare: func(l library.Library, _ data.Source) (Task, error) {
			list := data.List(data.NewRand(phrases.Name), 256, phrases.Generate)
			buf := make([]byte, 0, 32<<10)
			return newTask(len(list), func(i int) ([]byte, error) { return l.Quote(buf, list[i]) },
				func(i int, got []byte) (int, error) {
					want, err := json.Marshal(list[i])
					return len(want), errors.Join(err, sameJSON(got, want))
				}), nil
		},
	}
}
