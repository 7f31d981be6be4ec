package library

import "github.com/mailru/easyjson"

func easyjsonLibrary() Library {
	return Library{
		Name: "easyjson", About: "generated code, for the six documents and the web structs", Import: "github.com/mailru/easyjson", Family: V1,
		Unchecked: "does not check UTF-8 when decoding, match names in any case, or sort keys",
		Generated: &Generated{
			Covers:    func(v any) bool { _, ok := v.(easyjson.MarshalerUnmarshaler); return ok },
			Marshal:   func(v any) ([]byte, error) { return easyjson.Marshal(v.(easyjson.Marshaler)) },
			Unmarshal: func(text []byte, v any) error { return easyjson.Unmarshal(text, v.(easyjson.Unmarshaler)) },
		},
	}
}
