package suite

import (
	"encoding/json"

	"github.com/jink-json/jink/bench/internal/data"
	"github.com/jink-json/jink/bench/internal/library"
)

// Libraries share work between encoding and decoding a type, so each has types of its own.
type (
	forDecoding struct{}
	forEncoding struct{}
)

// The first of the types is used for the check, which also pays whatever a
// library spends once in a process. Each timed call then meets the next type.

var firstDecode = Op{
	Name: "first-decode", Cold: true,
	Supports: func(l library.Library) bool { return l.Unmarshal != nil },
	prepare: func(l library.Library, _ data.Source) (Task, error) {
		types := data.UnseenTypes[forDecoding]()
		text, err := json.Marshal(types[0].Value)
		return coldTask(types, func(t data.Unseen) (any, error) {
			v := t.New()
			return v, l.Unmarshal(text, v)
		}, func(got any) (int, error) { return len(text), checkDecoded(l, text, got, types[0].New()) }), err
	},
}

var firstEncode = Op{
	Name: "first-encode", Cold: true, Supports: canMarshal,
	prepare: func(l library.Library, _ data.Source) (Task, error) {
		types := data.UnseenTypes[forEncoding]()
		return coldTask(types, func(t data.Unseen) ([]byte, error) { return l.Marshal(t.Value) },
			func(got []byte) (int, error) { return checkEncoded(l, types[0].Value, got) }), nil
	},
}

func coldTask[R any](types []data.Unseen, work func(data.Unseen) (R, error), check func(got R) (int, error)) Task {
	task := newTask(1, func(int) (R, error) { return work(types[0]) }, func(_ int, got R) (int, error) { return check(got) })
	task.Calls = len(types) - 1
	task.Run = func(i int) error {
		_, err := work(types[1+i])
		return err
	}
	return task
}
