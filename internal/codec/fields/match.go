package fields

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/jink-json/jink/internal/codec/option"
)

// Folds reports whether f matches names without regard to case.
func (f *Field) Folds(flags option.Flags) bool {
	return f.IgnoreCase || flags.Has(option.CaseInsensitiveNames) && !f.StrictCase
}

// Matches reports whether name selects f, exactly or by folding.
func (f *Field) Matches(name string, flags option.Flags) bool {
	switch {
	case !f.Folds(flags):
		return name == f.Name
	case flags.Has(option.CaseSensitiveDelimiter):
		return strings.EqualFold(name, f.Name)
	}
	for want := f.Name; ; {
		name, want = strings.TrimLeft(name, "_-"), strings.TrimLeft(want, "_-")
		_, n := utf8.DecodeRuneInString(name)
		_, m := utf8.DecodeRuneInString(want)
		if n == 0 || m == 0 || !strings.EqualFold(name[:n], want[:m]) {
			return n+m == 0
		}
		name, want = name[n:], want[m:]
	}
}

// AppendFolded appends a form of name that all names share which can match the same field.
func AppendFolded(dst, name []byte) []byte {
	for _, r := range string(name) {
		switch {
		case r == '_' || r == '-':
		case 'a' <= r && r <= 'z':
			dst = append(dst, byte(r)-'a'+'A')
		case r < utf8.RuneSelf:
			dst = append(dst, byte(r))
		default:
			least := r
			for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
				least = min(least, other)
			}
			dst = utf8.AppendRune(dst, least)
		}
	}
	return dst
}
