package datacmd

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/jink-json/jink/json"
	"github.com/jink-json/jink/jsonpath"
	"github.com/jink-json/jink/rawjson"
)

// A querier holds the flags of query.
type querier struct {
	*app
	path              *jsonpath.Path
	raw, paths, count bool
	matches           int
	line              []byte
}

func (a *app) queryCommand() *cobra.Command {
	q := &querier{app: a}
	cmd := a.withAnyInput(&cobra.Command{
		Use:        "query PATH [FILE...]",
		SuggestFor: []string{"select", "get"},
		Short:      "Print the values that a JSONPath query matches",
		Long: `Print the values that a JSONPath query (RFC 9535) matches, compact and one per
line. $ is each record, or each document of YAML, in turn. No match is not a
failure.`,
		Example: `  jink query '$.store.book[?@.price < 10].title' shop.json
  jink query -r '$..email' users.json
  jink query --paths '$.packages[?@.license == "ISC"].version' package-lock.json
  tail -f events.ndjson | jink query --ndjson '$.message'`,
		Args: needs(1, "a JSONPath query, such as '$.name'"),
		RunE: func(_ *cobra.Command, args []string) (err error) {
			if q.path, err = jsonpath.Parse(args[0]); err != nil {
				return queryGrammar.explain(args[0], err)
			}
			a.warnOfPatterns(q.path.MalformedPatterns())
			if !q.raw && !q.paths {
				a.colorJSON()
			}
			if q.paths {
				return a.eachFile(args[1:], q.printWithPointers)
			}
			if err := a.eachFile(args[1:], q.printOrCount); err != nil || !q.count {
				return err
			}
			a.printCount(q.matches)
			return nil
		},
	})
	cmd.Flags().BoolVarP(&q.raw, "raw", "r", false, "print strings without quotes or escapes")
	cmd.Flags().BoolVarP(&q.paths, "paths", "p", false, "print each match's JSON Pointer and a tab before it")
	cmd.Flags().BoolVar(&q.count, "count", false, "print only the number of matches in all files")
	cmd.MarkFlagsMutuallyExclusive("paths", "count")
	return cmd
}

func (q *querier) printOrCount(in *input, out *output) error {
	opts := q.rawOptions()
	find := func(text []byte) ([]json.RawMessage, error) { return q.path.Select(text, opts...) }
	return eachValue(q.app, in, find, func(matches []json.RawMessage) error {
		if q.count {
			q.matches += len(matches)
			return nil
		}
		for _, match := range matches {
			if err := q.print(out, q.line[:0], match); err != nil {
				return err
			}
		}
		return nil
	}, in.parallel()...)
}

func (q *querier) printWithPointers(in *input, out *output) error {
	opts := q.rawOptions()
	find := func(text []byte) ([]jsonpath.Match, error) { return q.path.Matches(text, opts...) }
	return eachValue(q.app, in, find, func(matches []jsonpath.Match) error {
		for _, match := range matches {
			line := append(appendPointer(q.line[:0], match.Location.Pointer()), '\t')
			if err := q.print(out, line, match.Value); err != nil {
				return err
			}
		}
		return nil
	}, in.parallel()...)
}

// appendPointer quotes a pointer that would break its line or act on a terminal.
// No other pointer starts with a quote.
func appendPointer(dst []byte, pointer string) []byte {
	if strings.ContainsFunc(pointer, unicode.IsControl) {
		return rawjson.AppendQuote(dst, pointer)
	}
	return append(dst, pointer...)
}

// print prints a line that goes on with a match.
func (q *querier) print(out *output, line, match []byte) (err error) {
	switch {
	case match[0] == '{' || match[0] == '[':
		q.line, err = rawjson.AppendCompact(line, match)
	case match[0] == '"' && q.raw:
		q.line, err = rawjson.AppendUnquote(line, match)
	default:
		q.line = append(line, match...)
	}
	if err != nil {
		return err
	}
	return out.writeLine(q.line)
}

// printCount prints a total over all files. If one of them could not be read to
// its end, there is no total.
func (a *app) printCount(n int) {
	if !a.gaveUp {
		_ = a.stdout.writeLine(strconv.AppendInt(nil, int64(n), 10)) // flush reports the error
	}
}
