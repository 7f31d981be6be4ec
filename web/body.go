package web

import (
	"bytes"
	"compress/flate"
	"compress/gzip"
	"errors"
	"io"
	"mime"
	"net/http"
	"reflect"
	"slices"
	"strings"

	"github.com/jink-json/jink/internal/pool"
)

// read decodes the body of r into v.
func (c *config) read(r *http.Request, v any) *Error {
	s, e := c.shapeFor(v)
	if e != nil {
		return e
	}
	return c.readBody(bodyOf(r), s, v)
}

// A requestBody is a body that has yet to be read, with its headers.
type requestBody struct {
	reader              io.Reader
	length              int64 // as the client has announced it, or -1
	mediaType, encoding string
}

func bodyOf(r *http.Request) requestBody {
	// Header.Get would canonicalize these names each time, which small bodies notice.
	body := requestBody{r.Body, r.ContentLength, strings.Join(r.Header["Content-Type"], ","), strings.Join(r.Header["Content-Encoding"], ",")}
	if r.Body == nil {
		body.reader = http.NoBody
	}
	// Echo's Decompress puts a gzip.Reader in the body's place and leaves the headers.
	if _, expanded := body.reader.(interface{ Multistream(bool) }); expanded {
		body.length, body.encoding = -1, ""
	}
	return body
}

// isEmpty reports whether the body has no bytes. If no length says so, it reads one to find out.
func (b *requestBody) isEmpty() (bool, *Error) {
	if b.length > 0 {
		return false, nil
	}
	first := make([]byte, 1)
	_, err := io.ReadFull(b.reader, first)
	switch {
	case errors.Is(err, io.EOF):
		return true, nil
	case err != nil:
		return false, readFailure(err)
	}
	b.reader = io.MultiReader(bytes.NewReader(first), b.reader)
	return false, nil
}

// errEncoding marks the 415 that has to say which encodings are accepted.
var errEncoding = errors.New("web: unsupported Content-Encoding")

// readBody decodes body into v, which has the shape s. Only Bind's rules look at its headers.
func (c *config) readBody(body requestBody, s *shape, v any) *Error {
	if !c.bind {
		return c.readPlain(body.reader, body.length, s, v)
	}
	if e := checkMediaType(body.mediaType); e != nil {
		return e
	}
	switch strings.ToLower(body.encoding) {
	case "", "identity":
		return c.readPlain(body.reader, body.length, s, v)
	case "gzip", "x-gzip":
		return c.readGzip(body.reader, s, v)
	}
	return newError(http.StatusUnsupportedMediaType, Problem{Detail: "the Content-Encoding must be gzip or absent"}, errEncoding)
}

// advertiseEncodings sets the header by which a client tells a 415 for its
// encoding from one for its media type (RFC 9110, 12.5.3), if e is such a 415.
func advertiseEncodings(e *Error, setHeader func(name, value string)) {
	if errors.Is(e.Err, errEncoding) {
		setHeader("Accept-Encoding", "gzip")
	}
}

func checkMediaType(header string) *Error {
	if header == contentType || header == contentType+"; charset=utf-8" { // the usual ones need no parsing
		return nil
	}
	name, params, err := mime.ParseMediaType(header)
	if isJSON := name == contentType || strings.Contains(name, "/") && strings.HasSuffix(name, "+json"); err != nil || !isJSON {
		return newError(http.StatusUnsupportedMediaType, Problem{Detail: "the Content-Type must be application/json"}, err)
	}
	if charset, named := params["charset"]; named && !slices.Contains(utf8Labels, strings.ToLower(charset)) {
		return newError(http.StatusUnsupportedMediaType, Problem{Detail: "the charset must be utf-8"}, nil)
	}
	return nil
}

// utf8Labels are the charsets that mean UTF-8 in the Encoding Standard.
var utf8Labels = []string{"utf-8", "utf8", "unicode-1-1-utf-8", "unicode11utf8", "unicode20utf8", "x-unicode20utf8"}

func (c *config) readGzip(body io.Reader, s *shape, v any) *Error {
	// Gzip can go on for ever and expand to nothing, so it has a limit too, with
	// room for its header and for text that does not shrink.
	text, err := gzip.NewReader(http.MaxBytesReader(nil, io.NopCloser(body), c.maxBytes+c.maxBytes/4+4<<10))
	if err != nil {
		return readFailure(err)
	}
	return c.readPlain(text, -1, s, v)
}

func (c *config) readPlain(body io.Reader, length int64, s *shape, v any) *Error {
	if length > c.maxBytes {
		return tooManyBytes(c.maxBytes)
	}
	buf, err := readAtMost(body, int(c.maxBytes)+1, int(length))
	if err != nil {
		return readFailure(err)
	}
	e := c.parseAs(buf, s, v)
	pool.Put(buf) // not deferred: after a panic, someone may still hold a part of it
	return e
}

// maxFirstBuffer is the most memory that a client can get by announcing a length.
const maxFirstBuffer = 2 << 10

// readAtMost reads r to its end, or up to limit bytes, into a buffer from the pool that grows with
// what arrives. If a Read fails the buffer is dropped, as a reader that has timed out may yet write to it.
func readAtMost(r io.Reader, limit, announced int) ([]byte, error) {
	buf := pool.Get(min(announced+1, maxFirstBuffer))
	for len(buf) < limit {
		if len(buf) == cap(buf) {
			larger := append(pool.Get(len(buf)+1), buf...)
			pool.Put(buf)
			buf = larger
		}
		n, err := r.Read(buf[len(buf):min(cap(buf), limit)])
		buf = buf[:len(buf)+n]
		if err == io.EOF { //nolint:errorlint // a wrapped EOF is a failure
			break
		}
		if err != nil {
			return nil, err
		}
	}
	return buf, nil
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
