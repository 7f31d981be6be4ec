// Package jsonpath runs JSONPath queries (RFC 9535) straight on the bytes of a
// document, or on a [tree.Node].
//
// A document in bytes is validated in full, with the options of package rawjson,
// and a bad one is reported as a [*rawjson.Error]. Numbers are compared exactly,
// so 64-bit ids are safe. Of several members with the same name only the last is
// seen; [rawjson.Strict] rejects them.
package jsonpath

import (
	"fmt"
	"slices"

	"github.com/jink-json/jink/internal/walk"
	"github.com/jink-json/jink/json"
	"github.com/jink-json/jink/jsonptr"
	"github.com/jink-json/jink/rawjson"
	"github.com/jink-json/jink/tree"
)

// ErrNotFound is the error of [Path.First] when nothing matches. It is the same
// value as in packages jsonptr and tree.
var ErrNotFound = jsonptr.ErrNotFound

// A Path is a parsed query. It is safe for concurrent use.
type Path struct {
	text       string
	query      query
	condition  *expr    // of a Filter, which the root must pass; otherwise nil
	malformed  []string // the literal patterns that are not I-Regexp
	constants  []*expr  // the parts of filters that do not depend on @
	weight     int64    // the number of selectors and operators
	fanOut     int64    // the product of the segments' numbers of selectors, up to maxPasses+1
	needsIndex bool     // reading text as it comes could take too many passes
	onePass    bool     // it reads every container that it enters to the end, so it can validate as it goes
}

// maxPasses bounds the times that a query without an index may read a byte.
// It also bounds the depth that such a query goes into.
const maxPasses = walk.MaxEntered / 2

// Parse parses a query, checks its types and compiles its regular expressions.
// A bad query gives a [*SyntaxError].
func Parse(query string) (*Path, error) {
	p := newParser(query)
	p.path.query = p.root()
	return p.finish()
}

// finish returns the Path that has been read, and chooses how it will run.
func (p *parser) finish() (*Path, error) {
	if p.err != nil {
		return nil, p.err
	}
	path := p.path
	path.needsIndex = path.needsIndex || path.weight*path.fanOut > maxPasses
	path.onePass = !path.needsIndex && len(path.constants) == 0 && !slices.ContainsFunc(path.query.segments, segment.picksByIndex)
	return path, nil
}

// MustParse is [Parse] for queries written in the program. It panics on a bad one.
func MustParse(query string) *Path {
	p, err := Parse(query)
	if err != nil {
		panic(err)
	}
	return p
}

// String returns the query as it was written.
func (p *Path) String() string { return p.text }

// MalformedPatterns returns the patterns written in the query that are not
// I-Regexp (RFC 9485). RFC 9535 makes each match nothing, and not an error.
func (p *Path) MalformedPatterns() []string { return slices.Clone(p.malformed) }

// Select returns the values in data that p matches, in the order of RFC 9535,
// with members in the order of the document. Each points into data and has no
// spare capacity. No match is not an error.
func (p *Path) Select(data []byte, opts ...rawjson.Option) ([]json.RawMessage, error) {
	if p.onePass && len(opts) == 0 {
		if values, ok := selectUnchecked(p, data); ok {
			return values, nil
		}
	}
	s, err := open(data, opts)
	if err != nil {
		return nil, err
	}
	defer s.close()
	return s.values(p)
}

// First returns the first value that [Path.Select] would, without looking for
// more, or [ErrNotFound].
func (p *Path) First(data []byte, opts ...rawjson.Option) (json.RawMessage, error) {
	s, err := open(data, opts)
	if err != nil {
		return nil, err
	}
	defer s.close()
	found, err := s.run(p, 1, false)
	if err != nil {
		return nil, err
	}
	if len(found) == 0 {
		return nil, fmt.Errorf("jsonpath: %.200q: %w", p.text, ErrNotFound)
	}
	return found[0].text, nil
}

// A Match is a value in a document's bytes, and its place there.
type Match struct {
	Location Location
	Value    json.RawMessage
}

// Matches is [Path.Select] with the location of each value.
func (p *Path) Matches(data []byte, opts ...rawjson.Option) ([]Match, error) {
	s, err := open(data, opts)
	if err != nil {
		return nil, err
	}
	defer s.close()
	found, err := s.run(p, all, true)
	return convert(found, func(m match[int]) Match { return Match{Location{m.at}, m.text} }), err
}

// SelectAs is [Path.Select] with each value decoded into a T by [json.Unmarshal].
// If one cannot be, the error says which. Each match is decoded apart, so those
// that hold one another too often give [ErrTooManyMatches].
func SelectAs[T any](p *Path, data []byte, opts ...rawjson.Option) ([]T, error) {
	raw, err := p.Select(data, opts...)
	if len(raw) == 0 {
		return nil, err
	}
	if err := checkOverlap(raw, len(data)); err != nil {
		return nil, err
	}
	values := make([]T, len(raw))
	for i := range raw {
		if err := json.Unmarshal(raw[i], &values[i]); err != nil {
			if located, _ := p.Matches(data, opts...); i < len(located) {
				err = fmt.Errorf("jsonpath: %v: %w", located[i].Location, err)
			}
			return nil, err
		}
	}
	return values, nil
}

// SelectMany returns the result of [Path.Select] for each of paths, and
// validates data only once. The queries share the part of each limit that does
// not grow with the document.
func SelectMany(paths []*Path, data []byte, opts ...rawjson.Option) ([][]json.RawMessage, error) {
	s, err := open(data, opts)
	if err != nil {
		return nil, err
	}
	defer s.close()
	results := make([][]json.RawMessage, len(paths))
	for i, p := range paths {
		if results[i], err = s.values(p); err != nil {
			return nil, err
		}
		s.settle(len(results[i]), len(data))
	}
	return results, nil
}

// SelectNodes is [Path.Select] on a tree, with root as $. The results are the
// tree's own nodes, so editing them edits the tree.
func (p *Path) SelectNodes(root tree.Node) ([]tree.Node, error) {
	found, err := p.runOnTree(root, false)
	return convert(found, func(m match[tree.Node]) tree.Node { return m.node }), err
}

// A NodeMatch is a node of a tree, and its place there.
type NodeMatch struct {
	Location Location
	Node     tree.Node
}

// NodeMatches is [Path.SelectNodes] with the location of each node.
func (p *Path) NodeMatches(root tree.Node) ([]NodeMatch, error) {
	found, err := p.runOnTree(root, true)
	return convert(found, func(m match[tree.Node]) NodeMatch { return NodeMatch{Location{m.at}, m.node} }), err
}

func (p *Path) runOnTree(root tree.Node, locate bool) ([]match[tree.Node], error) {
	if err := root.Err(); err != nil {
		return nil, err
	}
	e := &evaluator[tree.Node]{root: root}
	e.doc = &treeDocument{root, &e.meter}
	return e.run(p, all, locate)
}

func convert[N, T any](found []match[N], f func(match[N]) T) []T {
	if len(found) == 0 {
		return nil
	}
	results := make([]T, len(found))
	for i, m := range found {
		results[i] = f(m)
	}
	return results
}
