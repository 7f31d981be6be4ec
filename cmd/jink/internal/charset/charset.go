// Package charset reads text that starts with a byte-order mark as UTF-8, and
// writes it back in the encoding that it came in.
package charset

import (
	"bufio"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
)

const (
	markUTF8    = "\xef\xbb\xbf"
	markUTF16LE = "\xff\xfe"
	markUTF16BE = "\xfe\xff"
	markUTF32LE = markUTF16LE + "\x00\x00" // is not decoded, and must not pass for UTF-16
)

// A Text reads a file as UTF-8 without its byte-order mark. A file without a
// mark of UTF-8 or UTF-16 is passed on as it is.
type Text struct {
	io.Reader
	// MayBeDamaged is set once UTF-16 has given U+FFFD, which is also what an
	// invalid or unfinished character becomes.
	MayBeDamaged bool
	mark         string
}

// NewText starts to read r.
func NewText(r io.Reader) *Text {
	buffered := bufio.NewReader(r)
	t := &Text{Reader: buffered, mark: markOf(buffered)}
	if t.mark == "" {
		return t
	}
	decoder := unicode.BOMOverride(transform.Nop)
	if t.mark != markUTF8 {
		decoder = transform.Chain(decoder, runes.Map(func(c rune) rune {
			t.MayBeDamaged = t.MayBeDamaged || c == utf8.RuneError
			return c
		}))
	}
	t.Reader = transform.NewReader(buffered, decoder)
	return t
}

// markOf returns the mark that an edit has to write back. It waits for a second
// byte only if there may be one, since a live stream's first record can be short.
func markOf(r *bufio.Reader) string {
	if first, err := r.Peek(1); err != nil || first[0] < markUTF8[0] {
		return ""
	}
	head, _ := r.Peek(len(markUTF32LE))
	for _, mark := range []string{markUTF8, markUTF16LE, markUTF16BE} {
		if strings.HasPrefix(string(head), mark) && string(head) != markUTF32LE {
			return mark
		}
	}
	return ""
}

// NewWriter writes the byte-order mark that t had, and returns a writer that encodes
// UTF-8 as t was. It holds nothing back but an unfinished character.
func (t *Text) NewWriter(w io.Writer) (io.Writer, error) {
	_, err := io.WriteString(w, t.mark)
	switch t.mark {
	case markUTF16LE:
		w = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder().Writer(w)
	case markUTF16BE:
		w = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewEncoder().Writer(w)
	}
	return w, err
}
