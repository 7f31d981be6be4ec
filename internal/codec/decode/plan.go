package decode

import (
	"reflect"
	"sync"
	"sync/atomic"

	"github.com/jink-json/jink/internal/codec/gotype"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/scan"
)

// step decodes the value at position i into the Go value at p, and returns the
// position after it, or failed. i is failed or in the buffer, and not at white space.
type step func(d *decoder, n *node, p mem.Ptr, i int) int

// node is the plan for one type.
type node struct {
	run    step
	size   uintptr
	elem   *node
	object *object // of a struct
	null   onNull
	op     op
	kind   reflect.Kind

	max, maxNegative uint64 // of an integer, as magnitudes

	typ     gotype.Type
	use     use
	length  int               // of an array, or of the first chunk that stages a slice
	filled  step              // of an interface that decoder.any can fill, when it holds something
	asList  step              // of bytes, where they are given as numbers
	buffers gotype.BufferType // of a slice's elements, or a map's
	key     *node
	table   *table
	field   *field                // of the step that reaches a promoted field
	funcs   []int                 // the indexes of the caller's functions to try
	next    *atomic.Pointer[node] // see declined

	toScalar bool     // it is a plain pointer to one
	isRow    bool     // it is a list of floats, see rows
	plain    bool     // values hold no pointers
	pinned   bool     // user code gets addresses inside a value, so it cannot be staged
	takes    jsonKind // if set, any other kind but null is plainly wrong
	guard    guard
	// strictQuotes is set where only the type's own syntax may stand inside quotes. Otherwise
	// v1 takes "null", and whatever strconv does.
	strictQuotes bool
	anyStart     bool // v1 gives strconv even text that does not start as a number does
	unescaped    bool // a time must be written without escapes
	reusesBytes  bool // base64 is decoded into the old array
	keepsLength  bool // a slice is not shortened by an error or a panic
	reach        gotype.Reach
	id           int32 // see Arena.byNode
}

// op names the work that loops do inline, on the usual form of a value.
type op uint8

const (
	opCall op = iota
	opString
	opInteger
	opBool
	opFloat64
	opFloat32
	opNullable // null changes nothing if the first word is nil
	opSlice    // the same, and [] needs no look at the elements
)

func (o op) isScalar() bool { return opString <= o && o <= opFloat32 }

// onNull is what null does to a value.
type onNull uint8

const (
	keepValue onNull = iota
	clearPointer
	clearSlice
	clearString
	clearValue
)

func (n *node) zero(p mem.Ptr) {
	if n.plain {
		clear(mem.Span(p, int(n.size)))
	} else {
		n.typ.Value(p).SetZero()
	}
}

// use is how the place of a value changes its treatment.
type use uint8

const (
	quoted        use = 1 << iota // a field tagged ",string"
	asKey                         // a map key
	viaPointer                    // Go 1.26 then sees the methods of an unnamed struct
	viaNamed                      // and through a named pointer type it sees none
	noFuncs                       // the caller's functions have declined the value
	noCoderMethod                 // and so has its UnmarshalJSONFrom
)

// root is the plan for the argument of Unmarshal.
type root struct {
	node    *node
	pointer reflect.Type
	name    string // of what that points to
	std     bool   // the whole call goes to the standard library
}

// callsOut reports whether decoding may run user code.
func (r *root) callsOut() bool {
	return r.node.reach.Has(gotype.UserCode | gotype.Coder | gotype.Interface)
}

// Plans holds the plans for one set of flags.
type Plans struct {
	flags   option.Flags
	mode    scan.Mode
	bridged bool                // see package bridge
	undoes  bool                // see check.go
	src     Source              // what holds for every input
	roots   gotype.Cache[*root] // by the type of the pointer passed to Unmarshal
	held    gotype.Cache[*node] // by the type found in an interface
	any     *node               // for the leaves of an untyped value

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
	const encodeOnly = option.EscapeForHTML | option.EscapeForJS | option.PreserveRawStrings | option.Multiline |
		option.SpaceAfterColon | option.SpaceAfterComma | option.Deterministic | option.NilMapAsNull |
		option.NilSliceAsNull | option.OmitZeroStructFields | option.LegacyOmitEmpty | option.RewriteRaw
	key := cfg.Unmarshalers.Key(cfg.Flags&^encodeOnly | slabSetting())
	if ps, ok := allPlans.Load(key); ok {
		return ps.(*Plans)
	}
	ps := &Plans{flags: key.Flags, nodes: map[nodeKey]*node{}}
	ps.mode, ps.bridged, ps.undoes = ps.flags.ScanMode(), bridged(), canUndo(ps.flags)
	if !ps.bridged && !option.Classic { // errors come from reading the text again, so methods must not edit it
		ps.src = ReadOnly
	}
	ps.any = ps.compile(gotype.Any, 0, cfg)
	shared, _ := allPlans.LoadOrStore(key, ps)
	return shared.(*Plans)
}

// root returns the plan for what v points to, or nil if v is not a pointer.
func (ps *Plans) root(v any, cfg *option.Config) *root {
	word := mem.Unbox(v).Type
	if r := ps.roots.Get(word); r != nil {
		return r
	}
	t := reflect.TypeOf(v)
	if t == nil || t.Kind() != reflect.Pointer || !gotype.InDataWord(t) {
		return nil
	}
	u := through(t)
	if ps.flags.Has(option.Quoted) {
		u |= quoted
	}
	n := ps.compile(t.Elem(), u, cfg)
	r := &root{node: n, pointer: t, name: t.Elem().Name(), std: n.reach.Has(gotype.Format) || n.reach.Has(gotype.Coder) && !ps.bridged}
	ps.roots.Put(word, r)
	return r
}

// heldBy returns the plan for the dynamic type of v.
func (ps *Plans) heldBy(v any, cfg *option.Config) *node {
	word := mem.Unbox(v).Type
	n := ps.held.Get(word)
	if n == nil {
		n = ps.compile(reflect.TypeOf(v), 0, cfg)
		ps.held.Put(word, n)
	}
	return n
}

// through returns the use of what a pointer of type t points to.
func through(t reflect.Type) use {
	switch {
	case !option.Classic:
		return 0
	case t.Name() != "":
		return viaNamed
	case t.Elem().Name() == "":
		return viaPointer
	}
	return 0
}
