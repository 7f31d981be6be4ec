package decode

import (
	"slices"

	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/codec/trail"
	"github.com/jink-json/jink/internal/mem"
)

// Lists and maps of strings, such as tags and labels, are decoded here without scratch
// space for as long as they are usual. That can mean going back, so not where text is dropped.

func decodeStringSlice(d *decoder, n *node, p mem.Ptr, start int) int {
	if d.at(start) != '[' || d.drops || cap(*mem.At[[]string](p)) > 0 || !d.enter(trail.Array) {
		return decodeSlice(d, n, p, start)
	}
	var few [2 * fewItems]string
	count := 0
	i, more := d.first(start, ']')
	for ; more && count < len(few) && d.at(i) == '"'; count++ {
		few[count], i = d.string(i)
		i, more = d.next(i, ']')
	}
	if more && (i == failed || count < len(few)) {
		d.Depth--
		return decodeSlice(d, n, p, start)
	}
	if more {
		return d.stageSlice(n, p, i, mem.Data(slices.Clone(few[:])), count)
	}
	list := make([]string, count)
	copy(list, few[:count])
	*mem.At[[]string](p) = list
	return i
}

// stringEntries adds the members from i on to m, and stops before one that is not a
// string, or may be a duplicate that matters.
func (d *decoder) stringEntries(m map[string]string, e *entry, i int) (_ int, more bool) {
	replace := d.flags.Has(option.AllowDuplicateNames)
	for more = true; more && d.at(i) == '"'; {
		name, end := d.string(i)
		if end = d.colon(end); d.at(end) != '"' {
			break
		}
		value, end := d.string(end)
		if end == failed || !replace && !e.isNew(mem.Bytes(name)) {
			break
		}
		m[name] = value
		d.noteName(i)
		i, more = d.next(end, '}')
	}
	return i, more
}
