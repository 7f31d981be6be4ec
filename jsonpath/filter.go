package jsonpath

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"github.com/jink-json/jink/rawjson"
	"github.com/jink-json/jink/tree"
)

// A Filter is a condition on a whole document, such as one record of a log. It
// is safe for concurrent use.
type Filter struct {
	path     *Path  // selects the root if the condition holds
	required []byte // the content of a string that each matching document has; may be empty
}

// ParseFilter parses what follows '?' in a filter selector, such as
// @.level == "error". Both @ and $ stand for the document. A bad condition gives
// a [*SyntaxError].
func ParseFilter(condition string) (*Filter, error) {
	p := newParser(condition)
	p.skipSpace()
	p.path.condition = p.asLogical(p.disjunction())
	p.skipSpace()
	if p.rest() != "" {
		p.expected("an operator")
	}
	path, err := p.finish()
	if err != nil {
		return nil, err
	}
	return &Filter{path, []byte(requiredString(path.condition))}, nil
}

// requiredString returns a string that a document must hold for x to be true, or "".
func requiredString(x *expr) string {
	for i, arg := range x.args {
		var s string
		switch {
		case x.op == opAnd:
			s = requiredString(arg)
		case x.op == opEqual && arg.literal.kind == tree.String && x.args[1-i].op == opSingular:
			s = arg.literal.text
		}
		// U+FFFD also equals a byte that is not UTF-8.
		if s != "" && !strings.ContainsRune(s, utf8.RuneError) {
			return s
		}
	}
	return ""
}

// String returns the condition as it was written.
func (f *Filter) String() string { return f.path.text }

// MalformedPatterns is [Path.MalformedPatterns] for the condition.
func (f *Filter) MalformedPatterns() []string { return f.path.MalformedPatterns() }

// Holds validates data, and reports whether the condition is true of it.
func (f *Filter) Holds(data []byte, opts ...rawjson.Option) (bool, error) {
	// A search rules out most records of a log for far less than evaluating costs.
	// An escape might spell the string in another way.
	if !bytes.Contains(data, f.required) && bytes.IndexByte(data, '\\') < 0 {
		return false, rawjson.Validate(data, opts...)
	}
	s, err := open(data, opts)
	if err != nil {
		return false, err
	}
	defer s.close()
	found, err := s.run(f.path, 1, false)
	return len(found) > 0, err
}
