package web

import (
	"bytes"
	"iter"
	"slices"
	"sort"

	"github.com/jink-json/jink/internal/scan"
)

// A value is a place in a valid body.
type value struct {
	start, end int    // of a scalar, or of the bracket that opens a container
	open       []byte // the brackets that close what is open at end, outermost first
}

// values iterates over the values of a valid body in the order that they start.
func values(body []byte) iter.Seq[value] {
	return func(yield func(value) bool) {
		var open []byte
		wantName := false
		for i := 0; i < len(body); {
			start, c := i, body[i]
			i++
			switch c {
			case ' ', '\t', '\r', '\n', ':':
				continue
			case ',':
				wantName = open[len(open)-1] == '}'
				continue
			case '}', ']':
				open, wantName = open[:len(open)-1], false
				continue
			case '{':
				open, wantName = append(open, '}'), true
			case '[':
				open = append(open, ']')
			default:
				i = start + scan.SkipValid(body[start:])
				if wantName {
					wantName = false
					continue
				}
			}
			if !yield(value{start, i, open}) {
				return
			}
		}
	}
}

// exceeds reports whether a valid body has more than limit values.
func exceeds(body []byte, limit int) bool {
	// Every value but the first follows one of these bytes and has one of its
	// own, so few bodies need an exact count.
	if len(body)/2 < limit ||
		bytes.Count(body, []byte{','})+bytes.Count(body, []byte{'['})+bytes.Count(body, []byte{'{'}) < limit {
		return false
	}
	for range values(body) {
		if limit--; limit < 0 {
			return true
		}
	}
	return false
}

// locate returns the offset of the first value with which a valid body fails,
// by bisection over its prefixes, each closed to make a document. Asking the
// decoder works for every error: unknown names and the errors of decoding
// methods carry no position, or one within some inner value.
func locate(body []byte, fails func(part []byte) bool) (start int, found bool) {
	count := 0
	for range values(body) {
		count++
	}
	var part []byte
	sort.Search(count, func(n int) bool {
		for v := range values(body) {
			if n--; n >= 0 {
				continue
			}
			part = append(append(part[:0], body[:v.end]...), v.open...)
			slices.Reverse(part[v.end:])
			if fails(part) {
				start, found = v.start, true
				return true
			}
			break
		}
		return false
	})
	return start, found
}
