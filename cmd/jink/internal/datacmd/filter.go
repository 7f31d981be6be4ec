package datacmd

import (
	"bytes"
	"regexp"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/jink-json/jink/jsonpath"
	"github.com/jink-json/jink/rawjson"
)

func (a *app) filterCommand() *cobra.Command {
	var at pointerFlag
	cmd := a.withYAMLInput(&cobra.Command{
		Use:        "filter CONDITION [FILE...]",
		SuggestFor: []string{"grep", "where", "select"},
		Short:      "Print the records for which a JSONPath filter holds",
		Long: `Print the records for which a JSONPath filter (RFC 9535) holds, compact and one
per line. Both @ and $ are the record. The records of a document are the
elements of its array; any other value is one record. No match is not a failure.`,
		Example: `  jink filter '@.level == "error"' app.ndjson.gz
  jink filter '@.status >= 500 && search(@.path, "^/api/")' access.jsonl
  jink filter --at /orders '!@.paid_at' export.json`,
		Args: needs(1, `a condition, such as '@.level == "error"'`),
		RunE: func(_ *cobra.Command, args []string) error {
			path, err := parseFilter(args[0])
			if err != nil {
				return err
			}
			a.warnOfPatterns(args[0])
			a.colorJSON()
			match := matcher(path, requiredString(args[0]), a.rawOptions())
			return a.eachFile(args[1:], func(in *input, out *output) error {
				return eachElement(a, in, string(at), match, func(record []byte) error {
					if record == nil {
						return nil
					}
					return out.writeLine(record)
				}, in.parallel()...)
			})
		},
	})
	at.addTo(cmd)
	return cmd
}

// parseFilter returns a query that matches in an array of one record if the
// condition holds for that record.
func parseFilter(condition string) (*jsonpath.Path, error) {
	// Only a whole condition parses both with and without parentheses.
	for _, around := range [][2]string{{"$[?", "]"}, {"$[?(", ")]"}} {
		if _, err := jsonpath.Parse(around[0] + condition + around[1]); err != nil {
			return nil, queryError("condition", condition, len(around[0]), err)
		}
	}
	return jsonpath.Parse("$[?" + stringOrRoot.ReplaceAllStringFunc(condition, func(token string) string {
		if token == "$" {
			return "$[0]"
		}
		return token
	}) + "]")
}

var stringOrRoot = regexp.MustCompile(stringLiteral + `|\$`)

// requiredString returns the content of a string that every matching record
// holds, or nil. Looking for that first rules out most records of a log for far
// less than it costs to evaluate the condition.
func requiredString(condition string) []byte {
	// The condition must be terms joined by &&, one of which equates a member with the string.
	bare := stringOrRoot.ReplaceAllString(condition, "")
	if strings.ContainsAny(strings.ReplaceAll(bare, "!=", ""), "|!?") {
		return nil
	}
	for _, m := range equalsString.FindAllStringSubmatch(condition, -1) {
		if literal := m[1]; literal != "" && !strings.Contains(literal, `\`) {
			return []byte(literal[1 : len(literal)-1])
		}
	}
	return nil
}

// equalsString finds a string that a query is compared with, and steps over all others.
var equalsString = regexp.MustCompile(`[@$](?:\.\w+)*\s*==\s*(` + stringLiteral + `)|` + stringLiteral)

// lacks reports whether no string of a record can have the given content. An
// escape might spell it in another way.
func lacks(record, content []byte) bool {
	return bytes.IndexByte(record, '\\') < 0 && !bytes.Contains(record, content)
}

// matcher gives a compact copy of a record that matches, and nil for any other.
func matcher(path *jsonpath.Path, required []byte, opts []rawjson.Option) valueReader[[]byte] {
	arrays := sync.Pool{New: func() any { return new([]byte) }}
	return func(record []byte) ([]byte, error) {
		if err := rawjson.Validate(record, opts...); err != nil {
			return nil, err
		}
		if lacks(record, required) {
			return nil, nil
		}
		array := arrays.Get().(*[]byte)
		defer arrays.Put(array)
		*array = append(append(append((*array)[:0], '['), record...), ']')
		if found, err := path.Select(*array); len(found) == 0 {
			return nil, err
		}
		return rawjson.AppendCompact(nil, record)
	}
}
