// Package decode turns JSON into Go values, in one pass, by running a plan that
// is compiled once for each type and set of flags.
//
// A plan is a graph of nodes (plan.go, compile.go). Each node has a step, which
// decodes one kind of value; most files here hold the steps for one kind. Steps read
// through package input, allocate through package alloc, and handle what succeeds. For
// anything else they raise a fault (fault.go), which errors_classic.go or
// errors_modern.go turns into the standard library's error.
//
// Calls come in through unmarshal.go for text in memory, reader_modern.go for a reader or
// a jsontext.Decoder, and inspect.go for package web, which wants every fault. undo.go
// keeps v1's promise that invalid text leaves the target alone.
package decode

import (
	"sync"

	"github.com/jink-json/jink/internal/alloc"
	"github.com/jink-json/jink/internal/codec/input"
	"github.com/jink-json/jink/internal/codec/names"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/nameset"
	"github.com/jink-json/jink/internal/scan"
)

// failed is what a step returns once the call has ended. A step that is given it, by a function
// that has met wrong text, raises the fault. That is the step in which the standard library
// would have met it, with the same effects on the target.
const failed = input.Failed

// decoder is the state of one call, and of those that its methods make on its coder.
type decoder struct {
	in    input.Text
	call  call
	alloc alloc.Allocator
	undo  undoState

	lender   lender      // what methods are shown of the input
	pointers pointerWalk // the pointers and interfaces that lead to the current value
	coder    coderState  // the jsontext.Decoder that takes turns with the engine
	members  memberStack // of objects that become values of type any
	keys     keyGuesses  // and their names
	numbers  numberStage // of short lists
	nameSets nameset.Pool
	sampler  names.Sampler
	pool     *sync.Pool // that it goes back to
}

// call is what a nested call has of its own.
type call struct {
	flags  option.Flags
	plans  *Plans
	cfg    *option.Config
	target *root
	inName bool  // a map key is being decoded
	err    error // the first error, or the one that ended the call
	faults int   // after which decoding went on

	inspection *inspection   // nil unless the call is one of Inspect
	unknown    *unknownPaths // nil unless it is one of UnmarshalListingUnknown
}

// A decoder has one holder, from begin to end. If its call panics it is not returned, so
// no broken state is reused.
var (
	// decoders serve text in memory. They keep a bounded amount of scratch space.
	decoders sync.Pool
	// leanDecoders serve readers. They keep almost none, since they may wait in Read for ever.
	leanDecoders sync.Pool
)

func (ps *Plans) begin(pool *sync.Pool, cfg *option.Config, target *root) *decoder {
	d, ok := pool.Get().(*decoder)
	if !ok {
		d = newDecoder(pool)
	}
	if d.call.target != target || d.call.cfg != cfg { // a root belongs to one Plans
		d.call = call{flags: ps.flags, plans: ps, cfg: cfg, target: target}
		d.in.Checks = ps.checks
	}
	return d
}

func newDecoder(pool *sync.Pool) *decoder {
	d := &decoder{in: input.New(), pool: pool}
	if pool == &decoders {
		d.alloc.Staging.KeepChunks()
	}
	return d
}

// end recycles d and returns the error of its call. Each reset writes a pointer only if
// it has to, since small calls notice a write barrier.
func (d *decoder) end() error {
	err := d.call.err
	if err != nil {
		d.call.err = nil
	}
	d.call.inName = false
	d.in.Reset()
	d.undo.reset()
	d.lender.reset()
	d.pointers.reset()
	d.coder.reset()
	d.members.reset()
	if d.pool == &leanDecoders {
		d.shrink()
	}
	d.pool.Put(d)
	return err
}

// shrink drops the scratch space that a call has grown, which another should not hold while it waits.
func (d *decoder) shrink() {
	d.in.Shrink()
	d.members.shrink()
	d.nameSets.Shrink()
}

// firstValue decodes the first value of the input into the target at p, and returns its end.
func (d *decoder) firstValue(p mem.Ptr) int {
	n, i := d.call.target.node, 0
	if d.in.At(0) <= ' ' {
		i = d.in.Space(0)
	}
	return n.step(d, n, p, i)
}

// document decodes the whole input into the target at p.
func (d *decoder) document(p mem.Ptr) {
	i := d.firstValue(p)
	if i == failed || i == len(d.in.Buf) && !d.in.Streaming() {
		return
	}
	i = d.in.Space(i)
	if i != failed || d.in.Streaming() && !d.in.AtEOF() {
		d.raise(&fault{kind: Trailing, start: i})
	}
}

// has reports whether the call has any of flags.
func (d *decoder) has(flags option.Flags) bool { return d.call.flags.Has(flags) }

// valueEnd returns the end of the value at i, in a text that is valid.
func (d *decoder) valueEnd(i int) int { return i + scan.SkipValid(d.in.Buf[i:]) }
