// Service is a small real program, which uses most of encoding/json. Its growth is measured.
package main

import (
	"encoding/json"
	"log/slog"
	"net/http"
	"os"
	"time"
)

type order struct {
	ID     int64             `json:"id"`
	Placed time.Time         `json:"placed"`
	Labels map[string]string `json:"labels,omitempty"`
	Lines  json.RawMessage   `json:"lines"`
}

func main() {
	logger := slog.New(slog.NewJSONHandler(os.Stderr, nil))
	var config struct{ Address string }
	if err := json.Unmarshal([]byte(os.Getenv("CONFIG")), &config); err != nil {
		logger.Error("reading CONFIG", "error", err)
		return
	}
	http.HandleFunc("POST /orders", func(w http.ResponseWriter, r *http.Request) {
		var o order
		dec := json.NewDecoder(r.Body)
		dec.DisallowUnknownFields()
		if err := dec.Decode(&o); err != nil || dec.More() {
			text, _ := json.Marshal(map[string]string{"error": "that is not one order"})
			http.Error(w, string(text), http.StatusBadRequest)
			return
		}
		logger.Info("placed", "order", o, "error", json.NewEncoder(w).Encode(o))
	})
	logger.Error("serving", "error", http.ListenAndServe(config.Address, nil))
}
