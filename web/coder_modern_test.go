//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package web_test

import (
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"fmt"
	"testing"

	jinkv2 "github.com/jink-json/jink/json/v2"
	"github.com/jink-json/jink/web"
)

// These two decode from the coder that they are given, one with each library.
type (
	viaStd  struct{ item }
	viaJink struct{ item }
)

func (v *viaStd) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	calls++
	return jsonv2.UnmarshalDecode(dec, &v.item)
}

func (v *viaJink) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	calls++
	return jinkv2.UnmarshalDecode(dec, &v.item)
}

// firstToken stops in the middle of an array or an object.
type firstToken struct{}

func (*firstToken) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	calls++
	token, err := dec.ReadToken()
	if err == nil && token.Kind() != '0' {
		return web.Invalid("must be a number, at " + string(dec.StackPointer()))
	}
	return err
}

func TestCoderMethods(t *testing.T) {
	type holder struct {
		Std    []viaStd     `json:"std"`
		Jink   []viaJink    `json:"jink"`
		Tokens []firstToken `json:"tokens"`
		ID     int          `json:"id" web:"required"`
	}
	calls = 0
	expect(t, outcome[holder](`{"std":[{"sku":1},{}],"tokens":[[[1]],2,{"a":1},"",3],"jink":[{},{"sku":[]},{}]}`),
		"422 | /std/0/sku@1:16 expected a string | /tokens/0@1:33 must be a number, at /tokens/0 | /tokens/2@1:41 must be a number, at /tokens/2"+
			" | /tokens/3@1:49 must be a number, at /tokens/3 | /jink/1/sku@1:73 expected a string | /id@1:1 a value is required")
	expect(t, fmt.Sprint(calls), "10")

	got, err := web.BindBytes[holder]([]byte(`{"id":1,"std":[{"sku":"a","count":1}],"jink":[{"sku":"b","count":2}]}`))
	expect(t, fmt.Sprint(got, err), "{[{{a 1}}] [{{b 2}}] [] 1} <nil>")
	// These methods would drop the member, as v2 matches names in their own case.
	expect(t, outcome[holder](`{"id":1,"std":[{"SKU":"a"}]}`), `422 | /std/0/SKU@1:23 the name must be spelled "sku"`)
}
