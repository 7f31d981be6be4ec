//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package bridge

import (
	"encoding/json/jsontext"
	"reflect"

	"github.com/jink-json/jink/internal/codec/stdjson"
	"github.com/jink-json/jink/internal/mem"
)

// The bits of the options that the bridge reads or sets.
const (
	allowDuplicateNames = 1 << 1
	withinMethod        = 1 << 3 // makes Reset panic
	omitNewline         = 1 << 4 // after a top-level value
	multiline           = 1 << 11
	whiteSpace          = multiline | 1<<12 | 1<<13
	hasMarshalers       = 1 << 25
	hasUnmarshalers     = 1 << 26
	stringTag           = 1 << 27 // in force inside a field tagged ",string"
	useNumber           = 1 << 41

	transient = withinMethod | omitNewline // they change no result
)

// optionsWord is the type word of the standard library's *Options.
var optionsWord mem.Ptr

// joiner is the methods of that type which the bridge calls.
type joiner interface {
	Join(...stdjson.Options)
	InitializeMultiline()
}

// findOptions checks the layout of Options, and each bit against its constructor.
// A bit that has none lies between two that do.
func findOptions() bool {
	sample := stdjson.JoinOptions()
	t := reflect.TypeOf(sample)
	if _, ok := sample.(joiner); !ok || t.Kind() != reflect.Pointer || t.Elem().Kind() != reflect.Struct || !mirrors(reflect.TypeFor[Options](), t.Elem()) {
		return false
	}
	optionsWord = mem.Unbox(sample).Type
	bits := func(opts ...stdjson.Options) uint64 { return OptionsOf(stdjson.JoinOptions(opts...)).values }
	return bits(jsontext.AllowDuplicateNames(true)) == allowDuplicateNames &&
		bits(jsontext.AllowInvalidUTF8(true), jsontext.PreserveRawStrings(true)) == withinMethod>>1|omitNewline<<1 &&
		bits(jsontext.Multiline(true), jsontext.SpaceAfterColon(true), jsontext.SpaceAfterComma(true)) == whiteSpace &&
		bits(stdjson.WithMarshalers(nil)) == hasMarshalers && bits(stdjson.WithUnmarshalers(nil)) == hasUnmarshalers &&
		bits(stdjson.CallMethodsWithLegacySemantics(true)) == stringTag<<3 &&
		bits(stdjson.StringifyWithLegacySemantics(true), stdjson.UnmarshalArrayFromAnyLength(true)) == useNumber>>1|useNumber<<1
}

// OptionsOf returns what opts points to, or nil unless it comes from JoinOptions or a coder.
func OptionsOf(opts stdjson.Options) *Options {
	if words := mem.Unbox(opts); words.Type == optionsWord {
		return mem.At[Options](words.Data)
	}
	return nil
}

// Std returns o as the standard library's type.
func (o *Options) Std() stdjson.Options { return mem.Box(optionsWord, mem.Addr(o)).(stdjson.Options) }

// Join lets opts override o.
func (o *Options) Join(opts []stdjson.Options) {
	mem.Box(optionsWord, mem.Addr(o)).(joiner).Join(opts...)
}

// A Key is equal for options that differ at most in their functions.
type Key struct {
	present, values uint64
	indent, prefix  string
}

// Key returns the key of o.
func (o *Options) Key() Key {
	return Key{o.present &^ transient, o.values &^ transient, o.indent, o.prefix}
}

// Is reports whether k is the key of o.
func (k *Key) Is(o *Options) bool {
	return ((k.present^o.present)|(k.values^o.values))&^transient == 0 && len(k.indent) == len(o.indent) && len(k.prefix) == len(o.prefix) &&
		(len(k.indent)+len(k.prefix) == 0 || k.indent == o.indent && k.prefix == o.prefix)
}

// Options returns the options that k stands for, with no functions.
func (k Key) Options() *Options {
	const funcs = hasMarshalers | hasUnmarshalers
	return &Options{present: k.present &^ funcs, values: k.values &^ funcs, indent: k.indent, prefix: k.prefix}
}

// Public returns a copy of o without the options that have no constructor, and says which it had.
func (o *Options) Public() (public stdjson.Options, quoted, numbers bool) {
	c := *o
	c.present, c.values = c.present&^(stringTag|useNumber), c.values&^(stringTag|useNumber)
	return c.Std(), o.values&stringTag != 0, o.values&useNumber != 0
}

// SetQuoted says whether the next value is a field tagged ",string".
func (o *Options) SetQuoted(quoted bool) {
	if o.present, o.values = o.present&^stringTag, o.values&^stringTag; quoted {
		o.present, o.values = o.present|stringTag, o.values|stringTag
	}
}

// Quoted returns what SetQuoted has set.
func (o *Options) Quoted() bool { return o.values&stringTag != 0 }

// SameWhiteSpace reports whether o and other lay text out alike.
func (o *Options) SameWhiteSpace(other *Options) bool {
	return (o.values^other.values)&whiteSpace == 0 && o.indent == other.indent && o.prefix == other.prefix
}

// Spaced reports whether o asks for any white space.
func (o *Options) Spaced() bool { return o.values&whiteSpace != 0 }

func (o *Options) setWithinMethod(within bool) {
	if o.present, o.values = o.present|withinMethod, o.values&^withinMethod; within {
		o.values |= withinMethod
	}
}

func (o *Options) uniqueNames() bool { return o.values&allowDuplicateNames == 0 }

// HasFuncs reports whether Marshalers or Unmarshalers are among o, even nil ones.
func (o *Options) HasFuncs() bool { return o.present&(hasMarshalers|hasUnmarshalers) != 0 }
