package datacmd

import (
	"bytes"
	"slices"
	"strings"

	"github.com/jink-json/jink/rawjson"
)

// appendSorted appends a value in compact form, with the members of every object
// in the order of their names' code points. Members with the same name keep their
// order, and every token keeps its spelling. The value lies in src.
func appendSorted(dst, src []byte, value rawjson.Span) []byte {
	text := value.Text()
	switch text[0] {
	case '[':
		dst = append(dst, '[')
		for element := range value.Children() {
			dst = append(appendSorted(dst, src, element), ',')
		}
	case '{':
		dst = append(dst, '{')
		for _, m := range sortedMembers(value) {
			start, end := m.value.NameBounds()
			dst = append(append(dst, src[start:end]...), ':')
			dst = append(appendSorted(dst, src, m.value), ',')
		}
	default:
		return append(dst, text...)
	}
	return append(bytes.TrimSuffix(dst, []byte(",")), text[len(text)-1])
}

type member struct {
	name  string
	value rawjson.Span
}

func sortedMembers(object rawjson.Span) (members []member) {
	for value := range object.Children() {
		members = append(members, member{value.Name(), value})
	}
	slices.SortStableFunc(members, func(a, b member) int { return strings.Compare(a.name, b.name) })
	return members
}
