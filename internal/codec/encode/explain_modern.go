//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package encode

import (
	"encoding/json/jsontext"
	"errors"
	"io"
	"reflect"
	"sync"

	"github.com/jink-json/jink/internal/codec/gotype"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/codec/stdjson"
	"github.com/jink-json/jink/internal/handover"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/scan"
)

const maxDepth = scan.MaxDepth

func stdMarshal(v any, cfg *option.Config) ([]byte, error) { return stdjson.MarshalV2(v, cfg.Std) }

// explain has the standard library encode the value at p, which mostly fails.
func (e *encoder) explain(n *node, p mem.Ptr, b []byte) []byte {
	v := n.typ.Pointer(p)
	if kind := n.typ.Kind(); n.use&noAddress != 0 && kind != reflect.Pointer && kind != reflect.Interface {
		v = n.typ.Value(p).Interface()
	}
	if n.use&quoted != 0 {
		return e.delegate(b, v, option.StringTag())
	}
	return e.delegate(b, v)
}

// encodeForeign is the step of a value that only the standard library can encode.
func encodeForeign(e *encoder, n *node, p mem.Ptr, b []byte) []byte { return e.explain(n, p, b) }

var echoFunc = sync.OnceValue(func() stdjson.Options {
	return stdjson.WithMarshalers(stdjson.MarshalFunc(func(e *echo) ([]byte, error) { return e.text, e.err }))
})

// replay has the standard library deal with user code that returned text and err.
func (e *encoder) replay(n *node, b []byte, from source, text []byte, err error) []byte {
	standIn := newEcho(from, text, err)
	b = e.delegate(b, standIn, echoFunc())
	switch err := e.err.(type) {
	default:
		if typ, _ := stdjson.AsMarshalerError(err); typ != nil {
			*typ = reflect.PointerTo(n.typ.Type)
		}
	case *stdjson.SemanticError:
		if t := reflect.TypeOf(standIn); err.GoType != t && err.GoType != t.Elem() {
			break
		}
		if err.GoType = n.typ.Type; from == fromFunc {
			err.GoType = e.cfg.Marshalers.List[n.fn].Type
		}
	}
	return b
}

// keyError is only called on Go 1.26.
func keyError(_ reflect.Type, err error) error { return err }

// failName reports a name that is not valid UTF-8.
func (e *encoder) failName(b []byte, name string) []byte {
	e.inName = true
	return e.delegate(b, name, stdjson.WithMarshalers(nil))
}

// failDuplicate reports the name at the end of b.
func (e *encoder) failDuplicate(w *walk, b []byte) []byte {
	start, legacy := e.Top().Name, e.flags.Has(option.Legacy)
	duplicate := &jsontext.SyntacticError{
		ByteOffset:  e.base + int64(start),
		JSONPointer: jsontext.Pointer(e.Pointer(b, e.Depth)),
		Err:         jsontext.ErrDuplicateName,
	}
	if legacy {
		duplicate.ByteOffset++
	}
	key := w.n.table.key
	if key.elem != nil {
		key = key.elem
	}
	// Unless keys are sorted first, the error comes up inside the key's method.
	if from := key.source; key.custom && !w.n.table.sorted && (legacy || key.typ.Type != gotype.Time) {
		e.inName = true
		return e.replay(key, b[:start], max(from, fromTextMethod), nil, duplicate)
	}
	var err error = duplicate
	if legacy {
		_, err = stdjson.Marshal(&echoJSON{err: err})
		err = errors.Unwrap(err)
	}
	return e.fail(trimSeparator(b[:start]), err)
}

// errCycle is the standard library's private cause for a cycle.
var errCycle = sync.OnceValue(func() error {
	loop := make([]any, 1)
	loop[0] = loop
	_, err := stdjson.MarshalV2(loop)
	return errors.Unwrap(err)
})

func (e *encoder) failCycle(n *node, _ mem.Ptr, b []byte) []byte {
	if e.flags.Has(option.Legacy) {
		return e.fail(b, stdjson.UnsupportedValue(errCycle().Error()+" via "+n.typ.String()))
	}
	return e.replay(n, b, fromJSONMethod, nil, errCycle())
}

type failingWriter struct{ err error }

func (w failingWriter) Write([]byte) (int, error) { return 0, w.err }

// writeError wraps a writer's error as the standard library does.
func writeError(err error, cfg *option.Config) error {
	return stdjson.MarshalWrite(failingWriter{err}, nil, cfg.Std)
}

// MarshalWrite writes the encoding of v to w, a few kilobytes at a time.
func (ps *Plans) MarshalWrite(w io.Writer, v any, cfg *option.Config) error {
	r := ps.root(v, cfg)
	if r.node.foreign {
		handover.Note()
		return stdjson.MarshalWrite(w, v, cfg.Std)
	}
	e := ps.begin(cfg)
	e.w, e.batch = w, firstFlush
	b := e.run(r, v)
	if e.err == nil {
		if _, err := w.Write(b); err != nil {
			e.failLastWrite(v, err)
		}
	}
	return e.end(r, b)
}

// failLastWrite reports the writer's error. If all of v came from a method, the
// standard library meets it inside that call, and v1 says so.
func (e *encoder) failLastWrite(v any, err error) {
	e.err, e.w = writeError(err, e.cfg), failingWriter{err}
	if !e.flags.Has(option.Legacy) || v == nil {
		return
	}
	n, value := e.plans.root(v, e.cfg).node, reflect.Indirect(reflect.ValueOf(v))
	for !n.custom && (value.Kind() == reflect.Pointer || value.Kind() == reflect.Interface) && !value.IsNil() {
		if n = n.elem; value.Kind() == reflect.Interface {
			n = e.plans.heldBy(value.Interface(), e.cfg)
		}
		value = value.Elem()
	}
	switch {
	case !n.custom || !value.IsValid():
	case n.fn < 0 && n.typ.Type == gotype.Number:
		e.delegate(nil, value.Interface())
	default:
		e.replay(n, nil, n.source, []byte("0"), nil)
	}
}
