package encode

import (
	"reflect"
	"sync"
	"sync/atomic"

	"github.com/jink-json/jink/internal/codec/gotype"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/codec/stdjson"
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
	funcs    []int                 // the indexes of the caller's functions to try
	next     *atomic.Pointer[node] // see declined

	inDataWord  bool // an interface holds the value itself
	custom      bool // a method, a function or a rule of its own encodes it
	exposed     bool // user code could write to the value, so a shared one is copied first
	record      bool // encoder.structs is its step
	descends    bool // the kernel may go into one of its fields
	isReceiver  bool // Go 1.26 calls methods on an interface, or a pointer that is a map key, itself
	nilReceiver bool // v1 calls the method of this interface even on a nil pointer
	reach       gotype.Reach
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
	opJSONMethod
	opSlow // a field that needs encoder.slowField
)

// use is how the place of a value changes its treatment.
type use uint8

const (
	quoted        use = 1 << iota // a field tagged ",string"
	asKey                         // a map key
	noAddress                     // v1 then calls no method on a pointer receiver
	viaPointer                    // Go 1.26 then names the pointer type in errors
	noFuncs                       // the caller's functions have declined the value
	noCoderMethod                 // and so has its MarshalJSONTo
)

// root is the plan for the argument of Marshal.
type root struct {
	node  *node
	deref bool // node is for what the argument points to
	// byMethod is set if the argument itself has the MarshalJSON method that encodes it.
	byMethod bool
	std      bool        // the whole call goes to the standard library
	large    atomic.Bool // the last output needed a large buffer
}

// Plans holds the plans for one set of flags.
type Plans struct {
	flags      option.Flags
	escape     wire.Escape
	mode       scan.Mode
	classicRaw bool // raw text has a depth of its own, and is escaped for JavaScript only with HTML
	bridged    bool // see package bridge
	roots      gotype.Cache[*root]
	held       gotype.Cache[*node] // by the type found in an interface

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
	key := cfg.Marshalers.Key(cfg.Flags &^ (decodeOnly | spacing))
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
		ps.escape, ps.classicRaw = ps.escape|wire.EscapeReplacement, true
	}
	ps.mode, ps.bridged = ps.flags.ScanMode(), bridged()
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
		var u use
		if ps.flags.Has(option.Quoted) {
			u = quoted
		}
		if t := reflect.TypeOf(v); t.Kind() == reflect.Pointer && !option.Classic && gotype.InDataWord(t) {
			r = &root{node: ps.compile(t.Elem(), u, cfg), deref: true}
		} else {
			r = &root{node: ps.compile(t, u|noAddress, cfg)}
		}
		r.std = !option.Classic && !ps.bridged && ps.needsBridge(r.node)
		if _, ok := v.(stdjson.Marshaler); ok && !r.std && !ps.flags.Has(option.RewriteRaw) {
			r.byMethod = r.node.op == opJSONMethod && !r.node.isReceiver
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

// needsBridge reports whether a value of n may have a part that only a coder can write.
func (ps *Plans) needsBridge(n *node) bool {
	mends := ps.flags.Has(option.AllowInvalidUTF8) && !ps.flags.Has(option.PreserveRawStrings)
	return n.reach.Has(gotype.Coder|gotype.Interface) || ps.flags.Has(option.RewriteRaw) || mends
}
