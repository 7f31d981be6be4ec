package web

import "math"

// The limits on a body, unless options set others.
const (
	DefaultMaxBytes  = 1 << 20
	DefaultMaxDepth  = 10000
	DefaultMaxValues = 100000
)

// An Option changes what a body may hold.
type Option func(*config)

type config struct {
	maxBytes         int64
	maxDepth         int
	maxValues        int
	rejectUnknown    bool
	rejectDuplicates bool
}

func newConfig(opts []Option) *config {
	c := &config{maxBytes: DefaultMaxBytes, maxDepth: DefaultMaxDepth, maxValues: DefaultMaxValues}
	for _, opt := range opts {
		opt(c)
	}
	return c
}

// MaxBytes refuses a body of more than n bytes, with status 413.
func MaxBytes(n int64) Option {
	// One byte more is read, to tell a body at the limit from one past it.
	return func(c *config) { c.maxBytes = min(max(n, 0), math.MaxInt64-1) }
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
	return func(c *config) { c.rejectUnknown = true }
}

// RejectDuplicateNames refuses an object that has a name twice, and with that
// the other thing that parsers disagree on: an escaped lone surrogate. Names
// that differ in case are not duplicates, though they match the same field.
func RejectDuplicateNames() Option {
	return func(c *config) { c.rejectDuplicates = true }
}
