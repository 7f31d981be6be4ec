package web

import (
	"compress/flate"
	"compress/gzip"
	"errors"
	"io"
	"math"
	"mime"
	"net/http"
	"reflect"
	"strings"
)

// read decodes the body of r into v.
func (c *config) read(r *http.Request, v any) *Error {
	var body io.Reader = http.NoBody
	if r.Body != nil {
		body = r.Body
	}
	if !c.bind {
		return c.readPlain(body, r.ContentLength, v)
	}
	// Header.Get would canonicalize these names each time, which small bodies notice.
	mediaType, encoding := strings.Join(r.Header["Content-Type"], ","), strings.Join(r.Header["Content-Encoding"], ",")
	// Echo's Decompress puts a gzip.Reader in the body's place and leaves the header.
	if _, expanded := body.(interface{ Multistream(bool) }); expanded {
		return c.readAs(mediaType, "", body, -1, v)
	}
	return c.readAs(mediaType, encoding, body, r.ContentLength, v)
}

// readAs applies Bind's rules for headers. length is what the client has announced, or -1.
func (c *config) readAs(mediaType, encoding string, body io.Reader, length int64, v any) *Error {
	if e := checkMediaType(mediaType); e != nil {
		return e
	}
	switch strings.ToLower(encoding) {
	case "", "identity":
		return c.readPlain(body, length, v)
	case "gzip", "x-gzip":
		return c.readGzip(body, v)
	}
	return newError(http.StatusUnsupportedMediaType, Problem{Detail: "the Content-Encoding must be gzip or absent"}, nil)
}

func checkMediaType(header string) *Error {
	if header == contentType || header == contentType+"; charset=utf-8" { // the usual ones need no parsing
		return nil
	}
	name, params, err := mime.ParseMediaType(header)
	if isJSON := name == contentType || strings.Contains(name, "/") && strings.HasSuffix(name, "+json"); err != nil || !isJSON {
		return newError(http.StatusUnsupportedMediaType, Problem{Detail: "the Content-Type must be application/json"}, err)
	}
	if charset, named := params["charset"]; named && !strings.EqualFold(charset, "utf-8") {
		return newError(http.StatusUnsupportedMediaType, Problem{Detail: "the charset must be utf-8"}, nil)
	}
	return nil
}

func (c *config) readGzip(body io.Reader, v any) *Error {
	// Gzip can go on for ever and expand to nothing, so it has a limit too, with
	// room for its header and for text that does not shrink.
	limit := min(c.maxBytes, math.MaxInt64/2)
	text, err := gzip.NewReader(http.MaxBytesReader(nil, io.NopCloser(body), limit+limit/4+4<<10))
	if err != nil {
		return readFailure(err)
	}
	return c.readPlain(text, -1, v)
}

func (c *config) readPlain(body io.Reader, length int64, v any) *Error {
	if length > c.maxBytes {
		return tooManyBytes(c.maxBytes)
	}
	buf := getBuffer()
	defer putBuffer(buf)
	// The buffer grows with what arrives, never with what the header promises.
	if _, err := buf.ReadFrom(io.LimitReader(body, c.maxBytes+1)); err != nil {
		return readFailure(err)
	}
	return c.parse(buf.Bytes(), v)
}

func readFailure(err error) *Error {
	if limit, ok := errors.AsType[*http.MaxBytesError](err); ok {
		e := tooManyBytes(limit.Limit)
		e.Err = errors.Join(e.Err, err)
		return e
	}
	if saysTooLarge(err) {
		return newError(http.StatusRequestEntityTooLarge, Problem{Detail: "the body is too long"}, err)
	}
	detail := "the body could not be read"
	if _, corrupt := errors.AsType[flate.CorruptInputError](err); corrupt || errors.Is(err, gzip.ErrHeader) || errors.Is(err, gzip.ErrChecksum) {
		detail = "the body is not valid gzip"
	}
	return newError(http.StatusBadRequest, Problem{Detail: detail}, err)
}

type statusCoder interface {
	error
	StatusCode() int
}

// saysTooLarge reports whether err is a framework's own 413, from middleware that limits the body.
func saysTooLarge(err error) bool {
	if e, ok := errors.AsType[statusCoder](err); ok {
		return e.StatusCode() == http.StatusRequestEntityTooLarge
	}
	return statusField(err) == http.StatusRequestEntityTooLarge
}

// statusField returns the Code of an error like echo v4's, which has no method for it, or 0.
func statusField(err error) int64 {
	if v := reflect.Indirect(reflect.ValueOf(err)); v.Kind() == reflect.Struct {
		if f, ok := v.Type().FieldByName("Code"); ok && len(f.Index) == 1 && f.Type.Kind() == reflect.Int {
			return v.Field(f.Index[0]).Int()
		}
	}
	return 0
}
