// Package scan works on whole JSON values: it validates, skips, compacts and
// indents them, at once or chunk by chunk.
//
// The grammar is written twice, as the portable machine in this package and as
// the vector validator in package kernel. The kernel only says yes or no, so
// every Fault comes from the machine.
package scan

import (
	"github.com/jink-json/jink/internal/kernel"
	"github.com/jink-json/jink/internal/wire"
)

// MaxDepth is the greatest nesting that can be allowed.
const MaxDepth = 10000

// Mode selects checks beyond the grammar.
type Mode uint8

// The optional checks.
const (
	CheckUTF8       Mode = 1 << iota // strings are valid UTF-8
	CheckSurrogates                  // escaped surrogates come in pairs
	CheckNames                       // an object's names differ once unescaped

	Strict = CheckUTF8 | CheckSurrogates | CheckNames
)

// Valid reports whether src is exactly one value, with any white space around
// it, and has at most maxDepth nested containers.
func Valid(src []byte, mode Mode, maxDepth int) bool {
	src = src[skipSpace(src, 0):]
	n, ok := Skip(src, mode, maxDepth)
	return ok && skipSpace(src, n) == len(src)
}

// Skip checks the value at src[0] and returns its length, whatever follows it.
// The work is proportional to the value, not to src.
func Skip(src []byte, mode Mode, maxDepth int) (n int, ok bool) {
	if suitsVector(src, maxDepth) {
		if n, _, outcome := container(nil, src, mode, maxDepth, 0); outcome != kernel.Deep {
			return n, outcome == kernel.Closed
		}
	}
	var m machine
	n, st := m.whole(src, mode, maxDepth, nil)
	return n, st == Done
}

// SkipValid returns the length of the value at src[0], which is known to be
// valid. For other text it returns some length up to len(src).
func SkipValid(src []byte) int {
	if len(src) == 0 {
		return 0
	}
	if c := src[0]; c == '"' || wire.IsOpener(c) {
		return kernel.Skip(src)
	}
	n := digits(src, 1)
	for n < len(src) && inScalar[src[n]] {
		n++
	}
	return n
}

var inScalar = byteSet("0123456789+-.eEaulrs")

// Find returns the first fault in src, if it has one.
func Find(src []byte, mode Mode, maxDepth int) (Fault, bool) {
	var m machine
	n, st := m.whole(src, mode, maxDepth, nil)
	if st != Done {
		return m.fault, true
	}
	if n = skipSpace(src, n); n < len(src) {
		return Fault{int64(n), Syntax, WantEnd}, true
	}
	return Fault{}, false
}

// whole runs a new machine over the first value of a complete input.
func (m *machine) whole(src []byte, mode Mode, maxDepth int, out []byte) (int, Status) {
	m.reset(mode, maxDepth)
	if mode&CheckNames != 0 && len(src) > 0 && (wire.IsOpener(src[0]) || src[0] <= ' ') {
		m.names = newNames(mode, false)
	}
	n, st := m.run(src, 0, nil, out)
	if st == needSpill {
		n, st = m.runDeep(src, n, out)
	}
	if st == More {
		n, st = m.finish(n)
	}
	if m.names != nil {
		m.names.release()
	}
	return n, st
}

//go:noinline
func (m *machine) runDeep(src []byte, i int, out []byte) (int, Status) {
	var deep spill
	return m.run(src, i, &deep, out)
}
