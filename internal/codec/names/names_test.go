package names

import (
	"fmt"
	"testing"

	"github.com/jink-json/jink/internal/codec/option"
)

// meet does what the decoder does with a name that has no field, after last.
func meet(t *Table, last *Name, text string, sampler *Sampler) *Name {
	name := []byte(text)
	n := t.Ignored(name, Hash(name))
	if n == nil {
		t.Ignore(name, Hash(name), sampler)
		return last
	}
	last.Learn(n)
	return n
}

func TestIgnoredNamesAreBoundedAndReplaced(t *testing.T) {
	table, sampler := New(nil, option.V1, func(int) *Name { return new(Name) }), new(Sampler)
	last := &table.Start
	for k := range 200_000 {
		last = meet(table, last, fmt.Sprint("junk", k/500), sampler)
	}
	reached := map[*Name]bool{}
	for n := table.Start.Next(); n != nil && !reached[n]; n = n.Next() {
		reached[n] = true
	}
	if len(reached) > 2*len(ignoredNames{}) {
		t.Errorf("the guesses keep %d names alive", len(reached))
	}

	for range 5000 {
		meet(table, &table.Start, "usual", sampler)
	}
	if table.Ignored([]byte("usual"), Hash([]byte("usual"))) == nil {
		t.Error("a flood of names has left no room for one that keeps coming")
	}
}
