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
		`{"items": [` + strings.Repeat("{},", 5000) + `{}]}`,
	} {
		w := httptest.NewRecorder()
		createOrder(w, httptest.NewRequest(http.MethodPost, "/orders", strings.NewReader(body)))
		fmt.Print(w.Body)
	}
	// Output:
	// {"items":[{"sku":"pen","count":2}]}
	// {"title":"Bad Request","status":400,"errors":[{"detail":"unknown name","pointer":"/items/0/free","line":1,"column":35}]}
	// {"title":"Request Entity Too Large","status":413,"errors":[{"detail":"the body has more than 1000 values"}]}
}
