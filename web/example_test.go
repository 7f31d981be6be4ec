package web_test

import (
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"

	"github.com/jink-json/jink/web"
)

func ExampleBind() {
	type Signup struct {
		Name string `json:"name" web:"required"`
		Age  uint8  `json:"age"`
	}
	handler := func(w http.ResponseWriter, r *http.Request) {
		signup, err := web.Bind[Signup](r)
		if err != nil {
			web.WriteError(w, err)
			return
		}
		if err := web.Respond(w, http.StatusCreated, signup); err != nil {
			log.Print(err)
		}
	}

	for _, body := range []string{`{"name": "Ada", "age": 36}`, `{"age": -1}`} {
		w, r := httptest.NewRecorder(), httptest.NewRequest(http.MethodPost, "/", strings.NewReader(body))
		r.Header.Set("Content-Type", "application/json")
		handler(w, r)
		fmt.Print(w.Body)
	}
	// Output:
	// {"name":"Ada","age":36}
	// {"title":"Unprocessable Entity","status":422,"errors":[{"detail":"expected an integer from 0 to 255","pointer":"/age","line":1,"column":9},{"detail":"a value is required","pointer":"/name","line":1,"column":1}]}
}

func ExampleBindBytes() {
	v, err := web.BindBytes[map[string]any]([]byte(`{"id": 9007199254740993}`), web.UseNumber())
	fmt.Println(v, err)
	// Output: map[id:9007199254740993] <nil>
}

type Size string

func (s *Size) UnmarshalText(text []byte) error {
	if *s = Size(text); *s != "small" && *s != "large" {
		return web.Invalid("must be small or large")
	}
	return nil
}

func ExampleInvalid() {
	_, err := web.BindBytes[[]Size]([]byte(`["small", "huge"]`))
	fmt.Println(err)
	// Output: must be small or large at "/1" (line 1, column 11)
}

func ExampleValidator() {
	type Span struct{ From, To int }
	ordered := web.Validator(func(s Span) error {
		if s.To < s.From {
			return web.InvalidAt("/To", "must not be less than From")
		}
		return nil
	})
	_, err := web.BindBytes[Span]([]byte(`{"From": 2, "To": 1}`), ordered)
	fmt.Println(err)
	// Output: must not be less than From at "/To" (line 1, column 19)
}

func ExampleRespond() {
	w := httptest.NewRecorder()
	err := web.Respond(w, http.StatusOK, func() {})
	fmt.Print(err != nil, " ", w.Code, " ", w.Body)
	// Output: true 500 {"title":"Internal Server Error","status":500}
}

func ExampleRead() {
	type Signup struct {
		Name string `json:"name"`
		Age  uint8  `json:"age"`
	}
	handler := func(w http.ResponseWriter, r *http.Request) {
		signup, err := web.Read[Signup](r, web.MaxBytes(4096), web.RejectUnknownNames())
		if err != nil {
			web.WriteError(w, err)
			return
		}
		if err := web.Respond(w, http.StatusCreated, signup); err != nil {
			log.Print(err)
		}
	}

	for _, body := range []string{`{"name": "Ada", "age": 36}`, `{"name": "Ada", "age": "old"}`} {
		w := httptest.NewRecorder()
		handler(w, httptest.NewRequest(http.MethodPost, "/", strings.NewReader(body)))
		fmt.Print(w.Code, " ", w.Body)
	}
	// Output:
	// 201 {"name":"Ada","age":36}
	// 400 {"title":"Bad Request","status":400,"errors":[{"detail":"expected an integer from 0 to 255","pointer":"/age","line":1,"column":24}]}
}

func ExampleParse() {
	_, err := web.Parse[map[string][]bool]([]byte(`{"flags": [true, 1]}`))
	fmt.Println(err)
	// Output: expected true or false at "/flags/1" (line 1, column 18)
}

func ExampleWrite() {
	w := httptest.NewRecorder()
	if err := web.Write(w, http.StatusOK, []string{"a", "b"}); err != nil {
		web.WriteError(w, err)
	}
	fmt.Print(w.Header().Get("Content-Type"), " ", w.Body)
	// Output: application/json ["a","b"]
}

