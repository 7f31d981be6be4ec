package difftest

import (
	"encoding"
	"encoding/json"
	"math/big"
	"net"
	"net/netip"
	"reflect"
	"slices"
	"time"
)

// The types in this file are those that reflection cannot make: named,
// recursive, or with unexported or method-bearing embedded fields.
type (
	Name    string
	Count   int16
	Ratio   float32
	Flag    bool
	Byte    byte
	Bytes   []byte
	Names   []string
	Table   map[string]any
	Any     interface{}
	IntPtr  *int
	PairPtr *Pair
	Digits  json.Number

	Pair struct{ A, B int }
	Twin struct {
		A string
		C bool `json:"B"`
	}
	List struct {
		V    int   `json:"v"`
		Next *List `json:"next,omitempty"`
	}
	Dir struct {
		Attr map[string]any
		Sub  []Dir
	}
	Forest  []Forest
	Trie    map[string]Trie
	Ping    struct{ Pong *Pong }
	Pong    struct{ Pings map[int8][]Ping }
	OwnBase struct {
		*OwnBase
		ID int
	}

	hidden       struct{ X, Y int }
	hiddenNumber int
	HasHidden    struct {
		hidden
		Y string
	}
	HasHiddenPointer struct {
		*hidden
		Z int
	}
	HasHiddenNamed struct {
		hidden `json:"h"`
	}
	HasHiddenNamedPointer struct {
		*hidden `json:"h"`
	}
	HasHiddenNumber struct {
		hiddenNumber
		Count
	}
	Left    struct{ Pair }
	Right   struct{ *Pair }
	Diamond struct {
		Left
		*Right
		C int
	}
	Shadow struct {
		Pair
		Twin
	}
	Mid struct {
		Pair
		Tail *int `json:",omitempty"`
	}
	Top struct{ *Mid }

	HasTime struct {
		time.Time
		N int
	}
	HasJSON struct {
		PtrJSON
		N int
	}
	HasTwoMethods struct {
		ValJSON
		PtrJSON
	}
	HasInterface struct {
		Any
		N int
	}

	// Zeroer is the interface that omitzero looks for.
	Zeroer interface{ IsZero() bool }
)

func typesOf(values ...any) []reflect.Type {
	types := make([]reflect.Type, len(values))
	for i, v := range values {
		types[i] = reflect.TypeOf(v)
	}
	return types
}

var (
	anyType    = reflect.TypeFor[any]()
	timeType   = reflect.TypeFor[time.Time]()
	numberType = reflect.TypeFor[json.Number]()
	rawType    = reflect.TypeFor[json.RawMessage]()

	integerTypes = typesOf(0, int8(0), int16(0), int32(0), int64(0), uint(0), uint8(0), uint16(0), uint32(0), uint64(0), uintptr(0))
	commonTypes  = append(typesOf("", "", "", 0, int64(0), 0.0, 0.0, float32(0), false), anyType, anyType)
	nativeTypes  = append(typesOf([]byte{}, []string{}, []int{}, []float64{}, []any{}, map[string]any{}, map[string]string{}, map[string]int{}, [3]byte{}),
		timeType, numberType, rawType)
	embeddableTypes = typesOf(Pair{}, Twin{}, List{}, Dir{}, Mid{}, Top{}, Left{}, Right{}, Diamond{}, HasHidden{}, HasHiddenPointer{}, OwnBase{})
	declaredTypes   = append(typesOf(Name(""), Count(0), Ratio(0), Flag(false), Byte(0), Bytes{}, []Byte{}, [2]Byte{}, Names{}, Table{}, IntPtr(nil), PairPtr(nil),
		Digits(""), Forest{}, Trie{}, Ping{}, HasHiddenNamed{}, HasHiddenNumber{hiddenNumber: 0}, Shadow{}, HasTime{}, HasInterface{}, struct{}{},
		time.Duration(0), netip.Addr{}, net.IP{}, big.Int{}), reflect.TypeFor[Any]())
	methodTypes = append(typesOf(ValJSON{}, PtrJSON{}, ValText{}, PtrText{}, JSONAndText{}, Appender{}, TextName(""), PtrTextName(""), TextCount(0), JSONName(""),
		TextByte(0), []TextByte{}, []PtrJSONByte{}, JSONMap{}, JSONSlice{}, JSONBox{}, ValZero{}, PtrZero{}, ZeroCount(0), HasJSON{}, HasTwoMethods{}, Reentrant{}), slices.Concat(coderTypes, nestingTypes)...)
	interfaceTypes = []reflect.Type{
		reflect.TypeFor[json.Marshaler](), reflect.TypeFor[json.Unmarshaler](), reflect.TypeFor[encoding.TextMarshaler](), reflect.TypeFor[Zeroer](),
	}
	unusualTypes = append(typesOf(make(chan int), func() {}, complex64(0), HasHiddenNamedPointer{}, struct{ x int }{}), reflect.TypeFor[error]())

	keyTypes        = typesOf(Name(""), Count(0), TextName(""), PtrTextName(""), TextCount(0), ValText{}, JSONName(""), JSONAndText{}, netip.Addr{}, json.Number(""))
	unusualKeyTypes = append(typesOf(0.0, float32(0), false, Pair{}, [1]int{}, PtrText{}, &PtrText{}, &ValText{}, new(string), new(int), ValJSON{}, Appender{}, time.Time{}, time.Duration(0)),
		append(coderTypes, anyType, reflect.TypeFor[encoding.TextMarshaler]())...)
)
