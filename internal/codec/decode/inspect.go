package decode

import (
	"reflect"
	"strconv"
	"sync"

	"github.com/jink-json/jink/internal/codec/gotype"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/codec/trail"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/wire"
)

// A Report describes one fault to the caller of Inspect. It is valid during the callback.
type Report struct {
	Kind FaultKind
	// Offset is where the value starts. For DuplicateName it is where the name
	// does, and for a member that is absent, its object.
	Offset int
	Type   reflect.Type // what was to take the value, or the struct that lacks the name; it may be nil
	Name   string       // of a member that is absent, or the right spelling after WrongCase
	Quoted bool         // the field is tagged ",string"
	InName bool         // it is the member's name that does not fit Type, a map's key
	Err    error        // a method's, or the standard library's if that has been asked
	// ErrBase is the offset from which any position in a method's error counts.
	ErrBase int

	d      *decoder
	fault  fault
	absent bool // the trail ends at the object that lacks Name
}

type inspection struct {
	raise   func(*decoder, fault) int // always inspect, which is then linked only with Inspect
	onFault func(*Report) bool
	stopped bool
	report  Report
	// The fields that the last struct to end has had. See lossless.go.
	seen     uint64
	moreSeen moreSeen
}

var inspections = sync.Pool{New: func() any { return new(inspection) }}

// Inspect is Unmarshal for v1's flags that goes on after each fault. It passes each to onFault, until
// that returns false. data must be Checked, and v a pointer that is not nil.
//
// The error is that of a fault in the program, such as a method that misuses its coder.
func (ps *Plans) Inspect(data []byte, v any, cfg *option.Config, src Source, onFault func(*Report) bool) error {
	// No call is handed over whole, as that would give one error and no place for it.
	// Single values are, where they have to be.
	target, p := ps.root(v, cfg), mem.Unbox(v).Data
	if target == nil || p == nil {
		return ps.stdUnmarshal([]byte("null"), v, cfg)
	}
	d, state := ps.begin(&decoders, cfg, target), inspections.Get().(*inspection)
	state.raise, state.onFault = (*decoder).inspect, onFault
	d.call.inspection = state
	d.start(data, src|Checked)
	d.firstValue(p)
	d.call.inspection = nil
	*state = inspection{}
	inspections.Put(state)
	return d.end()
}

// inspect is raise for Inspect.
func (d *decoder) inspect(raised fault) int {
	f := &raised
	if d.call.inspection.stopped {
		return failed
	}
	if f.kind.isSyntactic() || f.kind == Cycle || f.start >= len(d.in.Buf) {
		return d.setError(f) // the text is valid, so it is not to blame
	}
	r := Report{Kind: f.kind, Offset: f.start, Type: f.typ, InName: d.call.inName, Err: f.err, ErrBase: f.start, fault: *f}
	end := d.valueEnd(f.start)
	next := end
	switch f.kind {
	case Mismatch:
		r.Quoted = f.node.use&quoted != 0
		if d.mayFit(f) {
			r.Err = d.stdError(f)
			if r.Err == nil {
				return end
			}
		}
	case UnknownName:
		r.Offset = d.in.Colon(end)
	case NilEmbedded:
		next = f.start // the caller skips the value
	case DuplicateName:
		next = d.valueEnd(d.in.Colon(end))
	}
	if f.node != nil && f.node.declined != nil { // the method read from a coder, which counts from the start
		r.Kind, r.ErrBase = UserError, 0
		d.dropCoder()
	}
	if d.call.inName {
		r.Offset = d.in.Colon(end)
	}
	if !d.submit(&r) {
		return failed
	}
	return next
}

// submit passes r to the caller of Inspect, and reports whether decoding goes on.
func (d *decoder) submit(r *Report) bool {
	state := d.call.inspection
	if !state.stopped {
		state.report = *r
		state.report.d = d
		d.call.faults++
		state.stopped = !state.onFault(&state.report)
	}
	return !state.stopped
}

// mayFit reports whether the standard library could take a value that its step
// has not. Steps leave to it the rare forms of quoted text, and without the
// bridge every method that takes a coder.
func (d *decoder) mayFit(f *fault) bool {
	n := f.node
	return d.call.inName || n.use&quoted != 0 && !wire.IsOpener(d.in.At(f.start)) || n.reach.Has(gotype.Coder|gotype.Format)
}

// maxAsked is the size of value above which the standard library, which reads it
// slowly, is not asked merely for its error.
const maxAsked = 1 << 10

// StdError returns Err, or else the standard library's error for the fault. That costs a call of
// the library. It is nil for a long value, and for what is no fault to that library.
func (r *Report) StdError() error {
	d, f := r.d, &r.fault
	isAsked := r.Kind == UnknownName || r.Kind == NilEmbedded || r.Kind == Mismatch && d.valueEnd(f.start)-f.start <= maxAsked
	if r.Err == nil && isAsked {
		r.Err = d.stdError(f)
	}
	return r.Err
}

// stdError returns the standard library's error for f without ending the call.
// It is nil if that library has decoded the value.
func (d *decoder) stdError(f *fault) error {
	stopped := d.setError(f) == failed
	err := d.call.err
	d.call.err = nil
	if stopped {
		d.dropCoder()
	}
	return err
}

// dropCoder lets go of a coder that an error may have left in the middle of a
// value. The next one is shown the whole trail.
func (d *decoder) dropCoder() {
	d.coder.reset()
	for depth := range min(d.in.Depth()+1, len(d.in.Trail.Levels)) {
		d.in.Trail.Levels[depth].Shown = 0
	}
}

// Pointer returns the JSON Pointer of the fault, or if cut is true, of its nearest ancestor
// that has one of at most limit bytes. Its work is bounded however long the names are.
func (r *Report) Pointer(limit int) (_ string, cut bool) {
	const longestEscape = len(`\u0000`)
	in := &r.d.in
	var pointer, name []byte
	for depth := 1; depth <= in.Depth(); depth++ {
		parent := len(pointer)
		var flaws wire.Flaw
		if level := in.Trail.Levels[depth]; level.Name == trail.Array {
			pointer = strconv.AppendInt(append(pointer, '/'), int64(level.Count), 10)
		} else if level.Name >= 0 {
			name, _, flaws = wire.AppendUnquote(name[:0], in.Buf[level.Name:min(level.Name+longestEscape*limit, len(in.Buf))])
			pointer = wire.AppendPointerToken(pointer, name)
		}
		if len(pointer) > limit || flaws&wire.Truncated != 0 {
			return string(pointer[:parent]), true
		}
	}
	if r.absent {
		pointer = wire.AppendPointerToken(pointer, mem.Bytes(r.Name))
	}
	return string(pointer), false
}
