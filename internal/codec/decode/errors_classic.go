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

// These are the errors of encoding/json before Go 1.27. Every toolchain builds them, for that package's forks.

// setClassicError is setError for those. The text is known to be valid.
func (d *decoder) setClassicError(f *fault) int {
	switch f.kind {
	case Mismatch:
		kind := d.wrongKind(f)
		if kind == 0 {
			return d.byClassicLibrary(f.node, f.value, f.start)
		}
		_, end := d.in.Value(f.start)
		d.noteWithPath(d.kindError(f, kind, end))
		return end
	case UserError:
		return d.fail(d.withPath(f.err))
	case UnknownName:
		if d.call.unknown != nil {
			d.call.unknown.add(&d.in)
		} else if d.call.err == nil {
			name, _, _ := wire.AppendUnquote(nil, d.in.Buf[f.start:])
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

func newTypeError(value string, t reflect.Type, offset int64) error {
	err := stdjson.NewTypeError()
	e := stdjson.AsTypeError(err)
	e.Value, e.Type, e.Offset = value, t, offset
	return err
}

// byClassicLibrary has the library itself decode the value at i into the n at p. That mostly fails.
func (d *decoder) byClassicLibrary(n *node, p mem.Ptr, i int) int {
	i, end := d.in.Value(i)
	if end == failed {
		return d.fail(errChanged)
	}
	if n.unescaped { // a time, whose own method words the error
		return d.callJSONMethod(n, p, d.lend(i, end), i, end)
	}
	if d.call.inName {
		return d.refuseClassicKey(n, p, i, end)
	}
	text := d.in.Buf[i:end]
	if wire.IsOpener(text[0]) { // its kind is at fault, and the prefix could make it too deep
		text = []byte{text[0], wire.CloserOf(text[0])}
	}
	if gotype.IsOpaque(n.typ.Type) {
		p = mem.Addr(new(uintptr(p)))
	}
	// The second element shows whether decoding went on after an error.
	const prefix = `[{"F":`
	var wentOn bool
	targets := []any{n.classicWrapper().Pointer(p), &wentOn}
	err := d.classicUnmarshal(slices.Concat([]byte(prefix), text, []byte("},true]")), &targets)
	if e := stdjson.AsTypeError(err); e != nil && e.Struct == "" && (e.Field == "F" || strings.HasPrefix(e.Field, "F.")) {
		e.Field = strings.TrimPrefix(e.Field[1:], ".")
		if wentOn {
			e.Offset += int64(i - len(prefix))
		}
		if n.pinned && n.elem == nil && n.object == nil && e.Type == n.typ.Type {
			_, e.Type = d.currentFields() // a type that takes text is named with the pointers that lead to it
		}
	}
	switch {
	case err == nil:
		handover.Note()
	case wentOn:
		d.noteWithPath(err)
	default:
		return d.fail(d.withPath(err))
	}
	return end
}

// classicWrapper returns a struct of one field F, which has the layout of n and carries its tag.
// An opaque type cannot be in a struct, so F then points to it.
func (n *node) classicWrapper() *gotype.Type {
	if known := n.wrapper.Load(); known != nil {
		return known
	}
	field := reflect.StructField{Name: "F", Type: n.typ.Type}
	if gotype.IsOpaque(field.Type) {
		field.Type = reflect.PointerTo(field.Type)
	}
	if n.use&quoted != 0 {
		field.Tag = `json:",string"`
	}
	made := gotype.Fast(reflect.StructOf([]reflect.StructField{field}))
	n.wrapper.Store(&made)
	return &made
}

func (d *decoder) classicUnmarshal(text []byte, targets *[]any) error {
	if fork := d.call.cfg.Fork; fork != nil {
		return fork(text, targets)
	}
	if !d.has(option.UseNumber) {
		return stdjson.Unmarshal(text, targets)
	}
	return stdjson.Decode(bytes.NewReader(text), targets, true)
}

// refuseClassicKey handles an integer key that its step did not take.
func (d *decoder) refuseClassicKey(n *node, p mem.Ptr, i, end int) int {
	text, _, _ := d.in.Unquote(i)
	if !d.storeNumber(n, p, text) {
		d.noteWithPath(newTypeError("number "+string(text), n.typ.Type, int64(i+1)))
	}
	return end
}

func (d *decoder) noteWithPath(err error) {
	if d.call.err == nil {
		err = d.withPath(err)
	}
	d.note(err)
}

// withPath adds the path of struct fields to a type error.
func (d *decoder) withPath(err error) error {
	e := stdjson.AsTypeError(err)
	if e == nil {
		return err
	}
	var path []string
	open, _ := d.currentFields()
	short := d.call.cfg.ShortPaths && len(open) > 0
	for _, f := range open {
		if !short {
			path = append(path, f.Via...)
		}
		path = append(path, f.Name)
		e.Struct = f.owner.Name()
	}
	if e.Field != "" && !short {
		path = append(path, e.Field)
	}
	e.Field = strings.Join(path, ".")
	return err
}

// currentFields follows the trail through the plan, so that the steps need not record their way. It returns
// the field that each open struct is at, and the type that the current value is declared with.
func (d *decoder) currentFields() (open []*field, declared reflect.Type) {
	n, declared, held := d.call.target.node, d.call.target.pointer, d.pointers.held
	for depth := range d.in.Depth() {
		for ; len(held) > 0 && held[0].depth == depth; held = held[1:] {
			n = held[0].node
		}
		for n.elem != nil && (n.kind == reflect.Pointer || n.promoted != nil) {
			n = n.elem
		}
		if n.object != nil {
			name, _, _ := wire.AppendUnquote(nil, d.in.Buf[d.in.Trail.Levels[depth+1].Name:])
			m := memberOf(n.object.names.Find(name))
			if m == nil {
				break
			}
			open = append(open, m.field)
			n = m.node
		} else if n.elem != nil {
			n = n.elem
		}
		declared = n.typ.Type
	}
	return open, declared
}
