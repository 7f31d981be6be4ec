package encode

import (
	"reflect"
	"sync"
	"sync/atomic"

	"github.com/jink-json/jink/internal/codec/gotype"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/kernel"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/scan"
	"github.com/jink-json/jink/internal/wire"
)

// step appends the Go value at p. b has at least stepRoom bytes to spare.
type step func(e *encoder, n *node, p mem.Ptr, b []byte) []byte

// node is the plan for one type.
type node struct {
	run    step
	op     op
	size   uintptr
	elem   *node
	fields []field
	quick  []kernel.Field // the same, and an End

	typ      gotype.Type
	use      use
	length   int   // of an array
	inner    *node // the number inside quotes
	table    *table
	fallback *fallback
	source   source
	fn       int // the index of the caller's function

	inDataWord bool // an interface holds the value itself
	custom     bool // a method, a function or a rule of its own encodes it
	exposed    bool // user code could write to the value, so a shared one is copied first
	record     bool // encoder.structs is its step
	foreign    bool // the standard library encodes it
	reach      gotype.Reach
}

// op names the steps that loops treat specially.
type op uint8

const (
	opCall op = iota
	opString
	opInteger
	opBool
	opFloat64
	opSlice
	opPointer  // to anything but a pointer or an interface
	opNullable // null if its first word is nil
	opAny      // the same, for an interface that encoder.any can write
	opSlow     // a field that needs encoder.slowField
)

// use is how the place of a value changes its treatment.
type use uint8

const (
	quoted     use = 1 << iota // a field tagged ",string"
	asKey                      // a map key
	noAddress                  // v1 then calls no method on a pointer receiver
	viaPointer                 // Go 1.26 then names the pointer type in errors
)

// root is the plan for the argument of Marshal.
type root struct {
	node  *node
	deref bool        // node is for what the argument points to
	large atomic.Bool // the last output needed a large buffer
}

// Plans holds the plans for one set of flags.
type Plans struct {
	flags  option.Flags
	escape wire.Escape
	mode   scan.Mode
	roots  gotype.Cache[*root]
	held   gotype.Cache[*node] // by the type found in an interface

	null            root
	anyMap, anyList *node

	mu    sync.Mutex
	nodes map[nodeKey]*node
}

type nodeKey struct {
	typ reflect.Type
	use use
}

var allPlans sync.Map // option.PlanKey to *Plans

// For returns the plans for cfg.
func For(cfg *option.Config) *Plans {
	const decodeOnly = option.RejectUnknownMembers | option.LegacyMerge | option.LooseBase64 | option.LooseTime |
		option.AnyArrayLength | option.UseNumber
	key := cfg.Marshalers.Key(cfg.Flags &^ decodeOnly)
	if ps, ok := allPlans.Load(key); ok {
		return ps.(*Plans)
	}
	ps := &Plans{flags: key.Flags, nodes: map[nodeKey]*node{}}
	if ps.flags.Has(option.EscapeForHTML) {
		ps.escape |= wire.EscapeHTML
	}
	if ps.flags.Has(option.EscapeForJS) {
		ps.escape |= wire.EscapeJS
	}
	if option.Classic {
		ps.escape |= wire.EscapeReplacement
	}
	ps.mode = ps.flags.ScanMode()
	ps.null.node = new(node)
	ps.anyMap, ps.anyList = ps.heldBy(map[string]any(nil), cfg), ps.heldBy([]any(nil), cfg)
	shared, _ := allPlans.LoadOrStore(key, ps)
	return shared.(*Plans)
}

func (ps *Plans) root(v any, cfg *option.Config) *root {
	if v == nil {
		return &ps.null
	}
	word := mem.Unbox(v).Type
	r := ps.roots.Get(word)
	if r == nil {
		if t := reflect.TypeOf(v); t.Kind() == reflect.Pointer && !option.Classic {
			r = &root{node: ps.compile(t.Elem(), 0, cfg), deref: true}
		} else {
			r = &root{node: ps.heldBy(v, cfg)}
		}
		ps.roots.Put(word, r)
	}
	return r
}

// heldBy returns the plan for the dynamic type of v.
func (ps *Plans) heldBy(v any, cfg *option.Config) *node {
	word := mem.Unbox(v).Type
	n := ps.held.Get(word)
	if n == nil {
		n = ps.compile(reflect.TypeOf(v), noAddress, cfg)
		ps.held.Put(word, n)
	}
	return n
}
