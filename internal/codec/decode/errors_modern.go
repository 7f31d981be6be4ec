//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package decode

import (
	"encoding/json/jsontext"
	"errors"
	"io"
	"reflect"
	"strings"
	"sync"

	"github.com/jink-json/jink/internal/codec/fields"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/codec/stdjson"
)

// The errors in this file are those that no single value explains: they come
// from user code, or from what an array or object held before.

var (
	errAmbiguousName = errors.New("ambiguous object member name")
	errNilEmbedded   = errors.New("cannot set embedded pointer to unexported struct type")
	errRawNotObject  = errors.New("embedded raw value must be a JSON object")
	errTooFew        = errors.New("too few array elements")
	errTooMany       = errors.New("too many array elements")
)

// ambiguity is the standard library's error for a name that matches two fields.
// Copies of it also supply the private field that says "unmarshal".
var ambiguity = sync.OnceValue(func() *stdjson.SemanticError {
	var v struct{ Ab, AB int }
	if e, ok := stdjson.UnmarshalV2([]byte(`{"ab":0}`), &v, stdjson.MatchCaseInsensitiveNames(true)).(*stdjson.SemanticError); ok {
		return e
	}
	return &stdjson.SemanticError{Err: errAmbiguousName}
})

// semantic returns an error about the token or value from start to end.
func (d *decoder) semantic(t reflect.Type, cause error, start, end int) *stdjson.SemanticError {
	e := *ambiguity()
	e.GoType, e.Err, e.JSONKind = t, cause, jsontext.Value(d.buf[start:end]).Kind()
	if d.err == nil { // later errors are dropped, so their paths need not be built
		e.JSONPointer = jsontext.Pointer(d.Pointer(d.buf, d.Depth))
	}
	switch {
	case !d.flags.Has(option.Legacy):
	case e.JSONKind == '[' || e.JSONKind == '{':
		start++
	default:
		start = end
	}
	e.ByteOffset = d.base + int64(start)
	return &e
}

// echo is a value whose method fails with a given error.
type echo struct{ err error }

func (e *echo) UnmarshalJSON([]byte) error { return e.err }

var ioErrorType = sync.OnceValue(func() reflect.Type {
	return reflect.TypeOf(readToken(jsontext.NewDecoder(&scene{d: &decoder{stream: stream{readErr: io.ErrNoProgress}}})))
})

func isIOError(err error) bool { return reflect.TypeOf(err) == ioErrorType() }

// report ends the call with err, or returns end if v1 goes on after it.
func (d *decoder) report(err error, end int) int {
	if !d.flags.Has(option.Legacy) {
		return d.fail(err)
	}
	if !d.verify() {
		return failed
	}
	_, fatal := err.(*jsontext.SyntacticError)
	if fatal = fatal || isIOError(err); fatal || d.err == nil {
		semantic, _ := err.(*stdjson.SemanticError)
		if err == io.EOF {
			err = &jsontext.SyntacticError{ByteOffset: int64(len(d.buf)), Err: io.ErrUnexpectedEOF}
		}
		err = stdjson.Unmarshal([]byte("0"), &echo{err}) // for v1's form of it
		if e := stdjson.AsTypeError(err); e != nil && semantic != nil && semantic.JSONPointer != "" {
			e.Struct = d.target.pointer.Elem().Name()
		}
	}
	if fatal {
		return d.fail(err)
	}
	d.note(err)
	return end
}

// userError reports the error that a method or function gave for the value from start to end.
func (d *decoder) userError(err error, t reflect.Type, source string, start, end int) int {
	if errors.Is(err, errors.ErrUnsupported) {
		err = errors.New(source + " may not return errors.ErrUnsupported")
	}
	inner, isSemantic := err.(*stdjson.SemanticError)
	_, isSyntactic := err.(*jsontext.SyntacticError)
	if d.flags.Has(option.Legacy) || source == textMethod && (isSemantic || isSyntactic || isIOError(err)) {
		return d.report(err, end)
	}
	if err == io.EOF {
		err = io.ErrUnexpectedEOF
	}
	e := d.semantic(t, err, start, end)
	if inner != nil { // its place is relative to the value
		offset, pointer := e.ByteOffset, e.JSONPointer
		*e = *inner
		e.ByteOffset, e.JSONPointer = offset+inner.ByteOffset, pointer+inner.JSONPointer
	}
	return d.fail(e)
}

// failDuplicate reports the name just read.
func (d *decoder) failDuplicate() int {
	return d.report(&jsontext.SyntacticError{
		ByteOffset:  d.base + int64(d.Top().Name),
		JSONPointer: jsontext.Pointer(d.Pointer(d.buf, d.Depth)),
		Err:         jsontext.ErrDuplicateName,
	}, failed)
}

func (d *decoder) unknownName(n *node, _ []byte, end int) int {
	return d.report(d.semantic(n.typ.Type, stdjson.ErrUnknownName(), d.Top().Name, end), end)
}

func (d *decoder) ambiguousName(n *node, end int) int {
	return d.report(d.semantic(n.typ.Type, ambiguity().Err, d.Top().Name, end), end)
}

func (d *decoder) wrongLength(n *node, count, end int) int {
	cause := errTooMany
	if count < n.length {
		cause = errTooFew
	}
	return d.report(d.semantic(n.typ.Type, cause, end-1, end), end)
}

// nilEmbedded reports that the value at i has no place to go.
func (d *decoder) nilEmbedded(owner reflect.Type, _ *fields.Hop, i int) int {
	at := d.position(i)
	for strings.IndexByte(",: \n\r\t", d.at(at)) >= 0 {
		at++
	}
	e := d.semantic(owner, errNilEmbedded, at, at)
	if d.flags.Has(option.Legacy) {
		e.JSONKind = jsontext.Value(d.buf[at:]).Kind()
	}
	return d.report(e, i)
}
