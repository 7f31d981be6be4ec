package tree

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"sync"
	"unicode/utf8"

	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/walk"
	"github.com/jink-json/jink/rawjson"
)

// A source is the text that values come from. It never changes.
type source struct {
	text  []byte
	index []walk.Entry // nil if text is one scalar that was not parsed
	err   error        // of a Missing node
	lines *lineTable   // nil if the text is not the user's
}

var errTooLarge = fmt.Errorf("tree: a document must be under 2 GiB: %w", rawjson.ErrTooLarge)

// Parse validates src, with the options of package rawjson, and returns its
// root. A bad document gives a [*rawjson.Error]. The tree keeps a copy of src.
func Parse[T ~string | ~[]byte](src T, opts ...rawjson.Option) (Node, error) {
	text := mem.Bytes(src)
	if err := check(text, opts); err != nil {
		return failed(err), err
	}
	return load(bytes.Clone(text), new(lineTable)), nil
}

// ParseReader is [Parse] for all that r holds. It stops reading soon after a
// fault or a limit, and passes on an error of r as it is.
func ParseReader(r io.Reader, opts ...rawjson.Option) (Node, error) {
	var text bytes.Buffer
	err := rawjson.ValidateReader(io.TeeReader(io.LimitReader(r, walk.MaxIndexed+1), &text), opts...)
	if text.Len() > walk.MaxIndexed {
		err = errTooLarge
	}
	if err != nil {
		return failed(err), err
	}
	return load(text.Bytes(), new(lineTable)), nil
}

func check(text []byte, opts []rawjson.Option) error {
	if len(text) > walk.MaxIndexed {
		return errTooLarge
	}
	return rawjson.Validate(text, opts...)
}

// load indexes valid text, which it keeps, and returns the root.
func load(text []byte, lines *lineTable) Node {
	scratch := walk.Borrow(text)
	defer scratch.Release()
	src := &source{text: text, index: scratch.Keep(), lines: lines}
	return Node{&value{src: src, kind: kindOf[text[src.index[0].Start]], height: uint16(scratch.Height)}}
}

// A lineTable holds the position of every markEvery-th byte, so that finding
// any position is quick even on one huge line.
type lineTable struct {
	once  sync.Once
	marks []position
}

const markEvery = 256

type position struct{ line, column int }

func (p position) after(text []byte) position {
	if i := bytes.LastIndexByte(text, '\n'); i >= 0 {
		p = position{p.line + bytes.Count(text, []byte("\n")), 1}
		text = text[i+1:]
	}
	for _, c := range text {
		if utf8.RuneStart(c) {
			p.column++
		}
	}
	return p
}

// Position returns where the value started in the text it was parsed from,
// counted from 1 as in a [rawjson.Error]. It is 0, 0 for any other node.
func (n Node) Position() (line, column int) {
	if n.v == nil || n.v.src == nil || n.v.src.lines == nil {
		return 0, 0
	}
	src, table := n.v.src, n.v.src.lines
	table.once.Do(func() {
		p := position{1, 1}
		for block := range slices.Chunk(src.text, markEvery) {
			table.marks = append(table.marks, p)
			p = p.after(block)
		}
	})
	offset := src.index[n.v.entry].Start
	p := table.marks[offset/markEvery].after(src.text[offset-offset%markEvery : offset])
	return p.line, p.column
}
