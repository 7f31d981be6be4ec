package decimal

import (
	"cmp"
	"fmt"
	"math/big"
	"testing"

	"github.com/jink-json/jink/internal/testkit"
)

func TestCompareAgainstRationals(t *testing.T) {
	r := testkit.NewRand(1)
	number := func() (Number, *big.Rat) {
		text := testkit.Pick(r, "", "-") + testkit.Pick(r, "0", "1", "10", "11", "101", "100") +
			testkit.Pick(r, "", ".0", ".1", ".01", ".10", ".011") + testkit.Pick(r, "", "e1", "E-1", "e+02", "e-00")
		exact, _ := new(big.Rat).SetString(text)
		return Parse(text), exact
	}
	for range 20000 {
		a, x := number()
		b, y := number()
		if want := x.Cmp(y); Compare(a, b) != want || (a == b) != (want == 0) || a.IsInteger() != x.IsInt() {
			t.Fatalf("%v and %v are read as %+v and %+v", x, y, a, b)
		}
	}
}

func TestHugeExponents(t *testing.T) {
	// Powers of ten in ascending order, each spelled three ways.
	var powers [][]Number
	for _, base := range []string{"-100000000000000000000", "-1000000000000000000", "0", "1000000000000000000", "100000000000000000000"} {
		for delta := range int64(9) {
			e, _ := new(big.Int).SetString(base, 10)
			spell := func(digits string, shift int64) Number {
				return Parse(fmt.Sprint(digits, "e", new(big.Int).Add(e, big.NewInt(delta-4+shift))))
			}
			powers = append(powers, []Number{spell("1", 0), spell("1000", -3), spell("0.001", 3)})
		}
	}
	for i, spellings := range powers {
		for j, others := range powers {
			for _, a := range spellings {
				if b := others[0]; Compare(a, b) != cmp.Compare(i, j) || (a == b) != (i == j) {
					t.Fatalf("%+v and %+v: got %d", a, b, Compare(a, b))
				}
			}
		}
	}
}
