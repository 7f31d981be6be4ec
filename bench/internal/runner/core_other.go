//go:build !linux

package runner

func useOneCore(bool) error { return nil }
