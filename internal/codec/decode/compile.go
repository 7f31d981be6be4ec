package decode

import (
	"encoding"
	"reflect"
	"slices"
	"sync/atomic"

	"github.com/jink-json/jink/internal/alloc"
	"github.com/jink-json/jink/internal/codec/gotype"
	"github.com/jink-json/jink/internal/codec/names"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/codec/stdjson"
	"github.com/jink-json/jink/internal/promoted"
)

// compiler builds the nodes that one new type needs. They become visible to
// other goroutines only when all of them are finished.
type compiler struct {
	plans *Plans
	funcs option.Funcs
	graph gotype.Graph
	made  []*node
}

func (ps *Plans) compile(t reflect.Type, u use, cfg *option.Config) *node {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	c := compiler{plans: ps, funcs: cfg.Unmarshalers}
	n := c.node(t, u)
	c.graph.Settle()
	for _, n := range c.made {
		n.callsOut = n.reach.Has(gotype.UserCode | gotype.Coder)
		n.pinned = n.holdsUserCode()
	}
	for _, n := range c.made {
		n.guard = n.chooseGuard()
	}
	if ps.amend != nil {
		ps.amend(&c)
	}
	for _, n := range c.made {
		if o := n.object; o != nil {
			o.names = names.New(o.declared, ps.flags, o.newMember)
		}
	}
	return n
}

func (c *compiler) has(flags option.Flags) bool { return c.plans.flags.Has(flags) }

func (c *compiler) child(parent *node, t reflect.Type, u use) *node {
	n := c.node(t, u)
	c.graph.Link(&parent.reach, &n.reach)
	return n
}

func (c *compiler) node(t reflect.Type, u use) *node {
	if t == gotype.Number && c.has(option.BareNumber) && (c.funcs.Find(t) == nil || u&noFuncs != 0) {
		u &^= quoted
	}
	if n := c.plans.nodes[nodeKey{t, u}]; n != nil {
		return n
	}
	n := &node{typ: gotype.Of(t), memory: alloc.TypeOf(t), size: t.Size(), kind: t.Kind(), use: u, null: c.nullFor(t)}
	n.plain = n.memory.Plain()
	c.plans.nodes[nodeKey{t, u}] = n
	c.made = append(c.made, n)
	if !c.custom(n) {
		c.byKind(n)
	}
	if c.plans.adapt != nil {
		c.plans.adapt(c, n)
	}
	if u&(quoted|asKey) != 0 {
		n.takes = 0
	}
	return n
}

// misquoted reports whether n has a ",string" tag that v2 refuses on all but numbers.
func (c *compiler) misquoted(n *node) bool { return n.use&quoted != 0 && !c.has(option.Legacy) }

func (c *compiler) inQuotes(n *node) bool {
	return n.use&(quoted|asKey) != 0 || c.has(option.StringifyNumbers)
}

// methodsOf returns the methods that count for n in its use.
func (c *compiler) methodsOf(n *node) gotype.Methods {
	t := n.typ.Type
	methods := gotype.PointerMethodsOf(t)
	switch {
	case !c.plans.classic && n.use&asKey != 0 && c.has(option.Legacy):
		return methods & gotype.UnmarshalText
	case !c.plans.classic:
		return methods
	case n.use&viaNamed != 0 || t.Name() == "" && n.use&(viaPointer|asKey) == 0:
		return 0
	case n.use&asKey != 0 && !methods.Has(gotype.UnmarshalText):
		return 0
	}
	return methods &^ gotype.UnmarshalJSONFrom
}

