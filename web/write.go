package web

import (
	"errors"
	"net/http"
	"strconv"

	"github.com/jink-json/jink/json"
)

const contentType = "application/json"

// Write sends v, as json.Marshal encodes it and with a line feed after it, as a
// response with the given status. The Content-Type is application/json unless
// one is set already. If v cannot be encoded, w is left untouched, so the
// handler can still send an error. A status that allows no body gets none.
func Write(w http.ResponseWriter, status int, v any) error {
	if status < http.StatusOK || status == http.StatusNoContent || status == http.StatusNotModified {
		w.WriteHeader(status)
		return nil
	}
	buf := getBuffer()
	defer putBuffer(buf)
	body, err := json.Append(buf.AvailableBuffer(), v)
	if err != nil {
		return err
	}
	body = append(body, '\n')
	if len(body) > buf.Cap() && len(body) <= maxPooled/2 {
		buf.Grow(len(body)) // so that the next response of this size fits
	}
	header := w.Header()
	if header.Get("Content-Type") == "" {
		header.Set("Content-Type", contentType)
	}
	header.Set("Content-Length", strconv.Itoa(len(body)))
	w.WriteHeader(status)
	_, err = w.Write(body)
	return err
}

// WriteError sends the [*Error] in err as problem details (RFC 9457). For any
// other error it sends status 500 and says no more.
func WriteError(w http.ResponseWriter, err error) {
	e, ok := errors.AsType[*Error](err)
	if !ok || e.Status < http.StatusBadRequest || e.Status > 599 {
		e = internalError(err)
	}
	w.Header().Set("Content-Type", "application/problem+json")
	// An Error always encodes, and a client that has gone cannot be told.
	_ = Write(w, e.Status, e)
}
