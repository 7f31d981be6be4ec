package web

import (
	"bytes"
	"errors"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/jink-json/jink/internal/codec/decode"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/walk"
	"github.com/jink-json/jink/rawjson"
)

// parse checks body against the limits, decodes it into v, and validates that.
func (c *config) parse(body []byte, v any) *Error {
	if int64(len(body)) > c.maxBytes {
		return tooManyBytes(c.maxBytes)
	}
	body = bytes.TrimPrefix(body, []byte("\xef\xbb\xbf"))
	if err := c.checkText(body); err != nil {
		return c.malformed(err, body)
	}
	if exceeds(body, c.maxValues) {
		return tooManyValues(c.maxValues)
	}
	if e := c.decode(body, v); e != nil {
		return e
	}
	return c.validate(body, v)
}

func (c *config) checkText(body []byte) error {
	if c.flags.Has(option.AllowDuplicateNames) {
		return rawjson.Validate(body, rawjson.MaxDepth(c.maxDepth))
	}
	return rawjson.Validate(body, rawjson.MaxDepth(c.maxDepth), rawjson.Strict())
}

// exceeds reports whether a valid body has more than limit values.
func exceeds(body []byte, limit int) bool {
	// Every value but the first follows one of these bytes and has one of its
	// own, so few bodies need an exact count.
	if len(body)/2 < limit ||
		bytes.Count(body, []byte{','})+bytes.Count(body, []byte{'['})+bytes.Count(body, []byte{'{'}) < limit {
		return false
	}
	for w := (walk.Walker{Src: body}); limit >= 0 && w.Step(len(body)); {
		if !w.IsName {
			limit--
		}
	}
	return limit < 0
}

// decode fills v from a valid body.
func (c *config) decode(body []byte, v any) *Error {
	status, limits := http.StatusBadRequest, decode.Limits{Findings: 1, Pointer: maxPointer}
	if c.bind {
		status, limits.Findings = http.StatusUnprocessableEntity, MaxProblems
		if start := valueStart(body); body[start] == 'n' {
			r := report{body: body}
			r.add(Problem{Detail: "the body must not be null"}, start)
			return r.asError(status, nil)
		}
	}
	engine := engineFor(c.flags)
	findings, err := engine.plans.Collect(body, v, engine.config, limits)
	if err != nil {
		return internalError(err)
	}
	if len(findings) == 0 {
		return nil
	}
	r, causes := report{body: body}, []error(nil)
	for _, f := range findings {
		if f.Kind == decode.NilEmbedded && c.bind { // no client could get this member right
			return internalError(cause(f))
		}
		f.InName = f.InName && c.bind // Read words a map's key as it does a value
		r.addFinding(f)
		if f.Kind == decode.DuplicateName {
			status, f.Err = http.StatusBadRequest, rawjson.ErrDuplicateName
		}
		causes = append(causes, cause(f))
	}
	return r.asError(status, join(causes))
}

// valueStart returns the offset of the value in a valid body.
func valueStart(body []byte) int { return len(body) - len(bytes.TrimLeft(body, " \t\r\n")) }

// join is errors.Join, but leaves a single error as it is.
func join(errs []error) error {
	if len(errs) == 1 {
		return errs[0]
	}
	return errors.Join(errs...)
}

func isRequired(f reflect.StructField) bool {
	return slices.Contains(strings.Split(f.Tag.Get("web"), ","), "required")
}

// An engine is the decoder for one set of flags.
type engine struct {
	config *option.Config
	plans  *decode.Plans
}

var engines sync.Map // option.Flags to *engine

func engineFor(flags option.Flags) *engine {
	e, ok := engines.Load(flags)
	if !ok {
		config := option.ForV1(flags)
		e, _ = engines.LoadOrStore(flags, &engine{config, decode.NewPlans(config, isRequired)})
	}
	return e.(*engine)
}
