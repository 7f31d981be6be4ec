//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package rawjson

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"strings"

	"github.com/jink-json/jink/internal/scan"
	"github.com/jink-json/jink/internal/walk"
)

// explainV2 locates err, and reports whether it is one of json/v2's.
func explainV2(err error, src []byte) (*Error, bool) {
	if e, ok := errors.AsType[*json.SemanticError](err); ok {
		return explainSemantic(e, src), true
	}
	syntactic, ok := errors.AsType[*jsontext.SyntacticError](err)
	if !ok {
		return nil, false
	}
	// Names that differ as text are duplicates too if they select one field or key.
	if at := syntactic.ByteOffset; syntactic.Err == jsontext.ErrDuplicateName && 0 <= at && at < int64(len(src)) {
		if w := walk.To(src, int(at)+1); w.IsName && w.Start == int(at) {
			return rules{}.explainFault(src, scan.Fault{Offset: at, Kind: scan.DuplicateName}), true
		}
	}
	// The error does not tell which checks were on. The right ones find no fault
	// before its offset.
	const unicode = scan.CheckUTF8 | scan.CheckSurrogates
	for _, mode := range []scan.Mode{scan.Strict, unicode, scan.CheckNames, 0} {
		if e := explainSyntax(src, syntactic.ByteOffset+1, mode); e != nil && (mode == 0 || e.Offset >= syntactic.ByteOffset) {
			return e, true
		}
	}
	return nil, true
}

// explainSemantic locates a value that json/v2 could not store. It is the first
// token that ends after the offset, or an array or object around the offset,
// whichever has the error's pointer.
func explainSemantic(err *json.SemanticError, src []byte) *Error {
	pointer := string(err.JSONPointer)
	depth := strings.Count(pointer, "/")
	w, around := walk.Walker{Src: src}, 0
	for w.Step(len(src)) && int64(w.End) <= err.ByteOffset {
		if len(w.Levels) == depth {
			around = w.Start
		}
	}
	if int64(w.End) <= err.ByteOffset || w.Pointer(len(w.Levels)) != pointer {
		if w = walk.To(src, min(around+1, len(src))); w.End == 0 || w.Pointer(len(w.Levels)) != pointer {
			return nil
		}
	}
	e := errorAtToken(&w)
	if err.Err == json.ErrUnknownName {
		e.Cause = unknownName
		return e
	}
	if err.GoType != nil {
		e.Expected = goValue(err.GoType.String())
	}
	if err.Err != nil {
		e.Cause = clip(err.Err.Error(), maxCauseShown)
	}
	return e
}

// maxCauseShown bounds another package's message, which may quote the input.
const maxCauseShown = 200
