package jsonpath

import (
	"fmt"
	"sync"

	"github.com/jink-json/jink/internal/walk"
	"github.com/jink-json/jink/json"
	"github.com/jink-json/jink/rawjson"
)

// A search runs queries on one valid document in bytes. Searches are pooled, so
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
	s.plain.src = data
	return s, nil
}

func (s *search) run(p *Path, limit int, locate bool) ([]match[int], error) {
	src := s.plain.src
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
		s.doc, s.root = &s.plain, walk.SkipSpace(src, 0)
	}
	return s.evaluator.run(p, limit, locate)
}

func (s *search) values(p *Path) ([]json.RawMessage, error) {
	found, err := s.run(p, all, false)
	return convert(found, func(m match[int]) json.RawMessage { return m.text }), err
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

// recycle empties a slice for reuse. A large one is dropped, since all its
// capacity would have to be cleared after every later query, however small.
func recycle[T any](s []T) []T {
	if cap(s) > 256 {
		return nil
	}
	clear(s[:cap(s)])
	return s[:0]
}
