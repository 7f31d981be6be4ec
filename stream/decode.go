package stream

import (
	"bytes"
	"sync"
	"unicode/utf8"

	"github.com/jink-json/jink/internal/alloc"
	"github.com/jink-json/jink/internal/codec/decode"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/kernel"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/scan"
	"github.com/jink-json/jink/rawjson"
)

// run yields the records that split finds, and then the error that ended it.
func run[T any](s *source, split func(emitFunc) error, yield func(Record[T], error) bool) {
	var err error
	if s.workers > 1 {
		err = runParallel(s, split, yield)
	} else {
		d, arena := newDecoder[T](s.config), s.newArena()
		value := new(T) // every record is decoded here, so that none needs an allocation of its own
		cancelable := s.ctx.Done() != nil
		err = split(func(f *frame) error {
			if cancelable && s.ctx.Err() != nil {
				return s.ctx.Err()
			}
			if arena != nil {
				arena.Reset()
			}
			var zero T
			*value = zero
			err := d.decode(f, value, arena)
			if !yield(Record[T]{*value, f.start, f.end}, err) {
				return errStopped
			}
			return nil
		})
	}
	if err != nil && err != errStopped {
		yield(Record[T]{}, err)
	}
	// A loop that has ended may still hold the text that it was last lent, and a
	// reader that has failed the buffer that it was to fill.
	_, raw := any((*T)(nil)).(*Raw)
	if !raw && s.unmarshal == nil && !s.reader.failed {
		s.in.Release(len(s.in.Buf))
	}
}

// newArena returns nil unless records are to be decoded into an arena.
func (c *config) newArena() *alloc.Arena {
	if !c.useArena || c.unmarshal != nil {
		return nil
	}
	return new(alloc.Arena)
}

// A decoder turns frames into values. It never changes, so goroutines share it.
type decoder[T any] struct {
	*config
	plans    *decode.Plans
	settings *option.Config
	raw      bool // T is Raw
	// scanFirst is set unless decoding and a check of the encoding cover all that is asked.
	scanFirst bool
}

func newDecoder[T any](c *config) *decoder[T] {
	d := &decoder[T]{config: c}
	d.plans, d.settings = v1()
	_, d.raw = any((*T)(nil)).(*Raw)
	d.scanFirst = d.raw || c.mode == scan.Strict
	return d
}

// decode sets *value, which is zero, to f's record, or returns a *RecordError. arena may be nil.
func (d *decoder[T]) decode(f *frame, value *T, arena *alloc.Arena) error {
	if f.tooLarge {
		return f.refuse(nil, sizeError(d.maxRecord))
	}
	src, ok := decode.Checked, true
	if !f.checked {
		src, ok = d.admit(f.text)
	}
	var err error
	switch {
	case !ok:
	case d.raw:
		*any(value).(*Raw) = f.text
	case d.unmarshal != nil:
		err = d.unmarshal(f.text, value)
	case arena != nil:
		err = d.plans.UnmarshalIn(arena, f.text, value, d.settings, src)
	default:
		err = d.plans.Unmarshal(f.text, value, d.settings, src)
	}
	if ok && err == nil {
		return nil
	}
	var zero T
	*value = zero
	text := bytes.Clone(f.text)
	return f.refuse(text, d.explain(err, text, f.start))
}

// refuse returns the error for a bad record. If its line may still be being
// written, the record ends before that line, so that a later pass reads it whole.
func (f *frame) refuse(text []byte, err error) *RecordError {
	if f.unfinished.Line > 0 {
		f.end = f.unfinished
	}
	return &RecordError{Position: f.start, Text: text, Err: err}
}

// admit makes the checks that decoding will not. If that takes a whole scan,
// the result tells the engine not to repeat it.
func (d *decoder[T]) admit(text []byte) (_ decode.Source, ok bool) {
	// On long text the whole vector scan costs less than a scalar check of the encoding.
	const long = 512
	switch {
	case d.scanFirst:
	case d.mode == 0 || isASCII(text):
		return 0, true
	case len(text) < long || !kernel.Vector():
		return 0, utf8.Valid(text)
	}
	return decode.Checked, scan.Valid(text, d.mode, scan.MaxDepth)
}

// isASCII may answer false for a short text. Its last load overlaps the one
// before, which saves the mispredicted branches of a loop over the tail.
func isASCII(text []byte) bool {
	const step, highs = 32, 0x8080808080808080
	last := len(text) - step
	for i := 0; last >= 0; i += step {
		i = min(i, last)
		if (mem.Load64(text, i)|mem.Load64(text, i+8)|mem.Load64(text, i+16)|mem.Load64(text, i+24))&highs != 0 {
			break
		}
		if i == last {
			return true
		}
	}
	return false
}

// explain places the reason why a record was refused: decodeErr, or if that
// does not say it as well, the fault in text.
func (c *config) explain(decodeErr error, text []byte, start Position) error {
	e, ok := decodeErr.(*rawjson.Error)
	if !ok {
		e, ok = c.validate(text, scan.MaxDepth).(*rawjson.Error)
	}
	if !ok {
		e = rawjson.Explain(decodeErr, text)
	}
	if e == nil {
		return decodeErr
	}
	placed := *e // the error may belong to the caller's code
	if e.Offset > 0 && e.Offset < int64(len(text)) && text[e.Offset-1] == '\r' && scan.Valid(text[:e.Offset], 0, scan.MaxDepth) {
		placed.Cause = "a carriage return alone does not end a line; NDJSON needs LF or CRLF"
		placed.Mistake = rawjson.MistakeOther
	}
	return rebase(&placed, start)
}

var v1 = sync.OnceValues(decode.V1)
