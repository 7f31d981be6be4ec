package stream

import (
	"bytes"
	"unicode/utf8"

	"github.com/jink-json/jink/internal/kernel"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/scan"
	"github.com/jink-json/jink/json"
	"github.com/jink-json/jink/rawjson"
)

// run yields the records that split finds, and then the error that ended it.
func run[T any](s *source, split func(emitFunc) error, yield func(Record[T], error) bool) {
	var err error
	if s.workers > 1 {
		err = runParallel(s, split, yield)
	} else {
		d := newDecoder[T](s.config)
		cancelable := s.ctx.Done() != nil
		err = split(func(f *frame) error {
			if cancelable && s.ctx.Err() != nil {
				return s.ctx.Err()
			}
			err := d.decode(f)
			if !yield(Record[T]{d.value, f.start, f.end}, err) {
				return errStopped
			}
			return nil
		})
	}
	if err != nil && err != errStopped {
		yield(Record[T]{}, err)
	}
	// A loop that has ended may still hold the text that it was last lent.
	if _, raw := any((*T)(nil)).(*Raw); !raw && s.unmarshal == nil {
		s.in.Release(len(s.in.Buf))
	}
}

// A decoder turns frames into values on one goroutine.
type decoder[T any] struct {
	*config
	value T    // every record is decoded here, so that none needs an allocation of its own
	raw   *Raw // &value, if T is Raw
	// scanFirst is set unless decoding and a check of the encoding cover all that is asked.
	scanFirst bool
}

func newDecoder[T any](c *config) *decoder[T] {
	d := &decoder[T]{config: c}
	d.raw, _ = any(&d.value).(*Raw)
	d.scanFirst = d.raw != nil || c.mode == scan.Strict
	return d
}

// decode sets d.value to f's record, or to zero if it returns a *RecordError.
func (d *decoder[T]) decode(f *frame) error {
	var zero T
	d.value = zero
	var err error
	switch {
	case f.tooLarge:
		return &RecordError{Position: f.start, Err: sizeError(d.maxRecord)}
	case !f.checked && !d.admits(f.text):
	case d.raw != nil:
		*d.raw = f.text
		return nil
	default:
		if d.unmarshal != nil {
			err = d.unmarshal(f.text, &d.value)
		} else {
			err = json.Unmarshal(f.text, &d.value)
		}
		if err == nil {
			return nil
		}
		d.value = zero
	}
	text := bytes.Clone(f.text)
	return &RecordError{Position: f.start, Text: text, Err: d.explain(err, text, f.start)}
}

// admits makes the checks that decoding will not.
func (d *decoder[T]) admits(text []byte) bool {
	if d.scanFirst {
		return scan.Valid(text, d.mode, scan.MaxDepth)
	}
	if d.mode == 0 || isASCII(text) {
		return true
	}
	// On long text the whole vector scan costs less than a scalar check of the encoding.
	const long = 512
	if len(text) >= long && kernel.Vector() {
		return scan.Valid(text, d.mode, scan.MaxDepth)
	}
	return utf8.Valid(text)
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
	}
	return rebase(&placed, start)
}
