//go:build !go1.28 && !(go1.27 && goexperiment.jsonv2)

package option

// Classic reports whether encoding/json is the engine of Go 1.26.
const Classic = true

// Std is empty: this standard library has no options.
type Std struct{}

// ForV1 returns the settings for a variant of V1.
func ForV1(flags Flags) *Config { return &Config{Flags: flags} }
