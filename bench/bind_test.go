package main

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/jink-json/jink/bench/internal/data"
	"github.com/jink-json/jink/web"
)

// requiredUser is data.User with every member required.
type requiredUser struct {
	ID      int64   `json:"id" web:"required"`
	Name    string  `json:"name" web:"required"`
	Email   string  `json:"email" web:"required"`
	Age     int     `json:"age" web:"required"`
	Active  bool    `json:"active" web:"required"`
	Balance float64 `json:"balance" web:"required"`
	Country string  `json:"country" web:"required"`
}

// BenchmarkBind accepts request bodies with web.Bind, and with the Decoder of
// encoding/json that a handler would otherwise use.
func BenchmarkBind(b *testing.B) {
	texts := map[string][][]byte{}
	for _, source := range data.Web {
		var err error
		if texts[source.Name], err = source.Texts(); err != nil {
			b.Fatal(err)
		}
	}
	list := append(append([]byte("["), bytes.Join(texts["Family"], []byte(","))...), ']')
	compareBind[data.User](b, "User", texts["User"])
	compareBind[requiredUser](b, "RequiredUser", texts["User"])
	compareBind[data.Vehicle](b, "Vehicle", texts["Vehicle"])
	compareBind[data.Family](b, "Family", texts["Family"])
	compareBind[[]data.Family](b, "Families", [][]byte{list})
}

func compareBind[T any](b *testing.B, name string, bodies [][]byte) {
	run := func(library string, bind func(*http.Request) (T, error)) {
		b.Run(name+"/"+library, func(b *testing.B) {
			var body bytes.Reader
			r := httptest.NewRequest(http.MethodPost, "/", nil)
			r.Header.Set("Content-Type", "application/json")
			r.Body = io.NopCloser(&body)
			b.ReportAllocs()
			for k := 0; b.Loop(); k++ {
				body.Reset(bodies[k%len(bodies)])
				r.ContentLength = body.Size()
				if _, err := bind(r); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
	run("jink", func(r *http.Request) (T, error) { return web.Bind[T](r) })
	run("std", func(r *http.Request) (v T, err error) {
		err = json.NewDecoder(r.Body).Decode(&v)
		return v, err
	})
}
