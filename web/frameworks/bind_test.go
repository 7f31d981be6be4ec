package frameworks

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/gin-gonic/gin"
	"github.com/gin-gonic/gin/binding"
	"github.com/go-playground/validator/v10"
	"github.com/gofiber/fiber/v3"
	"github.com/google/uuid"
	echo4 "github.com/labstack/echo/v4"
	middleware4 "github.com/labstack/echo/v4/middleware"
	echo5 "github.com/labstack/echo/v5"
	middleware5 "github.com/labstack/echo/v5/middleware"

	"github.com/jink-json/jink/json"
	"github.com/jink-json/jink/web"
)

type account struct {
	Name  string  `json:"name" web:"required"`
	Admin bool    `json:"admin"`
	Age   uint8   `json:"age,omitempty"`
	Plan  plan    `json:"plan,omitempty"`
	Email string  `json:"email,omitempty" validate:"omitempty,email"`
	Limit int     `json:"limit,omitempty,string"`
	Extra any     `json:"extra,omitempty"`
	Note  string  `json:",omitempty"`
	Place [2]int  `json:"place,omitzero"`
	Seats []*seat `json:"seats,omitempty"`
	Owner *owner  `json:"owner,omitempty"`
}

type seat struct {
	Row int `json:"row" web:"required"`
}

func (s seat) Validate() error {
	if s.Row < 1 {
		return web.InvalidAt("/row", "must be positive")
	}
	return nil
}

type owner struct {
	ID uuid.UUID `json:"id" web:"required"`
}

func (o *owner) UnmarshalJSON(text []byte) error {
	type plain owner
	return json.Unmarshal(text, (*plain)(o))
}

type misspelt struct {
	Name string `web:"requird"`
}

// plainRules are for a server at which /any binds an any and /misspelt a misspelt, with no options.
func plainRules(t *testing.T, url string) {
	t.Helper()
	send(t, url+"/any", false,
		request{jsonType, "", `[9007199254740992]`, 200, ""},
		request{jsonType, "", `[9007199254740993]`, 422, `too many digits to be kept exactly","pointer":"/0"`})
	send(t, url+"/misspelt", false,
		request{jsonType, "", `{"Name":"a"}`, 500, ""}, request{"text/plain", "", `{`, 500, ""}, request{"", "", "", 500, ""})
}

func (a *account) Validate() error {
	switch a.Name {
	case "root":
		return web.InvalidAt("/name", "is reserved")
	case "private":
		return errors.New("SECRET")
	}
	return nil
}

type plan string

func (p *plan) UnmarshalText(text []byte) error {
	if string(text) == "private" {
		return errors.New("SECRET")
	}
	if *p = plan(text); *p != "free" {
		return web.Invalid("must be free")
	}
	return nil
}

var options = []web.Option{web.MaxBytes(200), web.MaxValues(20), web.UseNumber(), web.Validator(validator.New().Struct)}

func gzipped(text string) string {
	var buf bytes.Buffer
	w := gzip.NewWriter(&buf)
	_, _ = io.WriteString(w, text) // a Buffer does not fail
	_ = w.Close()
	return buf.String()
}

// A request is what a client sends, and the status and part of the body that must come back.
type request struct {
	mediaType, encoding, body string
	status                    int
	want                      string
}

const (
	jsonType = "application/json"
	ada      = `{"name":"Ada","admin":false}`
)