// custom plans a type that has a function, methods or rules of its own.
func (c *compiler) custom(n *node) bool {
	t, methods := n.typ.Type, c.methodsOf(n)
	if n.use&noFuncs == 0 {
		n.funcs = c.funcs.Find(t)
	}
	switch {
	case n.funcs != nil:
		n.planCoder()
	case t == gotype.Time && (!c.plans.classic || methods != 0):
		n.step, n.unescaped = decodeTime, c.plans.classic
		if c.misquoted(n) {
			n.step = decodeNothing
		}
	case t == gotype.Duration && !c.has(option.DurationAsNano):
		n.step = decodeNothing
	case t == gotype.Number && (n.use&asKey == 0 || !c.has(option.Legacy)):
		n.step, n.strictQuotes = decodeNumberType, true
		if c.inQuotes(n) {
			n.step = decodeQuotedNumber
		}
	case t == gotype.Raw && methods != 0:
		n.step = decodeRaw
	case methods.Has(gotype.UnmarshalJSONFrom) && n.use&noCoderMethod == 0:
		n.planCoder()
	case methods.Has(gotype.UnmarshalJSON):
		n.step, n.reach = decodeByJSONMethod, gotype.UserCode
		if promoted.FromTime(t, promoted.UnmarshalJSON) {
			n.step = decodeEmbeddedTime
		}
	case methods.Has(gotype.UnmarshalText):
		n.step, n.reach = decodeByTextMethod, gotype.UserCode
		if !c.plans.classic && c.has(option.LegacyMerge) {
			n.null = keepValue
		}
	default:
		return false
	}
	n.typ = gotype.Fast(t)
	n.asJSON, _ = n.typ.Template().(stdjson.Unmarshaler)
	n.asText, _ = n.typ.Template().(encoding.TextUnmarshaler)
	return true
}

func (n *node) planCoder() {
	n.step, n.reach = decodeByCoder, gotype.Coder
	n.declined = new(atomic.Pointer[node])
}

func (c *compiler) byKind(n *node) {
	switch kind := n.kind; {
	case gotype.IsNumber(kind):
		c.number(n)
	case kind == reflect.Pointer:
		n.op = opNullable
		c.pointer(n)
	case c.misquoted(n):
		n.step = decodeNothing
	case kind == reflect.Bool && n.use&quoted != 0:
		n.step = decodeQuotedBool
	case kind == reflect.Bool:
		n.step, n.op, n.takes = decodeBool, opBool, kindBool
	case kind == reflect.String && n.use&quoted != 0:
		n.step = decodeQuotedString
	case kind == reflect.String:
		n.step, n.op, n.takes = decodeString, opString, kindString
	case kind == reflect.Struct:
		c.structure(n)
	case kind == reflect.Slice || kind == reflect.Array:
		c.list(n)
	case kind == reflect.Map:
		n.op = opNullable
		c.mapping(n)
	case kind == reflect.Interface:
		n.op = opNullable
		c.iface(n)
	case c.has(option.Legacy):
		n.step, n.null = decodeNull, keepValue
	default:
		n.step = decodeNothing
	}
}

func (c *compiler) number(n *node) {
	if gotype.IsInt(n.kind) {
		n.maxNegative = 1 << (8*n.size - 1)
		n.max = n.maxNegative - 1
	} else if gotype.IsUint(n.kind) {
		n.max = 1<<(8*n.size) - 1
	}
	switch {
	case c.inQuotes(n):
		n.step, n.strictQuotes, n.anyStart = decodeQuotedNumber, !c.has(option.Legacy), !c.plans.classic
	case n.kind == reflect.Float64:
		n.step, n.op, n.takes = decodeFloat, opFloat64, kindNumber
	case n.kind == reflect.Float32:
		n.step, n.op, n.takes = decodeFloat, opFloat32, kindNumber
	default:
		n.step, n.op, n.takes = decodeInteger, opInteger, kindNumber
	}
}

// holdsUserCode reports whether user code can get an address inside a value of n.
func (n *node) holdsUserCode() bool {
	switch {
	case !n.reach.Has(gotype.UserCode | gotype.Coder):
		return false
	case n.object != nil:
		return slices.ContainsFunc(n.object.fields, func(f *field) bool { return f.node.holdsUserCode() })
	case n.elem == nil:
		return n.promoted == nil
	}
	return n.kind == reflect.Array && n.elem.holdsUserCode()
}
