package encode

import (
	"slices"
	"strings"
	"testing"

	"github.com/jink-json/jink/internal/testkit"
)

func TestSortNames(t *testing.T) {
	r := testkit.NewRand(1)
	for range 600 {
		// Few letters, zero among them, give equal names, long shared prefixes and names that end in zeros.
		letters := testkit.Pick(r, "\x00", "\x00\x01", "a\xff", "abcdefghijklmnopqrstuvwxyz")
		prefix := strings.Repeat("p", r.IntN(20))
		names := make([]string, r.IntN(testkit.Pick(r, 4, 40, 3000)))
		for i := range names {
			names[i] = prefix[:testkit.Pick(r, len(prefix), len(prefix), r.IntN(len(prefix)+1))]
			for range r.IntN(20) {
				names[i] += string([]byte{letters[r.IntN(len(letters))]})
			}
		}
		o, got := sortNames(make([]uint64, 2*len(names)), names), make([]string, len(names))
		for k := range got {
			got[k] = names[o.index(k)]
		}
		if want := slices.Sorted(slices.Values(names)); !slices.Equal(got, want) {
			t.Fatalf("got %.300q, want %.300q", got, want)
		}
	}
}
