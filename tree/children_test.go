package tree

import (
	"strconv"
	"testing"

	"github.com/jink-json/jink/internal/testkit"
)

// Members is linear in what it yields only if each run of hidden members is one step.
func TestHiddenRunsAreSkippedAtOnce(t *testing.T) {
	const size = 300
	r := testkit.NewRand(1)
	text := `{"first":0`
	for range size {
		text += `,"` + strconv.Itoa(r.IntN(size)) + `":0`
	}
	n, err := Parse(text + "}")
	if err != nil {
		t.Fatal(err)
	}
	for range 4 * size {
		_ = n.Delete(strconv.Itoa(r.IntN(size))) // it may be gone already
		members := n.v.children().members
		for i := 0; i < len(members); i++ {
			if members[i].isVisible() {
				continue
			}
			end := i
			for end < len(members) && !members[end].isVisible() {
				end++
			}
			if int(members[i].hidden) != end-i {
				t.Fatalf("a run of %d is marked %d", end-i, members[i].hidden)
			}
			i = end
		}
	}
}
