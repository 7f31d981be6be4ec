package web

import (
	"errors"
	"net/http"
	"reflect"
	"strconv"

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
	buf := getBuffer()
	defer putBuffer(buf)
	body, err := json.Append(buf.AvailableBuffer(), v)
	if err != nil {
		return false, err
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
	return true, err
}

// WriteError sends the [*Error] in err as problem details (RFC 9457). An error from
// [Invalid] gives status 422. For any other it sends status 500 and says no more.
func WriteError(w http.ResponseWriter, err error) {
	e, ok := errors.AsType[*Error](err)
	if _, public := errors.AsType[*invalid](err); public && !ok {
		e = &Error{Status: http.StatusUnprocessableEntity, Problems: problemsIn(err, reflect.Value{})}
	} else if e == nil || e.Status < http.StatusBadRequest || e.Status > 599 {
		e = internalError(err)
	}
	w.Header().Set("Content-Type", "application/problem+json")
	// An Error always encodes, and a client that has gone cannot be told.
	_ = Write(w, e.Status, e)
}
