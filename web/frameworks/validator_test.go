package frameworks

import (
	"errors"
	"net/netip"
	"slices"
	"testing"
	"time"

	"github.com/go-playground/validator/v10"

	"github.com/jink-json/jink/web"
)

func TestValidatorErrorsGetPointers(t *testing.T) {
	type Base struct {
		ID int `json:"id" validate:"gt=0"`
	}
	type leaf struct {
		N int `json:"n/~" validate:"lt=5"`
	}
	type tree struct {
		*Base
		List   [][]*leaf       `json:"list" validate:"dive,dive"`
		ByName map[string]leaf `json:"by_name" validate:"dive"`
		ByID   map[int]*leaf   `json:"by_id" validate:"dive"`
		Again  int             `validate:"eqfield=Hidden"`
		Hidden int             `json:"-" validate:"required"`
	}
	const body = `{"id":0,"list":[[],[{},{"n/~":5}]],"by_name":{"a":{},"a].b[":{"n/~":5}},"by_id":{"7":{"n/~":5}},"Again":1}`
	_, err := web.BindBytes[tree]([]byte(body), web.Validator(validator.New().Struct))
	want := `must satisfy the rule gt=0 at "/id" (line 1, column 7); ` +
		`must satisfy the rule lt=5 at "/list/1/1/n~1~0" (line 1, column 31); ` +
		`must satisfy the rule lt=5 at "/by_name/a].b[/n~1~0" (line 1, column 69); ` +
		`must satisfy the rule lt=5 at "/by_id/7/n~1~0" (line 1, column 93); ` +
		`must satisfy the rule eqfield at "/Again" (line 1, column 105); ` +
		`a value is required (line 1, column 1)`
	if err == nil || err.Error() != want {
		t.Errorf("\n got %v\nwant %s", err, want)
	}
}

type sku struct {
	Code string `validate:"min=2"`
}

// level prints all its values alike.
type level int

func (level) String() string { return "high" }

func expectPointers[T any](t *testing.T, body string, want ...string) {
	t.Helper()
	_, err := web.BindBytes[T]([]byte(body), web.Validator(validator.New().Struct))
	var got []string
	if e, ok := errors.AsType[*web.Error](err); ok {
		for _, p := range e.Problems {
			got = append(got, p.Pointer)
		}
	}
	slices.Sort(got) // the validator takes a map in any order
	if !slices.Equal(got, want) || (err == nil) != (want == nil) {
		t.Errorf("%s: got %q, %v; want %q", body, got, err, want)
	}
}

func TestValidatorTakesListsAndMaps(t *testing.T) {
	expectPointers[[]sku](t, `[{"Code":"ok"}]`)
	expectPointers[[]int](t, `[1]`)
	expectPointers[[]time.Time](t, `["2001-01-01T00:00:00Z"]`)
	expectPointers[[][]*sku](t, `[[null,{"code":"x"}],[{"Code":"ok"},{}]]`, "/0/1/code", "/1/1/Code")
	expectPointers[map[int]sku](t, `{"07":{"Code":"x"},"8":{"Code":"ok"}}`, "/07/Code")
}

func TestValidatorPointersUnderAnyKey(t *testing.T) {
	type under[K comparable] struct {
		M map[K][]sku `json:"m" validate:"dive,dive"`
	}
	expectPointers[under[uint8]](t, `{"m":{"7":[{"Code":"ok"},{"Code":"x"}]}}`, "/m/7/1/Code")
	expectPointers[under[level]](t, `{"m":{"1":[{"Code":"ok"}],"2":[{"Code":"x"}],"3":[],"4":[{"Code":"x"}]}}`, "/m/2/0/Code", "/m/4/0/Code")
	expectPointers[under[netip.Addr]](t, `{"m":{"0:0::1":[{"Code":"x"}]}}`, "/m/0:0::1/0/Code")
	expectPointers[under[time.Time]](t, `{"m":{"2001-01-01T00:00:00+05:45":[{"Code":"x"}]}}`, "/m/2001-01-01T00:00:00+05:45/0/Code")
}
