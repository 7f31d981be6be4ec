package web_test

import (
	"bytes"
	"compress/gzip"
	stdjson "encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/jink-json/jink/internal/testkit"
	"github.com/jink-json/jink/jsonptr"
	"github.com/jink-json/jink/rawjson"
	"github.com/jink-json/jink/web"
)

// The rules for headers and statuses are tested through real servers, in ./frameworks.

// outcome sums up the result of binding body to a T: the status, and each problem as pointer@line:column detail.
func outcome[T any](body string, opts ...web.Option) string {
	_, err := web.BindBytes[T]([]byte(body), opts...)
	if err == nil {
		return "ok"
	}
	e := err.(*web.Error)
	parts := []string{fmt.Sprint(e.Status)}
	for _, p := range e.Problems {
		parts = append(parts, fmt.Sprintf("%s@%d:%d %s", p.Pointer, p.Line, p.Column, p.Detail))
	}
	return strings.Join(parts, " | ")
}

func expect(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}

type Audit struct {
	By string `json:"by" web:"required"`
}

type part struct {
	ID    int             `json:"id" web:"required"`
	Parts []part          `json:"parts"`
	Named map[string]part `json:"named"`
	Spare *part           `json:"spare"`
	Audit Audit           `json:"audit"`
}

func TestRequired(t *testing.T) {
	const absent = " a value is required"
	expect(t, outcome[part](`{"id":0,"spare":null,"audit":null,"parts":[{"id" : 0,"audit":{"by":""}}]}`), "ok")
	expect(t, outcome[part](`{"ID":1}`), `422 | /ID@1:7 the name must be spelled "id"`)
	expect(t, outcome[part](`{"id":null}`), "422 | /id@1:7"+absent)
	expect(t, outcome[part](`{"spare":{"id":1},"audit":{}}`), "422 | /audit/by@1:27"+absent+" | /id@1:1"+absent)
	expect(t, outcome[part](`{"id":1,"parts":[{"id":1},{},null],"named":{"a/b":{},"c":null}}`),
		"422 | /parts/1/id@1:27"+absent+" | /parts/2@1:30"+absent+" | /named/a~1b/id@1:51"+absent+" | /named/c@1:58"+absent)
	expect(t, outcome[Audit](`{"by":1}`), "422 | /by@1:7 expected a string")

	type promoted struct {
		*Audit
		Serial int `json:"serial,string" web:"required"`
	}
	expect(t, outcome[promoted](`{"by":"a","serial":"0"}`), "ok")
	expect(t, outcome[promoted](`{"serial":"null"}`), "422 | /serial@1:11"+absent+" | /by@1:1"+absent)

	if _, err := web.Parse[part]([]byte(`{"parts":[null]}`)); err != nil {
		t.Errorf("Parse heeds the tag: %v", err)
	}
}

func TestRequiredBehindListsAndPointers(t *testing.T) {
	type nested struct {
		Rows  [][]Audit
		Maybe []*Audit
		Lists map[string][]Audit
		Twice **Audit
	}
	const absent = " a value is required"
	expect(t, outcome[nested](`{"Rows":[null,[{}]],"Maybe":[null,{}],"Lists":{"":[null]},"Twice":{}}`),
		"422 | /Rows/1/0/by@1:16"+absent+" | /Maybe/0@1:30"+absent+" | /Maybe/1/by@1:35"+absent+" | /Lists//0@1:52"+absent+" | /Twice/by@1:67"+absent)
}

func TestAFieldThatCannotBeSetIsTheServersFault(t *testing.T) {
	type blocked struct {
		*item
		N int
	}
	expect(t, outcome[blocked](`{"N":1}`), "ok")
	for _, body := range []string{`{"sku":"a"}`, `{"N":"","sku":"a"}`} {
		_, err := web.BindBytes[blocked]([]byte(body))
		if e, ok := err.(*web.Error); !ok || e.Status != 500 || e.Problems != nil || !strings.Contains(e.Err.Error(), "unexported struct") {
			t.Errorf("%s: got %#v", body, err)
		}
	}
}

