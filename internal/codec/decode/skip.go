package decode

import (
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/codec/trail"
	"github.com/jink-json/jink/internal/nameset"
	"github.com/jink-json/jink/internal/scan"
)

// maxCutSkips bounds how often the kernel runs to the end of one bufferful for
// nothing, which would otherwise happen at every level of a deep value.
const maxCutSkips = 8

// skip checks the value at i and returns its end. From a reader it holds one
// token at a time, if it has to.
func (d *decoder) skip(i int) int {
	if c := d.at(i); d.drops && (c == '[' || c == '{') {
		if d.cutSkips < maxCutSkips {
			if n, ok := scan.Skip(d.buf[i:], d.mode, d.maxDepth-d.Depth); ok {
				return i + n
			}
			d.cutSkips++
		}
		if c == '[' {
			return d.skipArray(i)
		}
		return d.skipObject(i)
	}
	if _, end := d.value(i); end != failed {
		return end
	}
	return d.failValue(failed, asSkipped)
}

func (d *decoder) skipArray(i int) int {
	if !d.enter(trail.Array) {
		return d.failValue(i, asSkipped)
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
	if !d.enter(trail.NoName) {
		return d.failValue(i, asSkipped)
	}
	var names *nameset.Set
	i, more := d.first(i, '}')
	for ; more; i, more = d.next(i, '}') {
		name, end := d.name(i)
		if end == failed {
			return d.failName(asToken)
		}
		if d.repeats(&names, name) {
			return d.failDuplicate()
		}
		if i = d.colon(end); d.at(i) == '}' || d.at(i) == ']' {
			return d.failValue(i, asToken)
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
