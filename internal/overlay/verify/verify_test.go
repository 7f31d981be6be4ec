package verify

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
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

// lines returns what run tells in verify mode, without the part that every line starts with.
func lines(run func()) []string {
	var text strings.Builder
	defer func(saved io.Writer, every int) { output, overlay.VerifyEvery = saved, every }(output, overlay.VerifyEvery)
	output, overlay.VerifyEvery = &text, 1
	told.Clear()
	counts.compared, counts.skipped, counts.differing = 0, 0, 0
	run()
	return strings.Split(strings.TrimSpace(strings.ReplaceAll(text.String(), "jink "+overlay.Version()+": verify: ", "")), "\n")
}

// reports is lines without the counts.
func reports(run func()) string {
	return strings.Join(slices.DeleteFunc(lines(run), func(line string) bool { return strings.HasPrefix(line, "calls so far") }), "\n")
}

func noAnswer() {}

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
		got := reports(func() {
			Encode("Marshal", value, noAnswer, json.Marshal, func(any) ([]byte, error) { return wrong, nil })
		})
		if want := `Marshal of verify.order: the output differs at "` + c.inText + `"`; got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
		got = reports(func() { Decode("Unmarshal", &value, noAnswer, decoderOf([]byte(orderText)), decoderOf(wrong)) })
		if want := `Unmarshal of *verify.order: the value differs at "` + c.inValue + `"`; got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
	if got := reports(func() {
		Encode("Marshal", value, noAnswer, json.Marshal, json.Marshal)
		Decode("Unmarshal", &value, noAnswer, decoderOf([]byte(orderText)), decoderOf([]byte(orderText)))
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

func TestUnwatchedMethodsAreSkippedAloud(t *testing.T) {
	for _, v := range []any{new(custom), new(map[string][]custom), new(struct{ *custom }), new(any(new(custom)))} {
		decode := func(any) error { t.Errorf("%T is decoded", v); return nil }
		got := reports(func() {
			Decoding("Unmarshal", v, decode, decode)
			Decoding("Unmarshal", v, decode, decode)
		})
		if want := fmt.Sprintf("Unmarshal of %T is skipped: it holds a type that decodes itself, whose method would run again", v); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestCountsComeAtGrowingIntervals(t *testing.T) {
	got := lines(func() {
		for i := range 15 {
			if i == 2 {
				Skip("Marshal", nil, "a reason")
			} else {
				Result("Token", nil, i == 1 || i == 5, nil, func() (any, error) { return false, nil })
			}
		}
	})
	want := []string{
		"calls so far: 1 compared, 0 skipped, 0 differing",
		"Token of <nil>: the result differs",
		"calls so far: 2 compared, 0 skipped, 1 differing",
		"Marshal of <nil> is skipped: a reason",
		"calls so far: 3 compared, 1 skipped, 1 differing",
		"calls so far: 7 compared, 1 skipped, 2 differing",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestTheFirstCallIsDue(t *testing.T) {
	defer func(saved int) { overlay.VerifyEvery = saved }(overlay.VerifyEvery)
	overlay.VerifyEvery = math.MaxInt
	started.Store(false)
	if first, second := Due(), Due(); !first || second {
		t.Errorf("the first two calls are due: %v, %v", first, second)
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
