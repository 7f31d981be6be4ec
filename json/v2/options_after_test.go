//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package json

import (
	v1 "encoding/json"
	"encoding/json/jsontext"
	stdv2 "encoding/json/v2"
	"math"
	"testing"
)

type calling func(*jsontext.Encoder) error

func (c calling) MarshalJSONTo(enc *jsontext.Encoder) error { return c(enc) }

// A ",string" tag reaches no further than the first bracket, even if the call fails after it.
func TestTagEndsAtBracketOfFailedCall(t *testing.T) {
	quotedAfter := func(marshal func(any, ...Options) ([]byte, error), encode func(*jsontext.Encoder, any, ...Options) error) (quoted bool) {
		var v struct {
			F calling `json:",string"` //nolint:staticcheck // v2 shows the tag to the method
		}
		v.F = func(enc *jsontext.Encoder) error {
			err := encode(enc, map[string][]float64{"a": {math.NaN()}})
			quoted, _ = stdv2.GetOption(enc.Options(), stdv2.StringifyNumbers)
			return err
		}
		if _, err := marshal(&v, v1.DefaultOptionsV1()); err == nil {
			t.Error("NaN was written")
		}
		return quoted
	}
	if got, want := quotedAfter(Marshal, MarshalEncode), quotedAfter(stdv2.Marshal, stdv2.MarshalEncode); got != want {
		t.Errorf("StringifyNumbers is %v, want %v", got, want)
	}
}
