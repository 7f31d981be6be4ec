package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
)

func Example() {
	for _, body := range []string{
		`{"items": [{"sku": "pen", "count": 2}]}`,
		`{"items": [{"sku": "pen", "free": true}]}`,
		`{"items": []}`,
		`{"items": [` + strings.Repeat("{},", 5000) + `{}]}`,
	} {
		w, r := httptest.NewRecorder(), httptest.NewRequest(http.MethodPost, "/orders", strings.NewReader(body))
		r.Header.Set("Content-Type", "application/json")
		createOrder(w, r)
		fmt.Print(w.Body)
	}
	// Output:
	// {"items":[{"sku":"pen","count":2}]}
	// {"title":"Unprocessable Entity","status":422,"errors":[{"detail":"unknown name","pointer":"/items/0/free","line":1,"column":35},{"detail":"a value is required","pointer":"/items/0/count","line":1,"column":12}]}
	// {"title":"Unprocessable Entity","status":422,"errors":[{"detail":"must not be empty","pointer":"/items","line":1,"column":11}]}
	// {"title":"Request Entity Too Large","status":413,"errors":[{"detail":"the body has more than 1000 values"}]}
}
