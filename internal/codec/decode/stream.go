package decode

import (
	"io"

	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/cursor"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/scan"
)

// stream is the part of a decoder that reads from an io.Reader. Steps that
// reach the end of the buffer call refill on their slow paths, so the same
// plans serve slices and readers.
type stream struct {
	more  bool // the text may go on after decoder.buf
	drops bool // text that has been decoded leaves the buffer, so positions move
	in    cursor.Cursor
	start int // where decoder.buf starts in in.Buf

	cutSkips int // see skip
	scanner  *scan.Scanner
	replaced *replacedText // nil unless a method has reset its coder
}

// replacedText is where a call was reading before that, and the end of its text.
type replacedText struct {
	in  cursor.Cursor
	end int
}

// DecodeNext is v1's Unmarshal for the array or object that comes next at c.Buf[start:],
// which may nest to maxDepth. It decodes as the text arrives, drops none of it and
// reads nothing after it. It returns the index of the value's end.
//
// If ok is false, v is as it was, and the caller has to find out what is wrong.
func (ps *Plans) DecodeNext(c *cursor.Cursor, start, maxDepth int, v any, cfg *option.Config) (end int, ok bool, err error) {
	target, p := ps.root(v, cfg), mem.Unbox(v).Data
	if target == nil || p == nil || target.std {
		return 0, false, nil
	}
	d := ps.begin(cfg, target)
	base := c.Base
	c.Base = 0 // offsets in errors count from the value
	// A method that keeps its bytes would see the buffer's next user overwrite them.
	d.in, d.start, d.more, d.src, d.maxDepth = *c, start, true, ReadOnly, maxDepth
	c.Base = base
	c.Share() // if user code panics, c still refers to a buffer that d may have given away
	d.takeBuffer()
	if d.startUnchecked(p) {
		if end = d.firstValue(p); d.replaced != nil {
			d.in, end = d.replaced.in, d.replaced.end
		} else if !d.unchecked {
			end = len(d.buf)
		}
	}
	if ok = !d.invalid; !ok {
		d.undo(p)
	}
	*c = d.in
	c.Base, d.maxDepth = base, scan.MaxDepth
	d.endStream()
	return start + end, ok, d.end()
}

// endStream forgets the reader.
func (d *decoder) endStream() { d.stream = stream{scanner: d.scanner} }

// takeBuffer goes on with what the cursor holds. If that leaves a margin, it ends
// the text with a zero, as setInput does.
func (d *decoder) takeBuffer() {
	d.buf = d.in.Buf[d.start:]
	n := len(d.buf)
	if d.safe = n - margin; cap(d.buf)-n > margin {
		d.buf[:n+1][n], d.safe = 0, n
	}
}

// refill reads more input and returns where position i is afterwards. What comes
// before the last token before i may be dropped.
func (d *decoder) refill(i int) (_ int, ok bool) {
	if d.unchecked && len(d.buf) > maxUncheckedText {
		return i, d.checkAll(i)
	}
	return d.read(i)
}

// firstRead is the size of the first read of a text that is dropped as it is decoded.
const firstRead = cursor.MaxReadSize / 8

func (d *decoder) read(i int) (_ int, ok bool) {
	if !d.more || d.invalid {
		return i, false
	}
	keep := 0
	if d.drops { // reads start small and double, as Go's own tests expect
		d.in.ReadSize = int(min(max(d.in.Base+int64(len(d.in.Buf)), firstRead), cursor.MaxReadSize))
	}
	if d.drops && d.in.Full() {
		keep, d.cutSkips = d.lastTokenEnd(i), 0
		d.keepNames()
	}
	dropped, ok := d.in.Fill(keep)
	d.takeBuffer()
	return i - dropped, ok
}

func (d *decoder) atEOF() bool { return d.in.Err == io.EOF }

// mayHaveArrived reports whether the buffer ends as a whole array or object would.
func (d *decoder) mayHaveArrived() bool {
	return d.at(d.skipSpaceBack(len(d.buf))-1)|0x20 == '}' || len(d.buf) < maxPadded
}

// lastTokenEnd goes back from position i over white space and one comma or colon.
func (d *decoder) lastTokenEnd(i int) int {
	if i = d.skipSpaceBack(i); i > 0 && (d.buf[i-1] == ',' || d.buf[i-1] == ':') {
		return d.skipSpaceBack(i - 1)
	}
	return i
}

func (d *decoder) skipSpaceBack(i int) int {
	for i > 0 && isSpace(d.buf[i-1]) {
		i--
	}
	return i
}

func (d *decoder) newScanner() *scan.Scanner {
	if d.scanner == nil {
		d.scanner = new(scan.Scanner)
	}
	return d.scanner
}

// streamValue is value for one that may go on past the end of the buffer.
func (d *decoder) streamValue(i int) (start, end int) {
	if d.unchecked && len(d.buf) > maxUncheckedText && !d.checkAll(i) {
		return d.stop(i), failed
	}
	d.newScanner().Reset(d.mode, d.maxDepth-d.Depth)
	if start, end = d.scanOn(i); end == failed {
		return d.stop(start), failed
	}
	return start, end
}

// scanOn feeds the scanner from position i until it is done, or end is failed. Reading may move i to start.
func (d *decoder) scanOn(i int) (start, end int) {
	for size := 0; ; {
		var status scan.Status
		if size, status = d.scanner.Extend(d.buf[i:], size); status == scan.More {
			var ok bool
			if i, ok = d.read(i); ok {
				continue
			}
			if d.atEOF() {
				status = d.scanner.Finish()
			}
		}
		if status != scan.Done {
			return i, failed
		}
		return i, i + size
	}
}
