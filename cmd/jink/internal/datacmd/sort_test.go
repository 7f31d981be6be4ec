package datacmd

import (
	"slices"
	"testing"

	"github.com/jink-json/jink/rawjson"
	"github.com/jink-json/jink/tree"
)

var sorted = map[string]string{
	` 1.50 `: `1.50`,
	`{"b": [{"z": 1e3, "y": "\"}"}, []], "a": {}}`: `{"a":{},"b":[{"y":"\"}","z":1e3},[]]}`,
	`{"\u0062":1,"a":2,"b":3,"B":4,"a":5}`:         `{"B":4,"a":2,"a":5,"\u0062":1,"b":3}`,
	`{"😀":1,"\uff21":2}`:                           `{"\uff21":2,"😀":1}`,
}

func sortedText(text []byte) []byte {
	root, _ := rawjson.Index(text)
	return appendSorted(nil, text, root)
}

func TestAppendSorted(t *testing.T) {
	for in, want := range sorted {
		if got := sortedText([]byte(in)); string(got) != want {
			t.Errorf("%s:\n got %s\nwant %s", in, got, want)
		}
	}
}

func FuzzSorted(f *testing.F) {
	for in := range sorted {
		f.Add([]byte(in))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		if !rawjson.Valid(text) {
			return
		}
		want, _ := tree.Parse(text)
		result := sortedText(text)
		got, err := tree.Parse(result)
		if err != nil || !got.Equal(want) || len(result) != len(want.String()) {
			t.Fatalf("%q became %q: %v", text, result, err)
		}
		var names []string
		for name := range got.Members() {
			names = append(names, name)
		}
		if !slices.IsSorted(names) {
			t.Fatalf("%q became %q", text, result)
		}
	})
}
