package difftest

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strconv"
	"strings"
)

// UserPanic is the value with which a user method panics.
const UserPanic = "panic in a user method"

// ErrUser is the error with which a user method fails.
var ErrUser = errors.New("user error")

// positionMark parts a logged call from its place in the text, which map order can change.
const positionMark = " @ "

// calls logs the user methods run during a trial, and is nil between trials.
var calls []string

// LogCall records a call of a user method or function.
func LogCall(name, argument string) {
	if calls != nil {
		calls = append(calls, name+" "+strconv.Quote(argument))
	}
}

// directives make a method misbehave when they appear in its receiver or its input.
var directives = []string{"!fail", "!fail", "!unsupported", "!eof", "!type", "!syntax", "!panic"}

// Obey logs a call and carries out the directive in its argument, if there is one.
func Obey(name, argument string) error {
	LogCall(name, argument)
	switch strings.Trim(argument, `"`) {
	case "!fail":
		return ErrUser
	case "!unsupported":
		return errors.ErrUnsupported
	case "!eof":
		return io.EOF
	case "!type":
		return &json.UnmarshalTypeError{Value: "thing", Type: reflect.TypeFor[int](), Offset: 3, Struct: "Inner", Field: "f"}
	case "!syntax":
		return json.Unmarshal([]byte("[1,x]"), new(any))
	case "!panic":
		panic(UserPanic)
	}
	return nil
}

// A Script is what a method writes as JSON: mostly valid text, at times damaged or a directive.
type Script string

func (s Script) text() []byte {
	if s == "" {
		return []byte(`"zero"`)
	}
	return []byte(strings.TrimPrefix(string(s), "!empty"))
}

func (s Script) emit(name string) ([]byte, error) { return s.text(), Obey(name, string(s)) }

func emitText(name, text string) ([]byte, error) { return []byte(text), Obey(name, text) }

// absorb appends, so that a target that was wrongly kept or cleared shows.
func absorb[S ~string](name string, dst *S, data []byte) error {
	*dst += S(data)
	return Obey(name, string(data))
}

type (
	ValJSON     struct{ S Script }
	PtrJSON     struct{ S Script }
	ValText     struct{ T string }
	PtrText     struct{ T string }
	JSONAndText struct{ S Script }
	Appender    struct{ T string }
	TextName    string
	PtrTextName string
	JSONName    string
	TextCount   int
	TextByte    byte
	PtrJSONByte byte
	JSONMap     map[string]int
	JSONSlice   []int
	JSONBox     struct{ P *int } // an interface holds it without a box
	Reentrant   struct{ Pair Pair }
	ValZero     struct{ N int8 }
	PtrZero     struct{ N int8 }
	ZeroCount   int8
)

func (v ValJSON) MarshalJSON() ([]byte, error)  { return v.S.emit("ValJSON.MarshalJSON") }
func (v ValJSON) UnmarshalJSON(b []byte) error  { return Obey("ValJSON.UnmarshalJSON", string(b)) }
func (v *PtrJSON) MarshalJSON() ([]byte, error) { return v.S.emit("PtrJSON.MarshalJSON") }
func (v *PtrJSON) UnmarshalJSON(b []byte) error { return absorb("PtrJSON.UnmarshalJSON", &v.S, b) }

func (v ValText) MarshalText() ([]byte, error)  { return emitText("ValText.MarshalText", v.T) }
func (v *ValText) UnmarshalText(b []byte) error { return absorb("ValText.UnmarshalText", &v.T, b) }
func (v *PtrText) MarshalText() ([]byte, error) { return emitText("PtrText.MarshalText", v.T) }
func (v *PtrText) UnmarshalText(b []byte) error { return absorb("PtrText.UnmarshalText", &v.T, b) }

