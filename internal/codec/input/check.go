package input

import (
	"github.com/jink-json/jink/internal/codec/trail"
	"github.com/jink-json/jink/internal/scan"
)

// These are for a text that is not Streaming. They return the end of its first value, whatever follows that.

// CheckAll validates the first value.
func (t *Text) CheckAll() (end int, ok bool) {
	start := t.SpaceInBuffer(0)
	n, ok := scan.Skip(t.Buf[start:], t.Checks, t.MaxDepth)
	return start + n, ok
}

// CheckRest validates the first value from position i on, where an element or a member's value is due.
func (t *Text) CheckRest(i int) (end int, ok bool) {
	if t.Depth() == 0 || t.Depth() > scan.MaxNesting || t.Checks != 0 {
		return t.CheckAll()
	}
	open := scan.TopLevel
	for _, level := range t.Trail.Levels[1 : t.Depth()+1] {
		open = open.Inside(level.Name != trail.Array)
	}
	n, ok := scan.SkipRest(t.Buf[i:], open, t.MaxDepth, t.Safe == len(t.Buf))
	return i + n, ok
}
