package web

import (
	"reflect"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/jink-json/jink/internal/codec/fields"
	"github.com/jink-json/jink/internal/codec/gotype"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/promoted"
	"github.com/jink-json/jink/json"
)

// A shape is what this package needs to know of a type, beyond how the engine decodes it.
type shape struct {
	typ    reflect.Type
	own    traits // of the type itself
	inner  traits // of the types in it, at any depth
	tagErr error  // a wrong tag, here or in one of those types

	key, elem *shape // of a map; elem also of a list or a pointer

	// The rest is for a struct.
	members  []*member
	byName   map[string]*member
	others   *member   // the map that takes the members that no field does
	embedded []*member // the embedded fields that are no members themselves
	params   []*member // the other such fields, if echo's binder fills them
	wrapped  *member   // the value of a wrapper such as Optional[T]; see wrappedField

	contested []string // see contestedNames
}

// A member is a field of a struct.
type member struct {
	fields.Field
	shape    *shape
	required bool
	isParam  bool // echo's binder may fill it too
	tagged   bool // the name is from a json tag
}

type traits uint16

const (
	hasValidate    traits = 1 << iota // the type declares the method Validate
	hasMethod                         // it decodes itself, from text or from JSON
	mayBind                           // its decoding method could call BindBytes
	hidesParts                        // a decoding method keeps the engine from checking its members or elements
	setsInterface                     // its decoding method could put a value of any type in an interface
	isStruct                          // it is a struct
	isInterface                       // it is an interface
	hasParams                         // a field of it has one of echo's tags for the path, the query or a header
	hasParsedKeys                     // it is a map in which two names can be one key, as "1" and "01" are
	isProtoMessage                    // it is a message of Protocol Buffers
	hasJSONMethod                     // it decodes itself from JSON, and is no time or raw value
	mayLose                           // json.Unmarshal could round it, cut it, or make up an element of it
	hasNoNull                         // none of its values stands for null
	hidesValues                       // its method keeps the engine from refusing such losses
	hasContested                      // a name is that of several of its fields, and fills none
)

func (t traits) has(mask traits) bool { return t&mask != 0 }

// reaches reports whether the type, or any type in it, has one of the traits.
func (s *shape) reaches(mask traits) bool { return (s.own | s.inner).has(mask) }

// target returns the shape behind any pointers.
func (s *shape) target() *shape {
	// The limit is for a type that points to itself.
	for hops := 0; s.typ.Kind() == reflect.Pointer && hops < 8; hops++ {
		s = s.elem
	}
	return s
}

func (s *shape) hasRequired() bool {
	return slices.ContainsFunc(s.members, func(m *member) bool { return m.required })
}

// zeroesNull reports whether the type is a number or an ID whose method takes null for zero, as those of decimals do.
func (s *shape) zeroesNull() bool {
	if s.typ == reflect.TypeFor[json.Number]() {
		return s.own.has(hasMethod) // from Go 1.27 on
	}
	if !s.own.has(mayBind) || strings.Contains(s.typ.Name(), "Null") {
		return false
	}
	_, isFormat := describeFormat(s.typ)
	return isFormat
}

// member returns the field that encoding/json fills from the name, or nil.
func (s *shape) member(name string) *member {
	found := s.byName[name]
	if found != nil {
		return found
	}
	for _, m := range s.members {
		if m.Matches(name, option.V1) && (found == nil || m.Rank < found.Rank) {
			found = m
		}
	}
	return found
}

// in returns the field in the addressable struct v. It is invalid behind a nil embedded pointer.
func (m *member) in(v reflect.Value) reflect.Value {
	p := m.Locate(v.Addr().UnsafePointer())
	if p == nil {
		return reflect.Value{}
	}
	return reflect.NewAt(m.Type, p).Elem()
}

var shapes sync.Map // reflect.Type to *shape

