//go:build !go1.28 && !(go1.27 && goexperiment.jsonv2)

package library

// V2Calls is empty before Go 1.27.
type V2Calls struct{}

var jinkV2Calls, standardV2Calls *V2Calls

func sinceGo127() []Library { return nil }
