package stream

import (
	"errors"
	"io"
	"math"

	"github.com/jink-json/jink/internal/cursor"
	"github.com/jink-json/jink/internal/scan"
	"github.com/jink-json/jink/internal/walk"
	"github.com/jink-json/jink/internal/wire"
)

const (
	// The buffer starts small for short streams, and doubles up to this while reads fill it.
	maxReadSize = 256 << 10

	// errorReach is how much text an error needs on each side of its fault.
	errorReach = 300

	maxEmptyReads = 100
	byteOrderMark = "\xef\xbb\xbf"
)

// A frame is a record that has been found but not yet decoded.
type frame struct {
	text       []byte // lent by the source
	start, end Position
	checked    bool // text is known to be valid
	tooLarge   bool // text was dropped
	// unfinished is the start of the record's line if that has no end yet, and otherwise zero.
	unfinished Position
}

// An emitFunc takes a frame from a splitter, which stops if it returns an error.
type emitFunc func(*frame) error

// A source is the window on a reader in which the splitters find records.
type source struct {
	*config
	reader guardedReader
	in     cursor.Cursor // in.Buf[next:] is unread
	next   int
	at     Position // of in.Buf[next]

	lookBack   int          // how much of the text before next is kept, for excerpts
	state      string       // of the grammar at next: beforeDocument or one of its like
	beforeRead func() error // may be nil
	scanner    scan.Scanner
	nameRoom   int   // for the names outside records that Strict has to hold
	frame      frame // reused, so that emitting does not allocate
}

func newSource(r io.Reader, c *config) *source {
	s := &source{config: c, reader: guardedReader{r: r}, at: c.start, nameRoom: c.maxNameBytes()}
	s.in = cursor.Cursor{Source: &s.reader, KeepErr: true}
	return s
}

// newRangeSource starts one byte early: that byte shows whether a line begins at start.
func newRangeSource(r io.ReaderAt, start int64, c *config) *source {
	from := max(start-1, 0)
	c.start = Position{Offset: from, Line: 1, Column: 1}
	return newSource(io.NewSectionReader(r, from, math.MaxInt64-from), c)
}

func (s *source) unread() []byte { return s.in.Buf[s.next:] }

// kept returns the index of the first byte that the buffer has to keep.
func (s *source) kept() int { return max(s.next-s.lookBack, 0) }

// fill adds at least one byte to the unread ones, which may move, or returns an error.
func (s *source) fill() error {
	in := &s.in
	if in.Err == nil && s.beforeRead != nil {
		in.Err = s.beforeRead()
	}
	if in.Err == nil {
		in.Err = s.ctx.Err()
	}
	if in.Err != nil {
		return in.Err
	}
	s.makeRoom()
	dropped, ok := in.Fill(s.kept())
	s.next -= dropped
	if !ok {
		return in.Err
	}
	return nil
}

// makeRoom overrules the cursor in two ways: reads grow longer, and the buffer
// does not double far past the limit, soon after which a record is dropped.
func (s *source) makeRoom() {
	keep := s.kept()
	unread, size := len(s.in.Buf)-keep, cap(s.in.Buf)
	needed := s.maxRecord + s.maxRecord/8 + maxReadSize
	switch {
	case size == 0 || !s.in.Full():
		return
	case size < maxReadSize && s.reader.filled:
		s.in.Resize(keep, 2*size)
	case unread <= size/2 || size < needed/2 || unread > needed-needed/16:
		return
	case size < needed:
		s.in.Resize(keep, needed)
	default:
		s.in.Drop(keep)
	}
	s.next -= keep
}

// A guardedReader bounds each read, and turns a broken reader's answers into errors.
type guardedReader struct {
	r      io.Reader
	filled bool // the last read used all the room that it had
	failed bool // a read has ended in an error other than io.EOF
}

func (g *guardedReader) Read(room []byte) (int, error) {
	room = room[:min(len(room), maxReadSize)]
	for range maxEmptyReads {
		switch n, err := g.r.Read(room); {
		case n < 0 || n > len(room):
			g.failed = true
			return 0, errors.New("stream: reader returned an impossible count")
		case n > 0 || err != nil:
			g.filled = n == len(room)
			g.failed = err != nil && err != io.EOF
			return n, err
		}
	}
	return 0, io.ErrNoProgress
}

// advance consumes n bytes of ASCII, none a line feed.
func (s *source) advance(n int) {
	s.next += n
	s.at.Offset += int64(n)
	s.at.Column += n
}

// advanceLines consumes n bytes of any kind.
func (s *source) advanceLines(n int) {
	s.at = s.at.after(s.unread()[:n])
	s.next += n
}

// after returns the position that follows text, which starts at p.
func (p Position) after(text []byte) Position {
	line, column := walk.Advance(p.Line, p.Column-1, text)
	return Position{p.Offset + int64(len(text)), line, column + 1}
}

// peek consumes white space and returns the byte after it.
func (s *source) peek() (byte, error) {
	for {
		for _, c := range s.unread() {
			if !wire.IsSpace(c) {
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
