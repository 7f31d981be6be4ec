package web

import (
	"errors"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/jink-json/jink/internal/pool"
	"github.com/jink-json/jink/json"
)

const contentType = "application/json"

// Write sends v, as json.Marshal encodes it and with a line feed after it, as a
// response with the given status. The Content-Type is application/json unless
// one is set already. If v cannot be encoded, w is left untouched, so the
// handler can still send an error. A status that allows no body gets none.
//
// Most handlers want [Respond], which sends that error for them.
func Write(w http.ResponseWriter, status int, v any) error {
	_, err := write(w, status, v)
	return err
}

// Respond is [Write], except that it answers with status 500 if v cannot be
// encoded. The response is then complete either way, and the error is for the log.
func Respond(w http.ResponseWriter, status int, v any) error {
	sent, err := write(w, status, v)
	if !sent {
		WriteError(w, internalError(err))
	}
	return err
}

// write reports whether it has sent the status.
func write(w http.ResponseWriter, status int, v any) (sent bool, _ error) {
	if status < http.StatusOK || status == http.StatusNoContent || status == http.StatusResetContent || status == http.StatusNotModified {
		w.WriteHeader(status)
		return true, nil
	}
	var body pooledText
	if err := json.NewEncoder(&body).Encode(v); err != nil {
		return false, err
	}
	header := w.Header()
	if header.Get("Content-Type") == "" {
		header.Set("Content-Type", contentType)
	}
	header.Set("Content-Length", strconv.Itoa(len(body)))
	w.WriteHeader(status)
	if _, err := w.Write(body); err != nil {
		return true, err // and the buffer is dropped, as a writer that has timed out may still read it
	}
	pool.Put(body)
	return true, nil
}

// A pooledText takes a response into a buffer of its own size, which is all that a slow client then holds.
type pooledText []byte

func (t *pooledText) Write(text []byte) (int, error) {
	if *t == nil {
		*t = pool.Get(len(text))
	}
	*t = append(*t, text...)
	return len(text), nil
}

// WriteError sends the [*Error] in err as problem details (RFC 9457). An error from [Invalid]
// gives status 422, and one from http.MaxBytesReader 413. For any other it sends status 500 and
// says no more. A 500 goes without the caching headers that were set for the value it replaces.
func WriteError(w http.ResponseWriter, err error) {
	e, header := publicError(err), w.Header()
	if e.Status == http.StatusInternalServerError {
		maps.DeleteFunc(header, func(name string, _ []string) bool { return slices.Contains(valueHeaders, strings.ToLower(name)) })
	}
	advertiseEncodings(e, header.Set)
	header.Set("Content-Type", "application/problem+json")
	// An Error always encodes, and a client that has gone cannot be told.
	_ = Write(w, e.Status, e)
}

// valueHeaders describe a value or let it be cached. Content-Encoding is not among
// them, as middleware that sets it goes on to compress whatever is written.
var valueHeaders = []string{
	"cache-control", "cdn-cache-control", "surrogate-control", "expires", "etag", "last-modified",
	"content-digest", "repr-digest", "content-disposition", "content-location", "content-range",
}

func publicError(err error) *Error {
	if e, ok := errors.AsType[*Error](err); ok {
		if e == nil || e.Status < http.StatusBadRequest || e.Status > 599 {
			return internalError(err)
		}
		return e
	}
	if _, ok := errors.AsType[*invalid](err); ok {
		return &Error{Status: http.StatusUnprocessableEntity, Problems: problemsIn(err, nil, invalidValue)}
	}
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return readFailure(err)
	}
	return internalError(err)
}
