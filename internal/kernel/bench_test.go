package kernel

import (
	"encoding/base64"
	"fmt"
	"strings"
	"testing"
)

func BenchmarkCopyPlain(b *testing.B) {
	for _, letter := range []string{"x", "é", "世"} {
		for _, size := range []int{12, 48, 1200} {
			src := []byte(strings.Repeat(letter, size/len(letter)))
			dst := make([]byte, size)
			b.Run(fmt.Sprint(letter, "/", size), func(b *testing.B) {
				b.SetBytes(int64(size))
				for b.Loop() {
					CopyPlain(dst, src, StopHTML|StopJS|StopBadUTF8)
				}
			})
		}
	}
}

func BenchmarkBase64(b *testing.B) {
	data := make([]byte, 3000)
	text := base64.StdEncoding.AppendEncode(nil, data)
	b.Run("Encode", func(b *testing.B) {
		b.SetBytes(int64(len(data)))
		for b.Loop() {
			EncodeBase64(text, data)
		}
	})
	b.Run("Decode", func(b *testing.B) {
		b.SetBytes(int64(len(data)))
		for b.Loop() {
			DecodeBase64(data, text)
		}
	})
}
