package datacmd

import (
	"github.com/spf13/cobra"

	"github.com/jink-json/jink/json"
	"github.com/jink-json/jink/jsonpath"
	"github.com/jink-json/jink/rawjson"
)

func (a *app) queryCommand() *cobra.Command {
	var raw bool
	cmd := a.withYAMLInput(&cobra.Command{
		Use:        "query PATH [FILE...]",
		SuggestFor: []string{"select", "get"},
		Short:      "Print the values that a JSONPath query matches",
		Long: `Print the values that a JSONPath query (RFC 9535) matches, compact and one per
line. $ is each record, or each document of YAML, in turn. No match is not a
failure.`,
		Example: `  jink query '$.store.book[?@.price < 10].title' shop.json
  jink query -r '$..email' users.json
  tail -f events.ndjson | jink query --ndjson '$.message'`,
		Args: needs(1, "a JSONPath query, such as '$.name'"),
		RunE: func(_ *cobra.Command, args []string) error {
			path, err := jsonpath.Parse(args[0])
			if err != nil {
				return queryError("query", args[0], 0, err)
			}
			a.warnOfPatterns(args[0])
			if !raw {
				a.colorJSON()
			}
			opts := a.rawOptions()
			find := func(text []byte) ([]json.RawMessage, error) { return path.Select(text, opts...) }
			return a.eachFile(args[1:], func(in *input, out *output) error {
				var line []byte
				return eachValue(a, in, find, func(matches []json.RawMessage) (err error) {
					for i := 0; i < len(matches) && err == nil; i++ {
						if line, err = appendMatch(line[:0], matches[i], raw); err == nil {
							err = out.writeLine(line)
						}
					}
					return err
				}, in.parallel()...)
			})
		},
	})
	cmd.Flags().BoolVarP(&raw, "raw", "r", false, "print strings without quotes or escapes")
	return cmd
}

func appendMatch(dst, match []byte, raw bool) ([]byte, error) {
	switch {
	case match[0] == '{' || match[0] == '[':
		return rawjson.AppendCompact(dst, match)
	case match[0] == '"' && raw:
		return rawjson.AppendUnquote(dst, match)
	}
	return append(dst, match...), nil
}
