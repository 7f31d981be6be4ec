//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package bridge

import (
	"bytes"
	"encoding/json/jsontext"
	"errors"
	"io"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/jink-json/jink/internal/codec/stdjson"
	"github.com/jink-json/jink/internal/mem"
)

// Each struct below has the layout of a private one. A field's tag is the name
// and the type that it has there.

// Options is what an Options value made by JoinOptions, or by a coder, points to.
type Options struct {
	present      uint64 `std:"Presence uint64"`
	values       uint64 `std:"Values uint64"`
	indent       string `std:"Indent string"`
	prefix       string `std:"IndentPrefix string"`
	_            int64  `std:"ByteLimit int64"`
	_            int    `std:"DepthLimit int"`
	marshalers   any    `std:"Marshalers interface {}"`
	unmarshalers any    `std:"Unmarshalers interface {}"`
	_            string `std:"Format string"`
}

// stack is a coder's record of open containers.
type stack struct {
	outer      []entry     `std:"Stack []jsontext.stateEntry"`
	last       entry       `std:"Last jsontext.stateEntry"`
	names      []int       `std:"offsets []int"`
	keptNames  []byte      `std:"unquotedNames []uint8"`
	namespaces []namespace `std:"Namespaces jsontext.objectNamespaceStack"`
}

type namespace struct {
	_ []uint              `std:"endOffsets []uint"`
	_ []byte              `std:"allUnquotedNames []uint8"`
	_ map[string]struct{} `std:"mapNames map[string]struct {}"`
}

// Decoder is a jsontext.Decoder.
type Decoder struct {
	stack
	peeked    int       `std:"peekPos int"`
	peekErr   error     `std:"peekErr error"`
	Buf       []byte    `std:"buf []uint8"`
	lastStart int       `std:"prevStart int"`
	lastEnd   int       `std:"prevEnd int"`
	Base      int64     `std:"baseOffset int64"`
	Reader    io.Reader `std:"rd io.Reader"`
	Options
	_ *[256]string `std:"StringCache *[256]string"`
}

// Encoder is a jsontext.Encoder.
type Encoder struct {
	stack
	Buf    []byte    `std:"Buf []uint8"`
	Base   int64     `std:"baseOffset int64"`
	Writer io.Writer `std:"wr io.Writer"`
	widest int       `std:"maxValue int"`
	spare  []byte    `std:"availBuffer []uint8"`
	_      int       `std:"strikes int"`
	_      int       `std:"prevLen int"`
	Options
	_ map[any]struct{} `std:"SeenPointers map[interface {}]struct {}"`
}

// Func is one entry of Marshalers or of Unmarshalers. C is the coder that it takes.
type Func[C Encoder | Decoder] struct {
	Type reflect.Type                       `std:"typ reflect.Type"`
	call func(*C, argument, *Options) error `std:"fnc func"`
	// MaySkip is set for a function that takes a coder, and may leave the value to the next.
	MaySkip bool `std:"maySkip bool"`
}

type argument struct {
	value reflect.Value `std:"Value reflect.Value"`
	_     bool          `std:"forcedAddr bool"`
}

// On reports whether the bridge may be used.
func On() bool { return tested && (passed.Load() || checked()) }

var (
	passed  atomic.Bool // lets On inline
	checked = sync.OnceValue(func() bool {
		passed.Store(check())
		return passed.Load()
	})
)

func check() bool {
	return mirrors(reflect.TypeFor[Decoder](), reflect.TypeFor[jsontext.Decoder]()) &&
		mirrors(reflect.TypeFor[Encoder](), reflect.TypeFor[jsontext.Encoder]()) &&
		mirrorsStack(reflect.TypeFor[jsontext.Decoder]()) &&
		mirrorsFuncs(reflect.TypeFor[Func[Encoder]](), reflect.TypeFor[stdjson.Marshalers](), reflect.TypeFor[*jsontext.Encoder]()) &&
		mirrorsFuncs(reflect.TypeFor[Func[Decoder]](), reflect.TypeFor[stdjson.Unmarshalers](), reflect.TypeFor[*jsontext.Decoder]()) &&
		findOptions() && findMethods() && readsAsExpected()
}

