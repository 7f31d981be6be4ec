//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package encode

import (
	"bytes"
	"cmp"
	"encoding/json/jsontext"
	"errors"
	"io"
	"slices"
	"strconv"

	"github.com/jink-json/jink/internal/codec/stdjson"
	"github.com/jink-json/jink/internal/codec/trail"
	"github.com/jink-json/jink/internal/handover"
	"github.com/jink-json/jink/internal/wire"
)

// dialect holds the shadow: a standard encoder that has been brought to the
// depth, pointer, indexes and offset of jink's output with made-up tokens.
type dialect struct {
	shadow  *shadow
	effort  int64 // made-up tokens so far
	strains int
}

// strain changes when placing shadows starts to cost more than linear time. A
// loop that sees it change gives its remaining items to one shadow.
func (e *encoder) strain() int { return e.strains }

type shadow struct {
	*jsontext.Encoder
	e       *encoder
	flushed int64  // the offset of the first byte that the encoder still holds
	taken   int64  // the offset up to which its output is accounted for
	jump    int64  // if set, the offset that the next write should end at
	out     []byte // jink's buffer, while a value is being written
}

func (s *shadow) Write(p []byte) (int, error) {
	n := int64(len(p))
	if s.jump > 0 {
		// The encoder adds the result to its offset. That spares it the real text, which may be gone.
		n, s.jump = s.jump-s.flushed, 0
	}
	s.take(p)
	s.flushed += n
	if s.e.w != nil && len(s.out) > flushSize {
		if out := s.e.flush(s.out); out != nil {
			s.out = out
		} else {
			return 0, cmp.Or(errors.Unwrap(s.e.err), s.e.err)
		}
	}
	return int(n), nil
}

// take copies what is new in p, which starts at offset s.flushed.
func (s *shadow) take(p []byte) {
	if old := s.taken - s.flushed; s.out != nil && old < int64(len(p)) {
		s.out = append(s.out, p[old:]...)
		s.taken = s.flushed + int64(len(p))
	}
}

// peek is a value that fails to encode. An encoder has no Flush, but it lends its
// unwritten bytes to an AppendText method.
type peek struct{ *shadow }

func (p peek) AppendText(b []byte) ([]byte, error) {
	p.take(b[:p.OutputOffset()-p.flushed])
	return nil, io.ErrNoProgress
}

// trimSeparator removes the comma or colon, and the white space, that wait for a value.
func trimSeparator(b []byte) []byte {
	b = bytes.TrimRight(b, " \t\n")
	if n := len(b); n > 0 && (b[n-1] == ',' || b[n-1] == ':') {
		return b[:n-1]
	}
	return b
}

// delegate has the standard library write v as the next value or name.
func (e *encoder) delegate(b []byte, v any, opts ...stdjson.Options) []byte {
	var err error
	switch {
	case e.Depth == 0 && e.w == nil:
		var text []byte
		text, err = stdjson.MarshalV2(v, append([]stdjson.Options{e.cfg.Std}, opts...)...)
		b = append(b, text...)
	case e.Depth == 0:
		err = stdjson.MarshalWrite(e.w, v, append([]stdjson.Options{e.cfg.Std}, opts...)...)
	default:
		b = trimSeparator(b)
		s := e.shadowAt(b)
		s.out, s.taken = b, s.OutputOffset()
		if err = stdjson.MarshalEncode(s.Encoder, v, opts...); s.taken < s.OutputOffset() {
			_ = stdjson.MarshalEncode(s.Encoder, peek{s}, stdjson.WithMarshalers(nil)) // fails on purpose
		}
		b, s.out = s.out, nil
		// A method has closed the outermost container. Only an Encoder adds a newline after each top-level value.
		if semantic, ok := err.(*stdjson.SemanticError); ok && s.StackDepth() == 0 {
			if _, values := s.StackIndex(0); semantic.ByteOffset == s.OutputOffset() {
				semantic.ByteOffset -= values
			}
			if b = bytes.TrimSuffix(b, []byte("\n")); !e.spaced {
				b = slices.DeleteFunc(slices.Clone(b), func(c byte) bool { return c == '\n' })
			}
		}
	}
	if err != nil {
		return e.fail(b, err)
	}
	handover.Note()
	return b
}

// shadowAt returns a shadow that has written as much as b and what came before.
func (e *encoder) shadowAt(b []byte) *shadow {
	level, end := e.Top(), e.base+int64(len(b))
	if s := e.shadow; s != nil && s.StackDepth() == e.Depth && !e.inName { // it may be at the item before
		_, count := s.StackIndex(e.Depth)
		if level.Name == trail.Array && count == int64(level.Count) && s.OutputOffset() == end {
			return s
		}
		if level.Name >= 0 && count == 2*int64(level.Count) && s.OutputOffset() == e.base+int64(len(trimSeparator(b[:level.Name]))) &&
			s.WriteValue(e.QuotedName(b, e.Depth)) == nil {
			return s
		}
	}
	// A trial finds how long the text after the last finished value is.
	trial, lastValue := e.newShadow(b, 0)
	e.shadow, _ = e.newShadow(b, end-(trial.OutputOffset()-lastValue))
	if e.effort > 1<<10+end {
		e.strains++
	}
	return e.shadow
}

// newShadow opens the containers of the trail and fills them with made-up items.
// The last of those ends at offset jump; a trial, with jump 0, reports where it does.
func (e *encoder) newShadow(b []byte, jump int64) (s *shadow, lastValue int64) {
	s = &shadow{e: e}
	s.Encoder = jsontext.NewEncoder(s, e.cfg.Std)
	var longest int64
	write := func(t jsontext.Token) {
		before := s.OutputOffset()
		_ = s.WriteToken(t) // the tokens are valid, and writing them cannot fail
		longest = max(longest, s.OutputOffset()-before)
		e.effort++
	}
	deepest := e.Depth
	for deepest > 0 && e.Levels[deepest].Count == 0 {
		deepest--
	}
	e.effort += 100
	for depth := 1; depth <= e.Depth; depth++ {
		level := e.Levels[depth]
		isObject := level.Name != trail.Array
		if isObject {
			write(jsontext.BeginObject)
		} else {
			write(jsontext.BeginArray)
		}
		if jump == 0 {
			level.Count = min(level.Count, 1)
		}
		for k := range level.Count {
			if isObject {
				write(jsontext.String("\x7f\uffff" + strconv.Itoa(k)))
			}
			if depth < deepest || k < level.Count-1 || jump == 0 {
				write(jsontext.True)
			} else { // a value that overfills the encoder's buffer makes it write
				size := 3*int(min(s.OutputOffset(), 4<<10+longest)) + 64
				s.jump = jump
				write(jsontext.String(string(bytes.Repeat([]byte("x"), size))))
			}
			lastValue = s.OutputOffset()
		}
		if isObject && (depth < e.Depth || !e.inName) {
			name, _, _ := wire.AppendUnquote(nil, e.QuotedName(b, depth))
			write(jsontext.String(string(name)))
		}
	}
	return s, lastValue
}
