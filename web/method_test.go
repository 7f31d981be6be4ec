package web_test

import (
	"bytes"
	stdjson "encoding/json"
	"net/netip"
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/jink-json/jink/internal/testkit"
	"github.com/jink-json/jink/json"
	"github.com/jink-json/jink/web"
)

// lax passes its text to encoding/json, which knows nothing of web's rules.
type lax struct {
	Name  string   `json:"name" web:"required"`
	Admin bool     `json:"admin"`
	Trail []*Audit `json:"trail"`
	Boss  *lax     `json:"boss"`
}

func (l *lax) UnmarshalJSON(text []byte) error {
	type plain lax
	if text[0] == '"' {
		return stdjson.Unmarshal(text, &l.Name)
	}
	return stdjson.Unmarshal(text, (*plain)(l))
}

type optional[T any] struct {
	value T
	isSet bool
}

func (o *optional[T]) UnmarshalJSON(text []byte) error {
	o.isSet = true
	return stdjson.Unmarshal(text, &o.value)
}

type nullAudit struct {
	Value Audit
	Valid bool
}

func (n *nullAudit) UnmarshalJSON(text []byte) error { return stdjson.Unmarshal(text, &n.Value) }

type envelope[T any] struct{ Data T }

func (e *envelope[T]) UnmarshalJSON(text []byte) error {
	return stdjson.Unmarshal(text, (*struct{ Data T })(e))
}

type laxList []Audit

func (l *laxList) UnmarshalJSON(text []byte) error { return stdjson.Unmarshal(text, (*[]Audit)(l)) }

func TestTagsHoldInsideDecodingMethods(t *testing.T) {
	const absent = " a value is required"
	expect(t, outcome[[]lax](`["short",{"name":"","boss":null,"other":1}]`), "ok")
	expect(t, outcome[lax](`{"boss":{"name":null},"trail":[{},null]}`),
		"422 | /boss/name@1:17"+absent+" | /trail/0/by@1:32"+absent+" | /trail/1@1:35"+absent+" | /name@1:1"+absent)
	expect(t, outcome[map[string]*lax](`{"a":null}`), "422 | /a@1:6"+absent)
	expect(t, outcome[[]lax](`[null]`), "422 | /0@1:2"+absent)
	expect(t, outcome[lax](`{"NAME":""}`), `422 | /NAME@1:9 the name must be spelled "name"`)
	expect(t, outcome[laxList](`[{}]`), "422 | /0/by@1:2"+absent)
	expect(t, outcome[[]optional[Audit]](`[null,{"by":""},{}]`), "422 | /2/by@1:17"+absent)
	expect(t, outcome[nullAudit](`{"value":{"by":""}}`), "422 | /by@1:1"+absent)
	expect(t, outcome[[]envelope[Audit]](`[{"data":{"by":""}},{"data":{}}]`), "422 | /1/data/by@1:29"+absent)

	const twice = `{"name":"","admin":false,"ADMIN":true}`
	expect(t, outcome[lax](twice), "400 | /ADMIN@1:26 duplicate name")
	if got, err := web.Parse[lax]([]byte(twice)); err == nil {
		t.Errorf("Parse gives %+v", got)
	}
	if _, err := web.Parse[lax]([]byte(`{"ADMIN":true,"trail":[null]}`)); err != nil {
		t.Errorf("Parse heeds tags: %v", err)
	}
}

func TestTwoNamesForOneKeyInsideDecodingMethods(t *testing.T) {
	expect(t, outcome[optional[map[int]bool]](`{"1":false,"2":true}`), "ok")
	expect(t, outcome[optional[map[string]bool]](`{"1":false,"01":true}`), "ok")
	expect(t, outcome[optional[map[int]bool]](`{"1":false,"01":true}`), "400 | /01@1:12 duplicate name")
	expect(t, outcome[envelope[[]map[netip.Addr]int]](`{"data":[{"::1":1,"0::1":2}]}`), "400 | /data/0/0::1@1:19 duplicate name")
	if got, err := web.Parse[optional[map[int]bool]]([]byte(`{"1":false,"+1":true}`)); err == nil {
		t.Errorf("Parse gives %+v", got)
	}
}

