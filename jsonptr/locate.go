package jsonptr

import (
	"fmt"

	"github.com/jink-json/jink/internal/walk"
	"github.com/jink-json/jink/rawjson"
)

// A place is the value that the longest resolvable prefix of a pointer leads to.
type place struct {
	start, end int
	unresolved int // tokens left over
}

// descend follows tokens from the value at i, and also returns that value's end.
//
// A later member may shadow the one that matches, so every object on the way is
// read to its end. Descending at once, and going on from where the descent
// stopped, reads each byte one time whatever the depth.
func descend(doc []byte, i int, tokens []string) (found place, end int) {
	if len(tokens) == 0 || doc[i] != '{' && doc[i] != '[' {
		end = walk.ValueEnd(doc, i)
		return place{i, end, len(tokens)}, end
	}
	index, matched := -1, false
	if doc[i] == '[' {
		index = walk.ArrayIndex(tokens[0])
	}
	end, more := walk.Next(doc, i+1)
	for n := 0; more; n++ {
		match := n == index
		if doc[i] == '{' {
			name, colon := walk.Unquote(doc, end)
			match, end = name == tokens[0], walk.AfterColon(doc, colon)
		}
		if match {
			found, end = descend(doc, end, tokens[1:])
			matched = true
		} else {
			end = walk.ValueEnd(doc, end)
		}
		end, more = walk.Next(doc, end)
	}
	if !matched {
		found = place{i, end, len(tokens)}
	}
	return found, end
}

// locate validates doc and returns the value that tokens lead to.
func locate(doc []byte, pointer string, tokens []string, opts []rawjson.Option) (place, error) {
	if err := rawjson.Validate(doc, opts...); err != nil {
		return place{}, err
	}
	p, _ := descend(doc, walk.SkipSpace(doc, 0), tokens)
	if p.unresolved > 0 {
		n := len(tokens) - p.unresolved
		return place{}, notFound(pointer, doc[p.start], tokens[:n], tokens[n])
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
