package jsonpath

import (
	"errors"
	"fmt"
	"strconv"
	"unicode/utf8"

	"github.com/jink-json/jink/internal/decimal"
	"github.com/jink-json/jink/internal/iregexp"
	"github.com/jink-json/jink/tree"
)

// An operand is the result of an expression. Only an array or object needs its node.
type operand[N any] struct {
	scalar
	node N
}

// constant evaluates a hoisted expression.
func (e *evaluator[N]) constant(x *expr) operand[N] {
	if x.op.isLogical() {
		return operand[N]{scalar: scalar{truth: e.test(x, e.root)}}
	}
	return e.value(x, e.root)
}

// known reports whether x is a hoisted expression that has been evaluated.
func (e *evaluator[N]) known(x *expr) bool { return x.slot > 0 && x.slot <= len(e.constants) }

// test evaluates a logical expression with @ as current.
func (e *evaluator[N]) test(x *expr, current N) bool {
	if e.charge(1); e.err != nil {
		return false
	}
	if e.known(x) {
		return e.constants[x.slot-1].truth
	}
	switch x.op {
	case opExists:
		_, count := e.nodes(&x.query, current, 1)
		return count > 0
	case opNot:
		return !e.test(x.args[0], current)
	case opAnd, opOr:
		for _, arg := range x.args {
			if e.test(arg, current) == (x.op == opOr) {
				return x.op == opOr
			}
		}
		return x.op == opAnd
	}
	a, b := e.value(x.args[0], current), e.value(x.args[1], current)
	switch x.op {
	case opMatch, opSearch:
		return a.kind == tree.String && b.kind == tree.String && e.matchesPattern(x, a.text, b.text)
	case opEqual:
		return e.equal(&a, &b)
	case opNotEqual:
		return !e.equal(&a, &b)
	}
	less := a.kind == b.kind &&
		(a.kind == tree.String && a.text < b.text || a.kind == tree.Number && decimal.Compare(a.number, b.number) < 0)
	return less || x.op == opLessOrEqual && e.equal(&a, &b)
}

// value evaluates an expression that gives a value, or Nothing.
func (e *evaluator[N]) value(x *expr, current N) (result operand[N]) {
	if e.known(x) {
		return e.constants[x.slot-1]
	}
	switch x.op {
	case opLiteral:
		result.scalar = x.literal
	case opSingular:
		if n, count := e.nodes(&x.query, current, 1); count == 1 {
			return e.operand(n)
		}
	case opValue:
		if n, count := e.nodes(&x.args[0].query, current, 2); count == 1 {
			return e.operand(n)
		}
	case opCount:
		_, count := e.nodes(&x.args[0].query, current, all-len(e.matches))
		result.scalar = integer(count)
	case opLength:
		switch arg := e.value(x.args[0], current); arg.kind {
		case tree.String:
			result.scalar = integer(utf8.RuneCountInString(arg.text))
		case tree.Array, tree.Object:
			result.scalar = integer(e.doc.length(arg.node))
		}
	}
	return result
}

func integer(i int) scalar {
	return scalar{kind: tree.Number, number: decimal.Parse(strconv.Itoa(i))}
}

func (e *evaluator[N]) operand(n N) operand[N] { return operand[N]{e.doc.scalar(n), n} }

// nodes runs a query inside a filter until it has limit matches, and returns
// the first and their number.
func (e *evaluator[N]) nodes(q *query, current N, limit int) (first N, count int) {
	if q.absolute {
		current = e.root
	}
	if len(q.segments) == 0 {
		return current, 1
	}
	// A single name is looked up, which lets text answer several from one listing.
	// Anything else is run like the main query, which reads the nested text only once.
	if s := &q.segments[0].selectors[0]; q.singular && len(q.segments) == 1 && s.kind == nameSelector {
		if first, ok := e.doc.member(current, s.name); ok {
			return first, 1
		}
		return first, 0
	}
	mark, enough, nested, locate := len(e.matches), e.enough, e.nested, e.locate
	e.enough, e.nested, e.locate = mark+limit, true, false
	e.visit(q.segments, current, nil)
	if count = len(e.matches) - mark; count > 0 {
		first = e.matches[mark].node
	}
	e.matches, e.enough, e.nested, e.locate = e.matches[:mark], enough, nested, locate
	return first, count
}

func (e *evaluator[N]) equal(a, b *operand[N]) bool {
	switch {
	case a.kind != b.kind:
		return false
	case a.kind == tree.Array:
		return e.equalArrays(a.node, b.node)
	case a.kind == tree.Object:
		return e.equalObjects(a.node, b.node)
	}
	return a.scalar == b.scalar
}

func (e *evaluator[N]) equalNodes(x, y N) bool {
	if e.charge(1); e.err != nil || e.doc.kind(x) != e.doc.kind(y) {
		return false
	}
	a, b := e.operand(x), e.operand(y)
	return e.equal(&a, &b)
}

func (e *evaluator[N]) equalArrays(a, b N) bool {
	x, y := a, b
	for i := 0; ; i++ {
		var moreX, moreY bool
		x, moreX = e.doc.nextElement(a, x, i)
		y, moreY = e.doc.nextElement(b, y, i)
		if !moreX || !moreY {
			return moreX == moreY
		}
		if !e.equalNodes(x, y) {
			return false
		}
	}
}

func (e *evaluator[N]) equalObjects(a, b N) bool {
	if e.doc.length(a) != e.doc.length(b) {
		return false
	}
	mark, same := len(e.children), true
	e.children = e.doc.members(e.children, a)
	for i := mark; i < len(e.children) && same; i++ {
		twin, ok := e.doc.member(b, e.children[i].name)
		same = ok && e.equalNodes(e.children[i].node, twin)
	}
	e.children = e.children[:mark]
	return same
}

type patternKey struct {
	text  string
	whole bool
}

// The bounds on the patterns from the document that are kept compiled.
const (
	maxCached      = 64
	maxCachedBytes = 8 << 20
)

func (e *evaluator[N]) matchesPattern(x *expr, text, pattern string) bool {
	re := x.pattern
	if x.args[1].op != opLiteral {
		re = e.compile(patternKey{pattern, x.op == opMatch})
	}
	if re == nil {
		return false
	}
	e.charge(int64(len(text)) * int64(re.Size) / itemsPerStep)
	return e.err == nil && re.MatchString(text)
}

func (e *evaluator[N]) compile(key patternKey) *iregexp.Regexp {
	e.steps += int64(len(key.text) / bytesPerStep)
	re, ok := e.patterns[key]
	if ok {
		return re
	}
	re, err := iregexp.Compile(key.text, key.whole)
	if e.patterns == nil || len(e.patterns) == maxCached || e.patternBytes > maxCachedBytes {
		e.patterns, e.patternBytes = map[patternKey]*iregexp.Regexp{}, 0
	}
	if err == nil {
		e.steps += int64(re.Bytes / compiledPerStep)
		e.patternBytes += re.Bytes
	} else if !errors.Is(err, iregexp.ErrSyntax) {
		e.err = fmt.Errorf("%w: %w", ErrTooComplex, err)
	}
	e.patterns[key] = re
	return re
}
