package stream

import (
	"math"
	"slices"
)

// BatchLimits bound each batch of a [Batcher]. Zero means no limit.
type BatchLimits struct {
	Bytes   int // with brackets, commas and line feeds
	Records int
}

// A Batcher validates and compacts untrusted records and packs them into
// batches. Once its buffer has grown to fit, it allocates nothing. It is not
// safe for concurrent use.
type Batcher struct {
	config *config
	format Format
	limits BatchLimits
	send   func(batch []byte, records int) error
	buf    []byte // the batch, without an array's closing bracket
	count  int
}

// NewBatcher returns a Batcher that gives each batch to send, which must not
// keep or change the bytes, or call the Batcher. If send fails, the batch stays
// for the next [Batcher.Add] or [Batcher.Flush] to try again.
//
// The options [MaxRecordBytes], [Strict] and [AllowInvalidUTF8] apply; the
// others have no effect.
func NewBatcher(format Format, limits BatchLimits, send func(batch []byte, records int) error, opts ...Option) *Batcher {
	if limits.Bytes <= 0 {
		limits.Bytes = math.MaxInt
	}
	if limits.Records <= 0 {
		limits.Records = math.MaxInt
	}
	return &Batcher{config: newConfig(opts), format: format, limits: limits, send: send}
}

// Add puts one JSON value in the batch, after sending that batch if the record
// would take it past a limit. After any error the record has not been added and
// the batch is as it was. The error is a [*RecordError] if the record is
// invalid or too large even for an empty batch, and otherwise it is send's.
func (b *Batcher) Add(record []byte) error {
	// Room that is made for a bad record is kept, or each would copy the whole batch.
	b.buf = slices.Grow(b.buf, min(len(record)+1, len(b.buf)))
	buf := b.format.open(b.buf, int64(b.count))
	start := len(buf)
	buf, err := b.format.appendRaw(buf, record, b.config)
	if err != nil {
		return err
	}
	// Either format has one more byte to come: a line feed or a bracket.
	alone := len(buf) - len(b.buf) + 1
	if alone > b.limits.Bytes {
		return &RecordError{Err: sizeError(b.limits.Bytes)}
	}
	if len(buf)+1 > b.limits.Bytes || b.count == b.limits.Records {
		// An array's bracket lands on the comma before the record, which is intact.
		b.buf = buf[:len(b.buf)]
		if err := b.Flush(); err != nil {
			return err
		}
		buf = append(b.format.open(b.buf, 0), buf[start:]...)
	}
	b.buf = b.format.close(slices.Grow(buf, 1))
	b.count++
	return nil
}

// Flush sends the batch, unless it is empty. Call it after the last record.
func (b *Batcher) Flush() error {
	if b.count == 0 {
		return nil
	}
	batch := b.buf
	if b.format == Array {
		batch = append(batch, ']')
	}
	if err := b.send(slices.Clip(batch), b.count); err != nil {
		return err
	}
	b.buf, b.count = b.buf[:0], 0
	return nil
}

// Len returns the number of records that have not been sent.
func (b *Batcher) Len() int { return b.count }
