package decode

import (
	"bytes"
	"slices"
	"sync/atomic"
	"unicode/utf8"

	"github.com/jink-json/jink/internal/codec/stdjson"
	"github.com/jink-json/jink/internal/scan"
)

// The words of most syntax errors depend only on what was due and on the byte that came. The
// standard library is asked for them once, with a tiny text, so it need not read the whole text
// again each time.

// leads has a text for each point of the grammar that such an error can be at. The first is empty.
var leads = [...]string{
	scan.WantValue: " ", scan.WantValueOrArrayEnd: "[", scan.WantName: `{"":0,`, scan.WantNameOrObjectEnd: "{", scan.WantColon: `{""`,
	scan.WantCommaOrArrayEnd: `[""`, scan.WantCommaOrObjectEnd: `{"":""`, scan.WantEnd: `""`,
	// The points inside a token follow.
	"-", "0.", "0e", "0e+", "t", "tr", "tru", "f", "fa", "fal", "fals", "n", "nu", "nul", `"`, `"\`,
}

// endOfText stands in for the byte of an error about a text that is cut off.
const endOfText = utf8.RuneSelf

// sampleErrors holds the error for each lead and the byte after it.
type sampleErrors [len(leads)]atomic.Pointer[[endOfText + 1]atomic.Pointer[error]]

// get returns the error that unmarshal gives for the lead and the byte c.
func (all *sampleErrors) get(lead int, c byte, unmarshal func([]byte, any) error) error {
	if all[lead].Load() == nil {
		all[lead].CompareAndSwap(nil, new([endOfText + 1]atomic.Pointer[error]))
	}
	slot := &all[lead].Load()[c]
	if slot.Load() == nil {
		tiny := []byte(leads[lead])
		if c != endOfText {
			tiny = append(tiny, c)
		}
		slot.Store(new(unmarshal(tiny, new(any))))
	}
	return *slot.Load()
}

// sampleFor returns the lead and the byte whose error has the same words as f in text. The lead is 0 if there is none.
func sampleFor(text []byte, f scan.Fault) (lead int, c byte) {
	switch {
	case f.Kind == scan.Truncated && f.Want <= scan.WantEnd:
		return int(f.Want), endOfText
	case f.Kind == scan.Truncated && f.Want == scan.WantStringByte && text[len(text)-1] < utf8.RuneSelf && !nearEscape(text):
		return int(scan.WantValue), endOfText
	case f.Kind != scan.Syntax || text[f.Offset] >= utf8.RuneSelf:
		return 0, 0
	case f.Want <= scan.WantEnd:
		return int(f.Want), text[f.Offset]
	}
	return slices.Index(leads[:], tokenLead(text[:f.Offset], f.Want)), text[f.Offset]
}

// tokenLead returns a text that ends at the same point inside a token as before does, or "".
func tokenLead(before []byte, want scan.Expect) string {
	last := len(before) - 1
	switch want {
	case scan.WantDigit:
		if before[last] == '.' {
			return "0."
		} else if last > 0 && before[last-1]|0x20 == 'e' {
			return "0e+"
		}
		return "-"
	case scan.WantExponent:
		return "0e"
	case scan.WantTrue, scan.WantFalse, scan.WantNull:
		word := [...]string{"true", "false", "null"}[want-scan.WantTrue]
		return word[:last-bytes.LastIndexByte(before, word[0])+1]
	case scan.WantStringByte:
		if !nearEscape(before) {
			return `"`
		}
	case scan.WantEscape:
		if !nearEscape(before[:last]) {
			return `"\`
		}
	}
	return ""
}

// nearEscape reports whether text ends near a backslash, as after half of a surrogate pair.
func nearEscape(text []byte) bool {
	return bytes.IndexByte(text[max(len(text)-len(`\ud800`), 0):], '\\') >= 0
}

var v1Samples sampleErrors

// SyntaxError returns v1's error for the first fault in text, or nil if it is of a rarer kind.
// Its offset counts from base.
func SyntaxError(text []byte, f scan.Fault, base int64) error {
	lead, c := sampleFor(text, f)
	if lead == 0 {
		return nil
	}
	return stdjson.MoveSyntaxError(v1Samples.get(lead, c, stdjson.Unmarshal), base+f.Offset-int64(len(leads[lead])))
}
