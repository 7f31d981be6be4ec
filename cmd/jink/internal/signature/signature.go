// Package signature matches the first bytes of an input.
package signature

import (
	"bufio"
	"unicode/utf8"
)

// Starts reports whether r starts with a pattern, in which '?' stands for any
// ASCII character but NUL. An empty pattern matches nothing. It consumes no
// input, and waits for a byte only while all before it match, since the first
// record of a live stream may be shorter than the pattern.
func Starts(r *bufio.Reader, pattern string) bool {
	for i := range len(pattern) {
		head, err := r.Peek(i + 1)
		if err != nil {
			return false
		}
		if c := head[i]; c != pattern[i] && (pattern[i] != '?' || c == 0 || c >= utf8.RuneSelf) {
			return false
		}
	}
	return pattern != ""
}
