//go:build !go1.28 && !(go1.27 && goexperiment.jsonv2)

package patterns

func coderPatterns() []Pattern { return nil }
