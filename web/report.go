package web

import (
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
	body     []byte
	problems []Problem
	offsets  []int // of each problem in body, or nowhere
}

const nowhere = -1

func (r *report) full() bool { return len(r.problems) >= MaxProblems }

func (r *report) add(p Problem, offset int) {
	if !r.full() {
		p.Pointer = shorten(p.Pointer)
		r.problems, r.offsets = append(r.problems, p), append(r.offsets, offset)
	}
}

// addWithin adds problems whose pointers lead on from the value at start, which has the given pointer.
// One about a member that is not there is placed at its nearest ancestor that is.
func (r *report) addWithin(pointer string, start int, problems []Problem) {
	problems = problems[:min(len(problems), MaxProblems)]
	offsets := map[string]int{}
	for _, p := range problems {
		for at := shorten(p.Pointer); at != ""; at = parent(at) {
			offsets[at] = nowhere
		}
	}
	if len(offsets) > 0 {
		findAll(r.body[:walk.ValueEnd(r.body, start)], start, offsets)
	}
	offsets[""] = start
	for _, p := range problems {
		at := shorten(p.Pointer)
		for offsets[at] == nowhere {
			at = parent(at)
		}
		r.add(Problem{Detail: p.Detail, Pointer: pointer + p.Pointer}, offsets[at])
	}
}

// findAll fills in the offsets of pointers into the value that starts at start and ends
// text. It enters only the containers that are listed.
func findAll(text []byte, start int, offsets map[string]int) {
	left := len(offsets)
	for w := (walk.Walker{Src: text, End: start}); left > 0 && w.Step(len(text)); {
		if w.IsName || len(w.Levels) == 0 {
			continue
		}
		pointer := w.Pointer(len(w.Levels))
		if offsets[pointer] == nowhere {
			offsets[pointer] = w.Start
			left--
		} else {
			w.Skip()
		}
	}
}

func (r *report) asError(status int, cause error) *Error {
	type position struct{ line, column int }
	positions := make(map[int]position, len(r.offsets))
	var at position
	passed := 0
	for _, offset := range slices.Sorted(slices.Values(r.offsets)) {
		at.line, at.column = walk.Advance(at.line, at.column, r.body[passed:offset])
		positions[offset], passed = at, offset
	}
	for k, offset := range r.offsets {
		r.problems[k].Line, r.problems[k].Column = positions[offset].line+1, positions[offset].column+1
	}
	return &Error{Status: status, Problems: r.problems, Err: cause}
}

// shorten cuts a long pointer back to one of its ancestors.
func shorten(pointer string) string {
	if len(pointer) <= maxPointer {
		return pointer
	}
	return strings.Clone(parent(pointer[:maxPointer+1]))
}

func parent(pointer string) string { return pointer[:max(strings.LastIndexByte(pointer, '/'), 0)] }
