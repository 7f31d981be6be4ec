package reliability

import (
	"fmt"
	"io"
	"math"
	"net/netip"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/jink-json/jink/internal/scan"
	"github.com/jink-json/jink/internal/testkit"
	"github.com/jink-json/jink/internal/testkit/difftest"
)

// Each start of the last number is in range, and so must not be stored before its end arrives.
func TestCutNumberIsNotStoredInArray(t *testing.T) {
	text := "[" + strings.Repeat(" ", 40) + "1,2,3.5e1000]"
	compareEach(t, func(c *difftest.Case, a *api) {
		for cut := range len(text) {
			for _, target := range []func() any{zero[[3]float64], zero[[3]float32], zero[[]float64]} {
				c.Compare(difftest.Trial{Call: "read", Input: []byte(text), Subject: target, Traits: difftest.FromReader, Run: func(side difftest.Side, o *difftest.Outcome) {
					v := target()
					o.Error("error", difftest.Of(side, a.std, a).read(io.MultiReader(strings.NewReader(text[:cut]), strings.NewReader(text[cut:])), v))
					o.Fact("target", difftest.Dump(v))
				}})
			}
		}
	})
}

func TestPointersToSiblingsAreWrittenInOrder(t *testing.T) {
	type siblings struct {
		P *int64
		N int64
		Q *bool
		B bool
		R *string
		S string
	}
	target := func() any {
		s := new(siblings)
		s.P, s.Q, s.R = &s.N, &s.B, &s.S
		return s
	}
	compareEach(t, func(c *difftest.Case, a *api) {
		for _, text := range []string{
			`{"P":1,"N":2,"Q":true,"B":false,"R":"r","S":"s"}`,
			`{"P":null,"N":2,"Q":null,"B":false,"R":null,"S":"s","P":3,"N":4,"Q":true,"R":"r"}`,
			`{"P":null,"N":2,"Q":null,"P":3,"N":4,"Q":true}`,
		} {
			for range 150 { // the order has to be learned
				a.compareUnmarshal(c, text, target)
			}
		}
	})
}

// A branch cannot be staged, so its slices are sized by the lengths of earlier ones.
type branch struct {
	Leaf leaf
	Kids []branch
}

type leaf struct{}

func (*leaf) UnmarshalJSON([]byte) error { return nil }

func TestNestedSlicesDoNotAllTakeOneHint(t *testing.T) {
	long := `{"Kids":[` + strings.Repeat("{},", 2000) + "{}]},"
	text := []byte("[" + strings.Repeat(long, 3) + strings.Repeat(`{"Kids":[`, 500) + strings.Repeat("]}", 500) + strings.Repeat(" ", 50_000) + "]")
	eachAPI(t, func(t *testing.T, a *api) {
		var v []branch
		if got := testkit.Allocated(func() { must(t, a.unmarshal(text, &v)) }); got > 4<<20 {
			t.Errorf("%d bytes of text allocated %d", len(text), got)
		}
	})
}

func TestShortStringPointerFreesLongNeighbor(t *testing.T) {
	const size = 4 << 20
	text := []byte(`{"Kind":"k","ID":"id","Body":"` + strings.Repeat("x", size) + `"}`)
	eachAPI(t, func(t *testing.T, a *api) {
		before := testkit.SettledHeap()
		v := new(struct{ Kind, ID, Body *string })
		must(t, a.unmarshal(text, v))
		if len(*v.Body) != size {
			t.Fatalf("Body has %d bytes, want %d", len(*v.Body), size)
		}
		id := v.ID
		if kept := testkit.SettledHeap() - before; kept > size/2 {
			t.Errorf("%q keeps %d bytes", *id, kept)
		}
		runtime.KeepAlive(id)
	})
	runtime.KeepAlive(text)
}

func TestSingleStringsAgree(t *testing.T) {
	type named string
	compareEach(t, func(c *difftest.Case, a *api) {
		for _, length := range []int{0, 1, 6, 7, 8, 9, 15, 33, 47, 48, 60, 61, 62, 63} {
			for _, odd := range []string{"", "<", `"`, `\`, `\n`, "\n", "é", "\u2028", "\xff", "\x7f"} {
				for _, at := range []int{0, length / 2, length} {
					s := strings.Repeat("x", at) + odd + strings.Repeat("y", length-at)
					a.compareMarshal(c, s)
					a.compareMarshal(c, new(named(s)))
					a.compareUnmarshal(c, `"`+s+`"`, zero[named])
					a.compareUnmarshal(c, `"`+s, func() any { return new("old") })
				}
			}
		}
		a.compareMarshal(c, (*string)(nil))
	})
}

// The values of a sorted map are copied, and the room for a large one's must not be new each time.
func TestHugeMapReusesItsScratch(t *testing.T) {
	if testkit.Race {
		t.Skip("the race detector makes pools lose items")
	}
	type wide struct {
		Spare [100]string `json:"-"`
		N     int
	}
	m := map[int]wide{}
	for k := range 500 {
		m[k] = wide{N: k}
	}
	compareEach(t, func(c *difftest.Case, a *api) {
		a.compareMarshal(c, m)
		a.compareMarshal(c, m)
		least := int64(math.MaxInt64)
		for range 5 { // a collection may empty the pool
			least = min(least, testkit.Allocated(func() { must(t, a.write(io.Discard, m)) }))
		}
		if least > 100<<10 {
			t.Errorf("a call allocates %d bytes", least)
		}
	})
}

