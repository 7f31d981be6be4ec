package frameworks

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/gin-gonic/gin"
	ginjson "github.com/gin-gonic/gin/codec/json"
	"github.com/gofiber/fiber/v3"
	"github.com/grpc-ecosystem/grpc-gateway/v2/runtime"
	echo4 "github.com/labstack/echo/v4"
	echo5 "github.com/labstack/echo/v5"
	"google.golang.org/protobuf/types/known/typepb"

	"github.com/jink-json/jink/json"
	"github.com/jink-json/jink/web"
)

type user struct {
	Name string `json:"name"`
	Age  uint8  `json:"age"`
}

const (
	good     = `{"name":"<Ada>", "age":36}`
	echoed   = `{"name":"\u003cAda\u003e","age":36}`
	indented = "{\n  \"name\": \"\\u003cAda\\u003e\",\n  \"age\": 36\n}"
	mistyped = `{"age":"old"}`
)

// An exchange is a request, and the status and part of the body that must come back.
type exchange struct {
	path, body string
	status     int
	want       string
}

func check(t *testing.T, serve func(*http.Request) (*http.Response, error), exchanges ...exchange) {
	t.Helper()
	for _, x := range exchanges {
		r := httptest.NewRequest(http.MethodPost, x.path, strings.NewReader(x.body))
		r.Header.Set("Content-Type", "application/json")
		response, err := serve(r)
		if err != nil {
			t.Fatal(err)
		}
		body, err := io.ReadAll(response.Body)
		response.Body.Close()
		if err != nil || response.StatusCode != x.status || !strings.Contains(string(body), x.want) {
			t.Errorf("%s %.40s: got %d %s, %v; want %d %s", x.path, x.body, response.StatusCode, body, err, x.status, x.want)
		}
		if got := response.Header.Get("Content-Type"); x.status == http.StatusOK && !strings.HasPrefix(got, "application/json") {
			t.Errorf("%s: content type %q", x.path, got)
		}
	}
}

func handler(h http.Handler) func(*http.Request) (*http.Response, error) {
	return func(r *http.Request) (*http.Response, error) {
		w := httptest.NewRecorder()
		h.ServeHTTP(w, r)
		return w.Result(), nil
	}
}

func TestGin(t *testing.T) {
	ginjson.API = web.Gin[ginjson.Encoder, ginjson.Decoder]{}

	gin.SetMode(gin.TestMode)
	gin.EnableJsonDecoderDisallowUnknownFields()
	router := gin.New()
	for path, render := range map[string]func(*gin.Context, int, any){
		"/": (*gin.Context).JSON, "/pure": (*gin.Context).PureJSON, "/indented": (*gin.Context).IndentedJSON,
	} {
		router.POST(path, func(c *gin.Context) {
			var u user
			if c.BindJSON(&u) == nil {
				render(c, http.StatusOK, u)
			}
		})
	}
	check(t, handler(router),
		exchange{"/", good, 200, echoed},
		exchange{"/pure", good, 200, `"<Ada>"`},
		exchange{"/indented", good, 200, "\n    \"age\": 36\n"},
		exchange{"/", mistyped, 400, ""},
		exchange{"/", `{"admin":true}`, 400, ""})
}

func TestEchoV4(t *testing.T) {
	e := echo4.New()
	e.JSONSerializer = web.Echo[echo4.Context](web.MaxBytes(100))
	e.POST("/", func(c echo4.Context) error {
		var u user
		if err := c.Bind(&u); err != nil {
			return err
		}
		return c.JSONPretty(http.StatusOK, u, "  ")
	})
	check(t, handler(e),
		exchange{"/", good, 200, indented},
		exchange{"/", mistyped, 400, "expected an integer from 0 to 255"},
		exchange{"/", good + " junk", 400, "invalid JSON"},
		// This version answers 400 to every error of a serializer.
		exchange{"/", good + strings.Repeat(" ", 100), 400, "longer than 100 bytes"})
}

