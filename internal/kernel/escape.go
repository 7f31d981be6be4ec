package kernel

import "unicode/utf8"

// Spellings holds the text, of up to six bytes, that stands for each ASCII character.
// Its length is in the top byte.
type Spellings = [utf8.RuneSelf]uint64

const (
	escapeStep = 32
	// MaxTail bounds the end of a text, which is too short for the kernel to read in place.
	MaxTail  = 2 * escapeStep
	tailRoom = 6*MaxTail + escapeStep
)

// Escape copies src to dst, with spellings in place of the ASCII bytes that end a plain
// run. It may stop early, between two characters: near any other stop, when dst has little
// more room than the rest of src takes, and at once without a vector kernel.
//
// stop must have StopBadUTF8, and dst must be at least as long as src and not overlap it.
// Escape may overwrite as many bytes after the written ones as src has left.
func Escape(dst, src []byte, stop Stop, spellings *Spellings) (read, written int) {
	if !vector {
		return 0, 0
	}
	read, written = EscapeSteps(dst, src, stop, spellings)
	rest := src[read:]
	if len(rest) >= MaxTail {
		return read, written
	}

	var out [tailRoom]byte
	total, ok := EscapeTail(out[:], rest, stop, spellings)
	if !ok || total > len(dst)-written {
		return read, written
	}
	return len(src), written + copy(dst[written:], out[:total])
}

// EscapeRoom returns the length of dst that EscapeSteps and EscapeTail need for n bytes.
func EscapeRoom(n int) int { return 6*n + tailRoom }

// EscapeSteps is the first part of Escape, which leaves a tail of under MaxTail bytes unless it stops early.
// It needs a vector kernel.
func EscapeSteps(dst, src []byte, stop Stop, spellings *Spellings) (read, written int) {
	if len(src) < MaxTail {
		return 0, 0
	}
	size := min(len(src)-escapeStep, maxCall) &^ (escapeStep - 1)
	read, written = escape(&dst[0], &src[0], size, len(dst)-len(src), int(stop), spellings)
	return beforeWideCharacter(src, read, written)
}

// EscapeTail escapes all of src, which is shorter than MaxTail, or reports that it cannot.
// It needs a vector kernel, and may overwrite EscapeRoom(0) bytes of dst.
func EscapeTail(dst, src []byte, stop Stop, spellings *Spellings) (written int, ok bool) {
	// Spaces complete the last step. At least one shows up a character that is cut off.
	const spaces = "                                "
	in := [MaxTail + escapeStep]byte([]byte(spaces + spaces + spaces))
	size := copy(in[:], src)&^(escapeStep-1) + escapeStep
	read, written := escape(&dst[0], &in[0], size, 5*MaxTail, int(stop), spellings)
	return written - (size - len(src)), read == size
}

// beforeWideCharacter takes back the last character that was copied, if that is beyond
// ASCII, since it is checked only together with the next step.
func beforeWideCharacter(src []byte, read, written int) (_, _ int) {
	for back := 1; back <= min(utf8.UTFMax, read) && src[read-back] >= utf8.RuneSelf; back++ {
		if src[read-back] >= 0xc0 {
			return read - back, written - back
		}
	}
	return read, written
}

// Unescape copies the text of a string from src[i:] to dst, with the characters that escapes of
// two bytes stand for. It stops between two characters, at the latest before a quote, a control byte,
// another escape or invalid UTF-8.
//
// dst must not overlap src, and all of it may be overwritten.
func Unescape(dst, src []byte, i int) (read, written int) {
	rest := src[i:min(len(src), i+len(dst))]
	if !vector || i < 3 || len(rest) < 2*escapeStep || !utf8.RuneStart(rest[0]) { // the assembly looks behind
		n := CopyPlain(dst, rest, StopBadUTF8)
		return n, n
	}
	read, written = unescape(&dst[0], &rest[0], min(len(rest)-escapeStep, maxCall))
	return beforeWideCharacter(rest, read, written)
}
