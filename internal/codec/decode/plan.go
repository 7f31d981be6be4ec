package decode

import (
	"encoding"
	"reflect"
	"sync"
	"sync/atomic"

	"github.com/jink-json/jink/internal/alloc"
	"github.com/jink-json/jink/internal/codec/fields"
	"github.com/jink-json/jink/internal/codec/gotype"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/codec/stdjson"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/scan"
)

// A step decodes the value at position i into the Go value at p, and returns the
// position after it, or failed. i is failed or in the buffer, and not at white space.
type step func(d *decoder, n *node, p mem.Ptr, i int) int

// node is the plan for one type in one use.
type node struct {
	step   step
	size   uintptr
	elem   *node
	memory *alloc.Type
	object *object // of a struct
	null   onNull
	op     op
	guard  guard
	kind   reflect.Kind

	max, maxNegative uint64 // of an integer, as magnitudes

	typ    gotype.Type
	use    use
	length int   // of an array
	filled step  // of an interface that decoder.any can fill, when it holds something
	asList step  // of bytes, where they are given as numbers
	key    *node // of a map
	table  *table
	// The type's Template, if *T has the method. It gains 3 to 6% on records of UUIDs and decimals.
	asJSON   stdjson.Unmarshaler
	asText   encoding.TextUnmarshaler
	promoted *field                       // of the step that reaches a field through an embedded pointer
	funcs    []int                        // the indexes of the caller's functions to try
	declined *atomic.Pointer[node]        // set for a coder method or functions; see afterDeclining
	wrapper  *atomic.Pointer[gotype.Type] // under the classic rules; see classicWrapper

	reach    gotype.Reach
	plain    bool // values hold no pointers
	callsOut bool // user code may run for a new value
	pinned   bool // and gets addresses inside it, so it cannot be moved afterwards
	toScalar bool // it is a plain pointer to one
	isRow    bool // it is a list of floats; see rows
	takes    jsonKinds

	mostlySingle *atomic.Bool // of a slice: the last one that was sampled had one element

	// strictQuotes is set where only the type's own syntax may stand inside quotes. Otherwise
	// v1 takes "null", and whatever strconv does.
	strictQuotes bool
	anyStart     bool // v1 gives strconv even text that does not start as a number does
	unescaped    bool // a time must be written without escapes
	reusesBytes  bool // base64 is decoded into the old array
	keepsLength  bool // a slice is not shortened by an error or a panic
}

// op names the work that loops do inline, on the usual form of a value.
type op uint8

const (
	opCall op = iota
	opString
	opBool
	opInteger
	opFloat64
	opFloat32
	opNullable // null changes nothing if the first word is nil
	opSlice    // the same, and [] needs no look at the elements
	opSkip     // a member that has no field
)

func (o op) isScalar() bool { return opString <= o && o <= opFloat32 }
func (o op) isNumber() bool { return opInteger <= o && o <= opFloat32 }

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
	viaPointer                    // the classic rules then see the methods of an unnamed struct
	viaNamed                      // and through a named pointer type they see none
	noFuncs                       // the caller's functions have declined the value
	noCoderMethod                 // and so has its UnmarshalJSONFrom
)

// root is the plan for the argument of Unmarshal.
type root struct {
	node     *node
	pointer  reflect.Type
	name     string // of what that points to
	std      bool   // the whole call goes to the standard library
	callsOut bool   // user code may run, if only for what an interface already holds
}

// rules are those of one generation of encoding/json. Their functions are values so that a
// program links only the generation that it uses.
type rules struct {
	classic  bool // they are those from before Go 1.27
	fieldsOf func(reflect.Type) fields.Struct
	setError func(*decoder, fault) int
	adapt    func(*compiler, *node) // changes a node that has been planned; may be nil
}

func classicRules() rules {
	return rules{true, fields.OfClassic, func(d *decoder, f fault) int { return d.setClassicError(&f) }, (*compiler).adaptToClassic}
}

