package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/jink-json/jink/cmd/jink/internal/charset"
	"github.com/jink-json/jink/cmd/jink/internal/terminal"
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
	at := func(line, column int) string { return fmt.Sprintf("%s:%d:%d", name, line, column) }
	record, inRecord := err.(*stream.RecordError)
	if e, ok := errors.AsType[*rawjson.Error](err); ok {
		a.fail(exitBadInput, at(e.Line, e.Column), cause(e)+hint(path, e, record), e.Excerpt())
	} else if inRecord {
		text := record.Err.Error()
		if record.Text == nil && errors.Is(err, rawjson.ErrTooLarge) {
			text = "the record is " + text + "; raise it with --max-record"
		}
		a.fail(exitBadInput, at(record.Line, record.Column), text, "")
	} else if e, ok := errors.AsType[*yamljson.Error](err); ok {
		a.fail(exitBadInput, at(e.Line, e.Column), e.Cause, e.Excerpt)
	} else if e, ok := errors.AsType[*charset.Error](err); ok {
		a.fail(exitBadInput, at(e.Line, e.Column), e.Cause, "")
	} else if e, ok := err.(*fs.PathError); ok {
		a.fail(exitTrouble, name, fmt.Sprintf("cannot %s: %v", e.Op, e.Err), "")
	} else if _, ok := err.(trouble); ok {
		a.fail(exitTrouble, name, err.Error(), "")
	} else {
		a.fail(exitBadInput, name, err.Error(), "")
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

// hint suggests another way to read a file that seems to be of another format.
func hint(path string, e *rawjson.Error, record *stream.RecordError) string {
	switch {
	case formatOf(path) == formatYAML:
		return " (only 'jink convert' reads YAML)"
	case e.Found == "'`'" && e.Column == 1:
		return " (remove the Markdown code fence around the JSON)"
	case e.Expected == "UTF-8":
		return " (the file may be in a legacy encoding such as Windows-1252; save it as UTF-8)"
	case record == nil && strings.Contains(e.Cause, "top-level value"):
		return " (for one value per line, use --ndjson)"
	case record != nil && len(record.Text) == 1 && errors.Is(e, io.ErrUnexpectedEOF):
		return " (an NDJSON record must be on one line; for one document, use --ndjson=false)"
	}
	return ""
}

// fail prints a message, with an excerpt that ends in a caret if there is one.
func (a *app) fail(status int, where, message, excerpt string) {
	a.status = max(a.status, status)
	a.failures++
	a.progress.Clear()
	if terminal.WantsColor(os.Stderr) {
		where = terminal.Bold + where + terminal.Reset
		if rest, ok := strings.CutSuffix(excerpt, "^"); ok {
			excerpt = rest + terminal.Red + "^" + terminal.Reset
		}
	}
	if excerpt != "" {
		excerpt += "\n"
	}
	fmt.Fprintf(os.Stderr, "%s: %s\n%s", where, message, excerpt)
}
