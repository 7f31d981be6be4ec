package datacmd

import (
	"github.com/spf13/cobra"

	"github.com/jink-json/jink/jsonpath"
	"github.com/jink-json/jink/rawjson"
)

func (a *app) filterCommand() *cobra.Command {
	var (
		at    pointerFlag
		count bool
	)
	cmd := a.withAnyInput(&cobra.Command{
		Use:        "filter CONDITION [FILE...]",
		SuggestFor: []string{"grep", "where", "select"},
		Short:      "Print the records for which a JSONPath filter holds",
		Long: `Print the records for which a JSONPath filter (RFC 9535) holds, compact and one
per line. Both @ and $ are the record. The records of a document are the
elements of its array; any other value is one record. No match is not a failure.`,
		Example: `  jink filter '@.level == "error"' app.ndjson.gz
  jink filter '@.status >= 500 && search(@.path, "^/api/")' access.jsonl
  jink filter --at /orders '!@.paid_at' export.json
  jink filter --count @ export.csv`,
		Args: needs(1, `a condition, such as '@.level == "error"'`),
		RunE: func(_ *cobra.Command, args []string) error {
			filter, err := jsonpath.ParseFilter(args[0])
			if err != nil {
				return conditionGrammar.explain(args[0], err)
			}
			a.warnOfPatterns(filter.MalformedPatterns())
			a.colorJSON()
			opts, matches := a.rawOptions(), 0
			// match gives a compact copy of a record that matches, and nil for any other.
			match := func(record []byte) ([]byte, error) {
				if holds, err := filter.Holds(record, opts...); !holds {
					return nil, err
				}
				return rawjson.AppendCompact(nil, record)
			}
			usage := a.eachFile(args[1:], func(in *input, out *output) error {
				return eachElement(a, in, string(at), match, func(record []byte) error {
					switch {
					case record == nil:
					case count:
						matches++
					default:
						return out.writeLine(record)
					}
					return nil
				}, in.parallel()...)
			})
			if count {
				a.printCount(matches)
			}
			return usage
		},
	})
	at.addTo(cmd)
	cmd.Flags().BoolVar(&count, "count", false, "print only the number of matching records in all files")
	return cmd
}
