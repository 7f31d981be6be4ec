package reliability

import (
	"bytes"
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/jink-json/jink/internal/kernel"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/testkit"
	"github.com/jink-json/jink/internal/testkit/difftest"
)

// The kernels read and write runs of scalar fields, which random types seldom have.

// scalars has every kind of field that they take, among some that they stop at.
type scalars struct {
	S       string
	I64     int64
	F       float64
	U64     uint64
	B       bool
	I32     int32
	U32     uint32
	P       *string
	T       string
	G       float64
	Int     int
	Small   int16
	List    []int
	PI      *int64
	PB      *bool
	Any     any
	Longest string  `json:"a name of twenty-nine letters"`
	TooLong int     `json:"a name that has thirty letters"`
	OS      string  `json:",omitempty"`
	OB      bool    `json:",omitempty"`
	O32     int32   `json:",omitzero"`
	OP      *uint32 `json:",omitzero"`
	OL      []int   `json:",omitzero"`
}

// edge returns a number at or beside a power of ten or of two.
func edge(r *testkit.Rand) uint64 {
	v := testkit.Pick(r, 0, 0, uint64(math.Pow10(r.IntN(19))), 1e19, 1<<r.IntN(64), r.Uint64()>>r.IntN(64)) + uint64(r.IntN(3)) - 1
	return testkit.Pick(r, v, v, -v)
}

func orNil[T any](r *testkit.Rand, v T) *T { return testkit.Pick(r, nil, &v) }

func newScalars(r *testkit.Rand) scalars {
	list := func() []int { return testkit.Pick(r, nil, []int{}, []int{1}) }
	return scalars{
		r.Text(), int64(edge(r)), r.Float(), edge(r), r.OneIn(2), int32(edge(r)), uint32(edge(r)), orNil(r, r.Text()), r.Text(), r.Float(),
		int(edge(r)), int16(edge(r)), list(), orNil(r, int64(edge(r))), orNil(r, r.OneIn(2)), testkit.Pick[any](r, nil, nil, 1.5),
		r.Text(), 1, r.Text(), r.OneIn(2), int32(edge(r)), orNil(r, uint32(edge(r))), list(),
	}
}

func TestRunsOfFieldsAreWrittenRightly(t *testing.T) {
	type sparse struct {
		S string `json:",omitempty"`
		N int32  `json:",omitzero"`
	}
	r := testkit.NewRand(1)
	compareEach(t, func(c *difftest.Case, a *api) {
		for range scaled(400) {
			r.Flawed = r.OneIn(8)
			dense, thin := make([]scalars, r.IntN(6)), make([]sparse, r.IntN(200))
			for i := range dense {
				dense[i] = newScalars(r)
			}
			for i := range thin {
				thin[i] = testkit.Pick(r, sparse{}, sparse{N: int32(i)}, sparse{S: r.Text()})
			}
			for _, v := range []any{dense, thin} {
				a.compareMarshal(c, v)
				var got, want bytes.Buffer
				if err := a.std.write(&want, v); (a.write(&got, v) == nil) != (err == nil) || err == nil && got.String() != want.String() {
					t.Fatalf("%s wrote\n%s\nwant\n%s", a.name, &got, &want)
				}
			}
		}
	})
}

