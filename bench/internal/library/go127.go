//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package library

import (
	stdtext "encoding/json/jsontext"
	stdv2 "encoding/json/v2"
	"io"

	goccytext "github.com/goccy/go-json/jsontext"
	goccyv2 "github.com/goccy/go-json/v2"

	jinkv2 "github.com/jink-json/jink/json/v2"
	"github.com/jink-json/jink/rawjson"
)

func init() { references[V2] = standardV2() }

// V2Calls are the six calls of encoding/json/v2, with their options.
type V2Calls struct {
	Marshal         func(v any, opts ...stdv2.Options) ([]byte, error)
	MarshalWrite    func(w io.Writer, v any, opts ...stdv2.Options) error
	MarshalEncode   func(enc *stdtext.Encoder, v any, opts ...stdv2.Options) error
	Unmarshal       func(text []byte, v any, opts ...stdv2.Options) error
	UnmarshalRead   func(r io.Reader, v any, opts ...stdv2.Options) error
	UnmarshalDecode func(dec *stdtext.Decoder, v any, opts ...stdv2.Options) error
}

var (
	jinkV2Calls     = &V2Calls{jinkv2.Marshal, jinkv2.MarshalWrite, jinkv2.MarshalEncode, jinkv2.Unmarshal, jinkv2.UnmarshalRead, jinkv2.UnmarshalDecode}
	standardV2Calls = &V2Calls{stdv2.Marshal, stdv2.MarshalWrite, stdv2.MarshalEncode, stdv2.Unmarshal, stdv2.UnmarshalRead, stdv2.UnmarshalDecode}
)

// sinceGo127 returns the libraries that need encoding/json/v2, and the engine that it replaced.
func sinceGo127() []Library {
	jink := Library{
		Name: "jink-v2", About: "rawjson validates, in strict mode, and compacts",
		Import: "github.com/jink-json/jink/json/v2", Family: V2, Subject: true, V2: jinkV2Calls,
		Marshal:       func(v any) ([]byte, error) { return jinkv2.Marshal(v) },
		MarshalString: func(v any) (string, error) { return jinkv2.MarshalString(v) },
		Append:        func(dst []byte, v any) ([]byte, error) { return jinkv2.Append(dst, v) },
		Write:         func(w io.Writer, v any) error { return jinkv2.MarshalWrite(w, v) },
		Unmarshal:     func(text []byte, v any) error { return jinkv2.Unmarshal(text, v) },
		Read:          func(r io.Reader, v any) error { return jinkv2.UnmarshalRead(r, v) },
		ReadStrict:    func(r io.Reader, v any) error { return jinkv2.UnmarshalRead(r, v, jinkv2.RejectUnknownMembers(true)) },
		MarshalIndent: func(v any, prefix, indent string) ([]byte, error) {
			return jinkv2.Marshal(v, stdtext.WithIndentPrefix(prefix), stdtext.WithIndent(indent))
		},
		Valid:   func(text []byte) bool { return rawjson.Validate(text, rawjson.Strict()) == nil },
		Compact: rawCompact,
	}
	return []Library{
		standard().rebuilt("std-old", "the engine before Go 1.27, built with GOEXPERIMENT=nojsonv2", Build{Experiment: "nojsonv2"}),
		jink,
		jink.rebuilt("jink-v2-purego", "built with -tags purego", purego),
		slicesOf(jink),
		standardV2(),
		{
			Name: "goccy-v2", Import: "github.com/goccy/go-json/v2", Family: V2,
			Marshal:    func(v any) ([]byte, error) { return goccyv2.Marshal(v) },
			Write:      func(w io.Writer, v any) error { return goccyv2.MarshalWrite(w, v) },
			Unmarshal:  func(text []byte, v any) error { return goccyv2.Unmarshal(text, v) },
			Read:       func(r io.Reader, v any) error { return goccyv2.UnmarshalRead(r, v) },
			ReadStrict: func(r io.Reader, v any) error { return goccyv2.UnmarshalRead(r, v, goccyv2.RejectUnknownMembers(true)) },
			MarshalIndent: func(v any, prefix, indent string) ([]byte, error) {
				return goccyv2.Marshal(v, goccytext.WithIndentPrefix(prefix), goccytext.WithIndent(indent))
			},
			NewRaw:         func() any { return new(goccytext.Value) },
			Valid:          func(text []byte) bool { return goccytext.Value(text).IsValid() },
			Compact:        goccyCompactor(),
			CompactInPlace: func(text []byte) ([]byte, error) { v := goccytext.Value(text); err := v.Compact(); return v, err },
			Quote:          goccytext.AppendQuote[string],
		},
	}
}

func standardV2() Library {
	// These are the options of Value.Compact, which has no append form.
	compact := stdv2.JoinOptions(stdtext.AllowDuplicateNames(true), stdtext.AllowInvalidUTF8(true), stdtext.PreserveRawStrings(true))
	return Library{
		Name: "std-v2", Import: "encoding/json/v2", Family: V2, V2: standardV2Calls,
		Marshal:    func(v any) ([]byte, error) { return stdv2.Marshal(v) },
		Write:      func(w io.Writer, v any) error { return stdv2.MarshalWrite(w, v) },
		Unmarshal:  func(text []byte, v any) error { return stdv2.Unmarshal(text, v) },
		Read:       func(r io.Reader, v any) error { return stdv2.UnmarshalRead(r, v) },
		ReadStrict: func(r io.Reader, v any) error { return stdv2.UnmarshalRead(r, v, stdv2.RejectUnknownMembers(true)) },
		MarshalIndent: func(v any, prefix, indent string) ([]byte, error) {
			return stdv2.Marshal(v, stdtext.WithIndentPrefix(prefix), stdtext.WithIndent(indent))
		},
		Valid:          func(text []byte) bool { return stdtext.Value(text).IsValid() },
		Compact:        func(dst, text []byte) ([]byte, error) { return stdtext.AppendFormat(dst, text, compact) },
		CompactInPlace: func(text []byte) ([]byte, error) { v := stdtext.Value(text); err := v.Compact(); return v, err },
		Quote:          stdtext.AppendQuote[string],
	}
}

func goccyCompactor() func(dst, text []byte) ([]byte, error) {
	compact := goccyv2.JoinOptions(goccytext.AllowDuplicateNames(true), goccytext.AllowInvalidUTF8(true), goccytext.PreserveRawStrings(true))
	return func(dst, text []byte) ([]byte, error) { return goccytext.AppendFormat(dst, text, compact) }
}
