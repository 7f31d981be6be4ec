package decode

import (
	"reflect"
	"slices"
	"sync/atomic"

	"github.com/jink-json/jink/internal/codec/gotype"
	"github.com/jink-json/jink/internal/codec/option"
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
	c := compiler{Plans: ps, funcs: cfg.Unmarshalers}
	n := c.node(t, u)
	c.graph.Settle()
	for _, n := range c.made {
		n.pinned = n.holdsUserCode()
	}
	if ps.flags.Has(option.RequireTagged) {
		planRequired(c.made)
	}
	for _, n := range c.made {
		if n.guard, n.takes = n.chooseGuard(), n.onlyKind(); n.object != nil {
			n.object.planRuns(ps.flags)
		}
	}
	return n
}

func (c *compiler) child(parent *node, t reflect.Type, u use) *node {
	n := c.node(t, u)
	c.graph.Link(&parent.reach, &n.reach)
	return n
}

func (c *compiler) node(t reflect.Type, u use) *node {
	if t == gotype.Number && c.flags.Has(option.BareNumber) && (c.funcs.Find(t) == nil || u&noFuncs != 0) {
		u &^= quoted
	}
	if n := c.nodes[nodeKey{t, u}]; n != nil {
		return n
	}
	n := &node{typ: gotype.Of(t), size: t.Size(), kind: t.Kind(), use: u, plain: !gotype.HasPointers(t), null: c.nullFor(t)}
	n.id = nodeCount.Add(1)
	c.nodes[nodeKey{t, u}] = n
	c.made = append(c.made, n)
	if !c.custom(n) {
		c.byKind(n)
	}
	return n
}

func (c *compiler) nullFor(t reflect.Type) onNull {
	switch kind := t.Kind(); {
	case kind == reflect.Pointer || kind == reflect.Map:
		return clearPointer
	case kind == reflect.Slice:
		return clearSlice
	case kind == reflect.Interface:
		return clearValue
	case c.flags.Has(option.LegacyMerge):
		return keepValue
	case kind == reflect.String:
		return clearString
	}
	return clearValue
}

// misquoted reports whether n has a ",string" tag that v2 refuses on all but numbers.
func (c *compiler) misquoted(n *node) bool { return n.use&quoted != 0 && !c.flags.Has(option.Legacy) }

func (c *compiler) inQuotes(n *node) bool {
	return n.use&(quoted|asKey) != 0 || c.flags.Has(option.StringifyNumbers)
}

// custom plans a type that has a function, methods or rules of its own.
func (c *compiler) custom(n *node) bool {
	t, legacy := n.typ.Type, c.flags.Has(option.Legacy)
	methods := gotype.PointerMethodsOf(t)
	switch {
	case option.Classic && (n.use&viaNamed != 0 || t.Name() == "" && n.use&(viaPointer|asKey) == 0):
		methods = 0
	case option.Classic && n.use&asKey != 0 && !methods.Has(gotype.UnmarshalText):
		methods = 0
	case !option.Classic && legacy && n.use&asKey != 0:
		methods &= gotype.UnmarshalText
	}
	if n.use&noFuncs == 0 {
		n.funcs = c.funcs.Find(t)
	}
	switch {
	case n.funcs != nil:
		n.run, n.reach, n.next = decodeByCoder, gotype.Coder, new(atomic.Pointer[node])
	case t == gotype.Time && (!option.Classic || methods != 0):
		if n.run, n.unescaped = decodeTime, option.Classic; c.misquoted(n) {
			n.run = decodeNothing
		}
	case t == gotype.Duration && !c.flags.Has(option.DurationAsNano):
		n.run = decodeNothing
	case t == gotype.Number && (n.use&asKey == 0 || !legacy):
		if n.run, n.strictQuotes = decodeNumberType, true; option.Classic && n.use&quoted != 0 {
			n.run, n.strictQuotes = decodeClassicQuotedNumberType, false
		} else if c.inQuotes(n) {
			n.run = decodeQuotedNumber
		}
	case t == gotype.Raw && methods != 0:
		n.run = decodeRaw
	case methods.Has(gotype.UnmarshalJSONFrom) && n.use&noCoderMethod == 0:
		n.run, n.reach, n.next = decodeByCoder, gotype.Coder, new(atomic.Pointer[node])
	case methods.Has(gotype.UnmarshalJSON):
		if n.run, n.reach = decodeByJSONMethod, gotype.UserCode; option.Classic && n.use&quoted != 0 {
			n.run = decodeQuotedByJSONMethod
		}
	case methods.Has(gotype.UnmarshalText):
		if n.run, n.reach = decodeByTextMethod, gotype.UserCode; option.Classic && n.use&quoted != 0 {
			n.run = decodeQuotedByTextMethod
		}
		if !option.Classic && c.flags.Has(option.LegacyMerge) {
			n.null = keepValue
		}
	default:
		return false
	}
	n.typ = gotype.Fast(t)
	return true
}

func (c *compiler) byKind(n *node) {
	t := n.typ.Type
	kind := t.Kind()
	switch {
	case gotype.IsNumber(kind):
		c.number(n)
	case kind == reflect.Pointer:
		n.op = opNullable
		c.pointer(n)
	case c.misquoted(n):
		n.run = decodeNothing
	case kind == reflect.Bool:
		if n.run, n.op = decodeBool, opBool; n.use&quoted != 0 {
			n.run, n.op = decodeQuotedBool, opCall
		}
	case kind == reflect.String:
		if n.run, n.op = decodeString, opString; n.use&quoted != 0 {
			n.run, n.op = decodeQuotedString, opCall
			if option.Classic {
				n.run = decodeClassicQuotedString
			}
		}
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
	case c.flags.Has(option.Legacy):
		n.run, n.null = decodeNull, keepValue
	default:
		n.run = decodeNothing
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
		n.run, n.strictQuotes, n.anyStart = decodeQuotedNumber, !c.flags.Has(option.Legacy), !option.Classic
	case n.kind == reflect.Float64:
		n.run, n.op = decodeFloat, opFloat64
	case n.kind == reflect.Float32:
		n.run, n.op = decodeFloat, opFloat32
	default:
		n.run, n.op = decodeInteger, opInteger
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
		return n.field == nil
	}
	return n.kind == reflect.Array && n.elem.holdsUserCode()
}
