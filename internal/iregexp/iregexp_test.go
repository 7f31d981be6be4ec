package iregexp

import (
	"strings"
	"testing"

	"github.com/jink-json/jink/internal/testkit"
)

func TestMatching(t *testing.T) {
	for _, c := range []struct{ pattern, yes, no string }{
		{"", "", "a"},
		{"a|b", "b", "ab"},
		{".", "\u2028", "\r"},
		{"(ab){02,3}c?", "abab", "ab"},
		{"a{2,}", "aaa", "a"},
		{`[^a-c\n]`, "d", "\n"},
		{"[-a]+[a-]", "-a-", "b-"},
		{"[--]", "-", "a"},
		{"[a^$.*]+", "^$.*", "b"},
		{`\p{Lu}[\P{L}x]`, "É1", "Éa"},
		{`\p{Cn}\p{C}`, "\u0378\u0378", "aa"},
		{`\^\.\{\\\t,-`, "^.{\\\t,-", ""},
	} {
		re, err := Compile(c.pattern, true)
		if err != nil || !re.MatchString(c.yes) || re.MatchString(c.no) {
			t.Errorf("%s: compiled to %v, %v", c.pattern, re, err)
		}
	}
	for _, category := range categories {
		if _, err := Compile(`\p{`+category+`}`, false); err != nil {
			t.Errorf("%s: %v", category, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	malformed := `( ) [ ] { } * a** a+? (?:a) (?i)a \d \w \b \1 \$ \ [] [^] [a [b-a] [a-b-c] [[:alpha:]] [a-\p{L}] [\p{L}-a] \p{Greek} \pL \p{L a{ a{,1} a{2,1} a{1}{2} ` + "\xff"
	for pattern := range strings.FieldsSeq(malformed) {
		if _, err := Compile(pattern, true); err != ErrSyntax {
			t.Errorf("%s: %v", pattern, err)
		}
	}
	nested := func(n int) string { return strings.Repeat("(a|", n) + strings.Repeat(")*b", n) }
	for _, pattern := range []string{"a{1001}", "a{99999999999999999999}", "(a{100}){100}", nested(maxGroups + 1), strings.Repeat("a", maxSize+1)} {
		if _, err := Compile(pattern, true); err != ErrTooLarge {
			t.Errorf("%.30s: %v", pattern, err)
		}
	}
	for _, pattern := range []string{"a{1000}", nested(maxGroups), strings.Repeat("a", maxSize)} {
		if _, err := Compile(pattern, true); err != nil {
			t.Errorf("%.30s: %v", pattern, err)
		}
	}
}

func TestBytesCoversTheMemoryKept(t *testing.T) {
	for _, pattern := range []string{
		`a`, `\p{Lu}\p{Ll}+`, `\p{L}{20}`, `\p{L}{900}`, `^\P{L}{1,400}$`, `(ab?){300}`, `[a-z]{120}`,
		strings.Repeat(`\p{L}`, maxCategories), strings.Repeat(`[\p{L}\p{Cn}]`, 400), strings.Repeat("a{0,1000}", 20),
	} {
		before := testkit.SettledHeap()
		re, err := Compile(pattern, true)
		if err != nil {
			t.Fatalf("%.30s: %v", pattern, err)
		}
		const noise = 16 << 10
		if kept := testkit.SettledHeap() - before; kept > int64(re.Bytes)+noise {
			t.Errorf("%.30s keeps %d bytes, not %d", pattern, kept, re.Bytes)
		}
	}
	if _, err := Compile(strings.Repeat(`\p{L}`, maxCategories+1), true); err != ErrTooLarge {
		t.Errorf("too many categories: %v", err)
	}
}

func TestAnchorsOnlyAtTheEnds(t *testing.T) {
	for _, c := range []struct{ pattern, yes, no string }{
		{"US$5", "US$5", "US5"},
		{"x^2", "x^2", "x2"},
		{"$[0-9]", "$5", "5"},
		{"^a$", "a", "^a$"},
		{"^^a$$", "^a$", "a"},
		{"^a|b$", "xb", "bxa"},
		{"(^|,)a(,|$)", "a", "^a$"},
		{"(US$|EUR)5", "US$5", "US5"},
		{"x(^2|y)", "x^2", "x2"},
		{"a$+", "a$$b", "a"},
	} {
		re, err := Compile(c.pattern, false)
		if err != nil || !re.MatchString(c.yes) || re.MatchString(c.no) {
			t.Errorf("%s: compiled to %v, %v", c.pattern, re, err)
		}
	}
}
