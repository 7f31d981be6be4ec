// Redact prints a secret through both drop-ins. The classic engine would ignore its method.
package main

import (
	"encoding/json/jsontext"
	"fmt"

	"github.com/jink-json/jink/json"
	jsonv2 "github.com/jink-json/jink/json/v2"
)

type secret struct{ Password string }

func (secret) MarshalJSONTo(enc *jsontext.Encoder) error { return enc.WriteToken(jsontext.Null) }

func main() {
	fmt.Println(json.MarshalString(secret{"swordfish"}))
	fmt.Println(jsonv2.MarshalString(secret{"swordfish"}))
}
