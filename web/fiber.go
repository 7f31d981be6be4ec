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
	config := newBindConfig(opts)
	s, e := config.shapeFor(&v)
	if e == nil {
		text := c.BodyRaw()
		e = config.readBody(requestBody{bytes.NewReader(text), int64(len(text)), c.Get("Content-Type"), c.Get("Content-Encoding")}, s, &v)
	}
	if response, ok := c.(interface{ Set(header, value string) }); ok && e != nil {
		advertiseEncodings(e, response.Set)
	}
	return result(&v, e)
}
