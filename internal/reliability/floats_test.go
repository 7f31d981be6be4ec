package reliability

import (
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/jink-json/jink/internal/testkit"
	"github.com/jink-json/jink/internal/testkit/difftest"
)

// floatText returns a number that is mostly valid, and often on or beside the midpoint of two floats.
func floatText(r *testkit.Rand, faults bool) string {
	digits := func(n int) string { return fmt.Sprint(r.Uint64()|1<<63, r.Uint64())[1:][:1+r.IntN(n)] }
	sign := testkit.Pick(r, "", "-")
	switch r.IntN(12) {
	case 0:
		return sign + strconv.FormatUint(1<<53|r.Uint64()>>11|1, 10) + testkit.Pick(r, "", ".0", ".001", "e1")
	case 1:
		midpoint := math.Float64frombits(math.Float64bits(float64(r.Float32()*1000+1)) | 1<<28)
		return sign + strconv.FormatFloat(midpoint, 'f', testkit.Pick(r, -1, 12, 14, 15, 16), 64)
	case 2:
		return sign + "1." + digits(18) + testkit.Pick(r, "e", "E+", "e-", "e-0") + strconv.Itoa(r.IntN(testkit.Pick(r, 20, 20, 38)))
	case 3:
		return sign + testkit.Pick(r, "0", "0.0", "0e5", "16777217", "9999999999999999999", "18446744073709551617", "0."+strings.Repeat("0", r.IntN(34))+digits(4))
	case 4:
		return sign + strconv.Itoa(r.IntN(100000))
	case 5:
		if faults && r.OneIn(20) {
			return testkit.Pick(r, r.Number(), string(r.JSON(1)), "01", "-01", "-", "1.", ".5", "-.5", "1.e1", "1e", "1e+", "1.2.3", "1-2", "--1", "1x", "1e100", "1e999", "", "\x01 1")
		}
	}
	return sign + strconv.Itoa(r.IntN(testkit.Pick(r, 1, 10, 1000))) + "." + digits(testkit.Pick(r, 4, 16, 20))
}

// floatLists returns a list of numbers, and a list of such lists that mostly have two.
func floatLists(r *testkit.Rand) (flat, nested string) {
	faults := r.OneIn(2)
	space := testkit.Pick(r, "", "", " ", "\n\t", "\r\n"+strings.Repeat(" ", r.IntN(70)))
	inner, comma := testkit.Pick(r, "", space), testkit.Pick(r, ",", ",", ",", " ,")+space
	list := func(count int, item func() string) string {
		items := make([]string, count)
		for i := range items {
			items[i] = item()
		}
		return "[" + inner + strings.Join(items, comma) + inner + "]"
	}
	number := func() string { return floatText(r, faults) }
	if r.OneIn(6) {
		number = func() string {
			return testkit.Pick(r, "7", "-12", "123456789012", "0", "-12", floatText(r, faults), "null")
		}
	}
	return list(r.IntN(testkit.Pick(r, 10, 40, 700)), number), list(r.IntN(testkit.Pick(r, 20, 20, 200)), func() string {
		if r.OneIn(50) {
			return list(testkit.Pick(r, 0, 1, 3, 3, 300), number)
		}
		return list(2, number)
	})
}

func (a *api) compareFloatLists(c *difftest.Case, text string) {
	for _, target := range []func() any{
		func() any { return new(any) },
		func() any { return new([]float64) },
		func() any { return new([]float32) },
		func() any { return new([12]float32{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}) },
		func() any { return new([]float64{1, 2, 3, 4, 5, 6}[:2]) },
		func() any { return new([]int64{1, 2, 3, 4, 5, 6}[:2]) },
		func() any { return new([][]float64) },
		func() any { return new([][]float32) },
		func() any { return new([][2]float64) },
		func() any { return new([][2]float32) },
	} {
		a.compareUnmarshal(c, text, target)
		c.Compare(difftest.Trial{Call: "read", Input: []byte(text), Subject: target, Traits: difftest.FromReader, Run: func(side difftest.Side, o *difftest.Outcome) {
			v, half := target(), len(text)/2
			o.Error("error", difftest.Of(side, a.std, a).read(io.MultiReader(strings.NewReader(text[:half]), strings.NewReader(text[half:])), v))
			o.Fact("target", difftest.Dump(v))
		}})
	}
}

func TestListsOfFloatsAreReadRightly(t *testing.T) {
	r := testkit.NewRand(1)
	compareEach(t, func(c *difftest.Case, a *api) {
		for range scaled(120) {
			flat, nested := floatLists(r)
			for _, text := range []string{flat, nested} {
				a.compareFloatLists(c, testkit.Pick(r, text, text, text, text[:r.IntN(len(text))], string(r.Damage([]byte(text)))))
			}
		}
	})
}

func FuzzFloatLists(f *testing.F) {
	r := testkit.NewRand(2)
	for range 10 {
		flat, nested := floatLists(r)
		f.Add(flat)
		f.Add(nested)
	}
	f.Fuzz(func(t *testing.T, text string) {
		compareEach(t, func(c *difftest.Case, a *api) { a.compareFloatLists(c, text) })
	})
}