// mirrors reports whether the struct ours has the layout of theirs.
func mirrors(ours, theirs reflect.Type) bool {
	return ours.Size() == theirs.Size() && slices.EqualFunc(leaves(nil, ours, 0), leaves(nil, theirs, 0), func(a, b reflect.StructField) bool {
		name := b.Type.String()
		if b.Type.Kind() == reflect.Func {
			name = "func" // see mirrorsFuncs
		}
		return a.Tag.Get("std") == b.Name+" "+name && a.Offset == b.Offset && a.Type.Kind() == b.Type.Kind() && a.Type.Size() == b.Type.Size()
	})
}

// leaves appends the fields of the struct t at offset, with nested structs opened up.
func leaves(list []reflect.StructField, t reflect.Type, offset uintptr) []reflect.StructField {
	for i := range t.NumField() {
		f := t.Field(i)
		switch f.Offset += offset; {
		case f.Type.Kind() == reflect.Struct && f.Type != reflect.TypeFor[reflect.Value]():
			list = leaves(list, f.Type, f.Offset)
		case f.Type.Size() > 0:
			list = append(list, f)
		}
	}
	return list
}

// mirrorsStack checks the elements of the stack's slices, in a coder whose own layout is right.
func mirrorsStack(coder reflect.Type) bool {
	fields := leaves(nil, coder, 0)
	namespaces := fields[4].Type.Elem()
	return fields[0].Type.Elem().Kind() == reflect.Uint64 && namespaces.Kind() == reflect.Struct && mirrors(reflect.TypeFor[namespace](), namespaces)
}

// mirrorsFuncs checks that list starts with a slice of mirror, which is the Func for that coder.
func mirrorsFuncs(mirror, list, coder reflect.Type) bool {
	fields := leaves(nil, list, 0)
	if len(fields) == 0 || fields[0].Name != "fncVals" || fields[0].Offset != 0 || fields[0].Type.Kind() != reflect.Slice {
		return false
	}
	item := fields[0].Type.Elem()
	if item.Kind() != reflect.Struct || !mirrors(mirror, item) {
		return false
	}
	call := leaves(nil, item, 0)[1].Type
	return call.NumIn() == 3 && call.NumOut() == 1 && call.Out(0) == reflect.TypeFor[error]() && call.In(0) == coder &&
		call.In(1).Kind() == reflect.Struct && mirrors(reflect.TypeFor[argument](), call.In(1)) &&
		call.In(2) == reflect.TypeOf(stdjson.JoinOptions())
}

// readsAsExpected checks what no type shows: the bits of an entry, and how names and positions are
// recorded. Both coders share that code. The call is made to fail in a struct that is within an array.
func readsAsExpected() bool {
	dec := jsontext.NewDecoder(bytes.NewBufferString(`[{"A":{} ,0`))
	d := DecoderOf(dec)
	var inner stack
	var start, end int
	target := []struct{ A probe }{}
	err := stdjson.UnmarshalDecode(dec, &target, stdjson.WithUnmarshalers(stdjson.UnmarshalFromFunc(func(dec *jsontext.Decoder, v any) error {
		if _, ok := v.(*probe); !ok {
			return errors.ErrUnsupported
		}
		start, end = d.lastStart, d.lastEnd
		_, _ = dec.ReadToken() // the outcome shows in the state
		inner = stack{outer: slices.Clone(d.outer), last: d.last, names: slices.Clone(d.names), namespaces: d.namespaces}
		_, _ = dec.ReadToken()
		return io.ErrNoProgress
	})))
	return err != nil && start == 2 && end == 5 &&
		slices.Equal(inner.outer, []entry{1, 1, isObject | unchecked | 2}) && inner.last == isObject &&
		slices.Equal(inner.names, []int{^2, noName}) && len(inner.namespaces) == 2 &&
		d.last == isObject|unchecked|broken|2 && dec.PeekKind() == '0' && d.peeked == 10
}

type probe struct{}

// These are the methods of the coders' private states that the bridge calls.
type (
	flusher   interface{ Flush() error }
	endFinder interface{ AtEOF() bool }
)

// The type words of pointers to those states, each of which is all of its coder.
var encoderWord, decoderWord mem.Ptr

func findMethods() bool {
	state := func(coder reflect.Type) any { return reflect.Zero(reflect.PointerTo(coder.Field(0).Type)).Interface() }
	enc, dec := state(reflect.TypeFor[jsontext.Encoder]()), state(reflect.TypeFor[jsontext.Decoder]())
	_, flushes := enc.(flusher)
	_, findsEnd := dec.(endFinder)
	encoderWord, decoderWord = mem.Unbox(enc).Type, mem.Unbox(dec).Type
	return flushes && findsEnd
}
