package encode

import "errors"

// Without the bridge, only the standard library can give a method a coder that stands in
// the middle of the text. Few values have such a method, but the type of an interface does
// not tell. So a call that might meet one begins tentatively:
//
//  1. It encodes as usual. If it meets a value that needs a coder, it drops its output,
//     and the standard library does the whole call.
//  2. Before the first thing that cannot be undone, a method or a Write, it searches the
//     value for such a part, and hands over only if there is one.
//
// So no method runs twice, and most calls never search.

// errHandOver ends a call that has had no effect, and that the standard library must do again.
var errHandOver = errors.New("json: the call is left to the standard library")

// maxHeldBack is how much a tentative call gathers before its first Write. A text up to that
// long needs no search.
const maxHeldBack = 120 << 10

// tentative is the argument of a call that may still be handed over. It is zero otherwise.
type tentative struct {
	root  *root
	value any
}

// beginTentatively reports whether the engine should start on v.
func (e *encoder) beginTentatively(r *root, v any) bool {
	if e.plans.leavesAllToStd {
		return false
	}
	if r.wasHandedOver.Load() { // the work would probably be lost again
		needs := e.rootNeedsCoder(r, v)
		if !needs {
			r.wasHandedOver.Store(false)
		}
		return !needs
	}
	e.tentative = tentative{r, v}
	e.out.batch = maxHeldBack
	return true
}

// holdsBack reports whether b is too short to be flushed yet.
func (e *encoder) holdsBack(b []byte) bool { return e.tentative.root != nil && len(b) <= maxHeldBack }

// commit is called before what cannot be undone. If it returns false, the call has failed with errHandOver.
func (e *encoder) commit(b []byte) bool {
	return e.tentative.root == nil || e.commitUnlessCoderIsNeeded(b)
}

func (e *encoder) commitUnlessCoderIsNeeded(b []byte) bool {
	if e.rootNeedsCoder(e.tentative.root, e.tentative.value) {
		e.handOver(b)
		return false
	}
	e.tentative = tentative{}
	return true
}

// handOver ends a tentative call.
func (e *encoder) handOver(b []byte) []byte {
	e.tentative.root.wasHandedOver.Store(true)
	return e.fail(b, errHandOver)
}
