package web

import (
	"fmt"
	"reflect"
	"strings"
)

const (
	tagKey      = "web"
	tagRequired = "required"
)

// isRequired reports whether a body must give f a value other than null.
func isRequired(f reflect.StructField) bool { return f.Tag.Get(tagKey) != "" }

// checkTag returns an error if f has a web tag that would not do what its author meant.
func checkTag(owner reflect.Type, f reflect.StructField, isMember bool) error {
	words, found := f.Tag.Lookup(tagKey)
	if !found && mentionsTagKey(f.Tag) {
		return fmt.Errorf("web: field %s of %v has the malformed tag `%s`; write web:%q, with a space before it", f.Name, owner, f.Tag, tagRequired)
	}
	if words == "" {
		return nil
	}
	for word := range strings.SplitSeq(words, ",") {
		if word != tagRequired {
			return fmt.Errorf("web: field %s of %v has the unknown word %q in its web tag; the only word is %q", f.Name, owner, word, tagRequired)
		}
	}
	if !isMember {
		return fmt.Errorf("web: field %s of %v is tagged %q, but no member of a body fills it", f.Name, owner, tagRequired)
	}
	return nil
}

// mentionsTagKey reports whether the key stands outside the quotes of tag, where Lookup has not found it.
func mentionsTagKey(tag reflect.StructTag) bool {
	for k, piece := range strings.Split(string(tag), `"`) {
		if k%2 == 0 && strings.HasPrefix(strings.TrimLeft(piece, " \t,;"), tagKey+":") {
			return true
		}
	}
	return false
}