var rules = []request{
	{jsonType, "", ada, 200, ada},
	{jsonType, "", "\ufeff" + ada + "\r\n", 200, ada},
	{`Application/JSON; Charset="UTF-8"`, "", ada, 200, ada},
	{"application/json; charset=utf8", "", ada, 200, ada},
	{"application/merge-patch+JSON", "", ada, 200, ada},
	{"", "", ada, 415, "Content-Type"},
	{"text/plain", "", ada, 415, "Content-Type"},
	{"application/jsonp", "", ada, 415, "Content-Type"},
	{"application/x-www-form-urlencoded", "", "name=Ada", 415, "Content-Type"},
	{"application/json; charset=utf-16", "", ada, 415, "charset"},

	{jsonType, "gzip", gzipped(ada), 200, ada},
	{jsonType, "GZIP", gzipped(ada + strings.Repeat(" ", 200-len(ada))), 200, ada},
	{jsonType, "gzip", gzipped(ada + strings.Repeat(" ", 201-len(ada))), 413, "longer than 200 bytes"},
	{jsonType, "gzip", gzipped("\ufeff" + ada), 200, ada},
	{jsonType, "gzip", gzipped(strings.Repeat(" ", 2<<20)), 413, "longer than 200 bytes"},
	{jsonType, "gzip", ada, 400, "not valid gzip"},
	{jsonType, "gzip", gzipped(ada)[:30], 400, "could not be read"},
	{jsonType, "br", ada, 415, "Content-Encoding"},
	{jsonType, "gzip, gzip", gzipped(gzipped(ada)), 415, "Content-Encoding"},

	{jsonType, "", ada + strings.Repeat(" ", 200), 413, "longer than 200 bytes"},
	{jsonType, "", "[" + strings.Repeat("0,", 20) + "0]", 413, "more than 20 values"},
	{jsonType, "", " ", 400, "empty"},
	{jsonType, "", `{"name":"Ada",}`, 400, "invalid JSON"},
	{jsonType, "", `{"name":"Ada","name":"Bob"}`, 400, `{"detail":"duplicate name","pointer":"/name","line":1,"column":15}`},
	{jsonType, "", `{"name":"Ada","admin":false,"ADMIN":true}`, 400, `"duplicate name","pointer":"/ADMIN"`},
	{jsonType, "", `{"name":"","note":"a"}`, 200, `"Note":"a"`},
	{jsonType, "", `{"name":"","note":"a","Note":"b"}`, 400, `"duplicate name","pointer":"/Note"`},
	{jsonType, "", `{"name":"","Admin":true}`, 422, `"the name must be spelled \"admin\"","pointer":"/Admin"`},
	{jsonType, "", `{"name":"","place":[1,2,3]}`, 422, `"expected an array of 2 elements","pointer":"/place"`},
	{jsonType, "", `{"name":"","place":[1]}`, 422, `"expected an array of 2 elements","pointer":"/place"`},
	{jsonType, "", `{"name":"","place":[1,null]}`, 422, `"a value is required","pointer":"/place/1"`},
	{jsonType, "", `{"name":"","seats":[null]}`, 422, `"a value is required","pointer":"/seats/0"`},
	{jsonType, "", `{"name":"","seats":[{"row":1},{"row":-1}]}`, 422, `"must be positive","pointer":"/seats/1/row"`},
	{jsonType, "", `{"name":"","owner":{}}`, 422, `"a value is required","pointer":"/owner/id"`},
	{jsonType, "", `{"name":"","owner":{"id":"SECRET"}}`, 422, `"expected a UUID","pointer":"/owner`},

	{jsonType, "", `null`, 422, "must not be null"},
	{jsonType, "", `{}`, 422, `{"detail":"a value is required","pointer":"/name","line":1,"column":1}`},
	{jsonType, "", `{"name":null}`, 422, `{"detail":"a value is required","pointer":"/name","line":1,"column":9}`},
	{jsonType, "", `{"name":""}`, 200, `"name":""`},
	{jsonType, "", `{"name":"","limit":1}`, 422, "expected a quoted number"},
	{jsonType, "", "{\"age\":256,\n\"plan\":\"gold\",\"admin\":1}", 422, `"errors":[` +
		`{"detail":"expected an integer from 0 to 255","pointer":"/age","line":1,"column":8},` +
		`{"detail":"must be free","pointer":"/plan","line":2,"column":8},` +
		`{"detail":"expected true or false","pointer":"/admin","line":2,"column":23},` +
		`{"detail":"a value is required","pointer":"/name","line":1,"column":1}]`},
	{jsonType, "", `{"name":"","plan":"private"}`, 422, `{"detail":"invalid value","pointer":"/plan"`},
	{jsonType, "", `{"name":"","extra":9007199254740993}`, 200, "9007199254740993"},

	{jsonType, "", `{"name":"private"}`, 422, `{"detail":"invalid value"`},
	{jsonType, "", `{"name":"root","email":"SECRET"}`, 422, `"errors":[` +
		`{"detail":"is reserved","pointer":"/name","line":1,"column":9},` +
		`{"detail":"must satisfy the rule email","pointer":"/email","line":1,"column":24}]`},
	{jsonType, "", `{"name":"root","admin":1}`, 422, `"errors":[{"detail":"expected true or false","pointer":"/admin","line":1,"column":24}]`},
}

