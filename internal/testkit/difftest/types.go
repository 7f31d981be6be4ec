package difftest

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

var (
	// The names are few, so that they collide, and of lengths around the word sizes.
	fieldNames = []string{"A", "B", "C", "ID", "Id", "Name", "Kind", "X", "Seven77", "ItemKind", "Item_Kind", "Ésprit", "AVeryLongFieldName", "AVeryLongFieldNameThatGoesOnAndOn"}
	tagNames   = []string{"a", "A", "b", "id", "kind", "k", "s", "abcd", "abcde", "abcdef", "itemKind", "item-kind", "item_kind", "thirteen_char", "created_at_utc", "é", "ſ", "\u212a", "世界",
		"<b>&", "a b", "a/b~", "$ref", "1", strings.Repeat("long", 17)}
	oddTagNames = []string{"-", "'a,b'", `a"b`, `a\b`, "\u2028", "\xff", "a\n", "€", " ", "😀"}
	oddOptions  = []string{"", "string", "embed", "inline", "unknown", "omitEmpty", "omitempty", "case", "case:other", "case:strict", "format:hex", "format:'2006'", " string", "other"}
)

func (c *Case) randomType(depth int) reflect.Type {
	if depth == 0 {
		return c.leafType()
	}
	switch c.IntN(12) {
	case 0:
		return c.leafType()
	case 1, 2:
		return reflect.PointerTo(c.randomType(depth - 1))
	case 3, 4:
		return reflect.SliceOf(c.randomType(depth - 1))
	case 5:
		return reflect.ArrayOf(pick(c, 0, 1, 1, 2, 3), c.randomType(depth-1))
	case 6, 7:
		return reflect.MapOf(c.keyType(), c.randomType(depth-1))
	}
	return c.structType(depth)
}

func (c *Case) leafType() reflect.Type {
	switch {
	case c.wildly(12):
		return pick(c, unusualTypes...)
	case c.wildly(12) || c.OneIn(60):
		return pick(c, interfaceTypes...)
	}
	return pick(c, pick(c, commonTypes, commonTypes, commonTypes, commonTypes, integerTypes, integerTypes, nativeTypes, nativeTypes, embeddableTypes, declaredTypes, methodTypes, methodTypes)...)
}

func (c *Case) keyType() reflect.Type {
	switch {
	case c.wildly(2):
		return pick(c, unusualKeyTypes...)
	case c.OneIn(2):
		return reflect.TypeFor[string]()
	}
	return pick(c, pick(c, integerTypes, keyTypes)...)
}

func (c *Case) structType(depth int) reflect.Type {
	if c.OneIn(25) {
		return c.wideStruct(pick(c, 8, 9, 16, 17, 32, 33, 63, 64, 65, 128, 129, 130, 1+c.IntN(130)))
	}
	var fields []reflect.StructField
	var taken []string
	for i := range pick(c, 1, 1, 2, 2, 3, 4, 6) {
		f := reflect.StructField{Name: pick(c, fieldNames...)}
		if slices.ContainsFunc(fields, func(g reflect.StructField) bool { return g.Name == f.Name }) {
			f.Name += strconv.Itoa(i)
		}
		switch {
		case c.OneIn(8):
			c.embed(&f, depth)
		case c.OneIn(25):
			f.Name, f.PkgPath, f.Type = "private"+strconv.Itoa(i), "difftest", pick(c, commonTypes...)
		default:
			f.Type = c.randomType(c.IntN(depth))
			f.Tag = c.tag(f.Type)
		}
		// Two fields of one name make the whole struct an error in v2.
		if !c.Wild && slices.Contains(taken, jsonName(f)) {
			continue
		}
		fields, taken = append(fields, f), append(taken, jsonName(f))
	}
	return reflect.StructOf(fields)
}

// wideStruct has n fields, mostly plain, so that calls on it still succeed.
func (c *Case) wideStruct(n int) reflect.Type {
	fields := make([]reflect.StructField, n)
	stem := pick(c, "F", "Kind", "SharedLongPrefix")
	for i := range fields {
		fields[i] = reflect.StructField{Name: stem + strconv.Itoa(i), Type: pick(c, pick(c, commonTypes, integerTypes)...)}
		if c.OneIn(4) {
			fields[i].Tag = jsonTag(fmt.Sprint(pick(c, tagNames...), "_", i, pick(c, "", ",omitempty", ",omitzero")))
		}
	}
	return reflect.StructOf(fields)
}

// embed makes f an embedded struct, or a fallback for unknown members.
// Reflection cannot embed types with methods: the zoo has those.
func (c *Case) embed(f *reflect.StructField, depth int) {
	switch c.IntN(5) {
	case 0:
		f.Type = pick(c, rawType, reflect.TypeFor[map[string]any](), reflect.TypeFor[map[Name]int](), reflect.MapOf(reflect.TypeFor[string](), c.leafType()))
		f.Tag = jsonTag(",embed")
	case 1, 2:
		f.Type, f.Anonymous = pick(c, embeddableTypes...), true
	default:
		f.Type, f.Anonymous = c.structType(max(1, depth-1)), true
	}
	// Nor can it embed by value a named struct that is just a pointer.
	if c.OneIn(3) || f.Type == reflect.TypeFor[Top]() || f.Type == reflect.TypeFor[Right]() {
		f.Type = reflect.PointerTo(f.Type)
	}
	switch {
	case c.wildly(4):
		f.Tag = c.tag(f.Type)
	case f.Anonymous && c.OneIn(6):
		f.Tag = jsonTag(pick(c, tagNames...))
	case c.OneIn(6):
		f.Anonymous, f.Tag = false, jsonTag(",embed")
	}
}

func (c *Case) tag(t reflect.Type) reflect.StructTag {
	switch {
	case c.OneIn(4):
		return ""
	case c.OneIn(30):
		return jsonTag("-")
	}
	tag := pick(c, "", pick(c, tagNames...), pick(c, tagNames...))
	if c.wildly(8) {
		tag = pick(c, oddTagNames...)
	}
	if c.OneIn(3) {
		tag += ",omitempty"
	}
	if c.OneIn(4) {
		tag += ",omitzero"
	}
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if numeric := reflect.Int <= t.Kind() && t.Kind() <= reflect.Float64 || t == numberType; numeric && c.OneIn(4) || c.OneIn(16) {
		tag += ",string"
	}
	if c.OneIn(8) {
		tag += pick(c, ",case:ignore", ",case:strict")
	}
	if c.wildly(8) {
		tag += "," + pick(c, oddOptions...)
	}
	return jsonTag(tag)
}

func jsonTag(text string) reflect.StructTag { return reflect.StructTag("json:" + strconv.Quote(text)) }

// jsonName guesses the name of a field; a wrong guess only makes an unknown member.
func jsonName(f reflect.StructField) string {
	if name, _, _ := strings.Cut(f.Tag.Get("json"), ","); name != "" {
		return name
	}
	return f.Name
}
