package main

import (
	"errors"
	"io"
	"io/fs"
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
		} else if bad, ok := err.(*stream.RecordError); ok && !errors.As(bad.Err, new(*fs.PathError)) {
			a.report(in.path, bad)
			err = a.stdout.err
		} else if ok {
			err = bad.Err // a failure to write, from eachValue
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// eachValue gives use a whole document, or each record of NDJSON. It must
// validate the text, and stands in for the decoder so that nothing else does.
func (a *app) eachValue(in *input, use func(value []byte) error) error {
	if in.format != formatNDJSON {
		doc, err := in.readAll()
		if err != nil {
			return err
		}
		return use(doc)
	}
	decode := stream.DecodeWith(func(value []byte, _ any) error { return use(value) })
	opts := append([]stream.Option{stream.AllowInvalidUTF8(), decode}, a.streamOptions()...)
	return eachRecord(a, in, stream.Lines[struct{}](in, opts...), func(struct{}) error { return nil })
}

// A transform validates a value, and appends what a command makes of it in whole lines.
type transform func(dst, value []byte) ([]byte, error)

// apply prints what a transform makes of a document, or of each record.
func (a *app) apply(in *input, out *output, f transform) error {
	var result []byte
	return a.eachValue(in, func(value []byte) (err error) {
		if result, err = f(result[:0], value); err == nil {
			_, err = out.Write(result)
		}
		return err
	})
}
