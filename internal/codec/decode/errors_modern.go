//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package decode

import (
	"bytes"
	"encoding/json/jsontext"
	"errors"
	"io"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/jink-json/jink/internal/codec/bridge"
	"github.com/jink-json/jink/internal/codec/gotype"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/codec/stdjson"
	"github.com/jink-json/jink/internal/handover"
	"github.com/jink-json/jink/internal/mem"
)

// setModernError is setError for Go 1.27's errors. Where the text or one value is at fault, a real
// coder is brought to its place and meets it for itself.
func (d *decoder) setModernError(f *fault) int {
	if f.kind == Mismatch && !d.coder.isCallers() && !d.in.Streaming() {
		if kind := d.wrongKind(f); kind != 0 {
			return d.refuseKind(f, kind)
		}
	}
	if err := d.commonV2Error(f); err != nil {
		return d.fail(err)
	}
	switch f.kind {
	case Mismatch:
		return d.byStd(f.node, f)
	case Syntax:
		return d.failReading(d.coderAt(f.start, bridge.BeforeValue), f.read)
	case BadName:
		return d.failReading(d.coderAt(f.start, bridge.AfterValue), f.read)
	case Trailing:
		return d.failTrailing(d.in.Position(f.start))
	case UserError:
		return d.userError(f)
	case DuplicateName:
		pointer := d.pointerAt(f.start, f.end, bridge.BeforeValue)
		return d.report(&jsontext.SyntacticError{ByteOffset: d.in.Offset(f.start), JSONPointer: pointer, Err: jsontext.ErrDuplicateName}, failed)
	case NilEmbedded:
		return d.nilEmbedded(f)
	case TooFew, TooMany:
		return d.report(d.semantic(f, causeOf(f.kind), bridge.AfterValue), f.end)
	case Cycle:
		d.coderAt(f.start, bridge.BeforeValue)
		return d.fail(errPointerCycle)
	}
	return d.report(d.semantic(f, causeOf(f.kind), bridge.BeforeValue), f.end)
}

var (
	errNilEmbedded  = errors.New("cannot set embedded pointer to unexported struct type")
	errRawNotObject = errors.New("embedded raw value must be a JSON object")
	errTooFew       = errors.New("too few array elements")
	errTooMany      = errors.New("too many array elements")
)

func causeOf(kind FaultKind) error {
	switch kind {
	case UnknownName:
		return stdjson.ErrUnknownName()
	case AmbiguousName:
		return ambiguity().Err
	case TooFew:
		return errTooFew
	case TooMany:
		return errTooMany
	}
	return errRawNotObject
}

func toolchainUnmarshal(data []byte, v any, cfg *option.Config) error {
	return stdjson.UnmarshalV2(data, v, cfg.Std)
}

// refuseKind makes the error for a value of the wrong kind, in a text in memory.
func (d *decoder) refuseKind(f *fault, kind jsonKinds) int {
	legacy, isContainer := d.has(option.Legacy), kind&kindContainer != 0
	// v2 reads only the first token, unless a string or a number is due.
	f.end = f.start + 1
	if legacy || !isContainer || f.node.takes == kindString || f.node.takes == kindNumber {
		if _, f.end = d.in.Value(f.start); f.end == failed {
			return d.byStd(f.node, f)
		}
	}
	if !legacy {
		return d.fail(d.semantic(f, nil, bridge.AfterValue))
	}
	d.call.faults++
	if d.call.err == nil {
		d.call.err = d.kindError(f, kind, f.end)
		if e := stdjson.AsTypeError(d.call.err); d.in.Depth() > 0 {
			e.Struct, e.Field = d.call.target.name, dotted(jsontext.Pointer(d.in.Trail.Pointer(d.in.Buf)))
		}
	}
	return f.end
}

// byStd has the standard library decode the value of f into an n. That mostly fails.
func (d *decoder) byStd(n *node, f *fault) int {
	dec := d.coderFor(n, f.start)
	depth, start := dec.StackDepth(), d.offsetOf(f.start)
	_, count := dec.StackIndex(depth)
	if !d.call.inName {
		d.dropRead()
	}
	err := d.coder.replay.placed(d.stdDecode(dec, n, f.value))
	end := d.resume(dec)
	if err == nil {
		handover.Note()
		return end
	}
	if !d.has(option.Legacy) {
		return d.fail(d.noEOF(err))
	}
	// v1 names the type of the whole target, unless the error is at the top or came from a method.
	if e := stdjson.AsTypeError(err); e != nil && d.call.err == nil && (e.Type != gotype.Number || e.Offset > 0) &&
		(depth > 1 || depth == 1 && (!d.call.inName || e.Offset > start)) &&
		(!n.reach.Has(gotype.Coder) || e.Struct == n.typ.Type.Name() && strings.HasPrefix(e.Field, dotted(dec.StackPointer()))) {
		e.Struct = d.call.target.name
	}
	if _, after := dec.StackIndex(dec.StackDepth()); dec.StackDepth() != depth || after != count+1 {
		return d.fail(err)
	}
	if err == io.EOF {
		return d.report(err, end)
	}
	d.note(err)
	d.mendCoder()
	return end
}

