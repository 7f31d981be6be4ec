package json

// These make values of the real internal types, which jsontext accepts where it would not accept a copy's.

import (
	"encoding/json/jsontext"
	std "encoding/json/v2"
	"errors"
	"reflect"
	"unicode/utf8"
)

func optionOfFlags(flags uint64) std.Options {
	option := reflect.New(reflect.TypeOf(jsontext.Multiline(true))).Elem()
	option.SetUint(flags)
	return option.Interface().(std.Options)
}

type formatTagOption struct {
	std.Options
	supported bool
}

func (o *formatTagOption) ExperimentalSupportFormatTag() bool { return o.supported }

func jsonoptsExperimentalSupportFormatTag(on bool) std.Options {
	return &formatTagOption{supported: on}
}

var invalidFormatOption = func() std.Options {
	joined := std.JoinOptions()
	reflect.ValueOf(joined).Elem().FieldByName("Format").SetString("invalid")
	return joined
}()

// jsonwireNewInvalidCharacterError provokes such an error, and changes its details.
func jsonwireNewInvalidCharacterError(text, where string) error {
	err := errors.Unwrap(std.Unmarshal([]byte("#"), new(any)))
	_, size := utf8.DecodeRuneInString(text)
	details := reflect.ValueOf(err).Elem()
	details.FieldByName("What").SetString(text[:size])
	details.FieldByName("Where").SetString(where)
	return err
}

// export shows the little that the tests read of a coder's private state.
var export coderStates

type coderStates struct{}

func (coderStates) Encoder(e *jsontext.Encoder) coderState {
	return stateAt(e.StackDepth(), e.StackIndex)
}

func (coderStates) Decoder(d *jsontext.Decoder) coderState {
	return stateAt(d.StackDepth(), d.StackIndex)
}

type coderState struct{ Tokens openLevels }

type openLevels struct {
	Stack []openLevel
	Last  openLevel
}

type openLevel struct{ length int64 }

func (l openLevel) Length() int64 { return l.length }

func stateAt(depth int, index func(int) (jsontext.Kind, int64)) coderState {
	levels := make([]openLevel, depth+1)
	for i := range levels {
		_, levels[i].length = index(i)
	}
	return coderState{openLevels{levels[:depth], levels[depth]}}
}
