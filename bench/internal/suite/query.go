package suite

import (
	"encoding/json"
	"errors"

	"github.com/jink-json/jink/bench/internal/data"
	"github.com/jink-json/jink/bench/internal/library"
)

func query(q data.Query) Op {
	return Op{
		Name:     "query",
		Supports: func(l library.Library) bool { return l.Query != nil && l.Query(q) != nil },
		prepare: func(l library.Library, _ data.Source) (Task, error) {
			numbers := sameFloat // libraries that decode into any round 64-bit ids
			if l.Subject {
				numbers = sameNumber
			}
			return printedTask(q.Document, l.Query(q), numbers, func([]byte) ([]byte, error) {
				documents, err := q.Document.Values()
				if err != nil {
					return nil, err
				}
				return json.Marshal(q.Want(documents[0]))
			})
		},
	}
}

// parseTree sets the libraries' document types beside decoding into any, which is what the others offer.
var parseTree = Op{
	Name: "tree",
	Supports: func(l library.Library) bool {
		return l.Tree != nil || l.Unmarshal != nil && !l.Subject && l.Unchecked == "" && l.Family == library.V1
	},
	prepare: func(l library.Library, s data.Source) (Task, error) {
		if l.Tree == nil {
			return decodeTask(l, s, asAny, l.Unmarshal)
		}
		return printedTask(s, l.Tree, sameNumber, func(text []byte) ([]byte, error) { return text, nil })
	},
}

var parseReusedTree = Op{
	Name:     "tree-reused",
	Supports: func(l library.Library) bool { return l.ReusedTree != nil },
	prepare: func(l library.Library, s data.Source) (Task, error) {
		return printedTask(s, l.ReusedTree, sameNumber, func(text []byte) ([]byte, error) { return text, nil })
	},
}

func printedTask(s data.Source, work library.Selector, numbers func(a, b json.Number) bool, expect func(text []byte) ([]byte, error)) (Task, error) {
	texts, err := s.Texts()
	return newTask(len(texts), func(i int) (library.Printer, error) { return work(texts[i]) },
		func(i int, printer library.Printer) (int, error) {
			got, err1 := printer()
			want, err2 := expect(texts[i])
			if err := errors.Join(err1, err2); err != nil {
				return 0, err
			}
			return len(texts[i]), sameJSONBy(got, want, numbers)
		}), err
}
