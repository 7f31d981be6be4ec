package suite

import (
	"bytes"
	"encoding/json"
	"io"
	"reflect"

	"github.com/jink-json/jink/bench/internal/data"
	"github.com/jink-json/jink/bench/internal/library"
)

// A form is the kind of Go value on the other side of the text.
type form string

const (
	asStruct form = "struct"
	asAny    form = "any"
	asRaw    form = "raw"
)

// target returns the maker of fresh values for l to decode into.
func (f form) target(l library.Library, s data.Source) func() any {
	switch {
	case f == asStruct:
		return s.New
	case f == asAny:
		return func() any { return new(any) }
	case l.NewRaw != nil:
		return l.NewRaw
	}
	return func() any { return new(json.RawMessage) }
}

// values returns what l is to encode.
func (f form) values(l library.Library, s data.Source) ([]any, error) {
	if f == asStruct {
		return s.Values()
	}
	texts, err := s.Texts()
	values := make([]any, len(texts))
	for i, text := range texts {
		if f == asRaw {
			values[i] = f.target(l, s)()
			reflect.ValueOf(values[i]).Elem().SetBytes(bytes.TrimSpace(text))
		} else if err := json.Unmarshal(text, &values[i]); err != nil {
			return nil, err
		}
	}
	return values, err
}

func decode(f form) Op {
	return Op{
		Name:     "decode-" + string(f),
		Supports: func(l library.Library) bool { return l.Unmarshal != nil },
		prepare:  func(l library.Library, s data.Source) (Task, error) { return decodeTask(l, s, f, l.Unmarshal) },
	}
}

func read(f form) Op {
	return Op{
		Name:     "read-" + string(f),
		Supports: func(l library.Library) bool { return l.Read != nil },
		prepare: func(l library.Library, s data.Source) (Task, error) {
			return decodeTask(l, s, f, fromBody(l.Read))
		},
	}
}

// fromBody has read take its text as from the body of a request, 16 KiB at a time.
func fromBody(read func(io.Reader, any) error) func([]byte, any) error {
	return func(text []byte, v any) error { return read(&plainReader{text, 16 << 10}, v) }
}

func decodeTask(l library.Library, s data.Source, f form, unmarshal func([]byte, any) error) (Task, error) {
	texts, err := s.Texts()
	fresh := f.target(l, s)
	return newTask(len(texts), func(i int) (any, error) {
		v := fresh()
		return v, unmarshal(texts[i], v)
	}, func(i int, got any) (int, error) {
		if f == asRaw {
			return len(texts[i]), sameBytes(bytes.TrimSpace(reflect.ValueOf(got).Elem().Bytes()), bytes.TrimSpace(texts[i]))
		}
		return len(texts[i]), checkDecoded(l, texts[i], got, fresh())
	}), err
}

func canMarshal(l library.Library) bool { return l.Marshal != nil }

func encode(f form) Op {
	return Op{Name: "encode-" + string(f), Supports: canMarshal, prepare: func(l library.Library, s data.Source) (Task, error) {
		return encodeTask(l, s, f, l.Marshal)
	}}
}

var encodeString = Op{Name: "encode-string", Supports: canMarshal, prepare: func(l library.Library, s data.Source) (Task, error) {
	if l.MarshalString != nil {
		return encodeTask(l, s, asStruct, l.MarshalString)
	}
	return encodeTask(l, s, asStruct, func(v any) (string, error) {
		text, err := l.Marshal(v)
		return string(text), err
	})
}}

var appendStruct = Op{
	Name:     "append-struct",
	Supports: func(l library.Library) bool { return l.Append != nil },
	prepare: func(l library.Library, s data.Source) (Task, error) {
		var buf []byte
		return encodeTask(l, s, asStruct, func(v any) (_ []byte, err error) {
			buf, err = l.Append(buf[:0], v)
			return buf, err
		})
	},
}

func write(f form) Op {
	return Op{
		Name:     "write-" + string(f),
		Supports: func(l library.Library) bool { return l.Write != nil },
		prepare: func(l library.Library, s data.Source) (Task, error) {
			var w plainWriter
			task, err := encodeTask(l, s, f, func(v any) ([]byte, error) {
				w.kept = nil
				err := l.Write(&w, v)
				return bytes.TrimSuffix(w.kept, []byte("\n")), err
			})
			check := task.Check
			task.Check = func() (int, error) {
				w.keep = true
				defer func() { w = plainWriter{} }()
				return check()
			}
			return task, err
		},
	}
}

func encodeTask[Text string | []byte](l library.Library, s data.Source, f form, marshal func(any) (Text, error)) (Task, error) {
	values, err := f.values(l, s)
	return newTask(len(values), func(i int) (Text, error) { return marshal(values[i]) },
		func(i int, got Text) (int, error) { return checkEncoded(l, values[i], []byte(got)) }), err
}

var roundTrip = Op{
	Name:     "roundtrip",
	Supports: func(l library.Library) bool { return l.Marshal != nil && l.Unmarshal != nil },
	prepare: func(l library.Library, s data.Source) (Task, error) {
		values, err := s.Values()
		return newTask(len(values), func(i int) (any, error) {
			text, err := l.Marshal(values[i])
			if err != nil {
				return nil, err
			}
			v := s.New()
			return v, l.Unmarshal(text, v)
		}, func(i int, got any) (int, error) {
			text, err := l.Reference().Marshal(values[i])
			if err != nil {
				return 0, err
			}
			return len(text), checkDecoded(l, text, got, s.New())
		}), err
	},
}

func parallel(op Op) Op {
	op.Parallel = true
	return op
}

// plainReader and plainWriter have no standard method but Read or Write, like a
// socket, so that no library can go round them to the bytes.
type plainReader struct {
	rest []byte
	most int // bytes in one read
}

func (r *plainReader) Read(p []byte) (int, error) {
	if len(r.rest) == 0 {
		return 0, io.EOF
	}
	n := copy(p[:min(len(p), r.most)], r.rest)
	r.rest = r.rest[n:]
	return n, nil
}

// Unread serves the entry that times jink's slice form beside the readers.
func (r *plainReader) Unread() []byte { return r.rest }

type plainWriter struct {
	keep bool
	kept []byte
}

func (w *plainWriter) Write(p []byte) (int, error) {
	if w.keep {
		w.kept = append(w.kept, p...)
	}
	return len(p), nil
}
