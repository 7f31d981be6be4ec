package verify

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/jink-json/jink/internal/overlay"
)

type order struct {
	base
	Items  []item          `json:"items"`
	ByUser map[string]item `json:"by/user"`
	When   time.Time
	Raw    json.RawMessage
	Extra  any
	Hidden custom `json:"-"`
}

type base struct{ ID int }

type item struct {
	Note  string
	Price float64 `json:"price,omitempty"`
}

type custom struct{}

func (*custom) MarshalText() ([]byte, error) { return nil, nil }
func (*custom) UnmarshalJSON([]byte) error   { return nil }

const orderText = `{"ID":1,"items":[{"Note":"\"],:\\"},{"Note":"b","price":22}],"by/user":{"secret":{"Note":"c","price":33}},` +
	`"When":"2026-01-02T03:04:05+01:30","Raw":[44],"Extra":{"secret":[0,55]}}`

// reports returns what run reports, without the part that every line starts with.
func reports(run func()) string {
	var text strings.Builder
	saved := output
	defer func() { output = saved }()
	output = &text
	reported.Clear()
	run()
	return strings.TrimSpace(strings.TrimPrefix(text.String(), "jink "+overlay.Version()+": verify: "))
}

func TestDifferencesArePlacedWithoutData(t *testing.T) {
	var value order
	if err := json.Unmarshal([]byte(orderText), &value); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ old, new, inText, inValue string }{
		{`"ID":1`, `"ID":2`, "/ID", "/ID"},
		{"22", "23", "/items/1/price", "/items/1/price"},
		{"33", "34", "/by~1user/*/price", "/by~1user/*/price"},
		{`"secret":{`, `"secrets":{`, "/by~1user", "/by~1user/*"},
		{"+01:30", "+01:31", "/When", "/When"},
		{"44", "45", "/Raw/0", "/Raw"},
		{"55", `"55"`, "/Extra/*/1", "/Extra/*/1"},
		{"[0,", "[-0,", "/Extra/*/0", "/Extra/*/0"},
		{",55", "", "/Extra/*/0", "/Extra/*"},
	} {
		wrong := []byte(strings.Replace(orderText, c.old, c.new, 1))
		got := reports(func() { Encoding("Marshal", value, json.Marshal, func(any) ([]byte, error) { return wrong, nil }) })
		if want := `Marshal of verify.order: the output differs at "` + c.inText + `"`; got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
		got = reports(func() { Decoding("Unmarshal", &value, decoderOf([]byte(orderText)), decoderOf(wrong)) })
		if want := `Unmarshal of *verify.order: the value differs at "` + c.inValue + `"`; got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
	if got := reports(func() {
		Encoding("Marshal", value, json.Marshal, json.Marshal)
		Decoding("Unmarshal", &value, decoderOf([]byte(orderText)), decoderOf([]byte(orderText)))
	}); got != "" {
		t.Errorf("equal results are reported: %s", got)
	}
}

func decoderOf(text []byte) func(any) error {
	return func(v any) error { return json.Unmarshal(text, v) }
}

func TestErrorsAreReportedOnceWithoutTheirText(t *testing.T) {
	failing := func(message string) func(*bytes.Buffer) error {
		return func(*bytes.Buffer) error { return errors.New(message) }
	}
	for want, jink := range map[string]func(*bytes.Buffer) error{
		"the message of the *errors.errorString differs":                         failing("other secret"),
		"the standard library gives *errors.errorString and jink gives no error": func(*bytes.Buffer) error { return nil },
		"the standard library gives *errors.errorString and jink gives a panic":  func(*bytes.Buffer) error { panic("secret") },
	} {
		got := reports(func() {
			Text("Compact", failing("secret"), jink)
			Text("Compact", failing("secret"), jink)
		})
		if want = "Compact of []uint8: " + want; got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestUserMethodsAreNotRun(t *testing.T) {
	cycle := map[string]any{}
	cycle["a"], cycle["b"] = cycle, cycle
	for _, v := range []any{custom{}, []*custom{}, map[*custom]int{}, order{Extra: []any{1, &struct{ C custom }{}}}, cycle} {
		encode := func(any) ([]byte, error) { t.Errorf("%T is encoded", v); return nil, nil }
		Encoding("Marshal", v, encode, encode)
	}
	for _, v := range []any{new(custom), new(map[string][]custom), new(struct{ *custom }), nil, 1} {
		decode := func(any) error { t.Errorf("%T is decoded", v); return nil }
		Decoding("Unmarshal", v, decode, decode)
	}
}

func TestDueFollowsTheRate(t *testing.T) {
	defer func(saved int) { overlay.VerifyEvery = saved }(overlay.VerifyEvery)
	for every, want := range map[int][2]int{0: {0, 0}, 1: {10000, 10000}, 10: {700, 1300}} {
		overlay.VerifyEvery = every
		due := 0
		for range 10000 {
			if Due() {
				due++
			}
		}
		if due < want[0] || due > want[1] {
			t.Errorf("at one in %d, %d of 10000 calls are due", every, due)
		}
	}
}
