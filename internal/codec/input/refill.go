package input

import (
	"io"
	"sync"

	"github.com/jink-json/jink/internal/cursor"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/scan"
	"github.com/jink-json/jink/internal/wire"
)

// Every slow path that meets the end of the buffer calls Refill, so the same plans serve slices and readers.

// StartStream begins on the text of c, or goes on with it.
func (t *Text) StartStream(c cursor.Cursor, names NameKeeper) {
	t.Mode, t.Stream = Streaming, Stream{Cursor: c, Names: names}
	t.setOwned(c.Buf)
}

// Resume goes on in buf, which starts at offset base, after another has read from the stream.
func (t *Text) Resume(buf []byte, base int64) {
	if mem.Data(buf) != mem.Data(t.Stream.Cursor.Buf) {
		t.Stream.Cursor.Share() // it is no longer the buffer that was borrowed
	}
	t.Stream.Cursor.Buf, t.Stream.Cursor.Base = buf, base
	t.setOwned(buf)
}

// AtEOF reports whether the stream has ended after the buffer.
func (t *Text) AtEOF() bool { return t.Stream.Cursor.Err == io.EOF }

// Refill reads more of a stream, and returns where position i is afterwards. What comes
// before the last token before i may be dropped.
func (t *Text) Refill(i int) (_ int, ok bool) {
	keep, c := 0, &t.Stream.Cursor
	if c.Full() {
		keep = t.LastTokenEnd(i)
		t.Stream.cutSkips = 0
		t.Stream.Names.KeepNames()
	}
	dropped, ok := c.Fill(keep)
	t.setOwned(c.Buf)
	return i - dropped, ok
}

// Extend reads more of a stream and drops nothing.
func (t *Text) Extend() bool {
	_, ok := t.Stream.Cursor.Fill(0)
	t.setOwned(t.Stream.Cursor.Buf)
	return ok
}

// Scanners are large, and needed only while a value is arriving. One whose reader panics is not returned.
var scanners = sync.Pool{New: func() any { return new(scan.Scanner) }}

// minNamesChecked is the size from which an arriving value's names are checked as they come. That takes
// more memory than a shorter value should hold while it waits, so its names are checked at its end.
const minNamesChecked = 8 << 10

// readValue is Value for one that may go on past the end of the buffer.
func (t *Text) readValue(i int) (start, end int) {
	scanner, checks := scanners.Get().(*scan.Scanner), t.Checks&^scan.CheckNames
	scanner.Reset(checks, t.MaxDepth-t.Depth())
	size, status := scanner.Extend(t.Buf[i:], 0)
	for more := true; ; {
		if checks != t.Checks && (status == scan.Done || size >= minNamesChecked) && wire.IsOpener(t.Buf[i]) {
			checks = t.Checks
			scanner.Reset(checks, t.MaxDepth-t.Depth())
			size, status = scanner.Extend(t.Buf[i:], 0)
		}
		if status != scan.More || !more {
			break
		}
		if i, more = t.Refill(i); more {
			size, status = scanner.Extend(t.Buf[i:], size)
		} else if t.AtEOF() {
			status = scanner.Finish()
		}
	}
	scanner.Reset(0, 0) // lets go of its names
	scanners.Put(scanner)
	if status != scan.Done {
		return t.Fail(i), Failed
	}
	return i, i + size
}