// Each kind of field has a fast path of its own, and a run of scalars has another.
func TestRequiredOfEachKind(t *testing.T) {
	type kinds struct {
		A string         `web:"required"`
		B int64          `web:"required"`
		C bool           `web:"required"`
		D float64        `web:"required"`
		E *int           `web:"required"`
		F []int          `web:"required"`
		G map[string]int `web:"required"`
		H any            `web:"required"`
		I counted        `web:"required"`
	}
	members := strings.Fields(`"A":"" "B":0 "C":false "D":0 "E":0 "F":[] "G":{} "H":0 "I":0`)
	object := func(members []string) string { return "{" + strings.Join(members, ",") + "}" }
	expect(t, outcome[kinds](object(members)), "ok")
	for k, member := range members {
		name := member[1:2]
		null := object(slices.Replace(slices.Clone(members), k, k+1, member[:4]+"null"))
		expect(t, outcome[kinds](null), fmt.Sprintf("422 | /%s@1:%d a value is required", name, strings.Index(null, "null")+1))
		expect(t, outcome[kinds](object(slices.Delete(slices.Clone(members), k, k+1))), "422 | /"+name+"@1:1 a value is required")
	}
}

func TestRequiredInAWideStruct(t *testing.T) {
	var fields []reflect.StructField
	var members []string
	for k := range 300 {
		fields = append(fields, reflect.StructField{Name: fmt.Sprint("F", k), Type: reflect.TypeFor[int](), Tag: `web:"required"`})
		if k != 290 {
			members = append(members, fmt.Sprintf(`"F%d":%d`, k, k))
		}
	}
	err := web.GinBinding(nil).BindBody([]byte("{"+strings.Join(members, ",")+"}"), reflect.New(reflect.StructOf(fields)).Interface())
	expect(t, fmt.Sprint(err), `a value is required at "/F290" (line 1, column 1)`)
}

func TestAllProblemsComeAtOnce(t *testing.T) {
	const body = "\ufeff{\"name\":1,\r\n\"é\":0,\"host\":\"x\",\"ranks\":{\"x\":1,\"2\":[]},\r\n\"wrapped\":{\"sku\":1},\"due\":0,\"serial\":1,\"paid\":{}}"
	expect(t, outcome[order](body, web.RejectUnknownNames()), strings.Join([]string{
		"422",
		"/name@1:9 expected a string",
		"/é@2:5 unknown name",
		"/host@2:14 expected an IP address",
		"/ranks/x@2:31 expected an integer from -128 to 127 as the name",
		"/ranks/2@2:37 expected an integer",
		"/wrapped/sku@3:18 expected a string",
		"/due@3:27 expected an RFC 3339 time",
		"/serial@3:38 expected a quoted number: an integer from 0 to 65535",
		"/paid@3:47 expected true or false",
	}, " | "))
	expect(t, outcome[order](`{"x":[{"a":1,"a":2},{"a":3}],"name":"","n\u0061me":""}`), "400 | /x/0/a@1:14 duplicate name | /name@1:40 duplicate name")
	expect(t, outcome[order](`{"ranks":{"1":1,"01":2}}`), "400 | /ranks/01@1:17 duplicate name")
}

func TestProblemsAreBounded(t *testing.T) {
	long := strings.Repeat("SECRET", 100000)
	for _, body := range []string{
		`{"a":[` + strings.Repeat("1,", 1000) + `1]}`,
		`{"a":[` + strings.Repeat("{},", 1000) + `{}]}`,
		`{"a":[{` + strings.Repeat(`"id":1,`, 1000) + `"id":1}]}`,
		`{"` + long + `":[` + strings.Repeat("1,{},", 1000) + `1]}`,
	} {
		var err error
		allocated := testkit.Allocated(func() { _, err = web.BindBytes[map[string][]part]([]byte(body)) })
		e, ok := err.(*web.Error)
		if !ok || len(e.Problems) != web.MaxProblems || strings.Contains(e.Error(), "SECRET") || allocated > 16<<20 {
			t.Errorf("%.30s: %.200v after allocating %d bytes", body, err, allocated)
		}
	}
}

// counted refuses odd digits, and counts its calls.
type counted struct{}

var calls int

func (*counted) UnmarshalJSON(text []byte) error {
	if calls++; text[0]%2 == 1 {
		return fmt.Errorf("SECRET: %w", web.Invalid("must be even"))
	}
	return nil
}

func TestMethodsRunOnce(t *testing.T) {
	calls = 0
	expect(t, outcome[[]counted](`[0,1,2,3]`), "422 | /1@1:4 must be even | /3@1:8 must be even")
	_, err := web.Parse[[]counted]([]byte(`[0,2,4,5,6]`))
	expect(t, fmt.Sprint(calls, " ", err), `8 must be even at "/3" (line 1, column 8)`)
}

