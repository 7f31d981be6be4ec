package datacmd

import (
	"strings"
	"testing"
)

func TestRequiredString(t *testing.T) {
	for condition, want := range map[string]string{
		`@.level == "error"`:         "error",
		`@.n != 1 && (@.a.b=='x/y')`: "x/y",
		`@.a == "x" || @.b`:          "",
		`!(@.a == "x")`:              "",
		`@.a != "x"`:                 "",
		`count(@[?@ == "x"]) == 0`:   "",
		`"x" == "x"`:                 "",
		`@.a == "\u0078"`:            "",
		`@.a == 'it\'s'`:             "",
		`search(@.a, "@.b == 'x'")`:  "",
	} {
		if got := requiredString(condition); string(got) != want {
			t.Errorf("%s: got %q", condition, got)
		}
	}
}

// The quick test must never change the verdict, and a condition selects nothing but its record.
func FuzzFilter(f *testing.F) {
	f.Add(`$.a == '$' || search(@["b"], "\\d")`, `{"a":"$"}`)
	f.Add(`@.a][?@.b`, `{"a":[{"b":1}]}`)
	f.Add(`@.a == "x/y"`, `{"a":"x\/y"}`)
	f.Add(`@.a == "x"`, `{"a":"\u0078"}`)
	f.Fuzz(func(t *testing.T, condition, record string) {
		path, err := parseFilter(condition)
		if err != nil {
			return
		}
		want, err := matcher(path, nil, nil)([]byte(record))
		if err != nil {
			return
		}
		if got, err := matcher(path, requiredString(condition), nil)([]byte(record)); string(got) != string(want) || err != nil {
			t.Fatalf("%q on %q: got %q, %v; want %q", condition, record, got, err, want)
		}
		found, _ := path.Select([]byte("[" + record + "]"))
		if len(found) > 1 || len(found) == 1 && string(found[0]) != strings.TrimSpace(record) {
			t.Fatalf("%q selects %q in %q", condition, found, record)
		}
	})
}