func toolchainRules() rules {
	if option.Classic {
		return classicRules()
	}
	return rules{false, fields.Of, func(d *decoder, f fault) int { return d.setModernError(&f) }, nil}
}

// Plans holds the plans for one set of flags.
type Plans struct {
	rules
	flags   option.Flags
	checks  scan.Mode
	bridged bool // see package bridge
	rereads bool // errors come from reading the text again, so methods must not edit it
	undoes  bool // see undo.go

	roots gotype.Cache[*root] // by the type of the pointer passed to Unmarshal
	held  gotype.Cache[*node] // by the type found in an interface
	any   *node               // for the leaves of an untyped value

	// See NewPlans. These are values so that only programs with package web link their code.
	isRounded func(number string, f float64) bool
	required  func(reflect.StructField) bool
	amend     func(*compiler)

	mu    sync.Mutex
	nodes map[nodeKey]*node
}

type nodeKey struct {
	typ reflect.Type
	use use
}

var allPlans option.PlanCache[Plans]

const encodeOnly = option.EscapeForHTML | option.EscapeForJS | option.PreserveRawStrings | option.Multiline |
	option.SpaceAfterColon | option.SpaceAfterComma | option.Deterministic | option.NilMapAsNull |
	option.NilSliceAsNull | option.OmitZeroStructFields | option.LegacyOmitEmpty | option.RewriteRaw

// For returns the plans for cfg.
func For(cfg *option.Config) *Plans {
	key := cfg.Unmarshalers.Key(cfg.Flags &^ encodeOnly)
	return allPlans.Get(key, func() *Plans { return newPlans(cfg, toolchainRules()) })
}

func newPlans(cfg *option.Config, r rules) *Plans {
	ps := &Plans{flags: cfg.Flags &^ encodeOnly, rules: r, nodes: map[nodeKey]*node{}}
	if ps.flags.Has(option.Lossless) {
		ps.flags &^= option.AnyArrayLength
	}
	ps.checks = ps.flags.ScanMode()
	ps.bridged = !ps.classic && bridged()
	ps.rereads = !ps.classic && !ps.bridged
	ps.undoes = ps.flags.Has(option.LegacyMerge) && ps.checks == 0
	ps.any = ps.compile(gotype.Any, 0, cfg)
	return ps
}

// root returns the plan for what v points to, or nil if v is not a pointer.
func (ps *Plans) root(v any, cfg *option.Config) *root {
	if r := ps.roots.Get(mem.Unbox(v).Type); r != nil {
		return r
	}
	t := reflect.TypeOf(v)
	if t == nil || t.Kind() != reflect.Pointer || !gotype.InDataWord(t) {
		return nil
	}
	u := ps.through(t)
	if ps.flags.Has(option.Quoted) {
		u |= quoted
	}
	n := ps.compile(t.Elem(), u, cfg)
	r := &root{node: n, pointer: t, name: t.Elem().Name()}
	r.std = n.reach.Has(gotype.Format) || n.reach.Has(gotype.Coder) && !ps.bridged
	r.callsOut = n.callsOut || n.reach.Has(gotype.Interface)
	ps.roots.Put(mem.Unbox(v).Type, r)
	return r
}

// heldBy returns the plan for the dynamic type of v.
func (ps *Plans) heldBy(v any, cfg *option.Config) *node {
	n := ps.held.Get(mem.Unbox(v).Type)
	if n == nil {
		n = ps.compile(reflect.TypeOf(v), 0, cfg)
		ps.held.Put(mem.Unbox(v).Type, n)
	}
	return n
}

// through returns the use of what a pointer of type t points to.
func (ps *Plans) through(t reflect.Type) use {
	switch {
	case !ps.classic:
		return 0
	case t.Name() != "":
		return viaNamed
	case t.Elem().Name() == "":
		return viaPointer
	}
	return 0
}
