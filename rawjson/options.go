package rawjson

import (
	"math"

	"github.com/jink-json/jink/internal/scan"
)

// An Option changes what text is accepted, or how it is read. When a limit is given twice, the
// last one holds. The zero Option changes nothing.
type Option struct {
	kind  optionKind
	limit int64
}

type optionKind uint8

const (
	optionInvalidUTF8 optionKind = iota + 1
	optionStrict
	optionDepth
	optionBytes
	optionReadPast
)

// AllowInvalidUTF8 accepts strings that are not valid UTF-8, as encoding/json
// does.
func AllowInvalidUTF8() Option { return Option{kind: optionInvalidUTF8} }

// Strict adds the checks that encoding/json/v2 takes from RFC 7493: no object
// has the same name twice, and no \u escape is half a surrogate pair. It needs
// memory for the names of the objects that are open, so it may allocate.
func Strict() Option { return Option{kind: optionStrict} }

// MaxDepth allows at most n nested arrays and objects, and fails with
// [ErrTooDeep] beyond that. The default, 10,000, is also the highest limit: a
// larger n means 10,000. With zero or less, only a scalar is accepted.
func MaxDepth(n int) Option {
	return Option{optionDepth, int64(min(max(n, 0), scan.MaxDepth))}
}

// MaxBytes allows at most n bytes of input, white space included, and fails with
// [ErrTooLarge] beyond that. There is no limit by default. With zero or less,
// nothing is accepted.
func MaxBytes(n int64) Option { return Option{optionBytes, max(n, 0)} }

// ReadPastFault lets the reader forms read on after a fault, to the end of its line
// or for a few hundred bytes. The cause and the excerpt then do not depend on where
// a read happened to end. On a live connection that can mean waiting.
func ReadPastFault() Option { return Option{kind: optionReadPast} }

// rules is the sum of a list of options.
type rules struct {
	mode     scan.Mode
	maxDepth int
	maxBytes int64
	readPast bool
}

func join(opts []Option) rules {
	r := rules{mode: scan.CheckUTF8, maxDepth: scan.MaxDepth, maxBytes: math.MaxInt64}
	for _, opt := range opts {
		switch opt.kind {
		case optionInvalidUTF8:
			r.mode &^= scan.CheckUTF8
		case optionStrict:
			r.mode |= scan.CheckSurrogates | scan.CheckNames
		case optionDepth:
			r.maxDepth = int(opt.limit)
		case optionBytes:
			r.maxBytes = opt.limit
		case optionReadPast:
			r.readPast = true
		}
	}
	return r
}
