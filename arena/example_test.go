package arena_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/jink-json/jink/arena"
)

func ExampleArena() {
	type Order struct {
		Customer string
		Items    []string
	}
	var a arena.Arena
	var order Order
	var customers []string
	for _, message := range []string{
		`{"Customer": "Ada", "Items": ["tea", "milk"]}`,
		`{"Customer": "Grace", "Items": ["coffee"]}`,
	} {
		order = Order{} // its slice is from before the Reset
		if err := a.Unmarshal([]byte(message), &order); err != nil {
			log.Fatal(err)
		}
		fmt.Println(order.Items)
		customers = append(customers, strings.Clone(order.Customer)) // this one has to last
		a.Reset()
	}
	fmt.Println(customers)
	// Output:
	// [tea milk]
	// [coffee]
	// [Ada Grace]
}
