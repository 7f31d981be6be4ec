package main

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"

	"github.com/jink-json/jink/bench/internal/data"
)

// api is an HTTP server that encodes a page of rows, and a client that decodes it and keeps the latest pages.
func api() func() any {
	page := must(data.Rows("page", 200_000).Values())[0]
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		check(json.NewEncoder(w).Encode(page))
	}))
	var latest [32][]data.Row
	next := 0
	return func() any {
		response := must(server.Client().Get(server.URL))
		defer response.Body.Close()
		var rows []data.Row
		check(json.NewDecoder(response.Body).Decode(&rows))
		latest[next], next = rows, (next+1)%len(latest)
		return rows
	}
}
