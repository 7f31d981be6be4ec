//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package rawjson_test

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"testing"

	"github.com/jink-json/jink/internal/testkit"
	"github.com/jink-json/jink/rawjson"
)

func strictlyValid(src []byte) bool { return jsontext.Value(src).IsValid() }

func TestExplainV2(t *testing.T) {
	strict := json.RejectUnknownMembers(true)
	for _, c := range []struct {
		src  string
		opt  json.Options
		want string
	}{
		{` {"A":  "x" }`, strict, `line 1, column 9, in /A: found the string "x", expected a value for Go type int8`},
		{`{"A": 300}`, strict, `line 1, column 7, in /A: found 300, expected a value for Go type int8: value out of range`},
		{`{"A": [1]}`, strict, `line 1, column 7, in /A: found an array, expected a value for Go type int8`},
		{`{"Rows": [{}, {"A": {}}]}`, strict, `line 1, column 21, in /Rows/1/A: found an object, expected a value for Go type int8`},
		{`{"M": {"1": 1, "x": 2}}`, strict, `line 1, column 16, in /M/x: found the name "x", expected a value for Go type int: invalid syntax`},
		{`{"A": 1, "a/b": 2}`, strict, `line 1, column 10, in /a~1b: found the name "a/b": the Go type has no such field`},
		{`{"Pair": [1, 2, 3]}`, strict, `line 1, column 10, in /Pair: found an array, expected a value for Go type [2]int: too many array elements`},
		{`{"Own": {"A": "x"} }`, strict, `line 1, column 9, in /Own: found an object, expected a value for Go type rawjson_test.nested: refused`},
		{`{"A": 1, "A": 2}`, strict, `line 1, column 10, in /A: found "A", expected a name that is new to the object: duplicate object name`},
		{`{"M": {"0": 1, "-0": 2}}`, strict, `line 1, column 16, in /M/-0: found "-0", expected a name that is new to the object: duplicate object name`},
		{`{"A": 1, "A": 2,}`, jsontext.AllowDuplicateNames(true), `line 1, column 17: found '}', expected a name in double quotes: trailing comma`},
		{"{\"Any\": \"\xff\"} 1", jsontext.AllowInvalidUTF8(true), `line 1, column 14: found '1', expected the end of the input: a second top-level value`},
	} {
		err := json.Unmarshal([]byte(c.src), new(record), c.opt)
		if e := rawjson.Explain(err, c.src); e == nil || e.Error() != c.want || !errors.Is(e, err) {
			t.Errorf("%s: %#v\n got %v\nwant %s", c.src, err, e, c.want)
		}
	}
}

func TestExplainV2Syntax(t *testing.T) {
	r := testkit.NewRand(3)
	r.Flawed = true
	for range 5000 {
		src := r.Damage(r.JSON(3))
		if err := json.Unmarshal(src, new(jsontext.Value)); err != nil {
			got, want := rawjson.Explain(err, src), rawjson.Validate(src, rawjson.Strict())
			if got == nil || got.Error() != want.Error() {
				t.Fatalf("%q: %v\n got %v\nwant %v", src, err, got, want)
			}
		}
	}
}
