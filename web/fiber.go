package web

import "bytes"

// FiberContext is what [BindFiber] needs of fiber's context.
type FiberContext interface {
	Get(header string, fallback ...string) string
	BodyRaw() []byte
}

// BindFiber is [Bind] for a request to fiber. It expands gzip itself, so that
// the limits apply before the text is in memory.
func BindFiber[T any](c FiberContext, opts ...Option) (T, error) {
	var v T
	body := c.BodyRaw()
	return result(&v, newBindConfig(opts).readAs(c.Get("Content-Type"), c.Get("Content-Encoding"), bytes.NewReader(body), int64(len(body)), &v))
}
