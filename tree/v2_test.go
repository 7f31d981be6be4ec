//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package tree_test

import (
	std "encoding/json/v2"
	"testing"

	"github.com/jink-json/jink/json/v2"
)

func TestStructFieldV2(t *testing.T) {
	checkField(t, func(v any) ([]byte, error) { return std.Marshal(v) }, func(b []byte, v any) error { return std.Unmarshal(b, v) })
	checkField(t, func(v any) ([]byte, error) { return json.Marshal(v) }, func(b []byte, v any) error { return json.Unmarshal(b, v) })
}
