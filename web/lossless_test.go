package web_test

import (
	stdjson "encoding/json"
	"fmt"
	"math/big"
	"net"
	"net/netip"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/jink-json/jink/internal/testkit"
	"github.com/jink-json/jink/web"
)

type record struct {
	Count  int `json:"count"`
	Label  string
	Flag   *bool
	Ratio  float64
	Small  []float32
	Pair   [2]int8 `json:"pair"`
	Grid   [][1]float64
	Names  []string
	Flags  map[string]bool
	Sizes  map[string]*float64
	Hosts  []netip.Addr
	Extra  any `json:"extra"`
	Others []*record
}

// writeValue returns text that mostly fits t.
func writeValue(r *testkit.Rand, t reflect.Type, depth int) string {
	if r.IntN(12) == 0 {
		return testkit.Pick(r, "null", "null", "null", "[]", `""`, "1")
	}
	list := func(n int, item func(k int) string) string {
		items := make([]string, n)
		for k := range items {
			items[k] = item(k)
		}
		return strings.Join(items, ",")
	}
	number := testkit.Pick(r, "0", "-7", "1", "100", "0.1", "16777217", "9007199254740992", "9007199254740993", "-12345678901234567890123")
	switch t.Kind() {
	case reflect.Pointer:
		return writeValue(r, t.Elem(), depth)
	case reflect.Bool:
		return testkit.Pick(r, "true", "false")
	case reflect.String:
		return testkit.Pick(r, `""`, `"é"`, `"\ud800"`, `"a\n"`)
	case reflect.Interface:
		return testkit.Pick(r, number, "["+number+",null]", `{"a":`+number+`,"A":1}`)
	case reflect.Slice, reflect.Array:
		return "[" + list(r.IntN(depth+1), func(int) string { return writeValue(r, t.Elem(), depth-1) }) + "]"
	case reflect.Map:
		return "{" + list(r.IntN(3), func(k int) string { return fmt.Sprintf(`"k%d":%s`, k, writeValue(r, t.Elem(), depth)) }) + "}"
	case reflect.Struct:
		if t == reflect.TypeFor[netip.Addr]() {
			return `"::1"`
		}
		return "{" + list(r.IntN(3), func(int) string {
			f := t.Field(r.IntN(t.NumField()))
			name := testkit.Pick(r, f.Name, strings.ToLower(f.Name), strings.ToLower(f.Name), strings.ToUpper(f.Name))
			return fmt.Sprintf("%q:%s", name, writeValue(r, f.Type, depth))
		}) + "}"
	}
	return number
}

// readsBack reports whether v holds sent, which was decoded with UseNumber.
func readsBack(sent any, v reflect.Value) bool {
	for (v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface) && !v.IsNil() {
		v = v.Elem()
	}
	switch sent := sent.(type) {
	case nil:
		return v.Kind() >= reflect.Interface && v.Kind() <= reflect.Slice && v.IsNil()
	case stdjson.Number:
		if strings.Contains(sent.String(), ".") {
			return v.CanFloat()
		}
		return v.CanInt() && fmt.Sprint(v) == sent.String() || v.CanFloat() && fmt.Sprintf("%.0f", v.Float()) == sent.String()
	case []any:
		for k, elem := range sent {
			if k >= v.Len() || !readsBack(elem, v.Index(k)) {
				return false
			}
		}
		return v.Len() == len(sent)
	case map[string]any:
		for name, member := range sent {
			if v.Kind() == reflect.Map && !readsBack(member, v.MapIndex(reflect.ValueOf(name))) {
				return false
			}
			if v.Kind() != reflect.Struct {
				continue
			}
			// For a field, null is the same as no member.
			field := v.FieldByNameFunc(func(field string) bool { return strings.EqualFold(field, name) })
			if member == nil && !field.IsZero() || member != nil && !readsBack(member, field) {
				return false
			}
		}
		return true
	}
	return fmt.Sprint(v) == fmt.Sprint(sent) || sent == "" && v.IsZero()
}

// laxRecord is a record that encoding/json decodes.
type laxRecord record

func (r *laxRecord) UnmarshalJSON(text []byte) error { return stdjson.Unmarshal(text, (*record)(r)) }

func TestAnAcceptedBodyCanBeReadBack(t *testing.T) {
	t.Run("by the engine", checkAcceptedBodies[record])
	t.Run("by a method", checkAcceptedBodies[laxRecord])
}

func checkAcceptedBodies[T record | laxRecord](t *testing.T) {
	r, accepted := testkit.NewRand(3), 0
	const bodies = 20000
	for range bodies {
		body := writeValue(r, reflect.TypeFor[record](), 3)
		got, err := web.BindBytes[T]([]byte(body))
		if err != nil {
			continue
		}
		accepted++
		var sent any
		dec := stdjson.NewDecoder(strings.NewReader(body))
		dec.UseNumber()
		if err := dec.Decode(&sent); err != nil || !readsBack(sent, reflect.ValueOf(got)) {
			t.Fatalf("%s gives %+v, %v", body, got, err)
		}
	}
	if accepted < bodies/3 {
		t.Errorf("only %d bodies were accepted", accepted)
	}
}

