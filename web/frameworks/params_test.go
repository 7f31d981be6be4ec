package frameworks

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"reflect"
	"strings"
	"testing"
	"time"

	echo4 "github.com/labstack/echo/v4"
	echo5 "github.com/labstack/echo/v5"

	"github.com/jink-json/jink/web"
)

type (
	shouted string
	joined  []string
)

func (s *shouted) UnmarshalParam(text string) error {
	*s = shouted(strings.ToUpper(text))
	return nil
}

func (j *joined) UnmarshalParams(texts []string) error {
	*j = joined{strings.Join(texts, "+")}
	return nil
}

type Paging struct {
	Page uint8 `query:"page"`
}

type search struct {
	Paging
	Filter struct {
		Exact bool `query:"exact"`
	}
	ID      int        `param:"id" json:"-"`
	Slug    string     `param:"SLUG" query:"slug"`
	Limit   *int16     `query:"limit"`
	Scores  []float32  `query:"score"`
	Counts  *[]*int    `query:"count"`
	Shout   *shouted   `query:"shout"`
	Shouts  []shouted  `query:"shouts"`
	Joined  joined     `query:"joined"`
	Host    netip.Addr `query:"host"`
	Since   time.Time  `query:"since"`
	Day     *time.Time `query:"day" format:"date"`
	Retries int        `header:"x-retries"`
	Reason  string     `json:"reason"`
}

func randomSearch(r *rand.Rand) func() *http.Request {
	pick := func(words string) string {
		list := strings.Split(words, " ")
		return list[r.IntN(len(list))]
	}
	const texts = " 1 1 1 0 -1 300 1.5 true x ::1 2001-02-03 2001-02-03T04:05:06Z"
	query := url.Values{}
	for range r.IntN(3) {
		name := pick("page EXACT slug limit score count shout shouts joined host since day other")
		for range 1 + r.IntN(2) {
			query.Add(name, pick(texts))
		}
	}
	method, id, retries, body := pick("GET GET DELETE HEAD POST"), pick("7 7 7 -1 x"), pick("2 2 2 2 x"), pick(` {"reason":"a"} {"Slug":"b"}`)
	return func() *http.Request {
		request := httptest.NewRequest(method, "/"+id+"/pen?"+query.Encode(), strings.NewReader(body))
		request.Header.Set("X-Retries", retries)
		if body != "" {
			request.Header.Set("Content-Type", jsonType)
		}
		return request
	}
}

// compareBinders holds jink's binders to echo's, followed by its BindHeaders if withHeaders is set.
func compareBinders[T any](t *testing.T, withHeaders bool) {
	var got T
	bind4, bind5 := web.EchoBinderV4[echo4.Context](echo4.NewHTTPError), web.EchoBinder[*echo5.Context]()
	v4 := func(handle echo4.HandlerFunc) http.Handler {
		e := echo4.New()
		e.Any("/:id/:slug", handle)
		return e
	}
	v5 := func(handle echo5.HandlerFunc) http.Handler {
		e := echo5.New()
		e.Any("/:id/:slug", handle)
		return e
	}
	pairs := [][2]http.Handler{
		{v4(func(c echo4.Context) error { return bind4.Bind(&got, c) }), v4(func(c echo4.Context) error {
			if err := c.Bind(&got); err != nil || !withHeaders {
				return err
			}
			return new(echo4.DefaultBinder).BindHeaders(c, &got)
		})},
		{v5(func(c *echo5.Context) error { return bind5.Bind(c, &got) }), v5(func(c *echo5.Context) error {
			if err := c.Bind(&got); err != nil || !withHeaders {
				return err
			}
			return echo5.BindHeaders(c, &got)
		})},
	}
	run := func(h http.Handler, r *http.Request) (T, int) {
		got = *new(T)
		w := httptest.NewRecorder()
		h.ServeHTTP(w, r)
		return got, w.Code
	}
	r, accepted := rand.New(rand.NewPCG(1, 2)), 0
	for range 1000 {
		request := randomSearch(r)
		for k, pair := range pairs {
			ours, status := run(pair[0], request())
			want, wantStatus := run(pair[1], request())
			if status != wantStatus || status == http.StatusOK && !reflect.DeepEqual(ours, want) {
				t.Fatalf("v%d, %s %s: got %d %+v, want %d %+v", 4+k, request().Method, request().URL, status, ours, wantStatus, want)
			}
			if status == http.StatusOK {
				accepted++
			}
		}
	}
	if accepted < 500 {
		t.Errorf("only %d requests were accepted", accepted)
	}
}

func TestParamsAreBoundAsEchoBindsThem(t *testing.T) {
	compareBinders[search](t, true)
	compareBinders[map[string]string](t, false)
	compareBinders[map[string]any](t, false)
}

type page struct {
	Number int      `query:"n" json:"-"`
	Order  ordering `query:"order" json:"-"`
	Title  string   `json:"title" web:"required"`
}

type ordering string

func (ordering) Validate() error { return web.Invalid("cannot be ordered") }

func (p page) Validate() error {
	if p.Number > 9 {
		return web.Invalid("no such page")
	}
	return nil
}

func TestEchoWithNoBody(t *testing.T) {
	e := echo5.New()
	e.Binder = web.EchoBinder[*echo5.Context]()
	e.Any("/page", func(c *echo5.Context) error { return c.Bind(new(page)) })
	e.Any("/user", func(c *echo5.Context) error { return c.Bind(new(user)) })
	for request, want := range map[[2]string]string{
		{"GET", "/page?n=1"}:      `200 `,
		{"GET", "/page?order=x"}:  `422 {"title":"Unprocessable Entity","status":422,"errors":[{"detail":"cannot be ordered"}]}`,
		{"POST", "/user"}:         `200 `,
		{"POST", "/page"}:         `422 {"title":"Unprocessable Entity","status":422,"errors":[{"detail":"a value is required","pointer":"/title"}]}`,
		{"GET", "/page?n=10"}:     `422 {"title":"Unprocessable Entity","status":422,"errors":[{"detail":"no such page"}]}`,
		{"GET", "/page?n=SECRET"}: `400 {"title":"Bad Request","status":400,"errors":[{"detail":"query parameter \"n\": expected an integer"}]}`,
	} {
		w := httptest.NewRecorder()
		e.ServeHTTP(w, httptest.NewRequest(request[0], request[1], nil))
		if got := fmt.Sprint(w.Code, " ", strings.TrimSpace(w.Body.String())); got != want {
			t.Errorf("%v: got %s, want %s", request, got, want)
		}
	}
}
