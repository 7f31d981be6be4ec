package datacmd

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"unicode/utf8"

	"github.com/jink-json/jink/rawjson"
)

// Comments and trailing commas are overwritten with spaces, which needs the whole
// text. So a document that nothing declares as JSONC is read whole only once it
// has shown one, and plain JSON streams.

// commentSearch is how far a document that could be streamed is searched for its
// first comment or trailing comma.
const commentSearch = 4 << 20

// declaresComments reports whether a flag or the extension makes a file JSONC.
func (a *app) declaresComments(path string) bool {
	return a.jsonc || a.from == formatJSONC || a.from == "" && !a.jsoncSet && formatOf(path) == formatJSONC
}

// toleratesComments reports whether a document may have them without being declared JSONC.
func (a *app) toleratesComments() bool { return !a.validates && !a.strict && !a.jsoncSet }

func isCommentFault(err error) bool {
	e, ok := err.(*rawjson.Error)
	return ok && (e.Mistake == rawjson.MistakeComment || e.Mistake == rawjson.MistakeTrailingComma)
}

// blankEarlyComments blanks all comments if the start of the input has one.
func (in *input) blankEarlyComments() error {
	head := bytes.NewBuffer(make([]byte, 0, min(cmp.Or(in.size, commentSearch), commentSearch)+1))
	err := rawjson.ValidateReader(io.TeeReader(in.Reader, head), rawjson.MaxBytes(commentSearch))
	in.Reader = io.MultiReader(head, in.Reader)
	if isCommentFault(err) {
		return in.blankComments()
	}
	if _, inText := err.(*rawjson.Error); !inText {
		return err
	}
	in.mayHaveComments = errors.Is(err, rawjson.ErrTooLarge)
	return nil
}

func (in *input) blankComments() error {
	text, err := in.readAll()
	if err == nil {
		text, err = in.blanked(text)
	}
	in.Reader, in.size = bytes.NewReader(text), int64(len(text))
	return err
}

// blanked returns a copy of the input's whole text without comments.
func (in *input) blanked(original []byte) ([]byte, error) {
	in.original = original
	text := bytes.Clone(original)
	err := rawjson.BlankComments(text)
	if slash := []byte("/"); bytes.Count(text, slash) < bytes.Count(original, slash) {
		in.loses = errLosesComments
	}
	return text, err
}

// readDocument returns the whole of a document, however late its first comment comes.
func (in *input) readDocument() ([]byte, error) {
	text, err := in.readAll()
	if err == nil && in.mayHaveComments && isCommentFault(rawjson.Validate(text)) {
		return in.blanked(text)
	}
	return text, err
}

// showOriginal puts the comments back into a fault of JSONC, and returns err.
func (in *input) showOriginal(err error) error {
	if tied, ok := err.(fileError); in.original == nil || ok && tied.path != in.path {
		return err
	}
	if e, ok := errors.AsType[*rawjson.Error](err); ok && e.Offset <= int64(len(in.original)) {
		before, after := in.original[:e.Offset], in.original[e.Offset:]
		e.Column = 1 + utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:])
		e.SetExcerpt(before, after)
	}
	return err
}
