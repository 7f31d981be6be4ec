package stream

import (
	"errors"
	"fmt"
	"io"

	"github.com/jink-json/jink/internal/scan"
	"github.com/jink-json/jink/rawjson"
)

// ErrNoArray says that the pointer given to [Elements] names no value, or one
// that is not an array.
var ErrNoArray = errors.New("no array")

// errStopped unwinds a splitter once the loop wants no more records.
var errStopped = errors.New("stopped")

// A RecordError reports one record that could not be read or written. The
// stream is still sound, and the next record can follow.
type RecordError struct {
	// Position is where the record starts. It is zero when writing.
	Position
	// Text is a copy of the record that was read, unless it was too large.
	Text []byte
	// Err is the cause. Where that has a position it is a *rawjson.Error, whose
	// offset, line and column are those in the stream.
	Err error
}

func (e *RecordError) Error() string {
	if _, placed := e.Err.(*rawjson.Error); placed || e.Line == 0 {
		return "stream: bad record: " + e.Err.Error()
	}
	return fmt.Sprintf("stream: bad record at line %d: %v", e.Line, e.Err)
}

// Unwrap returns e.Err.
func (e *RecordError) Unwrap() error { return e.Err }

// sizeError is a rawjson.ErrTooLarge that names the limit.
type sizeError int

func (e sizeError) Error() string { return fmt.Sprintf("longer than the limit of %d bytes", int(e)) }
func (e sizeError) Unwrap() error { return rawjson.ErrTooLarge }

// tooManyNames reports that Strict cannot check the value or name at p.
func (c *config) tooManyNames(p Position) error {
	return &rawjson.Error{
		Offset: p.Offset, Line: p.Line, Column: p.Column, Err: rawjson.ErrTooLarge,
		Cause: fmt.Sprintf("over %d bytes of names to check for duplicates; raise MaxRecordBytes", c.maxNameBytes()),
	}
}

func rangeError(start, end int64) error {
	return fmt.Errorf("stream: invalid byte range %d to %d", start, end)
}

// faultError reports a fault whose text is not at hand.
func faultError(p Position, kind scan.FaultKind) *rawjson.Error {
	e := &rawjson.Error{Offset: p.Offset, Line: p.Line, Column: p.Column}
	switch kind {
	case scan.Truncated:
		e.Err = io.ErrUnexpectedEOF
	case scan.TooDeep:
		e.Err = rawjson.ErrTooDeep
	case scan.DuplicateName:
		e.Err = rawjson.ErrDuplicateName
	case scan.BadUTF8:
		e.Cause, e.Mistake = "the text is not UTF-8", rawjson.MistakeInvalidUTF8
	case scan.LoneSurrogate:
		e.Cause = "an escape is half of a surrogate pair"
	default:
		e.Cause = "invalid JSON"
	}
	return e
}

// rebase moves an error's position from a text to the stream in which that
// text starts at p.
func rebase(err error, p Position) error {
	if e, ok := err.(*rawjson.Error); ok {
		if e.Line == 1 {
			e.Column += p.Column - 1
		}
		e.Line += p.Line - 1
		e.Offset += p.Offset
	}
	return err
}
