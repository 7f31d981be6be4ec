package encode

import (
	"encoding"
	"reflect"
	"sync/atomic"

	"github.com/jink-json/jink/internal/codec/gotype"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/codec/stdjson"
	"github.com/jink-json/jink/internal/promoted"
)

// compiler builds the nodes that one new type needs. They become visible to
// other goroutines only when all of them are finished.
type compiler struct {
	*Plans
	funcs option.Funcs
	graph gotype.Graph
	made  []*node
}

func (ps *Plans) compile(t reflect.Type, u use, cfg *option.Config) *node {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	c := compiler{Plans: ps, funcs: cfg.Marshalers}
	n := c.node(t, u)
	c.graph.Settle()
	for _, n := range c.made {
		n.exposed = n.isExposed()
		n.record = n.quick != nil && n.fallback == nil
	}
	for _, n := range c.made {
		c.planElement(n)
	}
	for _, n := range c.made {
		n.planDescents()
	}
	return n
}

func (c *compiler) child(parent *node, t reflect.Type, u use) *node {
	n := c.node(t, u)
	c.graph.Link(&parent.reach, &n.reach)
	return n
}

func (c *compiler) node(t reflect.Type, u use) *node {
	if !c.flags.Has(option.Legacy) {
		u &^= noAddress
	}
	if t == gotype.Number && c.flags.Has(option.BareNumber) && (c.funcs.Find(t) == nil || u&noFuncs != 0) {
		u &^= quoted
	}
	if n := c.nodes[nodeKey{t, u}]; n != nil {
		return n
	}
	n := &node{typ: gotype.Of(t), size: t.Size(), use: u, inDataWord: gotype.InDataWord(t)}
	c.nodes[nodeKey{t, u}] = n
	c.made = append(c.made, n)
	n.custom = c.custom(n)
	if !n.custom {
		c.byKind(n)
	}
	return n
}

// misquoted reports whether n has a ",string" tag that v2 refuses on all but numbers.
func (c *compiler) misquoted(n *node) bool { return n.use&quoted != 0 && !c.flags.Has(option.Legacy) }

// methods returns those of n's methods that count where it is used.
func (c *compiler) methods(n *node) gotype.Methods {
	t := n.typ.Type
	methods := gotype.PointerMethodsOf(t)
	if n.use&noAddress != 0 {
		methods &= gotype.MethodsOf(t)
	}
	if option.Classic && (t.Kind() == reflect.Interface || t.Kind() == reflect.Pointer && n.use&asKey != 0) {
		methods = gotype.MethodsOf(t)
	}
	if c.flags.Has(option.Legacy) && n.use&asKey != 0 {
		methods &= gotype.MarshalText | gotype.AppendText
		if t.Kind() == reflect.String {
			return 0
		}
	}
	return methods & gotype.Marshalers
}

// custom plans a type that has a function, methods or rules of its own.
func (c *compiler) custom(n *node) bool {
	t, methods := n.typ.Type, c.methods(n)
	if n.use&noFuncs == 0 {
		n.funcs = c.funcs.Find(t)
	}
	switch {
	case n.funcs != nil:
		n.run, n.reach, n.next = encodeByCoder, gotype.Coder, new(atomic.Pointer[node])
	case t == gotype.Time && (!option.Classic || n.use&asKey == 0):
		n.run = encodeTime
		if c.misquoted(n) {
			n.run = encodeNothing
		}
	case t == gotype.Duration && !c.flags.Has(option.DurationAsNano):
		n.run = encodeNothing
	case t == gotype.Number && (n.use&asKey == 0 || methods != 0):
		n.run = encodeNumber
	case t == gotype.Raw:
		n.run, n.isRaw = encodeRaw, true
	case methods.Has(gotype.MarshalJSONTo) && n.use&noCoderMethod == 0:
		n.run, n.reach, n.next = encodeByCoder, gotype.Coder, new(atomic.Pointer[node])
	case methods.Has(gotype.MarshalJSON) && promoted.FromTime(t, promoted.MarshalJSON):
		n.run = encodeEmbeddedTime
	case methods.Has(gotype.MarshalJSON):
		n.run, n.op = encodeByJSONMethod, opJSONMethod
	case methods.Has(gotype.AppendText):
		n.run, n.source = encodeByAppendMethod, fromAppendMethod
	case methods.Has(gotype.MarshalText):
		n.run, n.source = encodeByTextMethod, fromTextMethod
		if option.Classic && n.use&asKey != 0 {
			n.run = encodeClassicTextKey
		}
	default:
		return false
	}
	n.typ = gotype.Fast(t)
	n.exposed, n.isReceiver = methods&^gotype.MethodsOf(t) != 0, t.Kind() == reflect.Interface || t.Kind() == reflect.Pointer
	if !n.isReceiver {
		n.asJSON, _ = n.typ.Template().(stdjson.Marshaler)
		n.asText, _ = n.typ.Template().(encoding.TextMarshaler)
	}
	return true
}

func (c *compiler) byKind(n *node) {
	t := n.typ.Type
	switch kind := t.Kind(); {
	case gotype.IsNumber(kind):
		c.scalar(n, n.use&(quoted|asKey) != 0 || c.flags.Has(option.StringifyNumbers))
	case kind == reflect.Pointer:
		c.pointer(n)
	case c.misquoted(n):
		n.run = encodeNothing
	case kind == reflect.Bool:
		c.scalar(n, n.use&quoted != 0)
	case kind == reflect.String && n.use&quoted != 0:
		n.run = encodeQuotedString
	case kind == reflect.String:
		n.run, n.op = encodeString, opString
	case kind == reflect.Struct:
		c.structure(n)
	case kind == reflect.Slice || kind == reflect.Array:
		c.list(n)
	case kind == reflect.Map:
		c.mapping(n)
	case kind == reflect.Interface:
		n.run, n.typ, n.reach = encodeInterface, gotype.Fast(t), gotype.Interface
		n.nilReceiver = !option.Classic && c.flags.Has(option.Legacy) && gotype.IsMarshalerInterface(t)
		if t.NumMethod() == 0 && !c.flags.Has(option.StringifyNumbers) && !c.funcs.TouchAny() {
			n.run, n.op = encodeAny, opAny
		}
	default:
		n.run = encodeUnsupported
	}
}

// isExposed reports whether user code gets a pointer into a value of n.
func (n *node) isExposed() bool {
	if n.typ.Kind() == reflect.Array && n.elem != nil {
		return n.elem.isExposed()
	}
	for k := range n.fields {
		if f := &n.fields[k]; len(f.Hops) == 0 && (f.zeroByPointer || f.node.isExposed()) {
			return true
		}
	}
	return n.exposed
}
