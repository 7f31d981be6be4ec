package reliability

import (
	"bytes"
	"math"
	"testing"
	"time"

	"github.com/jink-json/jink/internal/kernel"
	"github.com/jink-json/jink/internal/testkit"
	"github.com/jink-json/jink/internal/testkit/difftest"
)

// The kernel goes into the structs and slices among a struct's fields, and may stop anywhere inside them.

// A nest has every kind of container that it enters. With all fields zero it is written as {}.
type nest struct {
	Values   []nest       `json:",omitempty"`
	Pointers []*nest      `json:",omitzero"`
	Next     *nest        `json:",omitempty"`
	Inline   inlineNest   `json:",omitempty"`
	Texts    []string     `json:",omitempty"`
	Text     *string      `json:",omitempty"`
	Numbers  []int32      `json:",omitzero"`
	Flags    []*bool      `json:",omitzero"`
	Nothing  []struct{}   `json:",omitzero"`
	Rows     [][2]float64 `json:",omitzero"`
	Stop     *float64     `json:",omitempty"` // the kernel stops here, and NaN ends the call
}

type inlineNest struct {
	Next *nest `json:",omitempty"`
	Stop any   `json:",omitempty"`
}

func newNest(r *testkit.Rand, depth int) (n nest) {
	inner := func() nest { return newNest(r, depth-1) }
	float := func() float64 {
		if r.OneIn(300) {
			return math.NaN()
		}
		return float64(r.IntN(100)) / 8
	}
	for range testkit.Pick(r, 0, 1, 1, 2, 3) {
		switch field := r.IntN(12); {
		case field < 5 && depth == 0:
		case field == 0:
			n.Values = someOf(r, inner)
		case field == 1:
			n.Pointers = someOf(r, func() *nest { return orNil(r, inner()) })
		case field < 4:
			n.Next = new(inner())
		case field == 4:
			n.Inline = inlineNest{orNil(r, inner()), testkit.Pick[any](r, nil, nil, "", 1)}
		case field == 5:
			n.Texts = someOf(r, r.Text)
		case field == 6:
			n.Text = new(testkit.Pick(r, "", r.Text()))
		case field == 7:
			n.Numbers = make([]int32, testkit.Pick(r, 0, 1, 5, kernel.MaxElements, kernel.MaxElements+1))
		case field == 8:
			n.Flags = someOf(r, func() *bool { return orNil(r, r.OneIn(2)) })
		case field == 9:
			n.Nothing = make([]struct{}, r.IntN(3))
		case field == 10:
			n.Rows = someOf(r, func() [2]float64 { return [2]float64{float(), float()} })
		default:
			n.Stop = new(float())
		}
	}
	return n
}

func TestNestedValuesAreWrittenRightly(t *testing.T) {
	r := testkit.NewRand(1)
	compareEach(t, func(c *difftest.Case, a *api) {
		for range scaled(1000) {
			r.Flawed = r.OneIn(30)
			v := someOf(r, func() nest { return newNest(r, 3) })
			a.compareMarshal(c, v)
			var got, want bytes.Buffer
			if err := a.std.write(&want, v); (a.write(&got, v) == nil) != (err == nil) || err == nil && got.String() != want.String() {
				t.Fatalf("%s wrote\n%s\nwant\n%s", a.name, &got, &want)
			}
		}
	})
}

func TestSlicesOfStructsNestToAnyDepth(t *testing.T) {
	compareEach(t, func(c *difftest.Case, a *api) {
		for _, depth := range []int{kernel.MaxDescent / 2, kernel.MaxDescent, 499, 501, 4999, 5000} {
			for _, v := range []nest{{}, {Stop: new(math.NaN())}, {Texts: []string{"a"}}} {
				for range depth {
					v = nest{Values: []nest{{}, v}}
				}
				c.Compare(difftest.Trial{Call: "Marshal", Run: func(side difftest.Side, o *difftest.Outcome) {
					out, err := difftest.Of(side, a.std, a).marshal(v)
					o.Error("error", err)
					o.Fact("output", string(out))
				}})
			}
		}
		cycle := make([]nest, 1)
		cycle[0].Values = cycle
		if _, err := a.marshal(cycle); err == nil {
			t.Errorf("%s takes a cycle", a.name)
		}
	})
}

// The methods of an embedded time are not called, unless the struct overrides them.
type (
	stamp    struct{ time.Time }
	ownStamp struct{ time.Time }
)

func (ownStamp) MarshalJSON() ([]byte, error) { return []byte("1"), nil }
func (*ownStamp) UnmarshalJSON([]byte) error  { return nil }

func TestEmbeddedTimesAgree(t *testing.T) {
	type stamps struct {
		A stamp
		B *stamp
		C ownStamp
		D stamp `json:",string"` //nolint:staticcheck // v1 allows the tag here
	}
	compareEach(t, func(c *difftest.Case, a *api) {
		for _, year := range []int{-1, 1, 2026, 10000} {
			for _, offset := range []int{0, 90, -3600, 24 * 3600} {
				at := time.Date(year, 2, 28, 1, 2, 3, 400, time.FixedZone("", offset))
				a.compareEverywhere(c, stamp{at})
				a.compareEverywhere(c, stamps{stamp{at}, &stamp{at}, ownStamp{at}, stamp{at}})
			}
		}
		for _, value := range []string{`"2026-01-02T03:04:05.6+01:00"`, `"2024-02-29T03:04:05Z"`, `"2026-01-02T3:04:05Z"`, `"2026-01-02T03:04:05\u005a"`, `null`, `1`} {
			for _, name := range []string{"A", "B", "C", "D"} {
				a.compareUnmarshal(c, `{"`+name+`":`+value+`}`, zero[stamps])
				a.compareUnmarshal(c, `{"`+name+`":`+value+`,}`, zero[stamps])
			}
		}
	})
}
