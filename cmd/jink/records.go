package main

import (
	"io"
	"iter"

	"github.com/jink-json/jink/stream"
)

type records[T any] = iter.Seq2[stream.Record[T], error]

// readRaw reads NDJSON as validated text.
func (a *app) readRaw(r io.Reader) records[stream.Raw] {
	return stream.Lines[stream.Raw](r, a.streamOptions()...)
}

// eachRecord gives use the good records, and reports the bad ones.
func eachRecord[T any](a *app, in *input, seq records[T], use func(T) error) error {
	for rec, err := range seq {
		if err == nil {
			err = use(rec.Value)
		} else if bad, ok := err.(*stream.RecordError); ok {
			a.report(in.path, bad)
			err = a.stdout.err
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// eachValue gives use what read makes of a whole document, or of each record of
// NDJSON. Read must validate the text: it stands in for the decoder, so that
// nothing else has to.
func eachValue[T any](a *app, in *input, read func([]byte) (T, error), use func(T) error, opts ...stream.Option) error {
	if in.format == formatNDJSON {
		opts = append(opts, stream.AllowInvalidUTF8(), stream.DecodeWith(func(text []byte, v any) (err error) {
			*v.(*T), err = read(text)
			return err
		}))
		return eachRecord(a, in, stream.Lines[T](in, append(opts, a.streamOptions()...)...), use)
	}
	text, err := in.readAll()
	if err != nil {
		return err
	}
	result, err := read(text)
	if err != nil {
		return err
	}
	return use(result)
}
