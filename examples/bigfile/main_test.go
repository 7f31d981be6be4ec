package main

import (
	"context"
	"fmt"
	"strings"
)

func Example() {
	export := `{"shop": "north", "orders": [` + strings.Repeat(`{"id": "a", "cents": 1},`, 5000) + `{"id": "b", "cents": 20000}]}`
	fmt.Println(sift(context.Background(), strings.NewReader(export)))
	// Output:
	// {"id":"b","cents":20000}
	// 25000 <nil>
}
