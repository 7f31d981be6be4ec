package web

import (
	"io"

	"github.com/jink-json/jink/json"
)

// Gateway is a marshaler for grpc-gateway. E and D are the gateway's own
// encoder and decoder interfaces:
//
//	runtime.WithMarshalerOption(runtime.MIMEWildcard, web.Gateway[runtime.Encoder, runtime.Decoder]{})
//
// It stands in for runtime.JSONBuiltin: it follows struct tags, not the JSON
// mapping of Protocol Buffers, and sets no limits.
type Gateway[E, D any] struct{ codec[E, D] }

// ContentType returns "application/json".
func (Gateway[E, D]) ContentType(any) string { return contentType }

// Delimiter returns the line feed that ends each message of a stream.
func (Gateway[E, D]) Delimiter() []byte { return []byte{'\n'} }

// codec has the methods that gin and grpc-gateway both ask for.
type codec[E, D any] struct{}

// Marshal calls json.Marshal.
func (codec[E, D]) Marshal(v any) ([]byte, error) { return json.Marshal(v) }

// Unmarshal calls json.Unmarshal.
func (codec[E, D]) Unmarshal(data []byte, v any) error { return json.Unmarshal(data, v) }

// NewEncoder returns a *json.Encoder. It panics if that is not an E.
func (codec[E, D]) NewEncoder(w io.Writer) E { return any(json.NewEncoder(w)).(E) }

// NewDecoder returns a *json.Decoder. It panics if that is not a D.
func (codec[E, D]) NewDecoder(r io.Reader) D { return any(json.NewDecoder(r)).(D) }
