package jsonpath

import (
	"errors"
	"fmt"

	"github.com/jink-json/jink/internal/decimal"
	"github.com/jink-json/jink/internal/iregexp"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/scan"
	"github.com/jink-json/jink/internal/wire"
	"github.com/jink-json/jink/rawjson"
	"github.com/jink-json/jink/tree"
)

// combine makes an expression of args. If it depends on @, those of args that
// do not are hoisted.
func (p *parser) combine(op operator, offset int, args ...*expr) *expr {
	x := &expr{op: op, offset: offset, args: args}
	for _, arg := range args {
		x.relative = x.relative || arg.relative
	}
	if x.relative {
		for _, arg := range args {
			p.hoist(arg)
		}
	}
	p.path.weight++
	return x
}

// hoist arranges for x to be evaluated once per document if it does not depend
// on @. Inner expressions are listed before those around them.
func (p *parser) hoist(x *expr) *expr {
	if !x.relative && x.op != opLiteral {
		p.path.constants = append(p.path.constants, x)
		x.slot = len(p.path.constants)
	}
	return x
}

// asLogical and asValue are the conversions of RFC 9535, section 2.4.2.

func (p *parser) asLogical(x *expr) *expr {
	switch {
	case x.op == opQuery:
		x.op = opExists
	case !x.op.isLogical():
		p.failAt(x.offset, "a value is not a test: compare it with something", nil)
	}
	return x
}

func (p *parser) asValue(x *expr) *expr {
	switch {
	case x.op == opQuery && x.query.singular && x.query.padded:
		p.failAt(x.offset, "a query used as a value may have no white space inside its brackets", nil)
	case x.op == opQuery && x.query.singular:
		x.op = opSingular
	case x.op == opQuery:
		p.failAt(x.offset, "a query used as a value may have only single names and indexes", nil)
	case x.op.isLogical():
		p.failAt(x.offset, "a test cannot be used as a value", nil)
	}
	return x
}

// disjunction reads an expression of any type. Every form of nesting passes through it.
func (p *parser) disjunction() *expr {
	if p.depth++; p.depth > scan.MaxDepth {
		p.failAt(p.at, fmt.Sprintf("filters, parentheses and calls nest more than %d deep", scan.MaxDepth), rawjson.ErrTooDeep)
	}
	x := p.chain(opOr, "||", p.conjunction)
	p.depth--
	return x
}

func (p *parser) conjunction() *expr { return p.chain(opAnd, "&&", p.comparison) }

func (p *parser) chain(op operator, token string, operand func() *expr) *expr {
	first := operand()
	if !p.eatSpaced(token) {
		return first
	}
	args := []*expr{p.asLogical(first), p.asLogical(operand())}
	for p.eatSpaced(token) {
		args = append(args, p.asLogical(operand()))
	}
	return p.combine(op, first.offset, args...)
}

var comparisons = []struct {
	token   string
	op      operator
	swapped bool
}{
	{"==", opEqual, false}, {"!=", opNotEqual, false},
	{"<=", opLessOrEqual, false}, {">=", opLessOrEqual, true},
	{"<", opLess, false}, {">", opLess, true},
}

func (p *parser) comparison() *expr {
	start := p.at
	if p.eatSpaced("!") {
		return p.combine(opNot, start, p.asLogical(p.primary()))
	}
	left := p.primary()
	for _, c := range comparisons {
		if !p.eatSpaced(c.token) {
			continue
		}
		left, right := p.asValue(left), p.asValue(p.primary())
		if c.swapped {
			left, right = right, left
		}
		if c.op != opLess && mayBeContainer(left) && mayBeContainer(right) {
			p.path.needsIndex = true
		}
		return p.combine(c.op, start, left, right)
	}
	if p.peek() == '=' {
		p.failAt(p.at, "compare with '==', and match a pattern with match() or search()", nil)
	}
	return left
}

func mayBeContainer(x *expr) bool { return x.op == opSingular || x.op == opValue }

func (p *parser) primary() *expr {
	start := p.at
	literal := func(s scalar) *expr { return &expr{op: opLiteral, offset: start, literal: s} }
	switch c := p.peek(); {
	case p.eat("("):
		p.skipSpace()
		x := p.asLogical(p.disjunction())
		if !p.eatSpaced(")") {
			p.expected("an operator or ')'")
		}
		return x
	case p.eat("@"), p.eat("$"):
		return &expr{op: opQuery, offset: start, relative: c == '@', query: p.segments(c == '$')}
	case c == '"' || c == '\'':
		return literal(scalar{kind: tree.String, text: p.quoted()})
	case c == '-' || isDigit(c):
		n, ok := wire.NumberLen(mem.Bytes(p.rest()))
		if p.at += n; ok && !isDigit(p.peek()) {
			return literal(scalar{kind: tree.Number, number: decimal.Parse(p.text[start:p.at])})
		}
		p.failAt(start, "invalid number", nil)
	}
	switch word := p.word(); {
	case p.eat("("):
		return p.call(word, start)
	case word == "true" || word == "false":
		return literal(scalar{kind: tree.Bool, truth: word == "true"})
	case word == "null":
		return literal(scalar{kind: tree.Null})
	case word == "":
		p.expected("'@', '$', a literal, a function or '('")
	default:
		p.failAt(start, fmt.Sprintf("unexpected %.40q: write a member as @.name, a string in quotes, and a call as name(...)", word), nil)
	}
	return literal(scalar{})
}

var functions = map[string]struct {
	op         operator
	arity      int
	takesNodes bool
}{
	"length": {opLength, 1, false},
	"count":  {opCount, 1, true},
	"value":  {opValue, 1, true},
	"match":  {opMatch, 2, false},
	"search": {opSearch, 2, false},
}

// call reads what follows a function's name and '('.
func (p *parser) call(name string, start int) *expr {
	f, known := functions[name]
	if !known {
		p.failAt(start, fmt.Sprintf("unknown function %.40q: there are length, count, value, match and search", name), nil)
	}
	var args []*expr
	if p.skipSpace(); p.peek() != ')' {
		for more := true; more; more = p.eatSpaced(",") {
			arg := p.disjunction()
			if !f.takesNodes {
				p.asValue(arg)
			} else if arg.op != opQuery {
				p.failAt(arg.offset, name+"() takes a query", nil)
			}
			args = append(args, arg)
		}
	}
	if !p.eat(")") {
		p.expected("',' or ')'")
	}
	if len(args) != f.arity {
		p.failAt(start, fmt.Sprintf("%s() takes %d argument(s), not %d", name, f.arity, len(args)), nil)
	}
	x := p.combine(f.op, start, args...)
	if p.err == nil && f.op.isLogical() && args[1].literal.kind == tree.String {
		// The RFC makes a malformed pattern match nothing, and not an error.
		var err error
		if x.pattern, err = iregexp.Compile(args[1].literal.text, f.op == opMatch); err == nil {
			p.path.weight += int64(x.pattern.Size / itemsPerStep)
			if p.patternBytes += int64(x.pattern.Bytes); p.patternBytes > basePatternBytes+patternFactor*int64(len(p.text)) {
				p.failAt(args[1].offset, "the query's regular expressions are too large together", ErrTooComplex)
			}
		} else if errors.Is(err, iregexp.ErrSyntax) {
			p.path.malformed = append(p.path.malformed, args[1].literal.text)
		} else {
			p.failAt(args[1].offset, err.Error(), ErrTooComplex)
		}
	}
	return x
}