// send makes each request over a connection. Its length is not announced if chunked is set.
func send(t *testing.T, url string, chunked bool, requests ...request) {
	t.Helper()
	client := &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}
	for _, x := range requests {
		r, err := http.NewRequestWithContext(t.Context(), http.MethodPost, url, strings.NewReader(x.body))
		if err != nil {
			t.Fatal(err)
		}
		if chunked {
			r.ContentLength = -1
		}
		for name, value := range map[string]string{"Content-Type": x.mediaType, "Content-Encoding": x.encoding} {
			if value != "" {
				r.Header.Set(name, value)
			}
		}
		response, err := client.Do(r)
		if err != nil {
			t.Fatal(err)
		}
		body, err := io.ReadAll(response.Body)
		response.Body.Close()
		if err != nil || response.StatusCode != x.status || !bytes.Contains(body, []byte(x.want)) || bytes.Contains(body, []byte("SECRET")) {
			t.Errorf("%s %s %.60q: got %d %s, %v; want %d %s", x.mediaType, x.encoding, x.body, response.StatusCode, body, err, x.status, x.want)
		}
		if got := response.Header.Get("Accept-Encoding"); (got == "gzip") != (x.want == "Content-Encoding") {
			t.Errorf("%s %s: Accept-Encoding is %q", x.mediaType, x.encoding, got)
		}
	}
}

func serve(t *testing.T, h http.Handler) (url string) {
	server := httptest.NewServer(h)
	t.Cleanup(server.Close)
	return server.URL
}

func bindOnly[T any](w http.ResponseWriter, r *http.Request) {
	if _, err := web.Bind[T](r); err != nil {
		web.WriteError(w, err)
	}
}

func TestBindInNetHTTP(t *testing.T) {
	mux := http.NewServeMux()
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		a, err := web.Bind[account](r, options...)
		if err != nil {
			web.WriteError(w, err)
			return
		}
		_ = web.Respond(w, http.StatusOK, a)
	})
	mux.HandleFunc("/unencodable", func(w http.ResponseWriter, _ *http.Request) { _ = web.Respond(w, http.StatusOK, func() {}) })
	mux.HandleFunc("/reset", func(w http.ResponseWriter, _ *http.Request) { _ = web.Respond(w, http.StatusResetContent, "SECRET") })
	mux.HandleFunc("/read", func(w http.ResponseWriter, r *http.Request) {
		_, err := web.Read[account](r)
		if e, ok := errors.AsType[*web.Error](err); ok {
			e.Type, e.Instance = "/refused", r.URL.Path
			web.WriteError(w, e)
		}
	})
	mux.HandleFunc("/any", bindOnly[any])
	mux.HandleFunc("/misspelt", bindOnly[misspelt])
	url := serve(t, mux)
	plainRules(t, url)
	send(t, url, false, rules...)
	send(t, url, true, rules...)
	send(t, url+"/unencodable", false, request{jsonType, "", ada, 500, "Internal Server Error"})
	send(t, url+"/reset", false, request{jsonType, "", ada, 205, ""})
	send(t, url+"/read", false,
		request{"text/plain", "", `{}`, 200, ""},
		request{jsonType, "", `{"admin":false,"ADMIN":true}`, 400, `"detail":"duplicate name","pointer":"/ADMIN"`},
		request{jsonType, "", `{"limit":1}`, 400, "expected a quoted number"},
		request{jsonType, "", `[]`, 400, `{"type":"/refused","title":"Bad Request","status":400,"instance":"/read"`})
}

