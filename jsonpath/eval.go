package jsonpath

import (
	"math"
	"slices"

	"github.com/jink-json/jink/internal/iregexp"
	"github.com/jink-json/jink/tree"
)

// A document is what a query runs on. N refers to one of its values. Shadowed
// members are invisible through every method but nextNamed.
type document[N any] interface {
	kind(n N) tree.Kind
	scalar(n N) scalar
	// text returns n as it is written, or nil if the document is not text.
	text(n N) []byte
	// length returns the number of children of an array or object.
	length(n N) int
	// member returns the member with this name, if n is an object that has one.
	member(n N, name string) (N, bool)
	// nextNamed returns the member with this name that follows previous, which
	// is at first n itself. It may return shadowed ones before the one that counts.
	nextNamed(n, previous N, name string) (N, bool)
	// members appends the members of an object.
	members(dst []child[N], object N) []child[N]
	// element returns element i, if n is an array that has one. A negative i counts from the end.
	element(n N, i int64) (N, bool)
	// nextElement returns element i of an array; for i > 0, previous is the one before it.
	nextElement(array, previous N, i int) (N, bool)
	// flat reports whether it is easy to see that no child of n has children.
	flat(n N) bool
	// size returns the length of the whole document in bytes.
	size() int
}

type child[N any] struct {
	node N
	name string
}

type match[N any] struct {
	node N
	text []byte
	at   *step
}

// An evaluator runs a query depth first. Matches, and the children that are
// being gone through, are kept on two stacks that nested queries share.
type evaluator[N any] struct {
	meter
	doc  document[N]
	root N

	matches  []match[N]
	children []child[N]
	enough   int  // the length of matches at which the current query stops
	nested   bool // the current query is in a filter
	locate   bool // keep track of locations

	constants    []operand[N]
	patterns     map[patternKey]*iregexp.Regexp // from the document; nil if malformed
	patternBytes int
}

const all = math.MaxInt

// run returns the first limit matches of p, which stay valid until the next run.
func (e *evaluator[N]) run(p *Path, limit int, locate bool) ([]match[N], error) {
	e.start(p)
	e.matches, e.constants = e.matches[:0], e.constants[:0]
	e.locate = false
	for _, x := range p.constants {
		e.constants = append(e.constants, e.constant(x))
	}
	e.enough, e.locate = limit, locate
	if p.condition == nil || e.test(p.condition, e.root) {
		e.visit(p.query.segments, e.root, nil)
	}
	if e.charge(0); e.err != nil {
		return nil, e.err
	}
	return e.matches, nil
}

// charge counts steps of work, and checks the limits.
func (e *evaluator[N]) charge(steps int64) {
	if e.steps += steps; e.steps > e.maxSteps || int64(len(e.matches)) > e.maxMatches {
		e.overLimit(len(e.matches), e.doc.size)
	}
}

func (e *evaluator[N]) done() bool { return len(e.matches) >= e.enough || e.err != nil }

// into returns the location of a child, if locations are wanted. A member has index -1.
func (e *evaluator[N]) into(at *step, name string, index int) *step {
	if !e.locate {
		return nil
	}
	return &step{at, name, index}
}

// visit applies segments to n, which lies at the given location.
func (e *evaluator[N]) visit(segments []segment, n N, at *step) {
	if e.charge(1); e.done() {
		return
	}
	if len(segments) == 0 {
		m := match[N]{node: n, at: at}
		if !e.nested {
			m.text = e.doc.text(n)
		}
		if len(e.matches) == cap(e.matches) { // append would grow a long list by a quarter, and copy it five times over
			e.matches = slices.Grow(e.matches, len(e.matches)+1)
		}
		e.matches = append(e.matches, m)
		return
	}
	kind := e.doc.kind(n)
	if kind != tree.Object && kind != tree.Array {
		return
	}
	s := &segments[0]
	for i := 0; i < len(s.selectors) && !e.done(); i++ {
		e.steps++
		switch sel := &s.selectors[i]; {
		case sel.kind == wildcardSelector || sel.kind == filterSelector:
			e.visitChildren(segments[1:], n, kind, sel.filter, at)
		case sel.kind == nameSelector && kind == tree.Object:
			e.visitMember(segments[1:], n, sel.name, len(s.selectors) == 1, at)
		case sel.kind == indexSelector && kind == tree.Array:
			e.visitElement(segments[1:], n, sel.index, at)
		case sel.kind == sliceSelector && kind == tree.Array:
			e.visitSlice(segments[1:], n, sel.slice, at)
		}
	}
	if s.descendant && !e.doc.flat(n) {
		e.visitChildren(segments, n, kind, nil, at)
	}
}

func (e *evaluator[N]) visitMember(segments []segment, object N, name string, alone bool, at *step) {
	if !alone {
		if n, ok := e.doc.member(object, name); ok {
			e.visit(segments, n, e.into(at, name, -1))
		}
		return
	}
	// Going into the first member of this name at once, and dropping its matches
	// in the rare case that another follows, lets text be read in a single pass.
	mark := len(e.matches)
	for n, ok := e.doc.nextNamed(object, object, name); ok; n, ok = e.doc.nextNamed(object, n, name) {
		e.matches = e.matches[:mark]
		e.visit(segments, n, e.into(at, name, -1))
	}
}

func (e *evaluator[N]) visitElement(segments []segment, array N, i int64, at *step) {
	if n, ok := e.doc.element(array, i); ok {
		if i < 0 && e.locate {
			i += int64(e.doc.length(array))
		}
		e.visit(segments, n, e.into(at, "", int(i)))
	}
}

// visitChildren visits the children of n that pass filter, which may be nil.
func (e *evaluator[N]) visitChildren(segments []segment, n N, kind tree.Kind, filter *expr, at *step) {
	if kind == tree.Array {
		for i, element := 0, n; !e.done(); i++ {
			var ok bool
			if element, ok = e.doc.nextElement(n, element, i); !ok {
				break
			}
			if filter == nil || e.test(filter, element) {
				e.visit(segments, element, e.into(at, "", i))
			}
		}
		return
	}
	mark := len(e.children)
	e.children = e.doc.members(e.children, n)
	for i := mark; i < len(e.children) && !e.done(); i++ {
		if c := e.children[i]; filter == nil || e.test(filter, c.node) {
			e.visit(segments, c.node, e.into(at, c.name, -1))
		}
	}
	e.children = e.children[:mark]
}

func (e *evaluator[N]) visitSlice(segments []segment, array N, s slice, at *step) {
	if s.step == 0 {
		return
	}
	// A slice that runs forward between fixed indexes needs no more than it selects.
	forward := s.step > 0 && s.start >= 0 && s.end >= 0
	mark := len(e.children)
	for i, element := 0, array; !forward || !e.done() && (!s.hasEnd || int64(i) < s.end); i++ {
		var ok bool
		if element, ok = e.doc.nextElement(array, element, i); !ok {
			break
		}
		e.steps++
		if !forward {
			e.children = append(e.children, child[N]{node: element})
		} else if offset := int64(i) - s.start; offset >= 0 && offset%s.step == 0 {
			e.visit(segments, element, e.into(at, "", i))
		}
	}
	from, to := s.bounds(int64(len(e.children) - mark))
	for i := from; (s.step > 0 && i < to || s.step < 0 && i > to) && !e.done(); i += s.step {
		e.visit(segments, e.children[mark+int(i)].node, e.into(at, "", int(i)))
	}
	e.children = e.children[:mark]
}
