// Package stream reads and writes sequences of JSON records in memory that is
// bounded by the largest record.
//
// [Lines] reads NDJSON, [Values] reads concatenated values, and [Elements]
// reads one large array. Each decodes its records into a type of the caller's
// choice, or gives their text if that type is [Raw]. [Writer] and [Batcher]
// produce NDJSON and arrays.
//
// An iterator yields two kinds of error. A [*RecordError] concerns one record,
// and reading goes on after it. Any other error is the last thing yielded: an
// error of the reader, passed on as it is, a context's error, or a
// [*rawjson.Error] for text in which the next record cannot be found.
//
// An iterator consumes its reader, and may read past the last record that it
// yields. To pick up later, see [ResumeAt].
package stream

import (
	"io"
	"iter"
)

// A Position is a place in a stream.
type Position struct {
	Offset int64 // bytes before it
	Line   int   // from 1
	Column int   // in characters, from 1; a byte-order mark takes none
}

// A Record is one value of a stream. Beside a [*RecordError] it has its
// positions and a zero Value.
type Record[T any] struct {
	Value    T
	Position // of the record's first byte
	// End is where to resume: just after the record, and in NDJSON after its line.
	// For a bad last line without a line end, which may be half written, it is that line's start.
	End Position
}

// Raw, as the type argument of an iterator, gives each record's text, validated
// and without the white space around it. The bytes are lent: they are good
// until the loop's next turn. For a copy to keep, use json.RawMessage instead.
type Raw []byte

// Lines iterates over NDJSON, which has one value on each line. A line that is
// malformed, too long or does not fit T yields a [*RecordError].
//
// Lines may end in CRLF or start with a byte-order mark, the last needs no line
// end, and blank ones are skipped. A record is yielded as soon as its line has
// arrived.
func Lines[T any](r io.Reader, opts ...Option) iter.Seq2[Record[T], error] {
	return func(yield func(Record[T], error) bool) {
		s := newSource(r, newConfig(opts))
		run(s, s.splitLines, yield)
	}
}

// LinesInRange is like [Lines] for the lines that begin at an offset from start
// up to but not including end. It reads past end to finish the last of them.
// However a file is cut into adjoining ranges, each line is in exactly one.
//
// Offsets count from the start of r. Line numbers count from the first line of
// the range, since what lies before it is not read. [ResumeAt] has no effect:
// resume with a record's End.Offset as start.
func LinesInRange[T any](r io.ReaderAt, start, end int64, opts ...Option) iter.Seq2[Record[T], error] {
	return func(yield func(Record[T], error) bool) {
		if start < 0 || end < start {
			yield(Record[T]{}, rangeError(start, end))
			return
		}
		s := newRangeSource(r, start, newConfig(opts))
		run(s, func(emit emitFunc) error { return s.splitRange(start, end, emit) }, yield)
	}
}

// Values iterates over values that follow one another, with any white space
// between them. A value that is too large or does not fit T yields a
// [*RecordError]. Malformed text ends the iteration.
func Values[T any](r io.Reader, opts ...Option) iter.Seq2[Record[T], error] {
	return func(yield func(Record[T], error) bool) {
		s := newSource(r, newConfig(opts))
		run(s, s.splitValues, yield)
	}
}

// Elements iterates over the array that a JSON Pointer (RFC 6901) names in one
// document; "" names the document itself. An element that is too large or does
// not fit T yields a [*RecordError]. Malformed text ends the iteration.
//
// The rest of the document is validated and skipped in constant memory, but for
// the names that [Strict] holds. If it has no array at pointer, the error wraps
// [ErrNoArray]. If a name on the way to the array comes again after it, the
// elements yielded were not the ones that a decoder would keep, and the error
// wraps [rawjson.ErrDuplicateName].
func Elements[T any](r io.Reader, pointer string, opts ...Option) iter.Seq2[Record[T], error] {
	return func(yield func(Record[T], error) bool) {
		s := newSource(r, newConfig(opts))
		run(s, func(emit emitFunc) error { return s.splitElements(pointer, emit) }, yield)
	}
}
