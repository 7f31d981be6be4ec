//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package decode

import (
	"bytes"
	"cmp"
	"encoding/json/jsontext"
	"io"
	"reflect"
	"slices"
	"strings"

	"github.com/jink-json/jink/internal/codec/gotype"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/codec/stdjson"
	"github.com/jink-json/jink/internal/codec/trail"
	"github.com/jink-json/jink/internal/handover"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/scan"
)

// dialect is what Go 1.27's methods need beyond the trail.
type dialect struct {
	shadow *jsontext.Decoder // see decodeForeign
}

func (x *dialect) reset() {
	if x.shadow != nil {
		x.shadow = nil
	}
}

func (*decoder) noteField(*field)            {}
func (*decoder) noteOuter(reflect.Type, int) {}

func stdUnmarshal(data []byte, v any, cfg *option.Config) error {
	return stdjson.UnmarshalV2(data, v, cfg.Std)
}

// scene is a few bytes of made-up JSON followed by the real input from some
// position on. A standard decoder that has read the made-up part is in the same
// grammatical state as jink, however much input came before.
type scene struct {
	d      *decoder
	start  int    // where the real input begins
	pos    int    // how far it has been read
	intro  []byte // the made-up part
	read   int    // how much of that has been read
	tokens int    // how many tokens it has
	arrays int    // how many arrays it puts around the innermost container
	name   bool   // a member name comes next
}

// Read gives the intro on its own. The standard decoder then moves its buffer
// before the value and not within it, where that would garble names in errors.
func (s *scene) Read(p []byte) (n int, err error) {
	if s.read < len(s.intro) {
		n = copy(p, s.intro[s.read:])
		s.read += n
		return n, nil
	}
	d := s.d
	if s.pos == len(d.buf) && (d.r == nil || !d.read()) {
		return 0, cmp.Or(d.readErr, io.EOF)
	}
	n = copy(p, d.buf[s.pos:])
	s.pos += n
	return n, nil
}

// source returns the scene as a stream if the input is one. Otherwise it comes
// in one piece, since errors quote only what has arrived.
func (s *scene) source() io.Reader {
	if s.d.r != nil {
		return s
	}
	rest := s.d.buf[s.start:]
	if n, ok := scan.Skip(rest, 0, scan.MaxDepth); ok {
		rest = rest[:min(n+16, len(rest))]
	}
	return bytes.NewBuffer(slices.Concat(s.intro, rest))
}

func (d *decoder) sceneAt(i int, name bool) *scene {
	s := &scene{d: d, start: i, pos: i, name: name}
	if d.Depth == 0 {
		return s
	}
	if c := d.at(i); (c == '[' || c == '{') && !d.flags.Has(option.Legacy) {
		s.arrays = d.Depth - 1 // the value may be too deep
	} else if c == ']' {
		s.arrays = min(d.Depth-1, 1) // the error for a wrong bracket names the level above
	}
	before, _ := d.before(i)
	var intro string
	switch isArray := d.Top().Name == trail.Array; {
	case isArray && before == '[':
		intro, s.tokens = `[`, 1
	case isArray:
		intro, s.tokens = `[""`, 2
	case !name:
		intro, s.tokens = `{"0"`, 2
	case before == '{':
		intro, s.tokens = `{`, 1
	default:
		intro, s.tokens = `{"\u0000\uffff":""`, 3
	}
	s.intro = append(bytes.Repeat([]byte{'['}, s.arrays), intro...)
	if s.tokens += s.arrays; before == ',' || before == ':' {
		s.intro = append(s.intro, before)
	}
	return s
}

// offset translates an offset in the scene into one in the input.
func (s *scene) offset(at int64) int64 {
	if at -= int64(len(s.intro)); at < 0 {
		_, delimiter := s.d.before(s.start)
		return delimiter
	}
	return s.d.base + int64(s.start) + at
}

// pointer does the same for a JSON Pointer.
func (s *scene) pointer(p string) string {
	d := s.d
	if d.Depth == 0 {
		return p
	}
	if len(p) < len("/0")*s.arrays {
		return d.Pointer(d.buf, d.Depth-2)
	}
	if p = p[len("/0")*s.arrays:]; s.name || p == "" {
		return d.Pointer(d.buf, d.Depth-1) + p
	}
	return d.Pointer(d.buf, d.Depth) + p[len("/0"):]
}

