package rawjson

import (
	"encoding/json"
	"errors"
	"hash/maphash"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/scan"
	"github.com/jink-json/jink/internal/walk"
	"github.com/jink-json/jink/internal/wire"
)

// Explain locates an error from decoding src with jink's json or json/v2, or
// with their counterparts in the standard library. It knows syntax errors,
// values that do not fit their Go type, and unknown names. The result wraps err.
// An error that already holds an [*Error] gives that one.
//
// It returns nil if err names no position in src. The error of
// DisallowUnknownFields gives only a name, so it is located only if every use
// of that name in src has the same path, array indexes aside.
func Explain[T ~string | ~[]byte](err error, src T) *Error {
	if err == nil {
		return nil
	}
	if e, ok := errors.AsType[*Error](err); ok {
		return e
	}
	e := explain(err, mem.Bytes(src))
	switch {
	case e == nil:
	case e.Err == nil || errors.Is(err, e.Err):
		e.Err = err
	default:
		e.Err = errors.Join(err, e.Err)
	}
	return e
}

func explain(err error, src []byte) *Error {
	// A SemanticError of v2 comes first: it may wrap what a method got from v1.
	if e, ok := explainV2(err, src); ok {
		return e
	}
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return explainType(e, src)
	}
	if e, ok := errors.AsType[*json.SyntaxError](err); ok {
		return explainSyntax(src, e.Offset, 0)
	}
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		// A Decoder's errors for text that is cut off or empty.
		if e := explainSyntax(src, int64(len(src))+1, 0); e != nil && e.Err == io.ErrUnexpectedEOF {
			return e
		}
		return nil
	}
	for ; err != nil; err = errors.Unwrap(err) {
		if quoted, ok := strings.CutPrefix(err.Error(), "json: unknown field "); ok {
			if name, bad := strconv.Unquote(quoted); bad == nil {
				return explainUnknown(name, src)
			}
		}
	}
	return nil
}

// explainSyntax finds the fault again. The reported offsets vary with the Go
// release, so near only tells which value of a stream is meant.
func explainSyntax(src []byte, near int64, mode scan.Mode) *Error {
	r := join(nil)
	for start := 0; ; {
		fault, found := scan.Find(src[start:], mode, r.maxDepth)
		if !found {
			return nil
		}
		start += int(fault.Offset)
		if _, size := utf8.DecodeRune(src[start:]); fault.Want != scan.WantEnd || int64(start+size) >= near {
			fault.Offset = int64(start)
			return r.explainFault(src, fault)
		}
	}
}

// explainType locates a value that encoding/json could not store. Its offset
// is the end of the value's first token.
func explainType(err *json.UnmarshalTypeError, src []byte) *Error {
	// A Decoder of Go 1.27 does not count white space before the value.
	for _, offset := range []int64{err.Offset, err.Offset + int64(skipSpace(src, 0))} {
		w := walk.Walker{Src: src}
		found := false
		for !found && w.Step(int(min(max(offset, 0), int64(len(src))))) {
			// Go 1.26 points just inside a name, and one byte past a number in an interface.
			near := offset == int64(w.End) || w.IsName && offset == int64(w.Start)+1 ||
				offset == int64(w.End)+1 && strings.HasPrefix(err.Value, "number ")
			found = near && fits(&w, err.Value)
		}
		if found {
			e := errorAtToken(&w)
			if err.Type != nil {
				e.Expected = goValue(err.Type.String())
			}
			return e
		}
	}
	return nil
}

// fits reports whether the current token could be what an UnmarshalTypeError
// describes. An error from a nested call counts its offset in other text.
func fits(w *walk.Walker, description string) bool {
	kind, text, _ := strings.Cut(description, " ")
	token := w.Src[w.Start:w.End]
	switch token[0] {
	case '"':
		content, _, _ := wire.AppendUnquote(nil, token)
		return kind == "string" && !w.IsName || kind == "number" && text != "" && text == string(content)
	case '{':
		return kind == "object"
	case '[':
		return kind == "array"
	case 't', 'f':
		return kind == "bool"
	case 'n':
		return kind == "null"
	}
	return kind == "number" && (text == "" || text == string(token))
}

func goValue(typeName string) string { return "a value for Go type " + typeName }

// errorAtToken returns an error that names the current token.
func errorAtToken(w *walk.Walker) *Error {
	win := window{text: w.Src}
	e := win.errorAt(int64(w.Start))
	e.Pointer = w.Pointer(len(w.Levels))
	switch token := w.Src[w.Start:w.End]; {
	case w.IsName:
		e.Found = "the name " + quotedName(token)
	case token[0] == '"':
		e.Found = "the string " + quotedName(token)
	case token[0] == '{':
		e.Found = "an object"
	case token[0] == '[':
		e.Found = "an array"
	default:
		e.Found = clip(mem.String(token), maxNameShown)
	}
	return e
}

const unknownName = "the Go type has no such field"

// explainUnknown locates the first use of a name, provided that every use has
// the same path but for array indexes. Otherwise any of them could be meant.
func explainUnknown(name string, src []byte) *Error {
	var e *Error
	var first uint64
	var content []byte
	paths := []uint64{0} // the hash of the path at each depth
	seed := maphash.MakeSeed()
	for w := (walk.Walker{Src: src}); w.Step(len(src)); {
		depth := len(w.Levels)
		if depth > 0 && !w.IsName && w.Levels[depth-1].Object {
			continue
		}
		content = content[:0]
		if w.IsName {
			content, _, _ = wire.AppendUnquote(content, src[w.Start:w.End])
		}
		if depth > 0 {
			path := maphash.Comparable(seed, [2]uint64{paths[min(depth, len(paths))-1], maphash.Bytes(seed, content)})
			paths = append(paths[:min(depth, len(paths))], path)
		}
		if !w.IsName || string(content) != name {
			continue
		}
		if path := paths[len(paths)-1]; e == nil {
			e, first = errorAtToken(&w), path
			e.Cause = unknownName
		} else if path != first {
			return nil
		}
	}
	return e
}
