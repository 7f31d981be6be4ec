package datacmd

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"unicode/utf8"

	"github.com/jink-json/jink/rawjson"
)

// A streaming reader explains a fault from the block that it has at hand, and
// JSONC is read with its comments blanked. This file makes such faults look as
// they do in the whole, original text.

// excerptReach is more than an excerpt shows on either side of a fault.
const excerptReach = 512

// redraw gives e the excerpt of text around text[at].
func redraw(e *rawjson.Error, text []byte, at int) {
	start := max(at-excerptReach, 0)
	around := slices.Concat(text[start:min(at+excerptReach, len(text))], []byte("\n"))
	// A limit on size puts an error at any offset, whatever the text.
	if drawn, ok := rawjson.Validate(around, rawjson.MaxBytes(int64(at-start))).(*rawjson.Error); ok {
		drawn.Offset, drawn.Line, drawn.Column, drawn.Pointer = e.Offset, e.Line, e.Column, e.Pointer
		drawn.Found, drawn.Expected, drawn.Cause, drawn.Err = e.Found, e.Expected, e.Cause, e.Err
		*e = *drawn
	}
}

// showOriginal puts the comments back into a fault of JSONC, and returns err.
func (in *input) showOriginal(err error) error {
	if tied, ok := err.(fileError); in.original == nil || ok && tied.path != in.path {
		return err
	}
	if e, ok := errors.AsType[*rawjson.Error](err); ok && e.Offset <= int64(len(in.original)) {
		before := in.original[:e.Offset]
		e.Column = 1 + utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:])
		redraw(e, in.original, len(before))
	}
	return err
}

// A recentReader remembers the text around its latest read.
type recentReader struct {
	r      io.Reader
	text   []byte
	offset int64 // of text[0]
	next   int   // text[next:] has not been passed on
	err    error
}

// Read does not end inside a short word or a character, since the cause of a
// fault depends on the whole of them.
func (r *recentReader) Read(p []byte) (int, error) {
	if old := r.next - 2*excerptReach; old > 0 {
		r.text, r.offset, r.next = slices.Delete(r.text, 0, old), r.offset+int64(old), r.next-old
	}
	for {
		ready := r.text[r.next:min(r.next+len(p), len(r.text))]
		if last := r.err != nil && r.next+len(ready) == len(r.text); !last {
			if whole := withoutLastWord(ready); len(whole) > 0 || len(ready) < len(p) {
				ready = whole
			}
		}
		if len(ready) > 0 || len(p) == 0 {
			r.next += len(ready)
			return copy(p, ready), nil
		}
		if r.err != nil {
			return 0, r.err
		}
		r.fill(len(p) - (len(r.text) - r.next))
	}
}

func (r *recentReader) fill(n int) {
	r.text = slices.Grow(r.text, n)
	n, r.err = r.r.Read(r.text[len(r.text):][:n])
	r.text = r.text[:len(r.text)+n]
}

func withoutLastWord(text []byte) []byte {
	const longestWord = 32
	for i := len(text); i > 0 && len(text)-i < longestWord; i-- {
		if c := text[i-1]; c < utf8.RuneSelf && c != '+' && (c|0x20 < 'a' || c|0x20 > 'z') {
			return text[:i]
		}
	}
	if len(text) < longestWord {
		return nil
	}
	return text
}

// complete gives a fault in the latest read its whole excerpt, and returns err.
func (r *recentReader) complete(err error) error {
	e, ok := err.(*rawjson.Error)
	if !ok || e.Offset < r.offset || e.Offset > r.offset+int64(len(r.text)) {
		return err
	}
	at := int(e.Offset - r.offset)
	for r.err == nil && len(r.text)-at < excerptReach && bytes.IndexByte(r.text[at:], '\n') < 0 {
		r.fill(excerptReach)
	}
	redraw(e, r.text, at)
	return e
}

// streamed gives the input to a function that validates it block by block.
func (in *input) streamed(validate func(io.Reader) error) error {
	recent := &recentReader{r: in}
	return recent.complete(validate(recent))
}

// streamedElements is streamed for stream.Elements. That sees each element
// alone, so the cause of a fault is taken from a validator that runs beside it.
func (a *app) streamedElements(in *input, read func(io.Reader) error) error {
	return in.streamed(func(r io.Reader) error {
		copied, sink := io.Pipe()
		verdict := make(chan error)
		go func() {
			err := rawjson.ValidateReader(copied, a.rawOptions()...)
			_, _ = io.Copy(io.Discard, copied)
			verdict <- err
		}()
		err := read(io.TeeReader(shortReader{r}, sink))
		sink.Close()
		// The validator's text ends where reading stopped, so only its faults up to there are real.
		whole, _ := (<-verdict).(*rawjson.Error)
		if e, ok := err.(*rawjson.Error); ok && whole != nil && whole.Offset <= e.Offset {
			return whole
		}
		return err
	})
}

// A shortReader reads no more than the validator takes at once, which would cut words.
type shortReader struct{ io.Reader }

func (r shortReader) Read(p []byte) (int, error) { return r.Reader.Read(p[:min(len(p), 16<<10)]) }
