package decode

import (
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/nameset"
	"github.com/jink-json/jink/internal/wire"
)

// decodeSkipped is the step of a member that has no field.
func decodeSkipped(d *decoder, _ *node, _ mem.Ptr, i int) int { return d.skip(i) }

// skip checks the value at i and returns its end. From a reader it holds one
// token at a time, if it has to.
func (d *decoder) skip(i int) int {
	if c := d.in.At(i); d.in.Streaming() && wire.IsOpener(c) {
		if end, ok := d.in.SkipInBuffer(i); ok {
			return end
		}
		if !d.in.CanEnter() {
			return d.failValue(i, asSkipped)
		}
		if c == '[' {
			return d.skipArray(i)
		}
		return d.skipObject(i)
	}
	if _, end := d.in.Value(i); end != failed {
		return end
	}
	return d.failValue(failed, asSkipped)
}

func (d *decoder) skipArray(i int) int {
	d.in.EnterArray()
	i, more := d.in.First(i, ']')
	for more {
		i = d.skip(i)
		if i == failed {
			return failed
		}
		d.in.Top().Count++
		i, more = d.in.Next(i, ']')
	}
	return i
}

func (d *decoder) skipObject(i int) int {
	d.in.EnterObject()
	var names *nameset.Set
	i, more := d.in.First(i, '}')
	for more {
		name, end := d.in.Name(i)
		if end == failed {
			return d.failName(asToken)
		}
		if d.repeats(&names, name) {
			return d.failDuplicate()
		}
		i = d.in.Colon(end)
		if wire.IsCloser(d.in.At(i)) {
			return d.failValue(i, asToken)
		}
		i = d.skip(i)
		if i == failed {
			return failed
		}
		i, more = d.in.Next(i, '}')
	}
	d.nameSets.Return(names)
	return i
}

// repeats adds name to a set that is taken on first use, and reports whether
// it is a forbidden duplicate.
func (d *decoder) repeats(names **nameset.Set, name []byte) bool {
	if d.has(option.AllowDuplicateNames) {
		return false
	}
	if *names == nil {
		*names = d.nameSets.Take()
	}
	return !(*names).Add(name)
}
