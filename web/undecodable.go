package web

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/jink-json/jink/internal/codec/decode"
	"github.com/jink-json/jink/internal/codec/fields"
	"github.com/jink-json/jink/internal/codec/gotype"
)

// This file finds the members that no client could get right, because of the handler's type. They are
// the server's fault only in a body that has them: a struct may well have a field that none is meant to fill.

// whyUndecodable says why no value could have avoided the mismatch f, or returns "" if one could.
func (c *call) whyUndecodable(f *decode.Report) string {
	t := indirect(f.Type)
	if t == nil || decodesItself(t) {
		return ""
	}
	isObject := !f.InName && c.report.text.body[f.Offset] == '{'
	switch kind := t.Kind(); {
	case isChanOrFunc(t), kind == reflect.Complex64, kind == reflect.Complex128, kind == reflect.UnsafePointer:
		return "has no form in JSON"
	case kind == reflect.Interface && t.NumMethod() > 0:
		return "is an interface with methods, and holds no pointer to decode into"
	case f.InName && (kind == reflect.Bool || kind == reflect.Struct || kind == reflect.Array):
		return "is a map's key, and has no UnmarshalText method"
	case isObject && kind == reflect.Map && !takesNames(t.Key()):
		return "has a key with no UnmarshalText method"
	case isObject && kind == reflect.Struct && fields.Of(t).Format:
		return "has a json tag with the unsupported option format"
	}
	return ""
}

func undecodable(t reflect.Type, pointer, why string) error {
	return fmt.Errorf("web: no value can be decoded at %q, as %v %s", pointer, t, why)
}

func decodesItself(t reflect.Type) bool {
	return gotype.PointerMethodsOf(t).Has(gotype.Unmarshalers)
}

// isChanOrFunc reports whether t is a channel or a function with no decoding method.
func isChanOrFunc(t reflect.Type) bool {
	return t != nil && (t.Kind() == reflect.Chan || t.Kind() == reflect.Func) && !decodesItself(t)
}

// takesNames reports whether key is a type of map key that is meant for JSON.
func takesNames(key reflect.Type) bool {
	kind := key.Kind()
	return kind == reflect.String || gotype.IsInt(kind) || gotype.IsUint(kind) || decodesItself(indirect(key))
}

// contestedNames returns the names that several fields of the struct s claim with equal right, so that none is filled.
func (s *shape) contestedNames() (contested []string) {
	claims := map[string]int{}
	countClaims(claims, []reflect.Type{s.typ})
	for name, count := range claims {
		if count > 1 && s.member(name) == nil {
			contested = append(contested, name)
		}
	}
	return contested
}

// countClaims counts the fields of each name in the last struct of path, which the others embed.
func countClaims(claims map[string]int, path []reflect.Type) {
	for f := range path[len(path)-1].Fields() {
		name, target := tagName(f), fields.Indirect(f.Type)
		switch {
		case f.Tag.Get("json") == "-":
		case f.Anonymous && name == "" && target.Kind() == reflect.Struct:
			if !slices.Contains(path, target) {
				countClaims(claims, append(path, target))
			}
		case f.IsExported():
			claims[cmp.Or(name, f.Name)]++
		}
	}
}

// checkContested refuses a member that matches no field of s only because several have its name.
func (c *call) checkContested(s *shape, name string) {
	for _, contested := range s.contested {
		if strings.EqualFold(name, contested) {
			c.report.fatal = fmt.Errorf("web: %v has several fields named %q, so none of them can be set", s.typ, contested)
		}
	}
}
