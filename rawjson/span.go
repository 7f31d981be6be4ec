package rawjson

import (
	"iter"
	"strings"

	"github.com/jink-json/jink/internal/walk"
)

// A Span is the place of one value in the text that was given to [Index]. It is
// for programs that work on the text itself, such as editors. The zero Span has no use.
type Span struct {
	index *index
	entry uint32
}

type index struct {
	src     []byte
	entries []walk.Entry
}

// Index validates src, notes where each value lies, and returns the top-level one.
// That takes 16 bytes for each value, and no later step reads nested text again.
// The spans refer to src, which must not change and must be under 2 GiB.
func Index(src []byte, opts ...Option) (Span, error) {
	r := join(opts)
	r.maxBytes = min(r.maxBytes, walk.MaxIndexed)
	if err := r.check(src); err != nil {
		return Span{}, err
	}
	scratch := walk.Borrow(src)
	defer scratch.Release()
	return Span{index: &index{src, scratch.Keep()}}, nil
}

// Bounds returns the offsets of the value's first byte and of the one after its last.
func (s Span) Bounds() (start, end int) {
	e := s.index.entries[s.entry]
	return int(e.Start), int(e.End)
}

// Text returns the value as it is written. It has no spare capacity.
func (s Span) Text() []byte {
	start, end := s.Bounds()
	return s.index.src[start:end:end]
}

// NameBounds is [Span.Bounds] for a member's name, with its quotes. For any other
// value both results are the value's start.
func (s Span) NameBounds() (start, end int) {
	e := s.index.entries[s.entry]
	if e.Name == 0 {
		return int(e.Start), int(e.Start)
	}
	return int(e.Name), walk.ValueEnd(s.index.src, int(e.Name))
}

// Name returns a member's name with its escapes decoded, and "" for any other value.
func (s Span) Name() string {
	e := s.index.entries[s.entry]
	if e.Name == 0 {
		return ""
	}
	name, _ := walk.Unquote(s.index.src, int(e.Name))
	return strings.Clone(name)
}

// Children iterates over the elements of an array or the members of an object,
// those with duplicate names included.
func (s Span) Children() iter.Seq[Span] {
	return func(yield func(Span) bool) {
		entries := s.index.entries
		for i := s.entry + 1; i < entries[s.entry].Next; i = entries[i].Next {
			if !yield(Span{s.index, i}) {
				return
			}
		}
	}
}
