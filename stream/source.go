package stream

import (
	"errors"
	"io"
	"math"

	"github.com/jink-json/jink/internal/scan"
	"github.com/jink-json/jink/internal/walk"
)

const (
	// The buffer starts small for short streams, and doubles while reads fill it.
	minReadSize = 4 << 10
	maxReadSize = 256 << 10

	maxEmptyReads = 100
	byteOrderMark = "\xef\xbb\xbf"
)

// A frame is a record that has been found but not yet decoded.
type frame struct {
	text       []byte // lent by the source
	start, end Position
	checked    bool // text is known to be valid
	tooLarge   bool // text was dropped
}

// An emitFunc takes a frame from a splitter, which stops if it returns an error.
type emitFunc func(*frame) error

// A source is the window on a reader in which the splitters find records.
type source struct {
	*config
	r      io.Reader
	buf    []byte // buf[next:] is unread
	next   int
	at     Position // of buf[next]
	err    error    // why nothing more can be read
	filled bool     // the last read used all the room that it had

	beforeRead func() error // may be nil
	scanner    scan.Scanner
	nameRoom   int   // for the names outside records that Strict has to hold
	frame      frame // reused, so that emitting does not allocate
}

func newSource(r io.Reader, c *config) *source {
	return &source{config: c, r: r, at: c.start, nameRoom: c.maxNameBytes()}
}

// newRangeSource starts one byte early: that byte shows whether a line begins at start.
func newRangeSource(r io.ReaderAt, start int64, c *config) *source {
	from := max(start-1, 0)
	c.start = Position{Offset: from, Line: 1, Column: 1}
	return newSource(io.NewSectionReader(r, from, math.MaxInt64-from), c)
}

func (s *source) unread() []byte { return s.buf[s.next:] }

// fill adds at least one byte to the unread ones, which may move, or returns an error.
func (s *source) fill() error {
	if s.err == nil && s.beforeRead != nil {
		s.err = s.beforeRead()
	}
	if s.err == nil {
		s.err = s.ctx.Err()
	}
	if s.err != nil {
		return s.err
	}
	s.makeRoom()
	room := s.buf[len(s.buf):cap(s.buf)]
	room = room[:min(len(room), maxReadSize)]
	for range maxEmptyReads {
		var n int
		n, s.err = s.r.Read(room)
		if n < 0 || n > len(room) {
			n, s.err = 0, errors.New("stream: reader returned an impossible count")
		}
		if n > 0 {
			s.buf, s.filled = s.buf[:len(s.buf)+n], n == len(room)
			return nil
		}
		if s.err != nil {
			return s.err
		}
	}
	s.err = io.ErrNoProgress
	return s.err
}

// makeRoom moves the unread bytes to the front, of a larger buffer if need be.
// A record is moved once at most, apart from doubling.
func (s *source) makeRoom() {
	unread, size := s.unread(), cap(s.buf)
	switch {
	case len(unread) == size || s.filled && size < maxReadSize:
		// The splitters drop a record soon after it passes the limit.
		extra := max(size, minReadSize)
		if allowed := s.maxRecord + maxReadSize - size; allowed > 0 {
			extra = min(extra, allowed)
		}
		s.buf = append(make([]byte, 0, size+extra), unread...)
	case s.next > 0:
		s.buf = s.buf[:copy(s.buf, unread)]
	}
	s.next = 0
}

// advance consumes n bytes of ASCII, none a line feed.
func (s *source) advance(n int) {
	s.next += n
	s.at.Offset += int64(n)
	s.at.Column += n
}

// advanceLines consumes n bytes of any kind.
func (s *source) advanceLines(n int) {
	s.at = s.at.after(s.buf[s.next : s.next+n])
	s.next += n
}

// after returns the position that follows text, which starts at p.
func (p Position) after(text []byte) Position {
	line, column := walk.Advance(p.Line, p.Column-1, text)
	return Position{p.Offset + int64(len(text)), line, column + 1}
}

func isSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\r' || c == '\t' }

// peek consumes white space and returns the byte after it.
func (s *source) peek() (byte, error) {
	for {
		for _, c := range s.unread() {
			if !isSpace(c) {
				return c, nil
			}
			s.advance(1)
			if c == '\n' {
				s.at.Line++
				s.at.Column = 1
			}
		}
		if err := s.fill(); err != nil {
			return 0, err
		}
	}
}

// skipMark consumes a byte-order mark, and reports whether one was next.
func (s *source) skipMark() (bool, error) {
	for i := range len(byteOrderMark) {
		if len(s.unread()) == i {
			if err := s.fill(); err != nil {
				return false, ignoreEOF(err)
			}
		}
		if s.unread()[i] != byteOrderMark[i] {
			return false, nil
		}
	}
	s.next += len(byteOrderMark)
	s.at.Offset += int64(len(byteOrderMark))
	return true, nil
}
