package outline

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
)

// AppendSorted appends the text in compact form, with the members of every
// object in the order of their names' code points. Members with the same name
// keep their order, and every token keeps its spelling.
func (o *Outline) AppendSorted(dst []byte) []byte {
	start := NextToken(o.Text, 0)
	return o.appendSorted(dst, start, o.End(start))
}

func (o *Outline) appendSorted(dst []byte, start, end int) []byte {
	switch o.Text[start] {
	case '[':
		dst = append(dst, '[')
		for c := range o.Children(start) {
			dst = append(o.appendSorted(dst, c.Value, c.End), ',')
		}
	case '{':
		dst = append(dst, '{')
		for _, m := range o.sortedMembers(start) {
			dst = append(append(dst, o.Text[m.Start:m.NameEnd]...), ':')
			dst = append(o.appendSorted(dst, m.Value, m.End), ',')
		}
	default:
		return append(dst, o.Text[start:end]...)
	}
	return append(bytes.TrimSuffix(dst, []byte(",")), o.Text[end-1])
}

type member struct {
	name string
	Child
}

func (o *Outline) sortedMembers(start int) (members []member) {
	for c := range o.Children(start) {
		members = append(members, member{o.Name(c), c})
	}
	slices.SortFunc(members, func(a, b member) int { return cmp.Or(strings.Compare(a.name, b.name), a.Start-b.Start) })
	return members
}
