package web

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/jink-json/jink/json"
	"github.com/jink-json/jink/rawjson"
)

// An Error says why a body was refused. Its text, its JSON form and its
// Problems are safe to show a client: they name no Go type, and repeat nothing
// of the body but the member names in a pointer, unless the text of an [Invalid] does.
type Error struct {
	Status   int       // 400, 413, 415 or 422; 500 if the fault is the server's
	Problems []Problem // in the order found; a handler may add its own
	Err      error     // the cause, for the server's log only

	// Type and Instance are the URIs that RFC 9457 has for the kind of problem and
	// for this occurrence. They are the handler's to set, and are sent if it does.
	Type, Instance string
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
func (e *Error) Unwrap() error {
	if e == nil { // a check declared to return *Error gives one inside an error that is not nil
		return nil
	}
	return e.Err
}

// StatusCode returns e.Status, under the name that frameworks look for.
func (e *Error) StatusCode() int { return e.Status }

// MarshalJSON encodes e as problem details (RFC 9457), without e.Err.
func (e *Error) MarshalJSON() ([]byte, error) {
	return json.Marshal(struct {
		Type     string    `json:"type,omitempty"`
		Title    string    `json:"title"`
		Status   int       `json:"status"`
		Instance string    `json:"instance,omitempty"`
		Errors   []Problem `json:"errors,omitempty"`
	}{e.Type, http.StatusText(e.Status), e.Status, e.Instance, e.Problems})
}

func newError(status int, p Problem, cause error) *Error {
	return &Error{Status: status, Problems: []Problem{p}, Err: cause}
}

func internalError(cause error) *Error {
	return &Error{Status: http.StatusInternalServerError, Err: cause}
}

// emptyBody has the cause that a json.Decoder gives, by which handlers make a body optional.
func emptyBody() *Error {
	return newError(http.StatusBadRequest, Problem{Detail: "the body is empty"}, io.EOF)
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
		return emptyBody()
	}
	p := Problem{Detail: "invalid JSON"}
	if e, ok := errors.AsType[*rawjson.Error](err); ok {
		p.Pointer, p.Line, p.Column = shorten(e.Pointer), e.Line, e.Column
		switch {
		case errors.Is(err, rawjson.ErrTooDeep):
			p.Detail = fmt.Sprintf("nested more than %d deep", c.maxDepth)
		case errors.Is(err, rawjson.ErrDuplicateName):
			if c.bind && rawjson.Validate(body, rawjson.MaxDepth(c.maxDepth)) == nil {
				return duplicates(body, err)
			}
			p.Detail = duplicateName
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
