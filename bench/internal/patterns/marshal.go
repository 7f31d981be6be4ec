package patterns

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/jink-json/jink/bench/internal/data"
	"github.com/jink-json/jink/bench/internal/library"
)

func marshalPatterns() []Pattern {
	return []Pattern{
		{Name: "MarshalScalar", About: "`Marshal` of one scalar", Prepare: onValues(scalars, func(v any) Outcome { return marshal(*v.(*any)) })},
		{Name: "MarshalMap", About: "`Marshal` of a small `map[string]any`", Family: library.V1, Prepare: onValues(claims, marshal)},
		{Name: "MarshalAlias", About: "A method that calls `Marshal` on an alias with one more field", Prepare: onValues(users, func(v any) Outcome {
			return marshal((*aliasUser)(v.(*data.User)))
		})},
		{Name: "MarshalEnvelope", About: "`Marshal`, then an envelope with that `RawMessage`", Prepare: onValues(users, sealEnvelope)},
		{Name: "StructToMap", About: "`Marshal` and `Unmarshal`, to turn a struct into a map", Prepare: onValues(families, structToMap)},
		{Name: "EncoderPerValue", About: "A new `Encoder` without HTML escaping for each scalar, as loggers have", Family: library.V1,
			Prepare: onValues(scalars, encodeOnce(func(enc library.Encoder) { enc.SetEscapeHTML(false) }))},
		{Name: "IndentingEncoder", About: "A new `Encoder` with `SetIndent` for each message", Family: library.V1,
			Prepare: onValues(families, encodeOnce(func(enc library.Encoder) { enc.SetIndent("", "  ") }))},
		{Name: "LargeAndSmall", About: "`Marshal` of 1 MB and of one row, in turn", Prepare: onValues(data.Rows("large", 1e6), largeThenSmall)},
		{Name: "MarshalDeepLists", About: "`Marshal` of lists nested 9,000 deep", Prepare: func() (Work, error) {
			var lists any
			err := json.Unmarshal([]byte(deepLists), &lists)
			return Work{1, len(deepLists), func(int) Outcome { return marshal(lists) }}, err
		}},
		{Name: "MarshalLatin1", About: "`Marshal` of 100 lines of text that is not UTF-8", Family: library.V1, Prepare: func() (Work, error) {
			const line = "Apr\xe8s le d\xeener, nous sommes all\xe9s \xe0 la gare pour y attendre le train de Gen\xe8ve. "
			lines := slices.Repeat([]string{line + line}, 100)
			return Work{1, 2 * len(line) * len(lines), func(int) Outcome { return marshal(lines) }}, nil
		}},
	}
}

func (u *aliasUser) MarshalJSON() ([]byte, error) {
	return lib.Marshal(struct {
		Kind string `json:"kind"`
		*data.User
	}{"user", (*data.User)(u)})
}

func sealEnvelope(v any) Outcome {
	params, err := lib.Marshal(v)
	if err != nil {
		return Outcome{Err: err}
	}
	return marshal(&request[json.RawMessage]{"2.0", 1, "users/add", params})
}

func structToMap(v any) Outcome {
	text, err := lib.Marshal(v)
	if err != nil {
		return Outcome{Err: err}
	}
	return unmarshal[map[string]any](text)
}

func encodeOnce(configure func(library.Encoder)) func(v any) Outcome {
	return func(v any) Outcome {
		var out bytes.Buffer
		enc := lib.V1.NewEncoder(&out)
		configure(enc)
		err := enc.Encode(v)
		return Outcome{Text: out.Bytes(), Err: err}
	}
}

func largeThenSmall(v any) Outcome {
	table := v.(*[]data.Row)
	large := marshal(table)
	if small := marshal(new((*table)[:1])); small.Err != nil {
		return small
	}
	return large
}
