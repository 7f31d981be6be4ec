package library

import "github.com/jink-json/jink/json"

var purego = Build{Tags: "purego"}

func jinks() []Library {
	jink := Library{
		Name: "jink", Import: "github.com/jink-json/jink/json", Family: V1, Subject: true,
		Marshal: json.Marshal, MarshalString: json.MarshalString, Append: json.Append, Write: writeWith(json.NewEncoder),
		Unmarshal: json.Unmarshal, Read: readWith(json.NewDecoder), Rows: rowsWith(json.NewDecoder),
		Valid: json.Valid, Compact: compactWith(json.Compact),
	}
	return []Library{jink, jink.rebuilt("jink-purego", "built with -tags purego", purego)}
}

// Kernel names the vector code that jink runs in this process.
func Kernel() string { return "unknown" }
