package decode

import (
	"io"
	"sync"

	"github.com/jink-json/jink/internal/scan"
)

// Reads start small and double up to windowSize, which is how much of a reader's
// input is held unless a token is larger.
const (
	firstRead  = 2 << 10
	windowSize = 32 << 10
)

// stream is the part of a decoder that reads from an io.Reader. Steps that
// reach the end of the buffer call refill on their slow paths, so the same
// plans serve slices and readers.
type stream struct {
	r       io.Reader
	readErr error
	base    int64 // the offset of buf[0] in the input
	window  []byte
	large   *[]byte // holds buf once a token has outgrown window
	holdAll bool    // nothing is dropped
	scanner *scan.Scanner

	// The last byte before buf that is not white space, and its offset.
	lastByte   byte
	lastOffset int64
	cutSkips   int // see skip
}

// refill reads more input and returns where position keep is afterwards. What
// comes before keep may be dropped.
func (d *decoder) refill(keep int) (_ int, ok bool) {
	if d.readErr == nil && len(d.buf) == cap(d.buf) && keep > 0 && !d.holdAll {
		d.lastByte, d.lastOffset = d.before(keep)
		d.Discard(d.buf, keep)
		d.base += int64(keep)
		d.buf = d.buf[:copy(d.buf, d.buf[keep:])]
		if cap(d.buf) < windowSize {
			d.buf = d.window[: len(d.buf) : 2*cap(d.buf)]
		}
		keep, d.cutSkips, d.safe = 0, 0, len(d.buf)-margin
	}
	return keep, d.read()
}

// read appends to the buffer, growing it if it is full.
func (d *decoder) read() bool {
	for d.readErr == nil {
		if len(d.buf) == cap(d.buf) {
			d.widen()
		}
		n, err := d.r.Read(d.buf[len(d.buf):cap(d.buf)])
		if n > 0 { // as in the standard library, the reader has to repeat an error that came with data
			d.buf = d.buf[:len(d.buf)+n]
			d.safe = len(d.buf) - margin
			return true
		}
		d.readErr = err
	}
	return false
}

// largeWindows is a pool that calls with small tokens never touch, so the collector
// empties it when the large ones stop.
var largeWindows sync.Pool // of *[]byte

// widen doubles the capacity of the full buffer.
func (d *decoder) widen() {
	n := len(d.buf)
	if 2*n <= cap(d.window) {
		d.buf = d.window[: n : 2*n]
		return
	}
	if d.large == nil {
		if d.large, _ = largeWindows.Get().(*[]byte); d.large == nil {
			d.large = new([]byte)
		}
	}
	if cap(*d.large) < 2*n {
		*d.large = make([]byte, 0, 2*n)
	}
	d.buf = append((*d.large)[:0:2*n], d.buf...) // copies nothing if it is there already
}

// before returns the last byte before i that is not white space, and its offset.
//
//go:noinline
func (d *decoder) before(i int) (byte, int64) {
	for i--; i >= 0; i-- {
		if !isSpace(d.buf[i]) {
			return d.buf[i], d.base + int64(i)
		}
	}
	return d.lastByte, d.lastOffset
}

// streamValue is value for one that may go on past the end of the buffer.
func (d *decoder) streamValue(i int) (start, end int) {
	if d.scanner == nil {
		d.scanner = new(scan.Scanner)
	}
	d.scanner.Reset(d.mode, scan.MaxDepth-d.Depth)
	for size := 0; ; {
		var status scan.Status
		size, status = d.scanner.Extend(d.buf[i:], size)
		if status == scan.More {
			var ok bool
			if i, ok = d.refill(i); ok {
				continue
			}
			if d.readErr == io.EOF {
				status = d.scanner.Finish()
			}
		}
		if status == scan.Done {
			return i, i + size
		}
		return d.stop(i), stuck
	}
}
