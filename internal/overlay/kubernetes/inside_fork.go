//go:build jink_inside_fork

// This file compiles only as part of the fork's inner package, whose private names it
// uses. It may import only what that package imports, and the package in this folder.
// The bundler adds the constant jinkShortPaths.

package kubernetes

import (
	"encoding"
	"io"
	"reflect"

	"github.com/jink-json/jink/internal/overlay/kubernetes"
)

// jinkCheckValid leaves the check to jinkUnmarshal, since the engine needs no pass of its own for it.
//
//jink:replaces checkValid in Unmarshal
func jinkCheckValid([]byte, *scanner) error { return nil }

//jink:replaces unmarshal in Unmarshal
func (d *decodeState) jinkUnmarshal(v any) error { return d.jinkServe(v, false) }

//jink:replaces unmarshal in Decoder.Decode
func (d *decodeState) jinkDecode(v any) error { return d.jinkServe(v, true) }

func (d *decodeState) jinkServe(v any, checked bool) error {
	call := kubernetes.Call{Data: d.data, Checked: checked, Original: jinkOriginal, ShortPaths: jinkShortPaths}
	call.UseNumber = d.useNumber
	call.CaseSensitive = d.caseSensitive
	call.PreserveInts = d.preserveInts
	call.UnknownFields = d.disallowUnknownFields
	call.DuplicateFields = d.disallowDuplicateFields
	unknown, err := call.Unmarshal(v, func() error {
		if !checked {
			if err := checkValid(d.data, &d.scan); err != nil {
				return err
			}
		}
		return d.unmarshal(v)
	})
	for _, path := range unknown {
		d.saveStrictError(&strictError{ErrType: unknownStrictErrType, Path: path})
	}
	if err == nil && len(d.savedStrictErrors) > 0 { // a Decoder keeps those of earlier values
		return &UnmarshalStrictError{Errors: d.savedStrictErrors}
	}
	return err
}

func jinkOriginal(s kubernetes.Settings, data []byte, v any) (strict []string, err error) {
	d := decodeState{
		useNumber:               s.UseNumber,
		caseSensitive:           s.CaseSensitive,
		preserveInts:            s.PreserveInts,
		disallowUnknownFields:   s.UnknownFields,
		disallowDuplicateFields: s.DuplicateFields,
	}
	if err := checkValid(data, &d.scan); err != nil {
		return nil, err
	}
	err = d.init(data).unmarshal(v)
	if _, ok := err.(*UnmarshalStrictError); !ok || len(d.savedStrictErrors) == 0 {
		return nil, err
	}
	for _, each := range d.savedStrictErrors {
		strict = append(strict, each.(*strictError).Path)
	}
	return strict, nil
}

// jinkIndirect lets JINK_MODE=verify see the methods that the fork's code calls.
//
//jink:replaces indirect in decodeState.array decodeState.object decodeState.literalStore
func jinkIndirect(v reflect.Value, decodingNull bool) (Unmarshaler, encoding.TextUnmarshaler, reflect.Value) {
	fromJSON, fromText, target := indirect(v, decodingNull)
	return kubernetes.Watch(fromJSON), kubernetes.Watch(fromText), target
}

//jink:replaces readValue in Decoder.Decode
func (dec *Decoder) jinkReadValue() (int, error) {
	n, failed := kubernetes.Frame(dec.buf[dec.scanp:], func() ([]byte, error) {
		err := dec.refill()
		return dec.buf[dec.scanp:], err
	})
	if n > 0 {
		dec.scan.bytes += int64(n) // a later syntax error's offset counts these
		return n, nil
	}
	if failed != nil {
		defer func(r io.Reader) { dec.r = r }(dec.r)
		dec.r = failed
	}
	return dec.readValue()
}
