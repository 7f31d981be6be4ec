// Package encode turns Go values into JSON by running a plan that is compiled
// once for each type and set of flags.
//
// Every item is written with a comma after it, and a closing bracket replaces
// the last one, so no loop has to know whether it is at its first item. A step
// that fails returns nil and leaves the reason in encoder.err.
package encode

import (
	"sync"

	"github.com/jink-json/jink/internal/codec/gotype"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/codec/stdjson"
	"github.com/jink-json/jink/internal/codec/trail"
	"github.com/jink-json/jink/internal/handover"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/nameset"
	"github.com/jink-json/jink/internal/wire"
)

// encoder is the state of one call, and of those that its methods make on its coder.
type encoder struct {
	limit int // see room
	trail.Trail
	call
	unfinished bool // a failure or a panic has left references behind
	layout
	output
	cycles
	shapes
	dialect
	held      []any   // gives addresses to values that interfaces hold
	walks     []*walk // by the nesting of maps
	walkDepth int
	names     []string // of map entries that wait to be sorted
	words     []uint64 // see order
	text      []byte   // the names of entries whose keys are not strings
	tmp       []byte
	scratch   gotype.Scratch
	descent   descent
	nameSets  nameset.Pool
}

// call is what a nested call has of its own.
type call struct {
	flags  option.Flags
	escape wire.Escape
	inName bool // a map key is being written
	plans  *Plans
	cfg    *option.Config
	err    error
	// partial is the output before err, which v2 returns with it.
	partial []byte
}

// An encoder whose call panics is not returned, so no broken state is reused.
var encoders = sync.Pool{New: func() any { return new(encoder) }}

func (ps *Plans) begin(cfg *option.Config) *encoder {
	e := encoders.Get().(*encoder)
	if e.cfg != cfg || e.plans != ps {
		e.configure(ps, cfg)
		if e.spaced = cfg.Flags.Has(spacing); e.spaced {
			e.formatter.SetLayout(layoutOf(cfg))
		}
	}
	return e
}

func (e *encoder) configure(ps *Plans, cfg *option.Config) {
	e.plans, e.cfg, e.flags, e.escape = ps, cfg, ps.flags, ps.escape
}

// run appends v to b. After an error it returns the output up to there.
func (e *encoder) run(r *root, v any, b []byte) []byte {
	if v == nil || r.deref && mem.Unbox(v).Data == nil {
		return append(b, "null"...)
	}
	if r.deref {
		b = r.node.run(e, r.node, mem.Unbox(v).Data, b)
	} else {
		b = e.hold(r.node, v, b)
	}
	if b == nil {
		return e.partial
	}
	return b
}

// end recycles e, whose buffer is now b, and returns the error of its call.
func (e *encoder) end(r *root, b []byte) error {
	err := e.err
	if e.writing || e.large != nil || cap(b) != cap(e.own) {
		e.finish(r, b)
	}
	e.reset()
	e.Reset()
	if e.unfinished || e.walkDepth > 0 {
		*e = encoder{output: e.output, dialect: e.dialect, Trail: e.Trail}
	} else if err != nil {
		e.err, e.partial, e.inName, e.refs = nil, nil, false, 0
	}
	if cap(e.tmp) > 64<<10 || cap(e.names) > 4<<10 || cap(e.text) > 64<<10 || cap(e.held) > 1<<10 || e.seen != nil {
		e.tmp, e.names, e.words, e.text, e.held, e.seen, e.walks = nil, nil, nil, nil, nil, nil, nil
	}
	encoders.Put(e)
	return err
}

// fail ends the call with err, after the output b.
func (e *encoder) fail(b []byte, err error) []byte {
	e.err, e.partial = err, b
	return nil
}

// Use encodes v and lends the result to use, which must not keep it.
// After an error v2 lends its partial output, and v1 does not call use.
func (ps *Plans) Use(v any, cfg *option.Config, use func([]byte)) error {
	r := ps.root(v, cfg)
	if r.std {
		handover.Note()
		b, err := stdMarshal(v, cfg)
		if b != nil {
			use(b)
		}
		return err
	}
	e := ps.begin(cfg)
	b := e.run(r, v, e.start(r))
	if e.lends() {
		use(b)
	}
	return e.end(r, b)
}

// Marshal returns the encoding of v in a new slice.
func (ps *Plans) Marshal(v any, cfg *option.Config) (out []byte, err error) {
	r := ps.root(v, cfg)
	switch {
	case r.std:
		handover.Note()
		return stdMarshal(v, cfg)
	case r.byMethod && mem.Unbox(v).Data != nil:
		return ps.marshalByMethod(r, v.(stdjson.Marshaler), cfg)
	case r.node.op == opString && mem.Unbox(v).Data != nil:
		if out = ps.quotePlain(*mem.At[string](mem.Unbox(v).Data)); out != nil {
			return out, nil
		}
	}
	e := ps.begin(cfg)
	b := e.run(r, v, e.start(r))
	if e.lends() {
		out = clone(b)
	}
	return out, e.end(r, b)
}

// quotePlain returns s as JSON if it is short and needs no escape, and otherwise nil.
// Many MarshalJSON methods only pass on such a string, which needs no encoder.
func (ps *Plans) quotePlain(s string) []byte {
	var buf [stepRoom]byte
	if len(s)+2 > len(buf) {
		return nil
	}
	if end := wire.PutPlain(buf[:], 0, s, ps.escape); end > 0 {
		return clone(buf[:end])
	}
	return nil
}

// lends reports whether the caller gets the output, which after an error only v2 does.
func (e *encoder) lends() bool { return e.err == nil || !e.flags.Has(option.Legacy) }

func clone(b []byte) []byte {
	made := make([]byte, len(b)) // the compiler joins this with the copy, and so zeroes nothing
	copy(made, b)
	return made
}

// MarshalString returns the encoding of v as a string.
func (ps *Plans) MarshalString(v any, cfg *option.Config) (out string, err error) {
	err = ps.Use(v, cfg, func(b []byte) { out = string(b) })
	return out, err
}

// Append appends the encoding of v to dst, or nothing if it fails.
func (ps *Plans) Append(dst []byte, v any, cfg *option.Config) ([]byte, error) {
	out := dst
	if err := ps.Use(v, cfg, func(b []byte) { out = append(dst, b...) }); err != nil {
		return dst, err
	}
	return out, nil
}
