package stream

import (
	"context"
	"math"
	"runtime"

	"github.com/jink-json/jink/internal/scan"
	"github.com/jink-json/jink/rawjson"
)

// DefaultMaxRecordBytes is the limit on a record unless [MaxRecordBytes] sets another.
const DefaultMaxRecordBytes = 64 << 20

// An Option changes how records are read or checked.
type Option func(*config)

type config struct {
	maxRecord int
	mode      scan.Mode
	unmarshal func([]byte, any) error // nil for json.Unmarshal
	start     Position
	ctx       context.Context
	workers   int
	readAhead bool
	readPast  bool
	useArena  bool
}

func newConfig(opts []Option) *config {
	c := &config{
		maxRecord: DefaultMaxRecordBytes,
		mode:      scan.CheckUTF8,
		start:     Position{Line: 1, Column: 1},
		ctx:       context.Background(),
		workers:   1,
	}
	for _, opt := range opts {
		opt(c)
	}
	return c
}

// maxNameBytes bounds the names of the open objects outside records.
func (c *config) maxNameBytes() int { return max(c.maxRecord, 256<<10) }

// validate explains why text fails the checks that c asks for.
func (c *config) validate(text []byte, maxDepth int) error {
	opts := []rawjson.Option{rawjson.MaxDepth(maxDepth)}
	switch c.mode {
	case 0:
		opts = append(opts, rawjson.AllowInvalidUTF8())
	case scan.Strict:
		opts = append(opts, rawjson.Strict())
	}
	return rawjson.Validate(text, opts...)
}

// MaxRecordBytes limits a record, or in NDJSON a line without its line end, to
// n bytes. A longer one is skipped without being held, and its [*RecordError]
// wraps [rawjson.ErrTooLarge].
func MaxRecordBytes(n int) Option {
	// The upper bound leaves room to work out a buffer's size without overflow.
	return func(c *config) { c.maxRecord = min(max(n, 0), math.MaxInt/8*7) }
}

// AllowInvalidUTF8 accepts strings that are not UTF-8. Raw records keep the
// bytes, and decoding replaces them with U+FFFD. It undoes an earlier [Strict].
func AllowInvalidUTF8() Option {
	return func(c *config) { c.mode = 0 }
}

// Strict also refuses duplicate names and lone surrogates, as RFC 7493 does.
// It undoes an earlier [AllowInvalidUTF8].
//
// To do so outside its array, [Elements] holds the names of the open objects. If
// they pass both [MaxRecordBytes] and 256 KiB, it ends with [rawjson.ErrTooLarge].
func Strict() Option {
	return func(c *config) { c.mode = scan.Strict }
}

// DecodeWith decodes records with unmarshal in place of json.Unmarshal, for
// example to use json/v2. It must refuse malformed text. The text is lent as a
// [Raw] is, and must not be changed; v points to a zero T, and must not be kept.
func DecodeWith(unmarshal func(data []byte, v any) error) Option {
	return func(c *config) { c.unmarshal = unmarshal }
}

// UseArena decodes each record into memory that later records use again, as
// package arena does. The strings, slices and pointed-to values of a record are
// then good until the loop's next turn: copy what has to last longer, or goes
// to another goroutine.
//
// With [Parallel], only memory that holds no pointers is used again, and the rest
// is allocated for many records at once. With [DecodeWith] it has no effect.
func UseArena() Option {
	return func(c *config) { c.useArena = true }
}

// ResumeAt says that the reader starts at p, the Position or End of a record
// from an earlier pass over the same stream. The caller seeks to p.Offset;
// positions then go on from p. [Elements] stops at the end of the array.
func ResumeAt(p Position) Option {
	p.Line, p.Column = max(p.Line, 1), max(p.Column, 1)
	return func(c *config) { c.start = p }
}

// Parallel decodes on the given number of goroutines, the caller's included, or
// on GOMAXPROCS of them if workers is not positive, but on at most 1,024. Records
// and errors still come in order, and no goroutine outlives the loop. A panic in
// a decoding method is raised again in the loop's goroutine.
//
// Once ctx is done, its error ends the iteration. Only the loop's goroutine
// reads, so a Read that is waiting must return first: to interrupt one, close
// the reader with [context.AfterFunc].
func Parallel(ctx context.Context, workers int) Option {
	if workers <= 0 {
		workers = runtime.GOMAXPROCS(0)
	}
	return func(c *config) { c.ctx, c.workers = ctx, min(workers, maxWorkers) }
}

// maxWorkers bounds the queue of jobs, and so the text that is read ahead.
const maxWorkers = 1024

// ReadAhead lets [Parallel] read more input while records wait to be yielded.
// That keeps the workers busy on a download or a decompressor, but would delay
// the records of a live stream. Readers that can seek are always read ahead.
func ReadAhead() Option {
	return func(c *config) { c.readAhead = true }
}

// ReadPastFault lets [Values] and [Elements] read on after malformed text, as
// [rawjson.ReadPastFault] describes. On a live stream that can mean waiting.
func ReadPastFault() Option {
	return func(c *config) { c.readPast = true }
}
