//go:build !go1.28 && !(go1.27 && goexperiment.jsonv2)

package decode

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/jink-json/jink/internal/codec/gotype"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/codec/stdjson"
	"github.com/jink-json/jink/internal/handover"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/wire"
)

// dialect is what Go 1.26's errors need beyond the trail.
type dialect struct {
	path    []*field     // by level; nil where the level is not a struct
	outer   reflect.Type // where the chain of pointers to the value at outerAt began
	outerAt int
}

func (d *decoder) noteField(f *field) {
	for len(d.path) <= d.Depth {
		d.path = append(d.path, nil)
	}
	d.path[d.Depth] = f
}

func (d *decoder) noteOuter(t reflect.Type, i int) {
	if d.outer == nil || d.outerAt != i {
		d.outer, d.outerAt = t, i
	}
}

func (x *dialect) reset() { x.outer, x.path = nil, x.path[:0] }

func stdUnmarshal(data []byte, v any, _ *option.Config) error { return stdjson.Unmarshal(data, v) }

// word turns f into Go 1.26's error. The text is known to be valid.
func (d *decoder) word(f *Fault) int {
	switch f.Kind {
	case Mismatch:
		if kind := d.wrongKind(f); kind != "" {
			_, end := d.value(f.start)
			d.noteAt(&stdjson.UnmarshalTypeError{Value: string(kind), Type: f.Type, Offset: offsetOfKind(kind, f.start, end)})
			return end
		}
		return d.byStd(f.node, f.value, f.start)
	case UserError:
		return d.fail(d.locate(f.Err))
	case UnknownName:
		if d.err == nil {
			name, _, _ := wire.AppendUnquote(nil, d.buf[f.start:])
			d.note(fmt.Errorf("json: unknown field %q", name))
		}
		return f.end
	case NilEmbedded:
		d.note(fmt.Errorf("json: cannot set embedded pointer to unexported struct: %v", f.hop.Elem))
		return f.start
	case Cycle:
		return d.fail(errPointerCycle)
	}
	return d.fail(errChanged)
}

var errChanged = errors.New("json: the input has changed while it was being decoded")

// byStd has the standard library decode the value at i into the n at p.
func (d *decoder) byStd(n *node, p mem.Ptr, i int) int {
	i, end := d.value(i)
	if end == failed {
		return d.fail(errChanged)
	}
	if d.inName {
		return d.explainKey(n, p, i, end)
	}
	// A struct of one field has that field's layout and can carry its tag. The
	// second element shows whether decoding went on after an error.
	wrapper := reflect.StructField{Name: "F", Type: n.typ.Type}
	if n.use&quoted != 0 {
		wrapper.Tag = `json:",string"`
	}
	const prefix = `[{"F":`
	var wentOn bool
	text := bytes.NewReader(slices.Concat([]byte(prefix), d.buf[i:end], []byte("},true]")))
	targets := []any{reflect.NewAt(reflect.StructOf([]reflect.StructField{wrapper}), p).Interface(), &wentOn}
	err := stdjson.Decode(text, &targets, d.flags.Has(option.UseNumber))
	if e, ok := err.(*stdjson.UnmarshalTypeError); ok && e.Struct == "" && (e.Field == "F" || strings.HasPrefix(e.Field, "F.")) {
		e.Field = strings.TrimPrefix(e.Field[1:], ".")
		if wentOn {
			e.Offset += int64(i - len(prefix))
		}
		if n.pinned && n.elem == nil && n.object == nil && e.Type == n.typ.Type && d.outer != nil && d.outerAt == i {
			e.Type = d.outer
		}
	}
	switch {
	case err == nil:
		handover.Note()
	case wentOn:
		d.noteAt(err)
	default:
		return d.fail(d.locate(err))
	}
	return end
}

// explainKey handles a time or an integer key that its step did not take.
func (d *decoder) explainKey(n *node, p mem.Ptr, i, end int) int {
	if n.typ.Type == gotype.Time {
		return decodeByJSONMethod(d, n, p, i)
	}
	text, _, _ := d.text(i)
	if !d.storeNumber(n, p, text, end) {
		d.noteAt(&stdjson.UnmarshalTypeError{Value: "number " + string(text), Type: n.typ.Type, Offset: int64(i + 1)})
	}
	return end
}

func (d *decoder) noteAt(err error) {
	if d.err == nil {
		err = d.locate(err)
	}
	d.note(err)
}

// locate adds the path of struct fields to a type error.
func (d *decoder) locate(err error) error {
	e, ok := err.(*stdjson.UnmarshalTypeError)
	if !ok {
		return err
	}
	var path []string
	for depth := 1; depth <= d.Depth; depth++ {
		if f := d.path[depth]; f != nil {
			path, e.Struct = append(append(path, f.Via...), f.Name), f.owner.Name()
		}
	}
	if e.Field != "" {
		path = append(path, e.Field)
	}
	e.Field = strings.Join(path, ".")
	return e
}

// Only flags and methods that Go 1.26 lacks lead to the rest.

func bridged() bool                                             { return false }
func (*decoder) keepNames()                                     {}
func (d *decoder) intoFallback(*node, mem.Ptr, []byte, int) int { return d.fail(errors.ErrUnsupported) }
func decodeByCoder(d *decoder, _ *node, _ mem.Ptr, _ int) int   { return d.fail(errors.ErrUnsupported) }
