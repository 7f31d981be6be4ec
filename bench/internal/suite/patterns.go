package suite

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/jink-json/jink/bench/internal/data"
	"github.com/jink-json/jink/bench/internal/library"
	"github.com/jink-json/jink/bench/internal/patterns"
)

// use runs a pattern of calls, whose outcome must be the standard library's.
func use(p patterns.Pattern) Op {
	return Op{
		Name:     "use",
		Supports: func(l library.Library) bool { return isJinkOrStandard(l) && (p.Family == "" || p.Family == l.Family) },
		prepare: func(l library.Library, _ data.Source) (Task, error) {
			work, err := p.Prepare()
			standard := l.Reference()
			return newTask(work.Inputs, func(i int) (patterns.Outcome, error) { return work.Do(&l, i), nil },
				func(i int, got patterns.Outcome) (int, error) {
					want := work.Do(&standard, i)
					switch {
					case (want.Err != nil) != p.Fails:
						return 0, fmt.Errorf("the standard library's error is %q", fmt.Sprint(want.Err))
					case fmt.Sprint(got.Err) != fmt.Sprint(want.Err):
						return 0, fmt.Errorf("the error is %q, not %q", fmt.Sprint(got.Err), fmt.Sprint(want.Err))
					case !reflect.DeepEqual(got.Value, want.Value):
						return 0, errors.New("the value differs from the standard library's")
					}
					return work.Size, sameBytes(got.Text, want.Text)
				}), err
		},
	}
}
