package difftest

import "strings"

// A layout is one printer's way with white space. Each line starts with newline and an indent for each level.
type layout struct{ colon, comma, newline, indent string }

var layouts = []layout{
	{":", ",", "", ""},
	{": ", ", ", "", ""}, // Python
	{":", ", ", "", ""},
	{" : ", " , ", "", ""},
	{": ", ",", "\n", "  "},
	{": ", ",", "\n", "    "},
	{": ", ",", "\n", "\t"},
	{":\t", ",", "\n", "\t"}, // cJSON
	{" : ", ",", "\n", "  "}, // Jackson
	{": ", ",", "\r\n", "  "},
	{" : ", ",", "\r\n", "\t"},
	{":  ", ",", "\r\n", "                 "}, // deep enough to outrun a vector
}

// apply replaces the white space between the tokens of valid text.
func (l layout) apply(text []byte) []byte {
	out, depth := []byte{}, 0
	breakLine := func() { out = append(out, l.newline+strings.Repeat(l.indent, depth)...) }
	opened := false // the last token was an opening bracket
	for i := 0; i < len(text); i++ {
		c := text[i]
		if c <= ' ' {
			continue
		}
		closes := c == ']' || c == '}'
		if closes {
			depth--
		}
		if opened != closes {
			breakLine()
		}
		if opened = c == '[' || c == '{'; opened {
			depth++
		}
		switch c {
		case ':':
			out = append(out, l.colon...)
		case ',':
			out = append(out, l.comma...)
			breakLine()
		case '"':
			start := i
			for i++; text[i] != '"'; i++ {
				if text[i] == '\\' {
					i++
				}
			}
			out = append(out, text[start:i+1]...)
		default:
			out = append(out, c)
		}
	}
	return out
}
