package walk

import "github.com/jink-json/jink/internal/mem"

// A Member is a name, as [Unquote] gives it, and the offset of its value.
type Member struct {
	Name  string
	Value int
}

// FindMember returns the offset of the value of the next member with this name,
// starting where [Next] would. If there is none it returns the end of the object, and false.
func FindMember(src []byte, i int, name string) (int, bool) {
	return scanMembers(src, i, name, nil)
}

// AppendMembers appends every member of the object at i, and returns its end.
func AppendMembers(dst []Member, src []byte, i int) ([]Member, int) {
	end, _ := scanMembers(src, i+1, "", &dst)
	return dst, end
}

// scanMembers lists members if list is not nil, and otherwise looks for want.
// Queries spend their time here, so the usual tokens are skipped without a call.
func scanMembers(src []byte, i int, want string, list *[]Member) (int, bool) {
	var gap separator
	for {
		if n := gap.match(src, i); n > 0 {
			i += n
		} else {
			next, more := Next(src, i)
			if !more {
				return next, false
			}
			gap, i = newSeparator(src, i, next), next
		}
		var name string
		if end := asciiEnd(src, i+1); mem.Load8(src, end) == '"' {
			name, i = mem.String(src[i+1:end]), end+1
		} else {
			name, i = Unquote(src, i)
		}
		if n := colonLen(src, i); n > 0 {
			i += n
		} else {
			i = AfterColon(src, i)
		}
		if list != nil {
			*list = append(*list, Member{name, i})
		} else if name == want {
			return i, true
		}
		switch c := mem.Load8(src, i); c {
		case '"':
			if i = asciiEnd(src, i+1) + 1; mem.Load8(src, i-1) != '"' {
				i = stringRest(src, i-1)
			}
		case 't', 'n':
			i += 4
		case 'f':
			i += 5
		default:
			i = ValueEnd(src, i)
		}
	}
}

// A separator is the text from the end of one member up to and including the
// quote that starts the next. Within an object it is nearly always the same, and
// a branch on that lets the processor run ahead where a search would stall it.
type separator struct {
	text, mask [2]uint64
	length     int // without the quote
}

func newSeparator(src []byte, from, to int) separator {
	n := to - from + 1
	if n > 16 || from+16 > len(src) {
		return separator{}
	}
	mask := [2]uint64{1<<(8*uint(n)) - 1, 1<<(8*uint(max(n-8, 0))) - 1}
	return separator{[2]uint64{mem.Load64(src, from), mem.Load64(src, from+8)}, mask, n - 1}
}

// match returns s.length if s is at src[i:], and otherwise 0.
func (s *separator) match(src []byte, i int) int {
	if i+16 > len(src) || (mem.Load64(src, i)^s.text[0])&s.mask[0]|(mem.Load64(src, i+8)^s.text[1])&s.mask[1] != 0 {
		return 0
	}
	return s.length
}
