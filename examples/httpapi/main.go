// Httpapi serves one endpoint that takes an untrusted JSON body.
//
//	go run ./examples/httpapi &
//	curl --json '{"items":[{"sku":"pen","count":2}]}' localhost:8080/orders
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
		SKU   string `json:"sku" web:"required"`
		Count uint8  `json:"count" web:"required"`
	} `json:"items" web:"required"`
}

// Validate is called by web.Bind once the body has decoded.
func (o order) Validate() error {
	if len(o.Items) == 0 {
		return web.InvalidAt("/items", "must not be empty")
	}
	return nil
}

func main() {
	addr := flag.String("addr", "localhost:8080", "address to listen on")
	flag.Parse()
	http.HandleFunc("POST /orders", createOrder)
	log.Fatal((&http.Server{Addr: *addr, ReadTimeout: 10 * time.Second}).ListenAndServe())
}

func createOrder(w http.ResponseWriter, r *http.Request) {
	o, err := web.Bind[order](r, web.MaxValues(1000), web.RejectUnknownNames())
	if err != nil {
		web.WriteError(w, err)
		return
	}
	if err := web.Respond(w, http.StatusCreated, o); err != nil {
		log.Print(err)
	}
}
