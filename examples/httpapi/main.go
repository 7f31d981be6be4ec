// Httpapi serves one endpoint that takes an untrusted JSON body.
//
//	go run ./examples/httpapi &
//	curl -d '{"items":[{"sku":"pen","count":2}]}' localhost:8080/orders
package main

import (
	"flag"
	"log"
	"net/http"
	"time"

	"github.com/jink-json/jink/web"
)

type order struct {
	Items []struct {
		SKU   string `json:"sku"`
		Count uint8  `json:"count"`
	} `json:"items"`
}

func main() {
	addr := flag.String("addr", "localhost:8080", "address to listen on")
	flag.Parse()
	http.HandleFunc("POST /orders", createOrder)
	log.Fatal((&http.Server{Addr: *addr, ReadTimeout: 10 * time.Second}).ListenAndServe())
}

func createOrder(w http.ResponseWriter, r *http.Request) {
	o, err := web.Read[order](r, web.MaxValues(1000), web.RejectUnknownNames())
	if err != nil {
		web.WriteError(w, err)
		return
	}
	if err := web.Write(w, http.StatusCreated, o); err != nil {
		log.Print(err)
	}
}
