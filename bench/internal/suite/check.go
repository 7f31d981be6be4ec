package suite

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/jink-json/jink/bench/internal/library"
)

// checkDecoded compares got with what the standard library decodes from text into want.
func checkDecoded(l library.Library, text []byte, got, want any) error {
	if err := l.Reference().Unmarshal(text, want); err != nil {
		return fmt.Errorf("the standard library: %w", err)
	}
	if !reflect.DeepEqual(got, want) {
		return errors.New("the value differs from the standard library's")
	}
	return nil
}

// checkEncoded compares got with the standard library's text for v, and returns that text's size.
// Other libraries may order, space and escape as they like; jink's json promises the very bytes.
func checkEncoded(l library.Library, v any, got []byte) (int, error) {
	want, err := l.Reference().Marshal(v)
	if err != nil {
		return 0, fmt.Errorf("the standard library: %w", err)
	}
	if l.Subject && l.Family == library.V1 {
		return len(want), sameBytes(got, want)
	}
	return len(want), sameJSON(got, want)
}

func sameBytes(got, want []byte) error {
	if bytes.Equal(got, want) {
		return nil
	}
	at := 0
	for at < min(len(got), len(want)) && got[at] == want[at] {
		at++
	}
	return fmt.Errorf("at byte %d the text is %.24q, not %.24q", at, got[at:], want[at:])
}

// sameJSON checks that two texts stand for the same value.
func sameJSON(got, want []byte) error {
	return sameJSONBy(got, want, sameNumber)
}

func sameJSONBy(got, want []byte, numbers func(a, b json.Number) bool) error {
	if bytes.Equal(got, want) {
		return nil
	}
	if !json.Valid(got) {
		return errors.New("the text is not JSON")
	}
	var values [2]any
	for i, text := range [][]byte{got, want} {
		dec := json.NewDecoder(bytes.NewReader(text))
		dec.UseNumber()
		if err := dec.Decode(&values[i]); err != nil {
			return err
		}
	}
	if !sameValue(values[0], values[1], numbers) {
		return errors.New("the text stands for another value than the standard library's")
	}
	return nil
}

func sameValue(a, b any, numbers func(a, b json.Number) bool) bool {
	same := func(a, b any) bool { return sameValue(a, b, numbers) }
	switch a := a.(type) {
	case map[string]any:
		b, ok := b.(map[string]any)
		return ok && maps.EqualFunc(a, b, same)
	case []any:
		b, ok := b.([]any)
		return ok && slices.EqualFunc(a, b, same)
	case json.Number:
		b, ok := b.(json.Number)
		return ok && numbers(a, b)
	}
	return a == b
}

// sameNumber lets floats be spelled in different ways, but not integers, whose last digits float64 would hide.
func sameNumber(a, b json.Number) bool {
	return a == b || strings.ContainsAny(string(a+b), ".eE") && sameFloat(a, b)
}

func sameFloat(a, b json.Number) bool {
	x, err1 := a.Float64()
	y, err2 := b.Float64()
	return err1 == nil && err2 == nil && x == y
}