func shapeOf(t reflect.Type) *shape {
	if s, ok := shapes.Load(t); ok {
		return s.(*shape)
	}
	b := shapeBuilder{made: map[reflect.Type]*shape{}}
	root := b.build(t)
	b.settle()
	for _, s := range b.order {
		shapes.LoadOrStore(s.typ, s)
	}
	return root
}

// A shapeBuilder makes the shapes of a type and of those in it, which may refer to each other in cycles.
type shapeBuilder struct {
	made  map[reflect.Type]*shape
	order []*shape
	links []struct{ outer, inner *shape }
}

func (b *shapeBuilder) build(t reflect.Type) *shape {
	if s := b.made[t]; s != nil {
		return s
	}
	if s, ok := shapes.Load(t); ok {
		return s.(*shape)
	}
	s := &shape{typ: t, own: traitsOf(t)}
	b.made[t] = s
	b.order = append(b.order, s)
	switch t.Kind() {
	case reflect.Map:
		s.key = b.inside(s, t.Key())
		s.elem = b.inside(s, t.Elem())
	case reflect.Pointer, reflect.Slice, reflect.Array:
		s.elem = b.inside(s, t.Elem())
	case reflect.Struct:
		b.addFields(s)
	}
	return s
}

func (b *shapeBuilder) inside(outer *shape, t reflect.Type) *shape {
	inner := b.build(t)
	b.links = append(b.links, struct{ outer, inner *shape }{outer, inner})
	return inner
}

func (b *shapeBuilder) addFields(s *shape) {
	view := fields.Of(s.typ)
	s.byName = make(map[string]*member, len(view.Fields))
	var direct []string // the Go names of the members that the struct itself declares
	for _, f := range view.Fields {
		declared := f.Declaration(s.typ)
		m := &member{Field: f, shape: b.inside(s, f.Type), required: isRequired(declared), isParam: mayTakeParams(declared), tagged: tagName(declared) == f.Name}
		s.members = append(s.members, m)
		s.byName[f.Name] = m
		if s.tagErr == nil && !s.own.has(hasMethod) {
			s.tagErr = checkJSONTag(s.typ, declared, f.Name)
		}
		if len(f.Via) == 0 {
			direct = append(direct, declared.Name)
		}
	}
	if view.Fallback != nil {
		s.others = &member{Field: *view.Fallback, shape: b.inside(s, view.Fallback.Type)}
	} else {
		s.contested = s.contestedNames()
	}
	if s.contested != nil {
		s.own |= hasContested
	}
	for f := range s.typ.Fields() {
		isMember := slices.Contains(direct, f.Name)
		if s.tagErr == nil {
			s.tagErr = checkTag(s.typ, f, isMember)
		}
		takesParams := mayTakeParams(f)
		if takesParams {
			s.own |= hasParams
		}
		switch {
		case isMember:
		case f.Anonymous:
			s.embedded = append(s.embedded, b.field(s, f))
		case takesParams && f.IsExported():
			s.params = append(s.params, b.field(s, f))
		}
	}
	if f, ok := wrappedField(s.typ); ok && s.own.has(mayBind) {
		s.wrapped = b.field(s, f)
	}
}

func (b *shapeBuilder) field(s *shape, f reflect.StructField) *member {
	return &member{Field: fields.Field{Name: f.Name, Type: f.Type, Offset: f.Offset}, shape: b.inside(s, f.Type)}
}

// settle carries what is true of each type to those that hold it.
func (b *shapeBuilder) settle() {
	for _, s := range b.order {
		s.own |= s.derivedTraits()
	}
	for changed := true; changed; {
		changed = false
		for _, link := range b.links {
			outer, inner := link.outer, link.inner
			gained := (inner.own | inner.inner) &^ outer.inner
			outer.inner |= gained
			changed = changed || gained != 0
			if derived := outer.derivedTraits(); derived&^outer.own != 0 {
				outer.own |= derived
				changed = true
			}
			if outer.tagErr == nil && inner.tagErr != nil {
				outer.tagErr = inner.tagErr
				changed = true
			}
		}
	}
}

