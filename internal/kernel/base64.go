package kernel

import "encoding/base64"

// A vector step turns stepBytes into stepChars or back, and touches stepSlack
// more bytes. The standard library does the rest.
const stepBytes, stepChars, stepSlack = 24, 32, 4

// EncodeBase64 writes src to dst in standard, padded base64. The length of dst
// must be exactly that of the result.
func EncodeBase64(dst, src []byte) {
	for vector && len(src) >= stepBytes+stepSlack {
		groups := min((len(src)-stepSlack)/3, maxCall/4)
		rest := dst[4*groups:]
		encodeBase64(&dst[0], &src[0], 3*groups, 4*groups)
		if dst, src = rest, src[3*groups:]; groups == maxCall/4 {
			preemptionPoint()
		}
	}
	base64.StdEncoding.Encode(dst, src)
}

// DecodeBase64 decodes standard, padded base64 into dst, which must hold
// len(src)/4*3 bytes. Anything else in src, line breaks included, gives false.
func DecodeBase64(dst, src []byte) (n int, ok bool) {
	if len(src)%4 != 0 {
		return 0, false
	}
	dst = dst[:len(src)/4*3]
	const kept = 8 // characters: they hold any padding, and their bytes take the slack
	for vector && len(src) >= stepChars+kept {
		groups := min(len(src)-kept, maxCall) / 4
		if decodeBase64(&dst[n], &src[0], 4*groups, 3*groups) != 0 {
			return 0, false
		}
		if n, src = n+3*groups, src[4*groups:]; groups == maxCall/4 {
			preemptionPoint()
		}
	}
	last, err := base64.StdEncoding.Decode(dst[n:], src)
	// The standard decoder skips line breaks, which then leave the result short.
	if err != nil || base64.StdEncoding.EncodedLen(last) != len(src) {
		return 0, false
	}
	return n + last, true
}
