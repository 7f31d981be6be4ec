package names

import (
	"fmt"
	"testing"

	"github.com/jink-json/jink/internal/codec/option"
)

// meet does what the decoder does with a name that has no field, after last.
func meet(t *Table[int], last *Name[int], text string, sampler *Sampler) *Name[int] {
	name := []byte(text)
	n := t.Ignored(name, Hash(name))
	if n == nil {
		t.Ignore(name, Hash(name), 0, sampler)
		return last
	}
	last.Learn(n)
	return n
}

func TestIgnoredNamesAreBoundedAndReplaced(t *testing.T) {
	table, sampler := New[int](nil, option.V1), new(Sampler)
	last := &table.Start
	for k := range 200_000 {
		last = meet(table, last, fmt.Sprint("junk", k/500), sampler)
	}
	reached := map[*Name[int]]bool{}
	for n := table.Start.Next(); n != nil && !reached[n]; n = n.Next() {
		reached[n] = true
	}
	if len(reached) > 2*len(ignoredNames[int]{}) {
		t.Errorf("the guesses keep %d names alive", len(reached))
	}

	for range 5000 {
		meet(table, &table.Start, "usual", sampler)
	}
	if table.Ignored([]byte("usual"), Hash([]byte("usual"))) == nil {
		t.Error("a flood of names has left no room for one that keeps coming")
	}
}
