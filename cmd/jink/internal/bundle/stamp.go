package bundle

import (
	"fmt"
	"regexp"
)

// stampLiteral returns the source text of the stamp in internal/overlay.
func stampLiteral(version string) []byte {
	return fmt.Appendf(nil, `"\x00jink inside\x01%s\x00"`, version)
}

// The control characters tell a stamp from its source text, which the jink command also holds.
var stampPattern = regexp.MustCompile(`\x00jink inside\x01([!-~]{1,200})\x00`)

// Inside returns the version of jink that a binary's encoding/json holds, or "".
// It works on every executable format, stripped or not.
func Inside(binary []byte) string {
	if match := stampPattern.FindSubmatch(binary); match != nil {
		return string(match[1])
	}
	return ""
}
