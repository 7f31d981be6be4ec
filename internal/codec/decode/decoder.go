// Package decode turns JSON into Go values, in one pass, by running a plan that
// is compiled once for each type and set of flags.
//
// A plan is a graph of nodes (plan.go, compile.go). Each node has a step, which
// decodes one kind of value; most files here hold the steps for one kind. Steps
// handle what succeeds. For anything else they raise a Fault (fault.go), which
// errors_classic.go or errors_modern.go turns into the standard library's error.
//
// Calls come in through decoder.go for a slice, stream.go for a json.Decoder,
// reader_modern.go for a reader or a jsontext.Decoder, arena.go for calls that reuse
// memory, and collect.go for package web, which wants every fault. check.go keeps v1's
// promise that invalid text leaves the target alone.
package decode

import (
	"bytes"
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

// Source says what is known about the input.
type Source uint8

const (
	ReadOnly Source = 1 << iota // user code must get copies of it
	Checked                     // it is one value, and passes every check that the flags ask for
)

// decoder is the state of one call, and of those that its methods make on its coder.
type decoder struct {
	buf []byte
	// From a position below safe, fast paths read up to margin bytes unchecked.
	safe int
	pad  uint64 // eight of the byte that the input indents with
	trail.Trail
	maxDepth int
	slab     []byte // see slab.go
	used     int
	arena    *Arena // nil in ordinary calls
	call
	check

	input  []byte // the caller's, of which buf may be a copy; nil if no user code is expected
	padded []byte // see setInput

	faultAt   int   // see failed
	wholeEnd  int64 // the offset after the last value that the standard library would read in one piece
	misses    uint  // wrong guesses of the next member
	carved    int
	shortRuns uint // see run
	hops      hops

	stream
	dialect
	boxes    []string // see boxString
	boxed    int
	members  []member // staged parts of values of type any
	elements []any
	tmp      []byte
	words    []uint64 // see stageNumbers
	lists    kernel.Lists
	scratch  gotype.Scratch
	nameSets nameset.Pool
	reading  kernel.Reading // see run
	runText  [maxCarve + kernel.TextSlack]byte
}

// call is what a nested call has of its own.
type call struct {
	flags  option.Flags
	mode   scan.Mode
	src    Source
	inName bool // a map key is being decoded
	plans  *Plans
	cfg    *option.Config
	target *root
	err    error // the first error, or the one that ended the call
	faults int   // after which decoding went on

	collector *collector // nil unless the call is one of Collect
}

// A decoder whose call panics is not returned, so no broken state is reused.
var decoders = sync.Pool{New: func() any {
	padded := make([]byte, maxPadded+margin)
	return &decoder{buf: padded, padded: padded, pad: ' ' * ones, maxDepth: scan.MaxDepth}
}}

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
	d.safe, d.used, d.carved, d.hops.count, d.src, d.inName = 0, 0, 0, 0, 0, false
	d.check = check{} // apart, or it goes through a temporary
	d.Reset()
	if cap(d.tmp) > 64<<10 || cap(d.words) > 64<<10 {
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
	if target != nil && p != nil && ps.flags.Has(option.Legacy) && plainlyInvalid(data) {
		return ps.syntaxError(data, v, cfg)
	}
	if target == nil || p == nil || target.std || len(data) == 0 || !mayStartText[data[0]] {
		if src&ReadOnly != 0 {
			data = bytes.Clone(data)
		}
		return handedOver(stdUnmarshal(data, v, cfg))
	}
	// Many UnmarshalJSON methods start by asking for a short string, which needs no decoder.
	if target.node.op == opString && data[0] == '"' && len(data) <= scan.MaxSmall && scan.IsPlainScalar(data) {
		*mem.At[string](p) = string(data[1 : len(data)-1])
		return nil
	}
	d := ps.begin(cfg, target)
	d.unmarshal(data, v, src)
	return d.end()
}

func (d *decoder) unmarshal(data []byte, v any, src Source) {
	p := mem.Unbox(v).Data
	d.setInput(data, src)
	if !d.flags.Has(option.Legacy) || src&Checked != 0 || d.startUnchecked(p) {
		d.document(p)
	}
	if d.invalid {
		d.undo(p)
		d.err = d.plans.syntaxError(data, v, d.cfg)
	}
}

// plainlyInvalid looks only at the ends of data, which shows up most texts that are cut off or no JSON.
func plainlyInvalid(data []byte) bool {
	if len(data) == 0 {
		return true
	}
	first, last := data[0], data[len(data)-1]
	return !mayStartText[first] || first|0x20 == '{' && last != first+2 && last > ' ' // a closing bracket is two after its opening one
}

var mayStartText = func() (set [256]bool) {
	for _, c := range "{[\"-0123456789tfn \t\r\n" {
		set[c] = true
	}
	return set
}()

// syntaxError returns v1's error for data, which is invalid.
func (ps *Plans) syntaxError(data []byte, v any, cfg *option.Config) error {
	if fault, found := scan.Find(data, ps.mode, scan.MaxDepth); found && ps.mode == 0 {
		if err := SyntaxError(data, fault, 0); err != nil {
			return err
		}
	}
	return stdUnmarshal(data, v, cfg) // fails before it touches anything
}

// handedOver counts a call of the standard library unless it has only worded an error.
func handedOver(err error) error {
	if err == nil {
		handover.Note()
	}
	return err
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
	if d.src = src | d.plans.src; d.target.callsOut() {
		d.input = data
	}
	if len(data) > maxPadded {
		d.buf, d.safe = data, len(data)-margin
		return
	}
	d.safe = copy(d.padded, data)
	d.buf = d.buf[:d.safe]
	d.padded[d.safe] = 0
}

// firstValue decodes the first value of the input into the target at p, and returns its end.
func (d *decoder) firstValue(p mem.Ptr) int {
	n, i := d.target.node, 0
	if d.at(0) <= ' ' {
		i = d.space(0)
	}
	d.noteOuter(d.target.pointer, i)
	return n.run(d, n, p, i)
}

// document decodes the whole input into the target at p.
func (d *decoder) document(p mem.Ptr) {
	if i := d.firstValue(p); i != failed && (i < len(d.buf) || d.more) {
		if i = d.space(i); i != failed || d.more && !d.atEOF() {
			d.raise(&Fault{Kind: Trailing, start: i})
		}
	}
}
