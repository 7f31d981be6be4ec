package rawjson

import (
	"bytes"
	"io"
	"slices"
	"sync"

	"github.com/jink-json/jink/internal/pool"
	"github.com/jink-json/jink/internal/scan"
)

// ValidateReader is [Validate] for all of r. It needs constant memory, even for
// one huge string, except that [Strict] keeps the names of open objects. It
// stops reading at the first fault, and returns an error from r as it is.
func ValidateReader(r io.Reader, opts ...Option) error {
	return newPipe(nil, r, opts).run()
}

// CompactTo is [AppendCompact] from all of r to w, in the memory that
// [ValidateReader] needs. It writes as it reads, so after an error w may hold
// part or all of a value. An error from r or w is returned as it is.
func CompactTo(w io.Writer, r io.Reader, opts ...Option) error {
	return newPipe(w, r, opts).run()
}

// IndentTo is [CompactTo] with the output of [AppendIndent].
func IndentTo(w io.Writer, r io.Reader, prefix, indent string, opts ...Option) error {
	p := newPipe(w, r, opts)
	p.formatter.Reset(true, prefix, indent)
	p.indents = true
	return p.run()
}

const (
	// A buffer starts at firstSize, and grows to blockSize only while reads fill it.
	// So a call that waits for its reader holds memory in proportion to its own text.
	firstSize = 1 << 10
	blockSize = 32 << 10
	// indentStep bounds the input indented between writes, since one byte of
	// deeply nested text can make a very long line.
	indentStep = 128
	// maxRoom bounds the output buffer that is borrowed for one step. Beyond it, append makes room.
	maxRoom = 4 << 20
	// errorReach is how much text an error needs on each side of its fault.
	errorReach = 2 * excerptBytes
	// maxEmptyReads is how often in a row a reader may return nothing.
	maxEmptyReads = 100
)

// A pipe carries text from a reader through the scanner, and through the
// formatter to a writer if there is one. It has no buffer between calls.
type pipe struct {
	r         io.Reader
	w         io.Writer // may be nil
	rules     rules
	scanner   scan.Scanner
	formatter scan.Formatter
	indents   bool
	in        window // its text is borrowed from package pool
	filled    bool   // the latest read used all the room that it had
	readErr   error  // of the latest read
}

var pipes = sync.Pool{New: func() any { return new(pipe) }}

func newPipe(w io.Writer, r io.Reader, opts []Option) *pipe {
	p := pipes.Get().(*pipe)
	p.r, p.w, p.rules = r, w, join(opts)
	p.in, p.filled, p.indents = window{text: pool.Get(firstSize)}, false, false
	p.scanner.Reset(p.rules.mode, p.rules.maxDepth)
	return p
}

// run does the work and gives the pipe back. After a panic or a failed Read the
// reader may still refer to the buffer, so that is left to the collector.
func (p *pipe) run() error {
	err := p.carry()
	if p.readErr == nil || p.readErr == io.EOF {
		pool.Put(p.in.text)
	}
	// Let go of names, and of all that is the caller's.
	p.r, p.w, p.in.text, p.readErr = nil, nil, nil, nil
	p.scanner.Reset(0, 0)
	p.formatter.Reset(false, "", "")
	pipes.Put(p)
	return err
}

func (p *pipe) carry() error {
	status := scan.More
	for p.readErr == nil {
		p.makeRoom()
		start := len(p.in.text)
		offset := p.in.offset + int64(start)
		p.read()
		n := len(p.in.text) - start
		block := p.in.text[start:][:min(int64(n), p.rules.maxBytes-offset)]

		used := 0
		if status == scan.More {
			used, status = p.scanner.Feed(block)
		}
		if status == scan.Bad {
			return p.describe(p.scanner.Fault())
		}
		if status == scan.Done {
			if i := skipSpace(block, used); i < len(block) {
				return p.describe(trailing(offset + int64(i)))
			}
		}
		switch {
		case len(block) < n:
			return p.rules.tooLarge(p.in)
		case p.readErr != nil && p.readErr != io.EOF:
			return p.readErr
		case p.readErr == io.EOF && status == scan.More && p.scanner.Finish() == scan.Bad:
			return p.describe(p.scanner.Fault())
		}
		if err := p.write(block); err != nil {
			return err
		}
	}
	return nil
}

// makeRoom leaves at least half of the buffer free.
func (p *pipe) makeRoom() {
	size := cap(p.in.text)
	if len(p.in.text) > size/2 {
		p.in.slide(len(p.in.text) - errorReach)
	}
	if p.filled && size < blockSize {
		old := p.in.text
		p.in.text = append(pool.Get(min(8*size, blockSize)), old...)
		pool.Put(old)
	}
}

// read adds at least one byte to the window, or sets readErr.
func (p *pipe) read() {
	text := p.in.text
	room := text[len(text):cap(text)]
	if left := p.rules.maxBytes - p.in.offset - int64(len(text)); left < int64(len(room)) {
		room = room[:left+1] // one more shows that the limit is passed
	}
	for range maxEmptyReads {
		if n, err := p.r.Read(room); n > 0 || err != nil {
			p.in.text, p.filled, p.readErr = text[:len(text)+max(n, 0)], n == len(room), err
			return
		}
	}
	p.readErr = io.ErrNoProgress
}

// describe returns the error for a fault, after reading on if that is allowed.
func (p *pipe) describe(fault scan.Fault) error {
	for p.rules.readPast && p.readErr == nil && p.in.offset+int64(len(p.in.text)) <= p.rules.maxBytes {
		_, after := p.in.split(fault.Offset)
		if len(after) >= errorReach || bytes.IndexByte(after, '\n') >= 0 {
			break
		}
		p.in.text = slices.Grow(p.in.text, errorReach)
		p.read()
	}
	return p.rules.describe(p.in, fault)
}

// write formats a validated block and writes all of it, if there is a writer.
func (p *pipe) write(block []byte) error {
	if p.w == nil || len(block) == 0 {
		return nil
	}
	// Short steps keep the room that they could need in proportion to a short block.
	step := len(block)
	if p.indents {
		step = min(max(len(block)/64, 8), indentStep)
	}
	out := pool.Get(4 * len(block))
	for piece := range slices.Chunk(block, step) {
		room := int(min(p.formatter.Room(len(piece)), maxRoom))
		if cap(out)-len(out) < room {
			if err := p.flush(out); err != nil {
				return err
			}
			size := max(room, cap(out))
			pool.Put(out)
			out = pool.Get(size)
		}
		out = p.formatter.Append(out, piece)
	}
	if err := p.flush(out); err != nil {
		return err
	}
	pool.Put(out)
	return nil
}

func (p *pipe) flush(out []byte) error {
	if len(out) == 0 {
		return nil
	}
	n, err := p.w.Write(out)
	if err == nil && n < len(out) {
		return io.ErrShortWrite
	}
	return err
}
