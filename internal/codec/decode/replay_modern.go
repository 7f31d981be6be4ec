//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package decode

import (
	"bytes"
	"encoding/json/jsontext"
	"io"
	"reflect"
	"slices"
	"strconv"

	"github.com/jink-json/jink/internal/codec/bridge"
	"github.com/jink-json/jink/internal/codec/gotype"
	"github.com/jink-json/jink/internal/codec/input"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/codec/stdjson"
	"github.com/jink-json/jink/internal/codec/trail"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/scan"
	"github.com/jink-json/jink/internal/wire"
)

// A replay brings a real coder to the engine's place without the bridge, by letting it read. A text
// in memory is read again. A stream's start is gone, so the coder reads a made-up text that opens the
// same containers, and then the rest of the stream. That happens once, for the error that ends the call.
type replay struct {
	dec   *jsontext.Decoder
	shift int64    // from its offsets to the text's
	names [][]byte // by depth: the quoted names that have left the buffer
}

func (d *decoder) replay() *replay {
	if d.coder.replay == nil {
		d.coder.replay = new(replay)
	}
	return d.coder.replay
}

// keepNames copies the names in the trail that it does not have yet.
func (r *replay) keepNames(in *input.Text) {
	for len(r.names) <= in.Depth() {
		r.names = append(r.names, nil)
	}
	for depth := in.Depth(); depth > 0 && in.Trail.Levels[depth].Name != trail.Kept; depth-- {
		if level := &in.Trail.Levels[depth]; level.Name >= 0 {
			r.names[depth] = append(r.names[depth][:0], r.name(in, depth)...)
			level.Name = trail.Kept
		}
	}
}

// name returns the quoted name that the object at a depth is at.
func (r *replay) name(in *input.Text, depth int) []byte {
	at := in.Trail.Levels[depth].Name
	if at == trail.Kept {
		return r.names[depth]
	}
	return in.Buf[at : at+scan.SkipValid(in.Buf[at:])]
}

// pointer is Trail.Pointer for a stream.
func (r *replay) pointer(in *input.Text) jsontext.Pointer {
	var pointer []byte
	for depth := 1; depth <= in.Depth(); depth++ {
		if level := in.Trail.Levels[depth]; level.Name == trail.Array {
			pointer = strconv.AppendInt(append(pointer, '/'), int64(level.Count), 10)
		} else if level.Name != trail.NoName {
			name, _, _ := wire.AppendUnquote(nil, r.name(in, depth))
			pointer = wire.AppendPointerToken(pointer, name)
		}
	}
	return jsontext.Pointer(pointer)
}

// coderAt returns a coder whose last token ends at position end.
func (r *replay) coderAt(in *input.Text, end int, at bridge.Position, cfg *option.Config) *jsontext.Decoder {
	if in.Streaming() {
		intro := r.intro(in, at)
		r.dec = jsontext.NewDecoder(io.MultiReader(intro, &restOfStream{in, end}), cfg.Std)
		r.shift = in.Offset(end) - intro.size
	} else if r.dec == nil || r.dec.InputOffset() > int64(end) {
		r.dec = jsontext.NewDecoder(bytes.NewBuffer(bytes.Clone(in.Buf)), cfg.Std)
	}
	for err := error(nil); err == nil && r.dec.InputOffset()+r.shift < in.Offset(end); {
		_, err = r.dec.ReadToken()
	}
	return r.dec
}

