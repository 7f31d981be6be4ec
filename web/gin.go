package web

import (
	"errors"
	"net/http"

	"github.com/jink-json/jink/json"
)

// A GinBinder is a binding for gin. [GinBinding] makes one.
type GinBinder struct{ config *config }

// GinBinding returns a binding that reads bodies as [Bind] does with opts, and then has
// gin's validator check the `binding` tags:
//
//	var bindJSON = web.GinBinding(binding.Validator)
//
//	err := c.ShouldBindWith(&v, bindJSON)
//
// With a nil validator those tags are not checked. Unless gin is built with the tag
// nomsgpack, assigning the binding to binding.JSON puts it behind ShouldBindJSON too.
func GinBinding(validator interface{ ValidateStruct(any) error }, opts ...Option) GinBinder {
	config := newBindConfig(opts)
	if validator != nil {
		// Given a list, gin would not say which elements its errors are about.
		config.validators = append(config.validators, func(c *call, root value) { c.validateStructs(root, validator.ValidateStruct) })
	}
	return GinBinder{config}
}

// Name returns "json".
func (GinBinder) Name() string { return "json" }

// Bind decodes the body of r into v. Its error is an [*Error]. For an empty
// body that wraps io.EOF, whatever the headers are.
func (b GinBinder) Bind(r *http.Request, v any) error { return b.forGin(b.read(r, v)) }

func (b GinBinder) read(r *http.Request, v any) *Error {
	s, e := b.config.shapeFor(v)
	if e != nil {
		return e
	}
	body := bodyOf(r)
	switch isEmpty, e := body.isEmpty(); {
	case e != nil:
		return e
	case isEmpty:
		return emptyBody()
	}
	return b.config.readBody(body, s, v)
}

// BindBody is Bind for a body that gin has read already.
func (b GinBinder) BindBody(body []byte, v any) error { return b.forGin(b.config.parse(body, v)) }

// forGin adds the one cause to which gin's BindJSON answers 413.
func (b GinBinder) forGin(e *Error) error {
	if e != nil && e.Status == http.StatusRequestEntityTooLarge {
		e.Err = errors.Join(e.Err, &http.MaxBytesError{Limit: b.config.maxBytes})
	}
	return asError(e)
}

// Gin is a codec for gin. E and D are gin's own encoder and decoder interfaces:
//
//	import ginjson "github.com/gin-gonic/gin/codec/json"
//
//	ginjson.API = web.Gin[ginjson.Encoder, ginjson.Decoder]{}
//
// It behaves as encoding/json does, and sets no limits: see [GinBinding] for those.
type Gin[E, D any] struct{ codec[E, D] }

// MarshalIndent calls json.MarshalIndent.
func (Gin[E, D]) MarshalIndent(v any, prefix, indent string) ([]byte, error) {
	return json.MarshalIndent(v, prefix, indent)
}
