package web_test

import (
	"bytes"
	stdjson "encoding/json"
	"errors"
	"io"
	"math"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/jink-json/jink/internal/testkit"
	"github.com/jink-json/jink/rawjson"
	"github.com/jink-json/jink/web"
)

type item struct {
	SKU   string `json:"sku"`
	Count uint8  `json:"count"`
}

type order struct {
	Name    string          `json:"name"`
	Items   []item          `json:"items"`
	Due     time.Time       `json:"due"`
	Paid    *bool           `json:"paid"`
	Blob    []byte          `json:"blob"`
	Host    netip.Addr      `json:"host"`
	Stock   map[string]int8 `json:"stock"`
	Wrapped wrapped         `json:"wrapped"`
	Ranks   map[int8]int    `json:"ranks"`
	Serial  uint16          `json:"serial,string"`
	Label   *string         `json:"label,string"`
	Extra   any             `json:"extra"`
}

// wrapped gives errors whose offsets are not those of the body.
type wrapped struct{ item }

func (w *wrapped) UnmarshalJSON(text []byte) error { return stdjson.Unmarshal(text, &w.item) }

func post(body io.Reader) *http.Request { return httptest.NewRequest(http.MethodPost, "/", body) }

func TestReadAccepts(t *testing.T) {
	const body = "\ufeff{\"name\":\"é\",\r\n\"items\":[{\"count\":2}],\"other\":0}\n"
	r := post(testkit.Chunked([]byte(body), 1))
	got, err := web.Read[order](r, web.MaxBytes(int64(len(body))), web.MaxDepth(3), web.MaxValues(6))
	if want := (order{Name: "é", Items: []item{{Count: 2}}}); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestReadRefuses(t *testing.T) {
	at := func(detail, pointer string, line, column int) web.Problem {
		return web.Problem{Detail: detail, Pointer: pointer, Line: line, Column: column}
	}
	unknown := web.RejectUnknownNames()
	plain := web.MaxBytes(web.DefaultMaxBytes)
	tests := []struct {
		body   string
		opt    web.Option
		status int
		want   web.Problem // Detail is a prefix
	}{
		{" ", plain, 400, web.Problem{Detail: "the body is empty"}},
		{`{"name":"SECRET"}`, web.MaxBytes(16), 413, web.Problem{Detail: "the body is longer than 16 bytes"}},
		{`{"items":[{},{}]}`, web.MaxValues(3), 413, web.Problem{Detail: "the body has more than 3 values"}},
		{`{"items":[{}]}`, web.MaxDepth(2), 400, at("nested more than 2 deep", "/items/0", 1, 11)},
		{`{} SECRET`, plain, 400, at("invalid JSON", "", 1, 4)},
		{`{}{}`, unknown, 400, at("invalid JSON", "", 1, 3)},
		{`{"name":SECRET}`, plain, 400, at("invalid JSON", "/name", 1, 9)},
		{"{\"name\":\"SECRET\xff\"}", plain, 400, at("invalid JSON", "/name", 1, 16)},
		{`{"name":"SECRET`, plain, 400, at("invalid JSON: the body ends too early", "/name", 1, 16)},
		{`{"name":"","name":""}`, plain, 400, at("duplicate name", "/name", 1, 12)},
		{`["SECRET"]`, plain, 400, at("expected an object", "", 1, 1)},
		{"{\"items\":[{},\n {\"count\":256}]}", plain, 400, at("expected an integer from 0 to 255", "/items/1/count", 2, 11)},
		{`{"stock":{"a/b":1.5}}`, plain, 400, at("expected an integer from -128 to 127", "/stock/a~1b", 1, 17)},
		{`{"name":"a","items":{"x":[]}}`, plain, 400, at("expected an array", "/items", 1, 21)},
		{`{"name":[],"paid":"SECRET"}`, plain, 400, at("expected a string", "/name", 1, 9)},
		{`{"paid":"SECRET"}`, plain, 400, at("expected true or false", "/paid", 1, 9)},
		{`{"due":"SECRET","name":""}`, plain, 400, at("expected an RFC 3339 time", "/due", 1, 8)},
		{`{"blob":"SECRET!"}`, plain, 400, at("expected a base64 string", "/blob", 1, 9)},
		{`{"host":"SECRET"}`, plain, 400, at("expected an IP address", "/host", 1, 9)},
		{`{"name":"a","wrapped":{"sku":1}}`, plain, 400, at("expected a string", "/wrapped/sku", 1, 30)},
		{`{"name":"a","items":[{"name":"SECRET"}],"x":"b"}`, unknown, 400, at("unknown name", "/items/0/name", 1, 30)},
		{`{"name":"a","NAME":"b"}`, plain, 400, at("duplicate name", "/NAME", 1, 13)},
		{`{"ranks":{"1":1,"01":2}}`, plain, 400, at("duplicate name", "/ranks/01", 1, 17)},
		{`{"ranks":{"x":1}}`, plain, 400, at("expected an integer", "/ranks/x", 1, 15)},
		{`{"serial":7}`, plain, 400, at("expected a quoted number", "/serial", 1, 11)},
		{`{"serial":"SECRET"}`, plain, 400, at("expected a quoted number", "/serial", 1, 11)},
		{`{"extra":[1e999]}`, plain, 400, at("expected a number that fits", "/extra/0", 1, 11)},
		{`{"stock":{"` + strings.Repeat("SECRET", 50) + `":""}}`, plain, 400, at("expected an integer", "/stock", 1, 314)},
	}
	for _, tt := range tests {
		got, err := web.Read[order](post(testkit.Chunked([]byte(tt.body))), tt.opt)
		e, ok := err.(*web.Error)
		if !ok || !reflect.DeepEqual(got, order{}) {
			t.Errorf("%s: got %+v, %v", tt.body, got, err)
			continue
		}
		p := e.Problems[0]
		if strings.HasPrefix(p.Detail, tt.want.Detail) {
			p.Detail = tt.want.Detail
		}
		if e.Status != tt.status || p != tt.want {
			t.Errorf("%s: got %d %+v, want %d %+v", tt.body, e.Status, p, tt.status, tt.want)
		}
		w := httptest.NewRecorder()
		web.WriteError(w, err)
		for _, leak := range []string{"SECRET", "web_test", "order", "int8", "netip", "Go "} {
			if shown := w.Body.String() + err.Error(); strings.Contains(shown, leak) {
				t.Errorf("%s: %q leaks in %s", tt.body, leak, shown)
			}
		}
	}
}

func TestReadFailures(t *testing.T) {
	status := func(r *http.Request) (int, error) {
		_, err := web.Read[any](r)
		if e, ok := err.(*web.Error); ok {
			return e.Status, err
		}
		return 0, err
	}
	for n := range 4 {
		if got, err := status(post(testkit.FailAfter([]byte("123"), n))); got != 400 || !errors.Is(err, testkit.ErrInjected) {
			t.Errorf("failing at %d: %d, %v", n, got, err)
		}
	}
	limited, promised, bodiless := post(strings.NewReader("123")), post(testkit.FailAfter(nil, 0)), post(nil)
	limited.Body = http.MaxBytesReader(nil, limited.Body, 2)
	promised.ContentLength = 1 << 40
	bodiless.Body = nil
	for name, tt := range map[string]struct {
		r    *http.Request
		want int
	}{
		"limited by the server": {limited, 413},
		"too long by header":    {promised, 413},
		"endless":               {post(testkit.Repeat("[", "1,", 1<<50, "")), 413},
		"no body":               {bodiless, 400},
		"10,000 deep":           {post(bytes.NewReader(testkit.Nested(10000, true))), 0},
		"10,001 deep":           {post(bytes.NewReader(testkit.Nested(10001, true))), 400},
	} {
		if got, err := status(tt.r); got != tt.want {
			t.Errorf("%s: %d, %v", name, got, err)
		}
	}
}

func TestFloodIsRefusedBeforeDecoding(t *testing.T) {
	body := []byte("[" + strings.Repeat("{},", 340000) + "{}]")
	var err error
	allocated := testkit.Allocated(func() { _, err = web.Parse[[]order](body) })
	if e, ok := err.(*web.Error); !ok || e.Status != 413 || allocated > 100<<10 {
		t.Errorf("got %v after allocating %d bytes", err, allocated)
	}
}

func TestWrite(t *testing.T) {
	type response struct {
		status            int
		contentType, body string
	}
	sent := func(send func(http.ResponseWriter)) response {
		w := httptest.NewRecorder()
		send(w)
		return response{w.Code, w.Header().Get("Content-Type"), w.Body.String()}
	}
	write := func(status int, v any) func(http.ResponseWriter) {
		return func(w http.ResponseWriter) {
			if err := web.Write(w, status, v); err != nil {
				w.WriteHeader(http.StatusTeapot)
			}
		}
	}
	for got, want := range map[response]response{
		sent(write(201, []int{1})): {201, "application/json", "[1]\n"},
		sent(write(204, nil)):      {204, "", ""},
		sent(write(205, 1)):        {205, "", ""},
		sent(func(w http.ResponseWriter) { _ = web.Respond(w, 202, 1) }): {202, "application/json", "1\n"},
		sent(func(w http.ResponseWriter) { web.WriteError(w, web.InvalidAt("/a", "<taken>")) }): {
			422, "application/problem+json", `{"title":"Unprocessable Entity","status":422,"errors":[{"detail":"\u003ctaken\u003e","pointer":"/a"}]}` + "\n",
		},
		sent(func(w http.ResponseWriter) {
			web.WriteError(w, &web.Error{Status: 409, Type: "/taken", Instance: "/log/1"})
		}): {
			409, "application/problem+json", `{"type":"/taken","title":"Conflict","status":409,"instance":"/log/1"}` + "\n",
		},
		sent(func(w http.ResponseWriter) { web.WriteError(w, (*web.Error)(nil)) }): {
			500, "application/problem+json", `{"title":"Internal Server Error","status":500}` + "\n",
		},
		sent(write(200, []float64{1, math.Inf(1)})): {418, "", ""},
		sent(func(w http.ResponseWriter) { web.WriteError(w, errors.New("SECRET")) }): {
			500, "application/problem+json", `{"title":"Internal Server Error","status":500}` + "\n",
		},
	} {
		if got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestReadKeepsTheCause(t *testing.T) {
	body := []byte(`{"items":[{"count":"1"}]}`)
	want := stdjson.Unmarshal(body, new(order))
	_, err := web.Parse[order](body)
	if got := errors.Unwrap(err); !reflect.DeepEqual(got, want) {
		t.Errorf("got %#v, want %#v", got, want)
	}
}

func FuzzParse(f *testing.F) {
	r := testkit.NewRand(1)
	for range 200 {
		f.Add(r.JSON(4))
	}
	f.Add([]byte(`{"items":[{},[],{"count":"1"}],"due":{"a":1},"stock":{"":{}}}`))
	f.Add([]byte(`{"ranks":{"+1":1,"-0":2},"serial":"null","label":"\"a\\'b\"","blob":"QQ==\n"}`))
	f.Add([]byte(`{"ranks":{"+1":1},"serial":"007","extra":{"a":[1]}}`))
	f.Fuzz(func(t *testing.T, body []byte) {
		clean := bytes.TrimPrefix(body, []byte("\ufeff"))
		valid := stdjson.Valid(clean) && rawjson.Validate(clean, rawjson.Strict()) == nil
		var want order
		fits := valid && stdjson.Unmarshal(clean, &want) == nil
		got, err := web.Parse[order](body)
		if valid && errors.Is(err, rawjson.ErrDuplicateName) { // two names for one field or key
			return
		}
		if (err == nil) != fits || fits && !reflect.DeepEqual(got, want) {
			t.Fatalf("%q: got %+v, %v", body, got, err)
		}
		if !valid {
			return
		}
		if e, ok := err.(*web.Error); ok && e.Status == 400 && e.Problems[0].Line == 0 {
			t.Errorf("%q: no position in %v", body, err)
		}
		dec := stdjson.NewDecoder(bytes.NewReader(clean))
		dec.UseNumber()
		n := countValues(dec)
		_, atLimit := web.Parse[stdjson.RawMessage](body, web.MaxValues(n))
		_, pastLimit := web.Parse[stdjson.RawMessage](body, web.MaxValues(n-1))
		if atLimit != nil || pastLimit == nil {
			t.Errorf("%q has %d values: %v, %v", body, n, atLimit, pastLimit)
		}
	})
}

// countValues consumes one valid value.
func countValues(dec *stdjson.Decoder) int {
	token, _ := dec.Token()
	open, ok := token.(stdjson.Delim)
	if !ok {
		return 1
	}
	n := 1
	for dec.More() {
		if open == '{' {
			_, _ = dec.Token()
		}
		n += countValues(dec)
	}
	_, _ = dec.Token()
	return n
}
