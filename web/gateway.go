package web

import (
	"errors"
	"io"
	"reflect"

	"github.com/jink-json/jink/json"
)

// Gateway is a marshaler for grpc-gateway's handlers of plain Go types, such as those given to
// HandlePath. E and D are the gateway's own encoder and decoder interfaces:
//
//	marshaler := web.Gateway[runtime.Encoder, runtime.Decoder]{}
//
// It stands in for runtime.JSONBuiltin: it follows struct tags, and sets no limits. Those tags
// lack the names that clients use for a Protocol Buffers message, so it refuses to decode one.
// Leave the mux its own marshaler, which uses protojson.
type Gateway[E, D any] struct{ codec[E, D] }

// Unmarshal calls json.Unmarshal, unless v holds a Protocol Buffers message.
func (Gateway[E, D]) Unmarshal(data []byte, v any) error {
	if err := refuseMessages(v); err != nil {
		return err
	}
	return json.Unmarshal(data, v)
}

// NewDecoder returns a decoder with the methods of a *json.Decoder, which
// refuses Protocol Buffers messages. It panics if that is not a D.
func (Gateway[E, D]) NewDecoder(r io.Reader) D { return any(plainDecoder{json.NewDecoder(r)}).(D) }

type plainDecoder struct{ *json.Decoder }

func (d plainDecoder) Decode(v any) error {
	if err := refuseMessages(v); err != nil {
		return err
	}
	return d.Decoder.Decode(v)
}

// The gateway shows this text to the client, so it names no Go type.
var errProtoMessage = errors.New("web: Gateway cannot decode a Protocol Buffers message; use runtime.JSONPb for it")

func refuseMessages(v any) error {
	if v == nil {
		return nil
	}
	// A pointer to an interface is decoded into whatever that holds.
	root := value{v: addressable(reflect.ValueOf(v)), shape: shapeOf(reflect.TypeOf(v))}
	if target, _ := root.concrete(); target.shape.reaches(isProtoMessage) {
		return errProtoMessage
	}
	return nil
}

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
