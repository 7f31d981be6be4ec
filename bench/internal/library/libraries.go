package library

import (
	stdjson "encoding/json"
	"slices"

	"github.com/bytedance/sonic"
	sonicencoder "github.com/bytedance/sonic/encoder"
	goccy "github.com/goccy/go-json"
	jsoniter "github.com/json-iterator/go"
	"github.com/minio/simdjson-go"
	"github.com/ohler55/ojg/oj"
	segmentio "github.com/segmentio/encoding/json"
	"github.com/sugawarayuuta/sonnet"
	"github.com/tidwall/gjson"
	"github.com/tidwall/pretty"
	"github.com/valyala/fastjson"
)

// All returns every library that this toolchain can build.
// To add one, give it an entry here.
func All() []Library {
	return slices.Concat(jinks(), []Library{
		standard(),
		{
			Name: "goccy", Import: "github.com/goccy/go-json", Family: V1,
			Marshal: goccy.Marshal, Write: writeWith(goccy.NewEncoder),
			Unmarshal: goccy.Unmarshal, Read: readWith(goccy.NewDecoder), Rows: rowsWith(goccy.NewDecoder),
			MarshalIndent: goccy.MarshalIndent, ReadNumber: readNumberWith(goccy.NewDecoder), ReadStrict: readStrictWith(goccy.NewDecoder),
			Valid: goccy.Valid, Compact: compactWith(goccy.Compact),
		},
		sonicWith("sonic", "ConfigStd", sonic.ConfigStd, "",
			sonicencoder.EscapeHTML|sonicencoder.SortMapKeys|sonicencoder.CompactMarshaler|sonicencoder.ValidateString),
		sonicWith("sonic-default", "ConfigDefault", sonic.ConfigDefault,
			"does not check strings, escape HTML or sort keys; decoded strings share one copy of the input", 0),
		sonicWith("sonic-fastest", "ConfigFastest", sonic.ConfigFastest,
			"as sonic-default, and does not check skipped values or MarshalJSON output", sonicencoder.NoValidateJSONMarshaler),
		{
			Name: "segmentio", Import: "github.com/segmentio/encoding/json", Family: V1,
			Marshal: segmentio.Marshal, Write: writeWith(segmentio.NewEncoder),
			Unmarshal: segmentio.Unmarshal, Read: readWith(segmentio.NewDecoder), Rows: rowsWith(segmentio.NewDecoder),
			MarshalIndent: segmentio.MarshalIndent, ReadNumber: readNumberWith(segmentio.NewDecoder), ReadStrict: readStrictWith(segmentio.NewDecoder),
			Valid: segmentio.Valid, Compact: compactWith(segmentio.Compact),
			Append: func(dst []byte, v any) ([]byte, error) {
				return segmentio.Append(dst, v, segmentio.EscapeHTML|segmentio.SortMapKeys)
			},
			Quote: func(dst []byte, s string) ([]byte, error) { return segmentio.AppendEscape(dst, s, 0), nil },
		},
		{
			Name: "sonnet", Import: "github.com/sugawarayuuta/sonnet", Family: V1,
			Marshal: sonnet.Marshal, Write: writeWith(sonnet.NewEncoder),
			Unmarshal: sonnet.Unmarshal, Read: readWith(sonnet.NewDecoder), Rows: rowsWith(sonnet.NewDecoder),
			MarshalIndent: sonnet.MarshalIndent, ReadStrict: readStrictWith(sonnet.NewDecoder),
			Valid: sonnet.Valid, Compact: compactWith(sonnet.Compact),
		},
		{
			Name: "jsoniter", About: "ConfigCompatibleWithStandardLibrary", Import: "github.com/json-iterator/go", Family: V1,
			Marshal: iterator.Marshal, MarshalString: iterator.MarshalToString, Write: writeWith(iterator.NewEncoder),
			Unmarshal: iterator.Unmarshal, Read: readWith(iterator.NewDecoder), Rows: rowsWith(newJsoniterLines),
			MarshalIndent: iterator.MarshalIndent, ReadNumber: readNumberWith(iterator.NewDecoder), ReadStrict: readStrictWith(iterator.NewDecoder),
			Valid: iterator.Valid, UncheckedText: "Valid ignores what follows the first value",
			UncheckedRaw: "writes a raw value without checking it",
		},
	}, sinceGo127(), []Library{
		easyjsonLibrary(),
		{
			Name: "fastjson", About: "queries walk its tree by hand", Import: "github.com/valyala/fastjson", Family: V1,
			Valid: func(text []byte) bool { return fastjson.ValidateBytes(text) == nil },
			Query: fastjsonQuery, Tree: fastjsonTree, ReusedTree: fastjsonReusedTree(),
			UncheckedQuery: "its parser does not check strings or numbers",
		},
		{
			Name: "gjson", Import: "github.com/tidwall/gjson", Family: V1,
			Valid: gjson.ValidBytes, Query: gjsonQuery, UncheckedQuery: "queries do not validate the document",
		},
		{
			Name: "pretty", Import: "github.com/tidwall/pretty", Family: V1, Unchecked: "does not validate",
			Compact:        func(_, text []byte) ([]byte, error) { return pretty.Ugly(text), nil },
			CompactInPlace: func(text []byte) ([]byte, error) { return pretty.UglyInPlace(text), nil },
		},
		onlyIf(simdjson.SupportedCPU(), Library{
			Name: "simdjson", About: "queries walk its tape by hand", Import: "github.com/minio/simdjson-go", Family: V1,
			Valid: simdjsonValid(), Query: simdjsonQuery, Tree: simdjsonTree, ReusedTree: simdjsonReusedTree(),
		}),
		{
			Name: "ojg", Import: "github.com/ohler55/ojg/oj", Family: V1,
			Valid: func(text []byte) bool { return (&oj.Validator{OnlyOne: true}).Validate(text) == nil },
			Query: ojgQuery,
		},
		{
			Name: "theory", About: "after encoding/json has decoded into any", Import: "github.com/theory/jsonpath", Family: V1,
			Query: theoryQuery,
		},
		{Name: "jq", About: "the command on PATH", Family: V1, Command: jqCommand},
	})
}

