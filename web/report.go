package web

import (
	"cmp"
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/jink-json/jink/internal/walk"
)

// MaxProblems is the most problems that an [Error] from this package lists.
const MaxProblems = 50

// maxPointer bounds how much of a body's names can come back in a problem.
const maxPointer = 256

// A report gathers the problems of a valid body, and then finds all their lines and columns in one pass.
type report struct {
	text      outline
	limit     int // of problems
	problems  []Problem
	offsets   []int   // of each problem in the body
	causes    []error // for the server's log
	ambiguous bool    // a problem is a duplicate name, which has status 400
	fatal     error   // a fault of the server's own, which takes the place of all problems
}

func (r *report) full() bool { return len(r.problems) >= r.limit || r.fatal != nil }

func (r *report) add(p Problem, offset int) {
	if !r.full() {
		p.Pointer = shorten(p.Pointer)
		r.problems = append(r.problems, p)
		r.offsets = append(r.offsets, offset)
	}
}

// addWithin adds a problem whose pointer leads on from n, which has the shape s if that is not nil.
// One about a member that is not there is placed at its nearest ancestor that is.
func (r *report) addWithin(n node, s *shape, p Problem) {
	if r.full() {
		return
	}
	n, rest := r.text.follow(n, s, shorten(p.Pointer))
	pointer, cut := r.text.pointer(n)
	if !cut {
		pointer += rest
	}
	r.add(Problem{Detail: p.Detail, Pointer: pointer}, r.text.start(n))
}

// addCause keeps err, which user code has returned, for the log.
func (r *report) addCause(err error) {
	nested, ok := errors.AsType[*Error](err)
	if !ok || nested == nil {
		r.causes = append(r.causes, err)
		return
	}
	if nested.Status == http.StatusInternalServerError {
		r.fatal = cmp.Or(nested.Err, err)
		return
	}
	r.ambiguous = r.ambiguous || slices.ContainsFunc(nested.Problems, func(p Problem) bool { return p.Detail == duplicateName })
	// This report has the nested problems now. Keeping them at each level of a deep body would multiply them.
	if err == error(nested) && nested.Err != nil { //nolint:errorlint // a wrapping of the user's is kept
		err = nested.Err
	}
	r.causes = append(r.causes, err)
}

// asError returns nil if nothing has been reported. The status is for problems other than a duplicate name.
func (r *report) asError(status int) *Error {
	if r.fatal != nil {
		return internalError(r.fatal)
	}
	if len(r.problems) == 0 {
		return nil
	}
	if r.ambiguous {
		status = http.StatusBadRequest
	}
	type position struct{ line, column int }
	positions := make(map[int]position, len(r.offsets))
	var at position
	passed := 0
	for _, offset := range slices.Sorted(slices.Values(r.offsets)) {
		at.line, at.column = walk.Advance(at.line, at.column, r.text.body[passed:offset])
		positions[offset], passed = at, offset
	}
	for k, offset := range r.offsets {
		r.problems[k].Line, r.problems[k].Column = positions[offset].line+1, positions[offset].column+1
	}
	return &Error{Status: status, Problems: r.problems, Err: join(r.causes)}
}

// join is errors.Join, but leaves a single error as it is.
func join(errs []error) error {
	if len(errs) == 1 {
		return errs[0]
	}
	return errors.Join(errs...)
}

// shorten cuts a long pointer back to one of its ancestors.
func shorten(pointer string) string {
	if len(pointer) <= maxPointer {
		return pointer
	}
	return strings.Clone(pointer[:max(strings.LastIndexByte(pointer[:maxPointer+1], '/'), 0)])
}
