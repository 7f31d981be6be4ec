// Package option holds the settings that make the one codec behave as
// encoding/json or as encoding/json/v2.
package option

import "github.com/jink-json/jink/internal/scan"

// Flags are the switches that plans are specialised for. Unless noted, each is
// the standard library's option of the same or a longer name.
type Flags uint32

const (
	AllowDuplicateNames Flags = 1 << iota
	AllowInvalidUTF8
	EscapeForHTML
	EscapeForJS
	PreserveRawStrings
	Multiline
	SpaceAfterColon
	SpaceAfterComma
	StringifyNumbers
	Deterministic
	NilMapAsNull
	NilSliceAsNull
	OmitZeroStructFields
	CaseInsensitiveNames
	RejectUnknownMembers
	ByteArrayAsArray
	LegacyBytes
	DurationAsNano
	CaseSensitiveDelimiter
	LegacyMerge
	LegacyOmitEmpty
	LooseBase64
	LooseTime
	AnyArrayLength
	Legacy       // v1's way of calling methods, reporting errors and treating ",string"
	RewriteRaw   // any option that canonicalizes or reorders raw values
	UseNumber    // Decoder.UseNumber
	BareNumber   // StringifyNumbers(false) was given, which makes a Number ignore ",string"
	Quoted       // the options were taken from a coder inside a field tagged ",string"
	Lossless     // no value may be dropped, made up or rounded; only for decode's Inspect
	PreserveInts // a whole number in an interface is an int64, if it fits
)

// V1 is the behaviour of encoding/json.
const V1 = AllowDuplicateNames | AllowInvalidUTF8 | EscapeForHTML | EscapeForJS | PreserveRawStrings |
	Deterministic | NilMapAsNull | NilSliceAsNull | CaseInsensitiveNames | ByteArrayAsArray | LegacyBytes |
	DurationAsNano | CaseSensitiveDelimiter | LegacyMerge | LegacyOmitEmpty | LooseBase64 | LooseTime |
	AnyArrayLength | Legacy

// Has reports whether any of mask is set.
func (f Flags) Has(mask Flags) bool { return f&mask != 0 }

// ScanMode returns the checks that the flags ask of JSON text.
func (f Flags) ScanMode() (mode scan.Mode) {
	if !f.Has(AllowInvalidUTF8) {
		mode |= scan.CheckUTF8 | scan.CheckSurrogates
	}
	if !f.Has(AllowDuplicateNames) {
		mode |= scan.CheckNames
	}
	return mode
}

// Config is the whole of one call's settings.
type Config struct {
	Flags          Flags
	Prefix, Indent string // with Multiline
	Marshalers     Funcs
	Unmarshalers   Funcs
	Std            Std // the same settings, for the standard library
	// Fork is the Unmarshal of a fork of encoding/json, if that takes the standard library's place.
	Fork func(data []byte, v any) error
	// ShortPaths is for a fork from before Go 1.24, whose type errors name neither
	// embedded structs nor the fields that a method's own error has named.
	ShortPaths bool
}

// ForFork returns the settings of a fork of the classic encoding/json, such as sigs.k8s.io/json, for
// decode.ForFork. Names match in their exact case unless flags say otherwise. unmarshal is the
// fork's own function with the same settings but no strict checks. It is called to make errors.
func ForFork(flags Flags, unmarshal func(data []byte, v any) error) *Config {
	return &Config{Flags: V1&^CaseInsensitiveNames | flags, Fork: unmarshal}
}