func ExampleWriteError() {
	w := httptest.NewRecorder()
	web.WriteError(w, &web.Error{
		Status:   http.StatusConflict,
		Problems: []web.Problem{{Detail: "already taken", Pointer: "/name"}},
	})
	fmt.Print(w.Body)
	// Output: {"title":"Conflict","status":409,"errors":[{"detail":"already taken","pointer":"/name"}]}
}

// Encoder and Decoder stand for the interfaces of a framework.
type (
	Encoder interface{ Encode(v any) error }
	Decoder interface{ Decode(v any) error }
)

func ExampleGin() {
	// With gin: ginjson.API = web.Gin[ginjson.Encoder, ginjson.Decoder]{}
	api := web.Gin[Encoder, Decoder]{}
	if err := api.NewEncoder(os.Stdout).Encode([]int{1, 2}); err != nil {
		log.Fatal(err)
	}
	// Output: [1,2]
}

func ExampleGateway() {
	// With grpc-gateway: web.Gateway[runtime.Encoder, runtime.Decoder]{}
	marshaler := web.Gateway[Encoder, Decoder]{}
	var ids []int
	err := marshaler.NewDecoder(strings.NewReader("[1,2]")).Decode(&ids)
	fmt.Println(ids, err, marshaler.ContentType(ids))
	// Output: [1 2] <nil> application/json
}

// Context stands for echo's context.
type Context struct{ body io.Reader }

func (c Context) Request() *http.Request {
	r := httptest.NewRequest(http.MethodPost, "/", c.body)
	r.Header.Set("Content-Type", "application/json")
	return r
}
func (c Context) Response() http.ResponseWriter { return httptest.NewRecorder() }

func ExampleEcho() {
	// With echo v5: e.JSONSerializer = web.Echo[*echo.Context](web.MaxValues(2))
	serializer := web.Echo[Context](web.MaxValues(2))
	var ids []int
	fmt.Println(serializer.Deserialize(Context{strings.NewReader("[1,2]")}, &ids))
	// Output: the body has more than 2 values
}

func ExampleEchoBinder() {
	// With echo v5: e.Binder = web.EchoBinder[*echo.Context]()
	var ids []int
	fmt.Println(web.EchoBinder[Context]().Bind(Context{strings.NewReader("null")}, &ids))
	// Output: the body must not be null (line 1, column 1)
}

// HTTPError stands for the error of echo v4.
type HTTPError struct {
	error
	Code int
}

func NewHTTPError(code int, _ ...any) *HTTPError { return &HTTPError{Code: code} }

func (e *HTTPError) SetInternal(err error) *HTTPError { return &HTTPError{err, e.Code} }

func ExampleEchoBinderV4() {
	// With echo v4: e.Binder = web.EchoBinderV4[echo.Context](echo.NewHTTPError)
	var ids []int
	err := web.EchoBinderV4[Context](NewHTTPError).Bind(&ids, Context{strings.NewReader("{}")})
	fmt.Println(err.(*HTTPError).Code, err)
	// Output: 422 expected an array (line 1, column 1)
}

func ExampleGinBinding() {
	// With gin: c.ShouldBindWith(&ids, web.GinBinding(binding.Validator))
	var ids map[string]int
	fmt.Println(web.GinBinding(nil).BindBody([]byte(`{"a":1,"a":2}`), &ids))
	// Output: duplicate name at "/a" (line 1, column 8)
}

// Ctx stands for fiber's context.
type Ctx struct {
	headers map[string]string
	body    string
}

func (c Ctx) Get(header string, _ ...string) string { return c.headers[header] }
func (c Ctx) BodyRaw() []byte                       { return []byte(c.body) }

func ExampleBindFiber() {
	_, err := web.BindFiber[[]int](Ctx{map[string]string{"Content-Type": "text/plain"}, "[1]"})
	fmt.Println(err)
	// Output: the Content-Type must be application/json
}
