package web

import (
	"cmp"
	"encoding"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Echo's own binder cannot be called without importing echo, so this file follows its rules
// for the path, the query and the headers. The tests in ./frameworks compare the two.

// A paramSource is one of the parts of a request that has named strings.
type paramSource struct {
	tag    string // the key of the struct tags that name its values
	noun   string // what to call one of them to the client
	values map[string][]string
}

const (
	pathTag   = "param"
	queryTag  = "query"
	headerTag = "header"
)

// mayTakeParams reports whether f, or a struct that it holds or embeds, has one of echo's tags.
func mayTakeParams(f reflect.StructField) bool {
	if f.Tag.Get(pathTag) != "" || f.Tag.Get(queryTag) != "" || f.Tag.Get(headerTag) != "" {
		return true
	}
	if f.Type.Kind() != reflect.Struct {
		return f.Anonymous && f.Type.Kind() == reflect.Pointer // it may lead in a circle, so only its value can tell
	}
	for inner := range f.Type.Fields() {
		if mayTakeParams(inner) {
			return true
		}
	}
	return false
}

// bindParams fills target, which has the shape s, from all of the request but its body.
func bindParams(context requester, target reflect.Value, s *shape) *Error {
	isMap := target.Kind() == reflect.Map
	if !isMap && !s.own.has(hasParams) {
		return nil
	}
	r := context.Request()
	sources := []paramSource{{pathTag, "path parameter", pathValues(context)}}
	if isBodiless(r.Method) || r.Method == "QUERY" {
		sources = append(sources, paramSource{queryTag, "query parameter", queryValues(context)})
	}
	if isMap {
		for _, source := range sources {
			source.fillMap(target)
		}
		return nil
	}
	var b paramBinder
	for _, source := range append(sources, paramSource{headerTag, "header", r.Header}) {
		if err := b.fillStruct(target, source); err != nil {
			return internalError(err)
		}
	}
	if b.problems == nil {
		return nil
	}
	return &Error{Status: http.StatusBadRequest, Problems: b.problems[:min(len(b.problems), MaxProblems)], Err: join(b.causes)}
}

func pathValues(context requester) map[string][]string {
	values := map[string][]string{}
	if v4, ok := context.(interface {
		ParamNames() []string
		ParamValues() []string
	}); ok {
		texts := v4.ParamValues()
		for k, name := range v4.ParamNames() {
			values[name] = texts[k : k+1 : k+1]
		}
		return values
	}
	// In v5 they are a list of echo's own type.
	if list, ok := callGetter(reflect.ValueOf(context).MethodByName("PathValues")); ok {
		for _, pair := range list.Seq2() {
			values[pair.FieldByName("Name").String()] = []string{pair.FieldByName("Value").String()}
		}
	}
	return values
}

// queryValues prefers the context's own, which middleware may have changed.
func queryValues(context requester) url.Values {
	if c, ok := context.(interface{ QueryParams() url.Values }); ok {
		return c.QueryParams()
	}
	return context.Request().URL.Query()
}

func (s paramSource) lookUp(name string) []string {
	if texts, ok := s.values[name]; ok {
		return texts
	}
	for other, texts := range s.values {
		if strings.EqualFold(other, name) {
			return texts
		}
	}
	return nil
}

// fillMap puts all values into a map from strings to a string, a list of strings or any. It leaves other maps alone.
func (s paramSource) fillMap(m reflect.Value) {
	key, elem := m.Type().Key(), m.Type().Elem()
	for name, texts := range s.values {
		v := reflect.ValueOf(slices.Clone(texts))
		if elem.Kind() != reflect.Slice && len(texts) > 0 {
			v = v.Index(0)
		}
		if key.Kind() != reflect.String || v.Kind() != elem.Kind() && elem.Kind() != reflect.Interface || !v.CanConvert(elem) {
			continue
		}
		if m.IsNil() {
			m.Set(reflect.MakeMap(m.Type()))
		}
		m.SetMapIndex(reflect.ValueOf(name).Convert(key), v.Convert(elem))
	}
}

// The methods by which a type reads parameters for itself.
type (
	paramUnmarshaler  interface{ UnmarshalParam(text string) error }
	paramsUnmarshaler interface{ UnmarshalParams(texts []string) error }
)

// A paramBinder gathers the client's mistakes in parameters.
type paramBinder struct {
	problems []Problem
	causes   []error
}

var errParamType = errors.New("no parameter can fill that type")

// fillStruct sets the fields of v that name a value of source. Its error is the programmer's mistake.
func (b *paramBinder) fillStruct(v reflect.Value, source paramSource) error {
	for declared, field := range v.Fields() {
		if declared.Anonymous && field.Kind() == reflect.Pointer {
			field = field.Elem()
		}
		if !field.CanSet() {
			continue
		}
		name := declared.Tag.Get(source.tag)
		if name == "" {
			if _, readsItself := reflect.TypeAssert[paramUnmarshaler](field.Addr()); readsItself || field.Kind() != reflect.Struct {
				continue
			}
			if err := b.fillStruct(field, source); err != nil {
				return err
			}
			continue
		}
		texts := source.lookUp(name)
		if len(texts) == 0 {
			continue
		}
		detail, err := setParams(field, texts, declared.Tag.Get("format"))
		if errors.Is(err, errParamType) {
			return fmt.Errorf("web: field %s of %v has a %s tag, but %w", declared.Name, v.Type(), source.tag, err)
		}
		if err == nil {
			continue
		}
		b.causes = append(b.causes, err)
		for _, p := range problemsIn(err, nil, detail) {
			b.problems = append(b.problems, Problem{Detail: fmt.Sprintf("%s %q: %s", source.noun, name, p.Detail)})
		}
	}
	return nil
}

// setParams sets a list from all texts, and anything else from the first. With an error it says what was expected.
func setParams(field reflect.Value, texts []string, timeFormat string) (detail string, err error) {
	field = allocated(field)
	switch p := field.Addr().Interface().(type) {
	case paramsUnmarshaler:
		err = p.UnmarshalParams(texts)
		return describeRefusal(field.Type(), err), err
	case *time.Time:
		if timeFormat != "" && timeFormat != "date-time" {
			*p, err = time.Parse(cmp.Or(timeLayouts[timeFormat], timeFormat), texts[0])
			return describeRefusal(field.Type(), err), err
		}
	case paramUnmarshaler, encoding.TextUnmarshaler:
		return setParam(field, texts[0])
	}
	if field.Kind() != reflect.Slice {
		return setParam(field, texts[0])
	}
	field.Set(reflect.MakeSlice(field.Type(), len(texts), len(texts)))
	for k, text := range texts {
		if detail, err := setParam(allocated(field.Index(k)), text); err != nil {
			return detail, err
		}
	}
	return "", nil
}

// timeLayouts are the names that a format tag can have in place of a layout.
var timeLayouts = map[string]string{"date": time.DateOnly, "date-time-local": "2006-01-02T15:04:05"}

// allocated returns v, or what it points to if it is a pointer, which is made if need be.
func allocated(v reflect.Value) reflect.Value {
	if v.Kind() != reflect.Pointer {
		return v
	}
	if v.IsNil() {
		v.Set(reflect.New(v.Type().Elem()))
	}
	return v.Elem()
}

func setParam(v reflect.Value, text string) (detail string, err error) {
	switch p := v.Addr().Interface().(type) {
	case paramUnmarshaler:
		err = p.UnmarshalParam(text)
		return describeRefusal(v.Type(), err), err
	case encoding.TextUnmarshaler:
		err = p.UnmarshalText([]byte(text))
		return describeRefusal(v.Type(), err), err
	}
	if v.Kind() == reflect.String {
		v.SetString(text)
		return "", nil
	}
	err = parseScalar(v, cmp.Or(text, "0")) // an empty text is zero or false
	if err != nil {
		detail = mismatch(v.Type(), []byte(text), false)
	}
	return detail, err
}

// parseScalar sets the number or bool v from text.
func parseScalar(v reflect.Value, text string) error {
	switch {
	case v.CanInt():
		n, err := strconv.ParseInt(text, 10, v.Type().Bits())
		v.SetInt(n)
		return err
	case v.CanUint():
		n, err := strconv.ParseUint(text, 10, v.Type().Bits())
		v.SetUint(n)
		return err
	case v.CanFloat():
		n, err := strconv.ParseFloat(text, v.Type().Bits())
		v.SetFloat(n)
		return err
	case v.Kind() == reflect.Bool:
		b, err := strconv.ParseBool(text)
		v.SetBool(b)
		return err
	}
	return errParamType
}
