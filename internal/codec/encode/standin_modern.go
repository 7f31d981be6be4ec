//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package encode

import (
	"bytes"
	"encoding/json/jsontext"
	"strings"

	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/codec/stdjson"
	"github.com/jink-json/jink/internal/codec/trail"
	"github.com/jink-json/jink/internal/handover"
	"github.com/jink-json/jink/internal/wire"
)

// A standIn does without the bridge. It is a coder that has written made-up text up to the
// engine's pointer and offset, since the real text may have been flushed. That takes time
// in proportion to the text, so it is for errors, and for the rare value with a coder method
// that another method has put in place after the search; see handover.go.
type standIn struct {
	coder     *jsontext.Encoder
	keepsText bool
	text      []byte // what the coder has flushed since keepsText was set
}

func (s *standIn) Write(p []byte) (int, error) {
	if s.keepsText {
		s.text = append(s.text, p...)
	}
	return len(p), nil
}

// newStandIn returns a stand-in for the output b, which ends with a token.
func (e *encoder) newStandIn(b []byte) *standIn {
	s := new(standIn)
	s.coder = jsontext.NewEncoder(s, e.cfg.Std)
	e.openLevels(s.coder, b, 0)
	missing := e.out.base + int64(len(b)) - s.coder.OutputOffset()
	if missing <= 0 {
		return s
	}
	// Start again, with as much padding. Most of a long one goes into values of its own.
	s.coder.Reset(s, e.cfg.Std)
	const piece = 4 << 10
	if missing > 4*piece {
		filler := jsontext.String(strings.Repeat("x", piece))
		for missing-s.coder.OutputOffset() > 2*piece && s.coder.WriteToken(filler) == nil {
			continue
		}
	}
	e.openLevels(s.coder, b, int(missing-s.coder.OutputOffset()))
	return s
}

// openLevels opens the containers of the trail on coder. An array gets a digit for each earlier
// element, and an object one member for all earlier ones. The first digit has padding more.
func (e *encoder) openLevels(coder *jsontext.Encoder, b []byte, padding int) {
	write := func(token jsontext.Token) { _ = coder.WriteToken(token) } // the real text had one like it
	filler := append([]byte{'1'}, bytes.Repeat([]byte{'0'}, padding)...)
	fill := func() {
		_ = coder.WriteValue(filler) // it is a number, where a value is due
		filler = filler[:1]
	}
	for depth := 1; depth <= e.trail.Depth; depth++ {
		level := e.trail.Levels[depth]
		if level.Name == trail.Array {
			write(jsontext.BeginArray)
			for range level.Count {
				fill()
			}
			continue
		}
		write(jsontext.BeginObject)
		hasName := depth < e.trail.Depth || !e.inName
		var name string
		if hasName {
			name = e.nameAt(depth, b)
		}
		if level.Count > 0 {
			other := ""
			if hasName && name == "" {
				other = "x"
			}
			write(jsontext.String(other))
			fill()
		}
		if hasName {
			write(jsontext.String(name))
		}
	}
}

// nameAt returns the name of the current member of the object at depth.
func (e *encoder) nameAt(depth int, b []byte) string {
	at := e.trail.Levels[depth].Name
	if at == trail.Kept {
		return string(e.coders.keptNames[depth])
	}
	name, _, _ := wire.AppendUnquote(nil, b[at:])
	return string(name)
}

// keepNames copies the names of the current members out of b, which is about to be flushed.
func (e *encoder) keepNames(b []byte) {
	kept := e.coders.keptNames
	for len(kept) <= e.trail.Depth {
		kept = append(kept, nil)
	}
	for depth := 1; depth < e.trail.Depth; depth++ {
		if level := &e.trail.Levels[depth]; level.Name >= 0 {
			kept[depth], _, _ = wire.AppendUnquote(kept[depth][:0], b[level.Name:])
			level.Name = trail.Kept
		}
	}
	e.coders.keptNames = kept
}

// byStandIn is byStd without the bridge.
func (e *encoder) byStandIn(b []byte, v any, u use) []byte {
	if e.tentative.root != nil {
		return e.handOver(b)
	}
	b = e.trimSeparator(e.unindent(b))
	s := e.newStandIn(b)
	var opts []stdjson.Options
	if u&quoted != 0 {
		opts = append(opts, option.StringTag())
	}
	start := s.coder.OutputOffset()
	s.keepsText = true
	if err := stdjson.MarshalEncode(s.coder, v, opts...); err != nil {
		return e.fail(b, err)
	}
	handover.Note()
	size := s.coder.OutputOffset() - start
	if e.trail.Depth == 0 {
		return append(b, bytes.TrimSuffix(s.text, []byte("\n"))...)
	}
	// Only the end of the whole value is sure to make the coder flush.
	for depth := e.trail.Depth; depth > 0; depth-- {
		closer := jsontext.EndObject
		if e.trail.Levels[depth].Name == trail.Array {
			closer = jsontext.EndArray
		}
		if err := s.coder.WriteToken(closer); err != nil {
			return e.fail(b, inVersion(e.flags, err))
		}
	}
	text := s.text[int64(len(s.text))-(s.coder.OutputOffset()-start):]
	return append(b, text[:size]...)
}