func (v *JSONAndText) MarshalJSON() ([]byte, error) { return v.S.emit("JSONAndText.MarshalJSON") }
func (v JSONAndText) MarshalText() ([]byte, error)  { return v.S.emit("JSONAndText.MarshalText") }
func (v *JSONAndText) UnmarshalJSON(b []byte) error {
	return absorb("JSONAndText.UnmarshalJSON", &v.S, b)
}
func (v *JSONAndText) UnmarshalText(b []byte) error {
	return absorb("JSONAndText.UnmarshalText", &v.S, b)
}

func (v Appender) MarshalText() ([]byte, error) { return emitText("Appender.MarshalText", v.T) }
func (v Appender) AppendText(b []byte) ([]byte, error) {
	return append(b, v.T...), Obey("Appender.AppendText", v.T)
}

func (v TextName) MarshalText() ([]byte, error) {
	return []byte("<" + v), Obey("TextName.MarshalText", string(v))
}
func (v *TextName) UnmarshalText(b []byte) error { return absorb("TextName.UnmarshalText", v, b) }
func (v *PtrTextName) MarshalText() ([]byte, error) {
	return []byte(">" + *v), Obey("PtrTextName.MarshalText", string(*v))
}
func (v JSONName) MarshalJSON() ([]byte, error) {
	return []byte(`"name"`), Obey("JSONName.MarshalJSON", string(v))
}
func (v *JSONName) UnmarshalJSON(b []byte) error { return absorb("JSONName.UnmarshalJSON", v, b) }

func (v TextCount) MarshalText() ([]byte, error) {
	return emitText("TextCount.MarshalText", fmt.Sprint("#", -int(v)))
}
func (v *TextCount) UnmarshalText(b []byte) error {
	*v += TextCount(len(b))
	return Obey("TextCount.UnmarshalText", string(b))
}

func (v TextByte) MarshalText() ([]byte, error) {
	return emitText("TextByte.MarshalText", fmt.Sprint(byte(v)))
}
func (v *TextByte) UnmarshalText(b []byte) error {
	*v = TextByte(len(b))
	return Obey("TextByte.UnmarshalText", string(b))
}

func (v *PtrJSONByte) MarshalJSON() ([]byte, error) {
	return emitText("PtrJSONByte.MarshalJSON", fmt.Sprint(-int(*v)))
}

func (v JSONMap) MarshalJSON() ([]byte, error) {
	return emitText("JSONMap.MarshalJSON", fmt.Sprint(v == nil))
}
func (v JSONMap) UnmarshalJSON(b []byte) error {
	if v != nil {
		v["length"] = len(b)
	}
	return Obey("JSONMap.UnmarshalJSON", string(b))
}

func (v JSONSlice) MarshalJSON() ([]byte, error) {
	return emitText("JSONSlice.MarshalJSON", []string{"[ ]", "{}", `""`, "null", "[0]"}[len(v)%5])
}
func (v *JSONSlice) UnmarshalJSON(b []byte) error {
	*v = append(*v, len(b))
	return Obey("JSONSlice.UnmarshalJSON", string(b))
}

func (v JSONBox) MarshalJSON() ([]byte, error) {
	return emitText("JSONBox.MarshalJSON", strconv.Quote(Dump(v.P)))
}

// Reentrant's methods return the errors of an inner call, to which the outer one adds its context.
func (v Reentrant) MarshalJSON() ([]byte, error)  { return json.Marshal(v.Pair) }
func (v *Reentrant) UnmarshalJSON(b []byte) error { return json.Unmarshal(b, &v.Pair) }

// The IsZero methods disagree with the zero value, so that it shows which decided.
func isOdd(name string, n int8) bool {
	LogCall(name, strconv.Itoa(int(n)))
	return n%2 != 0
}

func (v ValZero) IsZero() bool   { return isOdd("ValZero.IsZero", v.N) }
func (v *PtrZero) IsZero() bool  { return isOdd("PtrZero.IsZero", v.N) }
func (v ZeroCount) IsZero() bool { return isOdd("ZeroCount.IsZero", int8(v)) }
