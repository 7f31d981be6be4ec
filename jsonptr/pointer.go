// Package jsonptr reads and edits one value of a JSON document in place,
// addressed by a JSON Pointer (RFC 6901). It builds no tree, and an edit leaves
// every other byte as it was.
//
// Every function validates the whole document, with the options of package
// rawjson, and reports a bad one as a [*rawjson.Error]. Of several members with
// the same name the last one counts; [rawjson.Strict] rejects them. An edit
// removes the earlier ones at each step of its pointer, so no old value stays behind.
package jsonptr

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/jink-json/jink/internal/wire"
)

// The reasons for an [Error], to be tested with [errors.Is].
var (
	ErrSyntax   = errors.New("invalid JSON Pointer")
	ErrNotFound = errors.New("not found")
	ErrNull     = errors.New("value is null")
	ErrType     = errors.New("wrong type")
	ErrOverflow = errors.New("number out of range")
)

// An Error says why the value at a pointer could not be read or edited.
type Error struct {
	Pointer string // as it was given
	Err     error
}

func (e *Error) Error() string { return fmt.Sprintf("jsonptr: %.200q: %v", e.Pointer, e.Err) }

// Unwrap returns the reason.
func (e *Error) Unwrap() error { return e.Err }

var unescaper = strings.NewReplacer("~0", "~", "~1", "/")

// Join returns the pointer made of the given member names and array indexes,
// escaping any '~' and '/' in them.
func Join(tokens ...string) string {
	pointer := make([]byte, 0, 64)
	for _, token := range tokens {
		pointer = wire.AppendPointerToken(pointer, token)
	}
	return string(pointer)
}

// Split is the inverse of [Join]. The empty pointer, which is the whole
// document, has no tokens.
func Split(pointer string) ([]string, error) {
	return appendTokens(make([]string, 0, strings.Count(pointer, "/")), pointer)
}

func appendTokens(tokens []string, pointer string) ([]string, error) {
	switch {
	case pointer == "":
		return tokens, nil
	case pointer[0] != '/':
		return nil, syntaxError(pointer, "it must be empty or start with '/'")
	case !utf8.ValidString(pointer):
		return nil, syntaxError(pointer, "it is not UTF-8")
	}
	for token := range strings.SplitSeq(pointer[1:], "/") {
		if n := strings.Count(token, "~"); n > 0 {
			if n != strings.Count(token, "~0")+strings.Count(token, "~1") {
				return nil, syntaxError(pointer, "'~' must be followed by 0 or 1")
			}
			token = unescaper.Replace(token)
		}
		tokens = append(tokens, token)
	}
	return tokens, nil
}

func syntaxError(pointer, reason string) error {
	return &Error{pointer, fmt.Errorf("%w: %s", ErrSyntax, reason)}
}
