package charset

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"testing"
	"testing/iotest"
	"unicode/utf16"
	"unicode/utf8"
)

func decode(data []byte) (string, error) {
	r, encoding := NewReader(bufio.NewReader(iotest.HalfReader(bytes.NewReader(data))))
	text, err := io.ReadAll(r)
	if err != nil {
		return "", err
	}
	// Whatever is accepted must be written back as it came.
	var saved bytes.Buffer
	w, err := encoding.NewWriter(&saved)
	if err == nil {
		_, err = w.Write(text)
	}
	if !bytes.Equal(saved.Bytes(), data) {
		err = fmt.Errorf("written back as %q", saved.Bytes())
	}
	return string(text), err
}

func FuzzEncodings(f *testing.F) {
	for _, seed := range []string{"", "\n", "[\"é€😀\ufffd\"]\r\n", "\xff\xfe\x00\xd8", "\x00"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, tail string) {
		if _, err := decode([]byte(tail)); err != nil && !errors.As(err, new(*Error)) {
			t.Fatalf("%q: %v", tail, err)
		}
		if !utf8.ValidString(tail) || len(tail) > 0 && tail[0] == 0 {
			return
		}
		want := "1" + tail
		for _, text := range []string{want, "\ufeff" + want} {
			files := [][]byte{[]byte(text)}
			for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
				for _, units := range []any{utf16.Encode([]rune(text)), []rune(text)} {
					file, err := binary.Append(nil, order, units)
					if err != nil {
						t.Fatal(err)
					}
					files = append(files, file)
				}
			}
			for _, file := range files {
				if got, err := decode(file); got != want || err != nil {
					t.Errorf("%q: got %q, %v", file, got, err)
				}
			}
		}
	})
}

func TestDamage(t *testing.T) {
	for file, want := range map[string]string{
		"\xff\xfe\n\x00a\x00b":          "line 2, column 2: the UTF-16 text holds an invalid or unfinished character",
		"\xff\xfe\x00\xd8a\x00":         "line 1, column 1: the UTF-16 text holds an invalid or unfinished character",
		"\xff\xfe\xfd\xff\x00\xdc":      "line 1, column 2: the UTF-16 text holds an invalid or unfinished character",
		"a\x00\x00\x00\x00\x00\x11\x00": "line 1, column 2: the UTF-32 text holds an invalid or unfinished character",
	} {
		if _, err := decode([]byte(file)); err == nil || err.Error() != want {
			t.Errorf("%q: got %v", file, err)
		}
	}
}
