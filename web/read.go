// Package web reads and writes the JSON bodies of HTTP requests and responses.
//
// [Read] decodes an untrusted body within limits, and its [*Error] is safe to
// show a client. [Write] and [WriteError] send responses. [Gin], [Gateway] and
// [Echo] plug jink into frameworks without importing them.
package web

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"reflect"

	"github.com/jink-json/jink/json"
	"github.com/jink-json/jink/rawjson"
)

// Read decodes the body of r into a T, as json.Unmarshal does. The body must be
// one JSON value in UTF-8, within the limits of [MaxBytes], [MaxDepth] and
// [MaxValues]. The Content-Type header is not consulted.
//
// The error is always an [*Error], and comes with a zero T. To find the place
// of a value that does not fit, Read decodes parts of the body again into fresh
// values, so decoding methods may run more than once for a refused body.
func Read[T any](r *http.Request, opts ...Option) (T, error) {
	var v, zero T
	if err := newConfig(opts).read(r, &v); err != nil {
		return zero, err
	}
	return v, nil
}

// Parse is like [Read] for a body that is already in memory, as in servers that
// are not built on net/http. The result does not point into body.
func Parse[T any](body []byte, opts ...Option) (T, error) {
	var v, zero T
	if err := newConfig(opts).parse(body, &v); err != nil {
		return zero, err
	}
	return v, nil
}

func (c *config) read(r *http.Request, v any) *Error {
	if r.ContentLength > c.maxBytes {
		return tooManyBytes(c.maxBytes)
	}
	buf := getBuffer()
	defer putBuffer(buf)
	if r.Body != nil {
		// The buffer grows with what arrives, never with what the header promises.
		if _, err := buf.ReadFrom(io.LimitReader(r.Body, c.maxBytes+1)); err != nil {
			return readFailure(err)
		}
	}
	return c.parse(buf.Bytes(), v)
}

func readFailure(err error) *Error {
	if limit, ok := errors.AsType[*http.MaxBytesError](err); ok {
		e := tooManyBytes(limit.Limit)
		e.Err = errors.Join(e.Err, err)
		return e
	}
	return newError(http.StatusBadRequest, Problem{Detail: "the body could not be read"}, err)
}

func (c *config) parse(body []byte, v any) *Error {
	if int64(len(body)) > c.maxBytes {
		return tooManyBytes(c.maxBytes)
	}
	body = bytes.TrimPrefix(body, []byte("\xef\xbb\xbf"))
	if err := c.validate(body); err != nil {
		return c.malformed(err, body)
	}
	if exceeds(body, c.maxValues) {
		return tooManyValues(c.maxValues)
	}
	err := c.decode(body, v)
	if err == nil {
		return nil
	}
	if _, ok := err.(*json.InvalidUnmarshalError); ok {
		return internalError(err)
	}
	target := reflect.TypeOf(v).Elem()
	start, found := locate(body, func(part []byte) bool {
		again := c.decode(part, reflect.New(target).Interface())
		return again != nil && again.Error() == err.Error()
	})
	problem := Problem{Detail: describe(err)}
	if found {
		problem.placeAt(body, start)
	}
	return newError(http.StatusBadRequest, problem, err)
}

func (c *config) validate(body []byte) error {
	if c.rejectDuplicates {
		return rawjson.Validate(body, rawjson.MaxDepth(c.maxDepth), rawjson.Strict())
	}
	return rawjson.Validate(body, rawjson.MaxDepth(c.maxDepth))
}

func (c *config) decode(body []byte, v any) error {
	if !c.rejectUnknown {
		return json.Unmarshal(body, v)
	}
	dec := json.NewDecoder(bytes.NewReader(body))
	dec.DisallowUnknownFields()
	return dec.Decode(v)
}
