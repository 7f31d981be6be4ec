//go:build !go1.28 && !(go1.27 && goexperiment.jsonv2)

package rawjson

// explainV2 recognises nothing where there is no json/v2.
func explainV2(error, []byte) (*Error, bool) { return nil, false }