// boxed binds its own value.
type boxed struct{ part }

func (b *boxed) UnmarshalJSON(text []byte) (err error) {
	b.part, err = web.BindBytes[part](text)
	return err
}

// pair blames a part of its value.
type pair struct{}

func (*pair) UnmarshalJSON([]byte) error { return web.InvalidAt("/1", "too small") }

func TestPointersOfMethodsLeadFromTheirValue(t *testing.T) {
	expect(t, outcome[map[string]pair](`{"a":[2, 1],"b":0}`), "422 | /a/1@1:10 too small | /b/1@1:17 too small")
	expect(t, outcome[[]boxed](`[{"id":1},{"audit":{"by":2},"id":1}]`), "422 | /1/audit/by@1:26 expected a string")
}

// guarded binds its own value in the way that the manual shows.
type guarded struct {
	Admin bool `json:"admin" web:"required"`
}

func (g *guarded) UnmarshalJSON(text []byte) error {
	type plain guarded
	v, err := web.BindBytes[plain](text)
	*g = guarded(v)
	return err
}

func TestAMethodCanKeepTheRules(t *testing.T) {
	expect(t, outcome[guarded](`{"admin":false,"ADMIN":true}`), "400 | /ADMIN@1:24 duplicate name")
	expect(t, outcome[[]guarded](`[{},null]`), "422 | /0/admin@1:2 a value is required | /1@1:5 a value is required")
}

type byValue struct{ N int }

func (v byValue) Validate() error {
	if v.N == 0 {
		return nil
	}
	return errors.Join(web.InvalidAt("/N", "must be zero"), errors.New("SECRET"), web.InvalidAt("absent", "is needed"))
}

type byPointer []int

func (*byPointer) Validate() error { return web.Invalid("never") }

func TestValidation(t *testing.T) {
	const refused = "422 | /N@1:7 must be zero | /absent@1:2 is needed | @1:2 invalid value"
	expect(t, outcome[byValue](`{"N":0}`), "ok")
	expect(t, outcome[byValue](` {"N":1}`), refused)
	expect(t, outcome[*byValue](` {"N":1}`), refused)
	expect(t, outcome[*byValue](`null`), "422 | @1:1 the body must not be null")
	expect(t, outcome[byPointer](`{}`), "422 | @1:1 expected an array")

	seen := func(v any) error { return web.Invalid(fmt.Sprintf("%T", v)) }
	expect(t, outcome[byPointer](`[]`, web.Validator(seen)), "422 | @1:1 never | @1:1 *web_test.byPointer")
	expect(t, outcome[*item](`{}`, web.Validator(seen)), "422 | @1:1 *web_test.item")
	expect(t, outcome[any](`{}`, web.Validator(seen)), "422 | @1:1 map[string]interface {}")
	expect(t, outcome[item](`{}`, web.Validator(func(v *item) error { return seen(v) })), "422 | @1:1 *web_test.item")
	expect(t, outcome[*item](`{}`, web.Validator(func(v item) error { return seen(v) })), "422 | @1:1 web_test.item")
	expect(t, outcome[item](`{}`, web.Validator(func(item) error { return (*web.Error)(nil) })), "422 | @1:1 invalid value")
	expect(t, outcome[item](`{}`, web.Validator(func(order) error { return nil })), "500")

	if _, err := web.Parse[byPointer]([]byte(`[]`)); err != nil {
		t.Errorf("Parse calls Validate: %v", err)
	}
}

