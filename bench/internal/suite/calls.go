package suite

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/jink-json/jink/bench/internal/data"
	"github.com/jink-json/jink/bench/internal/library"
)

// decodeUsed decodes each text into a target that already holds its value.
var decodeUsed = Op{
	Name:     "decode-used",
	Supports: func(l library.Library) bool { return l.Unmarshal != nil },
	prepare: func(l library.Library, s data.Source) (Task, error) {
		texts, err := s.Texts()
		targets := make([]any, len(texts))
		for i, text := range texts {
			targets[i] = s.New()
			err = errors.Join(err, l.Unmarshal(text, targets[i]))
		}
		return newTask(len(texts), func(i int) (any, error) { return targets[i], l.Unmarshal(texts[i], targets[i]) },
			func(i int, got any) (int, error) {
				want := s.New()
				if err := l.Reference().Unmarshal(texts[i], want); err != nil {
					return 0, err
				}
				return len(texts[i]), checkDecoded(l, texts[i], got, want)
			}), err
	},
}

// readNumber is a Decoder with UseNumber.
var readNumber = Op{
	Name:     "read-number",
	Supports: func(l library.Library) bool { return l.ReadNumber != nil },
	prepare: func(l library.Library, s data.Source) (Task, error) {
		l.Standard = &library.Library{Unmarshal: fromBody(l.Reference().ReadNumber)}
		return decodeTask(l, s, asStruct, fromBody(l.ReadNumber))
	},
}

// readStrict is a Decoder that refuses unknown members.
var readStrict = Op{
	Name:     "read-strict",
	Supports: func(l library.Library) bool { return l.ReadStrict != nil },
	prepare: func(l library.Library, s data.Source) (Task, error) {
		decode := fromBody(l.ReadStrict)
		if decode([]byte(`{"no such member":0}`), s.New()) == nil {
			return Task{}, errors.New("accepts an unknown member")
		}
		return decodeTask(l, s, asStruct, decode)
	},
}

var encodeIndent = Op{
	Name:     "encode-indent",
	Supports: func(l library.Library) bool { return l.MarshalIndent != nil },
	prepare: func(l library.Library, s data.Source) (Task, error) {
		indent := func(l library.Library) func(any) ([]byte, error) {
			return func(v any) ([]byte, error) { return l.MarshalIndent(v, "", "  ") }
		}
		l.Standard = &library.Library{Marshal: indent(l.Reference())}
		task, err := encodeTask(l, s, asStruct, indent(l))
		if text, _ := indent(l)([]int{1}); !slices.Contains(text, '\n') {
			return Task{}, errors.New("does not indent")
		}
		return task, err
	},
}

// decodeFailing is a call that must fail, with the standard library's message, and leave what that leaves.
var decodeFailing = Op{
	Name: "decode-failing", Supports: isJinkOrStandard,
	prepare: func(l library.Library, s data.Source) (Task, error) {
		type outcome struct {
			target any
			err    error
		}
		texts, err := s.Texts()
		return newTask(len(texts), func(i int) (outcome, error) {
			v := s.New()
			return outcome{v, l.Unmarshal(texts[i], v)}, nil
		}, func(i int, got outcome) (int, error) {
			want := s.New()
			switch wantErr := l.Reference().Unmarshal(texts[i], want); {
			case wantErr == nil:
				return 0, errors.New("the standard library accepts the text")
			case got.err == nil || got.err.Error() != wantErr.Error():
				return 0, fmt.Errorf("the error is %q, not %q", fmt.Sprint(got.err), wantErr.Error())
			case !reflect.DeepEqual(got.target, want):
				return 0, errors.New("the target differs from the standard library's")
			}
			return len(texts[i]), nil
		}), err
	},
}

// isJinkOrStandard picks the libraries for cases in which only these promise the same outcome.
func isJinkOrStandard(l library.Library) bool {
	return l.Unmarshal != nil && l.Build == library.Build{} && (l.Subject || l.Name == l.Reference().Name)
}
