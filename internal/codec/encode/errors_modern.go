//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package encode

import (
	"encoding/json/jsontext"
	"errors"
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

func stdMarshal(v any, cfg *option.Config) ([]byte, error) {
	handover.Note()
	return stdjson.MarshalV2(v, cfg.Std)
}

// explain has the standard library encode the value at p, which mostly fails. User code that
// has declined the value does not run again, except on a struct that only it could have written.
func (e *encoder) explain(n *node, p mem.Ptr, b []byte) []byte {
	t := n.typ
	if n.use&noCoderMethod != 0 && (t.Kind() != reflect.Struct || e.trail.Depth >= maxDepth || n.use&quoted != 0 && !e.flags.Has(option.Legacy)) {
		t = gotype.Of(gotype.WithoutMethods(t.Type))
	}
	v := t.Pointer(p)
	if kind := t.Kind(); n.use&noAddress != 0 && kind != reflect.Pointer && kind != reflect.Interface {
		v = t.Value(p).Interface()
	}
	b = e.byStd(b, v, n.use)
	switch err := e.err.(type) {
	case *stdjson.SemanticError:
		if err != nil && err.GoType == t.Type {
			err.GoType = n.typ.Type
		}
	default:
		if typ := stdjson.AsUnsupportedType(err); typ != nil && *typ == t.Type {
			*typ = n.typ.Type
		}
	}
	return b
}

// byStd has the standard library write v as the next value or name, on a coder at the engine's place.
func (e *encoder) byStd(b []byte, v any, u use) []byte {
	if !e.plans.bridged {
		return e.byStandIn(b, v, u)
	}
	enc := e.coderAt(b, u&quoted != 0)
	var opts []stdjson.Options
	if u&noFuncs != 0 && e.cfg.Marshalers != nil {
		opts = append(opts, e.coders.bypass.Encoding(e.coders.current))
	}
	err := stdjson.MarshalEncode(enc, v, opts...)
	b = e.resume()
	if err != nil {
		return e.fail(b, err)
	}
	handover.Note()
	return b
}

// replay has the standard library deal with a method that returned text and err.
func (e *encoder) replay(n *node, b []byte, from source, text []byte, err error) []byte {
	standIn := newEcho(from, text, err)
	b = e.byStd(b, standIn, noFuncs)
	if typ, _ := stdjson.AsMarshalerError(e.err); typ != nil {
		*typ = reflect.PointerTo(n.typ.Type)
	} else if err, _ := e.err.(*stdjson.SemanticError); err != nil && err.GoType == reflect.TypeOf(standIn).Elem() {
		err.GoType = n.typ.Type
	}
	return b
}

// keyError returns err: Go 1.27 does not wrap the errors of keys.
func keyError(_ reflect.Type, err error) error { return err }

// failName reports a name that is not valid UTF-8.
func (e *encoder) failName(b []byte, name string) []byte {
	e.inName = true
	return e.byStd(b, name, noFuncs)
}

// failDuplicate reports the name at the end of b. The coder is left at the one before, which the trail had as previous.
func (e *encoder) failDuplicate(w *walk, b []byte, previous int) []byte {
	start, legacy := e.trail.Top().Name, e.flags.Has(option.Legacy)
	duplicate := &jsontext.SyntacticError{ByteOffset: e.out.base + int64(start), JSONPointer: e.pointer(b), Err: jsontext.ErrDuplicateName}
	if legacy {
		duplicate.ByteOffset++
	}
	key := w.n.table.key
	if key.elem != nil {
		key = key.elem
	}
	e.inName, e.trail.Top().Name = true, previous
	// Unless keys are sorted first, the error comes up inside the key's method.
	if from := key.source; key.custom && !w.n.table.sorted && (legacy || key.typ.Type != gotype.Time) {
		return e.replay(key, b[:start], max(from, fromTextMethod), nil, duplicate)
	}
	return e.failAt(b[:start], inVersion(e.flags, duplicate))
}

// failAt is fail for an error that no coder has met. It leaves the caller's at the place.
func (e *encoder) failAt(b []byte, err error) []byte {
	if !e.plans.bridged {
		return e.fail(e.trimSeparator(b), err)
	}
	e.coderAt(b, false)
	return e.fail(e.resume(), err)
}

// inVersion returns what a call with these flags makes of err, which has come from a coder or a function.
func inVersion(flags option.Flags, err error) error {
	if !flags.Has(option.Legacy) {
		return err
	}
	_, cause := stdjson.AsMarshalerError(err)
	if cause == nil {
		cause = &err
	}
	_, wrapped := stdjson.Marshal(&echoJSON{err: *cause})
	*cause = errors.Unwrap(wrapped)
	return err
}

// errCycle is the standard library's private cause for a cycle.
var errCycle = sync.OnceValue(func() error {
	loop := make([]any, 1)
	loop[0] = loop
	_, err := stdjson.MarshalV2(loop)
	return errors.Unwrap(err)
})

func (e *encoder) failCycle(n *node, _ mem.Ptr, b []byte) []byte {
	e.tentative = tentative{} // the standard library does not find every cycle
	if e.flags.Has(option.Legacy) {
		return e.failAt(b, stdjson.UnsupportedValue(errCycle().Error()+" via "+n.typ.Type.String()))
	}
	return e.replay(n, b, fromJSONMethod, nil, errCycle())
}
