package verify

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync"
	"testing"
)

// A tally counts the runs of its methods, and so changes each time.
type tally struct {
	Name string
	runs int
}

func (t *tally) MarshalJSON() ([]byte, error) {
	t.runs++
	return fmt.Append(nil, t.Name, t.runs), nil
}

func (t *tally) UnmarshalJSON(text []byte) error {
	t.Name = string(text)
	t.runs++
	if t.Name == "bad" {
		return &json.UnmarshalTypeError{Value: "secret", Type: nil}
	}
	return nil
}

// encodeAt is a small library. It calls the methods of the given elements, as the bundler makes it.
func encodeAt(indexes ...int) EncodeFunc {
	return func(v any) (out []byte, _ error) {
		texts := map[int][]byte{}
		for _, i := range indexes {
			var err error
			if texts[i], err = Watch[jsonMarshaler](&v.([]tally)[i]).MarshalJSON(); err != nil {
				return nil, err
			}
		}
		return slices.Concat(texts[0], texts[1]), nil
	}
}

func TestEncodingMethodsRunOnce(t *testing.T) {
	standard := encodeAt(0, 1)
	for _, c := range []struct {
		jink EncodeFunc
		want string
	}{
		{encodeAt(1, 0), ""},
		{encodeAt(0), `Marshal of []verify.tally: the output differs at ""`},
		{encodeAt(0, 1, 1), "Marshal of []verify.tally: jink calls verify.tally.MarshalJSON where the standard code does not"},
		{encodeAt(0, 1, 2), "Marshal of []verify.tally: jink calls verify.tally.MarshalJSON where the standard code does not"},
	} {
		v := []tally{{Name: "a"}, {Name: "b"}, {Name: "c"}}
		var out []byte
		got := reports(func() { Encode("Marshal", v, func() { out, _ = standard(v) }, standard, c.jink) })
		if got != c.want || string(out) != "a1b1" || v[0].runs != 1 || v[1].runs != 1 || v[2].runs != 0 {
			t.Errorf("the answer is %s, the value %v, and the report\n%s\nwant\n%s", out, v, got, c.want)
		}
	}
}

func TestARepeatThatGoesAstrayIsSkipped(t *testing.T) {
	v := []tally{{Name: "a"}, {Name: "b"}}
	got := reports(func() { Encode("Marshal", v, func() { _, _ = encodeAt(0)(v) }, encodeAt(0, 1), encodeAt(0, 1)) })
	if want := "Marshal of []verify.tally is skipped: a repeat on the standard code needs a method that the call did not run"; got != want || v[1].runs != 0 {
		t.Errorf("the value is %v, and the report %s", v, got)
	}
}

// decodeInto gives texts to the elements from the given one on, and writes a path into an error.
func decodeInto(first int, texts ...string) DecodeFunc {
	return func(v any) error {
		for i, text := range texts {
			err := Watch[jsonUnmarshaler](&v.(*[3]tally)[first+i]).UnmarshalJSON([]byte(text))
			if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
				e.Field += "/here"
				return fmt.Errorf("at %s", e.Field)
			}
		}
		return nil
	}
}

func TestDecodingMethodsRunOnce(t *testing.T) {
	standard := decodeInto(0, "a", "b")
	for _, c := range []struct {
		jink DecodeFunc
		want string
	}{
		{standard, ""},
		{decodeInto(0, "a", "secret"), "Unmarshal of *[3]verify.tally: the calls of verify.tally.UnmarshalJSON differ"},
		{decodeInto(0, "a"), "Unmarshal of *[3]verify.tally: the calls of verify.tally.UnmarshalJSON differ"},
		{decodeInto(0, "a", "b", "b"), "Unmarshal of *[3]verify.tally: the calls of verify.tally.UnmarshalJSON differ"},
		{decodeInto(1, "a", "b"), `Unmarshal of *[3]verify.tally: the value differs at "/0/Name"`},
	} {
		var v [3]tally
		got := reports(func() { Decode("Unmarshal", &v, func() { _ = standard(&v) }, standard, c.jink) })
		if got != c.want || v != [3]tally{{"a", 1}, {"b", 1}} {
			t.Errorf("the value is %v, and the report\n%s\nwant\n%s", v, got, c.want)
		}
	}
}

func TestEachRepeatHasItsOwnError(t *testing.T) {
	decode := decodeInto(0, "bad")
	var v [3]tally
	var err error
	got := reports(func() { Decode("Unmarshal", &v, func() { err = decode(&v) }, decode, decode) })
	if got != "" || err.Error() != "at /here" {
		t.Errorf("the error is %v, and the report %s", err, got)
	}
}

func TestOtherGoroutinesAreNotWatched(t *testing.T) {
	v, other := []tally{{Name: "a"}}, []tally{{Name: "b"}}
	encode := func(v any) ([]byte, error) {
		var wait sync.WaitGroup
		wait.Go(func() { _, _ = encodeAt(0)(other) })
		wait.Wait()
		return encodeAt(0)(v)
	}
	got := reports(func() { Encode("Marshal", v, func() { _, _ = encodeAt(0)(v) }, encodeAt(0), encode) })
	if got != "" || other[0].runs != 1 || v[0].runs != 1 {
		t.Errorf("the values are %v and %v, and the report %s", v, other, got)
	}
}

func TestGoroutinesAreToldApart(t *testing.T) {
	for _, identify := range []func() uint64{goroutine, goroutineByTrace} {
		self, other := identify(), make(chan uint64)
		go func() { other <- identify() }()
		if got := <-other; got == self || identify() != self {
			t.Errorf("this goroutine is %d and then %d, and another is %d", self, identify(), got)
		}
	}
}
