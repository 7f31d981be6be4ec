package kernel

import "encoding/base64"

// EncodeBase64 writes src to dst in standard, padded base64. The length of dst
// must be exactly that of the result.
func EncodeBase64(dst, src []byte) {
	base64.StdEncoding.Encode(dst, src)
}

// DecodeBase64 decodes standard, padded base64 into dst, which must hold
// len(src)/4*3 bytes. Anything else in src, line breaks included, gives false.
func DecodeBase64(dst, src []byte) (n int, ok bool) {
	if len(src)%4 != 0 {
		return 0, false
	}
	n, err := base64.StdEncoding.Decode(dst, src)
	if err != nil {
		return 0, false
	}
	// The standard decoder skips line breaks, which then leave the result short.
	return n, base64.StdEncoding.EncodedLen(n) == len(src)
}
