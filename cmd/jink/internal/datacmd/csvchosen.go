package datacmd

import (
	"fmt"
	"slices"
	"strings"

	"github.com/jink-json/jink/jsonptr"
	"github.com/jink-json/jink/rawjson"
)

// A chosenTable has the columns that --columns names, so each row is printed at once.
type chosenTable struct {
	w        *rowWriter
	names    []string
	paths    [][]string       // of each column, below the record's member
	byMember map[string][]int // the columns whose path starts at a member
	found    []bool           // in some record
	started  bool             // the header has been printed, and so has a row
}

func newChosenTable(w *rowWriter, names []string) (*chosenTable, error) {
	t := &chosenTable{w: w, byMember: map[string][]int{}}
	for _, name := range names {
		if slices.Contains(t.names, name) {
			continue
		}
		path := []string{name}
		if strings.HasPrefix(name, "/") {
			var err error
			if path, err = jsonptr.Split(name); err != nil {
				return nil, err
			}
		}
		t.byMember[path[0]] = append(t.byMember[path[0]], len(t.names))
		t.names, t.paths = append(t.names, name), append(t.paths, path[1:])
	}
	t.found = make([]bool, len(t.names))
	return t, nil
}

func (t *chosenTable) add(record rawjson.Span) error {
	if !t.started {
		t.started = true
		if err := t.w.printHeader(t.names); err != nil {
			return err
		}
	}
	row := make([]string, len(t.names))
	for member := range record.Children() {
		for _, i := range t.byMember[member.Name()] {
			row[i] = "" // an earlier member of this name does not count
			if value, ok := follow(member, t.paths[i]); ok {
				row[i], t.found[i] = t.w.cell(value), true
			}
		}
	}
	return t.w.print(row)
}

func (t *chosenTable) finish() error {
	if !t.started {
		return t.w.printHeader(t.names)
	}
	var missing []string
	for i, name := range t.names {
		if !t.found[i] {
			missing = append(missing, fmt.Sprintf("%q", name))
		}
	}
	if missing != nil {
		return fmt.Errorf("no record has the column %s; case counts, and a nested member takes a pointer such as /user/name", strings.Join(missing, " or "))
	}
	return nil
}
