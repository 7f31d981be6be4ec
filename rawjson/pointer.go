package rawjson

import (
	"strconv"

	"github.com/jink-json/jink/internal/scan"
	"github.com/jink-json/jink/internal/wire"
)

// A walker goes through text that is valid as far as it is asked to go, and
// knows the path to the token it is on. It serves errors only.
type walker struct {
	src        []byte
	start, end int  // of the current token, which is a name or starts a value
	isName     bool // the current token is a name
	next       int
	opening    bool // the current token opens a level that is not in levels yet
	levels     []level
}

// A level is an open array or object.
type level struct {
	object   bool
	index    int // of the current element or member
	name     int // where the current member's name starts
	wantName bool
}

// step moves to the next token that starts before limit. If there is none, it
// still passes the punctuation before limit.
func (w *walker) step(limit int) bool {
	for ; w.next < limit; w.next++ {
		w.enter()
		c := w.src[w.next]
		var top *level
		if len(w.levels) > 0 {
			top = &w.levels[len(w.levels)-1]
		}
		switch {
		case isSpace(c) || c == ':':
		case top != nil && c == ',':
			top.index++
			top.wantName = top.object
		case top != nil && (c == ']' || c == '}'):
			w.levels = w.levels[:len(w.levels)-1]
		default:
			w.start, w.end = w.next, w.next+1
			if w.opening = c == '[' || c == '{'; !w.opening {
				w.end = w.start + max(scan.SkipValid(w.src[w.start:]), 1)
			}
			if w.isName = top != nil && top.wantName; w.isName {
				top.name, top.wantName = w.start, false
			}
			w.next = w.end
			return true
		}
	}
	return false
}

// walkTo returns a walker that has taken every step before limit.
func walkTo(src []byte, limit int) walker {
	w := walker{src: src}
	for w.step(limit) {
	}
	return w
}

// enter goes inside the current token, if it opens an array or object.
func (w *walker) enter() {
	if !w.opening {
		return
	}
	// With append here, the compiler would move every caller's src to the heap.
	n := len(w.levels)
	if n == cap(w.levels) {
		grown := make([]level, n, 2*n+8)
		copy(grown, w.levels)
		w.levels = grown
	}
	w.levels = w.levels[:n+1]
	object := w.src[w.start] == '{'
	w.levels[n], w.opening = level{object: object, wantName: object}, false
}

// pointer returns the JSON Pointer through the first depth levels.
func (w *walker) pointer(depth int) string {
	var pointer, name []byte
	for _, l := range w.levels[:max(depth, 0)] {
		pointer = append(pointer, '/')
		if !l.object {
			pointer = strconv.AppendInt(pointer, int64(l.index), 10)
			continue
		}
		name, _, _ = wire.AppendUnquote(name[:0], w.src[l.name:])
		for _, c := range name {
			switch c {
			case '~':
				pointer = append(pointer, "~0"...)
			case '/':
				pointer = append(pointer, "~1"...)
			default:
				pointer = append(pointer, c)
			}
		}
	}
	return string(pointer)
}

// faultPointer returns the pointer of the value in which a fault lies.
func faultPointer(src []byte, fault scan.Fault) string {
	limit := int(fault.Offset)
	if fault.Kind == scan.DuplicateName {
		limit++
	}
	w := walkTo(src, limit)
	w.enter()
	depth := len(w.levels)
	switch fault.Want {
	case scan.WantName, scan.WantNameOrObjectEnd, scan.WantCommaOrArrayEnd, scan.WantCommaOrObjectEnd:
		depth--
	case scan.WantStringByte, scan.WantEscape, scan.WantHexDigit:
		if w.isName {
			depth--
		}
	}
	if w.isName && (fault.Kind == scan.BadUTF8 || fault.Kind == scan.LoneSurrogate) {
		depth--
	}
	return w.pointer(depth)
}
