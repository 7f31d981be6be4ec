package reliability

import (
	"fmt"
	"strings"
	"testing"

	"github.com/jink-json/jink/internal/testkit"
	"github.com/jink-json/jink/internal/testkit/difftest"
)

// The encoder guesses a map's keys from earlier maps of its size. Here the guesses are
// often right, often nearly right, and also wrong inside a map that is being written.
func TestGuessedKeySetsDoNotShow(t *testing.T) {
	names := []string{"", "a", "b", "id", "<", "é", "\u2028", "\xff", "sameprefix1", "sameprefix2", strings.Repeat("k", 45), strings.Repeat("k", 46)}
	for i := range 70 {
		names = append(names, fmt.Sprint("name", i))
	}
	r := testkit.NewRand(1)
	var object func(depth int) map[string]any
	object = func(depth int) map[string]any {
		m, pool := map[string]any{}, names[testkit.Pick(r, 0, 0, 8, 12):]
		size := testkit.Pick(r, 1, 2, 2, 3, 8, 9, 32, 33, 64, 65)
		for len(m) < size {
			name := pool[r.IntN(size+1)]
			if m[name] = float64(len(m)); depth > 0 && r.OneIn(size) {
				m[name] = []any{object(depth - 1), object(depth - 1)}
			}
		}
		return m
	}
	compareEach(t, func(c *difftest.Case, a *api) {
		for range scaled(200) {
			m, texts := object(3), map[string]string{}
			for name := range m {
				texts[name] = testkit.Pick(r, name, r.Text())
			}
			a.compareMarshal(c, m)
			a.compareMarshal(c, texts)
		}
	})
}

// The decoder guesses each key of an untyped object from earlier ones, also those of earlier calls.
func TestGuessedKeysDoNotShow(t *testing.T) {
	keys := []string{`""`, `"a"`, `"ab"`, `"a\""`, `"\u0061"`, `"a\\"`, `"é"`, "\"a\xff\"", `"a" `, `"` + strings.Repeat("k", 32) + `"`, `"` + strings.Repeat("k", 33) + `"`}
	r := testkit.NewRand(1)
	var object func(depth int) string
	object = func(depth int) string {
		members := make([]string, r.IntN(6))
		for k := range members {
			key, value := keys[k], "1"
			if r.OneIn(12) { // more wrong guesses would make the decoder pause
				key = testkit.Pick(r, keys...)
			}
			if depth > 0 && r.OneIn(3) {
				value = object(depth - 1)
			}
			members[k] = key + testkit.Pick(r, ":", ":", ": ", ":  ") + value
		}
		return "{" + strings.Join(members, ",") + "}"
	}
	compareEach(t, func(c *difftest.Case, a *api) {
		for range scaled(4000) {
			text := object(2)
			a.compareUnmarshal(c, testkit.Pick(r, text, text, text[:r.IntN(len(text))], string(r.Damage([]byte(text)))), zero[any])
		}
	})
}
