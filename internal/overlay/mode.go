// Package overlay holds the run-time settings of a program built by "jink go".
//
// In such a program the entry points of encoding/json and encoding/json/v2 call
// their namesakes in the packages jsonv1 and jsonv2 below this one. Those choose,
// by JINK_MODE, between jink and the standard code. They are ordinary packages:
// where they call the standard library, the bundler points the call at the
// original function.
package overlay

import (
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
)

// stamp is what "jink version" looks for in a binary. The bundler fills in the
// version, and the warning in readMode keeps the linker from dropping it.
var stamp = "\x00jink inside\x01unknown\x00"

// Version returns the version of jink that was built in.
func Version() string {
	_, version, _ := strings.Cut(stamp, "\x01")
	return strings.TrimSuffix(version, "\x00")
}

// On reports whether jink serves the calls. Where it does not, one call in
// VerifyEvery is compared with jink, or none if that is 0.
var On, VerifyEvery = readMode(os.Getenv("JINK_MODE"), os.Stderr)

// readMode takes a mistake for "off": whoever sets the variable is being careful.
func readMode(mode string, warnings io.Writer) (on bool, verifyEvery int) {
	switch mode {
	case "", "on":
		return true, 0
	case "off":
		return false, 0
	case "verify":
		return false, 1
	}
	if count, ok := strings.CutPrefix(mode, "verify:"); ok {
		if n, err := strconv.Atoi(count); err == nil && n > 0 {
			return false, n
		}
	}
	fmt.Fprintf(warnings, "jink %s: JINK_MODE=%q is not on, off, verify or verify:N; jink is off\n", Version(), mode)
	return false, 0
}