// dotted turns a JSON Pointer into the path of a v1 error.
func dotted(pointer string) string {
	return strings.ReplaceAll(strings.TrimPrefix(pointer, "/"), "/", ".")
}

// locate moves an error from the scene to the input.
func (s *scene) locate(err error) error {
	switch e := err.(type) {
	case *jsontext.SyntacticError:
		e.ByteOffset, e.JSONPointer = s.offset(e.ByteOffset), jsontext.Pointer(s.pointer(string(e.JSONPointer)))
	case *stdjson.SemanticError:
		e.ByteOffset, e.JSONPointer = s.offset(e.ByteOffset), jsontext.Pointer(s.pointer(string(e.JSONPointer)))
	default:
		if e := stdjson.AsTypeError(err); e != nil && (e.Type != gotype.Number || e.Offset > 0) { // Number's method gives no place
			pointer := "/" + e.Field
			if s.d.Depth == 0 || s.name && e.Offset == int64(len(s.intro)) { // before the name
				pointer = ""
			}
			if pointer = s.pointer(pointer); pointer != "" {
				e.Struct = s.d.target.pointer.Elem().Name()
			}
			e.Offset, e.Field = s.offset(e.Offset), dotted(pointer)
		}
	}
	if err == io.EOF && s.d.Depth == 0 {
		return &jsontext.SyntacticError{ByteOffset: s.d.base + int64(len(s.d.buf)), Err: io.ErrUnexpectedEOF}
	}
	return err
}

// replay runs op on a standard decoder placed at position i.
func (d *decoder) replay(i int, name bool, op func(*jsontext.Decoder) error) int {
	if !d.verify() {
		return failed
	}
	s := d.sceneAt(d.position(i), name)
	dec := jsontext.NewDecoder(s.source(), d.cfg.Std)
	for range s.tokens {
		_, _ = dec.ReadToken() // the intro is valid
	}
	depth := dec.StackDepth()
	_, count := dec.StackIndex(depth)
	err := op(dec)
	_, countAfter := dec.StackIndex(dec.StackDepth())
	switch {
	case err == nil:
		handover.Note()
	case !d.flags.Has(option.Legacy) || dec.StackDepth() != depth || countAfter != count+1:
		return d.fail(s.locate(err))
	case d.err == nil:
		d.note(s.locate(err))
	default:
		d.note(err)
	}
	return s.start + int(dec.InputOffset()) - len(s.intro)
}

// explain has the standard library decode the value at i into the n at p.
//
//go:noinline
func (d *decoder) explain(n *node, p mem.Ptr, i int) int {
	return d.replay(i, d.inName, func(dec *jsontext.Decoder) error { return n.stdDecode(dec, p) })
}

func (n *node) stdDecode(dec *jsontext.Decoder, p mem.Ptr) error {
	if n.use&quoted != 0 {
		return stdjson.UnmarshalDecode(dec, n.typ.Pointer(p), option.StringTag())
	}
	return stdjson.UnmarshalDecode(dec, n.typ.Pointer(p))
}

func readToken(dec *jsontext.Decoder) error {
	_, err := dec.ReadToken()
	return err
}

func readValue(dec *jsontext.Decoder) error {
	_, err := dec.ReadValue()
	return err
}

// The following word the syntax error at a position.

func (d *decoder) failSkip(i int) int  { return d.replay(i, false, (*jsontext.Decoder).SkipValue) }
func (d *decoder) failToken(i int) int { return d.replay(i, false, readToken) }

func (d *decoder) failName(how reading) int {
	if how == asToken {
		return d.replay(stuck, true, readToken)
	}
	return d.replay(stuck, true, readValue)
}

func (d *decoder) failTrailing(i int) {
	if d.verify() {
		i = d.position(i)
		s := &scene{d: d, start: i, pos: i, intro: []byte(`""`)}
		d.fail(s.locate(stdjson.UnmarshalRead(s.source(), new(string))))
	}
}