// stdDecode decodes into the n at p, without running user code again that has declined the value.
func (d *decoder) stdDecode(dec *jsontext.Decoder, n *node, p mem.Ptr) error {
	var opts []stdjson.Options
	if n.use&quoted != 0 && !d.call.plans.bridged {
		opts = append(opts, option.StringTag())
	}
	if n.use&noFuncs != 0 && d.call.cfg.Unmarshalers != nil {
		opts = append(opts, d.coder.bypass.Decoding(d.coder.current))
	}
	standIn := n.standIn(d.call.flags)
	if standIn == nil {
		return stdjson.UnmarshalDecode(dec, n.typ.Pointer(p), opts...)
	}
	err := stdjson.UnmarshalDecode(dec, reflect.NewAt(standIn, p).Interface(), opts...)
	if e, ok := err.(*stdjson.SemanticError); ok && e != nil && e.GoType == standIn {
		e.GoType = n.typ.Type
	} else if e := stdjson.AsTypeError(err); e != nil && e.Type == standIn {
		e.Type = n.typ.Type
		if e.Field != "" {
			e.Struct = n.typ.Type.Name()
		}
	}
	return err
}

// standIn returns a type that fails as n does after its UnmarshalJSONFrom has declined, or nil.
func (n *node) standIn(flags option.Flags) reflect.Type {
	if n.use&noCoderMethod == 0 {
		return nil
	}
	switch methods := gotype.PointerMethodsOf(n.typ.Type); {
	case methods.Has(gotype.UnmarshalJSON):
		return reflect.TypeFor[unreachedJSON]()
	case methods.Has(gotype.UnmarshalText):
		return reflect.TypeFor[unreachedText]()
	case n.kind == reflect.Struct && n.object == nil && (n.use&quoted == 0 || flags.Has(option.Legacy)): // only the type itself has its flaws
		return nil
	}
	return gotype.WithoutMethods(n.typ.Type)
}

// These types are shown only values that never reach their methods.
type (
	unreachedJSON struct{}
	unreachedText struct{}
)

func (*unreachedJSON) UnmarshalJSON([]byte) error { return errors.ErrUnsupported }
func (*unreachedText) UnmarshalText([]byte) error { return errors.ErrUnsupported }

// dotted turns a JSON Pointer into the path of a v1 error.
func dotted(pointer jsontext.Pointer) string {
	return strings.ReplaceAll(strings.TrimPrefix(string(pointer), "/"), "/", ".")
}

// noEOF replaces io.EOF, which only a call on a caller's coder returns.
func (d *decoder) noEOF(err error) error {
	if err != io.EOF || d.coder.isCallers() {
		return err
	}
	return &jsontext.SyntacticError{ByteOffset: d.in.Offset(len(d.in.Buf)), Err: io.ErrUnexpectedEOF}
}

// failReading has dec meet the invalid text in front of it.
func (d *decoder) failReading(dec *jsontext.Decoder, how reading) int {
	if how != asToken {
		d.dropRead()
	}
	var err error
	for err == nil {
		switch how {
		case asToken:
			_, err = dec.ReadToken()
		case asValue:
			_, err = dec.ReadValue()
		default:
			err = dec.SkipValue()
		}
	}
	d.resume(dec)
	return d.fail(d.forVersion(d.coder.replay.placed(err)))
}

// failTrailing makes the error for what follows the value at position i, by putting it after another.
func (d *decoder) failTrailing(i int) int {
	const intro = `""`
	text := slices.Concat([]byte(intro), d.in.Buf[i:min(i+4, len(d.in.Buf))])
	if i == len(d.in.Buf) {
		return d.fail(stdjson.UnmarshalRead(io.MultiReader(bytes.NewReader(text), failedReader{d.in.Stream.Cursor.Err}), new(string)))
	}
	err := stdjson.UnmarshalV2(text, new(string))
	if e, ok := err.(*jsontext.SyntacticError); ok {
		e.ByteOffset += d.in.Offset(i - len(intro))
	}
	return d.fail(err)
}

