package web

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/jink-json/jink/json"
	"github.com/jink-json/jink/rawjson"
)

// An Error says why a body was refused. Its text, its JSON form and its
// Problems are safe to show a client: they name no Go type, and repeat nothing
// of the body but the member names in a pointer.
type Error struct {
	Status   int       // 400 or 413; 500 if the fault is the server's
	Problems []Problem // the first one found; a handler may add its own
	Err      error     // the cause, for the server's log only
}

// A Problem is one thing wrong with a body. Line and Column count from 1, and
// are zero if the problem has no one place.
type Problem struct {
	Detail  string `json:"detail"`
	Pointer string `json:"pointer,omitempty"` // RFC 6901
	Line    int    `json:"line,omitempty"`
	Column  int    `json:"column,omitempty"`
}

func (e *Error) Error() string {
	if len(e.Problems) == 0 {
		return http.StatusText(e.Status)
	}
	texts := make([]string, len(e.Problems))
	for i, p := range e.Problems {
		texts[i] = p.Detail
		if p.Pointer != "" {
			texts[i] += fmt.Sprintf(" at %q", p.Pointer)
		}
		if p.Line > 0 {
			texts[i] += fmt.Sprintf(" (line %d, column %d)", p.Line, p.Column)
		}
	}
	return strings.Join(texts, "; ")
}

// Unwrap returns e.Err.
func (e *Error) Unwrap() error { return e.Err }

// StatusCode returns e.Status, under the name that frameworks look for.
func (e *Error) StatusCode() int { return e.Status }

// MarshalJSON encodes e as problem details (RFC 9457), without e.Err.
func (e *Error) MarshalJSON() ([]byte, error) {
	return json.Marshal(struct {
		Title  string    `json:"title"`
		Status int       `json:"status"`
		Errors []Problem `json:"errors,omitempty"`
	}{http.StatusText(e.Status), e.Status, e.Problems})
}

func newError(status int, p Problem, cause error) *Error {
	return &Error{Status: status, Problems: []Problem{p}, Err: cause}
}

func internalError(cause error) *Error {
	return &Error{Status: http.StatusInternalServerError, Err: cause}
}

func tooManyBytes(limit int64) *Error {
	detail := fmt.Sprintf("the body is longer than %d bytes", limit)
	return newError(http.StatusRequestEntityTooLarge, Problem{Detail: detail}, rawjson.ErrTooLarge)
}

func tooManyValues(limit int) *Error {
	detail := fmt.Sprintf("the body has more than %d values", limit)
	return newError(http.StatusRequestEntityTooLarge, Problem{Detail: detail}, rawjson.ErrTooLarge)
}

// malformed words an error of rawjson.Validate without what it found.
func (c *config) malformed(err error, body []byte) *Error {
	if len(bytes.Trim(body, " \t\r\n")) == 0 {
		return newError(http.StatusBadRequest, Problem{Detail: "the body is empty"}, err)
	}
	p := Problem{Detail: "invalid JSON"}
	if e, ok := errors.AsType[*rawjson.Error](err); ok {
		p.place(e)
		switch {
		case errors.Is(err, rawjson.ErrTooDeep):
			p.Detail = fmt.Sprintf("nested more than %d deep", c.maxDepth)
		case errors.Is(err, rawjson.ErrDuplicateName):
			p.Detail = "duplicate name"
		case errors.Is(err, io.ErrUnexpectedEOF):
			p.Detail += ": the body ends too early"
		case e.Cause != "":
			p.Detail += ": " + e.Cause
		case e.Expected != "":
			p.Detail += ": expected " + e.Expected
		}
	}
	return newError(http.StatusBadRequest, p, err)
}

// maxPointer bounds how much of a body's names can come back in a problem.
const maxPointer = 256

// place takes e's position. A long pointer is cut back to one of its ancestors.
func (p *Problem) place(e *rawjson.Error) {
	p.Pointer, p.Line, p.Column = e.Pointer, e.Line, e.Column
	if len(p.Pointer) > maxPointer {
		p.Pointer = strings.Clone(p.Pointer[:strings.LastIndexByte(p.Pointer[:maxPointer+1], '/')])
	}
}

// placeAt takes the position of the value at body[start], which rawjson works
// out when it meets a fault there.
func (p *Problem) placeAt(body []byte, start int) {
	if e, ok := errors.AsType[*rawjson.Error](rawjson.Validate(append(slices.Clip(body[:start]), '?'))); ok {
		p.place(e)
	}
}
