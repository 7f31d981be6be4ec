package datacmd

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/jink-json/jink/jsonpath"
)

// A grammar is one of the two things that users write in JSONPath.
type grammar struct {
	name  string
	parse func(text string) error
	slips []slip
}

var (
	queryGrammar = grammar{"query", func(text string) error {
		_, err := jsonpath.Parse(text)
		return err
	}, slices.Concat(querySlips, commonSlips)}

	conditionGrammar = grammar{"condition", func(text string) error {
		_, err := jsonpath.ParseFilter(text)
		return err
	}, slices.Concat(conditionSlips, commonSlips)}
)

// explain shows where a text that did not parse goes wrong.
func (g grammar) explain(text string, err error) error {
	e, ok := errors.AsType[*jsonpath.SyntaxError](err)
	if !ok {
		return err
	}
	reason := e.Reason
	if hint := g.hint(text); hint != "" {
		reason += "; " + hint
	}
	return fmt.Errorf("%s, column %d: %s\n%s\n%s^", g.name, e.Column, reason, text, strings.Repeat(" ", e.Column-1))
}

// hint mends one slip after another, and suggests the result only if it is valid.
// At a slip that cannot be mended it gives the advice for that, if there is any.
func (g grammar) hint(text string) string {
	const maxSlips = 20
	for range maxSlips {
		e, bad := errors.AsType[*jsonpath.SyntaxError](g.parse(text))
		if !bad {
			return "write " + text
		}
		mended, advice := g.mend(text[:e.Offset] + "\x00" + text[e.Offset:])
		if mended == "" {
			return advice
		}
		text = mended
	}
	return ""
}

// mend returns a text without the slip at its NUL, or else advice, or neither.
func (g grammar) mend(marked string) (mended, advice string) {
	for _, s := range g.slips {
		pattern := regexp.MustCompile(s.pattern)
		switch {
		case !pattern.MatchString(marked):
		case s.advice != "":
			return "", s.advice
		default:
			return pattern.ReplaceAllString(marked, s.fix), ""
		}
	}
	return "", ""
}

// A slip is a mistake that people bring from jq, SQL or a programming language.
// Its pattern sees the text with a NUL at the fault. It has advice, or else a fix,
// which replaces what the pattern matched and may use its groups.
type slip struct{ pattern, fix, advice string }

var querySlips = []slip{
	{pattern: `^\x00/`, advice: "this looks like a JSON Pointer; /a/0 is the query $.a[0]"},
	{pattern: `^\x00[@?]`, advice: "to test each record, use 'jink filter'"},
	{pattern: `^\x00\.?$`, advice: "the whole document is $"},
	{pattern: `^\x00['"]`, advice: "the quotes reached jink; in cmd.exe, put the query in double quotes"},
	{pattern: `^\x00(length|count)\(`, advice: "to count matches, use --count"},
	{pattern: `^\x00([.\[])`, fix: "$$$1"},
	{pattern: `^\$?\x00([\pL_])`, fix: "$$.$1"},
}

var conditionSlips = []slip{
	{pattern: `^\s*\x00\?`, fix: ""},
	{pattern: `^\s*\x00select\((.*)\)\s*$`, fix: "$1"},
}

// dot matches the dot before a name. Of two, which select at any depth, group 1 keeps both.
const dot = `(?:(\.\.)|\.)`

var commonSlips = []slip{
	{pattern: `\x00[“”‘’]`, advice: "use straight quotes"},
	{pattern: `\x00\\[dDwWsS]`, advice: classAdvice},
	{pattern: `\[\x00\]`, fix: "[*]"},
	{pattern: `\.\x00\[`, fix: "["},
	{pattern: dot + `\x00(0|[1-9]\d*)($|[^\w-])`, fix: "$1[$2]$3"},
	{pattern: dot + `\x00["']([^"']*)["']`, fix: "$1['$2']"},
	{pattern: `\x00\s*\|\s*keys\b`, advice: "there are no pipes; to see the names of members, use --paths"},
	{pattern: `\x00\s*\|\s*length\b`, advice: "there are no pipes; to count matches, use --count"},
	{pattern: `\x00\s*\|($|[^|])`, advice: "there are no pipes; select with a filter, as in $[?@.price < 10].name"},
	{pattern: `(?i)\x00\s*(and|or)\b|\x00not\b`, advice: "the operators are &&, || and !"},
	{pattern: `\x00\s*(in|contains|like)\b`, advice: "compare with ==, or look for text with search(@.name, 'text')"},
	{pattern: `\.(length|size)\x00\(`, advice: "length is a function in filters, as in $[?length(@.tags) > 1]"},
	{pattern: dot + `([\pL\w]*)\x00([-:/@$#+][\pL\w:/@$#+-]*| [\pL\w]+|\d[\pL\w-]*)`, fix: "$1['$2$3']"},
	{pattern: `\[\x00@`, fix: "[?@"},
	{pattern: `\[\x00\(`, advice: "there are no expressions; the last element is [-1]"},
	{pattern: `\[\x00([\pL_][\pL\w -]*)\]`, fix: "['$1']"},
	{pattern: `\x00\.([\pL_])`, fix: "@.$1"},
}

const classAdvice = `in a pattern, write [0-9] for \d, [A-Za-z0-9_] for \w and [ \t\r\n] for \s`

// warnOfPatterns tells of patterns that are not I-Regexp. RFC 9535 makes them
// match nothing, and not an error.
func (a *app) warnOfPatterns(malformed []string) {
	for _, pattern := range malformed {
		advice := "it has no (?...) groups or flags, lazy repeats, back-references or \\b, wants a backslash before a literal ( ) [ ] { } * + or ?, and none before $"
		if regexp.MustCompile(`\\[dDwWsS]`).MatchString(pattern) {
			advice = classAdvice
		}
		a.tell("jink", fmt.Sprintf("warning: the pattern %q matches nothing, as it is not I-Regexp (RFC 9485); %s", pattern, advice), "")
	}
}
