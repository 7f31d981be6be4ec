// Package input is the decoder's view of its text: the buffer and its margin, refilling,
// the trail of open containers, and single tokens. It knows nothing of Go types.
//
// Functions take a position in the buffer and return the next one, or [Failed].
//
//	input.go   the buffer and its three modes
//	space.go   white space, commas, colons and brackets
//	token.go   strings, names and whole values
//	refill.go  reading more of a stream
//	check.go   validating what has not been read yet
package input

import (
	"math"

	"github.com/jink-json/jink/internal/codec/trail"
	"github.com/jink-json/jink/internal/cursor"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/pool"
	"github.com/jink-json/jink/internal/scan"
)

// Failed is the one result that is not a position. It means that the text is wrong, or ends, at
// the place that [Text.Position] gives. It fails every bounds check, so whoever is given it takes a slow path.
const Failed = math.MaxInt - 1<<10

const (
	// Margin is how many bytes a fast path may read from a position below Text.Safe.
	Margin = 96
	// maxPadded is the size of text up to which a copy costs less than the slow paths
	// that would read its last Margin bytes.
	maxPadded = 4 << 10
	// maxIdleBytes bounds the room for unescaped strings that Reset keeps.
	maxIdleBytes = 64 << 10
)

// Mode says where the text is.
type Mode uint8

const (
	Padded    Mode = iota // all of it, copied to a buffer that has the margin
	InPlace               // all of it, where the caller has it
	Streaming             // a window on a reader. What has been decoded leaves it, so positions move.
)

// A Text is the input of one call at a time.
//
//	Buf:  |-------- fast paths start here --------|-- slow paths --|
//	                                             Safe             len(Buf)
//
// Where the buffer has spare capacity for the margin, Safe is len(Buf), and a zero after the text stops every fast path.
type Text struct {
	Buf   []byte
	Safe  int
	pad   uint64 // eight of the byte that the text indents with
	Trail trail.Trail
	// MaxDepth is how many containers may be open.
	MaxDepth int
	// Checks is what is asked of a value besides the grammar.
	Checks scan.Mode
	// Trusted says that the text is known to pass them.
	Trusted bool
	Mode    Mode
	faultAt int

	padded    []byte // nil until it is needed
	unescaped []byte // scratch space from package pool; see Unquote
	Stream    Stream
}

// Stream is what a Text needs only while it is Streaming.
type Stream struct {
	Cursor cursor.Cursor
	// Names is told before the names in the trail leave the buffer.
	Names    NameKeeper
	cutSkips int // see SkipInBuffer
}

// A NameKeeper copies the current names of the open objects.
type NameKeeper interface{ KeepNames() }

// New returns a Text with nothing in it.
func New() Text { return Text{pad: ' ' * ones, MaxDepth: scan.MaxDepth} }

// Start begins on data, which is not written to. A short text is copied.
func (t *Text) Start(data []byte) {
	if len(data) > maxPadded {
		t.StartInPlace(data)
		return
	}
	if t.padded == nil {
		t.padded = make([]byte, maxPadded+Margin)
		t.Buf = t.padded
	}
	t.Safe = copy(t.padded, data)
	t.Buf = t.Buf[:t.Safe] // which, unlike a new pointer, needs no write barrier
	t.padded[t.Safe] = 0
}

// StartInPlace is Start without a copy.
func (t *Text) StartInPlace(data []byte) {
	t.Mode, t.Buf, t.Safe = InPlace, data, len(data)-Margin
}

// StartOwned is Start for data whose spare capacity may be written to.
func (t *Text) StartOwned(data []byte) {
	if cap(data)-len(data) <= Margin {
		t.Start(data)
		return
	}
	t.Mode = InPlace
	t.setOwned(data)
}

func (t *Text) setOwned(data []byte) {
	t.Buf, t.Safe = data, len(data)-Margin
	if cap(data)-len(data) > Margin {
		t.Safe = len(data)
		data[:t.Safe+1][t.Safe] = 0
	}
}

// Truncate ends the text at end, where a valid value does.
func (t *Text) Truncate(end int) {
	t.Buf = t.Buf[:end]
	t.Safe = min(t.Safe, end)
}

// Reset forgets the text, and what one unusual call has piled up.
func (t *Text) Reset() {
	if t.Mode != Padded {
		t.Mode, t.Buf = Padded, t.padded
	}
	if t.Stream.Names != nil {
		t.Stream = Stream{}
	}
	if cap(t.unescaped) > maxIdleBytes {
		t.returnScratch()
	}
	t.Safe, t.Trusted = 0, false
	t.Trail.Reset()
}

// Shrink drops all but the least scratch space, for a Text that is going to wait in Read.
func (t *Text) Shrink() {
	if cap(t.unescaped) > pool.MinSize {
		t.returnScratch()
	}
	if len(t.Trail.Levels) > 32 {
		t.Trail.Levels = nil
	}
}

func (t *Text) returnScratch() {
	pool.Put(t.unescaped)
	t.unescaped = nil
}

// Streaming reports whether the text may go on after Buf.
func (t *Text) Streaming() bool { return t.Mode == Streaming }

// Base returns the offset of Buf in the whole text.
func (t *Text) Base() int64 { return t.Stream.Cursor.Base }

// Offset returns the offset of position i in the whole text.
func (t *Text) Offset(i int) int64 { return t.Base() + int64(i) }

// At returns the byte at i, or 0 past the end.
func (t *Text) At(i int) byte {
	if uint(i) < uint(len(t.Buf)) {
		return t.Buf[i]
	}
	return 0
}

// Four returns the four bytes at i as a word, or 0 if there are fewer.
func (t *Text) Four(i int) uint32 {
	if i+4 <= len(t.Buf) {
		return mem.Load32(t.Buf, i)
	}
	return 0
}

// IsFinal reports whether a number that ends at end cannot go on.
func (t *Text) IsFinal(end int) bool { return end < len(t.Buf) || t.Mode != Streaming }

// Fail remembers i as the place of a fault, and returns Failed.
func (t *Text) Fail(i int) int {
	if i != Failed {
		t.faultAt = i
	}
	return Failed
}

// Position returns i, or the place of the fault if i is Failed.
func (t *Text) Position(i int) int {
	if i == Failed {
		return t.faultAt
	}
	return i
}