var iterator = jsoniter.ConfigCompatibleWithStandardLibrary

var references = map[Family]Library{V1: standard()}

func standard() Library {
	return Library{
		Name: "std", Import: "encoding/json", Family: V1, V2: standardV2Calls,
		Marshal: stdjson.Marshal, Write: writeWith(stdjson.NewEncoder),
		Unmarshal: stdjson.Unmarshal, Read: readWith(stdjson.NewDecoder), Rows: rowsWith(stdjson.NewDecoder),
		MarshalIndent: stdjson.MarshalIndent, ReadNumber: readNumberWith(stdjson.NewDecoder), ReadStrict: readStrictWith(stdjson.NewDecoder),
		V1:    v1Calls(stdjson.NewDecoder, stdjson.NewEncoder),
		Valid: stdjson.Valid, Compact: compactWith(stdjson.Compact),
	}
}

func sonicWith(name, about string, api sonic.API, unchecked string, appendOptions sonicencoder.Options) Library {
	return Library{
		Name: name, About: about, Import: "github.com/bytedance/sonic", Family: V1, Unchecked: unchecked,
		Marshal: api.Marshal, MarshalString: api.MarshalToString, Write: writeWith(api.NewEncoder),
		Unmarshal: api.Unmarshal, Read: readWith(api.NewDecoder), Rows: rowsWith(api.NewDecoder),
		MarshalIndent: api.MarshalIndent, ReadNumber: readNumberWith(api.NewDecoder), ReadStrict: readStrictWith(api.NewDecoder),
		Valid: api.Valid, UncheckedText: "Valid does not check strings",
		Append: func(dst []byte, v any) ([]byte, error) {
			err := sonicencoder.EncodeInto(&dst, v, appendOptions)
			return dst, err
		},
	}
}

// onlyIf keeps a library that this machine cannot run out of every case.
func onlyIf(supported bool, l Library) Library {
	if supported {
		return l
	}
	return Library{Name: l.Name, About: "not supported on this CPU", Import: l.Import, Family: l.Family}
}

func jqCommand(job Job) []string {
	return map[Job][]string{CompactFile: {"jq", "-c", "."}, QueryFile: {"jq", "-c", ".[].id"}}[job]
}
