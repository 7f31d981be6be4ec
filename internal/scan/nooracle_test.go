//go:build !go1.28 && !(go1.27 && goexperiment.jsonv2)

package scan

func jsontextValid([]byte, Mode) (valid, known bool) { return false, false }
