package jsonpath

import (
	"fmt"
	"sync"

	"github.com/jink-json/jink/internal/walk"
	"github.com/jink-json/jink/json"
	"github.com/jink-json/jink/rawjson"
)

// A search runs queries on one document in bytes. Searches are pooled, so
// that a query on a small record allocates only its result.
type search struct {
	evaluator[int]
	plain   textDocument
	indexed indexedDocument
	index   *walk.Scratch // nil until a query needs it
}

var searches = sync.Pool{New: func() any {
	s := new(search)
	s.plain.reset()
	return s
}}

var errTooLargeToIndex = fmt.Errorf("jsonpath: this query needs a document under 2 GiB: %w", rawjson.ErrTooLarge)

func open(data []byte, opts []rawjson.Option) (*search, error) {
	if err := rawjson.Validate(data, opts...); err != nil {
		return nil, err
	}
	s := searches.Get().(*search)
	s.plain.Src = data
	s.plain.Trust(0, len(data))
	return s, nil
}

// selectUnchecked runs p on data that has not been validated, which saves a pass
// over it. If it reports false, data may be invalid and nothing else is known.
func selectUnchecked(p *Path, data []byte) ([]json.RawMessage, bool) {
	s := searches.Get().(*search)
	defer s.close()
	d := &s.plain
	d.Src = data
	root, first := d.Token(0)
	if first == 0 {
		return nil, false
	}
	s.doc, s.root = d, root
	found, err := s.evaluator.run(p, all, false)
	if end, _ := d.Token(d.end(root)); end < len(data) || d.Doubt || err != nil {
		return nil, false
	}
	return convert(found, textOf), true
}

func textOf(m match[int]) json.RawMessage { return m.text }

func (s *search) run(p *Path, limit int, locate bool) ([]match[int], error) {
	src := s.plain.Src
	if p.needsIndex && s.index == nil {
		if len(src) > walk.MaxIndexed {
			return nil, errTooLargeToIndex
		}
		s.index = walk.Borrow(src)
		s.indexed = indexedDocument{src: src, index: s.index.Entries, meter: &s.meter}
	}
	if p.needsIndex {
		s.doc, s.root = &s.indexed, 0
	} else {
		s.doc = &s.plain
		s.root, _ = s.plain.Token(0)
	}
	return s.evaluator.run(p, limit, locate)
}

func (s *search) values(p *Path) ([]json.RawMessage, error) {
	found, err := s.run(p, all, false)
	return convert(found, textOf), err
}

// close returns s to the pool, with nothing in it that refers to the document.
func (s *search) close() {
	if s.index != nil {
		s.index.Release()
		s.index, s.indexed = nil, indexedDocument{}
	}
	s.plain.reset()
	s.evaluator = evaluator[int]{matches: recycle(s.matches), children: recycle(s.children), constants: recycle(s.constants)}
	searches.Put(s)
}

// recycle empties a slice for reuse. All its capacity has to be cleared, so a
// large one is kept only while queries make good use of it.
func recycle[T any](s []T) []T {
	if cap(s) > min(256+4*len(s), 1<<16) {
		return nil
	}
	clear(s[:cap(s)])
	return s[:0]
}
