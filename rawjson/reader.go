package rawjson

import (
	"io"
	"sync"

	"github.com/jink-json/jink/internal/scan"
)

// ValidateReader is [Validate] for all of r. It needs constant memory, even for
// one huge string, except that [Strict] keeps the names of open objects. It
// stops reading at the first fault, and returns an error from r as it is.
func ValidateReader(r io.Reader, opts ...Option) error {
	p := pipes.Get().(*pipe)
	defer p.release()
	return p.run(nil, r, join(opts))
}

// CompactTo is [AppendCompact] from all of r to w, in the memory that
// [ValidateReader] needs. It writes as it reads, so after an error w may hold
// part or all of a value. An error from r or w is returned as it is.
func CompactTo(w io.Writer, r io.Reader, opts ...Option) error {
	p := pipes.Get().(*pipe)
	defer p.release()
	p.formatter.Reset(false, "", "")
	p.step = blockSize
	return p.run(w, r, join(opts))
}

// IndentTo is [CompactTo] with the output of [AppendIndent].
func IndentTo(w io.Writer, r io.Reader, prefix, indent string, opts ...Option) error {
	p := pipes.Get().(*pipe)
	defer p.release()
	p.formatter.Reset(true, prefix, indent)
	p.step = indentStep
	return p.run(w, r, join(opts))
}

const (
	blockSize = 32 << 10
	// indentStep bounds the input indented between writes, since one byte of
	// deeply nested text can make a very long line.
	indentStep = 128
	// lookBack is how much of the text before a block is kept for errors.
	lookBack = 2 * excerptBytes
	// maxEmptyReads is how often in a row a reader may return nothing.
	maxEmptyReads = 100
)

// A pipe carries text from a reader through the scanner, and through the
// formatter to a writer if there is one.
type pipe struct {
	scanner   scan.Scanner
	formatter scan.Formatter
	step      int // the most input to format at a time
	in        [lookBack + blockSize]byte
	out       []byte
}

var pipes = sync.Pool{New: func() any { return new(pipe) }}

func (p *pipe) release() {
	// Let go of names, the caller's strings and a swollen buffer.
	p.scanner.Reset(0, 0)
	p.formatter.Reset(false, "", "")
	if cap(p.out) > 4*blockSize {
		p.out = nil
	}
	pipes.Put(p)
}

func (p *pipe) run(w io.Writer, r io.Reader, rules rules) error {
	p.scanner.Reset(rules.mode, rules.maxDepth)
	win := window{text: p.in[:0]}
	status := scan.More
	for {
		if len(win.text) > len(p.in)/2 {
			win.slide(len(win.text) - lookBack)
		}
		start := len(win.text)
		left := rules.maxBytes - win.offset - int64(start)
		room := p.in[start:]
		if left < int64(len(room)) {
			room = room[:left+1] // one more shows that the limit is passed
		}
		n, readErr := readSome(r, room)
		win.text = p.in[:start+n]
		block := room[:min(int64(n), left)]

		used := 0
		if status == scan.More {
			if used, status = p.scanner.Feed(block); status == scan.Bad {
				return rules.describe(win, p.scanner.Fault())
			}
		}
		if status == scan.Done {
			if i := skipSpace(block, used); i < len(block) {
				return rules.describe(win, trailing(win.offset+int64(start+i)))
			}
		}
		if len(block) < n {
			return rules.tooLarge(win)
		}
		if readErr != nil && readErr != io.EOF {
			return readErr
		}
		if readErr == io.EOF && status == scan.More && p.scanner.Finish() == scan.Bad {
			return rules.describe(win, p.scanner.Fault())
		}
		if w != nil {
			if err := p.write(w, block); err != nil {
				return err
			}
		}
		if readErr == io.EOF {
			return nil
		}
	}
}

// write formats a validated block and writes all of it.
func (p *pipe) write(w io.Writer, block []byte) error {
	for len(block) > 0 {
		p.out = p.out[:0]
		for len(block) > 0 && len(p.out) < blockSize {
			n := min(len(block), p.step)
			p.out = p.formatter.Append(p.out, block[:n])
			block = block[n:]
		}
		if len(p.out) == 0 {
			break
		}
		if n, err := w.Write(p.out); err != nil {
			return err
		} else if n < len(p.out) {
			return io.ErrShortWrite
		}
	}
	return nil
}

// readSome reads at least one byte, or returns an error.
func readSome(r io.Reader, buf []byte) (int, error) {
	for range maxEmptyReads {
		if n, err := r.Read(buf); n > 0 || err != nil {
			return max(n, 0), err
		}
	}
	return 0, io.ErrNoProgress
}
