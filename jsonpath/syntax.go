package jsonpath

import (
	"slices"

	"github.com/jink-json/jink/internal/decimal"
	"github.com/jink-json/jink/internal/iregexp"
	"github.com/jink-json/jink/tree"
)

// The types in this file are a parsed query, named as in RFC 9535.

type query struct {
	absolute bool // starts with $, not @
	singular bool // only single names and indexes: at most one node
	padded   bool // has white space just inside brackets, which the grammar of a singular query forbids
	segments []segment
}

type segment struct {
	descendant bool
	selectors  []selector
}

func (s segment) picksByIndex() bool {
	return slices.ContainsFunc(s.selectors, func(s selector) bool { return s.kind == indexSelector || s.kind == sliceSelector })
}

type selectorKind uint8

const (
	nameSelector selectorKind = iota
	wildcardSelector
	indexSelector
	sliceSelector
	filterSelector
)

type selector struct {
	kind   selectorKind
	name   string
	index  int64
	slice  slice
	filter *expr
}

type slice struct {
	start, end, step int64
	hasStart, hasEnd bool
}

// bounds returns the first index that s selects in an array of this length, and
// the index at which to stop.
func (s slice) bounds(length int64) (from, to int64) {
	low, high := int64(0), length
	from, to = low, high
	if s.step < 0 {
		low, high = -1, length-1
		from, to = high, low
	}
	clamp := func(i int64) int64 {
		if i < 0 {
			i += length
		}
		return min(max(i, low), high)
	}
	if s.hasStart {
		from = clamp(s.start)
	}
	if s.hasEnd {
		to = clamp(s.end)
	}
	return from, to
}

type operator uint8

const (
	opQuery operator = iota

	// These give a value.
	opLiteral
	opSingular // the value of a singular query
	opLength
	opCount
	opValue

	// These are true or false.
	opExists
	opMatch
	opSearch
	opNot
	opAnd
	opOr
	opEqual
	opNotEqual
	opLess
	opLessOrEqual
)

func (op operator) isLogical() bool { return op >= opExists }

// An expr is a filter expression.
type expr struct {
	op       operator
	offset   int  // in the query's text
	relative bool // depends on @
	slot     int  // 1 + its place in Path.constants, or 0
	args     []*expr
	query    query           // of opQuery, opSingular and opExists
	literal  scalar          // of opLiteral
	pattern  *iregexp.Regexp // of opMatch and opSearch with a valid, literal pattern
}

// A scalar is what comparisons see of a value. For an array or object that is
// only its kind; tree.Missing is the RFC's Nothing.
type scalar struct {
	kind   tree.Kind
	truth  bool
	text   string
	number decimal.Number
}
