package main

import (
	"regexp"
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
			match := matcher(path, a.rawOptions())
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

// matcher gives a compact copy of a record that matches, and nil for any other.
func matcher(path *jsonpath.Path, opts []rawjson.Option) valueReader[[]byte] {
	arrays := sync.Pool{New: func() any { return new([]byte) }}
	return func(record []byte) ([]byte, error) {
		if err := rawjson.Validate(record, opts...); err != nil {
			return nil, err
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
