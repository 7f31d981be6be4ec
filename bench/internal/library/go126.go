//go:build !go1.28 && !(go1.27 && goexperiment.jsonv2)

package library

func sinceGo127() []Library { return nil }
