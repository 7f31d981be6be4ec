package datacmd

import (
	"iter"

	"github.com/jink-json/jink/rawjson"
	"github.com/jink-json/jink/stream"
)

type records[T any] = iter.Seq2[stream.Record[T], error]

// readRecords reads NDJSON or a sequence.
func readRecords[T any](a *app, in *input, opts ...stream.Option) records[T] {
	opts = append(opts, a.streamOptions()...)
	if in.format == formatSequence {
		return readSequence[T](in, opts)
	}
	return stream.Lines[T](in, opts...)
}

// eachRecord gives use the good records, and reports the bad ones.
func eachRecord[T any](a *app, in *input, seq records[T], use func(T) error) error {
	for rec, err := range seq {
		if err == nil {
			err = use(rec.Value)
		} else {
			err = a.skipRecord(in, err)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// skipRecord reports a bad record. It returns an error if reading cannot go on,
// or nobody is left to see the results.
func (a *app) skipRecord(in *input, err error) error {
	bad, ok := err.(*stream.RecordError)
	if !ok {
		return err
	}
	// Logs that were joined may go on in compressed form. Every line after that would be
	// bad, and so would every line of a file that starts in another encoding.
	if e, ok := bad.Err.(*rawjson.Error); ok && isNotText(e) && (e.Mistake == rawjson.MistakeCompressed || bad.Line == 1) {
		return bad
	}
	if in.converted {
		bad.Position = stream.Position{} // it is one in the JSON that was made of the file
	}
	a.report(in.path, in.showOriginal(bad))
	if a.stderrClosed {
		return errStderrClosed
	}
	return a.stdout.err
}

// eachRaw gives use the validated text of each record of NDJSON or a sequence.
func (a *app) eachRaw(in *input, use func(stream.Raw) error) error {
	return eachRecord(a, in, readRecords[stream.Raw](a, in), use)
}

// A valueReader makes something of a value's text. It must validate the text: it
// stands in for the decoder, so that nothing else has to.
type valueReader[T any] func(text []byte) (T, error)

func (read valueReader[T]) option() stream.Option {
	return stream.DecodeWith(func(text []byte, v any) (err error) {
		*v.(*T), err = read(text)
		return err
	})
}

// eachValue gives use what read makes of a whole document, of each document of
// YAML, or of each record.
func eachValue[T any](a *app, in *input, read valueReader[T], use func(T) error, opts ...stream.Option) error {
	if in.format == formatNDJSON {
		opts = append(opts, stream.AllowInvalidUTF8())
	}
	if in.format.hasRecords() {
		return eachRecord(a, in, readRecords[T](a, in, append(opts, read.option())...), use)
	}
	texts := in.documents
	if in.format != formatYAML {
		text, err := in.readDocument()
		if err != nil {
			return err
		}
		texts = [][]byte{text}
	}
	for _, text := range texts {
		result, err := read(text)
		if err == nil {
			err = use(result)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// eachElement is eachValue, except that a document's records are the elements
// of the array at pointer. Without a pointer, any other value is one record.
func eachElement[T any](a *app, in *input, pointer string, read valueReader[T], use func(T) error, opts ...stream.Option) error {
	if isArray, err := in.holdsArray(pointer); err != nil {
		return err
	} else if !isArray {
		return eachValue(a, in, read, use, opts...)
	}
	opts = append(append(opts, read.option()), a.streamOptions()...)
	return eachRecord(a, in, stream.Elements[T](in, pointer, opts...), use)
}

// holdsArray reports whether the input's records are the elements of an array.
func (in *input) holdsArray(pointer string) (bool, error) {
	switch {
	case in.format.hasRecords() && pointer != "":
		return false, errPointerInRecords
	case in.format.hasRecords() || pointer != "":
		return pointer != "", nil
	}
	first, err := in.peek()
	return first == '[', err
}
