package encode

import (
	"sync"

	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/nameset"
	"github.com/jink-json/jink/internal/pool"
)

// Who holds what:
//
//	Memory                           Holder                     Comes back in
//	an encoder and its workspace     one running call           end
//	output.own                       that encoder               end, with it
//	the buffers a call grows into    that call                  end
//	a finished text, during Write    the caller of Borrow       Return
//	the buffer of a caller's coder   that coder; never pooled
//	the names of a large map         the walk of that map       endWalk
//	the state of a very deep value   that call                  end
//
// A panic skips all of these, so the collector gets what the call held. Large things wait in
// pools that small calls never touch, so the collector frees them once large calls stop.

// An encoderPool holds idle encoders, and bounds what each keeps.
type encoderPool struct {
	idle         sync.Pool
	maxOwn       int // for output.own
	maxWorkspace int
}

// maxOwn is the largest buffer that stays with an encoder.
const maxOwn = 64 << 10

var (
	// forMemory serves the calls that finish their text before any of it is written.
	forMemory = encoderPool{maxOwn: maxOwn, maxWorkspace: 512 << 10}

	// largeBuffers holds what recent large texts have ended in. Starting in one saves
	// growing through the size classes, which copies the text twice over.
	largeBuffers sync.Pool // of *[]byte
)

// begin takes an encoder from home, for one call.
func (ps *Plans) begin(home *encoderPool, cfg *option.Config) *encoder {
	e, _ := home.idle.Get().(*encoder)
	if e == nil {
		e = &encoder{home: home}
	}
	if e.cfg != cfg || e.plans != ps {
		e.configure(ps, cfg)
		e.layout.set(cfg)
	}
	return e
}

// start returns an empty buffer for a call that finishes its text in memory.
func (e *encoder) start(r *root) []byte {
	if e.out.own == nil {
		e.out.own = pool.Get(1 << 10)
	}
	b := e.out.own
	if r.wasLarge.Load() {
		b = e.out.takeLarge(r)
	}
	e.setLimit(b)
	return b
}

// takeLarge returns an idle large buffer, or else o.own. It never allocates on a guess.
func (o *output) takeLarge(r *root) []byte {
	box, _ := largeBuffers.Get().(*[]byte)
	if box == nil {
		r.wasLarge.Store(false)
		return o.own
	}
	b := *box
	*box = nil
	o.box, o.borrowed = box, append(o.borrowed, b)
	return b
}

// larger returns an empty buffer for at least size bytes. The one that it replaces stays
// borrowed until the call ends, since a step that gives up goes on in the buffer it was given.
func (o *output) larger(size int) []byte {
	if o.isCallers {
		return make([]byte, 0, size)
	}
	b := pool.Get(size)
	o.borrowed = append(o.borrowed, b)
	return b
}

// end gives back e and its buffers, of which b has the output, and returns the error of its call.
func (e *encoder) end(r *root, b []byte) error {
	if len(e.out.borrowed) > 0 || cap(b) != cap(e.out.own) {
		e.returnOutgrown(r, b)
		e.returnLast(b)
	}
	return e.release()
}

// endLending is end for a caller that takes the output with it; see Borrow. There is
// room for a newline after the text.
func (e *encoder) endLending(r *root, b []byte) ([]byte, error) {
	if e.err != nil {
		return nil, e.end(r, b)
	}
	if !isWellUsed(b) || len(b) == cap(b) {
		text := append(pool.Get(len(b)+1), b...)
		return text, e.end(r, b)
	}
	e.returnOutgrown(r, b)
	if sameBuffer(b, e.out.own) || cap(e.out.own) < cap(b) && cap(b) <= e.home.maxOwn {
		e.out.replaceOwn(b, pool.Get(cap(b)))
	}
	return b, e.release()
}

// Return takes back a text from Borrow.
func Return(text []byte) {
	if len(text) > maxOwn {
		largeBuffers.Put(new(text[:0]))
	} else {
		pool.Put(text)
	}
}

// returnOutgrown gives back the borrowed buffers but for b, the last.
func (e *encoder) returnOutgrown(r *root, b []byte) {
	for k, outgrown := range e.out.borrowed {
		if !sameBuffer(outgrown, b) {
			pool.Put(outgrown)
		}
		e.out.borrowed[k] = nil
	}
	e.out.borrowed = e.out.borrowed[:0]
	if isLarge := len(b) > maxOwn; e.home == &forMemory && isLarge != r.wasLarge.Load() {
		r.wasLarge.Store(isLarge)
	}
}

// returnLast keeps or gives back the buffer in which the call has ended.
func (e *encoder) returnLast(b []byte) {
	o := &e.out
	switch {
	case sameBuffer(b, o.own):
	case cap(o.own) < cap(b) && cap(b) <= e.home.maxOwn:
		o.replaceOwn(b, b[:0])
	case len(b) > maxOwn && isWellUsed(b):
		if o.box == nil {
			o.box = new([]byte)
		}
		*o.box = b[:0]
		largeBuffers.Put(o.box)
		o.box = nil
	default:
		pool.Put(b)
	}
}

// replaceOwn makes next the encoder's buffer. The old one is given back, unless it is inUse.
func (o *output) replaceOwn(inUse, next []byte) {
	if !sameBuffer(inUse, o.own) {
		pool.Put(o.own)
	}
	o.own = next
}

func isWellUsed(b []byte) bool { return len(b) >= cap(b)/4 }

func sameBuffer(a, b []byte) bool { return mem.Data(a) == mem.Data(b) }

// release puts e back in its pool with nothing of the caller's in it, and returns the error of its call.
func (e *encoder) release() error {
	err := e.err
	if e.panicked {
		return err
	}
	if err != nil {
		e.err, e.partial, e.inName, e.cycles.refs = nil, nil, false, 0
	}
	if e.cfg.Marshalers != nil || e.cfg.Unmarshalers != nil { // cfg holds the caller's functions
		e.cfg = nil
	}
	if e.tentative.root != nil {
		e.tentative = tentative{}
	}
	if e.cycles.deep != nil {
		e.returnDeepState()
	}
	if len(e.work.scratch.written) > 0 {
		e.work.scratch.forget()
	}
	e.work.scratch.isNested = false
	e.trail.Reset()
	e.coders.reset()
	e.out.writing, e.out.isCallers, e.out.base = false, false, 0
	if e.work.size()+e.shapes.size > e.home.maxWorkspace {
		e.work, e.shapes = workspace{}, shapes{}
	}
	e.home.idle.Put(e)
	return err
}

// workspace is the scratch space of an encoder. Between calls it refers to no value of the caller's.
type workspace struct {
	held      []any   // gives addresses to values that interfaces hold
	walks     []*walk // by the nesting of maps
	walkDepth int
	tmp       []byte
	scratch   scratch // for copies of a map's keys and values
	nameSets  nameset.Pool
	mapBytes  int // the most that one map has left in walks, scratch and nameSets
}

// size estimates the bytes that w holds.
func (w *workspace) size() int {
	const perHeld, perWalk = 16, 1 << 10
	return cap(w.tmp) + perHeld*cap(w.held) + perWalk*len(w.walks) + w.mapBytes
}
