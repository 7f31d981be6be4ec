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
	return resolved(walk.Find(doc, tokens), doc, pointer, tokens)
}

// locateForEdit is locate in the text that doc becomes without the members that
// are shadowed on the way. It returns that text, which is doc if there are none.
func locateForEdit(doc []byte, pointer string, tokens []string, opts []rawjson.Option) ([]byte, walk.Place, error) {
	if err := rawjson.Validate(doc, opts...); err != nil {
		return nil, walk.Place{}, err
	}
	p := walk.FindShadowed(doc, tokens)
	if len(p.Shadowed) > 0 {
		doc = without(doc, p.Shadowed)
		p = walk.Find(doc, tokens)
	}
	p, err := resolved(p, doc, pointer, tokens)
	return doc, p, err
}

// without returns a copy of doc that lacks some spans, which are in order.
func without(doc []byte, spans []walk.Span) (out []byte) {
	copied := 0
	for _, s := range spans {
		out = append(out, doc[copied:s.Start]...)
		copied = s.End
	}
	return append(out, doc[copied:]...)
}

// resolved returns p if all tokens led somewhere.
func resolved(p walk.Place, doc []byte, pointer string, tokens []string) (walk.Place, error) {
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
