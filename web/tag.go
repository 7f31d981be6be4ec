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
	if !found && mentionsKey(f.Tag, tagKey) {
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
	if !isMember || isChanOrFunc(indirect(f.Type)) {
		return fmt.Errorf("web: field %s of %v is tagged %q, but no member of a body fills it", f.Name, owner, tagRequired)
	}
	return nil
}

// tagName returns the name that the json tag of f gives, or "".
func tagName(f reflect.StructField) string {
	name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
	return name
}

// checkJSONTag returns an error if f, which takes the member name, has a json tag that fails to name or hide it.
func checkJSONTag(owner reflect.Type, f reflect.StructField, name string) error {
	if _, found := f.Tag.Lookup("json"); !found && mentionsKey(f.Tag, "json") && !strings.EqualFold(malformedName(f.Tag), name) {
		return fmt.Errorf("web: field %s of %v has the malformed tag `%s`; write json:\"name\", with a space before it", f.Name, owner, f.Tag)
	}
	if meant := tagName(f); meant != "" && meant != name {
		return fmt.Errorf("web: field %s of %v has the name %q in its json tag, which encoding/json does not allow", f.Name, owner, meant)
	}
	return nil
}

// malformedName returns the name that a malformed json tag was meant to give. If that is the field's own, the tag does no harm.
func malformedName(tag reflect.StructTag) string {
	_, rest, _ := strings.Cut(strings.ToLower(string(tag)), "json:")
	rest = strings.TrimLeft(rest, ` "`)
	return rest[:strings.IndexAny(rest+" ", ` ",`)]
}

// mentionsKey reports whether key stands, in any case, outside the quotes of tag, where Lookup has not found it.
func mentionsKey(tag reflect.StructTag, key string) bool {
	for k, piece := range strings.Split(strings.ToLower(string(tag)), `"`) {
		if k%2 == 0 && strings.HasPrefix(strings.TrimLeft(piece, " \t,;"), key+":") {
			return true
		}
	}
	return false
}
