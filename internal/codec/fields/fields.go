// Package fields decides which fields of a struct are JSON members, and under
// which names, by the rules of the building toolchain's standard library.
package fields

import (
	"reflect"
	"slices"
	"sort"

	"github.com/jink-json/jink/internal/mem"
)

// Field is one member of a struct, possibly promoted from an embedded one.
type Field struct {
	Name   string
	Type   reflect.Type
	Hops   []Hop    // embedded pointers to follow first
	Offset uintptr  // from the last hop, or from the struct itself
	Via    []string // Go names of the embedded fields on the way
	Rank   int      // among names that differ only in case, the lowest wins

	OmitEmpty, OmitZero, Quoted bool
	IgnoreCase, StrictCase      bool

	Tagged bool // the name comes from a tag
	index  []int
}

// Hop is an embedded pointer to a struct.
type Hop struct {
	Offset     uintptr
	Elem       reflect.Type
	Unexported bool
}

// Struct is the JSON view of a struct type.
type Struct struct {
	Fields   []Field // in declaration order
	Fallback *Field  // the map or raw value, or pointer to one, that takes the other members
	Invalid  bool    // v2 refuses the type; v1 makes the best of it
	Format   bool    // a field has a "format" tag, which both refuse
}

// role is what one Go field is to JSON.
type role uint8

const (
	ignored role = iota
	member
	embedded
	fallback
)

// visit is a struct whose fields are still to be listed.
type visit struct {
	Field
	descend bool // false for a type met before, which ends cycles
}

// rules are where the generations of the standard library differ.
type rules struct {
	classify func(s *Struct, f *Field, sf *reflect.StructField, tag string) role
	rank     func([]Field)
}

// OfClassic is Of by the rules of encoding/json before Go 1.27, which its forks still follow.
func OfClassic(t reflect.Type) Struct { return rules{classifyClassic, rankClassic}.list(t) }

func (r rules) list(t reflect.Type) Struct {
	s := Struct{Fields: make([]Field, 0, t.NumField())}
	var fallbacks []Field
	queue := []visit{{Field{Type: t}, true}}
	for at := 0; at < len(queue); at++ {
		parent := queue[at]
		first, firstFallback := len(s.Fields), len(fallbacks)
		meant := parent.Type.NumField() == 0 // whether anything suggests it was written for JSON
		for i := range parent.Type.NumField() {
			sf := parent.Type.Field(i)
			tag, hasTag := sf.Tag.Lookup("json")
			meant = meant || hasTag || sf.IsExported() || sf.Anonymous
			if tag == "-" {
				continue
			}
			if !sf.IsExported() && !sf.Anonymous {
				s.Invalid = s.Invalid || hasTag
				continue
			}
			f := Field{Name: sf.Name, Type: sf.Type, Hops: parent.Hops, Offset: parent.Offset + sf.Offset, Via: parent.Via}
			f.index = append(slices.Clip(parent.index), i)
			switch r.classify(&s, &f, &sf, tag) {
			case member:
				f.Rank = len(s.Fields)
				s.Fields = append(s.Fields, f)
			case fallback:
				fallbacks = append(fallbacks, f)
			case embedded:
				if parent.descend {
					queue = append(queue, enter(f, &sf, queue))
				}
			}
		}
		if !meant || len(fallbacks) > firstFallback+1 || repeatsName(s.Fields[first:]) {
			s.Invalid = true
		}
	}
	if len(fallbacks) == 1 || len(fallbacks) > 1 && len(fallbacks[0].index) < len(fallbacks[1].index) {
		s.Fallback = &fallbacks[0]
	}
	if len(queue) > 1 || s.Invalid {
		s.Fields = dominant(s.Fields)
		r.rank(s.Fields)
	}
	return s
}

func enter(f Field, sf *reflect.StructField, earlier []visit) visit {
	f.Via = append(slices.Clip(f.Via), sf.Name)
	if f.Type.Kind() == reflect.Pointer {
		f.Type = f.Type.Elem()
		f.Hops = append(slices.Clip(f.Hops), Hop{f.Offset, f.Type, !sf.IsExported()})
		f.Offset = 0
	}
	return visit{f, !slices.ContainsFunc(earlier, func(v visit) bool { return v.Type == f.Type })}
}

func repeatsName(fields []Field) bool {
	names := make(map[string]bool, len(fields))
	for i := range fields {
		names[fields[i].Name] = true
	}
	return len(names) < len(fields)
}

// dominant keeps, for each name, the shallowest field, a tagged one before an
// untagged one, and none if that leaves a tie.
func dominant(all []Field) []Field {
	type claim struct{ weight, holders int }
	weight := func(f *Field) int {
		if f.Tagged {
			return 2 * len(f.index)
		}
		return 2*len(f.index) + 1
	}
	claims := make(map[string]claim, len(all))
	for i := range all {
		f := &all[i]
		switch c, ok := claims[f.Name]; {
		case !ok || weight(f) < c.weight:
			claims[f.Name] = claim{weight(f), 1}
		case weight(f) == c.weight:
			claims[f.Name] = claim{c.weight, 2}
		}
	}
	// Inserting by hand spares every binary 50 KB of slices.SortFunc.
	kept := all[:0]
	for _, f := range all {
		if claims[f.Name] == (claim{weight(&f), 1}) {
			at := sort.Search(len(kept), func(i int) bool { return slices.Compare(kept[i].index, f.index) > 0 })
			kept = kept[:len(kept)+1]
			copy(kept[at+1:], kept[at:])
			kept[at] = f
		}
	}
	return kept
}

// Indirect returns what an unnamed pointer type points to, and any other type itself.
func Indirect(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer && t.Name() == "" {
		return t.Elem()
	}
	return t
}

// Declaration returns the Go field behind f, which is a member of the struct type t.
func (f *Field) Declaration(t reflect.Type) reflect.StructField { return t.FieldByIndex(f.index) }

// Locate returns the address of f in the struct at p, or nil if an embedded
// pointer on the way is nil.
func (f *Field) Locate(p mem.Ptr) mem.Ptr {
	for i := range f.Hops {
		if p = *mem.At[mem.Ptr](mem.Add(p, f.Hops[i].Offset)); p == nil {
			return nil
		}
	}
	return mem.Add(p, f.Offset)
}