func TestStringFieldsOfEveryLength(t *testing.T) {
	pieces := []string{"", `"`, `\`, "\x1f", "<", "é", "\u2028", "😀", "\xff", "\xe2\x80"}
	compareEach(t, func(c *difftest.Case, a *api) {
		for n := 0; n < kernel.MaxString+100; n += 1 + n/70*10 {
			for k, piece := range pieces {
				var all []struct{ S string }
				for _, at := range []int{0, n, k * n / len(pieces)} {
					plain := strings.Repeat("0123456789abcdefg", n/16+1)[:n]
					all = append(all, struct{ S string }{plain[:at] + piece + plain[at:]})
				}
				all[0].S, all[1].S = mem.String(testkit.GuardedStart(t, []byte(all[0].S))), mem.String(testkit.Guarded(t, []byte(all[1].S)))
				for from := range all { // an error hides what follows it
					a.compareMarshal(c, all[from:])
				}
			}
		}
	})
}

// scalarsText returns an object whose members are mostly in order, and mostly suit their fields.
func scalarsText(r *testkit.Rand) string {
	digits := func(n int) string { return fmt.Sprint(r.Uint64()|1<<63, r.Uint64())[:1+r.IntN(n)] }
	comma, colon := testkit.Pick(r, ",", ",", ", ", ",\n\t", ",\r\n"+strings.Repeat(" ", r.IntN(40))), testkit.Pick(r, ":", ":", ": ")
	var members []string
	for f := range reflect.TypeFor[scalars]().Fields() {
		name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
		if name == "" {
			name = f.Name
		}
		times := 1
		if r.OneIn(16) {
			times = 2 * r.IntN(2)
		}
		for range times {
			value := "null"
			typ := f.Type
			if typ.Kind() == reflect.Pointer && !r.OneIn(6) {
				typ = typ.Elem()
			}
			switch kind := typ.Kind(); {
			case r.OneIn(60):
				value = testkit.Pick(r, r.Number(), string(r.JSON(1)), "01", "-", "1.", "-0", "1.e1", "00.5", "tru", "1x")
			case kind == reflect.String:
				value = string(r.AppendString(nil, r.Text()))
				value = testkit.Pick(r, value, `"`+strings.Repeat("x", r.IntN(testkit.Pick(r, 40, 40, 600)))+`"`)
			case kind == reflect.Bool:
				value = fmt.Sprint(r.OneIn(2))
			case kind == reflect.Float64:
				value = testkit.Pick(r, "", "-") + testkit.Pick(r, "0", digits(9), digits(19)) + testkit.Pick(r, "", "."+digits(10), ".00"+digits(19))
			case kind <= reflect.Uint64:
				field := reflect.New(typ).Elem()
				if field.CanInt() {
					field.SetInt(int64(edge(r)))
				} else {
					field.SetUint(edge(r))
				}
				value = fmt.Sprint(field)
			}
			members = append(members, `"`+name+`"`+colon+value)
		}
	}
	return "{" + strings.Join(members, comma) + "}"
}

func (a *api) compareScalars(c *difftest.Case, text string) {
	a.compareUnmarshal(c, text, func() any { return new([]scalars) })
	a.compareUnmarshal(c, text, func() any { return &[]scalars{newScalars(testkit.NewRand(1))} })
}

func TestRunsOfMembersAreReadRightly(t *testing.T) {
	r := testkit.NewRand(1)
	compareEach(t, func(c *difftest.Case, a *api) {
		for range scaled(1500) {
			objects := make([]string, testkit.Pick(r, 1, 1, 1, 2, 12))
			for i := range objects {
				objects[i] = scalarsText(r)
			}
			text := "[" + strings.Join(objects, ",") + "]"
			a.compareScalars(c, testkit.Pick(r, text, text, text[:r.IntN(len(text))], string(r.Damage([]byte(text)))))
		}
	})
}

// A name that keeps following itself comes to be guessed, so one run has several values for a field.
func TestLastOfRepeatedMembersWins(t *testing.T) {
	type few struct {
		F float64
		S string
		N int
		P *string
		B *bool
		I *int32
	}
	compareEach(t, func(c *difftest.Case, a *api) {
		for n := range 100 {
			floats := strings.Repeat(`"F":0.12345678901234567,"F":1.5,`, n)
			a.compareUnmarshal(c, `{`+floats+strings.Repeat(`"S":"first","S":"",`, n)+`"N":1}`, func() any { return new(few) })
			for _, pair := range []string{`"P":"a","P":null,`, `"P":null,"P":"b",`, `"B":true,"B":null,`, `"I":1,"I":-2,`} {
				a.compareUnmarshal(c, `{"F":1,`+strings.Repeat(pair, n)+`"N":1}`, func() any { return new(few) })
			}
		}
	})
}

func FuzzRuns(f *testing.F) {
	r := testkit.NewRand(2)
	for range 20 {
		f.Add("[" + scalarsText(r) + "]")
	}
	f.Fuzz(func(t *testing.T, text string) {
		compareEach(t, func(c *difftest.Case, a *api) {
			a.compareScalars(c, text)
			var decoded []scalars
			_ = a.std.unmarshal([]byte(text), &decoded) // what it leaves after an error serves as well
			a.compareMarshal(c, append(decoded, scalars{S: text}))
		})
	})
}
