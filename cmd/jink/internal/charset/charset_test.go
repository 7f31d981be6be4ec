package charset

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"
	"unicode/utf8"
)

// decode also checks that a text is written back as it came, unless it may be damaged.
func decode(t *testing.T, file []byte) (text string, mayBeDamaged bool) {
	r := NewText(iotest.HalfReader(bytes.NewReader(file)))
	read, readErr := io.ReadAll(r)
	var saved bytes.Buffer
	w, markErr := r.NewWriter(&saved)
	_, err := w.Write(read)
	if err := errors.Join(readErr, markErr, err); err != nil || !r.MayBeDamaged && !bytes.Equal(saved.Bytes(), file) {
		t.Errorf("%q is written back as %q, %v", file, &saved, err)
	}
	return string(read), r.MayBeDamaged
}

func FuzzEncodings(f *testing.F) {
	for _, seed := range []string{"", "\n", "[\"é€😀\"]\r\n", "\ufffd", "\xef\xbb\xbfcaf\xe9", "\xff\xfe\x00\x00a\x00\x00\x00"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, tail string) {
		decode(t, []byte(tail))
		if !utf8.ValidString(tail) {
			return
		}
		want := "1" + tail
		files := [][]byte{[]byte(want), []byte("\ufeff" + want)}
		for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
			file, err := binary.Append(nil, order, utf16.Encode([]rune("\ufeff"+want)))
			if err != nil {
				t.Fatal(err)
			}
			files = append(files, file)
		}
		for _, file := range files {
			if got, doubt := decode(t, file); got != want || doubt && !strings.Contains(want, "\ufffd") {
				t.Errorf("%q: got %q, %v", file, got, doubt)
			}
		}
	})
}

func TestDamageIsNoted(t *testing.T) {
	for _, file := range []string{"\xff\xfe\n\x00a\x00b", "\xff\xfe\x00\xd8a\x00", "\xfe\xff\xdc\x00"} {
		if _, doubt := decode(t, []byte(file)); !doubt {
			t.Errorf("%q passes for sound", file)
		}
	}
}
