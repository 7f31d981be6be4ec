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
		if err := web.Write(w, http.StatusCreated, signup); err != nil {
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
		log.Fatal(err)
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
	return httptest.NewRequest(http.MethodPost, "/", c.body)
}
func (c Context) Response() http.ResponseWriter { return httptest.NewRecorder() }

func ExampleEcho() {
	// With echo v5: e.JSONSerializer = web.Echo[*echo.Context](web.MaxValues(2))
	serializer := web.Echo[Context](web.MaxValues(2))
	var ids []int
	fmt.Println(serializer.Deserialize(Context{strings.NewReader("[1,2]")}, &ids))
	// Output: the body has more than 2 values
}
