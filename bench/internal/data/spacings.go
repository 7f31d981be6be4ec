package data

import (
	"encoding/json"
	"strings"
)

// Spacings are one value in the layouts of common printers.
var Spacings = []Source{
	spaced("TwoSpaces", "  "),
	spaced("Tabs", "\t"),
	spaced("CRLF", "    ", "\n", "\r\n"),
	spaced("SpaceBeforeColon", "  ", `": `, `" : `),      // Jackson
	spaced("SpaceAfterComma", "", ",\n", ", ", "\n", ""), // Python
}

// spaced indents events and then makes the replacements, given in pairs. No string of an event holds one.
func spaced(name, indent string, replacements ...string) Source {
	return written[[]Event](name, 1, func(*Rand) ([]byte, error) {
		text, err := json.MarshalIndent(List(NewRand("spacings"), events, NewEvent), "", indent)
		return []byte(strings.NewReplacer(replacements...).Replace(string(text))), err
	})
}