func TestBindInGin(t *testing.T) {
	bindJSON, plain := web.GinBinding(binding.Validator, options...), web.GinBinding(binding.Validator)

	type line struct {
		SKU string `json:"sku" binding:"required,max=3"`
	}
	gin.SetMode(gin.TestMode)
	router := gin.New()
	answer := func(c *gin.Context, v any, err error) {
		if err != nil {
			web.WriteError(c.Writer, err)
			return
		}
		c.JSON(http.StatusOK, v)
	}
	router.POST("/", func(c *gin.Context) {
		var a account
		answer(c, &a, c.ShouldBindWith(&a, bindJSON))
	})
	router.POST("/any", func(c *gin.Context) { answer(c, nil, c.ShouldBindWith(new(any), plain)) })
	router.POST("/misspelt", func(c *gin.Context) { answer(c, nil, c.ShouldBindWith(new(misspelt), plain)) })
	router.POST("/optional", func(c *gin.Context) {
		err := c.ShouldBindWith(new(account), bindJSON)
		c.JSON(http.StatusOK, errors.Is(err, io.EOF))
	})
	limit := func(c *gin.Context) { c.Request.Body = http.MaxBytesReader(c.Writer, c.Request.Body, 100) }
	router.POST("/line", limit, func(c *gin.Context) {
		var l line
		answer(c, &l, c.ShouldBindBodyWith(&l, bindJSON))
	})
	router.POST("/lines", func(c *gin.Context) {
		var lines []line
		answer(c, &lines, c.ShouldBindWith(&lines, plain))
	})
	router.POST("/must", func(c *gin.Context) { _ = c.MustBindWith(new(account), bindJSON) })
	url := serve(t, router)
	send(t, url, false, rules...)
	plainRules(t, url)
	for _, chunked := range []bool{false, true} {
		send(t, url+"/optional", chunked,
			request{"", "", "", 200, "true"}, request{jsonType, "", "", 200, "true"}, request{jsonType, "", "{", 200, "false"})
	}
	send(t, url+"/line", false,
		request{jsonType, "", `{}` + strings.Repeat(" ", 100), 413, "longer than 100 bytes"},
		request{jsonType, "", `{"sku":"pen"}`, 200, "pen"},
		request{jsonType, "", `{}`, 422, `{"detail":"a value is required","pointer":"/sku","line":1,"column":1}`})
	send(t, url+"/lines", false,
		request{jsonType, "", `[{"sku":"pen"},{"sku":"long"}]`, 422, `[{"detail":"must satisfy the rule max=3","pointer":"/1/sku","line":1,"column":23}]`},
		// Compressed, as a client that is still sending when it is refused may see only a reset.
		request{jsonType, "gzip", gzipped("[]" + strings.Repeat(" ", web.DefaultMaxBytes)), 413, "longer than"})
	send(t, url+"/must", false, request{jsonType, "", strings.Repeat(" ", 201), 413, ""})
}

// limited are requests to a server whose own middleware allows 100 bytes, before and after gzip.
var limited = []request{
	{jsonType, "", ada, 200, ada},
	{jsonType, "gzip", gzipped(ada), 200, ada},
	{jsonType, "", ada + strings.Repeat(" ", 100), 413, ""},
	{jsonType, "gzip", gzipped(ada + strings.Repeat(" ", 100)), 413, ""},
}

