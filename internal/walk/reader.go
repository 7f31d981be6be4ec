package walk

import (
	"github.com/jink-json/jink/internal/kernel"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/scan"
	"github.com/jink-json/jink/internal/wire"
)

// MaxEntered is the number of nested containers that a Reader's user may go into.
const MaxEntered = 128

// A Reader steps through text that need not be valid, and checks all that it
// steps over as rawjson does by default. That saves a query a pass of its own
// for validation. Any end that it returns is that of a value checked in full.
//
// A Reader only vouches for text. When it cannot, it sets Doubt and returns the
// end of Src, and the caller asks rawjson for the verdict and the error.
type Reader struct {
	Src   []byte
	Doubt bool
	// A stretch that is known to be valid, in which values are merely skipped.
	validFrom, validTo int
}

// A Member is a name, as [Unquote] gives it, and the offset of its value.
type Member struct {
	Name  string
	Value int
}

// Trust records that Src[from:to] is a valid value.
func (r *Reader) Trust(from, to int) {
	if !r.Doubt && (from < r.validFrom || to > r.validTo) {
		r.validFrom, r.validTo = from, to
	}
}

func (r *Reader) giveUp() (int, bool) {
	r.Doubt = true
	return len(r.Src), false
}

// Token returns the offset of the first byte at or after i that is not white
// space, and that byte. At the end of Src the byte is 0.
func (r *Reader) Token(i int) (int, byte) {
	for src := r.Src; i < len(src); {
		if c := src[i]; c > ' ' || !wire.IsSpace(c) {
			return i, c
		}
		i = indentEnd(src, i+1)
	}
	return i, 0
}

// ValueEnd returns the offset after the value at i.
func (r *Reader) ValueEnd(i int) int {
	if r.validFrom <= i && i < r.validTo {
		return ValueEnd(r.Src, i)
	}
	var n int
	var ok bool
	switch rest := r.Src[i:]; {
	case rest[0] <= '9' && rest[0] != '"':
		n, ok = wire.NumberLen(rest)
	case wire.IsOpener(rest[0]) && len(rest) > 1 && rest[1] == rest[0]+2:
		n, ok = 2, true
	default:
		n, ok = scan.Skip(rest, scan.CheckUTF8, scan.MaxDepth-MaxEntered)
	}
	if !ok {
		i, _ = r.giveUp()
		return i
	}
	return i + n
}

// Next moves to the next child of the container that opens at start. The offset
// i is start+1 or the end of a child. If there are no more, Next returns the end
// of the container, and false.
func (r *Reader) Next(start, i int) (int, bool) {
	next, c := r.Token(i)
	switch {
	case c == r.Src[start]+2: // the closing bracket
		r.Trust(start, next+1)
		return next + 1, false
	case i == start+1:
	case c == ',':
		next, c = r.Token(next + 1)
	default:
		return r.giveUp()
	}
	if c == 0 || r.Doubt {
		return r.giveUp()
	}
	return next, true
}

// FindMember is Next for an object, but moves to the value of the next member with this name.
func (r *Reader) FindMember(start, i int, name string) (int, bool) {
	return r.scanMembers(start, i, name, nil)
}

// AppendMembers appends every member of the object at start, and returns its end.
func (r *Reader) AppendMembers(dst []Member, start int) ([]Member, int) {
	end, _ := r.scanMembers(start, start+1, "", &dst)
	return dst, end
}

// scanMembers lists members if list is not nil, and otherwise looks for want.
// Queries spend their time here, so the usual tokens are passed without a call.
func (r *Reader) scanMembers(start, i int, want string, list *[]Member) (int, bool) {
	src := r.Src
	// Loads of a few bytes at an offset below safe need no bounds check.
	safe := len(src) - 8
	var gap separator
	for {
		if n := gap.match(src, i); n > 0 {
			i += n
		} else {
			next, more := r.Next(start, i)
			if !more {
				return next, false
			}
			if src[next] != '"' {
				return r.giveUp()
			}
			if i > start+1 {
				gap = newSeparator(src, i, next)
			}
			i = next
		}
		var name string
		if end := asciiEnd(src, i+1); end < safe && mem.Load8(src, end) == '"' && colonLen(src, end+1) > 0 {
			name, i = mem.String(src[i+1:end]), end+1
			i += colonLen(src, i)
		} else if name, i = r.name(i); r.Doubt {
			return r.giveUp()
		}
		if list != nil {
			*list = append(*list, Member{name, i})
		} else if name == want {
			return i, true
		}
		if i >= safe {
			i = r.ValueEnd(i)
			continue
		}
		switch w := mem.Load64(src, i); {
		case byte(w) == '"':
			if end := asciiEnd(src, i+1); mem.Load8(src, end) == '"' {
				i = end + 1
			} else {
				i = r.stringEnd(i, end)
			}
		case uint32(w) == 'n'|'u'<<8|'l'<<16|'l'<<24, uint32(w) == 't'|'r'<<8|'u'<<16|'e'<<24:
			i += 4
		case w&(1<<40-1) == 'f'|'a'<<8|'l'<<16|'s'<<24|'e'<<32:
			i += 5
		default:
			i = r.ValueEnd(i)
		}
	}
}

// stringEnd is ValueEnd for the string at start, which is plain up to i.
func (r *Reader) stringEnd(start, i int) int {
	if r.Src[i] != '\\' {
		if i += kernel.PlainRun(r.Src[i:], kernel.StopBadUTF8); i < len(r.Src) && r.Src[i] == '"' {
			return i + 1
		}
	}
	return r.ValueEnd(start)
}

// name reads the name at i and the colon after it, and returns the offset of the value.
func (r *Reader) name(i int) (name string, value int) {
	colon, c := r.Token(r.ValueEnd(i))
	if c == ':' {
		if value, c = r.Token(colon + 1); c != 0 {
			name, _ = Unquote(r.Src, i)
			return name, value
		}
	}
	value, _ = r.giveUp()
	return "", value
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
