package datacmd

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"slices"
	"unicode/utf8"

	"github.com/jink-json/jink/rawjson"
	"github.com/jink-json/jink/stream"
)

// recordSeparator starts each text of an RFC 7464 sequence.
const recordSeparator = 0x1e

var errCutNumber = errors.New("the number may be cut short: RFC 7464 needs a line end after it")

// readSequence reads values that follow one another. Malformed text ends the
// reading, unless record separators show where to go on.
func readSequence[T any](in *input, opts []stream.Option) records[T] {
	return func(yield func(stream.Record[T], error) bool) {
		s := &sectionReader{r: bufio.NewReaderSize(in, 64<<10), at: stream.Position{Line: 1, Column: 1}}
		opts := slices.Clip(opts)
		for separated := false; ; separated = true {
			for rec, err := range stream.Values[T](s, append(opts, stream.ResumeAt(s.at))...) {
				if fault, ok := err.(*rawjson.Error); ok && separated {
					err = &stream.RecordError{Err: fault}
				} else if err == nil && separated && rec.End.Offset == s.at.Offset && '0' <= s.last && s.last <= '9' {
					err = &stream.RecordError{Position: rec.Position, Err: errCutNumber}
				}
				if _, goesOn := err.(*stream.RecordError); !yield(rec, err) || err != nil && !goesOn {
					return
				}
			}
			if err := s.nextSection(); err != nil {
				if err != io.EOF {
					yield(stream.Record[T]{}, err)
				}
				return
			}
			if !separated {
				// A section holds one record, which is not worth another goroutine.
				opts = slices.Clip(append(opts, stream.Parallel(context.Background(), 1)))
				in.loses = errLosesSeparators
			}
		}
	}
}

// A sectionReader ends at each record separator.
type sectionReader struct {
	r    *bufio.Reader
	at   stream.Position // of the next byte
	last byte            // the one before it
}

func (s *sectionReader) Read(p []byte) (int, error) {
	if _, err := s.r.Peek(1); err != nil {
		return 0, err
	}
	text, _ := s.r.Peek(min(len(p), s.r.Buffered()))
	if i := bytes.IndexByte(text, recordSeparator); i == 0 {
		return 0, io.EOF
	} else if i > 0 {
		text = text[:i]
	}
	n := copy(p, text)
	s.consume(text)
	return n, nil
}

// nextSection skips the rest of this section, and the separator after it.
func (s *sectionReader) nextSection() error {
	if _, err := io.Copy(io.Discard, s); err != nil {
		return err
	}
	separator, err := s.r.Peek(1)
	s.consume(separator)
	return err
}

func (s *sectionReader) consume(text []byte) {
	_, _ = s.r.Discard(len(text)) // it is in the buffer
	s.at.Offset += int64(len(text))
	if i := bytes.LastIndexByte(text, '\n'); i >= 0 {
		s.at.Line, s.at.Column, s.last = s.at.Line+bytes.Count(text, []byte("\n")), 1, '\n'
		text = text[i+1:]
	}
	for _, s.last = range text {
		if utf8.RuneStart(s.last) {
			s.at.Column++
		}
	}
}
