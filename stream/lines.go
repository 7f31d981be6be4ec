package stream

import (
	"bytes"
	"io"
	"math"

	"github.com/jink-json/jink/internal/wire"
)

func (s *source) splitLines(emit emitFunc) error {
	return s.splitLinesBefore(math.MaxInt64, emit)
}

func (s *source) splitRange(start, end int64, emit emitFunc) error {
	if start > 0 {
		if err := s.dropLine(end); err != nil {
			return err
		}
		s.at.Line = 1
	}
	return s.splitLinesBefore(end, emit)
}

// splitLinesBefore emits the lines that begin before the offset end.
func (s *source) splitLinesBefore(end int64, emit emitFunc) error {
	f := &s.frame
	for searched := 0; s.at.Offset < end; {
		line := s.unread()
		f.start = s.at
		if i := bytes.IndexByte(line[searched:], '\n'); i >= 0 {
			line = line[:searched+i]
			s.endLine(len(line))
		} else if len(line) > s.maxRecord+len("\r") {
			if err := s.dropLine(math.MaxInt64); err != nil {
				return err
			}
			if s.at.Line == f.start.Line {
				f.unfinished = f.start
			}
			f.text, f.tooLarge, f.end, searched = nil, true, s.at, 0
			if err := emit(f); err != nil {
				return err
			}
			continue
		} else if err := s.fill(); err == nil {
			searched = len(line)
			continue
		} else if line = s.unread(); err == io.EOF && len(line) > 0 {
			f.unfinished = f.start
			s.advanceLines(len(line))
		} else {
			return ignoreEOF(err)
		}
		f.end, searched = s.at, 0
		if f.setLine(line, s.maxRecord) {
			if err := emit(f); err != nil {
				return err
			}
		}
	}
	return nil
}

// setLine makes f the record on a line, and reports whether there is one.
func (f *frame) setLine(line []byte, limit int) bool {
	f.tooLarge = len(line) > limit && len(bytes.TrimSuffix(line, []byte{'\r'})) > limit
	if f.tooLarge {
		f.text = nil
		return true
	}
	from, to := 0, len(line)
	// Files that were joined have a mark wherever one of them began.
	if to >= len(byteOrderMark) && string(line[:len(byteOrderMark)]) == byteOrderMark {
		from = len(byteOrderMark)
	}
	for from < to && wire.IsSpace(line[from]) {
		from++
		f.start.Column++
	}
	for from < to && wire.IsSpace(line[to-1]) {
		to--
	}
	f.text = line[from:to:to]
	f.start.Offset += int64(from)
	return from < to
}

// endLine consumes n bytes and the line feed after them.
func (s *source) endLine(n int) {
	s.next += n + 1
	s.at = Position{Offset: s.at.Offset + int64(n) + 1, Line: s.at.Line + 1, Column: 1}
}

// dropLine consumes the rest of a line, but gives up once past the offset end.
func (s *source) dropLine(end int64) error {
	for s.at.Offset < end {
		if i := bytes.IndexByte(s.unread(), '\n'); i >= 0 {
			s.endLine(i)
			break
		}
		s.advanceLines(len(s.unread()))
		if err := s.fill(); err != nil {
			return ignoreEOF(err)
		}
	}
	return nil
}

func ignoreEOF(err error) error {
	if err == io.EOF {
		return nil
	}
	return err
}
