package stream

import (
	"io"
	"strings"

	"github.com/jink-json/jink/internal/scan"
)

func (s *source) splitValues(emit emitFunc) error {
	s.lookBack = errorReach
	for {
		c, err := s.peek()
		if err != nil {
			return ignoreEOF(err)
		}
		if skipped, err := s.skipMark(); err != nil {
			return err
		} else if skipped {
			continue
		}
		if err := s.nextValue(scan.MaxDepth, s.maxRecord); err != nil {
			return err
		}
		// Otherwise 007 would be three records and 2026-01-02 five. The byte after
		// a number has been read already, to find the number's end.
		if rest := s.unread(); (c == '-' || '0' <= c && c <= '9') && len(rest) > 0 &&
			strings.IndexByte(" \t\r\n\"[{\xef", rest[0]) < 0 {
			return s.unexpected(afterDocument)
		}
		if err := emit(&s.frame); err != nil {
			return err
		}
	}
}

// nextValue validates and consumes the value at the first unread byte, and puts
// it in s.frame. The text of a value longer than limit is dropped.
//
// A record that is dropped is refused anyway, so its names go unchecked from
// there on. With the limit unwanted, the value is merely passed, and checked in full.
func (s *source) nextValue(maxDepth, limit int) error {
	f := &s.frame
	f.start, f.checked, f.tooLarge = s.at, true, false
	n, ok := scan.Skip(s.unread(), s.mode, maxDepth)
	if !ok || n == len(s.unread()) {
		var err error
		if n, err = s.scanAcrossReads(maxDepth, limit); err != nil {
			return err
		}
	}
	f.text = s.unread()[:n:n]
	if f.tooLarge || n > limit {
		f.text, f.tooLarge = nil, true
	}
	s.advanceLines(n)
	f.end = s.at
	return nil
}

// scanAcrossReads reads until the value ends, and returns how much of it is unread.
func (s *source) scanAcrossReads(maxDepth, limit int) (int, error) {
	s.scanner.Reset(s.mode, maxDepth)
	held, f := max(limit, minHeld), &s.frame
	for fed := 0; ; {
		chunk := s.unread()[fed:]
		if s.mode == scan.Strict && limit != unwanted && !f.tooLarge {
			chunk = chunk[:min(len(chunk), held+1-fed)] // so that reads do not decide which names are checked
		}
		n, status := s.scanner.Feed(chunk)
		if status == scan.More {
			if fed += len(chunk); fed > held || f.tooLarge && fed > minHeld {
				s.advanceLines(fed)
				f.tooLarge, fed = true, 0
			}
			if limit == unwanted && s.scanner.NameBytes() > s.nameRoom {
				return 0, s.tooManyNames(f.start)
			}
			if limit != unwanted && f.tooLarge {
				s.scanner.StopCheckingNames()
			}
			if fed < len(s.unread()) {
				continue
			}
			err := s.fill()
			if err == nil {
				continue
			}
			if err != io.EOF {
				return 0, err
			}
			n, status = 0, s.scanner.Finish()
		}
		switch {
		case status == scan.Done:
			return fed + n, nil
		case f.tooLarge:
			return 0, s.faultInDropped()
		}
		return 0, s.faultInValue(maxDepth)
	}
}

// unwanted is the limit for a value that is not a record.
const unwanted = -1

// minHeld is how much of an unwanted value is held all the same, so that a
// fault in it can be explained in full.
const minHeld = 64 << 10