// intro returns a text that leads to the same place as the trail of in. Each value in it is an empty string.
func (r *replay) intro(in *input.Text, at bridge.Position) *madeUpText {
	t := new(madeUpText)
	for depth := 1; depth <= in.Depth(); depth++ {
		level, isInnermost := in.Trail.Levels[depth], depth == in.Depth()
		if level.Name == trail.Array {
			t.add("[", 1)
			if !isInnermost {
				t.add(`"",`, level.Count)
			} else if level.Count > 0 {
				t.add(`"",`, level.Count-1)
				t.add(`""`, 1)
			}
			continue
		}
		t.add("{", 1)
		switch {
		case level.Name == trail.NoName:
		case !isInnermost:
			t.add(string(r.name(in, depth))+":", 1)
		case at == bridge.BeforeValue:
			t.add(string(r.name(in, depth)), 1)
		case at == bridge.AfterValue:
			t.add(string(r.name(in, depth))+`:""`, 1)
		case level.Count > 0: // some other name has come before
			t.add(`"_`+string(r.name(in, depth)[1:])+`:""`, 1)
		}
	}
	return t
}

// placed corrects the offset in an error of the replay's coder. r may be nil.
func (r *replay) placed(err error) error {
	if r == nil {
		return err
	}
	switch e := err.(type) {
	case *jsontext.SyntacticError:
		e.ByteOffset += r.shift
	case *stdjson.SemanticError:
		e.ByteOffset += r.shift
	}
	return err
}

// madeUpText is a reader of repeated parts, so a long list before the place takes no memory.
type madeUpText struct {
	parts []repeatedPart
	size  int64
	read  int // of the first part's current copy
}

type repeatedPart struct {
	text  string
	times int
}

func (t *madeUpText) add(text string, times int) {
	if times > 0 {
		t.parts = append(t.parts, repeatedPart{text, times})
		t.size += int64(len(text)) * int64(times)
	}
}

func (t *madeUpText) Read(p []byte) (n int, err error) {
	for n < len(p) && len(t.parts) > 0 {
		part := &t.parts[0]
		copied := copy(p[n:], part.text[t.read:])
		n += copied
		t.read = (t.read + copied) % len(part.text)
		if t.read == 0 {
			part.times--
		}
		if part.times == 0 {
			t.parts = t.parts[1:]
		}
	}
	if len(t.parts) == 0 {
		err = io.EOF
	}
	return n, err
}

// restOfStream reads a stream from position at on, through the engine's buffer.
type restOfStream struct {
	in *input.Text
	at int
}

func (s *restOfStream) Read(p []byte) (int, error) {
	if s.at == len(s.in.Buf) && !s.in.Extend() {
		return 0, s.in.Stream.Cursor.Err
	}
	n := copy(p, s.in.Buf[s.at:])
	s.at += n
	return n, nil
}

// mayHoldCoderMethod reports whether an interface in the n at p could already hold a value with a coder
// method. That must not be shown a made-up text. depth bounds the search, since pointers may form a cycle.
func (ps *Plans) mayHoldCoderMethod(n *node, p mem.Ptr, cfg *option.Config, depth int) bool {
	switch {
	case !n.reach.Has(gotype.Interface|gotype.Coder) || n.size == 0:
		return false
	case n.reach.Has(gotype.Coder) || depth == 0:
		return true
	case n.object != nil:
		return n.object.fallback != nil || slices.ContainsFunc(n.object.fields, func(f *field) bool {
			if f.node.promoted != nil {
				return f.node.reach.Has(gotype.Interface) && *f.firstHop(p) != nil
			}
			return ps.mayHoldCoderMethod(f.node, mem.Add(p, f.Offset), cfg, depth-1)
		})
	case n.kind == reflect.Slice: // old elements are cleared
		return ps.flags.Has(option.LegacyMerge) && mem.At[mem.Slice](p).Cap > 0
	case n.kind == reflect.Array:
		return ps.flags.Has(option.LegacyMerge)
	case *mem.At[mem.Ptr](p) == nil:
		return false
	case n.kind == reflect.Pointer:
		return ps.mayHoldCoderMethod(n.elem, *mem.At[mem.Ptr](p), cfg, depth-1)
	case n.kind == reflect.Interface:
		return ps.heldBy(n.typ.Value(p).Interface(), cfg).reach.Has(gotype.Interface | gotype.Coder)
	}
	return n.typ.Value(p).Len() > 0
}
