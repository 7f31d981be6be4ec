package datacmd

import (
	"iter"
	"strconv"

	"github.com/jink-json/jink/rawjson"
)

// follow returns the value that the tokens of a pointer lead to. Of several
// members with one name the last counts.
func follow(value rawjson.Span, tokens []string) (_ rawjson.Span, found bool) {
	for _, token := range tokens {
		found = false
		for child := range childrenAt(value, token) {
			value, found = child, true
		}
		if !found {
			return value, false
		}
	}
	return value, true
}

// holdsAnywhere reports whether the tokens lead to a value, even if only through
// members that later ones of the same name hide.
func holdsAnywhere(value rawjson.Span, tokens []string) bool {
	if len(tokens) == 0 {
		return true
	}
	for child := range childrenAt(value, tokens[0]) {
		if holdsAnywhere(child, tokens[1:]) {
			return true
		}
	}
	return false
}

// childrenAt iterates over the children of a value that one token of a pointer
// names. There are several only if an object has duplicate names.
func childrenAt(value rawjson.Span, token string) iter.Seq[rawjson.Span] {
	return func(yield func(rawjson.Span) bool) {
		isArray, index := value.Text()[0] == '[', 0
		for child := range value.Children() {
			name := child.Name()
			if isArray {
				name = strconv.Itoa(index)
			}
			if name == token && !yield(child) {
				return
			}
			index++
		}
	}
}
