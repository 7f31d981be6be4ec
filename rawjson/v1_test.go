//go:build !go1.28 && !(go1.27 && goexperiment.jsonv2)

package rawjson_test

import "github.com/jink-json/jink/rawjson"

// strictlyValid has no json/v2 to ask here, so the tests only show that the
// entry points agree with each other.
func strictlyValid(src []byte) bool { return rawjson.Validate(src, rawjson.Strict()) == nil }
