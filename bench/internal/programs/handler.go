package main

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"

	"github.com/jink-json/jink/bench/internal/data"
)

// handler is an HTTP endpoint with small bodies, so that most of its time goes to HTTP.
func handler() func() any {
	bodies := must(data.Web[0].Texts())[:20]
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var user data.User
		check(json.NewDecoder(r.Body).Decode(&user))
		w.Header().Set("Content-Type", "application/json")
		check(json.NewEncoder(w).Encode(map[string]any{"id": user.ID, "stored": true}))
	}))
	post := func(body []byte) string {
		response := must(server.Client().Post(server.URL, "application/json", bytes.NewReader(body)))
		defer response.Body.Close()
		return string(must(io.ReadAll(response.Body)))
	}
	return func() any {
		var answers []string
		for _, body := range bodies {
			answers = append(answers, post(body))
		}
		return answers
	}
}
