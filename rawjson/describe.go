package rawjson

import (
	"io"
	"strconv"
	"unicode/utf8"

	"github.com/jink-json/jink/internal/scan"
	"github.com/jink-json/jink/internal/walk"
	"github.com/jink-json/jink/internal/wire"
)

var expectations = [...]string{
	scan.WantValue:            "a value",
	scan.WantValueOrArrayEnd:  "a value or ']'",
	scan.WantName:             "a name in double quotes",
	scan.WantNameOrObjectEnd:  "a name in double quotes or '}'",
	scan.WantColon:            "':'",
	scan.WantCommaOrArrayEnd:  "',' or ']'",
	scan.WantCommaOrObjectEnd: "',' or '}'",
	scan.WantEnd:              endOfInput,
	scan.WantDigit:            "a digit",
	scan.WantExponent:         "a digit, '+' or '-'",
	scan.WantTrue:             "the rest of true",
	scan.WantFalse:            "the rest of false",
	scan.WantNull:             "the rest of null",
	scan.WantStringByte:       "the rest of the string",
	scan.WantEscape:           `one of " \ / b f n r t u`,
	scan.WantHexDigit:         "a hexadecimal digit",
}

const (
	endOfInput = "the end of the input"
	// maxNameShown bounds a name or a number in a message.
	maxNameShown = 40
)

// explainFault returns the error for a fault in a whole text.
func (r rules) explainFault(src []byte, fault scan.Fault) *Error {
	e := r.describe(window{text: src}, fault)
	e.Pointer = faultPointer(src, fault)
	return e
}

// faultPointer returns the pointer of the value in which a fault lies.
func faultPointer(src []byte, fault scan.Fault) string {
	limit := int(fault.Offset)
	if fault.Kind == scan.DuplicateName {
		limit++
	}
	w := walk.To(src, limit)
	w.Enter()
	depth := len(w.Levels)
	switch fault.Want {
	case scan.WantName, scan.WantNameOrObjectEnd, scan.WantCommaOrArrayEnd, scan.WantCommaOrObjectEnd:
		depth--
	case scan.WantStringByte, scan.WantEscape, scan.WantHexDigit:
		if w.IsName {
			depth--
		}
	}
	if w.IsName && (fault.Kind == scan.BadUTF8 || fault.Kind == scan.LoneSurrogate) {
		depth--
	}
	return w.Pointer(depth)
}

// describe puts a fault into words.
func (r rules) describe(w window, fault scan.Fault) *Error {
	e := w.errorAt(fault.Offset)
	before, after := w.split(fault.Offset)
	e.Found, e.Expected = character(after), expectations[fault.Want]
	switch fault.Kind {
	case scan.Syntax:
		if fault.Offset <= 1 {
			e.Mistake, e.Cause = encodingCause(w.text)
		}
		if e.Cause == "" {
			e.Mistake, e.Cause = syntaxCause(fault.Want, before, after)
		}
	case scan.Truncated:
		e.Cause, e.Err = "the input is truncated", io.ErrUnexpectedEOF
		if w.offset == 0 && skipSpace(before, 0) == len(before) {
			e.Cause = "the input is empty"
		}
	case scan.TooDeep:
		e.Expected = "at most " + strconv.Itoa(r.maxDepth) + " levels of nesting"
		e.Cause, e.Err = ErrTooDeep.Error(), ErrTooDeep
	case scan.BadUTF8:
		e.Expected, e.Cause = "UTF-8", "invalid UTF-8 in a string"
		e.Mistake = MistakeInvalidUTF8
	case scan.LoneSurrogate:
		e.Found = string(after[:min(len(after), len(`\uXXXX`))])
		e.Expected, e.Cause = "a whole character", "half a surrogate pair"
	case scan.DuplicateName:
		e.Found = "a name"
		if fault.Offset >= w.offset {
			e.Found = quotedName(after)
		}
		e.Expected = "a name that is new to the object"
		e.Cause, e.Err = ErrDuplicateName.Error(), ErrDuplicateName
	}
	return e
}

// trailing is the fault of text after the top-level value.
func trailing(offset int64) scan.Fault {
	return scan.Fault{Offset: offset, Kind: scan.Syntax, Want: scan.WantEnd}
}

func (r rules) tooLarge(w window) *Error {
	e := w.errorAt(r.maxBytes)
	e.Expected = "at most " + strconv.FormatInt(r.maxBytes, 10) + " bytes"
	e.Cause, e.Err = ErrTooLarge.Error(), ErrTooLarge
	return e
}

// notString is the error for a src whose first token, at start, is not a string.
func notString(src []byte, start int) *Error {
	fault := scan.Fault{Offset: int64(start), Kind: scan.Syntax, Want: scan.WantValue}
	if start == len(src) {
		fault.Kind = scan.Truncated
	}
	e := rules{}.describe(window{text: src}, fault)
	e.Expected = "a string"
	return e
}

// character names the first character of text.
func character(text []byte) string {
	r, size := utf8.DecodeRune(text)
	switch {
	case size == 0:
		return endOfInput
	case r == utf8.RuneError && size == 1:
		return "byte 0x" + strconv.FormatUint(uint64(text[0]), 16)
	case r == '\'':
		return `"'"`
	}
	return strconv.QuoteRune(r)
}

// quotedName shows the string token at text[0].
func quotedName(text []byte) string {
	name, _, _ := wire.AppendUnquote(nil, text)
	return `"` + clip(string(name), maxNameShown) + `"`
}