func TestNothingIsDroppedOrMadeUp(t *testing.T) {
	const absent, rounded = " a value is required", " the integer has too many digits to be kept exactly"
	for body, want := range map[string]string{
		`{"label":"a","FLAG":true,"others":[null],"sizes":{"a":null},"extra":[null]}`: "ok",
		`{"label":"a","Label":"b"}`:           "400 | /Label@1:14 duplicate name",
		`{"Count":1}`:                         `422 | /Count@1:10 the name must be spelled "count"`,
		`{"pair":[1]}`:                        "422 | /pair@1:9 expected an array of 2 elements",
		`{"pair":[1,2,3]}`:                    "422 | /pair@1:9 expected an array of 2 elements",
		`{"pair":[1,null]}`:                   "422 | /pair/1@1:12" + absent,
		`{"grid":[[],null]}`:                  "422 | /grid/0@1:10 expected an array of 1 element | /grid/1@1:13" + absent,
		`{"names":[null],"flags":{"a":null}}`: "422 | /names/0@1:11" + absent + " | /flags/a@1:30" + absent,
		`{"hosts":[null]}`:                    "422 | /hosts/0@1:11" + absent,
		`{"extra":[9007199254740993]}`:        "422 | /extra/0@1:11" + rounded,
		`{"extra":[9007199254740992,1e300,0.1234567890123456789]}`: "ok",
		`{"ratio":9007199254740993,"small":[1,16777217]}`:          "422 | /ratio@1:10" + rounded + " | /small/1@1:38" + rounded,
		`{"ratio":12345678901234567000}`:                           "ok", // as encoders write that float
	} {
		expect(t, body+" "+outcome[record](body), body+" "+want)
		expect(t, body+" "+outcome[laxRecord](body), body+" "+want)
	}
	expect(t, outcome[any](`9007199254740993`, web.UseNumber()), "ok")
	expect(t, outcome[[]big.Int](`[1,null]`), "422 | /1@1:4"+absent)
	expect(t, outcome[[]*big.Int](`[1,null]`), "ok")
}

type (
	UUID    [16]byte
	Decimal struct{}
	orderID struct{ UUID }
	day     time.Time
)

func (*UUID) UnmarshalText(text []byte) error    { return fmt.Errorf("SECRET %s", text) }
func (*Decimal) UnmarshalJSON(text []byte) error { return fmt.Errorf("SECRET %s", text) }

func (d *day) UnmarshalText(text []byte) error {
	t, err := time.Parse(time.DateOnly, string(text))
	*d = day(t)
	return err
}

func TestProblemsSayWhatIsExpected(t *testing.T) {
	for _, tt := range [][2]string{
		{outcome[UUID](`"x"`), "a UUID"},
		{outcome[*orderID](`1`), "a UUID"},
		{outcome[Decimal](`"x"`), "a decimal number"},
		{outcome[big.Int](`1.5`), "an integer"},
		{outcome[net.IP](`"x"`), "an IP address"},
		{outcome[optional[netip.Addr]](`"x"`), "an IP address"},
		{outcome[day](`"x"`), "a time like 2001-12-31"},
		{outcome[int](`"1"`), "an integer"},
		{outcome[int](`1.0`), "an integer, with no fraction or exponent"},
		{outcome[uint64](`-1`), "an integer of 0 or more"},
		{outcome[int32](`3000000000`), "an integer from -2147483648 to 2147483647"},
		{outcome[float32](`"1"`), "a number"},
		{outcome[float32](`1e39`), "a number that fits 32-bit floating point"},
	} {
		expect(t, tt[0], "422 | @1:1 expected "+tt[1])
	}
	type quoted struct {
		Ratio float64 `json:",string"`
	}
	expect(t, outcome[quoted](`{"ratio":1}`), "422 | /ratio@1:10 expected a quoted number")
}

func TestNullIsNoNumber(t *testing.T) {
	type numbers struct {
		List  []stdjson.Number
		Map   map[string]stdjson.Number
		Maybe []*stdjson.Number
		Field stdjson.Number
	}
	const absent = " a value is required"
	expect(t, outcome[numbers](`{"List":[1,null],"Map":{"a":null}}`), "422 | /List/1@1:12"+absent+" | /Map/a@1:29"+absent)
	expect(t, outcome[numbers](`{"List":[1],"Maybe":[null],"Field":null}`), "ok")
}

func TestQuotedFloatsAreFiniteAndExact(t *testing.T) {
	type prices struct {
		One    float64  `json:",string"`
		Maybe  *float32 `json:",string"`
		ByRate map[float64]int
	}
	expect(t, outcome[prices](`{"One":"-Inf"}`), "422 | /One@1:8 expected a finite number")
	expect(t, outcome[prices](`{"Maybe":"-infinity"}`), "422 | /Maybe@1:10 expected a finite number")
	expect(t, outcome[prices](`{"One":"-1.5"}`), "ok")
	if stdjson.Unmarshal([]byte(`{"ByRate":{"1.5":1}}`), new(prices)) != nil {
		return // Go 1.26 takes neither NaN nor floats as keys
	}
	expect(t, outcome[prices](`{"One":"NaN"}`), "422 | /One@1:8 expected a finite number")
	expect(t, outcome[prices](`{"ByRate":{"1.5":1}}`), "ok")
	expect(t, outcome[prices](`{"ByRate":{"NaN":1}}`), "422 | /ByRate/NaN@1:18 expected a finite number")
	expect(t, outcome[prices](`{"ByRate":{"9007199254740993":1}}`), "422 | /ByRate/9007199254740993@1:31 the integer has too many digits to be kept exactly")
}
