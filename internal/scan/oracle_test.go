//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package scan

import "encoding/json/jsontext"

// jsontextValid gives jsontext's verdict for the modes that it has.
func jsontextValid(src []byte, mode Mode) (valid, known bool) {
	const text = CheckUTF8 | CheckSurrogates
	if mode&text != 0 && mode&text != text {
		return false, false
	}
	return jsontext.Value(src).IsValid(
		jsontext.AllowInvalidUTF8(mode&text == 0),
		jsontext.AllowDuplicateNames(mode&CheckNames == 0),
	), true
}
