package wire

// IsSpace reports whether c is one of JSON's four kinds of white space.
func IsSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\t' || c == '\r' }

// IsOpener reports whether c is '[' or '{', which differ in one bit.
func IsOpener(c byte) bool { return c|0x20 == '{' }

// IsCloser reports whether c is ']' or '}', which differ in one bit.
func IsCloser(c byte) bool { return c|0x20 == '}' }

// AppendPointerToken adds a slash and a name to a JSON Pointer, with the escapes of RFC 6901.
func AppendPointerToken[T string | []byte](pointer []byte, name T) []byte {
	pointer = append(pointer, '/')
	for i := range len(name) {
		switch name[i] {
		case '~':
			pointer = append(pointer, "~0"...)
		case '/':
			pointer = append(pointer, "~1"...)
		default:
			pointer = append(pointer, name[i])
		}
	}
	return pointer
}
