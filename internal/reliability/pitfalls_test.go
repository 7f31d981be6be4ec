package reliability

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/jink-json/jink/internal/testkit"
	. "github.com/jink-json/jink/internal/testkit/difftest" //nolint:staticcheck // the tables are made of its types
	"github.com/jink-json/jink/json"
)

// The tests in this file are the kinds of wrong result that users of other
// fast libraries have reported. The standard library gives the right answers.

func compareEach(t *testing.T, check func(*Case, *api)) {
	eachAPI(t, func(t *testing.T, a *api) { Check(t, func(c *Case) { check(c, a) }) })
}

// compareEverywhere marshals v from each kind of place, since the place decides
// how it is stored and whether its address can be taken.
func (a *api) compareEverywhere(c *Case, v any) {
	value := reflect.ValueOf(v)
	t := value.Type()
	pointer, array := reflect.New(t), reflect.New(reflect.ArrayOf(1, t))
	holder := reflect.New(reflect.StructOf([]reflect.StructField{{Name: "F", Type: t}}))
	table := reflect.MakeMap(reflect.MapOf(reflect.TypeFor[string](), t))
	for _, place := range []reflect.Value{pointer.Elem(), array.Elem().Index(0), holder.Elem().Field(0)} {
		place.Set(value)
	}
	table.SetMapIndex(reflect.ValueOf("k"), value)
	for _, place := range []reflect.Value{value, pointer, array, array.Elem(), array.Elem().Slice(0, 1), holder, holder.Elem(), table} {
		a.compareMarshal(c, place.Interface())
		a.compareMarshal(c, []any{place.Interface()})
	}
}

func TestPitfallTypeShapes(t *testing.T) {
	compareEach(t, func(c *Case, a *api) {
		for _, v := range []any{
			Top{}, Top{Mid: &Mid{}}, Top{Mid: &Mid{Tail: new(1)}}, struct{ Mid }{},
			struct{ N *int }{}, struct{ N *int }{new(1)}, [1]*int{}, [1]*int{new(2)}, [1][1]map[string]int{}, struct{ M map[int]int }{}, JSONBox{}, JSONBox{P: new(3)},
			Dir{Attr: map[string]any{"a": 1}, Sub: []Dir{{Attr: map[string]any{"b": "x"}}}},
		} {
			a.compareEverywhere(c, v)
		}
		var chain *List
		for i := range 2000 {
			chain = &List{V: i, Next: chain}
		}
		a.compareMarshal(c, chain)
	})
}

func TestPitfallNumbers(t *testing.T) {
	numbers := strings.Fields("1.00000005960464478 5000000000 30000000000000000000 1e2 -0 1.0 3.4028235677973366e38 1e400")
	for _, bits := range []uint{7, 8, 15, 16, 31, 32, 63} {
		for delta := range uint64(3) {
			n := strconv.FormatUint(1<<bits+delta-1, 10)
			numbers = append(numbers, n, "-"+n)
		}
	}
	for digit := range 10 {
		numbers = append(numbers, fmt.Sprint("1844674407370955161", digit), fmt.Sprint(digit, "0000000000000000000"))
	}
	r := testkit.NewRand(1)
	for range scaled(100) {
		numbers = append(numbers, r.Number())
	}
	compareEach(t, func(c *Case, a *api) {
		for _, v := range []any{int8(0), int16(0), int32(0), int64(0), 0, uint8(0), uint16(0), uint32(0), uint64(0), uint(0), uintptr(0), float32(0), 0.0} {
			t := reflect.TypeOf(v)
			for _, n := range numbers {
				a.compareUnmarshal(c, n, func() any { return reflect.New(t).Interface() })
				a.compareUnmarshal(c, `{"`+n+`":0}`, func() any { return reflect.New(reflect.MapOf(t, t)).Interface() })
				if p := reflect.New(t).Interface(); a.std.unmarshal([]byte(n), p) == nil {
					a.compareMarshal(c, p)
				}
			}
		}
	})
}

func TestPitfallTagGrid(t *testing.T) {
	values := []any{
		0, 1, uint8(2), -1.5, float32(0), true, false, "", `a"<`, []int(nil), []int{}, []int{2}, []byte{}, []byte{1}, [0]int{}, [1]int{}, map[string]int{}, map[string]int{"k": 3},
		(*int)(nil), new(0), new("s"), new(new(1)), new(any(1)), Pair{}, struct{}{}, time.Time{}, time.Unix(1, 0).UTC(), json.Number("1"), json.RawMessage("[]"),
		ValZero{}, ValZero{N: 1}, PtrZero{N: 1}, (*ValZero)(nil), (*PtrZero)(nil), &PtrZero{N: 1}, ValJSON{S: "null"}, TextCount(0),
	}
	compareEach(t, func(c *Case, a *api) {
		for _, v := range values {
			for options := range 8 {
				tag := "f" + strings.Repeat(",omitempty", options&1) + strings.Repeat(",omitzero", options>>1&1) + strings.Repeat(",string", options>>2)
				t := reflect.StructOf([]reflect.StructField{{Name: "F", Type: reflect.TypeOf(v), Tag: reflect.StructTag(`json:"` + tag + `"`)}})
				holder := reflect.New(t)
				holder.Elem().Field(0).Set(reflect.ValueOf(v))
				a.compareMarshal(c, holder.Interface())
				a.compareMarshal(c, holder.Elem().Interface())
				for _, text := range []string{`1`, `"1"`, `"true"`, `"\"s\""`, `"null"`, `null`, `""`, `["2"]`, `{"k":"3"}`} {
					a.compareUnmarshal(c, `{"f":`+text+`}`, func() any { return reflect.New(t).Interface() })
				}
			}
		}
	})
}

