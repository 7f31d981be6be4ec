package decode

import (
	"github.com/jink-json/jink/internal/alloc"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/mem"
)

// These bound the memory that repeated names can waste.
const (
	maxStagedEntries = 256
	maxStagedValue   = 4 << 10
)

// mayStageEntries reports whether nothing could tell that the first entries of a new map are stored late.
func (d *decoder) mayStageEntries(n *node) bool {
	return n.table.stringKeys && !n.elem.callsOut && n.elem.size > 0 && n.elem.size <= maxStagedValue &&
		d.in.Depth() <= maxStagedDepth && d.has(option.AllowDuplicateNames) && d.has(option.LegacyMerge) && !d.in.Streaming()
}

// stageEntries decodes the first members from i on, and then makes the map at p with room for them.
// That is a tenth faster on maps of structs than growing it.
func (d *decoder) stageEntries(n *node, p mem.Ptr, i int) (_ int, more bool) {
	var values alloc.List
	elem, base := n.elem, len(d.members.members)
	for more = true; more && values.Len < maxStagedEntries; {
		name, end := d.in.Name(i)
		if end == failed { // entries raises the fault
			i = failed
			break
		}
		d.members.members = append(d.members.members, anyMember{name: d.alloc.Key(name)})
		if values.Room() == 0 {
			d.alloc.Staging.Extend(&values, elem.memory)
		}
		item := values.Next(elem.memory)
		values.Add(1)
		i = d.entryValue(n, item, end)
		switch {
		case i == failed:
			more = false
		case d.in.IsBareComma(i):
			i++
		default:
			i, more = d.in.Next(i, '}')
		}
	}

	names := d.members.members[base:]
	stored := len(names)
	if !more && i == failed && n.table.keyLast { // the classic rules store no value that has failed
		stored--
	}
	*mem.At[mem.Ptr](p) = n.table.make(len(names))
	for k, value := range values.All(elem.memory) {
		if k < stored {
			n.table.store(p, mem.Addr(&names[k].name), value)
		}
	}
	clear(names)
	d.members.members = d.members.members[:base]
	d.alloc.Staging.Drain(&values, elem.memory, nil)
	return i, more
}
