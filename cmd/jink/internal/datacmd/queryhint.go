package datacmd

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/jink-json/jink/jsonpath"
)

// stringLiteral matches a string of JSONPath.
const stringLiteral = `"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'`

// queryError shows where a query goes wrong. The parser was given prefix bytes before it.
func queryError(what, query string, prefix int, err error) error {
	e, ok := errors.AsType[*jsonpath.SyntaxError](err)
	if !ok {
		return err
	}
	at, reason := min(max(e.Offset-prefix, 0), len(query)), e.Reason
	isCondition := prefix > 0
	if isCondition {
		// The brackets around a condition are not the user's.
		if before := query[:at]; strings.Count(before, "[") <= strings.Count(before, "]") {
			reason = strings.Replace(reason, "',' or ']'", "an operator", 1)
		}
		if at == len(query) {
			reason = strings.Replace(reason, "found ']'", "found the end", 1)
		}
	}
	if hint := queryHint(query[:at], query[at:], isCondition); hint != "" {
		reason += "; " + hint
	}
	column := utf8.RuneCountInString(query[:at])
	return fmt.Errorf("%s, column %d: %s\n%s\n%s^", what, column+1, reason, query, strings.Repeat(" ", column))
}

// A slip is a mistake that people bring from jq, SQL or a programming language.
// Its pattern sees the query with a NUL at the fault, and its hint may use the
// pattern's groups.
type slip struct{ pattern, hint string }

var querySlips = []slip{
	{`^\x00/`, "this looks like a JSON Pointer; /a/0 is the query $$.a[0]"},
	{`^\x00[@?]`, "to test each record, use 'jink filter'"},
	{`^\x00\.?$`, "the whole document is $$"},
	{`^\x00['"]`, "the quotes reached jink; in cmd.exe, put the query in double quotes"},
	{`^\x00\.?(\[.*)`, "write $$$1"},
	{`^\x00\.?(.*)`, "write $$.$1"},
	{`^\$\x00([\pL_].*)`, "write $$.$1"},
}

var conditionSlips = []slip{
	{`^\s*\x00\?`, "leave out the '?'"},
	{`^\s*\x00select\(`, "write only the condition, as in @.level == 'error'"},
}

var commonSlips = []slip{
	{`\x00[“”‘’]`, "use straight quotes"},
	{`\x00\\[dDwWsS]`, classAdvice},
	{`\[\x00\]`, "for every element, write [*]"},
	{`\.\x00\[`, "leave out the dot before the bracket"},
	{`\.\x00(\d+)($|[^\w-])`, "write [$1] for an index, or ['$1'] for a name"},
	{`\.\x00["']([^"']*)["']`, "write ['$1']"},
	{`\x00\s*\|($|[^|])`, "there are no pipes; select with a filter, as in $$[?@.price < 10].name"},
	{`(?i)\x00\s*(and|or)\b|\x00not\b`, "the operators are &&, || and !"},
	{`\x00\s*(in|contains|like)\b`, "compare with ==, or look for text with search(@.name, 'text')"},
	{`\.(length|size)\x00\(`, "length is a function in filters, as in $$[?length(@.tags) > 1]"},
	{`\.([\pL\w]*)\x00([-:/@$#+][\pL\w:/@$#+-]*| [\pL\w]+|\d[\pL\w-]*)`, "this name needs brackets: ['$1$2']"},
	{`\[\x00@`, "a filter starts with '?', as in [?@.price < 10]"},
	{`\[\x00\(`, "there are no expressions; the last element is [-1]"},
	{`\[\x00([\pL_][\pL\w -]*)\]`, "write ['$1'], with quotes that the shell leaves in place"},
	{`\x00\.([\pL_][\pL\w]*)`, "write @.$1"},
}

func queryHint(before, after string, isCondition bool) string {
	slips := querySlips
	if isCondition {
		slips = conditionSlips
	}
	marked := before + "\x00" + after
	for _, s := range slices.Concat(slips, commonSlips) {
		pattern := regexp.MustCompile(s.pattern)
		if groups := pattern.FindStringSubmatchIndex(marked); groups != nil {
			return string(pattern.ExpandString(nil, s.hint, marked, groups))
		}
	}
	return ""
}

const classAdvice = `in a pattern, write [0-9] for \d, [A-Za-z0-9_] for \w and [ \t\r\n] for \s`

// warnOfPatterns names the literal patterns in a valid query that are not
// I-Regexp. RFC 9535 makes them match nothing, and not an error.
func (a *app) warnOfPatterns(query string) {
	// A string between a comma and a parenthesis is the last argument of match or search.
	for _, m := range regexp.MustCompile(`,\s*(`+stringLiteral+`)\s*\)|`+stringLiteral).FindAllStringSubmatch(query, -1) {
		if literal := m[1]; literal != "" && !isPattern(literal) {
			advice := "it has no (?...) groups or flags, lazy repeats, back-references or \\b, and wants a backslash before a literal ( ) [ ] { } * + or ?"
			if regexp.MustCompile(`\\[dDwWsS]`).MatchString(literal) {
				advice = classAdvice
			}
			a.tell("jink", fmt.Sprintf("warning: the pattern %s matches nothing, as it is not I-Regexp (RFC 9485); %s", literal, advice), "")
		}
	}
}

// isPattern tries a quoted pattern with an empty alternative before it, which
// matches any string unless the pattern is malformed.
func isPattern(literal string) bool {
	probe, err := jsonpath.Parse("$[?search(@, " + literal[:1] + "|" + literal[1:] + ")]")
	if err != nil {
		return true // it is at the limit of size
	}
	_, err = probe.First([]byte(`[""]`))
	return err == nil
}