// ambiguity is the standard library's error for a name that matches two fields.
// Copies of it also supply the private field that says "unmarshal".
var ambiguity = sync.OnceValue(func() *stdjson.SemanticError {
	var v struct{ Ab, AB int }
	if e, ok := stdjson.UnmarshalV2([]byte(`{"ab":0}`), &v, stdjson.MatchCaseInsensitiveNames(true)).(*stdjson.SemanticError); ok {
		return e
	}
	return &stdjson.SemanticError{Err: errors.New("ambiguous object member name")}
})

// semantic returns an error about the token or value of f, after which the engine stands as at says.
func (d *decoder) semantic(f *fault, cause error, at bridge.Position) *stdjson.SemanticError {
	e := *ambiguity()
	e.GoType, e.Err, e.JSONKind = f.typ, cause, jsontext.Value(d.in.Buf[f.start:f.end]).Kind()
	if d.call.err == nil { // later errors are dropped, so their paths need not be built
		e.JSONPointer = d.pointerAt(f.start, f.end, at)
	}
	offset := f.start
	switch {
	case !d.has(option.Legacy):
	case e.JSONKind == '[' || e.JSONKind == '{':
		offset++
	default:
		offset = f.end
	}
	e.ByteOffset = d.in.Offset(offset)
	return &e
}

// nilEmbedded reports a value that has no place to go. The caller skips it.
func (d *decoder) nilEmbedded(f *fault) int {
	at := d.in.Position(f.start)
	nameEnd := d.in.LastTokenEnd(at)
	for strings.IndexByte(",: \n\r\t", d.in.At(at)) >= 0 {
		at++
	}
	e := d.semantic(&fault{typ: f.typ, start: nameEnd, end: nameEnd}, errNilEmbedded, bridge.BeforeValue)
	e.ByteOffset = d.in.Offset(at)
	if d.has(option.Legacy) {
		e.JSONKind = jsontext.Value(d.in.Buf[at:]).Kind()
	}
	return d.report(e, f.start)
}

// userError wraps what an UnmarshalJSON or UnmarshalText method has returned.
func (d *decoder) userError(f *fault) int {
	err, at := f.err, bridge.AfterValue
	if d.call.inName {
		at = bridge.BeforeValue
	}
	if errors.Is(err, errors.ErrUnsupported) {
		err = errors.New(f.method + " method may not return errors.ErrUnsupported")
	}
	inner, isSemantic := err.(*stdjson.SemanticError)
	if d.has(option.Legacy) || f.method == textMethod && (isSemantic || isFatal(err)) {
		if d.coder.isCallers() {
			d.follow(f.start, f.end, at)
		}
		return d.report(err, f.end)
	}
	if err == io.EOF {
		err = io.ErrUnexpectedEOF
	}
	e := d.semantic(f, err, at)
	if inner != nil { // its place is relative to the value
		offset, pointer := e.ByteOffset, e.JSONPointer
		*e = *inner
		e.ByteOffset, e.JSONPointer = offset+inner.ByteOffset, pointer+inner.JSONPointer
	}
	return d.fail(e)
}

// report ends the call with err, which is in v2's form, or returns end if v1 goes on after it.
func (d *decoder) report(err error, end int) int {
	if !d.has(option.Legacy) || isFatal(err) {
		return d.fail(d.forVersion(err))
	}
	if d.call.err == nil {
		err = d.forVersion(err)
	}
	d.note(err)
	return end
}

// isFatal reports whether err stops even v1.
func isFatal(err error) bool {
	_, syntactic := err.(*jsontext.SyntacticError)
	return syntactic || reflect.TypeOf(err) == reflect.TypeOf(readErrorSample())
}

var readErrorSample = sync.OnceValue(func() error {
	_, err := jsontext.NewDecoder(failedReader{io.ErrNoProgress}).ReadToken()
	return err
})

// failedReader repeats an error that the engine has read already.
type failedReader struct{ err error }

func (r failedReader) Read([]byte) (int, error) { return 0, r.err }

// forVersion returns what the call makes of err, which is in v2's form.
func (d *decoder) forVersion(err error) error {
	semantic, _ := err.(*stdjson.SemanticError)
	err = d.noEOF(err)
	if !d.has(option.Legacy) || semantic == nil && !isFatal(err) {
		return err
	}
	err = stdjson.Unmarshal([]byte("0"), &failingValue{err})
	if e := stdjson.AsTypeError(err); e != nil && semantic != nil && semantic.JSONPointer != "" {
		e.Struct = d.call.target.name
	}
	return err
}

// failingValue has v1 put an error into its own form.
type failingValue struct{ err error }

func (v *failingValue) UnmarshalJSON([]byte) error { return v.err }
