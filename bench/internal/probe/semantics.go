package probe

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/jink-json/jink/bench/internal/library"
)

const badUTF8 = "a\xffb"

func fateOfBadUTF8(got string, err error) string {
	switch {
	case err != nil:
		return Rejected
	case strings.Contains(got, badUTF8):
		return "ignored"
	case strings.Contains(got, "a\uFFFDb") || strings.Contains(strings.ToLower(got), `a\ufffdb`):
		return "replaced"
	}
	return fmt.Sprintf("mangled: %+q", got)
}

func decodesBadUTF8(l library.Library) string {
	var v struct{ S string }
	err := l.Unmarshal([]byte(`{"S":"`+badUTF8+`"}`), &v)
	return fateOfBadUTF8(v.S, err)
}

func encodesBadUTF8(l library.Library) string {
	text, err := l.Marshal(struct{ S string }{badUTF8})
	return fateOfBadUTF8(string(text), err)
}

func decodesDuplicates(l library.Library) string {
	var v struct{ A int }
	if l.Unmarshal([]byte(`{"A":1,"A":2}`), &v) != nil {
		return Rejected
	}
	if v.A == 1 {
		return "first wins"
	}
	return "last wins"
}

// sameName is a map key whose values all have the same text.
type sameName struct{ n int }

func (sameName) MarshalText() ([]byte, error) { return []byte("same"), nil }

func encodesDuplicates(l library.Library) string {
	text, err := l.Marshal(map[sameName]int{{1}: 1, {2}: 2})
	if err != nil {
		return Rejected
	}
	if bytes.Count(text, []byte(`"same"`)) == 2 {
		return "written"
	}
	return "merged"
}

type marshaler struct{ text string }

func (m marshaler) MarshalJSON() ([]byte, error) { return []byte(m.text), nil }

func checksMarshalers(l library.Library) string {
	bad := []string{`{"a":`, `1 2`, `[1,]`, `01`, `"\q"`, "\"\n\"", `nul`}
	passed := 0
	for _, text := range bad {
		if out, err := l.Marshal([]marshaler{{text}}); err == nil && !json.Valid(out) {
			passed++
		}
	}
	if passed == 0 {
		return Rejected
	}
	return fmt.Sprintf("%d of %d written", passed, len(bad))
}

func sortsMaps(l library.Library) string {
	m := map[string]int{}
	for i := range 100 {
		m[strconv.Itoa(i)] = i
	}
	var first []byte
	for i := range 20 {
		text, err := l.Marshal(m)
		if err != nil {
			return "error: " + err.Error()
		}
		if i == 0 {
			first = bytes.Clone(text)
		} else if !bytes.Equal(text, first) {
			return "no"
		}
	}
	return Yes
}

// targetAfter decodes a faulty text into a filled struct and says which fields changed.
func targetAfter(text string) func(library.Library) string {
	return func(l library.Library) string {
		v := struct{ A, B, C int }{-1, -1, -1}
		if l.Unmarshal([]byte(text), &v) == nil {
			return "no error"
		}
		var changed []string
		for i, field := range []int{v.A, v.B, v.C} {
			if field != -1 {
				changed = append(changed, "ABC"[i:i+1])
			}
		}
		if changed == nil {
			return Untouched
		}
		return "sets " + strings.Join(changed, ", ")
	}
}
