package web_test

import (
	"bytes"
	"cmp"
	"database/sql"
	stdjson "encoding/json"
	"errors"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/jink-json/jink/web"
)

type (
	// looseFloat takes a number with or without quotes.
	looseFloat float64
	// nullFloat and nullable have the layouts of guregu/null and oapi-codegen/nullable.
	nullFloat       struct{ sql.NullFloat64 }
	nullable[T any] map[bool]T
	taggedOptional  struct {
		Value float64 `json:"-"`
		IsSet bool    `json:"-"`
	}
)

func (f *looseFloat) UnmarshalJSON(text []byte) error {
	return stdjson.Unmarshal(bytes.Trim(text, `"`), (*float64)(f))
}

func (f *nullFloat) UnmarshalJSON(text []byte) error { return stdjson.Unmarshal(text, &f.Float64) }

func (o *taggedOptional) UnmarshalJSON(text []byte) error { return stdjson.Unmarshal(text, &o.Value) }

func (n *nullable[T]) UnmarshalJSON(text []byte) error {
	var v T
	err := stdjson.Unmarshal(text, &v)
	*n = nullable[T]{true: v}
	return err
}

func TestAnIntegerIsNotRoundedHoweverItIsWritten(t *testing.T) {
	targets := map[string]func(string, ...web.Option) string{
		"any": outcome[any], "float64": outcome[float64], "optional any": outcome[optional[any]], "optional pointer": outcome[optional[*float64]],
		"looseFloat": outcome[looseFloat], "nullFloat": outcome[nullFloat], "nullable": outcome[nullable[float64]],
	}
	for body, isRefused := range map[string]bool{
		"9007199254740993": true, "9007199254740993.0": true, "-9007199254740993.000": true,
		"9007199254740993e0": true, "9.007199254740993E+15": true, "90071992547409930e-1": true,
		"9007199254740992.0": false, "9007199254740993.5": false, "100.0": false, "9.007199254740992E15": false,
		"1e23": false, "6.02214076e23": false, "6.022140759999999870e+23": false, "1.7976931348623157e308": false,
	} {
		for name, bind := range targets {
			if got := bind(body); (got != "ok") != isRefused {
				t.Errorf("%s into %s: %s", body, name, got)
			}
		}
	}
	const rounded = "422 | @1:1 the integer has too many digits to be kept exactly"
	expect(t, outcome[float32](`1.6777217E7`), rounded)
	expect(t, outcome[[]float32](`[6.02214076e23,1.602176634e19]`), "ok")
	expect(t, outcome[taggedOptional](`9007199254740993`), rounded)
	expect(t, outcome[looseFloat](`"9007199254740993"`), rounded)
}

type (
	laxPair [2]int
	// The others convert in ways of their own, which lose nothing.
	exactAny struct{ value any }
	bitSet   [1]uint64
	weekdays [7]bool
	colour   [4]uint8
	gaps     []float64
	zeroGaps []float64
)

func (p *laxPair) UnmarshalJSON(text []byte) error { return stdjson.Unmarshal(text, (*[2]int)(p)) }

func (a *exactAny) UnmarshalJSON(text []byte) error {
	d := stdjson.NewDecoder(bytes.NewReader(text))
	d.UseNumber()
	return d.Decode(&a.value)
}

func (s *bitSet) UnmarshalJSON(text []byte) error {
	var bits []uint
	err := stdjson.Unmarshal(text, &bits)
	for _, bit := range bits {
		s[0] |= 1 << bit
	}
	return err
}

func (w *weekdays) UnmarshalJSON(text []byte) error {
	var days []int
	err := stdjson.Unmarshal(text, &days)
	for _, day := range days {
		w[day] = true
	}
	return err
}

func (c *colour) UnmarshalJSON(text []byte) error {
	var rgb [3]uint8
	err := stdjson.Unmarshal(text, &rgb)
	*c = colour{rgb[0], rgb[1], rgb[2], 255}
	return err
}

func (g *gaps) UnmarshalJSON(text []byte) error {
	*g = make(gaps, strings.Count(string(text), ",")+1)
	for k := range *g {
		(*g)[k] = math.NaN()
	}
	return stdjson.Unmarshal(text, (*[]float64)(g))
}

func (g *zeroGaps) UnmarshalJSON(text []byte) error {
	samples, err := web.BindBytes[[]*float64](text)
	for _, sample := range samples {
		*g = append(*g, *cmp.Or(sample, new(0.0)))
	}
	return err
}

func TestMethodsDropAndMakeUpNothing(t *testing.T) {
	const absent, two = " a value is required", " expected an array of 2 elements"
	expect(t, outcome[optional[[2]int]](`[1,2,3]`), "422 | @1:1"+two)
	expect(t, outcome[[]laxPair](`[[1,2],[1,2,3],[1]]`), "422 | /1@1:8"+two+" | /2@1:16"+two)
	expect(t, outcome[optional[[]int]](`[0,null]`), "422 | /1@1:4"+absent)
	expect(t, outcome[map[int]optional[map[int]string]](`{"1":{"2":null}}`), "422 | /1/2@1:11"+absent)
	const zoned = "2020-01-01T00:00:00+05:30"
	expect(t, outcome[optional[map[time.Time]int]](`{"`+zoned+`":null}`), "422 | /"+zoned+"@1:30"+absent)

	expect(t, outcome[optional[[]*int]](`[0,null]`), "ok")
	expect(t, outcome[[]optional[int]](`[0,null]`), "ok")
	expect(t, outcome[exactAny](`[9007199254740993,null]`), "ok")
	expect(t, outcome[[]bitSet](`[[],[1,5,7]]`), "ok")
	expect(t, outcome[weekdays](`[1,3,5]`), "ok")
	expect(t, outcome[colour](`[10,20,30]`), "ok")
	expect(t, outcome[gaps](`[1,null]`), "ok")
	if _, err := web.Parse[optional[[2]int]]([]byte(`[1,2,3]`)); err != nil {
		t.Errorf("Parse has Bind's rules: %v", err)
	}
}

func TestAMethodThatCallsBindMayFillIn(t *testing.T) {
	skipUnlessTextIsLent(t)
	expect(t, outcome[zeroGaps](`[1,null]`), "ok")
}

// An event binds only its head, and leaves the rest to encoding/json.
type event struct {
	Kind    string
	ID      float64
	Payload [2]int
}

func (e *event) UnmarshalJSON(text []byte) error {
	type plain event
	_, err := web.BindBytes[struct {
		Kind    string
		Payload stdjson.RawMessage
	}](text)
	return errors.Join(err, stdjson.Unmarshal(text, (*plain)(e)))
}

func TestBindInAMethodCoversOnlyWhatItDecodes(t *testing.T) {
	expect(t, outcome[event](`{"kind":"a","id":9007199254740993,"payload":[1,2,3]}`),
		"422 | /id@1:18 the integer has too many digits to be kept exactly | /payload@1:45 expected an array of 2 elements")
}
