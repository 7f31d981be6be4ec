package jsonptr

import (
	"fmt"

	"github.com/jink-json/jink/internal/walk"
	"github.com/jink-json/jink/rawjson"
)

// locate validates doc and returns the value that tokens lead to.
func locate(doc []byte, pointer string, tokens []string, opts []rawjson.Option) (walk.Place, error) {
	if err := rawjson.Validate(doc, opts...); err != nil {
		return walk.Place{}, err
	}
	p := walk.Find(doc, tokens)
	if p.Unresolved > 0 {
		n := len(tokens) - p.Unresolved
		return walk.Place{}, notFound(pointer, doc[p.Start], tokens[:n], tokens[n])
	}
	return p, nil
}

// notFound reports that the value at path, which starts with first, has no child named token.
func notFound(pointer string, first byte, path []string, token string) error {
	child := "member"
	if first == '[' {
		child = "element"
	}
	at := "the root"
	if len(path) > 0 {
		at = fmt.Sprintf("%.200q", Join(path...))
	}
	return &Error{pointer, fmt.Errorf("%w: the %s at %s has no %s %.200q", ErrNotFound, kindOf(first), at, child, token)}
}

func kindOf(first byte) string {
	switch first {
	case '{':
		return "object"
	case '[':
		return "array"
	case '"':
		return "string"
	case 't', 'f':
		return "boolean"
	case 'n':
		return "null"
	}
	return "number"
}
