package web_test

import (
	"testing"

	"github.com/jink-json/jink/web"
)

func TestIntegerWithZeroFractionIsNotRounded(t *testing.T) {
	for body, isRefused := range map[string]bool{
		"9007199254740993.0": true, "-9007199254740993.000": true,
		"9007199254740992.0": false, "9007199254740993.5": false, "100.0": false,
	} {
		if _, err := web.BindBytes[any]([]byte(body)); (err != nil) != isRefused {
			t.Errorf("%s into any: %v", body, err)
		}
		if _, err := web.BindBytes[float64]([]byte(body)); (err != nil) != isRefused {
			t.Errorf("%s into float64: %v", body, err)
		}
	}
}
