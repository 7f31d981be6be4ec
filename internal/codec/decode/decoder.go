// Package decode turns JSON into Go values, in one pass, by running a plan that
// is compiled once for each type and set of flags.
//
// Plans handle what succeeds. When one meets a value that it cannot store, it
// leaves the target as it is and shows that one value to the standard library
// (decoder.explain), which words the error and has its exact side effects.
package decode

import (
	"bytes"
	"io"
	"math"
	"sync"

	"github.com/jink-json/jink/internal/codec/gotype"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/codec/trail"
	"github.com/jink-json/jink/internal/handover"
	"github.com/jink-json/jink/internal/kernel"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/nameset"
	"github.com/jink-json/jink/internal/scan"
)

// Results of a step that are not positions in the buffer.
const (
	failed = -1 // the call ends; the reason is in decoder.err
	// stuck stands for decoder.stuckAt, where the text is wrong or ends. It fails
	// every bounds check, so whichever step comes next takes its slow path.
	stuck = math.MaxInt - 1<<10
)

// Source says what is known about the input.
type Source uint8

const (
	ReadOnly Source = 1 << iota // user code must get copies of it
	Checked                     // it is one valid value
)

// decoder is the state of one call.
type decoder struct {
	buf []byte
	// From a position below safe, fast paths read up to margin bytes unchecked.
	safe int
	pad  uint64 // eight of the byte that the input indents with
	trail.Trail
	slab  []byte // see carve
	used  int
	flags option.Flags
	mode  scan.Mode
	src   Source

	input  []byte // the caller's, of which buf may be a copy; nil if no user code is expected
	padded []byte // see setInput
	plans  *Plans
	cfg    *option.Config
	target *root

	err      error // the first error, or the one that ended the call
	faults   int   // errors after which decoding went on
	invalid  bool  // v1 found a syntax error
	stuckAt  int
	inName   bool // a map key is being decoded
	misses   uint // wrong guesses of the next member
	hops     int  // pointers followed at offset hopAt
	hopAt    int64
	carved   int
	vainRuns uint // see run

	stream
	dialect
	boxes    []string // see boxString
	boxed    int
	members  []member // staged parts of values of type any
	elements []any
	tmp      []byte
	words    []uint64 // see decodeNumberSlice
	scratch  gotype.Scratch
	nameSets nameset.Pool
	reading  kernel.Reading // see run
	runText  [maxCarve + kernel.TextSlack]byte
}

// A decoder whose call panics is not returned, so no broken state is reused.
var decoders = sync.Pool{New: func() any { return &decoder{pad: ' ' * ones} }}

func (ps *Plans) begin(cfg *option.Config, target *root) *decoder {
	d := decoders.Get().(*decoder)
	if d.target != target || d.cfg != cfg { // a root belongs to one Plans
		d.plans, d.cfg, d.target, d.flags, d.mode = ps, cfg, target, ps.flags, ps.mode
	}
	return d
}

// end recycles d and returns the error of its call.
func (d *decoder) end() error {
	err := d.err
	// Each pointer written here may cost a write barrier, which small calls notice.
	if d.slab = nil; mem.Data(d.buf) != mem.Data(d.padded) || d.input != nil || d.boxes != nil || err != nil {
		d.buf, d.input, d.boxes, d.err = d.padded, nil, nil, nil
	}
	d.reset()
	d.safe, d.used, d.carved, d.hops, d.src, d.invalid, d.inName = 0, 0, 0, 0, 0, false, false
	d.Reset()
	if cap(d.tmp) > 64<<10 || cap(d.words) > 8<<10 {
		d.tmp, d.words = nil, nil
	}
	if cap(d.members) > 2<<10 || cap(d.elements) > 8<<10 {
		d.members, d.elements = nil, nil
	}
	decoders.Put(d)
	return err
}

// Unmarshal decodes data into what v points to.
func (ps *Plans) Unmarshal(data []byte, v any, cfg *option.Config, src Source) error {
	target, p := ps.root(v, cfg), mem.Unbox(v).Data
	if target == nil || p == nil {
		return stdUnmarshal(data, v, cfg) // fails before it touches anything
	}
	if target.foreign {
		handover.Note()
		if src&ReadOnly != 0 {
			data = bytes.Clone(data)
		}
		return stdUnmarshal(data, v, cfg)
	}
	d := ps.begin(cfg, target)
	d.setInput(data, src)
	// v1 leaves the target alone if the text is invalid. A zero target can be
	// restored, which saves the pass that would find out first.
	legacy := ps.flags.Has(option.Legacy)
	restore := legacy && src&Checked == 0 && target.isZero(p)
	if !legacy || restore || d.verify() {
		d.document(p)
	}
	if d.invalid {
		if restore {
			target.clear(p)
		}
		d.err = stdUnmarshal(data, v, cfg)
	}
	return d.end()
}

const (
	margin = 96
	// maxPadded is the size of input up to which a copy costs less than the slow paths
	// that would read its last margin bytes.
	maxPadded = 4 << 10
)

// setInput starts on data. A short input is copied to where it has a margin. The
// zero after it stops every fast path, so none passes the end.
func (d *decoder) setInput(data []byte, src Source) {
	if d.src = src; d.target.node.reach.Has(gotype.UserCode | gotype.Coder | gotype.Interface) {
		d.input = data
	}
	if len(data) > maxPadded {
		d.buf, d.safe = data, len(data)-margin
		return
	}
	if d.padded == nil {
		d.padded = make([]byte, maxPadded+margin)
		d.buf = d.padded
	}
	d.safe = copy(d.padded, data)
	d.buf = d.buf[:d.safe]
	d.padded[d.safe] = 0
}

// document decodes the whole input into the target at p.
func (d *decoder) document(p mem.Ptr) {
	n := d.target.node
	i := 0
	if d.at(0) <= ' ' {
		i = d.space(0)
	}
	d.noteOuter(d.target.pointer, i)
	i = n.run(d, n, p, i)
	if i != failed && (i < len(d.buf) || d.r != nil) {
		if i = d.space(i); i != stuck || d.r != nil && d.readErr != io.EOF {
			d.failTrailing(i)
		}
	}
}

// verify reports whether v1 may go on to something that cannot be undone.
func (d *decoder) verify() bool {
	if d.src&Checked != 0 || !d.flags.Has(option.Legacy) {
		return true
	}
	if d.invalid = !scan.Valid(d.buf, d.mode, scan.MaxDepth); !d.invalid {
		d.src |= Checked
	}
	return !d.invalid
}

// fail ends the call with err.
func (d *decoder) fail(err error) int {
	d.err = err
	return failed
}

// note records an error after which v1 goes on. The first one is returned.
func (d *decoder) note(err error) {
	d.faults++
	if d.err == nil {
		d.err = err
	}
}