func TestPitfallFoldedNames(t *testing.T) {
	compareEach(t, func(c *Case, a *api) {
		fields := []reflect.StructField{{Name: "Kind", Type: reflect.TypeFor[int](), Tag: `json:"itemKind"`}}
		for len(fields) <= 130 {
			t := reflect.StructOf(fields)
			for _, input := range []string{`{"ITEMKIND":1}`, "{\"item\u212aind\":1}", `{"item\u212Aind":1}`, `{"itemKind":1,"ITEMKIND":2}`, `{"item_kind":1}`, `{"itemKind":1,"itemKind":2}`} {
				a.compareUnmarshal(c, input, func() any { return reflect.New(t).Interface() })
			}
			fields = append([]reflect.StructField{{Name: fmt.Sprint("F", len(fields)), Type: reflect.TypeFor[int]()}}, fields...)
		}
	})
}

func TestPitfallUserMethods(t *testing.T) {
	compareEach(t, func(c *Case, a *api) {
		for _, script := range []Script{`{ "a" : "<" }`, "1 2", `{"a":`, "!empty", "!fail", "\"\xff\"", `{"a":1,"a":2}`} {
			a.compareEverywhere(c, ValJSON{S: script})
			a.compareEverywhere(c, PtrJSON{S: script})
			a.compareEverywhere(c, JSONAndText{S: script})
		}
		for _, v := range []any{PtrText{T: "<"}, map[TextName]int{"b": 1, "a": 2}, map[int]int{9: 1, 10: 2, -1: 3}, map[string]int{"<": 1, "=": 2, "\n": 3, "A": 4, "😀": 5, "\uffff": 6}} {
			a.compareEverywhere(c, v)
		}
		a.compareUnmarshal(c, `{"k":1}`, zero[map[TextName]int])
	})
}

func TestPitfallFilledTargets(t *testing.T) {
	targets := []func() any{
		func() any { return &map[string]*Pair{"k": {A: 1}, "other": {A: 3}} },
		func() any { return &map[string]Pair{"k": {A: 1}} },
		func() any {
			return &struct {
				K *Pair `json:"k"`
			}{&Pair{A: 1}}
		},
		func() any {
			return &struct {
				K any `json:"k"`
			}{&Pair{A: 1}}
		},
		func() any { return new(any(map[string]any{"k": map[string]any{"A": 1}})) },
		func() any { return new([]Pair{{A: 1}, {A: 2}, {A: 3}}[:1]) },
		func() any { return &[3]Pair{{A: 1}, {A: 2}, {A: 3}} },
	}
	compareEach(t, func(c *Case, a *api) {
		for _, target := range targets {
			for _, input := range []string{`{"k":{"B":2}}`, `{"k":null}`, `{}`, `null`, `[]`, `[{"B":2},{"B":3}]`, `[null,{},{},{}]`} {
				a.compareUnmarshal(c, input, target)
			}
		}
	})
}

func TestPitfallErrorsAndTargets(t *testing.T) {
	type three struct{ A, B, C int }
	compareEach(t, func(c *Case, a *api) {
		for _, input := range []string{
			`{"A":1,"B":"x","C":3}`, `{"A":1,"B":"x","C":}`, `{"A":1,"B":}`, `{"A":1} x`, `{"A":1,"u":[-]}`, `{"A":1,"u":"\q"}`,
			`{"A":1,"u":[` + strings.Repeat(`{"long":"skipped"},`, 500) + `01]}`,
		} {
			a.compareUnmarshal(c, input, zero[three])
			a.compareUnmarshal(c, input, func() any { return &three{7, 8, 9} })
			a.compareUnmarshal(c, input, zero[struct{ A PtrJSON }])
			a.compareUnmarshal(c, input, zero[map[string]int])
		}
	})
}

func TestDocumentsAgree(t *testing.T) {
	docs := testkit.Documents(t)
	eachAPI(t, func(t *testing.T, a *api) {
		for _, d := range docs {
			if testing.Short() && len(d.Data) > 700_000 {
				continue
			}
			for _, target := range []func() any{zero[any], zero[json.RawMessage]} {
				want, got, streamed := target(), target(), target()
				must(t, a.std.unmarshal(d.Data, want))
				must(t, a.unmarshal(d.Data, got))
				must(t, a.read(testkit.Chunked(d.Data, 4093), streamed))
				wantText, err := a.std.marshal(want)
				must(t, err)
				gotText, err := a.marshal(want)
				must(t, err)
				if !reflect.DeepEqual(got, want) || !reflect.DeepEqual(streamed, want) || string(gotText) != string(wantText) {
					t.Errorf("%s as %T differs from the standard library's result", d.Name, want)
				}
			}
		}
	})
}
