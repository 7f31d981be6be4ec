//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package jsonv2

import (
	"bytes"
	"encoding/json/jsontext"
	std "encoding/json/v2"
	"io"
	"reflect"

	"github.com/jink-json/jink/internal/overlay/verify"
	"github.com/jink-json/jink/json/v2"
)

// Each verify function makes the program's own call, and has it compared.

type encodeFunc = func(in any, opts std.Options) ([]byte, error)

// verifyEncoding sorts maps in both repeats, since v2 otherwise writes them in a random order.
func verifyEncoding(call string, in any, opts std.Options, answer func(), standard, jink encodeFunc) {
	if userFuncs, _ := std.GetOption(opts, std.WithMarshalers); userFuncs != nil {
		verify.Skip(call, reflect.TypeOf(in), "the functions of WithMarshalers would run again")
		answer()
		return
	}
	opts = std.JoinOptions(opts, std.Deterministic(true))
	verify.Encode(call, in, answer,
		func(in any) ([]byte, error) { return standard(in, opts) },
		func(in any) ([]byte, error) { return jink(in, opts) })
}

func verifyDecoding(call string, out any, opts std.Options, answer func(), standard, jink verify.DecodeFunc) {
	if userFuncs, _ := std.GetOption(opts, std.WithUnmarshalers); userFuncs != nil {
		verify.Skip(call, reflect.TypeOf(out), "the functions of WithUnmarshalers would run again")
		answer()
		return
	}
	verify.Decode(call, out, answer, standard, jink)
}

func verifyMarshal(in any, opts []std.Options) (out []byte, err error) {
	verifyEncoding("v2.Marshal", in, std.JoinOptions(opts...),
		func() { out, err = std.Marshal(in, opts...) },
		func(in any, opts std.Options) ([]byte, error) { return std.Marshal(in, opts) },
		func(in any, opts std.Options) ([]byte, error) { return json.Marshal(in, opts) })
	return out, err
}

func verifyMarshalWrite(out io.Writer, in any, opts []std.Options) (err error) {
	by := func(marshal func(io.Writer, any, ...std.Options) error) encodeFunc {
		return func(in any, opts std.Options) ([]byte, error) {
			var out bytes.Buffer
			return unlessFailed(&out, marshal(&out, in, opts))
		}
	}
	verifyEncoding("v2.MarshalWrite", in, std.JoinOptions(opts...),
		func() { err = std.MarshalWrite(out, in, opts...) }, by(std.MarshalWrite), by(json.MarshalWrite))
	return err
}

func verifyMarshalEncode(out *jsontext.Encoder, in any, opts []std.Options) (err error) {
	by := func(marshal func(*jsontext.Encoder, any, ...std.Options) error) encodeFunc {
		return func(in any, opts std.Options) ([]byte, error) {
			var out bytes.Buffer
			return unlessFailed(&out, marshal(jsontext.NewEncoder(&out, opts), in))
		}
	}
	verifyEncoding("v2.MarshalEncode", in, std.JoinOptions(out.Options(), std.JoinOptions(opts...)),
		func() { err = std.MarshalEncode(out, in, opts...) }, by(std.MarshalEncode), by(json.MarshalEncode))
	return err
}

// unlessFailed drops the output of a failed call, since how much of it was written is not promised.
func unlessFailed(out *bytes.Buffer, err error) ([]byte, error) {
	if err != nil {
		return nil, err
	}
	return out.Bytes(), nil
}

func verifyUnmarshal(in []byte, out any, opts []std.Options) (err error) {
	text := bytes.Clone(in) // methods are given parts of in, and may change or keep them
	joined := std.JoinOptions(opts...)
	verifyDecoding("v2.Unmarshal", out, joined,
		func() { err = std.Unmarshal(in, out, opts...) },
		func(out any) error { return std.Unmarshal(text, out, joined) },
		func(out any) error { return json.Unmarshal(text, out, joined) })
	return err
}

func verifyUnmarshalRead(in io.Reader, out any, opts []std.Options) (err error) {
	var copied bytes.Buffer
	if buffer, ok := in.(*bytes.Buffer); ok && buffer != nil { // the standard library treats it apart
		copied.Write(buffer.Bytes())
	} else if in != nil {
		in = io.TeeReader(in, &copied)
	}
	joined := std.JoinOptions(opts...)
	verifyDecoding("v2.UnmarshalRead", out, joined,
		func() { err = std.UnmarshalRead(in, out, opts...) },
		func(out any) error { return std.UnmarshalRead(bytes.NewReader(copied.Bytes()), out, joined) },
		func(out any) error { return json.UnmarshalRead(bytes.NewReader(copied.Bytes()), out, joined) })
	return err
}

// verifyUnmarshalDecode can compare the next value only if all of it has been read already.
func verifyUnmarshalDecode(in *jsontext.Decoder, out any, opts []std.Options) (err error) {
	const call = "v2.UnmarshalDecode"
	joined := std.JoinOptions(in.Options(), std.JoinOptions(opts...))
	unread := verify.TrimDelimiter(in.UnreadBuffer())
	value, readErr := jsontext.NewDecoder(bytes.NewReader(unread), joined).ReadValue()
	if readErr != nil {
		verify.Skip(call, reflect.TypeOf(out), "the caller's decoder does not hold a whole value when the call starts")
		return std.UnmarshalDecode(in, out, opts...)
	}
	by := func(unmarshal func(*jsontext.Decoder, any, ...std.Options) error) verify.DecodeFunc {
		return func(out any) error { return unmarshal(jsontext.NewDecoder(bytes.NewReader(value), joined), out) }
	}
	verifyDecoding(call, out, joined,
		func() { err = std.UnmarshalDecode(in, out, opts...) }, by(std.UnmarshalDecode), by(json.UnmarshalDecode))
	return err
}
