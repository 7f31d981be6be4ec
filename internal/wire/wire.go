// Package wire reads and writes single JSON tokens: strings and numbers. Its
// functions keep no state and allocate only to grow a destination.
package wire

// Escape selects what a string escapes beyond what JSON requires.
type Escape uint8

const (
	// EscapeHTML escapes <, > and &.
	EscapeHTML Escape = 1 << iota
	// EscapeJS escapes U+2028 and U+2029.
	EscapeJS
	// EscapeReplacement writes a byte that is not UTF-8 as \ufffd, as Go 1.26
	// does, and not as a literal U+FFFD.
	EscapeReplacement
)

// Flaw is the set of things found wrong with a string token.
type Flaw uint8

const (
	// BadUTF8 means that a byte was replaced by U+FFFD.
	BadUTF8 Flaw = 1 << iota
	// LoneSurrogate means that half a surrogate pair was replaced by U+FFFD.
	LoneSurrogate
	// Malformed means no opening quote, a control character or a bad escape.
	Malformed
	// Truncated means that the input ended before the closing quote.
	Truncated
)

// NumberRoom is the room that the Put functions need. They may write to all of
// it, whatever the length of the number.
const NumberRoom = 48
