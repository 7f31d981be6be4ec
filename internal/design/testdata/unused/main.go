// Unused gives jink a type with an exported method that nothing calls.
package main

import (
	"fmt"

	"github.com/jink-json/jink/json"
)

type item struct{ Name string }

func (item) Spare() string { return "the linker has kept an unused method" }

func main() {
	var v item
	fmt.Println(json.UnmarshalString(`{"Name":"x"}`, &v))
	fmt.Println(json.MarshalString(v))
}