func TestGzipThatNeverEnds(t *testing.T) {
	var empty bytes.Buffer
	if err := gzip.NewWriter(&empty).Close(); err != nil {
		t.Fatal(err)
	}
	r := post(io.NopCloser(testkit.Repeat("", empty.String(), 1<<40, "")))
	r.Header.Set("Content-Type", "application/json")
	r.Header.Set("Content-Encoding", "gzip")
	if _, err := web.Bind[any](r, web.MaxBytes(100)); !errors.Is(err, rawjson.ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}

// otherCase reports whether v has a name that encoding/json would match to a field of order, and Bind would refuse.
func otherCase(v any) bool {
	names := strings.Fields("name items due paid blob host stock wrapped ranks serial label extra sku count")
	switch v := v.(type) {
	case []any:
		return slices.ContainsFunc(v, otherCase)
	case map[string]any:
		for name, member := range v {
			if otherCase(member) || slices.ContainsFunc(names, func(s string) bool { return s != name && strings.EqualFold(s, name) }) {
				return true
			}
		}
	}
	return false
}

// refusesALoss reports whether err is for something that encoding/json would make up or round.
func refusesALoss(err error) bool {
	return err != nil && (strings.Contains(err.Error(), "a value is required") || strings.Contains(err.Error(), "too many digits"))
}

func FuzzBind(f *testing.F) {
	r := testkit.NewRand(2)
	for range 200 {
		f.Add(r.JSON(4))
	}
	f.Add([]byte(`{"items":[{},[],{"count":"1"}],"due":{"a":1},"stock":{"":{}},"ranks":{"x":1,"+1":2},"host":"x"}`))
	f.Add([]byte(`{"name":"a","serial":"1","label":"\"a\"","blob":"QQ==","wrapped":{"sku":"a"},"extra":[1,{"a":null}]}`))
	f.Add([]byte(`{"id":1,"parts":[{"id":null},null,{}],"named":{"a":{"spare":{}}},"audit":{"by":""}}`))
	f.Fuzz(func(t *testing.T, body []byte) {
		clean := bytes.TrimPrefix(body, []byte("\ufeff"))
		_, err := web.BindBytes[part](body, web.RejectUnknownNames())
		checkPlaces(t, clean, err)
		got, err := web.BindBytes[order](body)
		checkPlaces(t, clean, err)

		status := 0
		if err != nil {
			status = err.(*web.Error).Status
		}
		if rawjson.Validate(clean, rawjson.Strict()) != nil {
			if status != 400 {
				t.Fatalf("%q: got %v", body, err)
			}
			return
		}
		var untyped any
		_ = stdjson.Unmarshal(clean, &untyped) // a number may be too large
		if untyped == nil || otherCase(untyped) || errors.Is(err, rawjson.ErrDuplicateName) || refusesALoss(err) {
			return
		}
		var want order
		if fits := stdjson.Unmarshal(clean, &want) == nil; fits && !reflect.DeepEqual(got, want) || fits != (err == nil) || !fits && status != 422 {
			t.Fatalf("%q: got %+v, %v; want %+v", body, got, err, want)
		}
	})
}

// checkPlaces checks that the value at each problem's line and column is the one at its pointer.
func checkPlaces(t *testing.T, body []byte, err error) {
	e, ok := err.(*web.Error)
	if !ok || e.Status != 422 {
		return
	}
	lines := bytes.SplitAfter(body, []byte("\n"))
	for _, p := range e.Problems {
		text := bytes.Join(lines[p.Line-1:], nil)
		for range p.Column - 1 {
			_, size := utf8.DecodeRune(text)
			text = text[size:]
		}
		value, err := jsonptr.Raw(body, p.Pointer)
		if err != nil && p.Detail == "a value is required" {
			value, err = jsonptr.Raw(body, p.Pointer[:strings.LastIndexByte(p.Pointer, '/')])
		}
		// In a longer body the pointer may have been cut.
		if err != nil || len(body) < 128 && !bytes.HasPrefix(text, value) {
			t.Fatalf("%q: %+v leads to %q, %v", body, p, value, err)
		}
	}
}

// BenchmarkRefuse compares accepting a body of about 900 KB with refusing it for its last value.
func BenchmarkRefuse(b *testing.B) {
	rows := `{"items":[` + strings.Repeat(`{"sku":"ABC-123456","count":2},`, 30000)
	for _, call := range []struct {
		name   string
		decode func([]byte, ...web.Option) (order, error)
	}{{"Parse", web.Parse[order]}, {"BindBytes", web.BindBytes[order]}} {
		for _, last := range [][2]string{
			{"accept", `{}]}`}, {"range", `{"count":256}]}`}, {"method", `{}],"host":"x"}`}, {"syntax", `{},]}`}, {"twice", `{"sku":"","sku":1}]}`},
		} {
			body := []byte(rows + last[1])
			b.Run(call.name+"/"+last[0], func(b *testing.B) {
				for b.Loop() {
					if _, err := call.decode(body); (err == nil) != (last[0] == "accept") {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
