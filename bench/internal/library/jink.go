package library

import (
	"github.com/jink-json/jink/json"
	"github.com/jink-json/jink/rawjson"
)

var purego = Build{Tags: "purego"}

func jinks() []Library {
	jink := Library{
		Name: "jink", Import: "github.com/jink-json/jink/json", Family: V1, Subject: true,
		Marshal: json.Marshal, MarshalString: json.MarshalString, Append: json.Append, Write: writeWith(json.NewEncoder),
		Unmarshal: json.Unmarshal, Read: readWith(json.NewDecoder),
		Valid: json.Valid, Compact: compactWith(json.Compact),
	}
	return []Library{
		jink,
		{
			Name: "jink-raw", Import: "github.com/jink-json/jink/rawjson", Family: V1, Subject: true,
			Valid: rawjson.Valid[[]byte], Compact: rawCompact,
			CompactInPlace: func(text []byte) ([]byte, error) { return rawjson.Compact(text) },
			Quote:          func(dst []byte, s string) ([]byte, error) { return rawjson.AppendQuote(dst, s), nil },
		},
		jink.rebuilt("jink-purego", "built with -tags purego", purego),
	}
}

func rawCompact(dst, text []byte) ([]byte, error) { return rawjson.AppendCompact(dst, text) }

// Kernel names the vector code that jink runs in this process.
func Kernel() string { return rawjson.Kernel() }
