package encode

import (
	"encoding"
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
	run     step
	op      op
	size    uintptr
	elem    *node
	fields  []field
	quick   []kernel.Field   // the same, and an End
	element *[2]kernel.Field // of a slice that the kernel may go into

	typ      gotype.Type
	use      use
	length   int   // of an array
	inner    *node // the number inside quotes
	table    *table
	fallback *fallback
	source   source
	// The type's Template, if *T has the method and is what that is called on.
	asJSON stdjson.Marshaler
	asText encoding.TextMarshaler
	funcs  []int                 // the indexes of the caller's functions to try
	next   *atomic.Pointer[node] // see declined

	inDataWord  bool // an interface holds the value itself
	custom      bool // a method, a function or a rule of its own encodes it
	exposed     bool // user code could write to the value, so a shared one is copied first
	record      bool // encoder.structs is its step
	descends    bool // the kernel may go into one of its fields
	isReceiver  bool // Go 1.26 calls methods on an interface, or a pointer that is a map key, itself
	nilReceiver bool // v1 calls the method of this interface even on a nil pointer
	isStrings   bool // a slice of plain strings
	isRaw       bool // encodeRaw is its step
	isNumbers   bool // a slice or an array of plain integers or float64s
	isSigned    bool // and of signed integers
	nilAsNull   bool // with isNumbers: option.NilSliceAsNull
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
	// mayNeedCoder is set, only without the bridge, if the call may have to be handed over.
	mayNeedCoder bool

	// What the last call was like. Either only decides how the next one starts.
	wasLarge, wasHandedOver atomic.Bool
}

// Plans holds the plans for one set of flags.
type Plans struct {
	flags   option.Flags
	escape  wire.Escape
	mode    scan.Mode
	bridged bool // see package bridge
	// leavesAllToStd is set without the bridge, if any raw text may have to be rewritten.
	leavesAllToStd bool

	roots gotype.Cache[*root]
	held  gotype.Cache[*node] // by the type found in an interface

	null            root
	anyMap, anyList *node

	mu    sync.Mutex
	nodes map[nodeKey]*node
}

type nodeKey struct {
	typ reflect.Type
	use use
}

var allPlans option.PlanCache[Plans]

// For returns the plans for cfg.
func For(cfg *option.Config) *Plans {
	const decodeOnly = option.RejectUnknownMembers | option.LegacyMerge | option.LooseBase64 | option.LooseTime |
		option.AnyArrayLength | option.UseNumber
	key := cfg.Marshalers.Key(cfg.Flags &^ (decodeOnly | spacing))
	return allPlans.Get(key, func() *Plans { return newPlans(key.Flags, cfg) })
}

func newPlans(flags option.Flags, cfg *option.Config) *Plans {
	ps := &Plans{flags: flags, mode: flags.ScanMode(), bridged: bridged(), nodes: map[nodeKey]*node{}}
	if flags.Has(option.EscapeForHTML) {
		ps.escape |= wire.EscapeHTML
	}
	if flags.Has(option.EscapeForJS) {
		ps.escape |= wire.EscapeJS
	}
	if option.Classic {
		ps.escape |= wire.EscapeReplacement
	}
	repairsRaw := flags.Has(option.AllowInvalidUTF8) && !flags.Has(option.PreserveRawStrings)
	ps.leavesAllToStd = ps.lacksBridge() && (flags.Has(option.RewriteRaw) || repairsRaw)
	ps.null.node = new(node)
	ps.anyMap, ps.anyList = ps.heldBy(map[string]any(nil), cfg), ps.heldBy([]any(nil), cfg)
	return ps
}

// lacksBridge reports whether there are coders, but no bridge to them.
func (ps *Plans) lacksBridge() bool { return !option.Classic && !ps.bridged }

func (ps *Plans) root(v any, cfg *option.Config) *root {
	if v == nil {
		return &ps.null
	}
	if r := ps.roots.Get(mem.Unbox(v).Type); r != nil {
		return r
	}
	return ps.newRoot(v, cfg)
}

func (ps *Plans) newRoot(v any, cfg *option.Config) *root {
	var u use
	if ps.flags.Has(option.Quoted) {
		u = quoted
	}
	r := new(root)
	if t := reflect.TypeOf(v); t.Kind() == reflect.Pointer && !option.Classic && gotype.InDataWord(t) {
		r.node, r.deref = ps.compile(t.Elem(), u, cfg), true
	} else {
		r.node = ps.compile(t, u|noAddress, cfg)
	}
	r.mayNeedCoder = ps.leavesAllToStd || ps.lacksBridge() && r.node.reach.Has(gotype.Coder|gotype.Interface)
	if _, ok := v.(stdjson.Marshaler); ok && !r.mayNeedCoder && !ps.flags.Has(option.RewriteRaw) {
		r.byMethod = r.node.op == opJSONMethod && !r.node.isReceiver
	}
	ps.roots.Put(mem.Unbox(v).Type, r)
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
