package datacmd

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/jink-json/jink/cmd/jink/internal/cli"
	"github.com/jink-json/jink/cmd/jink/internal/csvjson"
	"github.com/jink-json/jink/cmd/jink/internal/yamljson"
	"github.com/jink-json/jink/rawjson"
	"github.com/jink-json/jink/stream"
)

// A trouble is a failure that is not the fault of what a file holds.
type trouble struct{ error }

// A fileError carries an error out of the task on one file while that reads another.
type fileError struct {
	path string
	error
}

func (e fileError) Unwrap() error { return e.error }

// report tells the user what went wrong with a file, as "file:line:column: cause".
func (a *app) report(path string, err error) {
	if !a.flush() && errors.Is(err, a.stdout.err) {
		return // flush has said what there is to say
	}
	if e, ok := err.(fileError); ok {
		path, err = e.path, e.error
	}
	name := displayName(path)
	at := func(line, column int) string {
		if line == 0 {
			return name
		}
		return fmt.Sprintf("%s:%d:%d", name, line, column)
	}
	record, inRecord := err.(*stream.RecordError)
	if e, ok := errors.AsType[*rawjson.Error](err); ok {
		message, excerpt := cause(e), e.Excerpt()
		if hint := a.hint(path, e, record); hint != "" {
			message += " (" + hint + ")"
		}
		if isNotText(e) {
			excerpt = ""
		}
		a.fail(cli.BadInput, at(e.Line, e.Column), message, excerpt)
	} else if inRecord {
		text := record.Err.Error()
		if record.Text == nil && errors.Is(err, rawjson.ErrTooLarge) {
			text = "the record is " + text + "; raise it with --max-record"
		}
		a.fail(cli.BadInput, at(record.Line, record.Column), text, "")
	} else if e, ok := errors.AsType[*yamljson.Error](err); ok {
		a.fail(cli.BadInput, at(e.Line, e.Column), e.Cause, e.Excerpt)
	} else if e, ok := errors.AsType[*csvjson.Error](err); ok {
		a.fail(cli.BadInput, at(e.Line, e.Column), e.Cause, "")
	} else if e, ok := err.(*fs.PathError); ok {
		a.fail(cli.Trouble, name, fmt.Sprintf("cannot %s: %v", e.Op, e.Err), "")
	} else if _, ok := err.(trouble); ok {
		a.fail(cli.Trouble, name, err.Error(), "")
	} else {
		a.fail(cli.BadInput, name, err.Error(), "")
	}
}

// cause is an error's message without its position.
func cause(e *rawjson.Error) string {
	switch {
	case errors.Is(e, rawjson.ErrDuplicateName):
		return "duplicate name " + e.Found
	case e.Cause != "":
		return e.Cause
	case e.Found != "" && e.Expected != "":
		return "found " + e.Found + ", expected " + e.Expected
	}
	bare := *e
	bare.Pointer = ""
	_, text, _ := strings.Cut(bare.Error(), ": ")
	return text
}

// fail is tell for a failure.
func (a *app) fail(status cli.Status, where, message, excerpt string) {
	a.status = max(a.status, status)
	a.failures++
	a.tell(where, message, excerpt)
}

// warn tells of something about a file that is no failure.
func (a *app) warn(path, message string) {
	a.flush()
	a.tell(displayName(path), "warning: "+message, "")
}

// errStderrClosed ends the work on a file once its faults can no longer be told.
var errStderrClosed = errors.New("standard error is closed")

// tell prints a message, with an excerpt that ends in a caret if there is one.
func (a *app) tell(where, message, excerpt string) {
	a.progress.Clear()
	if !cli.Tell(where, message, excerpt) {
		a.stderrClosed = true
	}
}
