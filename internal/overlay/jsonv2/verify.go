//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package jsonv2

import (
	"bytes"
	"encoding/json/jsontext"
	std "encoding/json/v2"
	"io"

	"github.com/jink-json/jink/internal/overlay/verify"
	"github.com/jink-json/jink/json/v2"
)

type (
	encodeFunc = func(in any, opts std.Options) ([]byte, error)
	decodeFunc = func(out any) error
)

// verifyEncoding sorts maps on both sides, since v2 otherwise writes them in a random order.
func verifyEncoding(call string, in any, opts std.Options, standard, jink encodeFunc) {
	if userFuncs, _ := std.GetOption(opts, std.WithMarshalers); userFuncs != nil {
		return
	}
	opts = std.JoinOptions(opts, std.Deterministic(true))
	verify.Encoding(call, in,
		func(in any) ([]byte, error) { return standard(in, opts) },
		func(in any) ([]byte, error) { return jink(in, opts) })
}

func verifyDecoding(call string, out any, opts std.Options, standard, jink decodeFunc) {
	if userFuncs, _ := std.GetOption(opts, std.WithUnmarshalers); userFuncs == nil {
		verify.Decoding(call, out, standard, jink)
	}
}

func verifyMarshal(in any, opts std.Options) {
	verifyEncoding("v2.Marshal", in, opts,
		func(in any, opts std.Options) ([]byte, error) { return std.Marshal(in, opts) },
		func(in any, opts std.Options) ([]byte, error) { return json.Marshal(in, opts) })
}

func verifyMarshalWrite(in any, opts std.Options) {
	by := func(marshal func(io.Writer, any, ...std.Options) error) encodeFunc {
		return func(in any, opts std.Options) ([]byte, error) {
			var out bytes.Buffer
			return unlessFailed(&out, marshal(&out, in, opts))
		}
	}
	verifyEncoding("v2.MarshalWrite", in, opts, by(std.MarshalWrite), by(json.MarshalWrite))
}

func verifyMarshalEncode(in any, opts std.Options) {
	by := func(marshal func(*jsontext.Encoder, any, ...std.Options) error) encodeFunc {
		return func(in any, opts std.Options) ([]byte, error) {
			var out bytes.Buffer
			return unlessFailed(&out, marshal(jsontext.NewEncoder(&out, opts), in))
		}
	}
	verifyEncoding("v2.MarshalEncode", in, opts, by(std.MarshalEncode), by(json.MarshalEncode))
}

// unlessFailed drops the output of a failed call, since how much of it was written is not promised.
func unlessFailed(out *bytes.Buffer, err error) ([]byte, error) {
	if err != nil {
		return nil, err
	}
	return out.Bytes(), nil
}

func verifyUnmarshal(in []byte, out any, opts std.Options) {
	verifyDecoding("v2.Unmarshal", out, opts,
		func(out any) error { return std.Unmarshal(in, out, opts) },
		func(out any) error { return json.Unmarshal(in, out, opts) })
}

// unmarshalReadAndVerify makes the caller's call as well, since a reader can be read only once.
func unmarshalReadAndVerify(in io.Reader, out any, opts std.Options) error {
	var copied bytes.Buffer
	if buffer, ok := in.(*bytes.Buffer); ok && buffer != nil { // the standard library treats it apart
		copied.Write(buffer.Bytes())
	} else if in != nil {
		in = io.TeeReader(in, &copied)
	}
	err := std.UnmarshalRead(in, out, opts)
	verifyDecoding("v2.UnmarshalRead", out, opts,
		func(out any) error { return std.UnmarshalRead(bytes.NewReader(copied.Bytes()), out, opts) },
		func(out any) error { return json.UnmarshalRead(bytes.NewReader(copied.Bytes()), out, opts) })
	return err
}

// verifyUnmarshalDecode compares the next value, if all of it has been read already.
func verifyUnmarshalDecode(in *jsontext.Decoder, out any, opts std.Options) {
	unread := verify.TrimDelimiter(in.UnreadBuffer())
	value, err := jsontext.NewDecoder(bytes.NewReader(unread), opts).ReadValue()
	if err != nil {
		return
	}
	verifyDecoding("v2.UnmarshalDecode", out, opts,
		func(out any) error {
			return std.UnmarshalDecode(jsontext.NewDecoder(bytes.NewReader(value), opts), out)
		},
		func(out any) error {
			return json.UnmarshalDecode(jsontext.NewDecoder(bytes.NewReader(value), opts), out)
		})
}
