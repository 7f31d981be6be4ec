// Opaque marshals a nil pointer to an incomplete C struct, which no interface holds directly.
package main

// struct opaque;
import "C"

import (
	"fmt"

	"github.com/jink-json/jink/json"
)

func main() {
	fmt.Println(json.MarshalString((*C.struct_opaque)(nil)))
}