func TestEchoV5(t *testing.T) {
	e := echo5.New()
	e.JSONSerializer = web.Echo[*echo5.Context](web.MaxBytes(100))
	e.POST("/", func(c *echo5.Context) error {
		var u user
		if err := c.Bind(&u); err != nil {
			return err
		}
		return c.JSON(http.StatusOK, u)
	})
	e.POST("/unencodable", func(c *echo5.Context) error { return c.JSON(http.StatusOK, []any{1, func() {}}) })
	check(t, handler(e),
		exchange{"/", good, 200, echoed},
		exchange{"/", mistyped, 400, `"pointer":"/age"`},
		exchange{"/", good + " junk", 400, "invalid JSON"},
		exchange{"/", good + strings.Repeat(" ", 100), 413, "longer than 100 bytes"},
		exchange{"/unencodable", good, 500, "Internal Server Error"})
}

func TestFiber(t *testing.T) {
	app := fiber.New(fiber.Config{JSONEncoder: json.Marshal, JSONDecoder: json.Unmarshal})
	app.Post("/", func(c fiber.Ctx) error {
		var u user
		if err := c.Bind().WithAutoHandling().JSON(&u); err != nil {
			return err
		}
		return c.JSON(u)
	})
	app.Post("/limited", func(c fiber.Ctx) error {
		u, err := web.Parse[user](c.Body(), web.MaxValues(2))
		if e, ok := err.(*web.Error); ok {
			return c.Status(e.Status).JSON(e)
		}
		return c.JSON(u)
	})
	check(t, func(r *http.Request) (*http.Response, error) { return app.Test(r, fiber.TestConfig{}) },
		exchange{"/", good, 200, echoed},
		exchange{"/", mistyped, 400, ""},
		exchange{"/limited", good, 413, "more than 2 values"})
}

func TestGateway(t *testing.T) {
	marshaler := web.Gateway[runtime.Encoder, runtime.Decoder]{}
	var _ runtime.Delimited = marshaler
	mux := runtime.NewServeMux()
	// Each handler uses its marshaler as the gateway's generated code does.
	handle := func(path string, marshalerFor func(*http.Request) runtime.Marshaler, target func() any) {
		err := mux.HandlePath(http.MethodPost, path, func(w http.ResponseWriter, r *http.Request, _ map[string]string) {
			m, v := marshalerFor(r), target()
			if err := m.NewDecoder(r.Body).Decode(v); err != nil {
				runtime.HTTPError(r.Context(), mux, m, w, r, &runtime.HTTPStatusError{HTTPStatus: http.StatusBadRequest, Err: err})
				return
			}
			w.Header().Set("Content-Type", m.ContentType(v))
			if err := m.NewEncoder(w).Encode(v); err != nil {
				t.Error(err)
			}
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	jink := func(*http.Request) runtime.Marshaler { return marshaler }
	usual := func(r *http.Request) runtime.Marshaler {
		in, _ := runtime.MarshalerForRequest(mux, r)
		return in
	}
	handle("/users", jink, func() any { return new(user) })
	handle("/message", usual, func() any { return new(typepb.Field) })
	handle("/misused", jink, func() any { return new(typepb.Field) })
	handle("/field", jink, func() any { return new([]*typepb.Field) })
	const camelCase = `{"jsonName":"kept"}`
	check(t, handler(mux),
		exchange{"/users", good, 200, echoed},
		exchange{"/users", mistyped, 400, `"message":`},
		exchange{"/message", camelCase, 200, "kept"},
		exchange{"/misused", camelCase, 400, "Protocol Buffers"},
		exchange{"/field", "[" + camelCase + "]", 400, "Protocol Buffers"})
	if err := marshaler.Unmarshal([]byte(camelCase), new(typepb.Field)); err == nil {
		t.Error("Unmarshal takes a message")
	}
}
