//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package jsontext

import (
	"bytes"
	std "encoding/json/jsontext"
	"testing"

	"github.com/jink-json/jink/internal/scan"
	"github.com/jink-json/jink/internal/testkit"
	"github.com/jink-json/jink/internal/wire"
)

func TestFormatAgreesWithTheStandardCode(t *testing.T) {
	const trials = 3000
	r, accepted := testkit.NewRand(1), 0
	for range trials {
		src := append(r.AppendValue([]byte("["), 3), ']')
		f := format{keepStrings: r.OneIn(2)}
		html, lines := r.OneIn(2), r.OneIn(2)
		options := []std.Options{std.AllowDuplicateNames(true), std.AllowInvalidUTF8(true), std.PreserveRawStrings(f.keepStrings), std.EscapeForHTML(html)}
		if html {
			f.escape = wire.EscapeHTML
		}
		if lines {
			f.layout = scan.Layout{Lines: true, AfterColon: true, Indent: "\t"}
			options = append(options, std.Multiline(true))
		}
		got, ok := f.append(nil, src, 0)
		if !ok {
			continue
		}
		accepted++
		if want, err := std.AppendFormat(nil, src, options...); err != nil || !bytes.Equal(got, want) {
			t.Fatalf("%+v on %q:\n got %q\nwant %q, %v", f, src, got, want, err)
		}
	}
	if accepted < trials/2 {
		t.Errorf("only %d of %d texts were formatted", accepted, trials)
	}
}

func TestOnlyLargerContainersGoToTheKernel(t *testing.T) {
	for text, want := range map[string]bool{
		``: false, `"a string that is longer than a short container"`: false, `[1,[2]],[3,4,5,6,7,8,9,10,11,12,13,14,15,16,17]`: false,
		`{"my_name":[1,2,3],"key":{}}`: false, `{"my_name":[1,2,3],"key":{},"more":"to come"}`: true, `[[],[`: true,
	} {
		if got := worthKernel([]byte(text)); got != want {
			t.Errorf("%s: got %t", text, got)
		}
	}
}

func TestSkipperWaitsForNewTextAfterMisses(t *testing.T) {
	var s skipper
	whole := []byte(`[1,2],`)
	for range 10 {
		s.length([]byte(`[[1,2],`), 100, scan.MaxDepth)
	}
	if n := s.length(whole, 100, scan.MaxDepth); n != 0 {
		t.Errorf("got %d in the same buffer, where it should not look", n)
	}
	if n := s.length(whole, 200, scan.MaxDepth); n != len(`[1,2]`) {
		t.Errorf("got %d in a new buffer", n)
	}
}