// derivedTraits returns those of the type's own traits that depend on the types in it.
func (s *shape) derivedTraits() (own traits) {
	if s.own.has(mayBind) && (len(s.members) > 0 || s.inner.has(isStruct) || s.reaches(hasParsedKeys)) {
		own |= hidesParts
	}
	if s.elem != nil && s.typ.Kind() != reflect.Pointer && s.elem.zeroesNull() {
		own |= hidesParts
	}
	if s.own.has(hasJSONMethod) && s.reaches(mayLose) {
		own |= hidesValues
	}
	if s.own.has(hasMethod) && s.inner.has(isInterface) {
		own |= setsInterface
	}
	return own
}

func traitsOf(t reflect.Type) (own traits) {
	switch t.Kind() {
	case reflect.Pointer:
		return 0
	case reflect.Interface:
		return isInterface | mayLose
	case reflect.Struct:
		own |= isStruct
	case reflect.Map:
		if key := t.Key(); key.Kind() != reflect.String || gotype.PointerMethodsOf(key).Has(gotype.Unmarshalers) {
			own |= hasParsedKeys
		}
	}
	own |= lossTraits(t)
	methods := gotype.PointerMethodsOf(t)
	if methods.Has(gotype.Unmarshalers) {
		own |= hasMethod
	}
	if methods.Has(gotype.UnmarshalJSON|gotype.UnmarshalJSONFrom) && !isPlainValue(t) {
		own |= mayBind
	}
	if declaresValidate(t) {
		own |= hasValidate
	}
	if reflect.PointerTo(t).Implements(reflect.TypeFor[interface{ ProtoMessage() }]()) {
		own |= isProtoMessage
	}
	return own
}

// isPlainValue reports whether t has no parts that its decoding method could bind.
func isPlainValue(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Struct, reflect.Slice, reflect.Array, reflect.Map:
		return t == reflect.TypeFor[time.Time]() || t == reflect.TypeFor[json.RawMessage]()
	}
	return true
}

type validatable interface{ Validate() error }

// declaresValidate reports whether t or *t has a method Validate of its own. One that is promoted from
// an embedded field is called on that field instead, which may be nil or a member with its own pointer.
func declaresValidate(t reflect.Type) bool {
	implements := func(t reflect.Type) bool { return t.Implements(reflect.TypeFor[validatable]()) }
	if !implements(reflect.PointerTo(t)) {
		return false
	}
	if t.Kind() != reflect.Struct || !embedsValidate(t) {
		return true
	}
	if !implements(t) {
		t = reflect.PointerTo(t)
	}
	method, _ := t.MethodByName("Validate")
	return !promoted.Is(method)
}

func embedsValidate(t reflect.Type) bool {
	want := reflect.TypeFor[validatable]()
	for f := range t.Fields() {
		if f.Anonymous && (f.Type.Implements(want) || reflect.PointerTo(f.Type).Implements(want)) {
			return true
		}
	}
	return false
}

// wrappedField returns the value in a struct like sql.Null[T], which names no members in tags, and besides
// that value only flags. Its decoding method is taken to put the whole text into the value.
func wrappedField(t reflect.Type) (value reflect.StructField, ok bool) {
	values := 0
	for f := range t.Fields() {
		if f.Tag != "" && f.Tag != `json:"-"` {
			return value, false
		}
		if kind := f.Type.Kind(); kind != reflect.Bool && kind != reflect.Uint8 && f.Name != "_" {
			value = f
			values++
		}
	}
	return value, values == 1 && !value.Anonymous
}

// surelyWraps reports whether a struct with a wrapped field hides it, or has a flag that says if it was given.
func (s *shape) surelyWraps() bool {
	isGeneric := strings.HasSuffix(s.typ.Name(), "]")
	return len(s.members) == 0 || isGeneric && s.typ.NumField() > 1 ||
		s.byName["Valid"] != nil || s.byName["Set"] != nil || s.byName["Present"] != nil
}