func TestAWrongTagRefusesEveryBody(t *testing.T) {
	type misspelt struct {
		Name string `web:"requird"`
	}
	type unknown struct {
		Name string `web:"required,max=3"`
	}
	type skipped struct {
		Name string `json:"-" web:"required"`
	}
	type embedded struct {
		Audit `web:"required"`
	}
	type deep struct {
		Rows map[string][]*optional[misspelt]
	}
	for target, want := range map[any][2]string{
		new(misspelt):                      {"Name", `"requird"`},
		new(unknown):                       {"Name", `"max=3"`},
		new(skipped):                       {"Name", "no member"},
		new(embedded):                      {"Audit", "no member"},
		new(deep):                          {"Name", `"requird"`},
		withTag(`web:required`):            {"Name", "malformed"},
		withTag(`json:"a",web:"required"`): {"Name", "malformed"},
	} {
		for _, body := range []string{`{}`, `{"Name":"a"}`, `{`} {
			e, _ := web.GinBinding(nil).BindBody([]byte(body), target).(*web.Error)
			if e == nil || e.Status != 500 || !strings.Contains(e.Err.Error(), want[0]) || !strings.Contains(e.Err.Error(), want[1]) {
				t.Errorf("%T, %s: got %#v", target, body, e)
			}
		}
	}
	if _, err := web.Parse[misspelt]([]byte(`{}`)); err != nil {
		t.Errorf("Parse heeds tags: %v", err)
	}
}

func withTag(tag reflect.StructTag) any {
	return reflect.New(reflect.StructOf([]reflect.StructField{{Name: "Name", Type: reflect.TypeFor[string](), Tag: tag}})).Interface()
}

// skipUnlessTextIsLent skips in a build whose engine gives methods copies, as it does without the bridge.
func skipUnlessTextIsLent(t *testing.T) {
	body := []byte(`[0]`)
	if err := json.Unmarshal(body, new(scribbler)); err != nil || body[0] == '[' {
		t.Skip("methods get copies")
	}
}

func TestNestedCallsShareOneCopy(t *testing.T) {
	skipUnlessTextIsLent(t)
	const depth = 300
	for _, innermost := range []string{`"word":"a"`, `"kids":[` + strings.Repeat("1,", 60) + `1]`} {
		body := []byte(strings.Repeat(`{"kids":[`, depth) + `{"pad":"` + strings.Repeat("x", 500_000) + `",` + innermost + `}` + strings.Repeat(`]}`, depth))
		var err error
		allocated := testkit.Allocated(func() { _, err = web.BindBytes[rebound](body) })
		// A copy for each level would take 150 MB.
		if (err == nil) != (innermost == `"word":"a"`) || allocated > 50<<20 {
			t.Errorf("%.20s: %.100v after allocating %d bytes", innermost, err, allocated)
		}
	}
}

// scribbler overwrites its text, and keeps it.
type scribbler struct{ text []byte }

func (s *scribbler) UnmarshalJSON(text []byte) error {
	s.text = text
	copy(text, bytes.Repeat([]byte{'"'}, len(text)))
	return nil
}

type scribbled struct {
	Inner scribbler
	Word  word
}

func (s *scribbled) UnmarshalJSON(text []byte) error {
	type plain scribbled
	v, err := web.BindBytes[plain](text)
	*s = scribbled(v)
	return err
}

func TestMethodsCannotReachTheBody(t *testing.T) {
	const text = `[{"inner":[1,2],"word":"bad"}]`
	body := []byte(text)
	_, err := web.BindBytes[[]scribbled](body)
	expect(t, string(body)+err.Error(), text+`is bad at "/0/word" (line 1, column 24)`)

	kept, err := web.Read[scribbler](post(strings.NewReader(`[1]`)))
	if _, later := web.Read[any](post(strings.NewReader(`[2]`))); err != nil || later != nil || string(kept.text) != `"""` {
		t.Errorf("got %q, %v, %v", kept.text, err, later)
	}
}

type tree struct {
	ID   int `json:"id" web:"required"`
	Kids []tree
}

func (t *tree) UnmarshalJSON(text []byte) error {
	type plain tree
	v, err := web.BindBytes[plain](text)
	*t = tree(v)
	return err
}

func TestNestedCallsInParallel(t *testing.T) {
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			for range 100 {
				expect(t, outcome[tree](`{"id":1,"kids":[{"id":2,"kids":[{"id":3}]},{}]}`), "422 | /kids/1/id@1:44 a value is required")
			}
		})
	}
	group.Wait()
}
