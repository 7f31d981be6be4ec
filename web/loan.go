package web

import (
	"bytes"
	"reflect"
	"sync"
	"sync/atomic"

	"github.com/jink-json/jink/internal/mem"
)

// An UnmarshalJSON method may call BindBytes on its text, and so may the methods that this call
// reaches, thousands of levels deep. Were each such inner call on its own, each would copy the
// rest of the body for its methods, and validate again what the calls inside it have validated.
//
// A method has no argument that could lead to the outer call, but its text does. The outermost
// call lends one copy of the body to all methods, and lists it in loans while it runs. A call
// whose body lies in a listed copy is an inner one.

// A loan is the copy of a body that decoding methods get parts of.
type loan struct {
	lent     []byte // which methods may keep or even change
	original []byte // which stays valid

	mu    sync.Mutex // a method may start goroutines
	done  map[check]bool
	bound map[int]*shape // what the latest inner Bind has taken the value at an offset as
}

// A check is one pass over one value of a body.
type check struct {
	pass   pass
	offset int
	typ    reflect.Type
}

type pass uint8

const (
	checkingNames pass = iota
	validating
)

var loans = struct {
	sync.RWMutex
	count atomic.Int32 // of open, which spares most calls the lock
	open  map[*loan]bool
}{open: map[*loan]bool{}}

// A nesting is one call's share in a loan. It is zero for a call that has none.
type nesting struct {
	loan           *loan
	lent, original []byte  // the call's body, in the loan's two texts
	start          int     // and its offset there
	isInner        bool    // a method has made the call
	claimed        []check // by an inner call
}

func newLoan(body []byte) nesting {
	l := &loan{lent: bytes.Clone(body), original: body}
	loans.Lock()
	defer loans.Unlock()
	loans.open[l] = true
	loans.count.Add(1)
	return nesting{loan: l, lent: l.lent, original: body}
}

func (l *loan) end() {
	loans.Lock()
	defer loans.Unlock()
	delete(loans.open, l)
	loans.count.Add(-1)
}

// joinLoan returns the share of an inner call, if body is a part of an open loan that no method has changed.
func joinLoan(body []byte) nesting {
	if loans.count.Load() == 0 {
		return nesting{}
	}
	loans.RLock()
	defer loans.RUnlock()
	for l := range loans.open {
		if !mem.Overlap(body[:1], l.lent) {
			continue
		}
		start := mem.Distance(&l.lent[0], &body[0])
		if original := l.original[start:]; bytes.HasPrefix(original, body) {
			return nesting{loan: l, lent: body, original: original[:len(body)], start: start, isInner: true}
		}
	}
	return nesting{}
}

// claim reports whether the pass over n is this call's to make, as no inner call has made it.
func (c *call) claim(p pass, n node, s *shape) bool {
	l := c.nesting.loan
	if l == nil || n == noNode {
		return true
	}
	key := check{p, c.nesting.start + c.report.text.start(n), s.typ}
	l.mu.Lock()
	isDone := l.done[key]
	l.mu.Unlock()
	if !isDone && c.nesting.isInner && c.config.bind {
		c.nesting.claimed = append(c.nesting.claimed, key)
	}
	return !isDone
}

// boundAt returns the shape as which an inner Bind has taken the value at an offset of this call's body, or nil.
func (n *nesting) boundAt(offset int) *shape {
	if n.loan == nil {
		return nil
	}
	n.loan.mu.Lock()
	defer n.loan.mu.Unlock()
	return n.loan.bound[n.start+offset]
}

// commit tells the outer calls what this inner Bind has found in order: its value, which starts at offset and has
// the shape s. A call that has failed tells nothing, since its method may go on to decode in another way.
func (n *nesting) commit(s *shape, offset int) {
	n.loan.mu.Lock()
	defer n.loan.mu.Unlock()
	if n.loan.done == nil {
		n.loan.done, n.loan.bound = map[check]bool{}, map[int]*shape{}
	}
	n.loan.bound[n.start+offset] = s
	for _, key := range n.claimed {
		n.loan.done[key] = true
	}
}
