package decode

import (
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/codec/trail"
	"github.com/jink-json/jink/internal/nameset"
	"github.com/jink-json/jink/internal/scan"
)

// maxCutSkips bounds how often the kernel runs to the end of one bufferful in
// vain, which would otherwise happen at every level of a deep value.
const maxCutSkips = 8

// skip checks the value at i and returns its end. From a reader it holds one
// token at a time, if it has to.
func (d *decoder) skip(i int) int {
	if c := d.at(i); d.r != nil && (c == '[' || c == '{') {
		if d.cutSkips < maxCutSkips {
			if n, ok := scan.Skip(d.buf[i:], d.mode, scan.MaxDepth-d.Depth); ok {
				return i + n
			}
			d.cutSkips++
		}
		if c == '[' {
			return d.skipArray(i)
		}
		return d.skipObject(i)
	}
	if _, end := d.value(i); end != stuck {
		return end
	}
	return d.failSkip(stuck)
}

func (d *decoder) skipArray(i int) int {
	if !d.enter(i, trail.Array) {
		return d.failSkip(i)
	}
	i, more := d.first(i, ']')
	for ; more; i, more = d.next(i, ']') {
		if i = d.skip(i); i == failed {
			return failed
		}
		d.Top().Count++
	}
	return i
}

func (d *decoder) skipObject(i int) int {
	if !d.enter(i, trail.NoName) {
		return d.failSkip(i)
	}
	var names *nameset.Set
	i, more := d.first(i, '}')
	for ; more; i, more = d.next(i, '}') {
		name, end := d.name(i)
		if end == stuck {
			return d.failName(asToken)
		}
		if d.repeats(&names, name) {
			return d.failDuplicate()
		}
		if i = d.colon(end); d.at(i) == '}' || d.at(i) == ']' {
			return d.failToken(i)
		}
		if i = d.skip(i); i == failed {
			return failed
		}
	}
	d.nameSets.Return(names)
	return i
}

// repeats adds name to a set that is taken on first use, and reports whether
// it is a forbidden duplicate.
func (d *decoder) repeats(names **nameset.Set, name []byte) bool {
	if d.flags.Has(option.AllowDuplicateNames) {
		return false
	}
	if *names == nil {
		*names = d.nameSets.Take()
	}
	return !(*names).Add(name)
}

// reading is how the standard library reads a name. Its error depends on that.
type reading bool

const (
	asToken reading = true
	asValue reading = false
)
