package web

import (
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/walk"
)

// The limits on a body, unless options set others.
const (
	DefaultMaxBytes  = 1 << 20
	DefaultMaxDepth  = 10000
	DefaultMaxValues = 100000
)

// An Option changes what a body may hold.
type Option func(*config)

type config struct {
	maxBytes   int64
	maxDepth   int
	maxValues  int
	flags      option.Flags
	bind       bool // the rules are Bind's, not Read's
	validators []validator
}

func newConfig(opts []Option) *config {
	c := &config{flags: option.V1 &^ option.AllowDuplicateNames, maxBytes: DefaultMaxBytes, maxDepth: DefaultMaxDepth, maxValues: DefaultMaxValues}
	for _, opt := range opts {
		opt(c)
	}
	return c
}

// usualBindConfig serves the calls that have no options. A config does not change once it is made.
var usualBindConfig = makeBindConfig(nil)

func newBindConfig(opts []Option) *config {
	if len(opts) == 0 {
		return usualBindConfig
	}
	return makeBindConfig(opts)
}

func makeBindConfig(opts []Option) *config {
	c := newConfig(opts)
	c.bind = true
	c.flags |= option.Lossless
	return c
}

// MaxBytes refuses a body of more than n bytes, with status 413. The highest limit is just under 2 GiB.
func MaxBytes(n int64) Option {
	// One byte more is read, to tell a body at the limit from one past it.
	return func(c *config) { c.maxBytes = min(max(n, 0), walk.MaxIndexed-1) }
}

// MaxDepth refuses a body that nests more than n arrays and objects, with
// status 400. The default is also the highest limit.
func MaxDepth(n int) Option {
	return func(c *config) { c.maxDepth = min(max(n, 0), DefaultMaxDepth) }
}

// MaxValues refuses a body of more than n values, with status 413. Every array,
// object, string, number and literal counts; names do not. This bounds memory
// where bytes cannot: the three bytes of "{}," may decode into a large struct.
func MaxValues(n int) Option {
	return func(c *config) { c.maxValues = max(n, 0) }
}

// RejectUnknownNames refuses a member that matches no field of its struct.
func RejectUnknownNames() Option {
	return func(c *config) { c.flags |= option.RejectUnknownMembers }
}

// UseNumber decodes a number into an interface as a json.Number, which keeps its
// digits, and not as a float64.
func UseNumber() Option {
	return func(c *config) { c.flags |= option.UseNumber }
}
