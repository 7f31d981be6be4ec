package rawjson_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/jink-json/jink/internal/testkit"
	"github.com/jink-json/jink/rawjson"
)

func ExampleBlankComments() {
	config := []byte(`{"docs": "https://go.dev", /* TLS */ "ports": [443,]}`)
	if err := rawjson.BlankComments(config); err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(string(config))
	fmt.Println(rawjson.Valid(config))
	// Output:
	// {"docs": "https://go.dev",           "ports": [443 ]}
	// true
}

var blanked = map[string]string{
	"// a\r\n1 // b":          "    \r\n1     ",
	"[1, // a\r2]":            "[1,     \r2]",
	"/* a\r\n * é */1/***/":   "    \r\n        1     ",
	`/*/ " \*/["\\",/**/]//"`: `         ["\\"     ]   `,
	`["//", "\"/*", ",]",]`:   `["//", "\"/*", ",]" ]`,
	`{"a":{"b":[],},}`:        `{"a":{"b":[] } }`,
	`[[,],[1,,],{,},{"a":,}]`: `[[,],[1,,],{,},{"a":,}]`,
	`,] 1/2 /`:                `,] 1/2 /`,
	`1/**/2`:                  `1    2`,
}

func TestBlankComments(t *testing.T) {
	for in, want := range blanked {
		got := []byte(in)
		if err := rawjson.BlankComments(got); string(got) != want || err != nil {
			t.Errorf("%q:\n got %q, %v\nwant %q", in, got, err, want)
		}
	}
}

func TestBlankCommentsLocatesAnOpenComment(t *testing.T) {
	err := rawjson.BlankComments([]byte("[1,\n 2] /*/"))
	if e, ok := errors.AsType[*rawjson.Error](err); !ok || e.Line != 2 || e.Column != 5 || !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("got %v", err)
	}
}

var (
	stringOrComment = regexp.MustCompile(`(?s)"(\\.|[^"\\])*"?|//[^\r\n]*|/\*.*?(\*/|$)`)
	stringOrComma   = regexp.MustCompile(`(?s)"(\\.|[^"\\])*"?|,[ \t\r\n]*[\]}]`)
)

// blankByPattern is a plain statement of what BlankComments does.
func blankByPattern(text []byte) (_ []byte, closed bool) {
	text = bytes.Clone(text)
	for _, m := range stringOrComment.FindAllIndex(text, -1) {
		token := text[m[0]:m[1]]
		if token[0] == '"' {
			continue
		}
		if token[1] == '*' && !bytes.HasSuffix(token[2:], []byte("*/")) {
			return text, false
		}
		for i, c := range token {
			if c != '\r' && c != '\n' {
				token[i] = ' '
			}
		}
	}
	for _, m := range stringOrComma.FindAllIndex(text, -1) {
		before := bytes.TrimRight(text[:m[0]], " \t\r\n")
		if text[m[0]] == ',' && len(before) > 0 && strings.IndexByte("[{,:", before[len(before)-1]) < 0 {
			text[m[0]] = ' '
		}
	}
	return text, true
}

func checkBlanking(t *testing.T, text []byte) {
	want, closed := blankByPattern(text)
	got := bytes.Clone(text)
	err := rawjson.BlankComments(got)
	// A stray slash or backslash, and a line end inside a string, leave it in doubt where strings are.
	doubt := bytes.ContainsAny(stringOrComment.ReplaceAll(text, nil), `\/`)
	for _, token := range stringOrComment.FindAll(text, -1) {
		doubt = doubt || token[0] == '"' && bytes.ContainsAny(token, "\r\n")
	}
	if doubt {
		if rawjson.Valid(got) {
			t.Fatalf("%q became valid: %q", text, got)
		}
	} else if closed != (err == nil) || closed && !bytes.Equal(got, want) {
		t.Fatalf("%q:\n got %q, %v\nwant %q", text, got, err, want)
	}
}

func TestBlankCommentsOnRandomText(t *testing.T) {
	pieces := []string{"/", "*", "//", "/*", "*/", `"`, `"\""`, `"\\"`, `\`, ",", ",", "]", "}", "[", ":", "1", " ", "\t", "\n", "\r", "         ", strings.Repeat("é", 31)}
	for seed := range uint64(5000) {
		r := testkit.NewRand(seed)
		var text []byte
		for range r.IntN(16) {
			text = append(text, testkit.Pick(r, pieces...)...)
		}
		checkBlanking(t, text)
	}
}

func FuzzBlankComments(f *testing.F) {
	for in := range blanked {
		f.Add([]byte(in))
	}
	f.Fuzz(checkBlanking)
}