// The commonest errors are made from samples, which must fit at every point of every token.
func TestErrorsAgreeForEachByteInEachPlace(t *testing.T) {
	type record struct {
		S    string
		I    int8
		U    *uint16
		F    float64
		B    []bool
		M    map[string]struct{ N int }
		Any  any
		Rest []struct{ A [1]string }
	}
	const text = `{"S":"a\n\ud83d\ude00é","I":-12,"U":65535, "F":-0.5e+10,"B":[true,false,null],` +
		`"M":{"k":{"N":10},"l":{}},"x":1E2,"Any":[1.5,"s"],"Rest":[{"A":["t"]}]} `
	others := `"\,:[]{}09-+.eEtnux ` + "\x00\n\xff"
	if testing.Short() {
		others = `"\,}9.x`
	}
	compareEach(t, func(c *difftest.Case, a *api) {
		for at := range len(text) {
			for k := range len(others) {
				a.compareUnmarshal(c, text[:at]+others[k:k+1]+text[at+1:], zero[record])
				a.compareUnmarshal(c, text[:at]+others[k:k+1]+text[at:], zero[record])
				a.compareUnmarshal(c, text[:at]+others[k:k+1]+text[at:], zero[map[string]any])
			}
			a.compareUnmarshal(c, text[:at], zero[record])
			a.compareUnmarshal(c, text[at:], zero[float64])
		}
	})
}

// Once most lists of a type have one element, that is decoded in another way. So are the first entries of a map.
func TestSingleElementsAndStagedEntriesAgree(t *testing.T) {
	type item struct {
		ID   int
		Name *string
	}
	compareEach(t, func(c *difftest.Case, a *api) {
		singles := "[" + strings.Repeat(`[{"ID":1}],`, 200)
		for _, last := range []string{`[]`, `[null]`, `[{"ID":2},{"Name":"b"}]`, `[{"ID":"x"},{}]`, `[{"ID":2}`, `[{"ID":2} {}]`} {
			a.compareUnmarshal(c, singles+last+"]", zero[[][]item])
		}
		for _, count := range []int{1, 8, 9, 255, 256, 257, 600} {
			var members strings.Builder
			for k := range count {
				fmt.Fprintf(&members, `"key%d":{"ID":%[1]d,"Name":"n"},`, k)
			}
			for _, last := range []string{`"z":{}`, `"key0":{"ID":-1}`, `"z":{"ID":"x"}`, `"z":{"ID":}`, `z`} {
				a.compareUnmarshal(c, "{"+members.String()+last+"}", zero[map[string]item])
			}
		}
	})
}

// A filter of the keys so far spares most integers the search for a duplicate. It must know every spelling.
func TestIntegerKeysInEverySpelling(t *testing.T) {
	spellings := []string{"0", "-0", "5", "05", "+5", `\u0035`, "261", "-5"}
	compareEach(t, func(c *difftest.Case, a *api) {
		for _, first := range spellings {
			for _, second := range spellings {
				text := fmt.Sprintf(`{"7":0,"%s":1,"%s":2}`, first, second)
				a.compareUnmarshal(c, text, zero[map[int]int])
				a.compareUnmarshal(c, text, zero[map[uint8]int])
			}
		}
	})
}

// On Go 1.26 a named pointer hides the methods of its time.
func TestTimeBehindANamedPointer(t *testing.T) {
	type stamp *time.Time
	compareEach(t, func(c *difftest.Case, a *api) {
		for _, value := range []string{`"2020-01-02T03:04:05Z"`, `"2020"`, `true`, `{}`} {
			a.compareUnmarshal(c, `{"F":`+value+`,"G":1}`, zero[struct {
				F stamp
				G int
			}])
		}
	})
}

func TestDeepestValueOfTheWrongKind(t *testing.T) {
	text := strings.Repeat("[", scan.MaxDepth) + strings.Repeat("]", scan.MaxDepth)
	compareEach(t, func(c *difftest.Case, a *api) {
		for _, target := range []func() any{zero[netip.Addr], zero[fmt.Stringer]} {
			a.compareUnmarshal(c, text, target)
		}
	})
}

// A vandal runs when it is decoded.
type vandal func()

func (v vandal) UnmarshalJSON([]byte) error {
	v()
	return nil
}

func TestTimeThatIsDamagedDuringTheCallIsAnError(t *testing.T) {
	eachAPI(t, func(t *testing.T, a *api) {
		text := []byte(`{"A":1,"T":"2020-01-02T03:04:05Z"}` + strings.Repeat(" ", 8<<10)) // a short text would be copied
		target := struct {
			A vandal
			T time.Time
		}{A: func() { text[len(`{"A":1,"T":`)] = 'x' }}
		if err := a.unmarshal(text, &target); err == nil && target.T.Year() != 2020 {
			t.Errorf("got %v and no error", target.T)
		}
	})
}
