package web_test

import (
	stdjson "encoding/json"
	"io"
	"net/http/httptest"
	"reflect"
	"strings"
	"testing"

	"github.com/jink-json/jink/web"
)

// expectServersFault checks that the client gets a bare 500, and the log the cause.
func expectServersFault(t *testing.T, err error, cause string) {
	t.Helper()
	e, ok := err.(*web.Error)
	if !ok || !strings.Contains(e.Err.Error(), cause) {
		t.Fatalf("got %#v, want the cause %q", err, cause)
	}
	response := httptest.NewRecorder()
	web.WriteError(response, err)
	expect(t, response.Body.String(), `{"title":"Internal Server Error","status":500}`+"\n")
}

type job struct{ Done chan int }

func (j *job) UnmarshalJSON(text []byte) error {
	type plain job
	return stdjson.Unmarshal(text, (*plain)(j))
}

type callback func()

func (*callback) UnmarshalText([]byte) error { return nil }

type anyReader struct{ io.Reader }

func (*anyReader) UnmarshalJSON([]byte) error {
	return &stdjson.UnmarshalTypeError{Value: "object", Type: reflect.TypeFor[io.Reader]()}
}

func TestAMemberThatTakesNoValueIsTheServersFault(t *testing.T) {
	type Left struct{ ID int }
	type Right struct{ ID int }
	type twins struct {
		Left
		*Right
		N int
	}
	type request struct {
		N        int
		Chan     *chan int
		Funcs    []func()
		Complex  complex128
		Reader   io.Reader
		ByStruct map[Left]int
		ByBool   map[bool]int
		Job      job
		Twins    []twins
		Callback callback
		Any      anyReader
	}
	for body, cause := range map[string]string{
		`{"Chan":1}`:                 "chan int",
		`{"N":"","Funcs":[{}]}`:      `"/Funcs/0", as func()`,
		`{"Complex":1}`:              "complex128",
		`{"Reader":{}}`:              "io.Reader",
		`{"ByStruct":{"a":1}}`:       "UnmarshalText",
		`{"ByBool":{"true":1}}`:      "UnmarshalText",
		`{"Job":{"Done":1}}`:         "chan int",
		`{"Twins":[{},{"id":1234}]}`: `several fields named "ID"`,
	} {
		_, err := web.BindBytes[request]([]byte(body))
		expectServersFault(t, err, cause)
	}
	expect(t, outcome[request](`{"N":1,"Chan":null,"Twins":[{"N":1,"other":1}],"Callback":"a"}`), "ok")
	expect(t, outcome[request](`{"Callback":1}`), "422 | /Callback@1:13 expected a string")
	expect(t, outcome[request](`{"Any":{}}`), "422 | /Any@1:8 invalid value")
	expect(t, outcome[twins](`{"ID":1}`, web.RejectUnknownNames()), "500")

	type unmeetable struct {
		Done chan int `web:"required"`
	}
	expect(t, outcome[unmeetable](`{}`), "500")

	type shadowed struct {
		twins
		ID int
	}
	if v, err := web.BindBytes[shadowed]([]byte(`{"ID":7}`)); v.ID != 7 || err != nil {
		t.Errorf("got %+v, %v", v, err)
	}
}

func TestAFormatTagIsTheServersFault(t *testing.T) {
	type request struct {
		Data []byte `json:"data,format:hex"`
	}
	if stdjson.Unmarshal([]byte(`{}`), new(request)) == nil {
		t.Skip("this Go ignores the option")
	}
	_, err := web.BindBytes[request]([]byte(`{}`))
	expectServersFault(t, err, "option format")
}

// The types are made at run time, as go vet refuses them.
func TestAWrongJSONTagIsTheServersFault(t *testing.T) {
	for tag, cause := range map[reflect.StructTag]string{
		`json:c`:            "malformed tag",
		`JSON:"-"`:          "malformed tag",
		`Web:"required"`:    "malformed tag",
		`json: "-"`:         "malformed tag",
		`db:"c",json:"c"`:   "malformed tag",
		`json:"a'b"`:        "does not allow",
		`json:"b"`:          `several fields named "b"`,
		`json:"b,omitzero"`: `several fields named "b"`,
	} {
		v := reflect.New(reflect.StructOf([]reflect.StructField{
			{Name: "A", Type: reflect.TypeFor[int](), Tag: tag},
			{Name: "B", Type: reflect.TypeFor[int](), Tag: `json:"b"`},
		}))
		expectServersFault(t, web.GinBinding(nil).BindBody([]byte(`{"b":1}`), v.Interface()), cause)
	}
}

func TestAMalformedTagWithTheFieldsOwnNameDoesNoHarm(t *testing.T) {
	for _, tag := range []reflect.StructTag{`json:count`, `json: "count,omitempty"`} {
		v := reflect.New(reflect.StructOf([]reflect.StructField{{Name: "Count", Type: reflect.TypeFor[int](), Tag: tag}}))
		if err := web.GinBinding(nil).BindBody([]byte(`{"count":7}`), v.Interface()); err != nil || v.Elem().Field(0).Int() != 7 {
			t.Errorf("%s: got %v, %v", tag, v.Elem(), err)
		}
	}
}
