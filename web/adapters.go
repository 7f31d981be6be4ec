package web

import (
	"io"
	"net/http"

	"github.com/jink-json/jink/json"
)

// Gin is a codec for gin. E and D are gin's own encoder and decoder interfaces:
//
//	import ginjson "github.com/gin-gonic/gin/codec/json"
//
//	ginjson.API = web.Gin[ginjson.Encoder, ginjson.Decoder]{}
//
// It behaves as encoding/json does, and sets no limits.
type Gin[E, D any] struct{ codec[E, D] }

// MarshalIndent calls json.MarshalIndent.
func (Gin[E, D]) MarshalIndent(v any, prefix, indent string) ([]byte, error) {
	return json.MarshalIndent(v, prefix, indent)
}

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

// EchoContext is what the serializer needs of echo's context.
type EchoContext[W http.ResponseWriter] interface {
	Request() *http.Request
	Response() W
}

// An EchoSerializer is a JSONSerializer for echo. [Echo] makes one.
type EchoSerializer[C EchoContext[W], W http.ResponseWriter] struct{ opts []Option }

// Echo returns a serializer for echo that reads bodies as [Read] does with opts.
// C is echo's context, and W is inferred:
//
//	e.JSONSerializer = web.Echo[echo.Context]()  // v4
//	e.JSONSerializer = web.Echo[*echo.Context]() // v5
func Echo[C EchoContext[W], W http.ResponseWriter](opts ...Option) EchoSerializer[C, W] {
	return EchoSerializer[C, W]{opts}
}

// Serialize writes v to the response, or nothing if v cannot be encoded.
func (EchoSerializer[C, W]) Serialize(c C, v any, indent string) error {
	enc := json.NewEncoder(c.Response())
	enc.SetIndent("", indent)
	return enc.Encode(v)
}

// Deserialize decodes the request's body into v. Its error is an [*Error].
func (s EchoSerializer[C, W]) Deserialize(c C, v any) error {
	if err := newConfig(s.opts).read(c.Request(), v); err != nil {
		return err
	}
	return nil
}
