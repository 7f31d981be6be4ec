package decode

import (
	"sync/atomic"
	"unicode/utf8"

	"github.com/jink-json/jink/internal/codec/stdjson"
	"github.com/jink-json/jink/internal/scan"
)

// The words of most of v1's syntax errors depend only on what was due and on the byte that
// came. The standard library is asked for them once, with a tiny text, so it need not read
// the whole text again each time.

// leadTo has a text for each point of the grammar that such an error can be at.
var leadTo = [...]string{
	scan.WantValue: " ", scan.WantValueOrArrayEnd: "[", scan.WantName: `{"":0,`, scan.WantNameOrObjectEnd: "{", scan.WantColon: `{""`,
	scan.WantCommaOrArrayEnd: `[""`, scan.WantCommaOrObjectEnd: `{"":""`, scan.WantEnd: `""`,
}

// syntaxErrors is by point and byte. The last of each point is for the end of the text.
var syntaxErrors [len(leadTo)][utf8.RuneSelf + 1]atomic.Pointer[stdjson.SyntaxError]

// SyntaxError returns v1's error for the first fault in text, or nil if it is of a rarer kind.
func SyntaxError(text []byte, f scan.Fault) *stdjson.SyntaxError {
	want, c := f.Want, byte(utf8.RuneSelf)
	if f.Kind == scan.Truncated && want == scan.WantStringByte && text[len(text)-1] < utf8.RuneSelf && !mayEndInEscape(text) {
		want = scan.WantValue
	} else if f.Kind == scan.Syntax && text[f.Offset] < utf8.RuneSelf {
		c = text[f.Offset]
	} else if f.Kind != scan.Truncated {
		return nil
	}
	if int(want) >= len(leadTo) {
		return nil
	}
	known := syntaxErrors[want][c].Load()
	if known == nil {
		tiny := []byte(leadTo[want])
		if c < utf8.RuneSelf {
			tiny = append(tiny, c)
		}
		if known, _ = stdjson.Unmarshal(tiny, new(any)).(*stdjson.SyntaxError); known == nil {
			return nil
		}
		known.Offset -= int64(len(leadTo[want]))
		syntaxErrors[want][c].Store(known)
	}
	err := *known
	err.Offset += f.Offset
	return &err
}

// mayEndInEscape reports whether text is cut off near a backslash, as after half of a surrogate pair.
func mayEndInEscape(text []byte) bool {
	for _, c := range text[max(len(text)-len(`\ud800`), 0):] {
		if c == '\\' {
			return true
		}
	}
	return false
}
