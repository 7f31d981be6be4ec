package web

import (
	"fmt"
	"iter"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/wire"
)

// A locator gives JSON Pointers to the field errors that go-playground/validator has for one value.
// Their paths are of Go names, such as "Order.Items[0].SKU", with a map's keys as fmt prints them.
type locator struct {
	text    *outline
	subject value
	maps    map[mem.Ptr]map[string][]entry // the entries of each map that a path has entered, by printed key
	blamed  map[blame]bool
}

type blame struct{ pointer, rule string }

// A lead is a value that a path may mean. Its v is invalid where the path goes on to something that JSON does not have.
type lead struct {
	value
	pointer string
}

// pointerOf returns the pointer from the subject to the field of e, or to the last value on the way that JSON has.
func (l *locator) pointerOf(e fieldError) string {
	if l == nil {
		return ""
	}
	x, ok := l.subject.concrete()
	path := e.StructNamespace()
	if ok && x.v.Kind() == reflect.Struct {
		path, ok = strings.CutPrefix(path, x.v.Type().Name())
	}
	if !ok {
		return ""
	}
	// Several keys may print alike, so the best lead has the value that e names, and not yet this error.
	best, bestScore := "", -1
	for end := range l.ends(lead{value: x}, path) {
		score := 0
		if end.v.IsValid() {
			score++
			if !l.blamed[blame{end.pointer, e.Tag()}] && holdsValueOf(end.value, e) {
				score++
			}
		}
		if score > bestScore {
			best, bestScore = end.pointer, score
		}
		if score == 2 {
			break
		}
	}
	if l.blamed == nil {
		l.blamed = map[blame]bool{}
	}
	l.blamed[blame{best, e.Tag()}] = true
	return best
}

func holdsValueOf(x value, e fieldError) bool {
	named, ok := e.(interface{ Value() any })
	if !ok {
		return true
	}
	x, _ = x.concrete()
	return reflect.DeepEqual(x.v.Interface(), named.Value())
}

// ends yields the values that path may lead to from at, and the places where it goes astray.
func (l *locator) ends(at lead, path string) iter.Seq[lead] {
	return func(yield func(lead) bool) {
		if path == "" {
			yield(at)
			return
		}
		for next, rest := range l.steps(at, path) {
			for end := range l.ends(next, rest) {
				if !yield(end) {
					return
				}
			}
		}
		yield(lead{pointer: at.pointer})
	}
}

// steps yields the parts of at that the start of path may mean, each with the rest of the path.
func (l *locator) steps(at lead, path string) iter.Seq2[lead, string] {
	return func(yield func(lead, string) bool) {
		x, ok := at.concrete()
		if !ok || len(at.pointer) > maxPointer {
			return
		}
		step := func(part value, token, rest string) bool {
			return yield(lead{part, string(wire.AppendPointerToken([]byte(at.pointer), mem.Bytes(token)))}, rest)
		}
		switch x.v.Kind() {
		case reflect.Struct:
			if m, rest := fieldOnPath(x.shape, strings.TrimPrefix(path, ".")); m != nil {
				field := m.in(x.v)
				if !field.IsValid() {
					field = reflect.New(m.Type).Elem()
				}
				step(x.part(field, m.shape, l.text.memberFor(x.node, x.shape, m)), m.Name, rest)
			}
		case reflect.Slice, reflect.Array:
			token, rest, _ := strings.Cut(strings.TrimPrefix(path, "["), "]")
			if k, err := strconv.Atoi(token); err == nil && 0 <= k && k < x.v.Len() {
				step(x.part(x.v.Index(k), x.shape.elem, l.text.element(x.node, k)), token, rest)
			}
		case reflect.Map:
			l.stepIntoMap(x, strings.TrimPrefix(path, "["), step)
		}
	}
}

// fieldOnPath returns the member of the struct s that path starts with, or nil.
func fieldOnPath(s *shape, path string) (_ *member, rest string) {
	for _, m := range s.members {
		// The path names the embedded structs that JSON leaves out.
		names := append(slices.Clip(m.Via), m.Declaration(s.typ).Name)
		rest, ok := strings.CutPrefix(path, strings.Join(names, "."))
		if ok && (rest == "" || rest[0] == '.' || rest[0] == '[') {
			return m, rest
		}
	}
	return nil, ""
}

func (l *locator) stepIntoMap(x value, path string, step func(elem value, name, rest string) bool) {
	entries := l.printedEntries(x)
	// A key may hold brackets itself, so each one is tried as its end.
	for end := min(len(path)-1, maxPointer); end >= 0; end-- {
		if path[end] != ']' {
			continue
		}
		for _, e := range entries[path[:end]] {
			if e.elem.node != noNode && !step(e.elem, l.text.name(e.elem.node), path[end+1:]) {
				return
			}
		}
	}
}

func (l *locator) printedEntries(x value) map[string][]entry {
	if entries, ok := l.maps[x.v.UnsafePointer()]; ok {
		return entries
	}
	entries := map[string][]entry{}
	for _, e := range l.text.mapEntries(x) {
		printed := fmt.Sprint(e.key.v.Interface())
		entries[printed] = append(entries[printed], e)
	}
	if l.maps == nil {
		l.maps = map[mem.Ptr]map[string][]entry{}
	}
	l.maps[x.v.UnsafePointer()] = entries
	return entries
}
