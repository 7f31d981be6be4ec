package tree

import (
	"bytes"
	"fmt"
	"io"
	"sync/atomic"

	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/walk"
	"github.com/jink-json/jink/rawjson"
)

// A source is the text that values come from. Only a Parser ever changes its text and index.
type source struct {
	text  []byte
	index []walk.Entry // nil if text is one scalar, or is empty
	err   error        // of a Missing node
	lines *lineTable   // nil if the text is not the user's

	parser    *Parser      // that will reuse the memory, or nil
	copiedOut atomic.Int64 // the weight of the excerpts that edits have made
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
