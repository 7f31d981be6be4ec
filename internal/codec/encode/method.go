package encode

import (
	"encoding"
	"reflect"
	"slices"

	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/codec/stdjson"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/scan"
	"github.com/jink-json/jink/internal/wire"
)

// source is the kind of user code that produced some text.
type source uint8

const (
	fromJSONMethod source = iota
	fromTextMethod
	fromAppendMethod
)

// receiver returns what to call a method of n on, or nil.
func (n *node) receiver(p mem.Ptr) any {
	if n.isReceiver {
		return n.typ.Value(p).Interface()
	}
	return n.typ.Pointer(p)
}

func encodeByJSONMethod(e *encoder, n *node, p mem.Ptr, b []byte) []byte {
	m := mem.Rebind(n.asJSON, p)
	if n.asJSON == nil {
		m, _ = n.receiver(p).(stdjson.Marshaler)
	}
	if m == nil {
		return append(b, "null"...)
	}
	if !e.commit(b) {
		return nil
	}
	text, err := m.MarshalJSON()
	// Most results are scalars. With mem.Rebind, this gains 5 to 10% on records that are mostly methods.
	if err == nil && len(text) <= scan.MaxSmall && !e.flags.Has(option.RewriteRaw) && scan.IsPlainScalar(text) {
		return append(b, text...)
	}
	return e.methodResult(n, b, text, err)
}

// methodResult writes what n's MarshalJSON has returned.
func (e *encoder) methodResult(n *node, b, text []byte, err error) []byte {
	if err == nil && e.takesSmall(b, text) {
		if out, ok := scan.AppendSmall(b, text); ok {
			return out
		}
	}
	b = e.beforeRaw(b, text)
	if err == nil {
		if out := e.largeRaw(b, text); out != nil {
			return out
		}
	}
	if err != nil {
		return e.failMethod(n, b, text, err)
	}
	return e.replay(n, b, fromJSONMethod, text, nil)
}

func encodeByTextMethod(e *encoder, n *node, p mem.Ptr, b []byte) []byte {
	m := mem.Rebind(n.asText, p)
	if n.asText == nil {
		m, _ = n.receiver(p).(encoding.TextMarshaler)
	}
	if m == nil {
		return append(b, "null"...)
	}
	if !e.commit(b) {
		return nil
	}
	text, err := m.MarshalText()
	if err == nil && len(text) < stepRoom && len(text)+2 <= cap(b)-len(b) { // as in quote
		if end := wire.PutPlain(b, len(b), mem.String(text), e.escape); end > 0 {
			return b[:end]
		}
	}
	return e.userText(n, b, fromTextMethod, text, err)
}

// encodeClassicTextKey leaves the key's text in the workspace's tmp: Go 1.26 sorts by that, valid UTF-8 or not.
func encodeClassicTextKey(e *encoder, n *node, p mem.Ptr, b []byte) []byte {
	m, ok := n.receiver(p).(encoding.TextMarshaler)
	e.work.tmp = e.work.tmp[:0]
	if !ok || n.typ.Kind() == reflect.Pointer && *mem.At[mem.Ptr](p) == nil {
		return append(b, `""`...)
	}
	text, err := m.MarshalText()
	e.work.tmp = append(e.work.tmp, text...)
	return e.userText(n, b, fromTextMethod, text, err)
}

func encodeByAppendMethod(e *encoder, n *node, p mem.Ptr, b []byte) []byte {
	if !e.commit(b) {
		return nil
	}
	e.work.tmp = slices.Grow(e.work.tmp[:0], 256)
	text, err := n.typ.Pointer(p).(encoding.TextAppender).AppendText(e.work.tmp)
	return e.userText(n, b, fromAppendMethod, text, err)
}

func (e *encoder) userText(n *node, b []byte, from source, text []byte, err error) []byte {
	if err == nil {
		if out := e.quote(b, mem.String(text)); out != nil {
			return out
		}
	}
	return e.replay(n, b, from, text, err)
}

// The echo types repeat what user code returned, so that the standard library
// can word the error without running that code again.
type (
	echo struct {
		text []byte
		err  error
	}
	echoJSON   echo
	echoText   echo
	echoAppend echo
)

func (e *echoJSON) MarshalJSON() ([]byte, error)          { return e.text, e.err }
func (e *echoText) MarshalText() ([]byte, error)          { return e.text, e.err }
func (e *echoAppend) AppendText(b []byte) ([]byte, error) { return append(b, e.text...), e.err }

func newEcho(from source, text []byte, err error) any {
	return [...]any{&echoJSON{text, err}, &echoText{text, err}, &echoAppend{text, err}}[from]
}
