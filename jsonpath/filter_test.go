package jsonpath_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/jink-json/jink/jsonpath"
	"github.com/jink-json/jink/rawjson"
)

func ExampleFilter() {
	failed, err := jsonpath.ParseFilter(`@.level == "error" && $.status >= 500`)
	if err != nil {
		panic(err)
	}
	fmt.Println(failed.Holds([]byte(`{"level": "error", "status": 503}`)))
	fmt.Println(failed.Holds([]byte(`{"level": "info", "status": 503}`)))
	// Output:
	// true <nil>
	// false <nil>
}

func ExamplePath_MalformedPatterns() {
	fmt.Println(jsonpath.MustParse(`$[?search(@, "\\d") || search(@, "[0-9]")]`).MalformedPatterns())
	// Output: [\d]
}

func TestFilterIsOneWholeCondition(t *testing.T) {
	for _, condition := range []string{"", "1", "@.a][?@.b", "@.a) || (@.b", "@.a, @.b", "?@.a", "@.\xff"} {
		if _, err := jsonpath.ParseFilter(condition); err == nil {
			t.Errorf("%q was accepted", condition)
		}
	}
}

// A Filter holds where a filter selector picks the document out of an array.
func FuzzFilter(f *testing.F) {
	for _, condition := range []string{
		`@.a == "x/y"`, ` "x" == @.a && @.n != 1 `, `@.a == "z" || @.n`, `!(@.a == "z")`, `@.a != "z"`, `"z" == "z"`,
		`count(@[?@ == "z"]) == 0`, `@..b`, `@.l[1].b == @.n`, `search(@.a, "x") && length(@) > 1`, `@`,
	} {
		for _, record := range []string{`{"a":"x\/y"}`, ` {"a":"\u0078","n":2,"l":[0,{"b":2}]} `, `{"a":"z","a":"x"}`, `"x"`, `{"a":`} {
			f.Add(condition, record)
		}
	}
	f.Fuzz(func(t *testing.T, condition, record string) {
		filter, err := jsonpath.ParseFilter(condition)
		if err != nil {
			return
		}
		got, err := filter.Holds([]byte(record))
		if !rawjson.Valid(record) && (got || err == nil) {
			t.Fatalf("%q accepts %q", condition, record)
		}
		if err != nil || strings.Contains(condition, "$") {
			return
		}
		found, err := jsonpath.MustParse("$[?" + condition + "]").Select([]byte("[" + record + "]"))
		if err == nil && got != (len(found) == 1) {
			t.Fatalf("%q on %q: got %v, and the selector %q", condition, record, got, found)
		}
	})
}
