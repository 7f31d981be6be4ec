// Package encode turns Go values into JSON by running a plan that is compiled
// once for each type and set of flags.
//
// Every item is written with a comma after it, and a closing bracket replaces
// the last one, so no loop has to know whether it is at its first item. A step
// that fails returns nil and leaves the reason in encoder.err.
//
// Start at marshal.go, which has the entry points. memory.go says who holds each buffer.
package encode

import (
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/codec/trail"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/wire"
)

// encoder is the state of one call, and of those that its methods make on its coder.
type encoder struct {
	limit int // when the output is longer than this, call room
	trail trail.Trail
	call
	layout    layout
	out       output
	cycles    cycles
	shapes    shapes
	coders    coders
	work      workspace
	tentative tentative
	descent   descent

	home     *encoderPool
	panicked bool // in a nested call, so the parts above may be in any state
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

func (e *encoder) configure(ps *Plans, cfg *option.Config) {
	e.plans, e.cfg, e.flags, e.escape = ps, cfg, ps.flags, ps.escape
}

// run appends v to b. After an error it returns the output up to there.
func (e *encoder) run(r *root, v any, b []byte) []byte {
	if v == nil || r.deref && mem.Unbox(v).Data == nil {
		return append(b, "null"...)
	}
	if r.mayNeedCoder && !e.beginTentatively(r, v) {
		e.err = errHandOver
		return b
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

// fail ends the call with err, after the output b.
func (e *encoder) fail(b []byte, err error) []byte {
	e.err, e.partial = err, b
	return nil
}

// hasResult reports whether the caller gets the output, which after an error only v2's does.
func (e *encoder) hasResult() bool {
	return e.err == nil || !e.flags.Has(option.Legacy) && e.err != errHandOver
}