func TestBindInEchoV4(t *testing.T) {
	start := func(setUp func(*echo4.Echo), middleware ...echo4.MiddlewareFunc) string {
		e := echo4.New()
		setUp(e)
		e.POST("/", func(c echo4.Context) error {
			var a account
			if err := c.Bind(&a); err != nil {
				if _, ok := errors.AsType[*web.Error](err); !ok {
					t.Errorf("%v wraps no *web.Error", err)
				}
				return err
			}
			return c.JSON(http.StatusOK, a)
		}, middleware...)
		e.POST("/any", func(c echo4.Context) error { return c.Bind(new(any)) })
		e.POST("/misspelt", func(c echo4.Context) error { return c.Bind(new(misspelt)) })
		return serve(t, e)
	}
	plainRules(t, start(func(e *echo4.Echo) { e.Binder = web.EchoBinderV4[echo4.Context](echo4.NewHTTPError) }))
	binder := func(e *echo4.Echo) { e.Binder = web.EchoBinderV4[echo4.Context](echo4.NewHTTPError, options...) }
	serializer := func(e *echo4.Echo) { e.JSONSerializer = web.Echo[echo4.Context]() }
	limits := []echo4.MiddlewareFunc{
		middleware4.BodyLimit("100B"), middleware4.DecompressWithConfig(middleware4.DecompressConfig{MaxDecompressedSize: 100}),
	}
	send(t, start(binder), false, rules...)
	send(t, start(binder, limits...), true, limited...)
	send(t, start(serializer, limits...), true, limited...)
	send(t, start(serializer), false, request{jsonType, "", `{"admin":false,"ADMIN":true}`, 400, "duplicate name"})
}

func TestBindInEchoV5(t *testing.T) {
	start := func(setUp func(*echo5.Echo), middleware ...echo5.MiddlewareFunc) string {
		e := echo5.New()
		setUp(e)
		e.POST("/", func(c *echo5.Context) error {
			var a account
			if err := c.Bind(&a); err != nil {
				return err
			}
			return c.JSON(http.StatusOK, a)
		}, middleware...)
		e.POST("/any", func(c *echo5.Context) error { return c.Bind(new(any)) })
		e.POST("/misspelt", func(c *echo5.Context) error { return c.Bind(new(misspelt)) })
		return serve(t, e)
	}
	plainRules(t, start(func(e *echo5.Echo) { e.Binder = web.EchoBinder[*echo5.Context]() }))
	binder := func(e *echo5.Echo) { e.Binder = web.EchoBinder[*echo5.Context](options...) }
	serializer := func(e *echo5.Echo) { e.JSONSerializer = web.Echo[*echo5.Context]() }
	limits := []echo5.MiddlewareFunc{
		middleware5.BodyLimit(100), middleware5.DecompressWithConfig(middleware5.DecompressConfig{MaxDecompressedSize: 100}),
	}
	send(t, start(binder), false, rules...)
	send(t, start(binder, limits...), true, limited...)
	send(t, start(serializer, limits...), true, limited...)
	send(t, start(serializer), false, request{jsonType, "", `{"admin":false,"ADMIN":true}`, 400, "duplicate name"})
}

func fiberHandler[T any](opts ...web.Option) fiber.Handler {
	return func(c fiber.Ctx) error {
		v, err := web.BindFiber[T](c, opts...)
		if e, ok := errors.AsType[*web.Error](err); ok {
			return c.Status(e.Status).JSON(e, "application/problem+json")
		}
		return c.JSON(v)
	}
}

func TestBindInFiber(t *testing.T) {
	app := fiber.New(fiber.Config{JSONEncoder: json.Marshal})
	app.Post("/", fiberHandler[account](options...))
	app.Post("/any", fiberHandler[any]())
	app.Post("/misspelt", fiberHandler[misspelt]())
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	stopped := make(chan error)
	go func() { stopped <- app.Listener(listener, fiber.ListenConfig{DisableStartupMessage: true}) }()
	send(t, "http://"+listener.Addr().String(), false, rules...)
	send(t, "http://"+listener.Addr().String(), true, rules...)
	plainRules(t, "http://"+listener.Addr().String())
	if err := errors.Join(app.Shutdown(), <-stopped); err != nil {
		t.Error(err)
	}
}
